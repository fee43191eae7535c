#include "formats/csv.h"

#include "base/text.h"

static const char separators[] = ",;\t";

static char guess_separator(const char *text) {
    size_t counts[3] = {0};
    bool is_quoted = false;
    for (; *text != '\0' && (*text != '\n' || is_quoted || counts[0] + counts[1] + counts[2] == 0); text++) {
        is_quoted = is_quoted != (*text == '"');
        const char *separator = is_quoted ? NULL : strchr(separators, *text);
        if (separator != NULL) {
            counts[separator - separators]++;
        }
    }
    /* Where they tie, the comma is the likeliest to be part of a cell. */
    const int rival = counts[2] >= counts[1] ? 2 : 1;
    return separators[counts[rival] > 0 && counts[rival] >= counts[0] ? rival : 0];
}

bool tw_csv_open(tw_csv *csv, const char *name, const uint8_t *bytes, size_t size, tw_error *error) {
    *csv = (tw_csv){name, .next_line = 1};
    if (!tw_text_decode(name, bytes, size, &csv->text, error)) {
        csv->failed = true;
        return false;
    }
    const char *text = tw_buffer_text(&csv->text);
    const char *named = tw_text_starts(text, "sep=")     ? text + 4
                        : tw_text_starts(text, "\"sep=") ? text + 5
                                                         : "";
    if (named[0] > 0 && strchr("\n\"", named[0]) == NULL && strchr(named, '\n') != NULL) {
        csv->separator = named[0];
        csv->at = (size_t)(strchr(named, '\n') + 1 - text);
        csv->next_line++;
    } else {
        csv->separator = guess_separator(text);
    }
    return true;
}

void tw_csv_close(tw_csv *csv) {
    tw_buffer_free(&csv->text);
    tw_buffer_free(&csv->cells);
}

static bool refuse(tw_csv *csv, int line, const char *cause, tw_error *error) {
    csv->failed = true;
    return tw_fail(error, "%s:%d: %s", csv->name, line, cause);
}

/* Copies what is between the quotes to `*end`, and moves both on. */
static bool unquote(tw_csv *csv, char **at, char **end, tw_error *error) {
    const int first_line = csv->next_line;
    for (++*at; **at != '"' || (*at)[1] == '"'; ++*at) {
        if (**at == '\0') {
            return refuse(csv, first_line, "a cell starts with a quotation mark, and none ends it", error);
        }
        *at += **at == '"';
        csv->next_line += **at == '\n';
        *(*end)++ = **at;
    }
    *at += 1 + strspn(*at + 1, " ");
    return **at == csv->separator || **at == '\n' || **at == '\0' ||
           refuse(csv, first_line,
                  "a cell goes on after its closing quotation mark; write one inside it as \"\"", error);
}

bool tw_csv_next(tw_csv *csv, tw_error *error) {
    if (csv->failed || csv->at >= csv->text.size) {
        return false;
    }
    tw_buffer_clear(&csv->cells);
    csv->line = csv->next_line;
    csv->count = 0;
    char *at = (char *)csv->text.bytes + csv->at;
    for (char mark = csv->separator; mark == csv->separator; csv->count++) {
        char *cell = at;
        char *end = at;
        if (csv->separator != ' ' && at[strspn(at, " ")] == '"') {
            at += strspn(at, " ");
            if (!unquote(csv, &at, &end, error)) {
                return false;
            }
        } else {
            end = at += strcspn(at, (const char[]){csv->separator, '\n', '\0'});
        }
        if (csv->count == TW_MAX_CSV_COLUMNS) {
            return refuse(csv, csv->line, "a row has more than 16384 cells", error);
        }
        if (!tw_buffer_append(&csv->cells, (const void *)&cell, sizeof cell)) {
            return refuse(csv, csv->line, "not enough memory", error);
        }
        mark = *at++;
        *end = '\0';
    }
    csv->at = (size_t)(at - (char *)csv->text.bytes);
    csv->next_line++;
    return true;
}

const char *tw_csv_cell(const tw_csv *csv, int column) {
    return column >= 0 && column < csv->count ? ((const char *const *)(const void *)csv->cells.bytes)[column]
                                              : "";
}

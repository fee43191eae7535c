#include "diagnostics.h"

#include <string.h>

#include "base/text.h"

enum { MAX_SHORT_LINES = 16 };

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool line_has(const char *line, const char *part) {
    const char *found = strstr(line, part);
    return found != NULL && found < next_line(line);
}

static bool is_chatter(const char *line) {
    static const char *const beginnings[] = {"[", "-- ", "ninja: no work", "ninja: build stopped",
                                             "collect2"};
    for (int i = 0; i < TW_COUNT(beginnings); i++) {
        if (tw_text_starts(line, beginnings[i])) {
            return true;
        }
    }
    return line_has(line, ": *** [") || line_has(line, ": *** Waiting") ||
           tw_text_starts(line, "Consolidate compiler generated");
}

void tw_diagnostics_pick(const char *output, tw_buffer *picked) {
    for (const char *line = output; *line != '\0'; line = next_line(line)) {
        /* Ninja follows this with the whole command. */
        if (tw_text_starts(line, "FAILED: ")) {
            line = next_line(line);
        } else if (!is_chatter(line)) {
            tw_buffer_print(picked, "%.*s\n", (int)strcspn(line, "\r\n"), line);
        }
    }
}

static const char *first_error(const char *picked) {
    for (const char *line = picked; *line != '\0'; line = next_line(line)) {
        if (line_has(line, "error: ") || line_has(line, "undefined reference") ||
            tw_text_starts(line, "CMake Error")) {
            return line;
        }
    }
    return picked;
}

void tw_diagnostics_shorten(const char *picked, const char *folder, tw_buffer *shortened) {
    size_t folder_length = strlen(folder);
    int lines = 0;
    for (const char *at = first_error(picked); *at != '\0' && lines < MAX_SHORT_LINES;) {
        if (strncmp(at, folder, folder_length) == 0 && at[folder_length] == '/') {
            at += folder_length + 1;
        } else if (tw_text_starts(at, "\u2018") || tw_text_starts(at, "\u2019")) {
            tw_buffer_print(shortened, "'");
            at += strlen("\u2018");
        } else {
            lines += *at == '\n';
            tw_buffer_append(shortened, at++, 1);
        }
    }
}

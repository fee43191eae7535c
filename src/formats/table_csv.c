/* A string table from a spreadsheet: a header row, a column of keys, and a column for each language. */
#include <stdio.h>

#include "base/text.h"
#include "formats/csv.h"
#include "formats/table_builder.h"

/* A title and notes may stand above the header. */
enum { LAST_HEADER_ROW = 32 };

static tw_chars trimmed_cell(const tw_csv *csv, int column) {
    return tw_chars_trim(tw_chars_of(tw_csv_cell(csv, column)));
}

static bool is_called(tw_chars cell, const char *name) {
    char text[64] = "";
    memcpy(text, cell.start, cell.size < sizeof text ? cell.size : 0);
    return tw_text_same_name(text, name);
}

static bool is_languages_name(tw_chars cell, tw_language_tag *tag) {
    const tw_known_language *known;
    for (int i = 0; (known = tw_known_language_at(i)) != NULL; i++) {
        if (is_called(cell, known->english_name) || is_called(cell, known->own_name)) {
            return tw_language_tag_parse(tw_chars_of(known->tag), tag);
        }
    }
    return false;
}

/* Parts "before (inside)". */
static bool has_brackets(tw_chars cell, tw_chars *before, tw_chars *inside) {
    size_t open = cell.size;
    while (open > 0 && cell.start[open - 1] != '(') {
        open--;
    }
    if (open == 0 || cell.start[cell.size - 1] != ')') {
        return false;
    }
    *inside = (tw_chars){cell.start + open, cell.size - open - 1};
    *before = tw_chars_trim((tw_chars){cell.start, open - 1});
    return inside->size >= 2;
}

/* Which kind of `language` it is: "PT-BR", or "Brazil" for the one whose name starts so. */
static bool names_kind(tw_language_tag language, tw_chars kind, tw_language_tag *tag) {
    bool is_found = tw_language_tag_parse(kind, tag) && strcmp(tag->language, language.language) == 0;
    const tw_known_language *known;
    for (int i = 0; !is_found && (known = tw_known_language_at(i)) != NULL; i++) {
        char start[64];
        snprintf(start, sizeof start, "%.*s", (int)kind.size, known->english_name);
        is_found = is_called(kind, start) && tw_language_tag_parse(tw_chars_of(known->tag), tag) &&
                   strcmp(tag->language, language.language) == 0;
    }
    return is_found;
}

/* As "ja", "Japanese", "日本語", "Chinese (Traditional)" or "Japanese (ja)". Many short words look like a tag
 * of three letters, so one that is not known needs the last of these forms. */
static bool names_language(tw_chars cell, tw_language_tag *tag) {
    tw_chars before, inside;
    if (cell.size == 0 || cell.start[0] == '#' || cell.start[0] == '_') {
        return false;
    }
    if ((tw_language_tag_parse(cell, tag) &&
         (strlen(tag->language) == 2 || tw_known_language_for(tag) != NULL)) ||
        is_languages_name(cell, tag)) {
        return true;
    }
    if (!has_brackets(cell, &before, &inside)) {
        return false;
    }
    return (is_languages_name(before, tag) && names_kind(*tag, inside, tag)) ||
           (inside.start[0] >= 'a' && !is_called(before, "comment") && !is_called(before, "comments") &&
            !is_called(before, "notes") && tw_language_tag_parse(inside, tag));
}

/* A column such as "French (Canada)" holds translations, which would be lost if it passed for notes. */
static bool check_headings(const tw_table_builder *builder, const tw_csv *csv) {
    for (int column = 0; column < csv->count; column++) {
        const tw_chars cell = trimmed_cell(csv, column);
        tw_chars before, inside;
        tw_language_tag tag;
        char shown[TW_SHOWN_TEXT];
        if (column != builder->table->columns.key && has_brackets(cell, &before, &inside) &&
            inside.start[0] >= 'A' && inside.start[0] <= 'Z' && is_languages_name(before, &tag) &&
            !names_language(cell, &tag)) {
            return tw_table_refuse(builder,
                                   "the heading \"%s\" does not say which tag its language has; put that in "
                                   "the brackets, as in (fr-CA), or start a heading of notes with #",
                                   tw_utf8_shown(tw_csv_cell(csv, column), shown));
        }
    }
    return true;
}

static int find_column(const tw_csv *csv, const char *name, const char *other_name) {
    for (int column = 0; column < csv->count; column++) {
        if (is_called(trimmed_cell(csv, column), name) || is_called(trimmed_cell(csv, column), other_name)) {
            return column;
        }
    }
    return -1;
}

/* Leaves the table without languages if the row is not the header. */
static bool read_header(const tw_table_builder *builder, const tw_csv *csv, bool *is_header) {
    tw_table_columns *columns = &builder->table->columns;
    *columns = (tw_table_columns){find_column(csv, "key", "keys"),
                                  find_column(csv, "context", "msgctxt"),
                                  find_column(csv, "plural", "plural form"),
                                  csv->count,
                                  csv->line,
                                  csv->separator};
    *is_header = columns->key >= 0;
    /* With none by that name, it is the first that has a heading and no other job. */
    for (int column = 0; column < csv->count && columns->key < 0; column++) {
        tw_language_tag tag;
        const bool heads_keys =
            trimmed_cell(csv, column).size > 0 || names_language(trimmed_cell(csv, column + 1), &tag);
        columns->key = heads_keys && column != columns->context && column != columns->plural ? column : -1;
    }
    for (int column = 0; column < csv->count; column++) {
        const tw_chars cell = trimmed_cell(csv, column);
        tw_table_language language = {.column = column};
        /* Up to the keys, these number the rows, and are not Indonesian and Norwegian. So does the "Id" that
         * Unity writes after them. */
        if ((column <= columns->key &&
             (is_called(cell, "id") || is_called(cell, "no") || is_called(cell, "nr"))) ||
            (column == columns->key + 1 && tw_chars_same(cell, tw_chars_of("Id"))) ||
            !names_language(cell, &language.tag)) {
            continue;
        }
        language.plurals = tw_plurals_of(&language.tag);
        language.form_count = language.plurals->count;
        if (!tw_table_add_language(builder, &language)) {
            return false;
        }
        *is_header = *is_header || column != columns->key;
    }
    if (!*is_header) {
        tw_buffer_clear(&builder->table->languages);
    }
    return !*is_header || check_headings(builder, csv);
}

static bool read_form(const tw_table_builder *builder, tw_chars cell, int *form) {
    *form = TW_ANY_FORM;
    for (int category = 0; category < TW_PLURAL_CATEGORIES; category++) {
        *form = is_called(cell, tw_plural_category_names[category]) ? category : *form;
    }
    return cell.size == 0 || *form != TW_ANY_FORM ||
           tw_table_refuse(builder, "the column \"plural\" may hold zero, one, two, few, many or other");
}

static bool check_width(const tw_table_builder *builder, const tw_csv *csv) {
    for (int column = builder->table->columns.count; column < csv->count; column++) {
        if (trimmed_cell(csv, column).size > 0) {
            return tw_table_refuse(builder,
                                   "the row has more cells than the header; a text that holds the separator "
                                   "needs quotation marks round it");
        }
    }
    return true;
}

static bool read_string(const tw_table_builder *builder, uint32_t row, int language, int form,
                        tw_chars text) {
    const tw_language_tag *tag = &tw_table_language_at(builder->table, language)->tag;
    if (form >= TW_PLURAL_TWO && form <= TW_PLURAL_MANY && tw_known_language_for(tag) == NULL) {
        return tw_table_refuse(
            builder,
            "the engine does not know which counts are \"%s\" in %s; use a PO file, which has "
            "its own rule",
            tw_plural_category_names[form], tag->text);
    }
    return tw_table_add_string(builder, row, language, form, text);
}

/* `row` is that of the key above, or UINT32_MAX. */
static bool read_row(const tw_table_builder *builder, const tw_csv *csv, uint32_t *row) {
    const tw_table_columns *columns = &builder->table->columns;
    tw_phrase_key key = {trimmed_cell(csv, columns->context), tw_chars_of(tw_csv_cell(csv, columns->key))};
    int form;
    if (!check_width(builder, csv) || !read_form(builder, trimmed_cell(csv, columns->plural), &form)) {
        return false;
    }
    /* A stray blank must not part a form from the others. */
    key.singular = form != TW_ANY_FORM ? tw_chars_trim(key.singular) : key.singular;
    if (tw_chars_trim(key.singular).size == 0) {
        *row = form != TW_ANY_FORM ? *row : UINT32_MAX;
    } else if (!tw_table_add_key(builder, &key, row)) {
        return false;
    }
    const tw_table_language *language;
    for (int i = 0;
         (language = tw_table_language_at(builder->table, i)) != NULL && language->column < csv->count; i++) {
        if (trimmed_cell(csv, language->column).size == 0) {
            continue;
        }
        if (*row == UINT32_MAX) {
            return tw_table_refuse(builder, "the row has a translation into %s, and no key",
                                   language->tag.text);
        }
        if (!read_string(builder, *row, i, form, tw_chars_of(tw_csv_cell(csv, language->column)))) {
            return false;
        }
    }
    return true;
}

static bool read_rows(tw_table_builder *builder, tw_csv *csv) {
    bool has_header = false;
    for (int rows = 0; !has_header && rows < LAST_HEADER_ROW && tw_csv_next(csv, builder->error); rows++) {
        builder->line = csv->line;
        if (!read_header(builder, csv, &has_header)) {
            return false;
        }
    }
    if (!has_header && !csv->failed) {
        builder->line = 1;
        return tw_table_refuse(builder, "%s; the first row should name the columns, as in key,en,ja",
                               csv->text.size == 0 ? "the file is empty" : "no column is for a language");
    }
    for (uint32_t row = UINT32_MAX; tw_csv_next(csv, builder->error); builder->table->row_count++) {
        builder->line = csv->line;
        if (!read_row(builder, csv, &row)) {
            return false;
        }
    }
    return !csv->failed;
}

bool tw_table_read_csv(tw_table_builder *builder, const uint8_t *bytes, size_t size) {
    if (size >= 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0)) {
        return tw_table_refuse(builder, "this is a workbook; save it as CSV in UTF-8");
    }
    tw_csv csv;
    const bool read =
        tw_csv_open(&csv, builder->name, bytes, size, builder->error) && read_rows(builder, &csv);
    tw_csv_close(&csv);
    return read;
}

#include "base/text.h"
#include "formats/csv.h"
#include "formats/table_builder.h"
#include "write.h"

typedef struct Sheet {
    const tw_table_edit *edit;
    tw_table_columns columns;
    int comment; /* Its column, or minus one. */
    const char **cells;
    unsigned categories; /* A bit for each that some language has. */
    unsigned *written;   /* For each key of the old table, the categories that have a row. */
    tw_buffer text;
} Sheet;

static void write_row(Sheet *sheet) {
    const char separator = sheet->columns.separator;
    for (int column = 0; column < sheet->columns.count; column++) {
        const char *cell = sheet->cells[column] != NULL ? sheet->cells[column] : "";
        const bool is_quoted = strpbrk(cell, "\"\n,;\t") != NULL || strchr(cell, separator) != NULL;
        tw_buffer_append(&sheet->text, "\"", is_quoted);
        for (; *cell != '\0'; cell++) {
            tw_buffer_append(&sheet->text, *cell == '"' ? "\"\"" : cell, *cell == '"' ? 2 : 1);
        }
        tw_buffer_append(&sheet->text, "\"", is_quoted);
        tw_buffer_append(&sheet->text, column + 1 < sheet->columns.count ? &separator : "\n", 1);
        sheet->cells[column] = NULL;
    }
}

/* `category` is TW_ANY_FORM for a key with one form. */
static void write_word(Sheet *sheet, const tw_word *word, int category) {
    const bool is_plural = word->key.plural.size > 0 && category != TW_PLURAL_ONE;
    const char *place = tw_word_place(sheet->edit, word);
    sheet->cells[sheet->columns.key] = word->key.singular.start;
    if (word->key.context.size > 0) {
        sheet->cells[sheet->columns.context] = word->key.context.start;
    }
    if (category != TW_ANY_FORM) {
        sheet->cells[sheet->columns.plural] = tw_plural_category_names[category];
    }
    if (sheet->comment >= 0) {
        sheet->cells[sheet->comment] =
            is_plural ? tw_heap_print(sheet->edit->heap, "%s: %s", place, word->key.plural.start) : place;
    }
    write_row(sheet);
}

static void write_forms(Sheet *sheet, const tw_word *word, unsigned categories) {
    for (int category = 0; category < TW_PLURAL_CATEGORIES; category++) {
        if ((categories >> category & 1) != 0) {
            write_word(sheet, word, category);
        }
    }
}

static void add_categories(Sheet *sheet, const tw_language_tag *language) {
    const tw_plurals *plurals = tw_plurals_of(language);
    for (int form = 0; form < plurals->count; form++) {
        sheet->categories |= 1U << plurals->categories[form];
    }
}

static void add_column(Sheet *sheet, int *column, const char *heading) {
    *column = sheet->columns.count++;
    sheet->cells[*column] = heading;
}

/* `cells` holds what headings it has already. */
static void write_header(Sheet *sheet, const tw_words *all) {
    const tw_table_edit *edit = sheet->edit;
    for (int i = 0; i < edit->words.count && sheet->columns.context < 0; i++) {
        if (edit->words.items[i]->key.context.size > 0) {
            add_column(sheet, &sheet->columns.context, "context");
        }
    }
    for (int i = 0; i < all->list.count && sheet->columns.plural < 0; i++) {
        if (tw_word_is_counted(&all->list.items[i])) {
            add_column(sheet, &sheet->columns.plural, "plural");
        }
    }
    for (int i = 0; i < edit->languages.count; i++) {
        const tw_language_tag *tag = &edit->languages.items[i];
        const bool is_plain = strlen(tag->language) == 2 || tw_known_language_for(tag) != NULL;
        add_column(sheet, &(int){0},
                   is_plain ? tag->text : tw_heap_print(edit->heap, "Language (%s)", tag->text));
        add_categories(sheet, tag);
    }
    if (edit->file->size == 0) {
        add_column(sheet, &(int){0}, "comment");
    }
    for (int column = 0; column < sheet->columns.count; column++) {
        sheet->comment = tw_text_same(sheet->cells[column], "comment") ? column : sheet->comment;
    }
    write_row(sheet);
}

/* Returns the row's key, or for one that has none `above`. */
static const tw_table_key *note_form(Sheet *sheet, const tw_csv *csv, const tw_table_key *above) {
    const tw_table_columns *old = &sheet->edit->table->columns;
    const tw_phrase_key cells = {tw_chars_trim(tw_chars_of(tw_csv_cell(csv, old->context))),
                                 tw_chars_of(tw_csv_cell(csv, old->key))};
    const tw_table_key *key = tw_table_find_key(sheet->edit->table, &cells);
    key = key != NULL ? key : above;
    for (int category = 0; key != NULL && category < TW_PLURAL_CATEGORIES; category++) {
        if (tw_text_same_name(tw_csv_cell(csv, old->plural), tw_plural_category_names[category])) {
            sheet->written[key->row] |= 1U << category;
        }
    }
    return key;
}

/* A translation with no form is for the counts that have none, as "other" is. */
static unsigned categories_had(const Sheet *sheet, uint32_t row) {
    const tw_string_table *table = sheet->edit->table;
    unsigned had = sheet->written[row];
    for (int i = 0; tw_table_language_at(table, i) != NULL; i++) {
        had |= tw_table_find_form(table, row, i, TW_ANY_FORM) != NULL ? 1U << TW_PLURAL_OTHER : 0;
    }
    return had;
}

static void copy_rows(Sheet *sheet, const tw_words *all) {
    const tw_table_edit *edit = sheet->edit;
    const tw_table_key *key = NULL;
    tw_csv csv;
    sheet->text.failed =
        !tw_csv_open(&csv, edit->name, edit->file->bytes, edit->file->size, NULL) || sheet->text.failed;
    /* What stands above the header is not parted into cells again. */
    size_t header = csv.at;
    tw_buffer above = {0};
    tw_buffer_append(&above, csv.text.bytes, csv.text.size);
    while (tw_csv_next(&csv, NULL)) {
        if (csv.line < sheet->columns.line) {
            header = csv.at;
            continue;
        }
        for (int column = 0; column < edit->table->columns.count; column++) {
            sheet->cells[column] = tw_csv_cell(&csv, column);
        }
        if (csv.line == sheet->columns.line) {
            tw_buffer_append(&sheet->text, above.bytes, above.failed ? 0 : header);
            write_header(sheet, all);
        } else {
            key = note_form(sheet, &csv, key);
            write_row(sheet);
        }
    }
    sheet->text.failed = sheet->text.failed || csv.failed || above.failed;
    tw_buffer_free(&above);
    tw_csv_close(&csv);
}

void tw_write_csv(const tw_table_edit *edit, const tw_words *all, tw_buffer *out) {
    const tw_string_table *table = edit->table;
    const bool is_new = edit->file->size == 0;
    Sheet sheet = {edit, is_new ? (tw_table_columns){0, 1, 2, 3, 1, ','} : table->columns, -1};
    sheet.cells =
        tw_heap_take(edit->heap, (size_t)(sheet.columns.count + edit->languages.count + 3) * sizeof(char *));
    sheet.written = tw_heap_take(edit->heap, (table->key_index.count + (size_t)1) * sizeof *sheet.written);
    for (int i = 0; tw_table_language_at(table, i) != NULL; i++) {
        add_categories(&sheet, &tw_table_language_at(table, i)->tag);
    }
    /* Without the mark, Excel reads a file in the system's code page. */
    if (is_new || edit->file->bytes[0] >= 0xEF) {
        tw_buffer_print(&sheet.text, "\xEF\xBB\xBF");
    }
    if (is_new) {
        memcpy((void *)sheet.cells, (const char *const[]){"key", "context", "plural"}, 3 * sizeof(char *));
        write_header(&sheet, all);
    } else {
        copy_rows(&sheet, all);
    }
    sheet.categories = sheet.categories != 0 ? sheet.categories : 1U << TW_PLURAL_ONE | 1U << TW_PLURAL_OTHER;
    for (int i = 0; i < all->list.count; i++) {
        const tw_word *word = &all->list.items[i];
        const tw_table_key *key = tw_table_find_key(table, &word->key);
        if (key != NULL && tw_word_is_counted(word) &&
            (word->key.plural.size > 0 || sheet.written[key->row] != 0)) {
            tw_word spelt = *word;
            const tw_chars text = tw_table_chars(table, tw_table_key_at(table, key->row)->singular);
            spelt.key.singular.start = tw_heap_print(edit->heap, "%.*s", (int)text.size, text.start);
            write_forms(&sheet, &spelt, sheet.categories & ~categories_had(&sheet, key->row));
        }
    }
    for (int i = 0; i < edit->words.count; i++) {
        if (tw_word_is_counted(edit->words.items[i])) {
            write_forms(&sheet, edit->words.items[i], sheet.categories);
        } else {
            write_word(&sheet, edit->words.items[i], TW_ANY_FORM);
        }
    }
    tw_encode_like(edit->file, tw_heap_adopt(edit->heap, &sheet.text), out);
}

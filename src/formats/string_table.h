/* One file of translations, from CSV or PO. */
#ifndef TW_FORMATS_STRING_TABLE_H
#define TW_FORMATS_STRING_TABLE_H

#include "base/buffer.h"
#include "base/index.h"
#include "formats/plurals.h"

enum {
    TW_MAX_TABLE_BYTES = 64 << 20,
    TW_MAX_TABLE_TEXT = 1 << 16,
    TW_MAX_TABLE_KEYS = 1 << 20,
    TW_MAX_TABLE_STRINGS = 1 << 22,
    TW_MAX_TABLE_LANGUAGES = 256
};

/* A string's form is its CLDR category in CSV, its number in PO, or this if it is for every count. */
enum { TW_ANY_FORM = TW_MAX_PLURAL_FORMS };

/* Part of a table's `text`. */
typedef struct tw_table_text {
    uint32_t start, size;
} tw_table_text;

typedef struct tw_table_language {
    tw_language_tag tag;
    const tw_plurals *plurals; /* NULL if the file has a rule of its own. */
    tw_table_text rule;
    int form_count;
    int column; /* In CSV. */
} tw_table_language;

typedef struct tw_table_key {
    tw_table_text context, singular, plural;
    uint32_t row; /* The number of the key whose strings it has: its own, unless it is another spelling. */
    int line;
} tw_table_key;

typedef struct tw_table_string {
    tw_table_text text;
    uint32_t row;
    int line;
    uint8_t language, form;
} tw_table_string;

/* Where a spreadsheet has what, for a tool that adds rows to it. A column that it lacks is minus one. */
typedef struct tw_table_columns {
    int key, context, plural;
    int count;
    int line; /* Of the header. */
    char separator;
} tw_table_columns;

/* Zeroed, it is empty. */
typedef struct tw_string_table {
    tw_buffer text, languages, keys, strings;
    tw_index key_index, string_index;
    bool is_csv;
    tw_table_columns columns;
    int row_count; /* Of a spreadsheet, below its header. */
} tw_string_table;

/* Whether a file of that name may be a table. */
bool tw_is_table_name(const char *name);
/* `name` is the file's path, which says its format and may say its language. An error starts with it and the
 * line. The table must be freed either way. */
bool tw_string_table_parse(tw_string_table *table, const char *name, const uint8_t *bytes, size_t size,
                           tw_error *error);
void tw_string_table_free(tw_string_table *table);

tw_chars tw_table_chars(const tw_string_table *table, tw_table_text text);
/* Each is NULL after the last. */
const tw_table_language *tw_table_language_at(const tw_string_table *table, int index);
const tw_table_key *tw_table_key_at(const tw_string_table *table, uint32_t index);

/* By either of its forms; NULL if the table lacks it. */
const tw_table_key *tw_table_find_key(const tw_string_table *table, const tw_phrase_key *key);
/* NULL if it has not been translated. */
const tw_table_string *tw_table_find_form(const tw_string_table *table, uint32_t row, int language, int form);
/* The form that stands for one value of the language's rule. */
int tw_table_form_of(const tw_string_table *table, int language, int value);
/* The text for a count, which is NULL if the phrase has none. False if there is no such text. */
bool tw_table_translate(const tw_string_table *table, int language, const tw_phrase_key *key,
                        const int64_t *count, tw_chars *text);

#endif

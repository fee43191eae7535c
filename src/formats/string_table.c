#include "formats/string_table.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/hash.h"
#include "base/text.h"
#include "formats/table_builder.h"

#define COUNT_OF(buffer, type) ((uint32_t)((buffer).size / sizeof(type)))
#define ITEMS(buffer, type) ((const type *)(const void *)(buffer).bytes)

tw_chars tw_table_chars(const tw_string_table *table, tw_table_text text) {
    return (tw_chars){tw_buffer_text(&table->text) + text.start, text.size};
}

const tw_table_language *tw_table_language_at(const tw_string_table *table, int index) {
    return (uint32_t)index < COUNT_OF(table->languages, tw_table_language)
               ? &ITEMS(table->languages, tw_table_language)[index]
               : NULL;
}

const tw_table_key *tw_table_key_at(const tw_string_table *table, uint32_t index) {
    return index < COUNT_OF(table->keys, tw_table_key) ? &ITEMS(table->keys, tw_table_key)[index] : NULL;
}

static uint32_t hash_key(tw_chars context, tw_chars words) {
    return (uint32_t)tw_hash(words.start, words.size, tw_hash(context.start, context.size, 0));
}

static const tw_table_key *find_key(const tw_string_table *table, tw_chars context, tw_chars words) {
    const uint32_t hash = hash_key(context, words);
    const uint32_t *place;
    for (uint32_t cursor = 0; (place = tw_index_next(&table->key_index, hash, &cursor)) != NULL;) {
        const tw_table_key *key = &ITEMS(table->keys, tw_table_key)[*place];
        if (tw_chars_same(tw_table_chars(table, key->singular), words) &&
            tw_chars_same(tw_table_chars(table, key->context), context)) {
            return key;
        }
    }
    return NULL;
}

const tw_table_key *tw_table_find_key(const tw_string_table *table, const tw_phrase_key *key) {
    const tw_table_key *found = find_key(table, key->context, key->singular);
    found =
        found == NULL && table->is_csv ? find_key(table, key->context, tw_chars_trim(key->singular)) : found;
    return found == NULL && key->plural.size > 0 ? find_key(table, key->context, key->plural) : found;
}

static uint32_t hash_string(uint32_t row, int language, int form) {
    const uint32_t parts[] = {row, (uint32_t)language, (uint32_t)form};
    return (uint32_t)tw_hash(parts, sizeof parts, 0);
}

const tw_table_string *tw_table_find_form(const tw_string_table *table, uint32_t row, int language,
                                          int form) {
    const uint32_t hash = hash_string(row, language, form);
    const uint32_t *place;
    for (uint32_t cursor = 0; (place = tw_index_next(&table->string_index, hash, &cursor)) != NULL;) {
        const tw_table_string *string = &ITEMS(table->strings, tw_table_string)[*place];
        if (string->row == row && string->language == language && string->form == form) {
            return string;
        }
    }
    return NULL;
}

int tw_table_form_of(const tw_string_table *table, int language, int value) {
    const tw_plurals *plurals = ITEMS(table->languages, tw_table_language)[language].plurals;
    return table->is_csv && plurals != NULL ? plurals->categories[value] : value;
}

static const tw_table_string *find_for_count(const tw_string_table *table, uint32_t row, int language,
                                             int64_t count) {
    const tw_table_language *rules = &ITEMS(table->languages, tw_table_language)[language];
    const uint64_t n = count < 0 ? 0 - (uint64_t)count : (uint64_t)count;
    const tw_table_string *found = NULL;
    /* Any language may have words of its own for none. */
    if (table->is_csv && (n == 0 || (n % 1000000 == 0 && rules->plurals->counts_millions))) {
        found = tw_table_find_form(table, row, language, n == 0 ? TW_PLURAL_ZERO : TW_PLURAL_MANY);
    }
    const tw_chars rule =
        rules->plurals != NULL ? tw_chars_of(rules->plurals->rule) : tw_table_chars(table, rules->rule);
    uint64_t value;
    if (found == NULL && tw_plural_rule_apply(rule, n, &value) && value < (uint64_t)rules->form_count) {
        found = tw_table_find_form(table, row, language, tw_table_form_of(table, language, (int)value));
    }
    return found == NULL && table->is_csv ? tw_table_find_form(table, row, language, TW_PLURAL_OTHER) : found;
}

bool tw_table_translate(const tw_string_table *table, int language, const tw_phrase_key *key,
                        const int64_t *count, tw_chars *text) {
    const tw_table_key *row = tw_table_find_key(table, key);
    if (row == NULL) {
        return false;
    }
    const tw_table_string *found = count != NULL ? find_for_count(table, row->row, language, *count) : NULL;
    found = found != NULL ? found : tw_table_find_form(table, row->row, language, TW_ANY_FORM);
    found = found != NULL || count != NULL ? found : find_for_count(table, row->row, language, 1);
    if (found != NULL) {
        *text = tw_table_chars(table, found->text);
        /* Nobody sees the blanks at the ends of a cell, so they count only where the key has some. */
        *text = table->is_csv && tw_chars_trim(key->singular).size == key->singular.size
                    ? tw_chars_trim(*text)
                    : *text;
    }
    return found != NULL;
}

tw_chars tw_chars_trim(tw_chars text) {
    static const char *const blanks[] = {" ", "\t", "\n", "\xC2\xA0"};
    for (int i = 0; i < TW_COUNT(blanks); i++) {
        const size_t size = strlen(blanks[i]);
        const bool starts = text.size >= size && memcmp(text.start, blanks[i], size) == 0;
        if (starts || (text.size >= size && memcmp(text.start + text.size - size, blanks[i], size) == 0)) {
            text = (tw_chars){text.start + (starts ? size : 0), text.size - size};
            i = -1;
        }
    }
    return text;
}

bool tw_table_refuse(const tw_table_builder *builder, const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return tw_fail(builder->error, "%s:%d: %s", builder->name, builder->line, cause);
}

static bool append(const tw_table_builder *builder, tw_buffer *buffer, const void *bytes, size_t size) {
    return tw_buffer_append(buffer, bytes, size) || tw_table_refuse(builder, "not enough memory");
}

static bool add_place(const tw_table_builder *builder, tw_index *index, uint32_t hash) {
    if (!tw_index_reserve(index, (size_t)index->count + 1)) {
        return tw_table_refuse(builder, "not enough memory");
    }
    tw_index_add(index, hash, index->count);
    return true;
}

bool tw_table_keep(const tw_table_builder *builder, tw_chars text, tw_table_text *kept) {
    *kept = (tw_table_text){(uint32_t)builder->table->text.size, (uint32_t)text.size};
    return text.size <= TW_MAX_TABLE_TEXT
               ? append(builder, &builder->table->text, text.start, text.size)
               : tw_table_refuse(builder, "a text has more than %d bytes", TW_MAX_TABLE_TEXT);
}

bool tw_table_add_language(const tw_table_builder *builder, const tw_table_language *language) {
    const tw_table_language *other;
    for (int i = 0; (other = tw_table_language_at(builder->table, i)) != NULL; i++) {
        if (strcmp(other->tag.text, language->tag.text) == 0) {
            return tw_table_refuse(builder, "two columns are for the language %s", other->tag.text);
        }
    }
    return tw_table_language_at(builder->table, TW_MAX_TABLE_LANGUAGES - 1) == NULL
               ? append(builder, &builder->table->languages, language, sizeof *language)
               : tw_table_refuse(builder, "there are more than %d languages", TW_MAX_TABLE_LANGUAGES);
}

static bool add_key(const tw_table_builder *builder, const tw_table_key *key) {
    tw_string_table *table = builder->table;
    const uint32_t hash = hash_key(tw_table_chars(table, key->context), tw_table_chars(table, key->singular));
    return append(builder, &table->keys, key, sizeof *key) && add_place(builder, &table->key_index, hash);
}

bool tw_table_add_key(const tw_table_builder *builder, const tw_phrase_key *key, uint32_t *row) {
    const tw_table_key *known = find_key(builder->table, key->context, key->singular);
    *row = known != NULL ? known->row : COUNT_OF(builder->table->keys, tw_table_key);
    if (*row == TW_MAX_TABLE_KEYS) {
        return tw_table_refuse(builder, "there are more than %d keys", TW_MAX_TABLE_KEYS);
    }
    tw_table_key added = {.row = *row, .line = builder->line};
    return known != NULL || (tw_table_keep(builder, key->context, &added.context) &&
                             tw_table_keep(builder, key->singular, &added.singular) &&
                             tw_table_keep(builder, key->plural, &added.plural) && add_key(builder, &added));
}

bool tw_table_add_string(const tw_table_builder *builder, uint32_t row, int language, int form,
                         tw_chars text) {
    tw_string_table *table = builder->table;
    const tw_table_string *known = tw_table_find_form(table, row, language, form);
    if (known != NULL) {
        return tw_chars_same(tw_table_chars(table, known->text), text) ||
               tw_table_refuse(
                   builder,
                   "this key has another translation into %s on line %d; remove one, or give each a context",
                   ITEMS(table->languages, tw_table_language)[language].tag.text, known->line);
    }
    if (table->string_index.count == TW_MAX_TABLE_STRINGS) {
        return tw_table_refuse(builder, "there are more than %d translations", TW_MAX_TABLE_STRINGS);
    }
    tw_table_string string = {
        .row = row, .line = builder->line, .language = (uint8_t)language, .form = (uint8_t)form};
    return tw_table_keep(builder, text, &string.text) &&
           append(builder, &table->strings, &string, sizeof string) &&
           add_place(builder, &table->string_index, hash_string(row, language, form));
}

/* A key is also found by its plural, and in a spreadsheet without the blanks that were typed round it. */
static bool add_other_spellings(const tw_table_builder *builder) {
    const tw_string_table *table = builder->table;
    bool added = true;
    for (uint32_t i = 0, count = COUNT_OF(table->keys, tw_table_key); added && i < count; i++) {
        tw_table_key key = ITEMS(table->keys, tw_table_key)[i];
        const tw_chars words = table->is_csv ? tw_chars_trim(tw_table_chars(table, key.singular))
                                             : tw_table_chars(table, key.plural);
        key.singular =
            (tw_table_text){(uint32_t)(words.start - tw_buffer_text(&table->text)), (uint32_t)words.size};
        added = words.size == 0 || find_key(table, tw_table_chars(table, key.context), words) != NULL ||
                add_key(builder, &key);
    }
    return added;
}

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot != NULL && tw_text_same(dot, extension);
}

bool tw_is_table_name(const char *name) {
    const char *file = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    /* Editors keep their locks and copies under such names. */
    return file[0] != '.' && file[0] != '~' &&
           (has_extension(file, ".csv") || has_extension(file, ".tsv") || has_extension(file, ".txt") ||
            has_extension(file, ".po"));
}

bool tw_string_table_parse(tw_string_table *table, const char *name, const uint8_t *bytes, size_t size,
                           tw_error *error) {
    *table = (tw_string_table){.is_csv = !has_extension(name, ".po")};
    tw_table_builder builder = {table, name, 1, error};
    /* Excel's "Unicode Text" is UTF-16 with tabs. Any other such file is for people to read. */
    if (has_extension(name, ".txt") &&
        (size < 2 || memcmp(bytes, "\xFF\xFE", 2) != 0 || memchr(bytes, '\t', size) == NULL)) {
        return true;
    }
    if (size > TW_MAX_TABLE_BYTES) {
        return tw_fail(error, "%s: a table may have %d MiB; split it into several", name,
                       TW_MAX_TABLE_BYTES >> 20);
    }
    return (table->is_csv ? tw_table_read_csv(&builder, bytes, size)
                          : tw_table_read_po(&builder, bytes, size)) &&
           add_other_spellings(&builder);
}

void tw_string_table_free(tw_string_table *table) {
    tw_buffer_free(&table->text);
    tw_buffer_free(&table->languages);
    tw_buffer_free(&table->keys);
    tw_buffer_free(&table->strings);
    tw_index_free(&table->key_index);
    tw_index_free(&table->string_index);
}

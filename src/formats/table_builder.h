/* How the two parsers fill a string table. */
#ifndef TW_FORMATS_TABLE_BUILDER_H
#define TW_FORMATS_TABLE_BUILDER_H

#include "formats/string_table.h"

typedef struct tw_table_builder {
    tw_string_table *table;
    const char *name;
    int line;
    tw_error *error;
} tw_table_builder;

/* Puts the file and line before the cause, and returns false. */
bool tw_table_refuse(const tw_table_builder *builder, const char *format, ...) TW_PRINTF(2, 3);
bool tw_table_keep(const tw_table_builder *builder, tw_chars text, tw_table_text *kept);
bool tw_table_add_language(const tw_table_builder *builder, const tw_table_language *language);
/* Or finds it, if it is there. */
bool tw_table_add_key(const tw_table_builder *builder, const tw_phrase_key *key, uint32_t *row);
/* It is an error if there is one already, with other text. */
bool tw_table_add_string(const tw_table_builder *builder, uint32_t row, int language, int form,
                         tw_chars text);

/* Without the blanks at its ends. */
tw_chars tw_chars_trim(tw_chars text);

bool tw_table_read_csv(tw_table_builder *builder, const uint8_t *bytes, size_t size);
bool tw_table_read_po(tw_table_builder *builder, const uint8_t *bytes, size_t size);

#endif

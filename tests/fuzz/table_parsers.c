#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "formats/string_table.h"
#include "language/language.h"
#include "parsers.h"

static void use_table(const tw_string_table *table) {
    static const int64_t counts[] = {0, 1, 2, 5, 111, 1000000, INT64_MIN};
    const tw_table_key *row;
    for (uint32_t i = 0; i < 16 && (row = tw_table_key_at(table, i)) != NULL; i++) {
        const tw_phrase_key key = {tw_table_chars(table, row->context), tw_table_chars(table, row->singular)};
        if (tw_table_find_key(table, &key) != row) {
            abort();
        }
        for (int each = 0; tw_table_language_at(table, each / 8) != NULL; each++) {
            tw_chars text;
            char phrase[256];
            if (tw_table_translate(table, each / 8, &key, each % 8 < 7 ? &counts[each % 8] : NULL, &text)) {
                snprintf(phrase, sizeof phrase, "%.*s", (int)text.size, text.start);
                tw_phrase_to_text(phrase);
            }
        }
    }
}

static bool parse_table(const char *name, const uint8_t *bytes, size_t size, tw_error *error) {
    tw_string_table table;
    tw_error why;
    const bool read = tw_string_table_parse(&table, name, bytes, size, &why);
    if (read) {
        use_table(&table);
    } else if (!tw_text_starts(why.message, name) || !tw_utf8_is_valid(why.message)) {
        abort();
    }
    tw_string_table_free(&table);
    return read || tw_fail(error, PARSED_FILE "%s", why.message + strlen(name));
}

bool parse_csv(const uint8_t *bytes, size_t size, tw_error *error) {
    return parse_table("table.csv", bytes, size, error);
}

bool parse_po(const uint8_t *bytes, size_t size, tw_error *error) {
    return parse_table("table.po", bytes, size, error);
}

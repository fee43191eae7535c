#include "formats/po.h"

#include "base/text.h"

static bool refuse(tw_po_reader *reader, const char *cause) {
    reader->failed = true;
    reader->builder->line = reader->lines_passed + 1;
    return tw_table_refuse(reader->builder, "%s", cause);
}

static void skip_blanks(tw_po_reader *reader) {
    for (; *reader->at != '\0' && strchr(" \t\n\f\v", *reader->at) != NULL; reader->at++) {
        reader->lines_passed += *reader->at == '\n';
    }
}

static bool has_fuzzy_flag(const char *flags) {
    for (; *flags != '\0' && *flags != '\n'; flags += strcspn(flags, ", \t\n")) {
        flags += strspn(flags, ", \t");
        if (tw_text_is_word(flags, strcspn(flags, ", \t\n"), "fuzzy")) {
            return true;
        }
    }
    return false;
}

static void read_comments(tw_po_reader *reader) {
    for (skip_blanks(reader); *reader->at == '#'; skip_blanks(reader)) {
        if (reader->at[1] == '~') {
            reader->entry.is_fuzzy = false; /* The flag was the obsolete entry's. */
        } else if (reader->at[1] == ',' && has_fuzzy_flag(reader->at + 2)) {
            reader->entry.is_fuzzy = true;
        }
        reader->at += strcspn(reader->at, "\n");
    }
}

static int digit_value(char digit) {
    return digit >= '0' && digit <= '9'   ? digit - '0'
           : digit >= 'a' && digit <= 'f' ? digit - 'a' + 10
           : digit >= 'A' && digit <= 'F' ? digit - 'A' + 10
                                          : 16;
}

/* After the backslash. Zero if it is no escape. */
static uint8_t read_escape(tw_po_reader *reader) {
    static const char letters[] = "abfnrtv\\\"'?";
    const char *letter = *reader->at != '\0' ? strchr(letters, *reader->at) : NULL;
    if (letter != NULL) {
        reader->at++;
        return (uint8_t) "\a\b\f\n\r\t\v\\\"'?"[letter - letters];
    }
    const int base = *reader->at == 'x' ? 16 : 8;
    reader->at += base == 16;
    unsigned value = 0;
    for (int digits = 0; (base == 16 || digits < 3) && digit_value(*reader->at) < base; digits++) {
        value = (value * (unsigned)base + (unsigned)digit_value(*reader->at++)) & 0xFF;
    }
    return (uint8_t)value;
}

/* One or more, which are joined. */
static bool read_strings(tw_po_reader *reader, tw_buffer *text) {
    skip_blanks(reader);
    if (*reader->at != '"') {
        return refuse(reader, "expected a text in straight quotation marks");
    }
    for (; *reader->at == '"'; skip_blanks(reader)) {
        for (reader->at++; *reader->at != '"';) {
            const size_t plain = strcspn(reader->at, "\"\\\n");
            tw_buffer_append(text, reader->at, plain);
            reader->at += plain;
            if (*reader->at == '\\') {
                reader->at++;
                const uint8_t byte = read_escape(reader);
                if (byte == 0) {
                    return refuse(reader,
                                  "a backslash starts no known escape; write one that is meant as \\\\");
                }
                tw_buffer_append(text, &byte, 1);
            } else if (*reader->at != '"') {
                return refuse(reader, "a text has no closing quotation mark");
            }
        }
        reader->at++;
    }
    return !text->failed || refuse(reader, "not enough memory");
}

static bool take_word(tw_po_reader *reader, const char *word) {
    const bool is_next = tw_text_is_word(reader->at, strspn(reader->at, "abcdefghijklmnopqrstuvwxyz_"), word);
    reader->at += is_next ? strlen(word) : 0;
    return is_next;
}

static bool read_index(tw_po_reader *reader, int expected) {
    int index = -1;
    skip_blanks(reader);
    if (*reader->at == '[') {
        reader->at += 1 + strspn(reader->at + 1, " ");
        for (; digit_value(*reader->at) < 10 && index < TW_MAX_PLURAL_FORMS; reader->at++) {
            index = (index > 0 ? index * 10 : 0) + digit_value(*reader->at);
        }
        reader->at += strspn(reader->at, " ");
    }
    if (*reader->at != ']' || index != expected) {
        return refuse(reader, "after msgid_plural come msgstr[0], msgstr[1] and so on, in order");
    }
    reader->at++;
    return index < TW_MAX_PLURAL_FORMS || refuse(reader, "there are more than 16 plural forms");
}

static bool read_forms(tw_po_reader *reader) {
    tw_po_entry *entry = &reader->entry;
    while ((entry->has_plural || entry->form_count == 0) && take_word(reader, "msgstr")) {
        if (!entry->has_plural && *reader->at == '[') {
            return refuse(reader, "msgstr[0] needs a msgid_plural before it");
        }
        if (entry->has_plural && !read_index(reader, entry->form_count)) {
            return false;
        }
        tw_buffer *form = &entry->forms[entry->form_count++];
        tw_buffer_clear(form);
        if (!read_strings(reader, form)) {
            return false;
        }
    }
    return entry->form_count > 0 || refuse(reader, "expected msgstr");
}

bool tw_po_next(tw_po_reader *reader) {
    tw_po_entry *entry = &reader->entry;
    tw_buffer_clear(&entry->context);
    tw_buffer_clear(&entry->singular);
    tw_buffer_clear(&entry->plural);
    entry->form_count = 0;
    entry->is_fuzzy = false;
    read_comments(reader);
    if (*reader->at == '\0') {
        return false;
    }
    entry->has_context = take_word(reader, "msgctxt");
    if (entry->has_context && !read_strings(reader, &entry->context)) {
        return false;
    }
    entry->line = reader->lines_passed + 1;
    if (!take_word(reader, "msgid")) {
        return refuse(reader, "expected msgid; a quotation mark inside a text is written \\\"");
    }
    if (!read_strings(reader, &entry->singular)) {
        return false;
    }
    entry->has_plural = take_word(reader, "msgid_plural");
    return (!entry->has_plural || read_strings(reader, &entry->plural)) && read_forms(reader);
}

void tw_po_close(tw_po_reader *reader) {
    tw_buffer_free(&reader->entry.context);
    tw_buffer_free(&reader->entry.singular);
    tw_buffer_free(&reader->entry.plural);
    for (int form = 0; form < TW_MAX_PLURAL_FORMS; form++) {
        tw_buffer_free(&reader->entry.forms[form]);
    }
}

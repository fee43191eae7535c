#include "base/text.h"
#include "write.h"

const char *tw_word_place(const tw_table_edit *edit, const tw_word *word) {
    const char *file = word->place.file;
    if (word->is_engines) {
        return tw_heap_print(edit->heap, "tickwell/%s", file);
    }
    file += tw_text_starts(file, edit->folder) ? strlen(edit->folder) + 1 : 0;
    return tw_heap_print(edit->heap, "%s:%d", file, word->place.line);
}

static void append_unit(tw_buffer *out, uint32_t unit, bool is_little) {
    const uint8_t bytes[] = {(uint8_t)(unit >> (is_little ? 0 : 8)), (uint8_t)(unit >> (is_little ? 8 : 0))};
    tw_buffer_append(out, bytes, sizeof bytes);
}

static void append_character(const tw_buffer *model, uint32_t character, tw_buffer *out) {
    const int first = model->size >= 2 ? model->bytes[0] : 0;
    char bytes[4];
    if (first < 0xFE) {
        tw_buffer_append(out, bytes, (size_t)tw_utf8_encode(character, bytes));
    } else if (character < 0x10000) {
        append_unit(out, character, first == 0xFF);
    } else {
        append_unit(out, 0xD800 + ((character - 0x10000) >> 10), first == 0xFF);
        append_unit(out, 0xDC00 + (character & 0x3FF), first == 0xFF);
    }
}

void tw_encode_like(const tw_buffer *model, const char *text, tw_buffer *out) {
    const bool has_returns = model->size > 0 && memchr(model->bytes, '\r', model->size) != NULL;
    for (uint32_t character; (character = tw_utf8_next(&text)) != 0;) {
        if (character == '\n' && has_returns) {
            append_character(model, '\r', out);
        }
        append_character(model, character, out);
    }
}

static void write_header(const tw_language_tag *language, tw_buffer *text) {
    tw_buffer_print(text, "msgid \"\"\nmsgstr \"\"\n\"MIME-Version: 1.0\\n\"\n"
                          "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                          "\"Content-Transfer-Encoding: 8bit\\n\"\n");
    if (language == NULL) {
        tw_buffer_print(text, "\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n");
        return;
    }
    tw_language_tag spelt = *language;
    for (char *dash; (dash = strchr(spelt.text, '-')) != NULL;) {
        *dash = '_';
    }
    const tw_plurals *plurals = tw_plurals_of(language);
    tw_buffer_print(text, "\"Language: %s\\n\"\n\"Plural-Forms: nplurals=%d; plural=(%s);\\n\"\n", spelt.text,
                    plurals->count, plurals->rule);
}

static void write_entry(const tw_table_edit *edit, const tw_word *word, int form_count, tw_buffer *text) {
    const tw_phrase_key *key = &word->key;
    tw_buffer_print(text, "\n#: %s\n", tw_word_place(edit, word));
    if (key->context.size > 0) {
        tw_buffer_print(text, "msgctxt %s\n", tw_quoted(edit->heap, key->context));
    }
    tw_buffer_print(text, "msgid %s\n", tw_quoted(edit->heap, key->singular));
    if (!tw_word_is_counted(word)) {
        tw_buffer_print(text, "msgstr \"\"\n");
        return;
    }
    tw_buffer_print(text, "msgid_plural %s\n",
                    tw_quoted(edit->heap, key->plural.size > 0 ? key->plural : key->singular));
    for (int form = 0; form < form_count; form++) {
        tw_buffer_print(text, "msgstr[%d] \"\"\n", form);
    }
}

void tw_write_po(const tw_table_edit *edit, tw_buffer *out) {
    const tw_language_tag *language = edit->languages.count > 0 ? edit->languages.items : NULL;
    const int form_count = edit->file->size > 0 ? tw_table_language_at(edit->table, 0)->form_count
                           : language != NULL   ? tw_plurals_of(language)->count
                                                : 2;
    tw_buffer text = {0};
    if (edit->file->size == 0) {
        write_header(language, &text);
    } else if (memchr(edit->file->bytes + edit->file->size - 2, '\n', 2) == NULL) {
        tw_buffer_print(&text, "\n");
    }
    for (int i = 0; i < edit->words.count; i++) {
        write_entry(edit, edit->words.items[i], form_count, &text);
    }
    tw_buffer_append(out, edit->file->bytes, edit->file->size);
    tw_encode_like(edit->file, tw_heap_adopt(edit->heap, &text), out);
}

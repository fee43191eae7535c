/* A string table from a PO file, whose header says its language, its character set and its plural forms. */
#include <stdlib.h>

#include "base/text.h"
#include "formats/po.h"

/* Every real rule has shown all its forms by then. */
enum { LARGEST_TRIED_COUNT = 200 };

static tw_chars text_of(const tw_buffer *text) {
    return (tw_chars){tw_buffer_text(text), text->size};
}

/* What follows `label` in the header, up to one of `ends`. Empty if it is not there. */
static tw_chars value_after(const char *header, const char *label, const char *ends) {
    for (const char *at = header; (at = strstr(at, label)) != NULL; at++) {
        if (at == header || strchr("\n ;:", at[-1]) != NULL) {
            const char *value = at + strlen(label) + strspn(at + strlen(label), " ");
            if (*value == '=' || *value == ':') {
                return tw_chars_trim((tw_chars){value + 1, strcspn(value + 1, ends)});
            }
        }
    }
    return tw_chars_of("");
}

/* From ja.po, game.ja.po or ja/LC_MESSAGES/game.po. A name such as ui.po must not count against a header. */
static bool language_in_path(const char *path, bool must_be_known, tw_language_tag *tag) {
    const char *end = strrchr(path, '.');
    while (end != NULL && end > path) {
        const char *start = end;
        while (start > path && start[-1] != '/' && start[-1] != '.') {
            start--;
        }
        if (tw_language_tag_parse((tw_chars){start, (size_t)(end - start)}, tag) &&
            (!must_be_known || tw_known_language_for(tag) != NULL)) {
            return true;
        }
        end = start > path ? start - 1 : NULL;
    }
    return false;
}

static bool choose_language(const tw_table_builder *builder, const char *header, tw_language_tag *tag) {
    const char *folder = strstr(builder->name, "languages/");
    const char *path = folder != NULL ? folder : builder->name;
    tw_language_tag named;
    const bool is_named = language_in_path(path, true, &named);
    if (!tw_language_tag_parse(value_after(header, "Language", "\n"), tag)) {
        *tag = named;
        return is_named || language_in_path(path, false, tag) ||
               tw_table_refuse(builder,
                               "neither the header's Language nor the file's name, such as ja.po, says "
                               "which language this is");
    }
    if (is_named && tw_language_covers(tag, &named)) {
        *tag = named;
    } else if (is_named && strcmp(tag->language, named.language) != 0) {
        return tw_table_refuse(builder, "the file's name says %s, and its header's Language says %s",
                               named.text, tag->text);
    }
    return true;
}

static bool read_rule(const tw_table_builder *builder, const char *header, tw_table_language *language) {
    const tw_chars count = value_after(header, "nplurals", ";\n");
    const tw_chars rule = value_after(header, "plural", ";\n");
    /* The second is what a template has. */
    if ((count.size == 0 && rule.size == 0) || tw_chars_same(count, tw_chars_of("INTEGER"))) {
        language->plurals = tw_plurals_of(&language->tag);
        language->form_count = language->plurals->count;
        return true;
    }
    language->form_count = count.size <= 2 ? (int)strtol(count.start, NULL, 10) : 0;
    if (language->form_count < 1 || language->form_count > TW_MAX_PLURAL_FORMS ||
        rule.size > TW_MAX_PLURAL_RULE) {
        return tw_table_refuse(builder,
                               "Plural-Forms needs nplurals from 1 to %d, and a rule of at most %d bytes",
                               TW_MAX_PLURAL_FORMS, TW_MAX_PLURAL_RULE);
    }
    for (int n = 0; n <= LARGEST_TRIED_COUNT; n++) {
        uint64_t form;
        if (!tw_plural_rule_apply(rule, (uint64_t)n, &form)) {
            return tw_table_refuse(builder, "the rule in Plural-Forms is malformed, or divides by zero");
        }
        if (form >= (uint64_t)language->form_count) {
            return tw_table_refuse(builder,
                                   "for %d, the rule in Plural-Forms gives a form beyond nplurals=%d", n,
                                   language->form_count);
        }
    }
    return tw_table_keep(builder, rule, &language->rule);
}

static bool read_header(const tw_table_builder *builder, const char *header) {
    tw_table_language language = {0};
    return choose_language(builder, header, &language.tag) && read_rule(builder, header, &language) &&
           tw_table_add_language(builder, &language);
}

static bool is_header(const tw_po_entry *entry) {
    return entry->singular.size == 0 && !entry->has_context;
}

static bool add_entry(const tw_table_builder *builder, const tw_po_entry *entry) {
    const tw_phrase_key key = {text_of(&entry->context), text_of(&entry->singular), text_of(&entry->plural)};
    uint32_t row;
    bool added = tw_table_add_key(builder, &key, &row);
    for (int form = 0; added && !entry->is_fuzzy && form < entry->form_count; form++) {
        const tw_chars text = text_of(&entry->forms[form]);
        if (!tw_utf8_is_valid(text.start)) {
            return tw_table_refuse(builder, "the escapes in a translation don't make UTF-8");
        }
        added = text.size == 0 ||
                tw_table_add_string(builder, row, 0, entry->has_plural ? form : TW_ANY_FORM, text);
    }
    return added;
}

static bool read_entries(tw_table_builder *builder, const char *text) {
    tw_po_reader reader = {builder, text};
    bool read = true;
    int count = 0;
    for (; read && tw_po_next(&reader); count++) {
        const tw_po_entry *entry = &reader.entry;
        builder->line = entry->line;
        read = count > 0 || read_header(builder, is_header(entry) ? tw_buffer_text(&entry->forms[0]) : "");
        read = read && (is_header(entry) || add_entry(builder, entry));
    }
    tw_po_close(&reader);
    return read && !reader.failed && (count > 0 || tw_table_refuse(builder, "the file has no entries"));
}

/* `text` has the file's own bytes, unless a byte order mark has said what they are. */
static bool read_charset(tw_table_builder *builder, const char *text, char charset[32]) {
    tw_po_reader reader = {builder, text};
    if (tw_po_next(&reader) && is_header(&reader.entry)) {
        const tw_chars name = value_after(tw_buffer_text(&reader.entry.forms[0]), "charset", ";\n");
        memcpy(charset, name.start, name.size < 32 ? name.size : 0);
        builder->line = reader.entry.line;
    }
    tw_po_close(&reader);
    return !reader.failed;
}

static bool is_ascii(const tw_buffer *text) {
    size_t at = 0;
    while (at < text->size && text->bytes[at] < 0x80) {
        at++;
    }
    return at == text->size;
}

static bool widen_latin1(const tw_table_builder *builder, const uint8_t *bytes, size_t size,
                         tw_buffer *text) {
    tw_buffer wide = {0};
    for (size_t at = 0; at < size; at++) {
        char character[4];
        tw_buffer_append(&wide, character, (size_t)tw_utf8_encode(bytes[at], character));
    }
    const bool decoded = wide.failed
                             ? tw_table_refuse(builder, "not enough memory")
                             : tw_text_decode(builder->name, wide.bytes, wide.size, text, builder->error);
    tw_buffer_free(&wide);
    return decoded;
}

static bool decode(tw_table_builder *builder, const uint8_t *bytes, size_t size, tw_buffer *text) {
    char charset[32] = "";
    const bool is_marked = size > 0 && bytes[0] >= 0xEF;
    if (!tw_text_decode_keeping_bytes(builder->name, bytes, size, text, builder->error) ||
        (!is_marked && !is_ascii(text) && !read_charset(builder, tw_buffer_text(text), charset))) {
        return false;
    }
    tw_buffer_clear(text);
    if (tw_text_same_name(charset, "ISO-8859-1")) {
        return widen_latin1(builder, bytes, size, text);
    }
    char shown[TW_SHOWN_TEXT];
    if (charset[0] != '\0' && !tw_text_same_name(charset, "UTF-8") && !tw_text_same(charset, "CHARSET") &&
        !tw_text_same(charset, "ASCII")) {
        return tw_table_refuse(builder,
                               "the header's charset is %s; save the file as UTF-8, as msgconv -t UTF-8 does",
                               tw_utf8_shown(charset, shown));
    }
    return tw_text_decode(builder->name, bytes, size, text, builder->error);
}

bool tw_table_read_po(tw_table_builder *builder, const uint8_t *bytes, size_t size) {
    if (size >= 4 &&
        (memcmp(bytes, "\xDE\x12\x04\x95", 4) == 0 || memcmp(bytes, "\x95\x04\x12\xDE", 4) == 0)) {
        return tw_table_refuse(builder, "this is a compiled MO file; use the PO file that it was made from");
    }
    tw_buffer text = {0};
    const bool read = decode(builder, bytes, size, &text) && read_entries(builder, tw_buffer_text(&text));
    tw_buffer_free(&text);
    return read;
}

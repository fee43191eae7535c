/* The three forms of a BMFont file. A line of the text form is read as an element of the XML one. */
#include <stdio.h>

#include "base/text.h"
#include "formats/fonts/bmfont.h"
#include "formats/format.h"
#include "formats/reader.h"
#include "formats/xml.h"

enum { MAX_ATTRIBUTES = 32, MAX_NUMBER = 1 << 21, BINARY_VERSION = 3 };

typedef struct reading {
    const char *path;
    tw_bmfont_file *font;
    const tw_xml_element *element;
    tw_error *error;
    bool failed;
} reading;

/* Some exporters write fractions. */
static int32_t number(reading *r, const char *name, bool is_needed) {
    const char *text = tw_xml_attribute(r->element, name);
    double value = 0;
    if (text != NULL && tw_text_to_number(text, &value) && value >= -MAX_NUMBER && value <= MAX_NUMBER) {
        return tw_to_int(tw_round((float)value));
    }
    if (!r->failed && (text != NULL || is_needed)) {
        char shown[TW_SHOWN_TEXT];
        r->failed = true;
        if (text == NULL) {
            tw_fail(r->error, "%s:%d: \"%s\" has no %s", r->path, r->element->line, r->element->name, name);
        } else {
            tw_fail(r->error, "%s:%d: %s is \"%s\", which is not a number of a font's", r->path,
                    r->element->line, name, tw_utf8_shown(text, shown));
        }
    }
    return 0;
}

static bool add_page(tw_bmfont_file *font, int32_t id, const char *name, size_t length) {
    if (id < 0 || id >= TW_BMFONT_MAX_PAGES) {
        return false;
    }
    font->pages[id] = (uint32_t)font->names.size + 1;
    tw_buffer_append(&font->names, name, length);
    tw_buffer_append(&font->names, "", 1);
    return true;
}

static void set_name(tw_bmfont_file *font, const char *name) {
    char shown[TW_SHOWN_TEXT];
    snprintf(font->name, sizeof font->name, "%s", tw_utf8_shown(name != NULL ? name : "", shown));
}

static void read_glyph(reading *r) {
    /* BMFont has written the glyph for missing characters with either sign. */
    const char *id = tw_xml_attribute(r->element, "id");
    tw_bmfont_glyph glyph = {id != NULL && strcmp(id, "4294967295") == 0 ? -1 : number(r, "id", true)};
    int32_t *const fields[] = {&glyph.area.x, &glyph.area.y,  &glyph.area.width, &glyph.area.height, &glyph.x,
                               &glyph.y,      &glyph.advance, &glyph.page,       &glyph.channel};
    static const char *const names[] = {"x",       "y",        "width", "height", "xoffset",
                                        "yoffset", "xadvance", "page",  "chnl"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        *fields[i] = number(r, names[i], fields[i] != &glyph.page && fields[i] != &glyph.channel);
    }
    tw_buffer_append(&r->font->glyphs, &glyph, sizeof glyph);
}

/* One that it does not know is passed over. */
static bool read_element(reading *r, const tw_xml_element *element) {
    tw_bmfont_file *font = r->font;
    r->element = element;
    if (tw_text_same(element->name, "char")) {
        read_glyph(r);
    } else if (tw_text_same(element->name, "kerning")) {
        tw_bmfont_pair pair = {number(r, "first", true)};
        pair.right = number(r, "second", true);
        pair.amount = number(r, "amount", true);
        tw_buffer_append(&font->pairs, &pair, sizeof pair);
    } else if (tw_text_same(element->name, "info")) {
        set_name(font, tw_xml_attribute(element, "face"));
        font->size = number(r, "size", false);
    } else if (tw_text_same(element->name, "common")) {
        font->line_height = number(r, "lineHeight", true);
        font->base = tw_xml_attribute(element, "base") != NULL ? number(r, "base", true) : font->line_height;
        font->is_packed = number(r, "packed", false) != 0;
    } else if (tw_text_same(element->name, "page")) {
        const char *name = tw_xml_attribute(element, "file");
        if (name == NULL || !add_page(font, number(r, "id", false), name, strlen(name))) {
            return tw_fail(r->error, "%s:%d: a page needs a file, and an id from 0 to %d", r->path,
                           element->line, TW_BMFONT_MAX_PAGES - 1);
        }
    } else if (tw_text_same(element->name, "distanceField")) {
        return tw_fail(r->error,
                       "%s:%d: distance fields are not supported; export plain glyphs, or use the TTF file",
                       r->path, element->line);
    }
    return !r->failed;
}

static bool read_xml(reading *r, const tw_font_file *file) {
    tw_xml xml;
    if (!tw_xml_parse(&xml, file->path, file->bytes, file->size, r->error)) {
        return false;
    }
    bool is_good = true;
    for (const tw_xml_element *part = xml.root->first_child; is_good && part != NULL; part = part->next) {
        is_good = read_element(r, part);
        for (const tw_xml_element *item = part->first_child; is_good && item != NULL; item = item->next) {
            is_good = read_element(r, item);
        }
    }
    tw_xml_free(&xml);
    return is_good;
}

/* Ends the word at `at`, and returns where the next starts. */
static char *end_word(char *at) {
    const bool is_last = *at == '\0';
    *at = '\0';
    return is_last ? at : at + 1 + strspn(at + 1, " \t");
}

/* A quote ends a value only before a blank, since exporters write letter=""". */
static char *closing_quote(char *at) {
    while (*at != '\0' && (*at != '"' || (at[1] != '\0' && at[1] != ' ' && at[1] != '\t'))) {
        at++;
    }
    return at;
}

static bool read_line(reading *r, char *at, int line) {
    const char *attributes[2 * MAX_ATTRIBUTES + 1] = {0};
    at += strspn(at, " \t");
    const tw_xml_element element = {at, attributes, .line = line};
    at = end_word(at + strcspn(at, " \t"));
    for (int count = 0; *at != '\0' && count < 2 * MAX_ATTRIBUTES;) {
        const char *name = at;
        at += strcspn(at, "= \t");
        char *sign = at + strspn(at, " \t");
        if (*sign != '=') {
            at = end_word(at);
            continue;
        }
        *at = '\0';
        at = sign + 1 + strspn(sign + 1, " \t");
        const bool is_quoted = *at == '"';
        attributes[count++] = name;
        attributes[count++] = at + is_quoted;
        at = end_word(is_quoted ? closing_quote(at + 1) : at + strcspn(at, " \t"));
    }
    const bool is_good = read_element(r, &element);
    r->element = NULL;
    return is_good;
}

static bool read_text(reading *r, char *text) {
    for (int line = 1; *text != '\0'; line++) {
        char *end = text + strcspn(text, "\n");
        char *next = end + (*end != '\0');
        *end = '\0';
        if (!read_line(r, text, line)) {
            return false;
        }
        text = next;
    }
    return true;
}

static void read_block(tw_bmfont_file *font, int kind, tw_reader *block) {
    enum { INFO = 1, COMMON, PAGES, GLYPHS, PAIRS, INFO_BEFORE_NAME = 12 };
    if (kind == INFO) {
        font->size = tw_read_i16(block);
        tw_read_bytes(block, INFO_BEFORE_NAME);
        set_name(font,
                 block->size > 0 && block->bytes[block->size - 1] == 0 ? (const char *)block->bytes : "");
    } else if (kind == COMMON) {
        font->line_height = tw_read_u16(block);
        font->base = tw_read_u16(block);
        tw_read_bytes(block, 6);
        /* The documentation counts this bit from one end, and the program from the other. */
        font->is_packed = (tw_read_u8(block) & 0x81) != 0;
    }
    for (int id = 0; kind == PAGES && block->size > 0 && id < TW_BMFONT_MAX_PAGES; id++) {
        const uint8_t *end = memchr(block->bytes, 0, block->size);
        const size_t length = end != NULL ? (size_t)(end - block->bytes) : block->size;
        add_page(font, id, (const char *)block->bytes, length);
        tw_read_bytes(block, length + 1);
    }
    while (kind == GLYPHS && block->size > 0) {
        tw_bmfont_glyph glyph = {tw_read_i32(block)};
        glyph.area.x = tw_read_u16(block);
        glyph.area.y = tw_read_u16(block);
        glyph.area.width = tw_read_u16(block);
        glyph.area.height = tw_read_u16(block);
        glyph.x = tw_read_i16(block);
        glyph.y = tw_read_i16(block);
        glyph.advance = tw_read_i16(block);
        glyph.page = tw_read_u8(block);
        glyph.channel = tw_read_u8(block);
        tw_buffer_append(&font->glyphs, &glyph, sizeof glyph);
    }
    while (kind == PAIRS && block->size > 0) {
        tw_bmfont_pair pair = {tw_read_i32(block)};
        pair.right = tw_read_i32(block);
        pair.amount = tw_read_i16(block);
        tw_buffer_append(&font->pairs, &pair, sizeof pair);
    }
}

static bool read_binary(reading *r, tw_reader file) {
    tw_read_bytes(&file, 3);
    const int version = tw_read_u8(&file);
    if (version != BINARY_VERSION && !file.overrun) {
        return tw_fail(
            r->error,
            "%s: it is of version %d of the binary form, and only %d can be read; export it as text", r->path,
            version, BINARY_VERSION);
    }
    while (file.size > 0) {
        const int kind = tw_read_u8(&file);
        const uint32_t size = tw_read_u32(&file);
        tw_reader block = tw_read_part(&file, size);
        read_block(r->font, kind, &block);
        if (block.overrun) {
            tw_fail_truncated(r->error, "one of its blocks");
            return tw_fail_in(r->path, r->error);
        }
    }
    return true;
}

bool tw_bmfont_read(const tw_font_file *file, tw_bmfont_file *read, tw_error *error) {
    reading r = {file->path, read, .error = error};
    const tw_reader bytes = {file->bytes, file->size};
    if (file->size == 0 || file->size > TW_BMFONT_MAX_FILE) {
        return tw_fail(error, "%s: the file is %s", file->path,
                       file->size == 0 ? "empty" : "larger than the limit of 64 MiB");
    }
    if (tw_reader_has(&bytes, 0, "BMF")) {
        read->format = "BMFont, binary";
        return read_binary(&r, bytes);
    }
    tw_buffer text = {0};
    /* A face's name may be in the code page of the machine that exported it. */
    bool is_good = tw_text_decode_keeping_bytes(file->path, file->bytes, file->size, &text, error);
    const char *start = tw_buffer_text(&text);
    if (is_good && start[strspn(start, " \t\n")] == '<') {
        read->format = "BMFont, XML";
        is_good = read_xml(&r, file);
    } else if (is_good && text.size > 0) {
        read->format = "BMFont, text";
        is_good = read_text(&r, (char *)text.bytes);
    }
    tw_buffer_free(&text);
    return is_good;
}

#include "formats/xml.h"

#include <stdio.h>
#include <string.h>

#include <expat.h>

#include <tickwell/memory.h>

#include "base/text.h"

enum { BLOCK_SIZE = 16384, MAX_ATTRIBUTES = 1024, MAX_ELEMENTS = 1 << 23, MAX_MIB = 256 };

static const char no_memory[] = "not enough memory";
static const char marked_otherwise[] = "the byte order mark says otherwise";

/* People put blank lines before the declaration, where expat would refuse them. */
typedef struct Preamble {
    size_t mark; /* The size of UTF-8's byte order mark, if that comes first. */
    size_t blanks;
    int lines;
} Preamble;

typedef struct Parse {
    tw_xml *xml;
    XML_Parser parser;
    Preamble preamble;
    char encoding[48]; /* As declared, or empty. */
    tw_xml_element *open[TW_XML_MAX_DEPTH];
    tw_xml_element *last_closed[TW_XML_MAX_DEPTH + 1];
    int depth, element_count;
    tw_buffer text;
    const char *refusal;
} Parse;

static Preamble preamble_of(const uint8_t *bytes, size_t size) {
    Preamble preamble = {size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0};
    size_t at = preamble.mark;
    for (; at < size && bytes[at] != 0 && strchr(" \t\r\n", bytes[at]) != NULL; at++) {
        preamble.lines += bytes[at] == '\r' || (bytes[at] == '\n' && (at == 0 || bytes[at - 1] != '\r'));
    }
    if (size - at < 5 || memcmp(bytes + at, "<?xml", 5) != 0) {
        return (Preamble){preamble.mark};
    }
    preamble.blanks = at - preamble.mark;
    return preamble;
}

static bool feed(XML_Parser parser, const uint8_t *bytes, size_t size) {
    const Preamble preamble = preamble_of(bytes, size);
    const size_t start = preamble.mark + preamble.blanks;
    const char *text = size > 0 ? (const char *)bytes : "";
    return XML_Parse(parser, text, (int)preamble.mark, XML_FALSE) == XML_STATUS_OK &&
           XML_Parse(parser, text + start, (int)(size - start), XML_TRUE) == XML_STATUS_OK;
}

static void refuse(Parse *parse, const char *reason) {
    if (parse->refusal == NULL) {
        parse->refusal = reason;
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void *take(Parse *parse, size_t size) {
    tw_buffer *blocks = &parse->xml->blocks;
    void *piece =
        blocks->size > 0 ? tw_arena_take((tw_arena *)(void *)(blocks->bytes + blocks->size) - 1, size) : NULL;
    if (piece != NULL) {
        return piece;
    }
    size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
    tw_arena block = {tw_alloc(block_size), block_size, size};
    if (block.block == NULL || !tw_buffer_append(blocks, &block, sizeof block)) {
        tw_free(block.block, block_size);
        refuse(parse, no_memory);
        return NULL;
    }
    return block.block;
}

static const char *keep(Parse *parse, const char *text, size_t length) {
    char *copy = length > 0 ? take(parse, length + 1) : NULL;
    return copy != NULL ? memcpy(copy, text, length) : "";
}

static size_t event_start(const Parse *parse) {
    return parse->preamble.blanks + (size_t)XML_GetCurrentByteIndex(parse->parser);
}

static size_t event_end(const Parse *parse) {
    return event_start(parse) + (size_t)XML_GetCurrentByteCount(parse->parser);
}

static int current_line(const Parse *parse) {
    return parse->preamble.lines + (int)XML_GetCurrentLineNumber(parse->parser);
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    Parse *parse = user;
    size_t count = 0;
    while (attributes[count] != NULL) {
        count++;
    }
    if (parse->depth == TW_XML_MAX_DEPTH) {
        refuse(parse, "elements are nested more than 64 deep");
    } else if (count / 2 > MAX_ATTRIBUTES) {
        refuse(parse, "an element has more than 1024 attributes");
    } else if (++parse->element_count > MAX_ELEMENTS) {
        refuse(parse, "there are more than 8388608 elements");
    }
    tw_xml_element *element = take(parse, sizeof *element);
    const char **kept = take(parse, (count + 1) * sizeof *kept);
    if (element == NULL || kept == NULL || parse->refusal != NULL) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        kept[i] = keep(parse, attributes[i], strlen(attributes[i]));
    }
    *element = (tw_xml_element){
        keep(parse, name, strlen(name)),  kept, "", .line = current_line(parse), .start = event_start(parse),
        .content_start = event_end(parse)};
    if (parse->depth == 0) {
        parse->xml->root = element;
    } else if (parse->open[parse->depth - 1]->first_child == NULL) {
        parse->open[parse->depth - 1]->first_child = element;
    } else {
        parse->last_closed[parse->depth]->next = element;
    }
    parse->open[parse->depth++] = element;
    tw_buffer_clear(&parse->text);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    Parse *parse = user;
    if (parse->refusal != NULL) {
        return;
    }
    tw_xml_element *element = parse->open[--parse->depth];
    parse->last_closed[parse->depth] = element;
    bool self_closing = XML_GetCurrentByteCount(parse->parser) == 0;
    element->content_end = self_closing ? element->content_start : event_start(parse);
    element->end = self_closing ? element->content_start : event_end(parse);
    if (element->first_child == NULL) {
        element->text = keep(parse, (const char *)parse->text.bytes, parse->text.size);
    }
}

static void XMLCALL add_text(void *user, const char *text, int length) {
    Parse *parse = user;
    if (!tw_buffer_append(&parse->text, text, (size_t)length)) {
        refuse(parse, no_memory);
    }
}

static void XMLCALL start_doctype(void *user, const char *name, const char *system_id, const char *public_id,
                                  int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations != 0) {
        refuse(user, "a DOCTYPE may not declare entities or anything else");
    }
}

static void XMLCALL read_declaration(void *user, const char *version, const char *encoding, int standalone) {
    (void)version;
    (void)standalone;
    Parse *parse = user;
    snprintf(parse->encoding, sizeof parse->encoding, "%s", encoding != NULL ? encoding : "");
    /* The only contradiction that expat lets through. */
    if (parse->preamble.mark > 0 && tw_text_same(parse->encoding, "ISO-8859-1")) {
        refuse(parse, marked_otherwise);
    }
}

/* To expat, a byte that the encoding does not have is one more syntax error, and may lie past the first. */
static bool check_encoding(const Parse *parse, const char *name, const uint8_t *bytes, size_t size,
                           tw_error *error) {
    const enum XML_Error code = XML_GetErrorCode(parse->parser);
    const int line = parse->preamble.lines + 1;
    if (code == XML_ERROR_UNKNOWN_ENCODING) {
        return tw_fail(error,
                       "%s:%d: the encoding %s is not supported; save the file as UTF-8, and declare that",
                       name, line, parse->encoding);
    }
    bool as_declared = code != XML_ERROR_INCORRECT_ENCODING && parse->refusal != marked_otherwise;
    const bool is_ascii = tw_text_same(parse->encoding, "US-ASCII");
    for (size_t i = parse->preamble.mark; is_ascii && i < size; i++) {
        as_declared = as_declared && bytes[i] < 0x80;
    }
    if (!as_declared) {
        return tw_fail(error, "%s:%d: the file declares the encoding %s, but is saved in another", name, line,
                       parse->encoding);
    }
    tw_buffer text = {0};
    const bool readable =
        tw_text_same(parse->encoding, "ISO-8859-1") || tw_text_decode(name, bytes, size, &text, error);
    tw_buffer_free(&text);
    return readable;
}

static bool run_parser(Parse *parse, const char *name, const uint8_t *bytes, size_t size, tw_error *error) {
    XML_SetUserData(parse->parser, parse);
    XML_SetXmlDeclHandler(parse->parser, read_declaration);
    XML_SetElementHandler(parse->parser, start_element, end_element);
    XML_SetCharacterDataHandler(parse->parser, add_text);
    XML_SetStartDoctypeDeclHandler(parse->parser, start_doctype);
    if (feed(parse->parser, bytes, size) && parse->refusal == NULL) {
        return true;
    }
    const enum XML_Error code = XML_GetErrorCode(parse->parser);
    if (code == XML_ERROR_NO_MEMORY || parse->refusal == no_memory) {
        return tw_fail(error, "%s: %s", name, no_memory);
    }
    if (!check_encoding(parse, name, bytes, size, error)) {
        return false;
    }
    parse->xml->is_malformed = true;
    if (parse->depth > 0 && (code == XML_ERROR_TAG_MISMATCH || code == XML_ERROR_NO_ELEMENTS)) {
        const tw_xml_element *open = parse->open[parse->depth - 1];
        return tw_fail(error, "%s:%d: expected </%s>, to close the element on line %d", name,
                       current_line(parse), open->name, open->line);
    }
    return tw_fail(error, "%s:%d: %s%s", name, current_line(parse), parse->refusal != NULL ? "" : "bad XML: ",
                   parse->refusal != NULL ? parse->refusal : XML_ErrorString(code));
}

bool tw_xml_parse(tw_xml *xml, const char *name, const uint8_t *bytes, size_t size, tw_error *error) {
    *xml = (tw_xml){0};
    if (size > (size_t)MAX_MIB << 20) {
        return tw_fail(error, "%s: the file is larger than the limit of %d MiB", name, MAX_MIB);
    }
    Parse parse = {xml, XML_ParserCreate(NULL), preamble_of(bytes, size)};
    bool parsed = parse.parser != NULL ? run_parser(&parse, name, bytes, size, error)
                                       : tw_fail(error, "%s: %s", name, no_memory);
    XML_ParserFree(parse.parser);
    tw_buffer_free(&parse.text);
    if (!parsed) {
        tw_xml_free(xml);
    }
    return parsed;
}

static void XMLCALL copy_text(void *copy, const char *text, int length) {
    tw_buffer_append(copy, text, (size_t)length);
}

/* With no other handler set, expat gives the whole document to the default one, converted and otherwise as it
 * is. */
bool tw_xml_to_utf8(const uint8_t *bytes, size_t size, tw_buffer *out) {
    XML_Parser parser = XML_ParserCreate(NULL);
    if (parser == NULL) {
        return false;
    }
    tw_buffer copy = {0};
    XML_SetUserData(parser, &copy);
    XML_SetDefaultHandler(parser, copy_text);
    const bool copied = feed(parser, bytes, size) && !copy.failed;
    XML_ParserFree(parser);

    const char *text = tw_buffer_text(&copy);
    text += strspn(text, " \t\r\n");
    const bool declared = tw_text_starts(text, "<?xml") && strspn(text + 5, " \t\r\n") > 0;
    const bool appended =
        copied && tw_buffer_print(out, TW_XML_DECLARATION "%s%s", declared ? "" : tw_xml_line_end(text),
                                  declared ? text + strcspn(text, ">") + 1 : text);
    tw_buffer_free(&copy);
    return appended;
}

const char *tw_xml_line_end(const char *document) {
    return strstr(document, "\r\n") != NULL ? "\r\n" : "\n";
}

void tw_xml_free(tw_xml *xml) {
    const tw_arena *blocks = (const tw_arena *)(const void *)xml->blocks.bytes;
    for (size_t i = 0; i < xml->blocks.size / sizeof *blocks; i++) {
        tw_free(blocks[i].block, blocks[i].size);
    }
    tw_buffer_free(&xml->blocks);
    tw_buffer_free(&xml->source);
    xml->root = NULL;
}

const char *tw_xml_attribute(const tw_xml_element *element, const char *name) {
    for (const char *const *pair = element->attributes; *pair != NULL; pair += 2) {
        if (tw_text_same(pair[0], name)) {
            return pair[1];
        }
    }
    return NULL;
}

void tw_xml_escape(tw_buffer *out, const char *text) {
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (; *text != '\0'; text++) {
        const char *found = strchr(special, *text);
        const char *written = found != NULL ? entities[found - special] : text;
        tw_buffer_append(out, written, found != NULL ? strlen(written) : 1);
    }
}

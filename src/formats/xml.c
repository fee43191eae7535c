#include "formats/xml.h"

#include <string.h>

#include <expat.h>

#include <tickwell/memory.h>

#include "base/text.h"

enum { BLOCK_SIZE = 16384, MAX_ATTRIBUTES = 1024, MAX_ELEMENTS = 1 << 23, MAX_MIB = 256 };

typedef struct Parse {
    tw_xml *xml;
    XML_Parser parser;
    size_t skipped; /* Blanks before the document, which expat would refuse. */
    int skipped_lines;
    tw_xml_element *open[TW_XML_MAX_DEPTH];
    tw_xml_element *last_closed[TW_XML_MAX_DEPTH + 1];
    int depth, element_count;
    tw_buffer text;
    const char *refusal;
} Parse;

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
        refuse(parse, "not enough memory");
        return NULL;
    }
    return block.block;
}

static const char *keep(Parse *parse, const char *text, size_t length) {
    char *copy = length > 0 ? take(parse, length + 1) : NULL;
    return copy != NULL ? memcpy(copy, text, length) : "";
}

static size_t event_start(const Parse *parse) {
    return parse->skipped + (size_t)XML_GetCurrentByteIndex(parse->parser);
}

static size_t event_end(const Parse *parse) {
    return event_start(parse) + (size_t)XML_GetCurrentByteCount(parse->parser);
}

static int current_line(const Parse *parse) {
    return parse->skipped_lines + (int)XML_GetCurrentLineNumber(parse->parser);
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
    bool self_closing = parse->xml->source.bytes[element->content_start - 2] == '/';
    element->content_end = self_closing ? element->content_start : event_start(parse);
    element->end = self_closing ? element->content_start : event_end(parse);
    if (element->first_child == NULL) {
        element->text = keep(parse, (const char *)parse->text.bytes, parse->text.size);
    }
}

static void XMLCALL add_text(void *user, const char *text, int length) {
    Parse *parse = user;
    if (!tw_buffer_append(&parse->text, text, (size_t)length)) {
        refuse(parse, "not enough memory");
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

static bool run_parser(Parse *parse, const char *name, tw_error *error) {
    const char *source = (const char *)parse->xml->source.bytes;
    parse->skipped = strspn(source, " \t\n");
    for (size_t i = 0; i < parse->skipped; i++) {
        parse->skipped_lines += source[i] == '\n';
    }
    XML_SetUserData(parse->parser, parse);
    XML_SetElementHandler(parse->parser, start_element, end_element);
    XML_SetCharacterDataHandler(parse->parser, add_text);
    XML_SetStartDoctypeDeclHandler(parse->parser, start_doctype);
    int length = (int)(parse->xml->source.size - parse->skipped);
    if (XML_Parse(parse->parser, source + parse->skipped, length, XML_TRUE) == XML_STATUS_OK &&
        parse->refusal == NULL) {
        return true;
    }
    enum XML_Error code = XML_GetErrorCode(parse->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        parse->refusal = "not enough memory";
    }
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
    Parse parse = {.xml = xml};
    if (size > (size_t)MAX_MIB << 20) {
        return tw_fail(error, "%s: the file is larger than the limit of %d MiB", name, MAX_MIB);
    }
    if (tw_text_normalize(bytes, size, &xml->source)) {
        parse.parser = XML_ParserCreate("UTF-8");
    }
    bool parsed = parse.parser != NULL ? run_parser(&parse, name, error)
                                       : tw_fail(error, "%s: not enough memory", name);
    XML_ParserFree(parse.parser);
    tw_buffer_free(&parse.text);
    if (!parsed) {
        tw_xml_free(xml);
    }
    return parsed;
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

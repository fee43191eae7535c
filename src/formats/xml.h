/* Reads an XML document into a tree of UTF-8 strings. The document's byte order mark and declaration say how
 * it is encoded, and expat reads UTF-8, UTF-16, ISO-8859-1 and US-ASCII. Entities of the document's own are
 * refused, so nothing expands and no other file is opened. */
#ifndef TW_FORMATS_XML_H
#define TW_FORMATS_XML_H

#include "base/buffer.h"

#define TW_XML_MAX_DEPTH 64
#define TW_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"

typedef struct tw_xml_element tw_xml_element;

struct tw_xml_element {
    const char *name;
    const char *const *attributes; /* Name, value, name, value, and then NULL. */
    const char *text;              /* All of it, if it has no children. */
    const tw_xml_element *first_child, *next;
    int line;
    /* Places in the bytes that were parsed. For `<a/>`, all but the first are its end. */
    size_t start, content_start, content_end, end;
};

typedef struct tw_xml {
    const tw_xml_element *root;
    tw_buffer source;  /* For a caller that edits the document to keep its bytes in. */
    tw_buffer blocks;  /* The allocations that hold the tree. */
    bool is_malformed; /* After an error: the text could be read, and is not XML that the engine takes. */
} tw_xml;

/* An error starts with `name` and the line, and leaves the document empty. */
bool tw_xml_parse(tw_xml *xml, const char *name, const uint8_t *bytes, size_t size, tw_error *error);
void tw_xml_free(tw_xml *xml);
/* Appends a document that tw_xml_parse takes, as UTF-8 that starts with TW_XML_DECLARATION. Nothing else in
 * it changes. False if memory is short. */
bool tw_xml_to_utf8(const uint8_t *bytes, size_t size, tw_buffer *out);
/* The line end that a document in UTF-8 uses. */
const char *tw_xml_line_end(const char *document);

/* In any letter case; NULL if there is none. */
const char *tw_xml_attribute(const tw_xml_element *element, const char *name);
/* Appends text as it must be written in an element or between quotes. */
void tw_xml_escape(tw_buffer *out, const char *text);

#endif

/* Reads an XML document into a tree. The text may be UTF-8, UTF-16 or Latin-1, whatever it declares.
 * Entities of the document's own are refused, so nothing expands and no other file is opened. */
#ifndef TW_FORMATS_XML_H
#define TW_FORMATS_XML_H

#include "base/buffer.h"

#define TW_XML_MAX_DEPTH 64

typedef struct tw_xml_element tw_xml_element;

struct tw_xml_element {
    const char *name;
    const char *const *attributes; /* Name, value, name, value, and then NULL. */
    const char *text;              /* All of it, if it has no children. */
    const tw_xml_element *first_child, *next;
    int line;
    /* Places in the document's `source`. For `<a/>`, all but the first are its end. */
    size_t start, content_start, content_end, end;
};

typedef struct tw_xml {
    const tw_xml_element *root;
    tw_buffer source; /* As UTF-8, with line feeds. */
    tw_buffer blocks; /* The allocations that hold the tree. */
} tw_xml;

/* An error starts with `name` and the line, and leaves the document empty. */
bool tw_xml_parse(tw_xml *xml, const char *name, const uint8_t *bytes, size_t size, tw_error *error);
void tw_xml_free(tw_xml *xml);

/* In any letter case; NULL if there is none. */
const char *tw_xml_attribute(const tw_xml_element *element, const char *name);
/* Appends text as it must be written in an element or between quotes. */
void tw_xml_escape(tw_buffer *out, const char *text);

#endif

/* The options file, as names and texts. A change is spliced into the player's own text, so their comments,
 * their order and keys that this game does not know all survive.
 *
 * `<volume>` has the name "volume", `<bind action="fire">` the name "bind fire", and
 * `<bind action="fire" player="1">` the name "bind#1 fire". */
#ifndef TW_LOCAL_OPTIONS_FILE_H
#define TW_LOCAL_OPTIONS_FILE_H

#include "formats/xml.h"

#define TW_OPTIONS_VERSION 1

/* Empty bytes give a document with no options. Fails for bad XML, an encoding that can't be read, another
 * root, or a newer version. */
bool tw_options_parse(tw_xml *options, const char *path, const uint8_t *bytes, size_t size, tw_error *error);
/* Whether a file that failed to parse is bad XML or has another root, and so may be set aside for a new one.
 * Any other, such as a newer version's or one in another encoding, must be left as it is. */
bool tw_options_are_broken(const uint8_t *bytes, size_t size);

typedef struct tw_option_entry {
    const char *name; /* Of the option, or of the action if it is a `binding`. */
    bool binding;
    const char *text;
    int line;
    const tw_xml_element *element; /* NULL for an attribute of the root. */
    int attributes_read;
    int player; /* Of a `binding`. */
} tw_option_entry;

/* Moves an entry, zeroed at first, to the next: the root's attributes, then its elements. Of two with one
 * name, the later counts. */
bool tw_options_next(const tw_xml *options, tw_option_entry *entry);
/* In any letter case, and with or without underscores and hyphens. */
bool tw_options_match(const tw_option_entry *entry, const char *name);
/* Afterwards `options->source` is the text to write, in UTF-8. */
bool tw_options_put(tw_xml *options, const char *name, const char *text, tw_error *error);

#endif

/* Reads the entries of one of gettext's PO files. */
#ifndef TW_FORMATS_PO_H
#define TW_FORMATS_PO_H

#include "formats/table_builder.h"

typedef struct tw_po_entry {
    tw_buffer context, singular, plural;
    tw_buffer forms[TW_MAX_PLURAL_FORMS];
    int form_count;
    int line; /* Of its msgid. */
    bool has_context, has_plural, is_fuzzy;
} tw_po_entry;

/* Start it with a builder, which takes its errors, and text that has line feeds alone. */
typedef struct tw_po_reader {
    tw_table_builder *builder;
    const char *at;
    int lines_passed;
    tw_po_entry entry;
    bool failed;
} tw_po_reader;

/* Fills `entry`, passing over obsolete ones. False after the last, and after an error, which sets `failed`.
 */
bool tw_po_next(tw_po_reader *reader);
void tw_po_close(tw_po_reader *reader);

#endif

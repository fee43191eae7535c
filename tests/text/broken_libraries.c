/* Stands in for the system's HarfBuzz, FreeType and utf8proc, and ends a program that asks them about a font
 * or a character. */
#include <stdlib.h>

#define BROKEN(name)  \
    void name(void) { \
        _Exit(42);    \
    }

BROKEN(hb_face_create)
BROKEN(hb_shape_full)
BROKEN(FT_New_Library)
BROKEN(utf8proc_get_property)
BROKEN(utf8proc_category)
BROKEN(utf8proc_grapheme_break_stateful)
BROKEN(utf8proc_normalize_utf32)

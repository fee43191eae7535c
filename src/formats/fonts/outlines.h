/* Fills glyphs' outlines, through FreeType. Only pixels come from it, and never a measure, so its version
 * need not be the same everywhere. */
#ifndef TW_FORMATS_FONTS_OUTLINES_H
#define TW_FORMATS_FONTS_OUTLINES_H

#include "formats/fonts/tables.h"

typedef struct tw_outlines tw_outlines;

/* The error gives the cause. */
tw_outlines *tw_outlines_open(tw_font_face source, tw_error *error);
void tw_outlines_close(tw_outlines *face);
/* `pixel` is zero, or else the size of a pixel font's pixels in the file's units, and the request's unit.
 * False if the glyph is too large; a damaged one is empty. */
bool tw_outlines_draw(tw_outlines *face, const tw_glyph_request *request, float pixel, bool is_hinted,
                      tw_glyph_image *image);

#endif

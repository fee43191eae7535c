/* Fills glyphs' outlines, through FreeType. Only pixels come from it, and never a measure, so its version
 * need not be the same everywhere. */
#ifndef TW_FORMATS_FONTS_OUTLINES_H
#define TW_FORMATS_FONTS_OUTLINES_H

#include <tickwell/math.h>

#include "formats/fonts/tables.h"

typedef struct tw_outlines tw_outlines;

/* From the file's units to pixels, with y pointing up: where each axis goes, and the origin. */
typedef struct tw_glyph_matrix {
    tw_vec2 x, y, move;
} tw_glyph_matrix;

static inline tw_vec2 tw_glyph_matrix_apply(const tw_glyph_matrix *m, tw_vec2 point) {
    return tw_vec2_add(tw_vec2_add(tw_vec2_scale(m->x, point.x), tw_vec2_scale(m->y, point.y)), m->move);
}

/* The error gives the cause. */
tw_outlines *tw_outlines_open(tw_font_face source, tw_error *error);
void tw_outlines_close(tw_outlines *face);
/* `pixel` is zero, or else the size of a pixel font's pixels in the file's units, and the request's unit.
 * `matrix` is NULL, or takes the place of the request's scale. False if the glyph is too large; a damaged one
 * is empty. */
bool tw_outlines_draw(tw_outlines *face, const tw_glyph_request *request, float pixel,
                      const tw_glyph_matrix *matrix, tw_glyph_image *image);

#endif

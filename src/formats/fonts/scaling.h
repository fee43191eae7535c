/* Glyphs that are pictures, at the size that is shown. */
#ifndef TW_FORMATS_FONTS_SCALING_H
#define TW_FORMATS_FONTS_SCALING_H

#include <tickwell/bitmap.h>

#include "data/font.h"

/* Makes `image` a clear one of this box, in `pixels`. False if memory is short. */
bool tw_glyph_canvas(tw_buffer *pixels, tw_area box, tw_glyph_image *image, tw_error *error);

/* Stretches `part` of a picture over `box`, which is in pixels from the pen. `is_sharp` keeps its pixels
 * square when they are enlarged. False if it would pass `limit`, or with an error if memory is short. */
bool tw_scale_glyph(const tw_bitmap *picture, tw_area part, tw_rect box, bool is_sharp, int limit,
                    tw_buffer *pixels, tw_glyph_image *image, tw_error *error);

#endif

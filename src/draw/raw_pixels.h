/* The sheet of tw_draw_pixels is new in every frame and has no alpha, so it skips what is done to others. */
#ifndef TW_DRAW_RAW_PIXELS_H
#define TW_DRAW_RAW_PIXELS_H

#include <tickwell/bitmap.h>

void tw_raw_pixels_make_opaque(const tw_bitmap *bitmap);
/* Writes them as 0xFFRRGGBB. */
void tw_raw_pixels_to_words(const tw_bitmap *bitmap, uint32_t *words);

#endif

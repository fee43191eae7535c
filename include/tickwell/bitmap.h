/* Pixels in memory. The plain calls assert on a bad argument in debug builds and trust it in release ones;
 * for values from outside the program, ask tw_bitmap_check first, which is in every build. */
#ifndef TICKWELL_BITMAP_H
#define TICKWELL_BITMAP_H

#include <tickwell/color.h>

TW_BEGIN_DECLS

#define TW_MAX_BITMAP_SIDE 16384

/** Rows run from the top, with no gap between them. */
typedef struct tw_bitmap {
    tw_color *pixels;
    int width, height;
} tw_bitmap;

/** A rectangle of whole pixels. */
typedef struct tw_area {
    int x, y, width, height;
} tw_area;

/** Allocates transparent pixels. Fails if a side is not from 1 to TW_MAX_BITMAP_SIDE, or memory is short. */
bool tw_bitmap_create(tw_bitmap *bitmap, int width, int height, tw_error *error);
/** Frees the pixels and zeroes the bitmap. A zeroed one is ignored. */
void tw_bitmap_destroy(tw_bitmap *bitmap);

/** Whether `area` lies inside the bitmap; if not, the error gives both. */
bool tw_bitmap_check(const tw_bitmap *bitmap, tw_area area, tw_error *error);

void tw_bitmap_fill(tw_bitmap *bitmap, tw_area area, tw_color color);
/** Copies `area` of `source` to (x, y) of `target`, without blending. The two may overlap. */
void tw_bitmap_copy(tw_bitmap *target, int x, int y, const tw_bitmap *source, tw_area area);

TW_END_DECLS

#endif

/* Pixels in memory. tw_bitmap_fill asserts on a bad area in debug builds and trusts it in release ones;
 * for values from outside the program, ask tw_bitmap_check first, which is in every build. */
#ifndef TICKWELL_BITMAP_H
#define TICKWELL_BITMAP_H

#include <tickwell/desc.h>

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

typedef enum tw_blit_mode {
    TW_BLIT_COPY = 0,  /**< Replaces the pixels, alpha and all. */
    TW_BLIT_ALPHA = 1, /**< Lays the source over the target. */
    TW_BLIT_ADD = 2    /**< Adds its colours, scaled by its alpha. The target's alpha stays. */
} tw_blit_mode;

typedef struct tw_blit_desc {
    TW_DESC_MARK;
    const tw_bitmap *source;
    int x, y;                                              /**< Where the area's top left goes. */
    tw_area area TW_DEFAULT({0, 0, INT32_MAX, INT32_MAX}); /**< Of the source. Left out, it is all of it. */
    tw_blit_mode mode;
} tw_blit_desc;

#define TW_BLIT(...) TW_VALUE(tw_blit_desc, TW_BLIT_INIT(__VA_ARGS__))
#define TW_BLIT_INIT(...) TW_FIELDS((.area = {0, 0, INT32_MAX, INT32_MAX}), __VA_ARGS__)

/** What lies outside either bitmap is left out, so any numbers are safe. The source may be the target. */
void tw_bitmap_blit(tw_bitmap *target, const tw_blit_desc *blit);

TW_END_DECLS

#endif

/* How drawing gets at pictures without knowing where they come from. The asset store fills one
 * tw_sheet_source, and the draw list and the renderers read through it, on the main thread. */
#ifndef TW_BASE_SHEET_H
#define TW_BASE_SHEET_H

#include <tickwell/asset.h>
#include <tickwell/bitmap.h>

/* Zero is none, and those below this are the draw list's own, such as the built-in font. */
#define TW_FIRST_ASSET_SHEET 4U
#define TW_MAX_SHEETS 65535U

typedef struct tw_sheet_data {
    tw_bitmap bitmap; /* Straight alpha. */
    const tw_area *frames;
    int frame_count; /* From 1 to 65535. */
    tw_filter filter;
    uint32_t revision; /* Not zero. It changes whenever the rest does, so that a renderer drops its copy. */
} tw_sheet_data;

typedef struct tw_sheet_source {
    void *user;
    /* The index of a path, which never changes; zero if there are too many. */
    uint32_t (*find)(void *user, const char *path);
    /* Loads it if need be, or gives a placeholder. Valid until the frame ends. NULL for an unknown index. */
    const tw_sheet_data *(*get)(void *user, uint32_t index);
    /* The revision in memory, or zero after eviction. It neither loads nor counts as a use. */
    uint32_t (*resident)(void *user, uint32_t index);
} tw_sheet_source;

#endif

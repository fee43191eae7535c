/* Aseprite files as plain data: every frame's visible layers composed, and the frames packed in one sheet. */
#ifndef TW_FORMATS_ASEPRITE_H
#define TW_FORMATS_ASEPRITE_H

#include <tickwell/bitmap.h>

#include "base/buffer.h"

#define TW_ALL_FRAMES (-1)
#define TW_NO_FRAMES (-2)

typedef enum tw_aseprite_direction {
    TW_ASEPRITE_FORWARD = 0,
    TW_ASEPRITE_REVERSE = 1,
    TW_ASEPRITE_PING_PONG = 2,
    TW_ASEPRITE_PING_PONG_REVERSE = 3,
} tw_aseprite_direction;

typedef struct tw_aseprite_tag {
    const char *name;
    int first, last; /* Inclusive, in order, and within the frames. */
    tw_aseprite_direction direction;
    int repeats; /* Zero is for ever. In a ping-pong, each way counts as one. */
} tw_aseprite_tag;

/* One key of a slice. It holds from `frame` until the next key with the same name; a slice's keys are
 * adjacent. */
typedef struct tw_aseprite_slice {
    const char *name;
    int frame;
    tw_area bounds; /* In a frame's pixels. Empty where the slice is hidden. */
    tw_area center; /* Of a nine-patch, from the corner of `bounds`; else empty. */
    bool has_pivot;
    int pivot_x, pivot_y; /* From the corner of `bounds`. */
} tw_aseprite_slice;

typedef struct tw_aseprite {
    tw_bitmap sheet;   /* To keep it, copy it and zero this one before tw_aseprite_free. */
    int width, height; /* Of every frame. */
    int frame_count;
    tw_area *frames; /* Where each is in the sheet: a grid, in rows, with no gaps. */
    int *durations;  /* In milliseconds, and at least 1. */
    int layer_count;
    int tag_count;
    tw_aseprite_tag *tags;
    int slice_count;
    tw_aseprite_slice *slices;
    tw_buffer storage[3]; /* What the tags, the slices and their names are in. */
} tw_aseprite;

/* Whether the bytes are an Aseprite file, linked or not. */
bool tw_aseprite_matches(const uint8_t *bytes, size_t size);
/* `only` is TW_ALL_FRAMES; or one frame's number, which is then the whole sheet, with every other frame's
 * area empty; or TW_NO_FRAMES, for everything but the pixels. On failure `sprite` is left empty. */
bool tw_aseprite_decode(const char *name, const uint8_t *bytes, size_t size, int only, tw_aseprite *sprite,
                        tw_error *error);
/* Frees and zeroes it. A zeroed one is ignored. */
void tw_aseprite_free(tw_aseprite *sprite);

#endif

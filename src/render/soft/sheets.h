/* The software renderer's copies of the sheets: premultiplied, with notes on what is clear and what is
 * opaque. */
#ifndef TW_RENDER_SOFT_SHEETS_H
#define TW_RENDER_SOFT_SHEETS_H

#include "base/array.h"
#include "draw/list.h"

typedef struct tw_soft_frame {
    const uint32_t *texels;
    /* At the frame's left edge; laid out as tw_stencil says, with 32 clear rows above the sheet. */
    const uint32_t *ink, *solid;
    int stride;
    int top; /* In the sheet. */
    int width, height;
    /* From the middle, in texels: all is clear beyond the one, and opaque within the other. */
    float ink_radius, solid_radius;
    tw_area ink_box; /* All is clear outside it. */
    bool opaque;
} tw_soft_frame;

typedef struct tw_soft_sheet {
    tw_soft_frame *frames; /* One block with the words that they point to. */
    size_t bytes;
    int frame_count;
    uint32_t revision;
    bool linear;
} tw_soft_sheet;

/* Brings `sheets`, an array of tw_soft_sheet by index, up to date for a list. False if memory is short. */
bool tw_soft_sheets_update(tw_array *sheets, const tw_draw_list *list);
void tw_soft_sheets_free(tw_array *sheets);

static inline uint32_t tw_pixel_of(tw_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

#endif

/* The first step of a software frame: each item that can be seen becomes a mark in the stage's pixels, and is
 * listed under every band of rows that it touches. The bands can then be drawn in any order, on any thread.
 */
#ifndef TW_RENDER_SOFT_PLAN_H
#define TW_RENDER_SOFT_PLAN_H

#include "render/soft/kernels.h"
#include "render/soft/sheets.h"
#include "render/stage.h"

typedef enum tw_mark_kind {
    TW_MARK_FILL,    /* All of its bounds, in one colour. */
    TW_MARK_BLIT,    /* A texel for each pixel. */
    TW_MARK_UPRIGHT, /* A stretched or flipped frame that fills its bounds. */
    TW_MARK_TURNED,
    TW_MARK_BOX,
    TW_MARK_WEDGE
} tw_mark_kind;

typedef struct tw_quad_mark {
    tw_vec2 corners[4]; /* The frame's top left, top right, bottom right and bottom left. */
    float solid_radius; /* In pixels from the middle. */
} tw_quad_mark;

typedef struct tw_box_mark {
    tw_vec2 middle, half_size, axis;
    float radius, rim;
} tw_box_mark;

typedef struct tw_wedge_mark {
    tw_vec2 hub, from, to;
} tw_wedge_mark;

typedef struct tw_mark {
    int16_t left, top, right, bottom; /* Clipped, and never empty. */
    uint32_t color;                   /* A sprite's tint. */
    uint8_t flash;
    uint8_t kind;
    bool smooth; /* The linear filter, or a shape's soft edge. */
    const tw_soft_frame *frame;
    union {
        struct {
            int x, y; /* Where the frame's top left is. */
        } blit;
        tw_quad_mark quad;
        tw_box_mark box;
        tw_wedge_mark wedge;
    };
} tw_mark;

typedef struct tw_band_entry {
    uint32_t mark;
    uint32_t rows; /* Those of the band that need drawing. */
} tw_band_entry;

typedef struct tw_plan {
    tw_array marks;   /* Of tw_mark. */
    tw_array entries; /* Of tw_band_entry, band after band. */
    tw_array ends;    /* Of size_t: where each band's entries end. */
    int band_count;
    uint64_t pixel_count; /* In all the marks' bounds: a guess at the work. */
} tw_plan;

/* False if memory is short. */
bool tw_plan_make(tw_plan *plan, const tw_draw_list *list, const tw_stage *stage,
                  const tw_soft_sheet *sheets);
void tw_plan_free(tw_plan *plan);

/* The first pixel whose middle is past an edge, kept within limits that are not negative. */
static inline int tw_pixel_after(float edge, int low, int high) {
    return (int)tw_clamp(edge + 0.5f, (float)low, (float)high);
}

#endif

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
    TW_MARK_RULED,   /* The same, with texels that it shares with its neighbours. */
    TW_MARK_TURNED,
    TW_MARK_BOX,
    TW_MARK_WEDGE,
    TW_MARK_MODULE /* A whole run, which its module draws. */
} tw_mark_kind;

typedef struct tw_quad_mark {
    tw_vec2 corners[4];             /* The frame's top left, top right, bottom right and bottom left. */
    float ink_radius, solid_radius; /* The frame's, in pixels. */
} tw_quad_mark;

/* Where the pixels along one axis fall in a frame, in 65,536ths of a texel. The rulers of tiles that
 * interlock differ only by whole texels in `start`, so they round alike, and no pixel falls between two
 * tiles. */
typedef struct tw_ruler {
    int64_t start;  /* At the anchor. */
    int32_t anchor; /* A pixel that moves with the world, so that scrolling doesn't change the rounding. */
    float rate;
} tw_ruler;

typedef struct tw_ruled_mark {
    tw_ruler x, y;
    bool flips_x, flips_y, is_transposed;
} tw_ruled_mark;

typedef struct tw_box_mark {
    tw_vec2 middle, half_size, axis;
    float radius, rim;
} tw_box_mark;

typedef struct tw_wedge_mark {
    tw_vec2 hub, from, to;
} tw_wedge_mark;

typedef struct tw_module_mark {
    const struct tw_soft_module *module;
    void *state;
    size_t ticket;
} tw_module_mark;

typedef struct tw_mark {
    int16_t left, top, right, bottom; /* Clipped, and never empty. */
    uint32_t color;                   /* A sprite's tint. */
    uint8_t flash;
    uint8_t kind;
    bool smooth; /* The linear filter, or a shape's soft edge. */
    bool multiplies;
    const tw_soft_frame *frame;
    union {
        struct {
            int x, y; /* Where the frame's top left is. */
        } blit;
        tw_quad_mark quad;
        tw_ruled_mark ruled;
        tw_box_mark box;
        tw_wedge_mark wedge;
        tw_module_mark module;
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

typedef struct tw_soft_pass tw_soft_pass;

/* False if memory is short. */
bool tw_plan_make(tw_plan *plan, const tw_soft_pass *pass);
void tw_plan_free(tw_plan *plan);

/* The first pixel whose middle is past an edge, kept within limits that are not negative. */
static inline int tw_pixel_after(float edge, int low, int high) {
    return (int)tw_clamp(edge + 0.5f, (float)low, (float)high);
}

/* A ruler goes in the kernels' coarse steps, and is set right after each stretch of this many pixels. */
enum { TW_RULER_STRETCH = 64 };

static inline int32_t tw_ruler_step(const tw_ruler *ruler) {
    return (int32_t)((double)ruler->rate + 0.5);
}

static inline int tw_ruler_phase(const tw_ruler *ruler, int pixel) {
    return (int)((unsigned)(pixel - ruler->anchor) % TW_RULER_STRETCH);
}

static inline int64_t tw_ruler_at(const tw_ruler *ruler, int pixel) {
    const int phase = tw_ruler_phase(ruler, pixel);
    return ruler->start + (int64_t)((double)(pixel - ruler->anchor - phase) * ruler->rate) +
           (int64_t)phase * tw_ruler_step(ruler);
}

#endif

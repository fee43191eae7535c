/* Draws one band of the stage, in a buffer that is small enough to stay in the processor's cache. */
#ifndef TW_RENDER_SOFT_BAND_H
#define TW_RENDER_SOFT_BAND_H

#include "render/soft/plan.h"

typedef struct tw_band {
    const tw_kernels *kernels;
    uint32_t *pixels; /* TW_BAND_ROWS rows, each with the kernels' slack. */
    uint32_t *hidden; /* One more such row. */
    ptrdiff_t stride;
    int width;
    int top;         /* The stage's row that it starts at. */
    uint32_t *spare; /* Like `pixels`, for a mark that multiplies. */
} tw_band;

/* Changes only the band's pixels and its own entries in the plan. */
void tw_band_draw(const tw_band *band, const tw_plan *plan, uint32_t background);

static inline tw_paint tw_paint_of(const tw_mark *mark) {
    return (tw_paint){mark->color, mark->flash, mark->frame->opaque && mark->color >> 24 == 255};
}

/* Each draws the given rows of one kind of mark. */
void tw_band_draw_quad(const tw_band *band, const tw_mark *mark, uint32_t rows);
void tw_band_draw_ruled(const tw_band *band, const tw_mark *mark, uint32_t rows);
void tw_band_draw_shape(const tw_band *band, const tw_mark *mark, uint32_t rows);

#endif

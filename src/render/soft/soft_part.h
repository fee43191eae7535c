/* The software part of a module that draws: see draw/module_items.h. Like all else, its runs are first
 * planned on the calling thread, and then drawn band by band on any. */
#ifndef TW_RENDER_SOFT_SOFT_PART_H
#define TW_RENDER_SOFT_SOFT_PART_H

#include "draw/module_items.h"
#include "render/soft/band.h"

/* One stage being drawn: the canvas, or a target. */
struct tw_soft_pass {
    tw_renderer *renderer;
    const tw_draw_list *list; /* For a target, its canvas is the target's size. */
    tw_stage stage;
    tw_soft_sheet *sheets; /* By index. Those that the list uses are up to date. */
    void *const *states;   /* Of the list's modules. */
};

/* Each is optional, but `plan` and `draw` go together. False means that memory is short. */
typedef struct tw_soft_module {
    size_t state_size; /* Of what it keeps in each renderer, zeroed at first. */
    void (*release)(void *state);
    /* Once a frame, before the canvas is drawn. */
    bool (*begin_frame)(void *state, const tw_soft_pass *canvas);
    /* Before each stage, whether or not it has runs there. The plans for the last one are finished with. */
    void (*begin_stage)(void *state, const tw_soft_pass *pass);
    /* Gets a run ready. `area` comes as the clip, which is not empty, and may be made smaller. `ticket` is
     * for the module to find the plan by. */
    bool (*plan)(void *state, const tw_soft_pass *pass, const tw_draw_run *run, tw_area *area,
                 size_t *ticket);
    /* Draws a run inside `area`, which is in the stage's pixels and within the band. A pixel is at
     * band->pixels[(y - band->top) * band->stride + x]. Bands are drawn at the same time, so write only what
     * belongs to these rows, as in a depth buffer. Rows that something opaque will cover may be left out. */
    void (*draw)(void *state, size_t ticket, const tw_band *band, tw_area area);
} tw_soft_module;

/* Draws the runs of the pass's list over `pixels`, which have the stage's size. */
bool tw_soft_pass_draw(const tw_soft_pass *pass, uint32_t *pixels);

#endif

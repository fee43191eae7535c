/* The rules for getting from the canvas to pixels, which both renderers follow. The stage is the picture that
 * they draw on: a pixel for each unit that shows in a pixel-perfect game, and otherwise part of the window.
 */
#ifndef TW_RENDER_STAGE_H
#define TW_RENDER_STAGE_H

#include "draw/list.h"
#include "render/render.h"

/* Games love half pixels, where rounding could go either way. This much is added first, to settle it. */
#define TW_PIXEL_TIE 0.0078125f
/* The same for a sample that falls between two texels. */
#define TW_TEXEL_TIE 0.001953125f
/* Beyond this many pixels a float is too coarse. Upright sprites are cut off there; the rest are left out. */
#define TW_FARTHEST 4194304.0f

typedef struct tw_stage {
    tw_area box; /* Where it is shown in the window. */
    int width, height;
    float scale;     /* Its pixels to a unit of the canvas. */
    tw_edges beyond; /* The units that it has round the canvas. */
} tw_stage;

tw_stage tw_stage_of(const tw_draw_list *list, int window_width, int window_height);
/* Whether some of the window's pixels show more than one of the stage's. */
bool tw_stage_is_uneven(const tw_stage *stage);
/* From screen coordinates. */
tw_vec2 tw_stage_point(const tw_stage *stage, tw_vec2 point);
/* From a run's world to the stage. */
tw_transform tw_stage_transform(const tw_stage *stage, const tw_draw_run *run);
/* The pixels of the stage that a run may touch; there may be none. */
tw_area tw_stage_clip(const tw_stage *stage, const tw_draw_run *run);

/* Fails with the message for running out of ordinary memory. */
bool tw_render_out_of_memory(tw_error *error);

#endif

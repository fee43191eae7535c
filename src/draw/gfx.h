/* The app's side of a tw_gfx: it brackets the game's `draw` calls, which fill a draw list for a renderer. */
#ifndef TW_DRAW_GFX_H
#define TW_DRAW_GFX_H

#include <tickwell/draw.h>

#include "data/fit.h"
#include "data/sheet.h"

typedef struct tw_draw_list tw_draw_list;

/* Takes the canvas, how it fits a window, and the background from `game`, whose defaults must be filled in.
 */
tw_gfx *tw_gfx_create(const tw_game *game, tw_sheet_source sheets, tw_error *error);
void tw_gfx_destroy(tw_gfx *gfx);

/* For a new tw_gfx that goes on with the renderer of an old one: the two hold the modules' state between
 * them. */
void tw_gfx_take_modules(tw_gfx *gfx, tw_gfx *old);

/* Before a frame begins, so that it knows how much shows, and draws glyphs at the size shown. */
void tw_gfx_set_window(tw_gfx *gfx, tw_window_shape window);
/* Has the game draw its kept targets again, since their pixels are lost or out of date. */
void tw_gfx_blank_targets(tw_gfx *gfx);
/* Starts a frame of `sim` after `tick` ticks. `blend` runs from 0, the tick before, to 1. */
void tw_gfx_begin(tw_gfx *gfx, const tw_sim *sim, uint32_t tick, float blend);
/* What follows is another simulation's, as it stands. */
void tw_gfx_change_sim(tw_gfx *gfx, const tw_sim *sim, uint32_t tick);
/* Resets the camera, layer and clip. What follows covers all that came before, whatever its layer. */
void tw_gfx_next_pass(tw_gfx *gfx);
/* The list lasts until the next frame begins. */
const tw_draw_list *tw_gfx_end(tw_gfx *gfx);

#endif

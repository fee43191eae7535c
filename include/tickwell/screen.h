/* The window round a game. */
#ifndef TICKWELL_SCREEN_H
#define TICKWELL_SCREEN_H

#include <tickwell/math.h>

TW_BEGIN_DECLS

/* Both are in screen coordinates. They are the canvas, unless the game `widens` it to the window's shape:
 * then the canvas stays in the middle, and these reach beyond it, so `x` or `y` is negative. */

/** All that shows. */
tw_rect tw_screen_area(const tw_gfx *gfx);
/** The part of that which no notch or rounded corner hides. Anchor a display to it. */
tw_rect tw_safe_area(const tw_gfx *gfx);
/** The same at the machine where a player sits. It is recorded input, so `update` may use it. */
tw_rect tw_player_safe_area(const tw_sim *sim, int player);

TW_END_DECLS

#endif

/* The window round a game: how much of it shows, and links out of it. See also cursor.h and drops.h. */
#ifndef TICKWELL_SCREEN_H
#define TICKWELL_SCREEN_H

#include <tickwell/input.h>

TW_BEGIN_DECLS

/* Both are in screen coordinates. They are the canvas, unless the game `widens` it to the window's shape:
 * then the canvas stays in the middle, and these reach beyond it, so `x` or `y` is negative. */

/** All that shows. */
tw_rect tw_screen_area(const tw_gfx *gfx);
/** The part of that which no notch or rounded corner hides. Anchor a display to it. */
tw_rect tw_safe_area(const tw_gfx *gfx);
/** The same at the machine where a player sits. It is recorded input, so `update` may use it. */
tw_rect tw_player_safe_area(const tw_sim *sim, int player);

/** Opens an https, http or mailto address on the machine where a player sits; TW_ANY_PLAYER is whoever has
 * just pressed something. Each link needs a press there since the last, and a second must have passed. None
 * opens in a replay, or in a run that flags drive. For any other address it warns, and returns false. */
bool tw_open_link(tw_sim *sim, int player, const char *address);

TW_END_DECLS

#endif

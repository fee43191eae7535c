/* Fingers on a touch screen. The first also works the pointer and its left button, and every game gets a
 * stick and buttons on screen for its actions when a finger first touches. */
#ifndef TICKWELL_TOUCH_H
#define TICKWELL_TOUCH_H

#include <tickwell/input.h>

TW_BEGIN_DECLS

/** For a game's `touch`. Zeroed, the engine places the controls. */
typedef struct tw_touch_controls {
    bool off;
} tw_touch_controls;

/** Whether the player's pointer was last worked by a finger. */
bool tw_pointer_is_finger(const tw_sim *sim, int player);

/** For this frame, a finger that lands in `area`, in screen coordinates, goes to the game, and the controls
 * on screen keep out of it. NULL is the whole screen, which hides them. */
void tw_reserve_for_touch(tw_gfx *gfx, const tw_rect *area);

TW_END_DECLS

#endif

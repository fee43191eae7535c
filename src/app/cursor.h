/* The game's cursor on this machine. */
#ifndef TW_APP_CURSOR_H
#define TW_APP_CURSOR_H

#include "app/tools.h"

/* Once a frame: gives the system the cursor of the player who has the mouse, and captures or frees that. */
void tw_app_follow_cursor(tw_app *app);

#endif

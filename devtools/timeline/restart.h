/* Runs the game's `start` again, in the same window. */
#ifndef TW_TIMELINE_RESTART_H
#define TW_TIMELINE_RESTART_H

#include "app/app.h"

typedef enum tw_restart {
    /* The recorded input runs again, over the next frames, up to the tick that was showing. */
    TW_RESTART_WITH_INPUT,
    /* As a launch would: with a new seed unless --seed gave one, a new recording, and the player's present
     * options and save. A file that is being replayed is taken over at its start. */
    TW_RESTART_FRESH
} tw_restart;

/* Between frames, or on an event. It makes a new simulation, and says what it did in a toast. */
void tw_timeline_restart(tw_app *app, tw_restart how);

#endif

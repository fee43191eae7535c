/* The one door through which the app calls src/online, so that a game with no TW_ONLINE links no networking.
 */
#ifndef TW_APP_ONLINE_HOOKS_H
#define TW_APP_ONLINE_HOOKS_H

#include "app/flags.h"
#include "app/tools.h"

typedef struct tw_online_side tw_online_side;

/* How the online side has left this frame. Zeroed, the game plays alone. */
typedef struct tw_online_frame {
    bool is_taken; /* By a match or by the lobby, so the app and its tools run no ticks of their own. */
    bool is_in_room;
    bool shows_lobby;
    float blend;
} tw_online_frame;

typedef struct tw_online_hooks {
    /* False for a wrong call. */
    bool (*check_flags)(const tw_flags *flags, const tw_game *game, tw_error *error);
    /* Sets the app's `online`. `record` is what --record named, which is for the first match. */
    bool (*open)(tw_app *app, const char *record);
    /* The rest are called only while the app has that. True keeps an event from the game. */
    bool (*event)(tw_app *app, const tw_device_event *event);
    /* Sets the app's `online_frame`, and returns whether it has taken the frame. */
    bool (*advance)(tw_app *app);
    void (*draw)(tw_online_side *online, tw_gfx *gfx);
    /* Before the app writes its results. */
    void (*close)(tw_app *app);
} tw_online_hooks;

#endif

/* What the flags and the build say of going online. */
#ifndef TW_ONLINE_ROOM_FLAGS_H
#define TW_ONLINE_ROOM_FLAGS_H

#include <tickwell/game.h>

#include "app/flags.h"
#include "net/pipe.h"
#include "net/relay_name.h"

typedef enum tw_room_wish { TW_MAKE_ROOM, TW_MAKE_LAN_ROOM, TW_JOIN_ROOM, TW_WATCH_ROOM } tw_room_wish;

typedef struct tw_room_request {
    tw_room_wish wish;
    tw_room_code code;
    int seats, wait_for;
} tw_room_request;

typedef struct tw_room_settings {
    tw_relay_list relays;
    tw_bad_network network;
    tw_room_request request; /* If tw_flags_enter_room. */
} tw_room_settings;

/* False for a wrong call, or a wrong relay in the game's description. */
bool tw_room_settings_read(tw_room_settings *settings, const tw_flags *flags, const tw_game *game,
                           tw_error *error);
/* Reads "delay=MS,jitter=MS,loss=PERCENT", of which each part is optional. */
bool tw_bad_network_read(const char *text, tw_bad_network *network, tw_error *error);

#endif

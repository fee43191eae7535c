/* The online side of an app: it finds a relay, visits its room, and takes the app from playing alone into the
 * match and back. The lobby and the flags ask this for what they want. */
#ifndef TW_ONLINE_ONLINE_H
#define TW_ONLINE_ONLINE_H

#include "app/app.h"
#include "net/dial.h"
#include "online/room_flags.h"
#include "online/ticket.h"
#include "online/visit.h"

struct tw_online_side {
    tw_app *app;
    tw_room_settings settings;
    tw_ticket ticket;
    const char *record; /* The file that --record named, until a match has been written to it. */

    tw_room_request request;
    tw_relay_list candidates; /* The last is the one that is being tried. */
    tw_own_relay *own_relay;
    tw_visit *visit;   /* NULL unless it is in a room, or on its way to one. */
    uint32_t welcomes; /* The visit's, as last seen. */
    uint64_t last_frame;

    tw_error outcome;       /* Why the last visit ended, unless the player chose to. The reader clears it. */
    tw_error desync;        /* The first that another machine had. */
    bool has_evidence;      /* For this visit. */
    tw_buffer evidence;     /* Where a file that is written would be out of the player's reach. */
    struct tw_lobby *lobby; /* NULL if nobody is there to use one. */
};

/* Leaves any room that it is in. A failure shows in `outcome`, now or later. */
void tw_online_enter(tw_online_side *online, tw_room_request request);
void tw_online_leave(tw_online_side *online);
/* After a match, whose last state stays on the screen until this. */
void tw_online_play_alone(tw_online_side *online);
void tw_online_follow(tw_online_side *online);
void tw_online_rename(tw_online_side *online, tw_name name);

static inline bool tw_online_is_in_room(const tw_online_side *online) {
    return online->visit != NULL && online->visit->client.visits > 0;
}

#endif

/* The processes in which `tickwell run` plays: one live host, or one for each player, in a room on a relay of
 * their own. */
#ifndef TW_TOOLS_LIVE_HOSTS_H
#define TW_TOOLS_LIVE_HOSTS_H

#include <tickwell/input.h>

#include "builder.h"
#include "net/dial.h"

typedef struct tw_live_hosts {
    /* Its user sets these. */
    const tw_builder *builder;
    int players;         /* None for a game that plays alone. */
    const char *network; /* As --net takes it. */
    char **flags;        /* The game's. */
    int flag_count;

    tw_own_relay *relay;
    tw_relay_name relay_name;
    tw_child *children[TW_MAX_PLAYERS]; /* NULL once one has ended. */
    int started;                        /* None while they are not running. */
    bool has_met;                       /* All of them have been in the room. */
    tw_child_end end;                   /* That of the first to fail, if any has. */
} tw_live_hosts;

/* False unless the text is as --net takes it. */
bool tw_live_hosts_set_network(tw_live_hosts *hosts, const char *text, tw_error *error);
/* False if the live host is not installed. */
bool tw_live_hosts_find(const tw_live_hosts *hosts, tw_error *error);
/* Starts the next that is due. Players come in one at a time, so that each gets the seat in its title. */
bool tw_live_hosts_start(tw_live_hosts *hosts, tw_error *error);
/* Whether they have all ended, within about that time. If one ends in a way that the others can't go on from,
 * it stops them. */
bool tw_live_hosts_wait(tw_live_hosts *hosts, int milliseconds);
/* Asks first, so that each game saves and ends its recording. */
void tw_live_hosts_stop(tw_live_hosts *hosts);

#endif

/* How this platform reaches a relay: a desktop by sealed UDP, and a browser by a WebRTC data channel. Errors
 * are words for a player. */
#ifndef TW_NET_DIAL_H
#define TW_NET_DIAL_H

#include "net/pipe.h"
#include "net/relay_name.h"

tw_pipe *tw_dial(const tw_relay_name *relay, tw_error *error);
/* Asks the local network who has that room, and dials them. */
tw_pipe *tw_dial_lan(const tw_room_code *code, tw_error *error);
/* Whether that and tw_own_relay can work here. */
bool tw_has_lan(void);

/* A relay for one room of desktops, on a thread of this program. */
typedef struct tw_own_relay tw_own_relay;

/* For the local network, where tw_dial_lan finds it, or else for this machine alone. `name` reaches it from
 * here. */
tw_own_relay *tw_own_relay_start(bool is_for_lan, tw_relay_name *name, tw_error *error);
void tw_own_relay_stop(tw_own_relay *own);
/* Empty until its room has been made. */
tw_room_code tw_own_relay_code(const tw_own_relay *own);
/* How many of that room's seats are taken. */
int tw_own_relay_players(const tw_own_relay *own);

#endif

/* The relays that `tickwell ship` builds into a game, and what it has to say of them. */
#ifndef TW_TOOLS_SHIPPED_RELAYS_H
#define TW_TOOLS_SHIPPED_RELAYS_H

#include "compiled_game.h"
#include "net/relay_name.h"

/* For each --relay. */
bool tw_shipped_relays_add(tw_relay_list *relays, const char *name, tw_error *error);
/* Appends lines that say which relays the game will use, and what is amiss with them. Those that were `given`
 * take the place of its own. False if it needs its own, and they can't be read. */
bool tw_shipped_relays_describe(const tw_relay_list *given, const tw_compiled_online *game,
                                tw_buffer *remarks, tw_error *error);

#endif

/* Simulations that run beside a game on one machine, and are no part of its state: the lobby, and the game's
 * own local interface. */
#ifndef TW_LOCAL_BESIDE_H
#define TW_LOCAL_BESIDE_H

#include "local/local.h"

/* A description with the game's canvas, controls, options and lettering, and no state or callbacks yet. */
tw_game tw_game_beside(const tw_game *game);
/* Starts one, which shares the game's assets and this machine's options. NULL on failure. */
tw_sim *tw_local_open_beside(tw_local *local, const tw_game *own, tw_error *error);

#endif

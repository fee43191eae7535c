#ifndef TW_APP_PADDING_H
#define TW_APP_PADDING_H

#include <tickwell/game.h>

/* Padding holds garbage after an assignment, and would show only as a divergence with no cause. This names
 * the first in the game's or a scene's state, if the game has a field table. */
void tw_warn_of_padding(const tw_game *game);

#endif

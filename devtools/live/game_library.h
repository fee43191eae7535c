/* A game as a shared library. */
#ifndef TW_LIVE_GAME_LIBRARY_H
#define TW_LIVE_GAME_LIBRARY_H

#include <tickwell/game.h>
#include <tickwell/internal/description.h>

#include "platform/shared_library.h"

typedef struct tw_game_library {
    tw_shared_library code;
    tw_game game; /* With a name. */
    const tw_program *description;
} tw_game_library;

bool tw_game_library_load(tw_game_library *library, const char *path, tw_error *error);

#endif

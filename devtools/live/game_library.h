/* A game as a shared library. Its build compiles in one file that tw_describe_library writes, and through
 * which the host finds the rest. */
#ifndef TW_LIVE_GAME_LIBRARY_H
#define TW_LIVE_GAME_LIBRARY_H

#include <tickwell/game.h>
#include <tickwell/internal/description.h>

#include "platform/shared_library.h"

typedef struct tw_game_library {
    tw_shared_library code;
    tw_game game;       /* With a name. */
    const char *layout; /* See layout.h. */
    const tw_program *description;
} tw_game_library;

bool tw_game_library_load(tw_game_library *library, const char *path, tw_error *error);

/* Writes that file for the game `name`. `list` is a file that names its preprocessed sources, one to a line.
 */
bool tw_describe_library(const char *name, const char *list, const char *output, tw_error *error);

#endif

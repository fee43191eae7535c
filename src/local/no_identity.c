/* Alone in its file, so that the linker leaves it out of a game that tickwell_add_game has built. */
#include "local/sources.h"

const tw_project_identity tw_game_identity = {""};

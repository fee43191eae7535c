/* Alone in its file, so that the linker leaves it out for the table of a game. */
#include "local/sources.h"

const tw_source_file tw_game_sources[] = {{0}};

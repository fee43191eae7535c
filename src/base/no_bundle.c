/* Alone in its file, so that the linker leaves it out of a shipped game. */
#include "base/bundle.h"

const tw_bundle tw_game_bundle = {0};

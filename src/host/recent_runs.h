/* The recordings that a game makes unasked, so that a crash can be replayed: run-N.twr in the folder
 * "recordings" of its user folder, where the highest N is the newest. */
#ifndef TW_HOST_RECENT_RUNS_H
#define TW_HOST_RECENT_RUNS_H

#include "platform/os.h"

enum { TW_RECENT_RUNS = 8 };

bool tw_recent_runs_folder(const char *game_name, char folder[TW_MAX_PATH], tw_error *error);
/* Makes an empty file for a new run, which no other copy of the game will pick, and removes the oldest. */
bool tw_recent_runs_add(const char *folder, char path[TW_MAX_PATH], tw_error *error);

#endif

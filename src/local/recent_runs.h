/* The recordings that a game makes unasked, so that a crash can be replayed: run-N.twr in the folder
 * "recordings" of its user folder, where the highest N is the newest. */
#ifndef TW_LOCAL_RECENT_RUNS_H
#define TW_LOCAL_RECENT_RUNS_H

#include "platform/os.h"

#define TW_RECENT_RUNS_FOLDER "recordings"

/* One run may take half of the total, so that starting the game again does not remove the run that crashed.
 */
enum { TW_RECENT_RUNS = 8, TW_RECENT_RUNS_BYTES = 128 << 20, TW_RECENT_RUN_BYTES = TW_RECENT_RUNS_BYTES / 2 };

bool tw_recent_runs_folder(const char *user_folder, char folder[TW_MAX_PATH], tw_error *error);
/* Makes an empty file for a new run, which no other copy of the game will pick, and removes the oldest. */
bool tw_recent_runs_add(const char *folder, char path[TW_MAX_PATH], tw_error *error);
/* Removes other runs, oldest first, until the one at `path` can grow to `size` within the total. */
void tw_recent_runs_make_room(const char *path, size_t size);

bool tw_is_recent_run(const char *file_name);
/* Whether a game of that title, or with NULL any game, has recorded a run there. */
bool tw_recent_runs_include(const char *folder, const char *title);

#endif

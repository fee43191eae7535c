/* Runs a game's code so that a crash or a failed assertion only ends the call, and tells the author where. */
#ifndef TW_LIVE_CRASH_H
#define TW_LIVE_CRASH_H

#include "base/buffer.h"
#include "platform/guard.h"
#include "platform/shared_library.h"

typedef struct tw_crash {
    tw_fault fault;
    tw_error assertion; /* Empty unless one failed. */
} tw_crash;

/* Also guards the engine's other threads, where jobs and loaders run. */
void tw_crashes_catch(void);
/* False if it crashed. */
bool tw_crash_try(void (*run)(void *user), void *user, tw_crash *crash);
/* Takes a crash that has ended another thread, if there is one. */
bool tw_crash_collect(tw_crash *crash);

/* Appends lines: the cause, and then each function of `game` that was running, with its file and line. A path
 * inside `folder` starts from there. */
void tw_crash_explain(const tw_crash *crash, const tw_shared_library *game, const char *folder,
                      tw_buffer *text);

#endif

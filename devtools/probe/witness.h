/* The game's side of `tickwell shrink`: a probe that only replays, and says how the game crashed. Beside the
 * probe's NAME.hashes, which here are those that a recording holds, it writes:
 *
 *     NAME.game      The start of a recording, as this game would make it: the header, and the data that it
 * read. NAME.actions   The name of each action in that header, one to a line. NAME.crash     A
 * tw_witness_crash, if it caught one. NAME.state     A zeroed tw_probe_state, if it came to the end. */
#ifndef TW_PROBE_WITNESS_H
#define TW_PROBE_WITNESS_H

#include <stdio.h>

#include "app/flags.h"
#include "platform/guard.h"
#include "probe/probe.h"

/* For a task's `witnesses`. */
enum { TW_WITNESS_UPDATE = 1, TW_WITNESS_DRAW_TOO = 2 };

typedef struct tw_witness_crash {
    uint32_t kind; /* A tw_fault_kind. */
    uint32_t depth;
    /* Of its trace, those in the program itself, as the debug information has them. */
    uint64_t addresses[TW_FAULT_DEPTH];
    tw_error assertion; /* Empty unless one of the engine's failed. */
} tw_witness_crash;

/* It ends the process. */
_Noreturn void tw_witness_play(const char *name, const tw_probe_task *task, const tw_game *game,
                               const tw_flags *flags, FILE *hashes);

#endif

/* Replays under the witness, and whether two of them ended in the same crash. */
#ifndef TW_TOOLS_SHRINK_REPLAYS_H
#define TW_TOOLS_SHRINK_REPLAYS_H

#include "check/trials.h"
#include "input.h"
#include "probe/witness.h"

typedef struct tw_replayer {
    tw_trial_setup setup; /* Its heap and its folder hold only the last batch. */
    const tw_check_build *build;
    bool draws;
} tw_replayer;

typedef struct tw_ending {
    tw_trial_end end;
    uint32_t ticks; /* How many were begun. */
    bool drawing;
    bool is_caught;         /* By the witness, which has filled in `crash`. */
    tw_witness_crash crash; /* Only `depth` addresses are compared. */
    char status[64];
} tw_ending;

/* Forgets the last batch. */
bool tw_replayer_clear(tw_replayer *replayer, tw_error *error);
/* A trial of that file, to be passed to tw_trials_run. With `compares`, its hashes must hold. */
tw_trial tw_replay_of(const tw_replayer *replayer, const char *path, bool compares);
/* Writes the list to a file of the batch, which `number` tells from the others. NULL if that fails. */
const char *tw_replayer_write(const tw_replayer *replayer, const tw_input_list *list,
                              const tw_game_account *game, const uint64_t *hashes, int number,
                              tw_error *error);

tw_ending tw_ending_of(const tw_replayer *replayer, const tw_trial *trial);
/* Whether `ending` is the crash or the hang that `model` is. */
bool tw_ending_matches(const tw_ending *ending, const tw_ending *model);
/* Says what happened and where, as "a division by zero in update, at src/game.c:14". It also cuts the trace
 * after the innermost call in the project's own source, since that line is the crash's place, whoever called
 * it. */
const char *tw_ending_explain(const tw_replayer *replayer, tw_heap *heap, tw_ending *ending);

/* What a trial wrote, in `heap`. The hashes are NULL unless there are `count`. */
bool tw_game_account_read(const tw_replayer *replayer, const tw_trial *trial, tw_heap *heap,
                          tw_game_account *game, tw_error *error);
const uint64_t *tw_hashes_read(const tw_replayer *replayer, const tw_trial *trial, tw_heap *heap,
                               uint32_t count);

#endif

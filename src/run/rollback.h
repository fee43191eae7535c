/* Following a source that predicts. The run goes ahead on predicted frames, with a snapshot of each tick.
 * When one proves wrong, it goes back to that tick and runs to the present again, all before the next
 * picture.
 *
 * Fleeting effects are carried out when first predicted. Lasting ones, and the recording, wait until their
 * tick's frame is final. */
#ifndef TW_RUN_ROLLBACK_H
#define TW_RUN_ROLLBACK_H

#include "run/fleeting.h"
#include "run/run.h"

/* The run waits rather than get further than this ahead of the frames that are final. It is usually six or so
 * ahead, and the rest is time for a burst of lost packets to be sent again. */
enum { TW_MAX_PREDICTED_TICKS = 20 };
enum { TW_REMEMBERED_TICKS = 128 };

typedef struct tw_predicted_tick {
    tw_effects effects;
    uint64_t hash; /* After it. */
} tw_predicted_tick;

typedef struct tw_rollback {
    /* run.c calls these through pointers, so that a game which plays alone does not link them. */
    bool (*advance)(tw_game_run *run, tw_error *error);
    void (*destroy)(struct tw_rollback *rollback);

    /* A ring of the unconfirmed ticks. A new one is run before the oldest is confirmed. */
    tw_predicted_tick ticks[TW_MAX_PREDICTED_TICKS + 1];
    tw_fleeting_log fleeting;
    /* A ring, by tick, of the latest confirmed states' hashes, which every machine of a match shares. */
    uint64_t hashes[TW_REMEMBERED_TICKS];
    bool has_quit; /* No later tick is ever confirmed. */
    uint64_t ticks_run_again;

    /* Its user may set these two. */
    uint32_t last_tick;      /* The run goes no further, and goes back to it if it has. */
    uint32_t evidence_ticks; /* How many confirmed ticks keep their snapshots, while those are small. */
} tw_rollback;

static inline uint64_t tw_run_confirmed_hash(const tw_game_run *run) {
    return run->rollback->hashes[run->confirmed % TW_REMEMBERED_TICKS];
}

/* After the run has started. tw_run_advance then corrects what was wrong, runs a new tick unless it is too
 * far ahead, and confirms what has become final. */
bool tw_run_predict(tw_game_run *run, tw_source source, tw_error *error);
/* The same, without a new tick. */
bool tw_run_correct(tw_game_run *run, tw_error *error);
/* For a run that is far behind: goes on through all the final frames, with no snapshots and nothing heard. */
bool tw_run_hurry(tw_game_run *run, tw_error *error);

#endif

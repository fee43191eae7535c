/* New code in a run that goes on. Each description that the run has had is a *version*. The present state is
 * carried to a new one at once, and a snapshot only when it is restored, so an edit costs the same after an
 * hour as after a second. */
#ifndef TW_RUN_VERSIONS_H
#define TW_RUN_VERSIONS_H

#include "run/past.h"
#include "sim/carry/report.h"

typedef struct tw_versions {
    /* past.c and run.c call these through pointers, so that a game which is never edited does not link them.
     */
    bool (*restore)(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_error *error);
    void (*destroy)(struct tw_versions *versions);

    tw_buffer list;
    uint32_t recorded_for; /* The recording was last written anew for this one's actions. */
} tw_versions;

/* New code takes the place of the old in one of two ways. `next` is prepared, and becomes the run's
 * simulation; the old one is then the caller's, to destroy. The old description must stay readable.
 *
 * The first carries state over, or if it is torn that of the last snapshot. If it can't, the error says why,
 * and `next` is of no use. The second drops the snapshots, and rewinds the recording for tw_run_start. */
bool tw_run_carry_to(tw_game_run *run, tw_sim *next, tw_carry_report *report, tw_error *error);
bool tw_run_start_again_with(tw_game_run *run, tw_sim *next, tw_error *error);

#endif

/* A snapshot is a copy of all that a simulation remembers. A program that steps simulations of its own can
 * go back to one, to try several futures of one moment or to undo:
 *
 *     tw_snapshot *before = tw_snapshot_create(sim);
 *     tw_sim_send_action(sim, 0, "a", true);
 *     tw_sim_step(sim);
 *     tw_sim_restore(sim, before, NULL);
 *     tw_snapshot_destroy(before);
 *
 * Make these calls between ticks, and not from that simulation's own callbacks. */
#ifndef TICKWELL_SNAPSHOT_H
#define TICKWELL_SNAPSHOT_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct tw_snapshot tw_snapshot;

/** It may outlive the simulation. NULL if memory is short. */
tw_snapshot *tw_snapshot_create(const tw_sim *sim);
/** Replaces its contents, and allocates only if the state has grown. False, with the old contents kept, if
 * memory is short. */
bool tw_snapshot_update(tw_snapshot *snapshot, const tw_sim *sim);
void tw_snapshot_destroy(tw_snapshot *snapshot);

/** Puts a simulation from tw_sim_create in the snapshot's state, and forgets what was sent for its next tick.
 * The snapshot may be of any simulation of the same game, also tw_runner_sim's. On failure nothing changes.
 */
bool tw_sim_restore(tw_sim *sim, const tw_snapshot *snapshot, tw_error *error);

TW_END_DECLS

#endif

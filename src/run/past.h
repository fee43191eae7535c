/* Going back in a run. A snapshot holds a tick's state and its place in the recording, so any tick is reached
 * from the snapshot before it. */
#ifndef TW_RUN_PAST_H
#define TW_RUN_PAST_H

#include "run/run.h"
#include "run/snapshots.h"

/* Before the run starts: from now on its recording is also kept in memory, where it can be played again, and
 * it may take snapshots, within `budget` bytes. */
bool tw_run_keep_past(tw_game_run *run, size_t budget, tw_error *error);

/* Of the present tick, replacing any that it has. NULL if memory is short. */
const tw_stored_snapshot *tw_run_take_snapshot(tw_game_run *run);
/* Goes to that snapshot's tick, which also mends a torn state. One from before a live edit is converted, so
 * other snapshots may be dropped or move, and if it can't be, the run goes to an earlier one. */
bool tw_run_restore(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_error *error);
/* Puts its state in any simulation with the same layout, and leaves the run where it is. */
bool tw_run_load_snapshot(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_sim *sim, tw_error *error);
/* Files the state of `sim` under the run's version, at that place in the recording. It replaces any snapshot
 * of that tick, and others may be dropped or move. NULL if memory is short. */
const tw_stored_snapshot *tw_run_put_snapshot(tw_game_run *run, const tw_sim *sim,
                                              const tw_journal_context *place);
/* Runs the recording's next tick, with nothing heard or compared. */
bool tw_run_fast_forward(tw_game_run *run, tw_error *error);
/* For a replay that is yet to get there: goes on from a state that another run of it gave tw_sim_save. */
bool tw_run_jump_ahead(tw_game_run *run, tw_bytes state, tw_error *error);
/* Ends the recording at the present tick, in memory and in its file, so that the source's ticks follow it. A
 * file being replayed is left alone. */
void tw_run_cut_recording(tw_game_run *run);

/* Makes `scout` a second run through the same past, which can take snapshots ahead of the first and has no
 * effects. It keeps its own simulation from call to call, and borrows the rest until `run` next changes. */
bool tw_run_send_scout(const tw_game_run *run, tw_game_run *scout);
void tw_run_dismiss_scout(tw_game_run *scout);

#endif

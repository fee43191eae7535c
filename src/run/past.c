#include "run/past.h"

#include <tickwell/debug.h>

#include "run/versions.h"
#include "sim/snapshot.h"

enum { USUAL_RECORDING_BYTES = 1 << 20 };

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory to keep the run's past");
}

/* A snapshot's note is the recording's context at that tick. */
const tw_stored_snapshot *tw_run_put_snapshot(tw_game_run *run, const tw_sim *sim,
                                              const tw_journal_context *place) {
    return tw_snapshots_put(run->snapshots, sim, run->version,
                            (tw_bytes){(const uint8_t *)place, sizeof *place});
}

const tw_stored_snapshot *tw_run_take_snapshot(tw_game_run *run) {
    TW_ASSERT(!run->torn, "a torn state is not worth keeping");
    return tw_run_put_snapshot(run, run->sim, &run->playback.reader.context);
}

bool tw_run_load_snapshot(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_sim *sim,
                          tw_error *error) {
    return tw_snapshots_load(run->snapshots, snapshot, sizeof(tw_journal_context), sim, error);
}

bool tw_run_restore(tw_game_run *run, const tw_stored_snapshot *snapshot, tw_error *error) {
    if (snapshot->version != run->version) {
        return run->versions->restore(run, snapshot, error);
    }
    tw_sim *sim = run->sim;
    if (!tw_run_load_snapshot(run, snapshot, sim, error)) {
        return false;
    }
    if (run->playback.file.size > 0) {
        tw_journal_context place;
        tw_snapshots_read_note(run->snapshots, snapshot, &place, sizeof place);
        tw_playback_go_to(&run->playback, &place);
        /* The recording goes on from the input that it holds, which lacks what the game had not read. */
        tw_sim_follow_input(sim, &place.input);
    }
    run->tick = snapshot->tick;
    run->pass = TW_PASS_SKIPPED;
    run->torn = false;
    TW_ASSERT(tw_sim_steps(sim) == run->tick, "the snapshot is of the tick that it is filed under");
    return true;
}

bool tw_run_fast_forward(tw_game_run *run, tw_error *error) {
    TW_ASSERT(run->tick < run->playback.length, "the recording has no tick %u", run->tick);
    if (!tw_playback_read(&run->playback, &run->recorded, NULL, error)) {
        return false;
    }
    tw_run_step(run, &run->recorded, TW_PASS_SKIPPED);
    return true;
}

bool tw_run_keep_past(tw_game_run *run, size_t budget, tw_error *error) {
    TW_ASSERT(run->rollback == NULL, "a run that predicts has no recording of its latest ticks");
    const size_t usual = sizeof(tw_journal_context) + tw_sim_usual_snapshot_size(run->sim);
    tw_journal_context end;
    tw_run_forget_versions(run);
    tw_snapshots_destroy(run->snapshots);
    run->snapshots = tw_snapshots_create(budget, usual);
    if (run->snapshots == NULL || !tw_playback_rewrite(&run->playback, run->sim, run->seed, &end) ||
        !tw_buffer_reserve(&run->playback.file, USUAL_RECORDING_BYTES)) {
        return short_of_memory(error);
    }
    tw_recorder_continue(&run->recorder, &run->playback.file, end);
    return true;
}

void tw_run_cut_recording(tw_game_run *run) {
    run->confirmed = run->tick;
    tw_playback_cut(&run->playback, run->tick);
    tw_recorder_continue(&run->recorder, &run->playback.file, run->playback.reader.context);
    tw_snapshots_drop_after(run->snapshots, run->tick);
}

bool tw_run_send_scout(const tw_game_run *run, tw_game_run *scout) {
    tw_sim *sim = scout->sim != NULL ? scout->sim : tw_sim_prepare(tw_game_of(run->sim), run->seed, NULL);
    *scout = (tw_game_run){sim,
                           .playback = run->playback,
                           .recorded = scout->recorded,
                           .version = run->version,
                           .versions = run->versions,
                           .snapshots = run->snapshots};
    return sim != NULL;
}

void tw_run_dismiss_scout(tw_game_run *scout) {
    tw_sim_destroy(scout->sim);
    tw_frame_free(&scout->recorded);
    *scout = (tw_game_run){0};
}

#include "run/run.h"

#include <tickwell/debug.h>

#include "platform/file.h"
#include "run/recorded_edits.h"
#include "run/rollback.h"
#include "run/snapshots.h"
#include "run/versions.h"

/* Tickwell 0.1 wrote recordings of any size, so more is read than is written. */
enum { MAX_REPLAY_BYTES = INT32_MAX };

static bool open_replay(tw_game_run *run, const char *path, tw_error *error) {
    tw_buffer file = {0};
    if (!tw_file_read(path, MAX_REPLAY_BYTES, &file, error) ||
        !tw_playback_open(&run->playback, path, file, error)) {
        return false;
    }
    run->seed = run->playback.header.seed;
    /* Whatever these ticks did to files, they did when they were recorded. */
    run->confirmed = run->playback.length;
    run->start_confirmed = true;
    return true;
}

bool tw_run_open(tw_game_run *run, const tw_game *game, tw_run_desc desc, tw_error *error) {
    *run = (tw_game_run){.seed = desc.seed, .ignores_quit = desc.ignores_quit, .torn = true};
    if (desc.replay != NULL && !open_replay(run, desc.replay, error)) {
        return false;
    }
    run->sim = tw_sim_prepare(game, run->seed, error);
    if (run->sim == NULL ||
        (desc.record != NULL && !tw_recorder_open(&run->recorder, desc.record, run->sim, run->seed, error))) {
        return false;
    }
    run->recorder.selective = !desc.records_unread;
    if (desc.replay != NULL) {
        tw_playback_bind(&run->playback, run->sim);
    }
    return tw_frame_reserve(&run->recorded) || tw_fail(error, "not enough memory for the game's input");
}

void tw_run_note_data(tw_game_run *run, const char *path, uint64_t hash) {
    tw_recorder_data(&run->recorder, path, hash);
    tw_playback_data(&run->playback, path, hash);
}

static void pass_on_effects(const tw_game_run *run, bool fleeting, bool lasting) {
    /* A recording that ends because the game quit ends its replay too. */
    const bool quits = !run->ignores_quit && (lasting || (fleeting && run->tick >= run->playback.length));
    tw_effect effect;
    for (size_t at = 0; (fleeting || lasting) && run->outlet.carry_out != NULL &&
                        tw_effects_next(tw_sim_effects(run->sim), &at, &effect);) {
        if (tw_effect_is_fleeting(&effect) ? fleeting : effect.kind == TW_EFFECT_QUIT ? quits : lasting) {
            run->outlet.carry_out(run->outlet.user, &effect);
        }
    }
}

/* Before the tick runs, so that a crash in it is in the recording. */
static void record(tw_game_run *run, const tw_frame *frame, bool is_start) {
    tw_recorder *recorder = &run->recorder;
    if (!tw_recorder_is_on(recorder)) {
        tw_sim_watch_reads(run->sim, NULL);
        return;
    }
    tw_sim_watch_reads(run->sim, tw_recorder_reads(recorder));
    if (is_start) {
        tw_recorder_start(recorder, frame, tw_sim_input(run->sim));
    } else {
        tw_recorder_tick(recorder, frame, tw_sim_input(run->sim), run->tick,
                         tw_sim_hash_before_tick(run->sim));
    }
    /* With the past in memory, the recorder writes the recording that the playback reads. */
    run->playback.length += recorder->copy != NULL && !is_start;
}

static void step(tw_game_run *run, const tw_frame *frame, tw_pass pass, bool is_start) {
    /* A recorded tick is new too if it crashed, and has been mended since. */
    const bool is_final = pass == TW_PASS_LIVE || is_start || run->tick < run->playback.length;
    const bool confirms = is_final && (is_start ? !run->start_confirmed : run->tick == run->confirmed);
    TW_ASSERT(pass != TW_PASS_LIVE || confirms, "a live tick follows the last that was confirmed");
    if (pass == TW_PASS_LIVE) {
        record(run, frame, is_start);
    }
    run->pass = pass;
    run->torn = true;
    (is_start ? tw_sim_start : tw_sim_tick)(run->sim, frame);
    run->torn = false;
    run->tick = tw_sim_steps(run->sim);
    if (pass == TW_PASS_LIVE) {
        tw_recorder_end_tick(&run->recorder);
    } else {
        tw_recorded_edits_apply(&run->playback, run->sim);
    }
    if (pass == TW_PASS_LIVE && run->recorder.copy != NULL) {
        tw_playback_go_to(&run->playback, &run->recorder.context);
    }
    if (confirms) {
        run->confirmed = run->tick;
        run->start_confirmed = true;
    }
    pass_on_effects(run, pass == TW_PASS_LIVE || pass == TW_PASS_REPLAYED, confirms);
}

void tw_run_step(tw_game_run *run, const tw_frame *frame, tw_pass pass) {
    TW_ASSERT(!run->torn, "a torn state must be restored before it is stepped");
    step(run, frame, pass, false);
}

static bool has_all_memory(const tw_game_run *run, tw_error *error) {
    return !run->playback.file.failed || tw_fail(error, "not enough memory to keep the recording");
}

bool tw_run_start(tw_game_run *run, const tw_frame *frame, tw_error *error) {
    if (frame == NULL && !tw_playback_read(&run->playback, &run->recorded, NULL, error)) {
        return false;
    }
    step(run, frame != NULL ? frame : &run->recorded, frame != NULL ? TW_PASS_LIVE : TW_PASS_REPLAYED, true);
    return has_all_memory(run, error);
}

void tw_run_rest(tw_game_run *run) {
    run->pass = TW_PASS_REPLAYED;
    if (run->source.rest != NULL) {
        run->source.rest(run->source.user);
    }
}

bool tw_run_advance(tw_game_run *run, tw_error *error) {
    if (run->rollback != NULL) {
        return run->rollback->advance(run, error);
    }
    const bool is_recorded = run->tick < run->playback.length;
    /* After a recording's last tick, this finds only the hash that it ended with. */
    if ((is_recorded || run->pass != TW_PASS_LIVE) &&
        !tw_playback_read(&run->playback, &run->recorded, run->sim, error)) {
        return false;
    }
    if (is_recorded || run->source.read == NULL) {
        tw_run_rest(run);
        tw_run_step(run, &run->recorded, TW_PASS_REPLAYED);
        return true;
    }
    const tw_frame *frame = run->source.read(run->source.user, run->tick);
    if (frame == NULL) {
        return tw_fail(error, "not enough memory for the game's input");
    }
    tw_run_step(run, frame, TW_PASS_LIVE);
    return has_all_memory(run, error);
}

/* It ends with the hash of its last state, if the run is there. */
static bool close_recording(tw_game_run *run, tw_error *error) {
    const bool is_at_end = !run->torn && run->tick == run->confirmed && run->tick >= run->playback.length;
    uint64_t hash = 0;
    if (run->rollback != NULL) {
        hash = tw_run_confirmed_hash(run);
    } else if (is_at_end && tw_recorder_is_on(&run->recorder)) {
        hash = tw_sim_hash(run->sim);
    }
    return tw_recorder_close(&run->recorder, is_at_end || run->rollback != NULL ? &hash : NULL, error);
}

bool tw_run_finish(tw_game_run *run, tw_error *error) {
    if (run->playback.name == NULL) {
        return close_recording(run, error);
    }
    return tw_playback_read(&run->playback, &run->recorded, run->torn ? NULL : run->sim, error) &&
           tw_playback_has_held(&run->playback, error);
}

void tw_run_forget_versions(tw_game_run *run) {
    if (run->versions != NULL) {
        run->versions->destroy(run->versions);
    }
    run->versions = NULL;
    run->version = 0;
}

void tw_run_close(tw_game_run *run) {
    close_recording(run, NULL);
    if (run->rollback != NULL) {
        run->rollback->destroy(run->rollback);
    }
    tw_run_forget_versions(run);
    tw_snapshots_destroy(run->snapshots);
    tw_frame_free(&run->recorded);
    tw_playback_close(&run->playback);
    tw_sim_destroy(run->sim);
    *run = (tw_game_run){0};
}

#include "timeline/rewinder.h"

#include <tickwell/debug.h>

#include "data/debug_marks.h"
#include "platform/os.h"
#include "run/versions.h"

enum { PIN_SETTLED, PIN_CHOSEN };

/* The usual ticks between snapshots while playing, while going fast forward, and where there are some
 * already; see run/spacing.h. */
enum { PLAYING_GAP = 4, FAST_GAP = 64, FILLING_GAP = INT32_MAX };

uint32_t tw_rewinder_length(const tw_rewinder *rewinder) {
    return rewinder->run->playback.length;
}

static const tw_stored_snapshot *snapshot_before(const tw_game_run *run, uint32_t tick) {
    return tw_snapshots_find(run->snapshots, tick);
}

static void clear_marks(const tw_game_run *run) {
    tw_debug_marks *marks = tw_sim_view_of(run->sim)->marks;
    if (marks != NULL) {
        marks->count = 0;
    }
}

static float seconds_between(uint64_t start, uint64_t end) {
    return (float)(end - start) * 1e-9f;
}

/* After a tick that began at `start`, which it moves on to the present. */
static void take_snapshot_if_due(tw_game_run *run, uint32_t usual_gap, bool may_take, uint64_t *start) {
    tw_spacing *spacing = &run->snapshots->spacing;
    const tw_stored_snapshot *nearest = snapshot_before(run, run->tick);
    const uint64_t now = tw_os_now();
    tw_spacing_note_tick(spacing, seconds_between(*start, now));
    *start = now;
    if (may_take && (nearest == NULL || tw_spacing_is_due(spacing, run->tick - nearest->tick, usual_gap))) {
        const tw_stored_snapshot *taken = tw_run_take_snapshot(run);
        *start = tw_os_now();
        tw_spacing_note_snapshot(spacing, seconds_between(now, *start),
                                 taken != NULL ? taken->added_bytes : 0, tw_sim_saved_size(run->sim));
    }
}

static void note_revision(tw_rewinder *rewinder) {
    rewinder->revised_ticks[rewinder->revisions++ % TW_REMEMBERED_REVISIONS] = rewinder->run->tick;
}

uint32_t tw_rewinder_revised_since(const tw_rewinder *rewinder, uint32_t *seen) {
    uint32_t earliest = rewinder->revisions - *seen > TW_REMEMBERED_REVISIONS ? 0 : UINT32_MAX;
    for (; earliest > 0 && *seen != rewinder->revisions; ++*seen) {
        const uint32_t tick = rewinder->revised_ticks[*seen % TW_REMEMBERED_REVISIONS];
        earliest = tick < earliest ? tick : earliest;
    }
    *seen = rewinder->revisions;
    return earliest;
}

static void settle(tw_rewinder *rewinder) {
    tw_game_run *run = rewinder->run;
    note_revision(rewinder);
    tw_snapshots_drop_after(run->snapshots, run->tick);
    rewinder->settled = run->snapshots->pins[PIN_SETTLED] = run->tick;
    tw_run_dismiss_scout(&rewinder->scout);
    tw_run_take_snapshot(run);
}

bool tw_rewinder_start(tw_rewinder *rewinder, tw_session *session, size_t budget, tw_error *error) {
    *rewinder = (tw_rewinder){session,
                              &session->run,
                              .swaps = rewinder->swaps + 1,
                              .revisions = rewinder->revisions,
                              .before_tick = rewinder->before_tick,
                              .user = rewinder->user};
    if (!tw_run_keep_past(rewinder->run, budget, error) || !tw_session_start(session, error)) {
        return false;
    }
    settle(rewinder);
    return true;
}

void tw_rewinder_close(tw_rewinder *rewinder) {
    tw_sim_destroy(rewinder->successor);
    rewinder->successor = NULL;
    tw_run_dismiss_scout(&rewinder->scout);
}

void tw_rewinder_rest(tw_rewinder *rewinder) {
    rewinder->session->steered = true;
    tw_run_rest(rewinder->run);
}

bool tw_rewinder_tick(tw_rewinder *rewinder, tw_error *error) {
    tw_game_run *run = rewinder->run;
    if (run->tick < rewinder->settled) {
        settle(rewinder);
    }
    if (rewinder->before_tick != NULL) {
        rewinder->before_tick(rewinder->user);
    }
    clear_marks(run);
    uint64_t start = tw_os_now();
    if (!tw_session_tick(rewinder->session, error)) {
        return false;
    }
    const tw_stored_snapshot *nearest = snapshot_before(run, run->tick);
    if (nearest == NULL || nearest->tick < run->tick) {
        take_snapshot_if_due(run, PLAYING_GAP, true, &start);
    } else if (nearest->hash != tw_sim_hash(run->sim)) {
        rewinder->unrepeatable = true;
        settle(rewinder);
    }
    return true;
}

/* Goes at least one tick, unless it is there. Beyond the last snapshot it takes new ones. So it does between
 * two that dear ticks lie between, from `settled` on, where the present code gives what was played. */
static bool fast_forward(tw_game_run *run, uint32_t tick, uint32_t settled, uint64_t deadline,
                         tw_error *error) {
    uint64_t now = tw_os_now();
    for (bool late = false; run->tick < tick && !late; late = now >= deadline) {
        clear_marks(run);
        if (!tw_run_fast_forward(run, error)) {
            return false;
        }
        const bool is_beyond = run->tick > run->snapshots->items[run->snapshots->count - 1].tick;
        if (is_beyond && run->tick == run->playback.length) {
            tw_run_take_snapshot(run);
        } else {
            take_snapshot_if_due(run, is_beyond ? FAST_GAP : FILLING_GAP, is_beyond || run->tick > settled,
                                 &now);
        }
    }
    return true;
}

static bool travel(tw_rewinder *rewinder, uint32_t tick, bool afresh, uint64_t deadline, tw_error *error) {
    tw_game_run *run = rewinder->run;
    const tw_stored_snapshot *nearest = snapshot_before(run, tick);
    TW_ASSERT(nearest != NULL, "the snapshot of tick zero is never dropped");
    const bool restores = afresh || run->torn || tick < run->tick || nearest->tick > run->tick;
    return (!restores || tw_run_restore(run, nearest, error)) &&
           fast_forward(run, tick, rewinder->settled, deadline, error);
}

/* Only running a tick makes its outlines. A snapshot of that tick still has the last word on its state. */
static bool travel_for_marks(tw_rewinder *rewinder, uint32_t tick, uint64_t deadline, tw_error *error) {
    tw_game_run *run = rewinder->run;
    if (!travel(rewinder, tick - 1, false, deadline, error)) {
        return false;
    }
    const bool has_snapshot = snapshot_before(run, tick)->tick == tick;
    return run->tick != tick - 1 || (fast_forward(run, tick, rewinder->settled, deadline, error) &&
                                     travel(rewinder, tick, has_snapshot, deadline, error));
}

bool tw_rewinder_seek(tw_rewinder *rewinder, uint32_t tick, uint64_t deadline, tw_error *error) {
    tw_game_run *run = rewinder->run;
    tick = tick < run->playback.length ? tick : run->playback.length;
    tw_rewinder_rest(rewinder);
    if (snapshot_before(run, 0) == NULL) {
        return true;
    }
    tw_history_suspend(run->sim, true);
    clear_marks(run);
    if (tw_sim_view_of(run->sim)->marks != NULL && tick > 0
            ? !travel_for_marks(rewinder, tick, deadline, error)
            : !travel(rewinder, tick, false, deadline, error)) {
        return false;
    }
    tw_history_suspend(run->sim, false);
    tw_local_follow(&rewinder->session->local);
    return true;
}

void tw_rewinder_take_over(tw_rewinder *rewinder) {
    tw_game_run *run = rewinder->run;
    if (run->tick == run->playback.length) {
        return;
    }
    /* State says which jobs are running, so those of this tick start afresh. */
    tw_jobs_close(&rewinder->session->local.jobs);
    tw_run_cut_recording(run);
    note_revision(rewinder);
    if (rewinder->reloaded) {
        tw_recorder_reload(&run->recorder);
    }
    /* Notes of the data that was read may have gone with the rest. */
    tw_session_watch_data(rewinder->session);
    if (run->tick < rewinder->settled) {
        settle(rewinder);
    }
}

void tw_rewinder_revise(tw_rewinder *rewinder) {
    tw_game_run *run = rewinder->run;
    if (run->tick < rewinder->settled) {
        settle(rewinder);
        return;
    }
    note_revision(rewinder);
    tw_snapshots_drop_after(run->snapshots, run->tick);
    tw_run_dismiss_scout(&rewinder->scout);
    if (snapshot_before(run, run->tick)->tick == run->tick) {
        tw_run_take_snapshot(run);
    }
}

void tw_rewinder_pin(tw_rewinder *rewinder) {
    tw_game_run *run = rewinder->run;
    run->snapshots->pins[PIN_CHOSEN] = run->tick;
    if (!run->torn) {
        tw_run_take_snapshot(run);
    }
}

uint32_t tw_rewinder_indexed(const tw_rewinder *rewinder) {
    const tw_stored_snapshot *latest = snapshot_before(rewinder->run, UINT32_MAX);
    const uint32_t last = latest != NULL ? latest->tick : 0;
    return tw_rewinder_length(rewinder) - last < FAST_GAP ? tw_rewinder_length(rewinder) : last;
}

void tw_rewinder_index(tw_rewinder *rewinder, uint64_t deadline) {
    const tw_game_run *run = rewinder->run;
    tw_game_run *scout = &rewinder->scout;
    const tw_stored_snapshot *latest = snapshot_before(run, UINT32_MAX);
    if (scout->torn || latest == NULL || tw_rewinder_indexed(rewinder) == run->playback.length ||
        !tw_run_send_scout(run, scout)) {
        return;
    }
    tw_store_attach(rewinder->session->store, tw_sim_edit_view(scout->sim));
    /* It stops before a tick that crashed, whose effects the run itself has yet to carry out. */
    if (tw_run_restore(scout, latest, NULL) &&
        fast_forward(scout, run->confirmed, rewinder->settled, deadline, NULL)) {
        tw_run_take_snapshot(scout);
    }
}

tw_sim *tw_rewinder_prepare_sim(const tw_rewinder *rewinder, const tw_game *game, uint64_t seed,
                                tw_error *error) {
    const tw_session *session = rewinder->session;
    const tw_sim *old = session->run.sim;
    tw_sim *sim = tw_sim_prepare(game, seed, error);
    if (sim == NULL || (tw_sim_keeps_history(old) && !tw_sim_keep_history(sim, error))) {
        tw_sim_destroy(sim);
        return NULL;
    }
    tw_store_attach(session->store, tw_sim_edit_view(sim));
    tw_sim_edit_view(sim)->marks = tw_sim_view_of(old)->marks;
    return sim;
}

tw_swap tw_rewinder_swap(tw_rewinder *rewinder, const tw_game *game, tw_carry_report *report,
                         tw_error *error) {
    tw_session *session = rewinder->session;
    tw_game_run *run = rewinder->run;
    tw_sim *old = run->sim;
    tw_game named = *game;
    named.name = game->name != NULL ? game->name : tw_game_of(old)->name;
    named.internal.identity = tw_game_of(old)->internal.identity;
    tw_sim_destroy(rewinder->successor);
    tw_sim *next = rewinder->successor = tw_rewinder_prepare_sim(rewinder, &named, run->seed, error);
    /* Before anything else changes, so that if it crashes the old code is still whole. */
    const tw_migration migration =
        next != NULL ? tw_local_migrate_save(&session->local, &named, error) : TW_MIGRATION_FAILED;
    if (migration == TW_MIGRATION_FAILED) {
        return TW_SWAP_FAILED;
    }
    rewinder->successor = NULL;
    tw_rewinder_rest(rewinder);
    tw_run_dismiss_scout(&rewinder->scout);
    rewinder->reloaded = true;
    rewinder->swaps++;
    if (migration != TW_MIGRATION_CHANGED_NOTHING) {
        tw_fail(error, "the game's .save_version has changed");
    }
    /* A torn state goes back to an earlier tick, from which the caller can seek with the new code. */
    const bool kept = migration == TW_MIGRATION_CHANGED_NOTHING && tw_run_carry_to(run, next, report, error);
    if (!kept) {
        tw_sim_destroy(next);
        next = tw_rewinder_prepare_sim(rewinder, &named, run->seed, error);
    }
    if (next == NULL) {
        return TW_SWAP_FAILED;
    }
    const bool swapped = kept || tw_run_start_again_with(run, next, error);
    tw_local_change_sim(&session->local, next);
    tw_sim_destroy(old);
    if (!swapped || (!kept && !tw_session_start_with(session, NULL, error))) {
        return TW_SWAP_FAILED;
    }
    settle(rewinder);
    return kept ? TW_SWAP_KEPT : TW_SWAP_RESTARTED;
}

#include "queries/scout.h"

#include "platform/guard.h"
#include "platform/os.h"
#include "sim/library/heap.h"

/* Between the snapshots that it takes where the run has none yet. */
enum { SNAPSHOT_GAP = 64 };

bool tw_is_past(uint64_t deadline) {
    return deadline != TW_UNHURRIED && tw_os_now() >= deadline;
}

void tw_scout_dismiss(tw_scout *scout) {
    tw_run_dismiss_scout(&scout->run);
    scout->is_placed = false;
}

uint32_t tw_scout_catch_up(tw_scout *scout) {
    const tw_rewinder *rewinder = scout->rewinder;
    const uint32_t revised = tw_rewinder_revised_since(rewinder, &scout->revisions);
    if (scout->swaps != rewinder->swaps) {
        scout->swaps = rewinder->swaps;
        scout->crash_tick = 0;
        tw_scout_dismiss(scout);
    }
    scout->crash_tick = scout->crash_tick < revised ? scout->crash_tick : 0;
    scout->is_placed = scout->is_placed && scout->run.tick < revised && !scout->run.torn;
    if (scout->is_placed) {
        /* The recording may have grown, and moved. */
        const tw_journal_context place = scout->run.playback.reader.context;
        scout->run.playback = rewinder->run->playback;
        scout->run.snapshots = rewinder->run->snapshots;
        tw_playback_go_to(&scout->run.playback, &place);
    }
    return revised;
}

uint32_t tw_scout_reach(const tw_scout *scout) {
    const tw_game_run *run = scout->rewinder->run;
    const uint32_t reach = run->confirmed < run->playback.length ? run->confirmed : run->playback.length;
    const tw_stored_snapshot *latest = tw_snapshots_find(run->snapshots, UINT32_MAX);
    const bool is_proven = run->tick >= reach || (latest != NULL && latest->tick >= reach);
    return reach == run->playback.crash_tick && !is_proven ? reach - 1 : reach;
}

static bool send(tw_scout *scout) {
    scout->is_placed = false;
    if (scout->run.sim == NULL) {
        tw_guard_install();
    }
    if (!tw_run_send_scout(scout->rewinder->run, &scout->run)) {
        return false;
    }
    tw_store_attach(scout->rewinder->session->store, tw_sim_edit_view(scout->run.sim));
    return true;
}

typedef struct Call {
    tw_scout *scout;
    const tw_stored_snapshot *snapshot;
    bool worked;
} Call;

/* Even restoring may run a hook of the game's. */
static void move(void *user) {
    Call *call = user;
    tw_game_run *run = &call->scout->run;
    call->worked = call->snapshot != NULL   ? tw_run_restore(run, call->snapshot, NULL)
                   : call->scout->is_placed ? tw_run_fast_forward(run, NULL)
                                            : tw_run_start(run, NULL, NULL);
}

static tw_scouting move_guarded(tw_scout *scout, const tw_stored_snapshot *snapshot) {
    const bool is_tick = snapshot == NULL && scout->is_placed;
    const uint32_t next = scout->run.tick + 1;
    if (is_tick && next == scout->crash_tick) {
        return TW_SCOUT_CRASHED;
    }
    Call call = {scout, snapshot};
    tw_fault fault;
    const bool survived = tw_guard_call(move, &call, &fault);
    scout->is_placed = survived && call.worked;
    if (!survived) {
        tw_library_leave_all();
    }
    if (!survived && is_tick) {
        scout->crash_tick = next;
        return TW_SCOUT_CRASHED;
    }
    return scout->is_placed ? TW_SCOUT_THERE : TW_SCOUT_FAILED;
}

bool tw_scout_go_before_start(tw_scout *scout) {
    tw_scout_dismiss(scout);
    if (!send(scout)) {
        return false;
    }
    tw_playback_rewind(&scout->run.playback);
    return true;
}

tw_scouting tw_scout_run_tick(tw_scout *scout) {
    return move_guarded(scout, NULL);
}

/* Before a reload, a snapshot has the last word on its tick. */
static tw_scouting step(tw_scout *scout) {
    const tw_rewinder *rewinder = scout->rewinder;
    tw_game_run *run = &scout->run;
    const uint32_t next = run->tick + 1;
    const tw_scouting ran = move_guarded(scout, NULL);
    const tw_stored_snapshot *nearest = tw_snapshots_find(run->snapshots, next);
    scout->met_snapshot = next <= rewinder->settled && nearest->tick == next;
    if (scout->met_snapshot) {
        const uint64_t hash = ran == TW_SCOUT_THERE ? tw_sim_hash(run->sim) : 0;
        tw_scouting restored = move_guarded(scout, nearest);
        /* One that new code can't take leads to an earlier tick, and says nothing of this one. */
        scout->met_snapshot = run->tick == next;
        while (restored == TW_SCOUT_THERE && run->tick < next) {
            restored = move_guarded(scout, NULL);
        }
        scout->had_drifted = restored == TW_SCOUT_THERE && tw_sim_hash(run->sim) != hash;
        return restored;
    }
    if (ran == TW_SCOUT_THERE && next - nearest->tick >= SNAPSHOT_GAP &&
        nearest == tw_snapshots_find(run->snapshots, UINT32_MAX)) {
        tw_run_take_snapshot(run);
    }
    return ran;
}

tw_scouting tw_scout_go_to(tw_scout *scout, uint32_t tick, uint64_t deadline) {
    const tw_game_run *run = &scout->run;
    const tw_stored_snapshot *nearest = tw_snapshots_find(scout->rewinder->run->snapshots, tick);
    if (nearest == NULL || tick > scout->rewinder->run->playback.length) {
        return TW_SCOUT_FAILED;
    }
    tw_scouting state = TW_SCOUT_THERE;
    if (!scout->is_placed || run->tick > tick || nearest->tick > run->tick + 1) {
        state = send(scout) ? move_guarded(scout, nearest) : TW_SCOUT_FAILED;
        scout->met_snapshot = false;
    }
    while (state == TW_SCOUT_THERE && run->tick < tick) {
        state = step(scout);
        if (state == TW_SCOUT_THERE && run->tick < tick && tw_is_past(deadline)) {
            return TW_SCOUT_UNDER_WAY;
        }
    }
    return state;
}

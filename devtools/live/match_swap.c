#include "match_swap.h"

#include "run/rollback.h"
#include "sim/carry/carry.h"
#include "sim/snapshot.h"
#include "timeline/timeline.h"

bool tw_match_suits(const tw_app *app, const tw_game *game) {
    const tw_game *old = tw_app_game(app);
    /* For its defaults. If the description is wrong, the swap will say so. */
    tw_sim *sim = tw_sim_prepare(game, 0, NULL);
    const bool suits =
        sim == NULL || (tw_game_of(sim)->tick_rate == old->tick_rate &&
                        tw_game_of(sim)->players == old->players && game->online.internal != NULL);
    tw_sim_destroy(sim);
    return suits;
}

static bool carry(tw_sim *next, tw_sim *old, tw_carry_report *report, tw_error *error) {
    if (tw_game_of(next)->save_version != tw_game_of(old)->save_version) {
        return tw_fail(error, "the game's .save_version has changed");
    }
    /* The recording names an action by its number. */
    if (memcmp(tw_sim_actions(next)->ids, tw_sim_actions(old)->ids, sizeof tw_sim_actions(old)->ids) != 0) {
        return tw_fail(error, "the game's .actions have changed");
    }
    return tw_sim_carry(next, old, report, error) &&
           (tw_frame_append(tw_sim_inbox(next), tw_sim_inbox(old)) ||
            tw_fail(error, "there is not enough memory"));
}

/* The snapshots are of the old types, so prediction starts afresh. */
static bool go_on_with(tw_app *app, tw_sim *next, tw_error *error) {
    tw_game_run *run = &app->session.run;
    tw_local *local = &app->session.local;
    tw_sim *old = run->sim;
    const uint32_t evidence_ticks = run->rollback->evidence_ticks;
    run->rollback->destroy(run->rollback);
    tw_snapshots_destroy(run->snapshots);
    run->rollback = NULL;
    run->snapshots = NULL;
    tw_sim_take_block(next, old);
    run->sim = next;
    tw_local_change_sim(local, next);
    tw_sim_destroy(old);
    tw_mapper_rebind(&local->mapper);
    /* The visit makes it the host again, and so starts the jobs that have just been ended. */
    local->seats.is_host = false;
    tw_recorder_reload(&run->recorder);
    if (!tw_run_predict(run, run->source, error)) {
        return false;
    }
    run->rollback->evidence_ticks = evidence_ticks;
    return tw_screen_follow_game(&app->screen, next, error);
}

tw_swap tw_match_swap(tw_app *app, const tw_game *game, bool replays, tw_carry_report *report,
                      tw_error *error) {
    tw_sim *old = tw_app_sim(app);
    tw_game named = *game;
    named.name = game->name != NULL ? game->name : tw_game_of(old)->name;
    named.internal.identity = tw_game_of(old)->internal.identity;
    tw_sim *next = tw_sim_prepare(&named, app->session.run.seed, error);
    if (next == NULL || (tw_sim_keeps_history(old) && !tw_sim_keep_history(next, error))) {
        tw_sim_destroy(next);
        return TW_SWAP_FAILED;
    }
    tw_timeline_forget_crash(app);
    tw_store_attach(app->session.store, tw_sim_edit_view(next));
    if (!replays && carry(next, old, report, error)) {
        tw_app_check(app, go_on_with(app, next, tw_app_error(app)));
        return TW_SWAP_KEPT;
    }
    tw_sim_destroy(next);
    /* It is still the same match, and so belongs in the same file. */
    app->online->record = app->records_unasked ? NULL : app->flags.record;
    tw_app_check(app, tw_visit_run_again(app->online->visit, &named, tw_app_error(app)));
    return TW_SWAP_RESTARTED;
}

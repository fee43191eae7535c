#include "timeline/restart.h"

#include "platform/os.h"
#include "timeline/state.h"

static void begin_new_recording(tw_app *app, const tw_sim *next, uint64_t seed) {
    tw_game_run *run = &app->session.run;
    tw_error why;
    if (!tw_session_finish(&app->session, &why)) {
        tw_warn("%s", why.message);
    }
    tw_playback_close(&run->playback);
    run->playback = (tw_playback){0};
    run->seed = seed;
    run->confirmed = 0;
    run->start_confirmed = false;
    app->session.local.script.played = 0;
    tw_app_record_anew(app, next);
}

static bool start_again(tw_timeline *timeline, tw_sim *next, bool is_new_run, uint64_t seed) {
    tw_app *app = timeline->app;
    tw_rewinder *rewinder = &timeline->rewinder;
    tw_game_run *run = rewinder->run;
    tw_sim *old = run->sim;
    const bool reloaded = rewinder->reloaded && !is_new_run;
    tw_rewinder_rest(rewinder);
    tw_rewinder_close(rewinder);
    if (is_new_run) {
        begin_new_recording(app, next, seed);
    }
    run->sim = next;
    run->tick = 0;
    run->torn = true;
    tw_local_change_sim(&app->session.local, next);
    tw_sim_destroy(old);
    const bool started = tw_rewinder_start(rewinder, &app->session, TW_SNAPSHOT_BUDGET, tw_app_error(app));
    rewinder->reloaded = reloaded;
    return started && tw_screen_follow_game(&app->screen, next, tw_app_error(app));
}

void tw_timeline_restart(tw_app *app, tw_restart how) {
    tw_timeline *timeline = app->timeline;
    const bool is_new_run = how == TW_RESTART_FRESH && app->flags.replay == NULL;
    const uint64_t seed = is_new_run && !app->flags.seed.given ? tw_os_entropy() : app->session.run.seed;
    tw_error why;
    tw_sim *next = tw_rewinder_prepare_sim(&timeline->rewinder, tw_app_game(app), seed, &why);
    if (next == NULL) {
        tw_timeline_toast(app, "The game can't be restarted: %s", why.message);
        return;
    }
    if (timeline->export.running) {
        tw_export_toggle(timeline);
    }
    const uint32_t place = how == TW_RESTART_FRESH ? 0 : tw_timeline_place(timeline);
    const bool stays_paused = how != TW_RESTART_FRESH && timeline->paused && !timeline->crashed;
    if (how == TW_RESTART_FRESH) {
        timeline->loop_start = timeline->loop_end = 0;
    }
    timeline->crashed = timeline->taking_over = false;
    timeline->interrupted = 0;
    if (!tw_app_check(app, start_again(timeline, next, is_new_run, seed))) {
        return;
    }
    tw_timeline_seek(app, place);
    tw_timeline_pause(app, stays_paused);
    if (how == TW_RESTART_FRESH && !is_new_run) {
        tw_timeline_take_over(app);
    }
    tw_timeline_toast(app,
                      how == TW_RESTART_FRESH ? "Restarted fresh" : "Restarted, with the recorded input");
}

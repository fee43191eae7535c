#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "platform/os.h"
#include "run/rollback.h"
#include "timeline/state.h"

/* Of each frame, so that the window stays live through a long seek. */
static const uint64_t seeking_time = 25000000;

static void aim(tw_timeline *timeline, int64_t tick) {
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    timeline->target = tick < 0 ? 0 : tick > length ? length : (uint32_t)tick;
    timeline->seeking = true;
    timeline->steps = 0;
}

/* Loops then start again from where state says they are. At other speeds they could not keep up. */
static void break_sound(tw_timeline *timeline) {
    tw_app_break_sound(timeline->app, timeline->speed != 0);
}

void tw_timeline_pause(tw_app *app, bool paused) {
    tw_timeline *timeline = app->timeline;
    if (paused && !timeline->paused && !timeline->seeking) {
        aim(timeline, timeline->rewinder.run->tick);
    }
    timeline->paused = paused;
    timeline->crashed = timeline->crashed && paused;
}

void tw_timeline_seek(tw_app *app, int64_t tick) {
    app->timeline->paused = true;
    app->timeline->blind = false;
    aim(app->timeline, tick);
}

void tw_timeline_step(tw_app *app) {
    tw_timeline_pause(app, true);
    app->timeline->steps++;
}

void tw_timeline_set_speed(tw_app *app, int power) {
    app->timeline->speed = tw_clamp_int(power, TW_SLOWEST, TW_FASTEST);
    break_sound(app->timeline);
}

void tw_timeline_loop(tw_app *app, uint32_t start, uint32_t end) {
    tw_timeline *timeline = app->timeline;
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    timeline->loop_start = start;
    timeline->loop_end = end < length ? end : length;
    if (start == timeline->rewinder.run->tick) {
        tw_rewinder_pin(&timeline->rewinder);
    }
}

/* False while there is further to go. */
static bool finish_seek(tw_timeline *timeline, uint64_t deadline) {
    tw_app *app = timeline->app;
    tw_rewinder *rewinder = &timeline->rewinder;
    if (timeline->seeking) {
        tw_meter_enter(&timeline->meter, TW_PART_TIMELINE);
        break_sound(timeline);
        tw_app_check(app, tw_rewinder_seek(rewinder, timeline->target, deadline, tw_app_error(app)));
        timeline->seeking = rewinder->run->tick != timeline->target;
        if (tw_timeline_loops(timeline) && rewinder->run->tick == timeline->loop_start) {
            tw_rewinder_pin(rewinder);
        }
    }
    return !timeline->seeking && !rewinder->run->torn;
}

void tw_timeline_take_over(tw_app *app) {
    tw_timeline *timeline = app->timeline;
    tw_timeline_pause(app, true);
    timeline->taking_over = true;
}

static void take_over_now(tw_timeline *timeline) {
    tw_rewinder_take_over(&timeline->rewinder);
    timeline->loop_start = timeline->loop_end = 0;
    timeline->taking_over = false;
    timeline->taken_over = true;
    tw_timeline_pause(timeline->app, false);
}

/* Someone's recording ends where it ends, and only taking over goes further. */
static bool is_at_end_of_replay(const tw_timeline *timeline) {
    return timeline->app->flags.replay != NULL && !timeline->taken_over &&
           timeline->rewinder.run->tick == tw_rewinder_length(&timeline->rewinder);
}

static bool play_tick(tw_timeline *timeline) {
    tw_app *app = timeline->app;
    tw_rewinder *rewinder = &timeline->rewinder;
    if (tw_timeline_loops(timeline) && rewinder->run->tick >= timeline->loop_end) {
        aim(timeline, timeline->loop_start);
        finish_seek(timeline, TW_UNHURRIED);
    }
    /* A replay that nobody has steered is over at its end, and a pause would keep it open. */
    if (is_at_end_of_replay(timeline) && tw_app_going(app)) {
        tw_timeline_pause(app, true);
        return false;
    }
    tw_meter_enter(&timeline->meter, TW_PART_UPDATE);
    if (!tw_app_going(app) || !tw_app_check(app, tw_rewinder_tick(rewinder, tw_app_error(app)))) {
        return false;
    }
    if (rewinder->unrepeatable && !timeline->warned_of_rules) {
        timeline->warned_of_rules = true;
        tw_timeline_toast(app, "The same input gave another state. \"tickwell check\" says why.");
    }
    return true;
}

static int ticks_due(tw_timeline *timeline, int ticks) {
    float between = tw_pacer_blend(&timeline->app->pacer);
    float passed = tw_max((float)ticks + between - timeline->app_between, 0);
    timeline->app_between = between;
    if (timeline->paused) {
        timeline->between = 1;
        return 0;
    }
    if (timeline->speed == 0) {
        timeline->between = between;
        return ticks;
    }
    timeline->between += passed * (float)(1 << (timeline->speed - TW_SLOWEST)) / (1 << -TW_SLOWEST);
    int due = (int)timeline->between;
    timeline->between -= (float)due;
    return due;
}

void tw_timeline_advance(tw_timeline *timeline, int ticks) {
    tw_app *app = timeline->app;
    if (!finish_seek(timeline, app->flags.headless ? TW_UNHURRIED : tw_os_now() + seeking_time)) {
        return;
    }
    if (timeline->taking_over) {
        take_over_now(timeline);
    }
    app->is_muted = true;
    while (timeline->steps > 0 && play_tick(timeline)) {
        timeline->steps--;
    }
    timeline->steps = 0;
    app->is_muted = false;
    for (int due = ticks_due(timeline, ticks); due > 0 && play_tick(timeline); due--) {
        tw_meter_enter(&timeline->meter, TW_PART_SOUND);
        tw_app_follow_tick(app);
    }
    if (timeline->paused) {
        tw_rewinder_rest(&timeline->rewinder);
    }
    tw_meter_leave(&timeline->meter);
}

tw_swap tw_timeline_swap(tw_app *app, const tw_game *game, tw_carry_report *report, tw_error *error) {
    tw_timeline *timeline = app->timeline;
    if (timeline->export.running) {
        tw_export_toggle(timeline);
    }
    uint32_t place = tw_timeline_place(timeline);
    /* After a crash on the way to a place, the fixed code should go on to it. */
    place = timeline->crashed && timeline->interrupted > place ? timeline->interrupted : place;
    timeline->interrupted = place;
    tw_swap swap = tw_rewinder_swap(&timeline->rewinder, game, report, error);
    timeline->interrupted = 0;
    if (swap == TW_SWAP_FAILED) {
        return swap;
    }
    tw_app_check(app, tw_screen_follow_game(&app->screen, tw_app_sim(app), tw_app_error(app)));
    uint32_t length = tw_rewinder_length(&timeline->rewinder);
    if (timeline->crashed) {
        timeline->paused = false;
    } else if (timeline->paused && place < length && !tw_timeline_loops(timeline)) {
        tw_timeline_loop(app, place, length);
        timeline->paused = false;
    }
    place = tw_timeline_loops(timeline) && !timeline->paused ? timeline->loop_start : place;
    /* Without a seek the music plays on undisturbed. */
    timeline->seeking = false;
    if (place != timeline->rewinder.run->tick) {
        aim(timeline, place);
    }
    timeline->crashed = timeline->blind = false;
    return swap;
}

static uint32_t crash_in_match(tw_timeline *timeline) {
    tw_game_run *run = &timeline->app->session.run;
    timeline->crashed = true;
    if (timeline->drawing) {
        timeline->drawing = false;
        timeline->blind = true;
        return run->tick;
    }
    timeline->halted = true;
    /* While it catches up it takes no snapshots, and then there is nothing to show. */
    const tw_stored_snapshot *confirmed =
        run->rollback != NULL ? tw_snapshots_find(run->snapshots, run->confirmed) : NULL;
    if (confirmed != NULL && confirmed->tick == run->confirmed && tw_run_restore(run, confirmed, NULL)) {
        run->rollback->has_quit = true;
    } else {
        run->torn = true;
    }
    return run->confirmed;
}

uint32_t tw_timeline_crashed(tw_app *app) {
    tw_timeline *timeline = app->timeline;
    if (app->session.local.seats.in_match) {
        return crash_in_match(timeline);
    }
    if (timeline->export.running) {
        timeline->export.place = tw_timeline_place(timeline);
        tw_export_toggle(timeline);
    }
    uint32_t good = timeline->rewinder.run->tick;
    if (timeline->drawing) {
        timeline->drawing = false;
        timeline->blind = timeline->last_drawn >= good;
        good = timeline->blind ? good : timeline->last_drawn;
    } else if (timeline->seeking && !timeline->crashed) {
        timeline->interrupted = timeline->target;
    }
    timeline->crashed = timeline->paused = true;
    timeline->taking_over = false;
    aim(timeline, good);
    return good;
}

bool tw_timeline_is_crashed(const tw_app *app) {
    return app->timeline->crashed;
}

bool tw_timeline_is_halted(const tw_app *app) {
    return app->timeline->halted;
}

void tw_timeline_forget_crash(tw_app *app) {
    app->timeline->crashed = app->timeline->blind = app->timeline->halted = false;
}

void tw_timeline_notice(tw_app *app, const char *title, const char *text) {
    tw_buffer_clear(&app->timeline->notice);
    app->timeline->overlay.notice_scroll = 0;
    if (title != NULL) {
        tw_buffer_print(&app->timeline->notice, "%s\n%s", title, text != NULL ? text : "");
    }
}

void tw_timeline_toast(tw_app *app, const char *format, ...) {
    tw_toast *toasts = app->timeline->toasts;
    memmove(&toasts[1], &toasts[0], (TW_MAX_TOASTS - 1) * sizeof *toasts);
    toasts[0].since = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(toasts[0].text, sizeof toasts[0].text, format, arguments);
    va_end(arguments);
}

#include "host.h"

#include <string.h>

#include "app/program.h"
#include "base/log.h"
#include "crash.h"
#include "platform/interrupt.h"
#include "state.h"
#include "troubles.h"
#include "watchdog.h"

tw_live_state tw_live;

/* With no window, nobody could say that a slow game should go on. */
static const tw_patience attended_patience = {10000, 2000}, headless_patience = {120000, 60000};

static void read_feed(void) {
    char *const folders[] = {[TW_FEED_PROJECT] = tw_live.project_folder,
                             [TW_FEED_ASSETS] = tw_live.assets_folder,
                             [TW_FEED_LOGS] = tw_live.log_folder};
    tw_feed_entry entry;
    while (tw_feed_read(tw_live.feed, &entry)) {
        if ((int)entry.kind < TW_COUNT(folders)) {
            memcpy(folders[entry.kind], entry.text, TW_MAX_PATH);
        } else if (entry.kind == TW_FEED_BUILDING) {
            tw_buffer_clear(&tw_live.messages);
        } else if (entry.kind == TW_FEED_MESSAGE) {
            tw_buffer_print(&tw_live.messages, "%s\n", entry.text);
        } else if (entry.kind == TW_FEED_QUIT || entry.kind == TW_FEED_PLAY) {
            tw_live.quit = entry.kind == TW_FEED_QUIT;
        } else if (tw_live.app != NULL) {
            tw_trouble_set(TW_TROUBLE_BUILD,
                           entry.kind == TW_FEED_FAILED ? tw_buffer_text(&tw_live.messages) : "");
        }
        if (entry.kind == TW_FEED_BUILT) {
            tw_buffer_append(&tw_live.built, &entry, sizeof entry);
        }
    }
}

static void call_start(void *app) {
    tw_timeline_tools.start(app);
}

static void start(tw_app *app) {
    tw_live.app = app;
    tw_troubles_open(app, tw_live.window.label);
    if (!app->flags.headless) {
        tw_player_window_place(&tw_live.window, app->backend);
    }
    if (!app->flags.headless && tw_live.window.count == 0) {
        fputs("Save a file to reload it. F1 in the game opens the timeline, which rewinds.\n", stderr);
    } else if (!app->flags.headless && tw_live.window.number == 1) {
        fputs("Save a file to reload it in every window. Keys go to the one that has the focus.\n", stderr);
    }
    if (!tw_watchdog_start(app->flags.headless ? headless_patience : attended_patience)) {
        tw_warn("an endless loop can't be caught, since there is no thread to watch for one");
    }
    tw_live_guarded(call_start, app);
}

typedef struct Offer {
    const tw_device_event *event;
    bool is_taken;
} Offer;

static void call_event(void *user) {
    Offer *offer = user;
    const tw_device_event *event = offer->event;
    if (tw_trouble_text(TW_TROUBLE_LOOP)[0] == '\0' || event->kind != TW_DEVICE_BUTTON ||
        event->control != TW_KEY_F8 || !event->down) {
        offer->is_taken = tw_timeline_tools.event(tw_live.app, event);
        return;
    }
    tw_live_try_again();
}

/* A key may restart the game, which runs its `start` and leaves any crash behind. */
static bool take_event(tw_app *app, const tw_device_event *event) {
    const tw_sim *old = tw_app_sim(app);
    Offer offer = {event, true};
    if (tw_live_guarded(call_event, &offer) && tw_app_sim(app) != old) {
        tw_troubles_forget_crash();
    }
    return offer.is_taken;
}

static void call_advance(void *ticks) {
    tw_timeline_tools.advance(tw_live.app, *(int *)ticks);
}

static void advance(tw_app *app, int ticks) {
    tw_crash crash;
    if (tw_crash_collect(&crash)) {
        tw_troubles_stop_at(&crash, &tw_live.library.code, tw_live.project_folder);
    }
    read_feed();
    tw_troubles_show_warning();
    /* After a reload a replay waits at its end, where with no window nobody could take it further. */
    bool stranded = app->flags.headless && app->flags.replay != NULL && app->session.steered &&
                    tw_sim_steps(tw_app_sim(app)) == app->session.run.playback.length;
    app->closed = app->closed || stranded || tw_live.quit || tw_os_interrupts() > 0;
    if (tw_live_take_edits()) {
        tw_live_guarded(call_advance, &ticks);
    }
    app->closed = app->closed || tw_live.outdated;
}

static void call_show(void *app) {
    tw_timeline_tools.show(app);
}

static void show(tw_app *app) {
    if (tw_live_guarded(call_show, app)) {
        tw_troubles_follow_run();
    }
}

static void close_app(tw_app *app) {
    tw_live.closed = true;
    tw_live.ended_crashed = tw_troubles_await_fix();
    tw_file_watcher_close(&tw_live.assets);
    tw_carry_report_free(&tw_live.carried);
    tw_buffer_free(&tw_live.messages);
    tw_buffer_free(&tw_live.built);
    tw_troubles_close();
    tw_watchdog_stop();
    tw_timeline_tools.close(app);
}

typedef struct Call {
    int argc;
    char **argv;
    int status;
} Call;

static void run_game(void *user) {
    Call *call = user;
    tw_os_file_info info;
    tw_live.assets_mounted = tw_os_stat(tw_live.assets_folder, &info);
    tw_tools tools = tw_timeline_tools;
    tools.start = start;
    tools.event = take_event;
    tools.advance = advance;
    tools.show = show;
    tools.close = close_app;
    /* With none, the store would look beside this program, where another game's may be. */
    char nothing[TW_MAX_PATH + 16];
    snprintf(nothing, sizeof nothing, "%s/no-assets", tw_live.log_folder);
    if (!tw_live.assets_mounted) {
        tw_os_make_folder(nothing, NULL);
    }
    tools.assets_folder = tw_live.assets_mounted ? tw_live.assets_folder : nothing;
    tools.log_folder = tw_live.log_folder;
    tools.reloads_code = true;
    tools.shares_edits = tw_live.window.count > 0;
    tw_program description = *tw_live.library.description;
    tw_player_window_separate(&tw_live.window, &tw_live.library.game, &description, &tools);
    description.tools = &tools;
    char name[TW_MAX_PATH];
    snprintf(name, sizeof name, "%s", tw_live.library.game.name);
    call->argv[0] = name;
    call->status = tw_program_run(&description, &tw_live.library.game, call->argc, call->argv);
    call->argv[0] = NULL;
}

int tw_live_host_run(const char *feed, int argc, char **argv) {
    tw_error error;
    tw_live.feed = tw_os_open(feed, "rb", &error);
    if (tw_live.feed != NULL) {
        read_feed();
        /* That is the build's folder, which has the project's own shared libraries. */
        tw_shared_library_look_in(tw_live.log_folder);
    }
    if (argc > 1 && tw_player_window_read(&tw_live.window, argv[1])) {
        argc--;
        argv++;
    }
    tw_live.taken = tw_live.noted = tw_live_count_libraries();
    if (tw_live.feed == NULL ||
        !tw_game_library_load(&tw_live.library, tw_live.taken > 0 ? tw_live_library(tw_live.taken)->text : "",
                              &error) ||
        !tw_player_window_suits(&tw_live.window, &tw_live.library.game, &error)) {
        fprintf(stderr, "tickwell: %s\n", error.message);
        tw_buffer_free(&tw_live.built);
        return 1;
    }
    tw_os_catch_interrupts();
    tw_crashes_catch();
    tw_log_forward_warnings(tw_troubles_hear_warning);
    tw_file_watcher_open(&tw_live.assets, tw_live.assets_folder, NULL, NULL);

    /* The game's code also runs outside the hooks, as when a loader reads what is listed at the start. */
    Call call = {argc, argv};
    tw_crash crash;
    if (!tw_crash_try(run_game, &call, &crash)) {
        tw_buffer text = {0};
        tw_crash_explain(&crash, &tw_live.library.code, tw_live.project_folder, &text);
        fprintf(stderr, "The game crashed:\n%s", tw_buffer_text(&text));
        tw_buffer_free(&text);
        call.status = tw_live.closed ? 1 : TW_LIVE_CRASHED;
    }
    tw_watchdog_stop();
    tw_file_watcher_close(&tw_live.assets);
    fclose(tw_live.feed);
    return tw_live.outdated ? TW_LIVE_OUTDATED : call.status != 0 ? call.status : tw_live.ended_crashed;
}

#include "host.h"

#include <stdarg.h>
#include <string.h>

#include "app/program.h"
#include "assets/reload.h"
#include "base/log.h"
#include "common/build_feed.h"
#include "common/file_watcher.h"
#include "crash.h"
#include "game_library.h"
#include "platform/interrupt.h"
#include "sim/library/heap.h"
#include "timeline/timeline.h"
#include "troubles.h"
#include "watchdog.h"

/* With no window, nobody could say that a slow game should go on. */
static const tw_patience attended_patience = {10000, 2000}, headless_patience = {120000, 60000};

/* The hooks take no argument of ours. */
static struct {
    tw_app *app;
    FILE *feed;
    tw_feed_entry newest; /* Of a library that is yet to be loaded, if it has text. */
    char project_folder[TW_MAX_PATH];
    char assets_folder[TW_MAX_PATH];
    char log_folder[TW_MAX_PATH];
    bool assets_mounted;
    tw_file_watcher assets;
    tw_game_library library;
    tw_carry_report carried;  /* By the last reload. */
    tw_buffer messages;       /* Of the build that is under way. */
    bool awaits_after_reload; /* `before_reload` has had its turn. */
    bool quit, closed, ended_crashed;
} live;

/* In the terminal, and for a moment over the game. */
static void announce(const char *format, ...) TW_PRINTF(1, 2);

static void announce(const char *format, ...) {
    char line[TW_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", line);
    tw_timeline_toast(live.app, "%s", line);
}

static bool guarded(void (*run)(void *user), void *user) {
    tw_crash crash;
    int open_blocks = tw_log_depth();
    if (tw_crash_try(run, user, &crash)) {
        return true;
    }
    while (tw_log_depth() > open_blocks) {
        tw_log_end();
    }
    tw_troubles_stop_at(&crash, &live.library.code, live.project_folder);
    return false;
}

/* Swapping a game for itself still marks the recording and outdates the snapshots, as changed data must. */
static tw_swap swap(const tw_game *game, tw_carry_report *report, tw_error *error) {
    tw_swap result = tw_timeline_swap(live.app, game, report, error);
    if (result != TW_SWAP_FAILED) {
        tw_troubles_forget_crash();
    }
    return result;
}

static tw_reloaded reload_store(void) {
    tw_buffer faults = {0};
    tw_reloaded reloaded = tw_store_reload(live.app->session.store, &faults);
    if (strcmp(tw_buffer_text(&faults), tw_trouble_text(TW_TROUBLE_ASSETS)) != 0) {
        tw_trouble_set(TW_TROUBLE_ASSETS, tw_buffer_text(&faults));
    }
    tw_buffer_free(&faults);
    if (reloaded.count > 0 && live.app->screen.gfx != NULL) {
        tw_gfx_blank_targets(live.app->screen.gfx);
    }
    if (reloaded.sounds) {
        tw_speaker_jump(&live.app->speaker, live.app->speaker.without_loops);
    }
    return reloaded;
}

static bool describe_to_store(const tw_game *game, tw_error *error) {
    bool outdated = false;
    if (!tw_store_redescribe(live.app->session.store, game, &outdated, error)) {
        return false;
    }
    if (outdated) {
        reload_store();
    }
    return true;
}

/* What was lost stays over the game until it is dismissed. */
static void tell_of_carrying(const tw_carry_report *report) {
    fputs(tw_buffer_text(&report->changes), stderr);
    if (report->loss_count > 0) {
        fprintf(stderr, "Not carried over:\n%s", tw_buffer_text(&report->losses));
    }
    tw_timeline_report(live.app, report->loss_count > 0 ? "Not carried over" : NULL,
                       tw_buffer_text(&report->losses));
}

static void take_code(void *built) {
    const tw_feed_entry *entry = built;
    tw_game_library next;
    tw_game_library before = live.library;
    tw_error error;
    tw_swap result = TW_SWAP_FAILED;
    tw_carry_report_free(&live.carried);
    if (tw_game_library_load(&next, entry->text, &error) && describe_to_store(&next.game, &error)) {
        /* First, since the swap may crash with the new code in place. */
        live.library = next;
        result = swap(&next.game, &live.carried, &error);
        if (result == TW_SWAP_FAILED) {
            live.library = before;
            describe_to_store(&before.game, NULL);
        }
    }
    tw_trouble_set(TW_TROUBLE_LOADING, result == TW_SWAP_FAILED ? error.message : "");
    double milliseconds = (double)(tw_os_now() - entry->time) / 1e6;
    if (result == TW_SWAP_KEPT) {
        announce("Reloaded in %.0f ms, with the state kept", milliseconds);
        tell_of_carrying(&live.carried);
    } else if (result == TW_SWAP_RESTARTED) {
        announce("Restarted in %.0f ms to replay the input: %s", milliseconds, error.message);
    }
}

/* A hook may write to state, so one that crashes leaves it torn. */
static void call_before_reload(void *run) {
    ((tw_game_run *)run)->torn = true;
    tw_sim_before_reload(tw_app_sim(live.app));
    ((tw_game_run *)run)->torn = false;
}

static void call_after_reload(void *run) {
    ((tw_game_run *)run)->torn = true;
    tw_sim_after_reload(tw_app_sim(live.app));
    ((tw_game_run *)run)->torn = false;
    if (tw_app_game(live.app)->after_reload != NULL) {
        tw_run_take_snapshot(run);
    }
}

/* The two hooks take turns, also around a reload that fails, and each waits for a state that is whole. False
 * after a crash. */
static bool run_hook_if_due(bool is_after) {
    tw_game_run *run = &live.app->session.run;
    if (run->torn || live.awaits_after_reload != is_after) {
        return true;
    }
    live.awaits_after_reload = !is_after;
    return guarded(is_after ? call_after_reload : call_before_reload, run);
}

/* False after a crash. One in the save's migration comes before the swap, and leaves the old code running. */
static bool take_newest_code(void) {
    const tw_game_library before = live.library;
    const tw_sim *old = tw_app_sim(live.app);
    /* If the old code crashes in its hook, the new may be the fix. */
    run_hook_if_due(false);
    live.awaits_after_reload = true;
    tw_note_reload();
    tw_watchdog_reset_patience();
    const bool whole = guarded(take_code, &live.newest);
    live.newest.text[0] = '\0';
    if (!whole && tw_app_sim(live.app) == old) {
        live.library = before;
        tw_store_redescribe(live.app->session.store, &before.game, &(bool){false}, NULL);
    }
    /* For the recording that a fresh restart begins. */
    live.app->flags.sources = live.library.description->sources;
    return whole;
}

static void outdate(void *first, const char *path) {
    tw_store_outdate(live.app->session.store, path);
    if (*(char *)first == '\0') {
        snprintf(first, TW_MAX_PATH, "%s", path);
    }
}

static void take_assets(void *unused) {
    (void)unused;
    char first[TW_MAX_PATH] = "";
    int changed = tw_file_watcher_poll(&live.assets, outdate, first);
    if (changed == 0) {
        return;
    }
    live.assets_mounted =
        live.assets_mounted || tw_store_mount(live.app->session.store, live.assets_folder, NULL);
    tw_reloaded reloaded = reload_store();
    tw_error error;
    /* What a loader crashed on is not loaded, so any change may be the fix. */
    if ((reloaded.data || tw_troubles_await_fix()) &&
        swap(&live.library.game, NULL, &error) == TW_SWAP_FAILED) {
        tw_trouble_set(TW_TROUBLE_LOADING, error.message);
    }
    if (reloaded.count > 0 && changed > 1) {
        announce("Reloaded %.300s and %d more", first, changed - 1);
    } else if (reloaded.count > 0) {
        announce("Reloaded %.300s", first);
    }
}

static void read_feed(void) {
    char *const folders[] = {[TW_FEED_PROJECT] = live.project_folder,
                             [TW_FEED_ASSETS] = live.assets_folder,
                             [TW_FEED_LOGS] = live.log_folder};
    tw_feed_entry entry;
    while (tw_feed_read(live.feed, &entry)) {
        if ((int)entry.kind < TW_COUNT(folders)) {
            memcpy(folders[entry.kind], entry.text, TW_MAX_PATH);
        } else if (entry.kind == TW_FEED_BUILDING) {
            tw_buffer_clear(&live.messages);
        } else if (entry.kind == TW_FEED_MESSAGE) {
            tw_buffer_print(&live.messages, "%s\n", entry.text);
        } else if (entry.kind == TW_FEED_QUIT) {
            live.quit = true;
        } else if (live.app != NULL) {
            tw_trouble_set(TW_TROUBLE_BUILD,
                           entry.kind == TW_FEED_FAILED ? tw_buffer_text(&live.messages) : "");
        }
        if (entry.kind == TW_FEED_BUILT) {
            live.newest = entry;
        }
    }
}

static void call_start(void *app) {
    tw_timeline_tools.start(app);
}

static void start(tw_app *app) {
    live.app = app;
    tw_troubles_open(app);
    if (!app->flags.headless) {
        fputs("Save a file to reload it. F1 in the game opens the timeline, which rewinds.\n", stderr);
    }
    if (!tw_watchdog_start(app->flags.headless ? headless_patience : attended_patience)) {
        tw_warn("an endless loop can't be caught, since there is no thread to watch for one");
    }
    guarded(call_start, app);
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
        offer->is_taken = tw_timeline_tools.event(live.app, event);
        return;
    }
    tw_error error;
    tw_watchdog_extend_patience();
    if (swap(&live.library.game, NULL, &error) == TW_SWAP_FAILED) {
        tw_trouble_set(TW_TROUBLE_LOADING, error.message);
    }
}

/* A key may restart the game, which runs its `start` and leaves any crash behind. */
static bool take_event(tw_app *app, const tw_device_event *event) {
    const tw_sim *old = tw_app_sim(app);
    Offer offer = {event, true};
    if (guarded(call_event, &offer) && tw_app_sim(app) != old) {
        tw_troubles_forget_crash();
    }
    return offer.is_taken;
}

static void call_advance(void *ticks) {
    tw_timeline_tools.advance(live.app, *(int *)ticks);
}

static void advance(tw_app *app, int ticks) {
    tw_crash crash;
    if (tw_crash_collect(&crash)) {
        tw_troubles_stop_at(&crash, &live.library.code, live.project_folder);
    }
    read_feed();
    tw_troubles_show_warning();
    /* After a reload a replay waits at its end, where with no window nobody could take it further. */
    bool stranded = app->flags.headless && app->flags.replay != NULL && app->session.steered &&
                    tw_sim_steps(tw_app_sim(app)) == app->session.run.playback.length;
    app->closed = app->closed || stranded || live.quit || tw_os_interrupts() > 0;
    const bool whole = live.newest.text[0] == '\0' || take_newest_code();
    if (whole && run_hook_if_due(true) && guarded(take_assets, NULL)) {
        guarded(call_advance, &ticks);
    }
}

static void call_show(void *app) {
    tw_timeline_tools.show(app);
}

static void show(tw_app *app) {
    if (guarded(call_show, app)) {
        tw_troubles_follow_run();
    }
}

static void close_app(tw_app *app) {
    live.closed = true;
    live.ended_crashed = tw_troubles_await_fix();
    tw_file_watcher_close(&live.assets);
    tw_carry_report_free(&live.carried);
    tw_buffer_free(&live.messages);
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
    live.assets_mounted = tw_os_stat(live.assets_folder, &info);
    tw_tools tools = tw_timeline_tools;
    tools.start = start;
    tools.event = take_event;
    tools.advance = advance;
    tools.show = show;
    tools.close = close_app;
    /* With none, the store would look beside this program, where another game's may be. */
    char nothing[TW_MAX_PATH + 16];
    snprintf(nothing, sizeof nothing, "%s/no-assets", live.log_folder);
    if (!live.assets_mounted) {
        tw_os_make_folder(nothing, NULL);
    }
    tools.assets_folder = live.assets_mounted ? live.assets_folder : nothing;
    tools.log_folder = live.log_folder;
    tools.reloads_code = true;
    tw_program description = *live.library.description;
    description.tools = &tools;
    char name[TW_MAX_PATH];
    snprintf(name, sizeof name, "%s", live.library.game.name);
    call->argv[0] = name;
    call->status = tw_program_run(&description, &live.library.game, call->argc, call->argv);
    call->argv[0] = NULL;
}

int tw_live_host_run(const char *feed, int argc, char **argv) {
    tw_error error;
    live.feed = tw_os_open(feed, "rb", &error);
    if (live.feed != NULL) {
        read_feed();
        /* That is the build's folder, which has the project's own shared libraries. */
        tw_shared_library_look_in(live.log_folder);
    }
    if (live.feed == NULL || !tw_game_library_load(&live.library, live.newest.text, &error)) {
        fprintf(stderr, "tickwell: %s\n", error.message);
        return 1;
    }
    live.newest.text[0] = '\0';
    tw_os_catch_interrupts();
    tw_crashes_catch();
    tw_log_forward_warnings(tw_troubles_hear_warning);
    tw_file_watcher_open(&live.assets, live.assets_folder, NULL, NULL);

    /* The game's code also runs outside the hooks, as when a loader reads what is listed at the start. */
    Call call = {argc, argv};
    tw_crash crash;
    if (!tw_crash_try(run_game, &call, &crash)) {
        tw_buffer text = {0};
        tw_crash_explain(&crash, &live.library.code, live.project_folder, &text);
        fprintf(stderr, "The game crashed:\n%s", tw_buffer_text(&text));
        tw_buffer_free(&text);
        call.status = live.closed ? 1 : TW_LIVE_CRASHED;
    }
    tw_watchdog_stop();
    tw_file_watcher_close(&live.assets);
    fclose(live.feed);
    return call.status != 0 ? call.status : live.ended_crashed;
}

/* How new code and assets get into the running game. */
#include <stdarg.h>
#include <string.h>

#include "assets/reload.h"
#include "base/log.h"
#include "match_swap.h"
#include "sim/library/heap.h"
#include "state.h"
#include "troubles.h"
#include "watchdog.h"

void tw_live_announce(const char *format, ...) {
    char line[TW_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s%s\n", tw_live.window.label, line);
    tw_timeline_toast(tw_live.app, "%s", line);
}

bool tw_live_guarded(void (*run)(void *user), void *user) {
    tw_crash crash;
    int open_blocks = tw_log_depth();
    if (tw_crash_try(run, user, &crash)) {
        return true;
    }
    while (tw_log_depth() > open_blocks) {
        tw_log_end();
    }
    tw_troubles_stop_at(&crash, &tw_live.library.code, tw_live.project_folder);
    return false;
}

/* Swapping a game for itself still marks the recording and outdates the snapshots, as changed data must. */
static tw_swap swap(const tw_game *game, tw_carry_report *report, tw_error *error) {
    /* For the recording that a restart may begin. */
    tw_live.app->flags.sources = tw_live.library.description->sources;
    tw_swap result = tw_live_is_in_match() ? tw_match_swap(tw_live.app, game, tw_live.replays, report, error)
                                           : tw_timeline_swap(tw_live.app, game, report, error);
    if (result != TW_SWAP_FAILED) {
        tw_troubles_forget_crash();
    }
    return result;
}

void tw_live_swap_for_itself(void *unused) {
    (void)unused;
    tw_error error;
    if (swap(&tw_live.library.game, NULL, &error) == TW_SWAP_FAILED) {
        tw_trouble_set(TW_TROUBLE_LOADING, error.message);
    }
}

static tw_reloaded reload_store(void) {
    tw_buffer faults = {0};
    tw_reloaded reloaded = tw_store_reload(tw_live.app->session.store, &faults);
    if (strcmp(tw_buffer_text(&faults), tw_trouble_text(TW_TROUBLE_ASSETS)) != 0) {
        tw_trouble_set(TW_TROUBLE_ASSETS, tw_buffer_text(&faults));
    }
    tw_buffer_free(&faults);
    if (reloaded.count > 0 && tw_live.app->screen.gfx != NULL) {
        tw_gfx_blank_targets(tw_live.app->screen.gfx);
    }
    if (reloaded.sounds) {
        tw_speaker_jump(&tw_live.app->speaker, tw_live.app->speaker.without_loops);
    }
    return reloaded;
}

static bool describe_to_store(const tw_game *game, tw_error *error) {
    bool outdated = false;
    if (!tw_store_redescribe(tw_live.app->session.store, game, &outdated, error)) {
        return false;
    }
    if (outdated) {
        reload_store();
    }
    return true;
}

/* What was lost stays over the game until it is dismissed. */
static void tell_of_carrying(const tw_carry_report *report) {
    const bool is_first = tw_live.window.number <= 1;
    fputs(is_first ? tw_buffer_text(&report->changes) : "", stderr);
    if (report->loss_count > 0 && is_first) {
        fprintf(stderr, "Not carried over:\n%s", tw_buffer_text(&report->losses));
    }
    tw_timeline_report(tw_live.app, report->loss_count > 0 ? "Not carried over" : NULL,
                       tw_buffer_text(&report->losses));
}

static void take_code(void *unused) {
    (void)unused;
    const tw_feed_entry *entry = tw_live_library(tw_live.taken);
    tw_game_library next;
    tw_game_library before = tw_live.library;
    tw_error error;
    tw_swap result = TW_SWAP_FAILED;
    tw_carry_report_free(&tw_live.carried);
    const bool loaded = tw_game_library_load(&next, entry->text, &error);
    if (loaded && tw_live_is_in_match() && !tw_match_suits(tw_live.app, &next.game)) {
        tw_live.outdated = true;
        return;
    }
    if (loaded && describe_to_store(&next.game, &error)) {
        /* First, since the swap may crash with the new code in place. */
        tw_live.library = next;
        result = swap(&next.game, &tw_live.carried, &error);
        if (result == TW_SWAP_FAILED) {
            tw_live.library = before;
            describe_to_store(&before.game, NULL);
        }
    }
    tw_trouble_set(TW_TROUBLE_LOADING, result == TW_SWAP_FAILED ? error.message : "");
    double milliseconds = (double)(tw_os_now() - entry->time) / 1e6;
    if (result == TW_SWAP_KEPT) {
        tw_live_announce("Reloaded in %.0f ms, with the state kept", milliseconds);
        tell_of_carrying(&tw_live.carried);
    } else if (result == TW_SWAP_RESTARTED && !tw_live.replays) {
        tw_live_announce("Restarted in %.0f ms to replay the input: %s", milliseconds, error.message);
    }
}

/* A hook may write to state, so one that crashes leaves it torn. */
static void call_before_reload(void *run) {
    ((tw_game_run *)run)->torn = true;
    tw_sim_before_reload(tw_app_sim(tw_live.app));
    ((tw_game_run *)run)->torn = false;
}

static void call_after_reload(void *run) {
    ((tw_game_run *)run)->torn = true;
    tw_sim_after_reload(tw_app_sim(tw_live.app));
    ((tw_game_run *)run)->torn = false;
    if (tw_app_game(tw_live.app)->after_reload != NULL) {
        tw_run_take_snapshot(run);
    }
}

/* The two hooks take turns, also around a reload that fails, and each waits for a state that is whole. */
bool tw_live_run_hook_if_due(bool is_after) {
    tw_game_run *run = &tw_live.app->session.run;
    if (run->torn || tw_live.awaits_after_reload != is_after) {
        return true;
    }
    tw_live.awaits_after_reload = !is_after;
    return tw_live_guarded(is_after ? call_after_reload : call_before_reload, run);
}

/* A crash in the save's migration comes before the swap, and leaves the old code running. */
bool tw_live_take_library(uint32_t number) {
    const tw_game_library before = tw_live.library;
    const tw_sim *old = tw_app_sim(tw_live.app);
    /* If the old code crashes in its hook, the new may be the fix. */
    tw_live_run_hook_if_due(false);
    tw_live.awaits_after_reload = true;
    tw_note_reload();
    /* The same code again is how the windows of a match hear of F8. */
    (number == tw_live.taken ? tw_watchdog_extend_patience : tw_watchdog_reset_patience)();
    tw_live.taken = number;
    const bool whole = tw_live_guarded(take_code, NULL);
    if (!whole && tw_app_sim(tw_live.app) == old) {
        tw_live.library = before;
        tw_store_redescribe(tw_live.app->session.store, &before.game, &(bool){false}, NULL);
    }
    tw_live.app->flags.sources = tw_live.library.description->sources;
    return whole;
}

void tw_live_outdate(void *unused, const char *path) {
    (void)unused;
    tw_store_outdate(tw_live.app->session.store, path);
    if (tw_live.changed_assets++ == 0) {
        snprintf(tw_live.first_changed_asset, sizeof tw_live.first_changed_asset, "%s", path);
    }
}

void tw_live_take_assets(void *unused) {
    (void)unused;
    const int changed = tw_live.changed_assets;
    if (changed == 0) {
        return;
    }
    tw_live.changed_assets = 0;
    tw_live.assets_mounted =
        tw_live.assets_mounted || tw_store_mount(tw_live.app->session.store, tw_live.assets_folder, NULL);
    tw_reloaded reloaded = reload_store();
    /* What a loader crashed on is not loaded, so any change may be the fix. */
    if (!tw_live_is_in_match() && (reloaded.data || tw_troubles_await_fix())) {
        tw_live_swap_for_itself(NULL);
    }
    /* A match is not swapped for that, since its machines differ in what they have loaded. */
    if (tw_live_is_in_match() && reloaded.data) {
        tw_recorder_reload(&tw_live.app->session.run.recorder);
    }
    if (tw_live_is_in_match() && !tw_timeline_is_halted(tw_live.app)) {
        tw_timeline_forget_crash(tw_live.app);
        tw_troubles_forget_crash();
    }
    if (reloaded.count > 0 && changed > 1) {
        tw_live_announce("Reloaded %.300s and %d more", tw_live.first_changed_asset, changed - 1);
    } else if (reloaded.count > 0) {
        tw_live_announce("Reloaded %.300s", tw_live.first_changed_asset);
    }
}

/* When an edit is taken: alone at once, in a match of `tickwell run --players` at a tick that its windows
 * agree on, and in any other room after it. */
#include "online/online.h"
#include "state.h"
#include "troubles.h"
#include "watchdog.h"

/* NULL unless this is one of several windows, and is playing their match. */
static tw_visit *shared_visit(void) {
    tw_visit *visit =
        tw_live.window.count > 0 && tw_live.app->online != NULL ? tw_live.app->online->visit : NULL;
    return visit != NULL && visit->is_playing ? visit : NULL;
}

static void send_asset(void *visit, const char *path) {
    if (tw_visit_is_host(visit)) {
        tw_match_edit_send_asset(visit, path);
    }
}

static bool take_match_edit(const tw_match_edit *edit) {
    tw_live.replays = edit->replays;
    if (edit->kind == TW_EDIT_OF_ASSET) {
        tw_live_outdate(NULL, edit->path);
        return true;
    }
    bool whole = tw_live_guarded(tw_live_take_assets, NULL);
    if (edit->kind == TW_EDIT_REPLAY) {
        /* Whichever way a window came here, it now has only what `start` gives it. */
        tw_live.awaits_after_reload = false;
        tw_live_announce("Running the match again, after the crash");
        return tw_live_guarded(tw_live_swap_for_itself, NULL);
    }
    if (edit->library >= 1 && edit->library <= tw_live_count_libraries()) {
        tw_live.noted = edit->library > tw_live.noted ? edit->library : tw_live.noted;
        whole = tw_live_take_library(edit->library) && tw_live_run_hook_if_due(true) && whole;
    }
    return whole;
}

static bool take_shared_edits(tw_visit *visit) {
    if (tw_visit_is_host(visit) && tw_live.noted < tw_live_count_libraries()) {
        tw_live.noted = tw_live_count_libraries();
        tw_match_edit_send_code(visit, tw_live.noted);
    }
    if (visit->client.phase == TW_CLIENT_IN_ROOM) {
        tw_file_watcher_poll(&tw_live.assets, send_asset, visit);
    }
    tw_match_edit edit;
    bool whole = true;
    while (!tw_live.outdated &&
           tw_match_edits_take(&tw_live.match_edits, visit, tw_timeline_is_halted(tw_live.app), &edit)) {
        whole = take_match_edit(&edit) && whole;
    }
    return tw_live_guarded(tw_live_take_assets, NULL) && whole;
}

static void leave_match(void *unused) {
    (void)unused;
    tw_online_leave(tw_live.app->online);
    tw_online_play_alone(tw_live.app->online);
}

/* The room's other machines would not get them. A match that has crashed here is of no more use. */
static bool defer_edits(int changed_assets) {
    const bool has_news =
        changed_assets > 0 ||
        tw_live_count_libraries() > (tw_live.deferred > tw_live.taken ? tw_live.deferred : tw_live.taken);
    tw_live.deferred = tw_live_count_libraries();
    if (has_news && tw_live_is_in_match() && tw_troubles_await_fix()) {
        tw_live_announce("Leaving the match, to take the edit");
        tw_troubles_forget_crash();
        return tw_live_guarded(leave_match, NULL);
    }
    if (has_news) {
        tw_live_announce("The edit waits until you leave the room");
    }
    return true;
}

bool tw_live_take_edits(void) {
    if (shared_visit() != NULL) {
        return take_shared_edits(shared_visit());
    }
    const int changed_assets = tw_file_watcher_poll(&tw_live.assets, tw_live_outdate, NULL);
    if (tw_live.window.count > 0) {
        /* A room lets in only the version that it was made with. */
        tw_live.outdated = tw_live.taken < tw_live_count_libraries();
        return tw_live_guarded(tw_live_take_assets, NULL);
    }
    if (tw_live_is_in_match() || tw_live.app->online_frame.is_in_room) {
        return defer_edits(changed_assets);
    }
    return (tw_live.taken == tw_live_count_libraries() || tw_live_take_library(tw_live_count_libraries())) &&
           tw_live_run_hook_if_due(true) && tw_live_guarded(tw_live_take_assets, NULL);
}

void tw_live_try_again(void) {
    if (shared_visit() != NULL) {
        tw_match_edit_send_code(shared_visit(), tw_live.taken);
    } else if (!tw_live_is_in_match()) {
        tw_watchdog_extend_patience();
        tw_live_swap_for_itself(NULL);
    }
}

#include "troubles.h"

#include <string.h>

#include "base/spin_lock.h"
#include "timeline/timeline.h"

/* The host's hooks take no argument of ours. */
static struct {
    tw_app *app;
    const char *label;
    tw_buffer texts[TW_TROUBLE_COUNT];
    uint32_t stopped_at; /* By the crash or the loop. */
    atomic_flag warning_lock;
    tw_error warning; /* The last, until it is shown. */
} troubles = {.warning_lock = ATOMIC_FLAG_INIT};

void tw_troubles_open(tw_app *app, const char *label) {
    troubles.app = app;
    troubles.label = label;
}

void tw_troubles_close(void) {
    for (int i = 0; i < TW_TROUBLE_COUNT; i++) {
        tw_buffer_free(&troubles.texts[i]);
    }
}

const char *tw_trouble_text(tw_trouble trouble) {
    return tw_buffer_text(&troubles.texts[trouble]);
}

void tw_trouble_set(tw_trouble trouble, const char *text) {
    static const char *const titles[] = {[TW_TROUBLE_BUILD] = "The build failed; the old code goes on",
                                         [TW_TROUBLE_LOADING] =
                                             "The new code can't run; the old code goes on",
                                         [TW_TROUBLE_CRASH] = "The game crashed, and waits for a fix",
                                         [TW_TROUBLE_LOOP] = "The game hung, and waits for a fix",
                                         [TW_TROUBLE_ASSETS] = "A file can't be loaded; the old one stays"};
    tw_buffer_clear(&troubles.texts[trouble]);
    tw_buffer_print(&troubles.texts[trouble], "%s", text);
    /* The builder has printed its own. */
    if (text[0] != '\0' && trouble != TW_TROUBLE_BUILD) {
        fprintf(stderr, "%s%s:\n%s%s", troubles.label, titles[trouble], text,
                text[strlen(text) - 1] != '\n' ? "\n" : "");
    }
    int first = 0;
    while (first < TW_TROUBLE_COUNT && troubles.texts[first].size == 0) {
        first++;
    }
    bool any = first < TW_TROUBLE_COUNT;
    tw_timeline_notice(troubles.app, any ? titles[first] : NULL,
                       any ? tw_buffer_text(&troubles.texts[first]) : NULL);
}

bool tw_troubles_await_fix(void) {
    return troubles.texts[TW_TROUBLE_CRASH].size > 0 || troubles.texts[TW_TROUBLE_LOOP].size > 0;
}

void tw_troubles_forget_crash(void) {
    tw_trouble_set(TW_TROUBLE_CRASH, "");
    tw_trouble_set(TW_TROUBLE_LOOP, "");
}

void tw_troubles_stop_at(const tw_crash *crash, const tw_shared_library *game, const char *folder) {
    tw_app *app = troubles.app;
    const tw_trouble trouble = crash->fault.kind == TW_FAULT_STOPPED ? TW_TROUBLE_LOOP : TW_TROUBLE_CRASH;
    tw_buffer text = {0};
    tw_crash_explain(crash, game, folder, &text);
    const bool can_run_again = !app->session.local.seats.in_match || app->flags.tools->shares_edits;
    if (trouble == TW_TROUBLE_LOOP && !app->flags.headless && can_run_again) {
        tw_buffer_print(&text, "If it is only slow, F8 runs it again with four times as long.\n");
    }
    troubles.stopped_at = tw_timeline_crashed(app);
    const bool goes_on = app->session.local.seats.in_match && !tw_timeline_is_halted(app);
    tw_buffer_print(&text, goes_on ? "The match goes on unseen from tick %u." : "It is stopped at tick %u.",
                    (unsigned)troubles.stopped_at);
    /* Nobody is there to fix it. */
    if (app->flags.headless) {
        tw_app_check(app, tw_fail(tw_app_error(app), "the game %s. %s",
                                  trouble == TW_TROUBLE_LOOP ? "hung" : "crashed", tw_buffer_text(&text)));
    } else if (strcmp(tw_buffer_text(&text), tw_buffer_text(&troubles.texts[trouble])) != 0) {
        tw_troubles_forget_crash();
        tw_trouble_set(trouble, tw_buffer_text(&text));
    }
    tw_buffer_free(&text);
}

void tw_troubles_follow_run(void) {
    const tw_app *app = troubles.app;
    if (tw_troubles_await_fix() && !tw_timeline_is_crashed(app) &&
        app->session.run.tick != troubles.stopped_at) {
        tw_troubles_forget_crash();
    }
}

void tw_troubles_hear_warning(const char *message) {
    tw_spin_lock(&troubles.warning_lock);
    tw_fail(&troubles.warning, "%s", message);
    tw_spin_unlock(&troubles.warning_lock);
}

void tw_troubles_show_warning(void) {
    tw_spin_lock(&troubles.warning_lock);
    if (troubles.warning.message[0] != '\0') {
        tw_timeline_toast(troubles.app, "%s", troubles.warning.message);
        troubles.warning.message[0] = '\0';
    }
    tw_spin_unlock(&troubles.warning_lock);
}

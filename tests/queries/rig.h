/* The timeline's rig, with game.h. */
#ifndef TEST_QUERIES_RIG_H
#define TEST_QUERIES_RIG_H

#include "timeline/rig.h"

#include "game.h"
#include "queries/edits.h"

static inline tw_rewinder *rewinder(void) {
    return &app.timeline->rewinder;
}

static inline State *state(void) {
    return tw_state(app.session.run.sim);
}

static inline uint64_t hash(void) {
    return tw_sim_hash(app.session.run.sim);
}

/* With "right" held, so that `x` counts the ticks. */
static inline void walk(int ticks) {
    open_app(first_game(), (tw_flags){.record = "run.twr"});
    hold(TW_KEY_D, true);
    play(ticks);
}

static inline void edit(const char *path, const char *value) {
    tw_error error;
    if (!tw_edit_field(rewinder(), path, value, &error)) {
        fail_msg("%s", error.message);
    }
}

static inline void reload_faster(void) {
    assert_int_equal(tw_timeline_swap(&app, faster_game(), NULL, NULL), TW_SWAP_KEPT);
}

#endif

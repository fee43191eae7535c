/* A headless app with the timeline, driven a frame at a time. */
#ifndef TEST_TIMELINE_RIG_H
#define TEST_TIMELINE_RIG_H

#include "support/support.h"

#include "timeline/state.h"

static tw_app app;

static inline void open_app(const tw_game *game, tw_flags flags) {
    flags.headless = true;
    flags.seed = (tw_flag_number){flags.replay == NULL, 7};
    flags.tools = flags.tools != NULL ? flags.tools : &tw_timeline_tools;
    if (!tw_app_open(&app, game, &flags, tw_backend_create_headless(NULL))) {
        fail_msg("%s", app.error.message);
    }
}

static inline void close_app(void) {
    if (!tw_app_close(&app)) {
        fail_msg("%s", app.error.message);
    }
    app.backend->destroy(app.backend);
}

/* A frame in which this many ticks are due. */
static inline void frame(int ticks) {
    app.flags.tools->advance(&app, ticks);
    tw_store_end_frame(app.session.store);
}

static inline void seek(int64_t tick) {
    tw_timeline_seek(&app, tick);
    frame(0);
}

static inline void play(int ticks) {
    tw_timeline_pause(&app, false);
    frame(ticks);
}

static inline void send(tw_device_event event) {
    if (!app.flags.tools->event(&app, &event)) {
        tw_mapper_feed(&app.session.local.mapper, &event);
    }
}

static inline void hold(tw_control control, bool down) {
    send((tw_device_event){TW_DEVICE_BUTTON, control, .down = down});
}

static inline uint32_t now(void) {
    return tw_tick(app.session.run.sim);
}

#endif

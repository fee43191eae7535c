/* A headless host with the timeline, driven a frame at a time. */
#ifndef TEST_TIMELINE_RIG_H
#define TEST_TIMELINE_RIG_H

#include "support/support.h"

#include "host/timeline/state.h"

static tw_host host;

static inline void open_host(const tw_game *game, tw_flags flags) {
    flags.headless = true;
    flags.seed = (tw_flag_number){flags.replay == NULL, 7};
    flags.tools = flags.tools != NULL ? flags.tools : &tw_timeline_tools;
    if (!tw_host_open(&host, game, &flags, tw_backend_create_headless(NULL))) {
        fail_msg("%s", host.error.message);
    }
}

static inline void close_host(void) {
    if (!tw_host_close(&host)) {
        fail_msg("%s", host.error.message);
    }
    host.backend->destroy(host.backend);
}

/* A frame in which this many ticks are due. */
static inline void frame(int ticks) {
    host.flags.tools->advance(&host, ticks);
    tw_store_end_frame(host.run.store);
}

static inline void seek(int64_t tick) {
    tw_timeline_seek(&host, tick);
    frame(0);
}

static inline void play(int ticks) {
    tw_timeline_pause(&host, false);
    frame(ticks);
}

static inline void send(tw_device_event event) {
    if (!host.flags.tools->event(&host, &event)) {
        tw_mapper_feed(&host.run.mapper, &event);
    }
}

static inline void hold(tw_control control, bool down) {
    send((tw_device_event){TW_DEVICE_BUTTON, control, .down = down});
}

static inline uint32_t now(void) {
    return tw_tick(host.run.sim);
}

#endif

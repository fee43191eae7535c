/* The timeline as the host's tools. */
#include <tickwell/memory.h>

#include "host/timeline/state.h"
#include "platform/os.h"

/* Of each frame, while there is a recording to index. */
static const uint64_t indexing_time = 6000000;

static void start(tw_host *host) {
    tw_timeline *timeline = host->timeline = tw_alloc(sizeof *timeline);
    if (timeline == NULL) {
        tw_host_check(host, tw_fail(tw_host_error(host), "not enough memory for the timeline"));
        return;
    }
    timeline->host = host;
    tw_host_check(
        host, tw_rewinder_start(&timeline->rewinder, &host->run, TW_SNAPSHOT_BUDGET, tw_host_error(host)));
}

static bool event(tw_host *host, const tw_device_event *event) {
    /* No tick is coming that would take the request to the game. */
    if (event->kind == TW_DEVICE_CLOSE && (host->run.replaying || host->timeline->paused)) {
        host->closed = true;
        return true;
    }
    return false;
}

static void advance(tw_host *host, int ticks) {
    tw_timeline *timeline = host->timeline;
    tw_timeline_advance(timeline, ticks);
}

static void show(tw_host *host) {
    tw_timeline *timeline = host->timeline;
    if (!timeline->rewinder.torn && !timeline->blind) {
        timeline->drawing = true;
        tw_host_check(host,
                      tw_screen_show(&host->screen, host->run.sim, timeline->between, tw_host_error(host)));
        timeline->drawing = false;
        timeline->last_drawn = timeline->rewinder.tick;
    }
    tw_rewinder_index(&timeline->rewinder, tw_os_now() + indexing_time);
}

static void finish(tw_host *host) {
    tw_timeline *timeline = host->timeline;
    tw_rewinder_close(&timeline->rewinder);
    tw_buffer_free(&timeline->notice);
    tw_free(timeline, sizeof *timeline);
    host->timeline = NULL;
}

const tw_tools tw_timeline_tools = {start, event, advance, show, finish};

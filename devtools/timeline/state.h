/* What the timeline's own files share. */
#ifndef TW_TIMELINE_STATE_H
#define TW_TIMELINE_STATE_H

#include "data/debug_marks.h"
#include "inspector/inspector.h"
#include "timeline/film.h"
#include "timeline/meter.h"
#include "timeline/overlay.h"
#include "timeline/timeline.h"

enum { TW_SLOWEST = -4, TW_FASTEST = 3, TW_MAX_TOASTS = 3, TW_TOAST_TEXT = 256 };

typedef struct tw_toast {
    char text[TW_TOAST_TEXT];
    uint64_t since;
} tw_toast;

/* A stretch on its way into a GIF, a frame of it for each of the window's. */
typedef struct tw_export {
    bool running;
    uint32_t start, end;
    uint32_t place; /* To go back to. */
    bool was_paused;
    tw_film film;
} tw_export;

struct tw_timeline {
    tw_app *app;
    tw_rewinder rewinder;

    bool paused;
    bool seeking;
    uint32_t target;
    int steps; /* Asked for, and not yet run. */
    int speed;
    float between; /* How far the picture is from the tick before last to the last. */
    float app_between;
    uint32_t loop_start, loop_end;

    bool taking_over, taken_over;

    bool crashed;
    uint32_t interrupted; /* The target of the seek that crashed, if one did. */
    bool drawing;         /* The game's `draw` is running, or crashed. */
    bool blind;           /* It crashed at the last good tick too, so it is not called. */
    bool halted;          /* It was in a match, and not in `draw`. */
    uint32_t last_drawn;
    bool warned_of_rules;

    tw_buffer notice;               /* The title, a line feed and the text. */
    tw_buffer report;               /* The same. It shows while there is no notice. */
    tw_toast toasts[TW_MAX_TOASTS]; /* The newest first. */

    tw_overlay overlay;
    tw_inspector *inspector; /* NULL until it is first opened. */
    tw_export export;
    tw_film film;               /* For --gif. */
    uint64_t film_ticks;        /* Its clock, which goes on through a pause. */
    uint32_t draw_calls, items; /* Of the game's last frame. */
    tw_debug_marks marks;
    tw_meter meter;
};

static inline bool tw_timeline_loops(const tw_timeline *timeline) {
    return timeline->loop_end > timeline->loop_start;
}

/* Where the run is, or is on its way to. */
static inline uint32_t tw_timeline_place(const tw_timeline *timeline) {
    return timeline->seeking ? timeline->target : timeline->rewinder.run->tick;
}

/* One frame's worth of seeking and playing, of which the app would have run `ticks`. */
void tw_timeline_advance(tw_timeline *timeline, int ticks);

/* Starts on the loop, or else on the last few seconds; or stops the export that is running. */
void tw_export_toggle(tw_timeline *timeline);
/* Whether the frame about to be drawn is one for tw_export_frame. */
bool tw_export_wants_frame(const tw_timeline *timeline);
void tw_export_frame(tw_timeline *timeline, const tw_bitmap *window, const tw_draw_list *list);
void tw_export_trace(tw_timeline *timeline);
/* Writes what --gif and --trace ask for. */
void tw_export_finish(tw_timeline *timeline);

#endif

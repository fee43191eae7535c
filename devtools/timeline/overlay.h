/* The timeline's face: a bar of controls, figures, outlines, notices and toasts, with its keys and pointer.
 */
#ifndef TW_TIMELINE_OVERLAY_H
#define TW_TIMELINE_OVERLAY_H

#include "app/painter.h"
#include "platform/platform.h"
#include "sim/input_state.h"

typedef struct tw_timeline tw_timeline;

typedef enum tw_overlay_command {
    TW_DO_NOTHING,
    TW_DO_SHOW,
    TW_DO_START,
    TW_DO_BACK,
    TW_DO_PAUSE,
    TW_DO_FORWARD,
    TW_DO_END,
    TW_DO_SECOND_BACK,
    TW_DO_SECOND_FORWARD,
    TW_DO_SLOWER,
    TW_DO_FASTER,
    TW_DO_LOOP,
    TW_DO_LOOP_FROM,
    TW_DO_LOOP_TO,
    TW_DO_TAKE_OVER,
    TW_DO_SHAPES,
    TW_DO_STATS,
    TW_DO_GIF,
    TW_DO_TRACE,
    TW_DO_COUNT
} tw_overlay_command;

typedef struct tw_overlay_command_row {
    tw_control key;
    const char *hint;
    bool repeats;
} tw_overlay_command_row;

extern const tw_overlay_command_row tw_overlay_commands[TW_DO_COUNT];

typedef enum tw_drag { TW_DRAG_NOTHING, TW_DRAG_PLAYHEAD, TW_DRAG_LOOP } tw_drag;

typedef struct tw_overlay {
    tw_painter painter;
    bool shown, shows_stats;
    int notice_scroll; /* In lines. */

    /* The ticks that the track covers. With no zoom, that is all of them. */
    double view_start, view_span;
    bool zoomed;
    uint32_t last_place;

    /* Where things were last drawn. What was not has no size. */
    tw_rect bar, track, notice, buttons[TW_DO_COUNT];

    tw_vec2 pointer;
    tw_drag drag;
    uint32_t drag_anchor;
    bool taken[TW_KEY_COUNT]; /* Its press was the overlay's, so its release is too, and what it types. */
    tw_overlay_command repeating;
    uint64_t next_repeat;
} tw_overlay;

/* True if the game must not see the event. */
bool tw_overlay_take_event(tw_timeline *timeline, const tw_device_event *event);
/* Once a frame, for what is being held. */
void tw_overlay_repeat(tw_timeline *timeline);

/* The parts of a frame, from back to front. */
void tw_paint_outlines(tw_timeline *timeline, const tw_draw_list *game);
void tw_paint_stats(tw_timeline *timeline);
void tw_paint_notice(tw_timeline *timeline);
void tw_paint_bar(tw_timeline *timeline);
void tw_paint_toasts(tw_timeline *timeline);

/* Whether any of them has something to show. */
bool tw_overlay_has_content(const tw_timeline *timeline);

static inline float tw_track_x(const tw_overlay *overlay, double tick) {
    double part = (tick - overlay->view_start) / overlay->view_span;
    return overlay->track.x + tw_round(tw_clamp((float)part, 0, 1) * overlay->track.width);
}

static inline double tw_track_tick(const tw_overlay *overlay, float x) {
    return overlay->view_start +
           overlay->view_span * (x - overlay->track.x) / tw_max(overlay->track.width, 1);
}

#endif

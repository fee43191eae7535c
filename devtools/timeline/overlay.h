/* The timeline's face: a bar of controls, figures, outlines, notices and toasts, with its keys and pointer.
 */
#ifndef TW_TIMELINE_OVERLAY_H
#define TW_TIMELINE_OVERLAY_H

#include "app/painter.h"
#include "platform/platform.h"
#include "sim/input_state.h"

typedef struct tw_timeline tw_timeline;

/* Of a key that is held, in nanoseconds. */
enum { TW_FIRST_REPEAT = 350000000, TW_NEXT_REPEAT = 33000000 };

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
    TW_DO_INSPECT,
    TW_DO_INSPECT_BY_KEYS,
    TW_DO_SEARCH,
    TW_DO_RERUN,
    TW_DO_RESTART,
    TW_DO_MORE,
    TW_DO_COUNT
} tw_overlay_command;

typedef struct tw_overlay_command_row {
    tw_control key;
    const char *hint;
    bool repeats;
    const char *item; /* In the menu, which has the commands that the bar has no room for. */
} tw_overlay_command_row;

extern const tw_overlay_command_row tw_overlay_commands[TW_DO_COUNT];

typedef enum tw_drag { TW_DRAG_NOTHING, TW_DRAG_PLAYHEAD, TW_DRAG_LOOP } tw_drag;

typedef struct tw_overlay {
    tw_painter painter;
    bool shown, shows_stats, shows_menu;
    int notice_scroll; /* In lines. */

    /* The ticks that the track covers. With no zoom, that is all of them. */
    double view_start, view_span;
    bool zoomed;
    uint32_t last_place;

    /* Where things were last drawn. What was not has no size. */
    tw_rect bar, track, lanes, menu, notice, buttons[TW_DO_COUNT];
    tw_rect room;   /* What the bar and the inspector leave of the window, within its margins. */
    char hint[256]; /* For what the pointer is on. It is drawn last. */
    tw_vec2 hint_at;

    tw_vec2 pointer;
    tw_drag drag;
    uint32_t drag_anchor;
    bool taken[TW_KEY_COUNT]; /* Its press was the overlay's, so its release is too, and what it types. */
    bool modifiers[TW_KEY_RIGHT_SUPER + 1 - TW_KEY_LEFT_CTRL];
    tw_control pressing; /* While its event is being taken. */
    tw_overlay_command repeating;
    uint64_t next_repeat;
} tw_overlay;

/* True if the game must not see the event. */
bool tw_overlay_take_event(tw_timeline *timeline, const tw_device_event *event);
/* Once a frame, for what is being held. */
void tw_overlay_repeat(tw_timeline *timeline);
/* Whether it is the key of a command. */
bool tw_overlay_has_key(tw_control key);
/* Whether the pointer is on a notice or the menu, which lie over the inspector. */
bool tw_overlay_covers_pointer(const tw_overlay *overlay);
/* The plots count as a part of the bar. */
bool tw_overlay_points_at_bar(const tw_overlay *overlay);

/* The parts of a frame, from back to front. The inspector comes after the bar. */
void tw_paint_outlines(tw_timeline *timeline, const tw_draw_list *game);
void tw_paint_bar(tw_timeline *timeline);
void tw_paint_stats(tw_timeline *timeline);
void tw_paint_notice(tw_timeline *timeline);
void tw_paint_menu(tw_timeline *timeline);
void tw_paint_toasts(tw_timeline *timeline);
void tw_paint_pointer(tw_timeline *timeline);

/* For this frame, a label around `middle`. */
void tw_overlay_hint(tw_overlay *overlay, tw_vec2 middle, const char *format, ...) TW_PRINTF(3, 4);

/* Whether any of them has something to show. */
bool tw_overlay_has_content(const tw_timeline *timeline);

static inline bool tw_overlay_holds_ctrl(const tw_overlay *overlay) {
    return overlay->modifiers[0] || overlay->modifiers[TW_KEY_RIGHT_CTRL - TW_KEY_LEFT_CTRL];
}

static inline bool tw_overlay_holds_shift(const tw_overlay *overlay) {
    return overlay->modifiers[TW_KEY_LEFT_SHIFT - TW_KEY_LEFT_CTRL] ||
           overlay->modifiers[TW_KEY_RIGHT_SHIFT - TW_KEY_LEFT_CTRL];
}

static inline float tw_track_x(const tw_overlay *overlay, double tick) {
    double part = (tick - overlay->view_start) / overlay->view_span;
    return overlay->track.x + tw_round(tw_clamp((float)part, 0, 1) * overlay->track.width);
}

static inline double tw_track_tick(const tw_overlay *overlay, float x) {
    return overlay->view_start +
           overlay->view_span * (x - overlay->track.x) / tw_max(overlay->track.width, 1);
}

#endif

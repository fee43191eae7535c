/* What a tw_window holds. Each way of drawing, and the flags, are in a file of their own that fills in the
 * hooks here, so that a program links only those that it calls. */
#ifndef TW_APP_WINDOW_H
#define TW_APP_WINDOW_H

#include <tickwell/host.h>

#include "app/link_guard.h"
#include "app/pacer.h"
#include "app/system_cursor.h"
#include "app/text_entry.h"
#include "app/window_shape.h"
#include "base/array.h"
#include "platform/events.h"

enum { TW_WINDOW_CONTROLS = TW_PAD_RIGHT + 1, TW_WINDOW_FRAME_RATE = 60 };

/* Stands in for the user when flags drive the program. */
typedef struct tw_window_driver {
    /* Adds this frame's events. Returns false if it is to be the last. */
    bool (*begin_frame)(tw_window *window);
    /* Before the last frame is shown. */
    void (*end_last_frame)(tw_window *window);
    void (*destroy)(tw_window *window);
    bool wants_picture;
    bool steady_time; /* Frames all last alike. */
    bool headless;
    bool follows_system;
    const char *language; /* By --language. */
} tw_window_driver;

typedef struct tw_window_painter {
    /* Draws what the frame listed. `capture` is as for a renderer. */
    void (*draw)(tw_window *window, tw_bitmap *capture);
    void (*present)(tw_window *window);
    void (*destroy)(tw_window *window);
} tw_window_painter;

struct tw_window {
    tw_window_config config; /* With its defaults filled in. */
    tw_backend *backend;
    tw_window_driver *driver;
    tw_window_painter *painter; /* Of a tw_gfx. */
    tw_surface surface;         /* This frame's pixels, if any were put. */
    tw_bitmap picture;          /* Of the last frame, if the driver wants one and the painter drew it. */
    tw_array scratch;
    tw_window_shape asked_shape; /* By --window. */
    bool is_open, has_gl, needs_gl;
    uint32_t gl_losses;
    bool gl_lost, hidden;

    tw_event_queue events;
    uint8_t held[TW_WINDOW_CONTROLS]; /* A bit for each pad. */
    bool pressed[TW_WINDOW_CONTROLS];
    tw_vec2 pointer, motion; /* In pixels. */
    tw_input_wishes wishes;
    tw_told_entry told_entry;
    tw_link_guard links;

    /* As the program wants it. Until that is first said, the hook is NULL. */
    void (*follow_cursor)(tw_window *window);
    tw_cursor_shape cursor_shape;
    tw_bitmap cursor_picture; /* Shown instead, unless it has no pixels. Those are in the next. */
    tw_array cursor_pixels;
    tw_cursor_source cursor_source;
    bool captures_mouse;
    tw_system_cursor cursor;

    tw_pacer pacer;
    uint32_t frames; /* That have begun. */
    double seconds;
    float dt;
    bool in_frame, ending;

    int status;
    tw_error error; /* The first. */
};

/* NULL if memory is short. */
tw_window *tw_window_create(const tw_window_config *config);
/* Takes the back end, which is NULL if it failed with `why`. */
void tw_window_start(tw_window *window, tw_backend *backend, const tw_error *why);
bool tw_window_open_as(tw_window *window, bool gl, tw_error *error);
tw_window_shape tw_window_shape_now(const tw_window *window);
tw_fit tw_window_fit(const tw_window *window);
void tw_window_fail(tw_window *window, const tw_error *why);
void tw_window_add_event(tw_window *window, tw_device_event event);

#endif

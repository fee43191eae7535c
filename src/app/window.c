/* A window whose loop is the program's: its life, its frames and its events. */
#include "app/window.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/input.h>
#include <tickwell/memory.h>

#include "platform/os.h"
#include "platform/own_loop.h"

#define NO_MEMORY "there is not enough memory to start"
#define LONGEST_DT 0.25f

void tw_window_fail(tw_window *window, const tw_error *why) {
    if (window->status == 0) {
        window->status = 1;
        window->error = *why;
    }
    window->ending = true;
}

tw_window *tw_window_create(const tw_window_config *config) {
    tw_window *window = tw_alloc(sizeof *window);
    if (window == NULL) {
        return NULL;
    }
    tw_window_config *own = &window->config;
    *own = config != NULL ? *config : (tw_window_config){0};
    own->title = own->title != NULL ? own->title : own->name != NULL ? own->name : "Tickwell";
    own->width = own->width != 0 ? own->width : 960;
    own->height = own->height != 0 ? own->height : 540;
    window->cursor_shape = own->hide_cursor ? TW_CURSOR_HIDDEN : TW_CURSOR_ARROW;
    window->has_gl = own->kind != TW_WINDOW_PIXELS;
    window->needs_gl = own->kind == TW_WINDOW_GL;
    return window;
}

static bool try_to_open(tw_window *window, bool gl, tw_error *error) {
    const tw_window_config *config = &window->config;
    window->has_gl = gl;
    window->is_open = window->backend->open_window(
        window->backend,
        &(tw_window_desc){config->title, config->width, config->height, window->asked_shape.width,
                          window->asked_shape.height, .gl = gl, .fullscreen = config->fullscreen,
                          .vsync = true, .hide_cursor = config->hide_cursor,
                          .pixel_perfect = config->pixel_perfect, .widens = config->widens,
                          .refuses_drops = !config->takes_drops, .depth = config->kind == TW_WINDOW_GL},
        error);
    /* A new window knows nothing of what the last was told. */
    window->cursor = (tw_system_cursor){config->hide_cursor ? TW_CURSOR_HIDDEN : TW_CURSOR_ARROW,
                                        .pixels = window->cursor.pixels};
    window->told_entry = (tw_told_entry){0};
    return window->is_open;
}

bool tw_window_open_as(tw_window *window, bool gl, tw_error *error) {
    if (try_to_open(window, gl, error) || !gl || window->needs_gl) {
        return window->is_open;
    }
    tw_warn("drawing in software: %s", error->message);
    return try_to_open(window, false, error);
}

static bool check_canvas(const tw_window_config *config, tw_error *error) {
    return (config->width > 0 && config->height > 0 && config->width <= TW_MAX_BITMAP_SIDE &&
            config->height <= TW_MAX_BITMAP_SIDE) ||
           tw_fail(error, "the canvas is %dx%d; each side must be from 1 to %d", config->width,
                   config->height, TW_MAX_BITMAP_SIDE);
}

void tw_window_start(tw_window *window, tw_backend *backend, const tw_error *why) {
    window->backend = backend;
    tw_error error;
    if (backend == NULL) {
        tw_window_fail(window, why);
    } else if (!check_canvas(&window->config, &error) || !tw_own_loop_check(backend, &error) ||
               !tw_window_open_as(window, window->has_gl, &error)) {
        tw_window_fail(window, &error);
    }
    tw_pacer_start(&window->pacer, TW_WINDOW_FRAME_RATE, tw_os_now());
}

tw_window *tw_window_open(const tw_window_config *config) {
    char **no_arguments = NULL;
    tw_os_start(0, &no_arguments);
    tw_window *window = tw_window_create(config);
    if (window != NULL) {
        tw_error why;
        tw_window_start(window, tw_backend_create_native(&why), &why);
    }
    return window;
}

/* Returns whether anything was presented. */
static bool end_frame(tw_window *window) {
    tw_backend *backend = window->backend;
    const bool is_wanted = window->ending && window->driver != NULL && window->driver->wants_picture;
    const bool is_seen = (!window->hidden || is_wanted) && !window->gl_lost && window->status == 0;
    window->in_frame = false;
    if (is_seen && window->painter != NULL) {
        window->painter->draw(window, is_wanted ? &window->picture : NULL);
    }
    if (is_wanted && window->status == 0) {
        window->driver->end_last_frame(window);
    }
    if (window->surface.pixels != NULL) {
        window->surface = (tw_surface){0};
        backend->present_pixels(backend);
    } else if (is_seen && window->painter != NULL) {
        window->painter->present(window);
    } else if (is_seen && window->has_gl) {
        backend->present_gl(backend);
    } else {
        return false;
    }
    return is_seen;
}

static void follow_wishes(tw_window *window) {
    const tw_fit fit = tw_window_fit(window);
    tw_text_entry_follow(&window->told_entry, window->backend, &window->wishes, &fit, true);
    window->wishes.has_entry = false;
    if (window->follow_cursor != NULL) {
        window->follow_cursor(window);
    }
}

static void wait_for_display(tw_window *window, bool presented) {
    tw_backend *backend = window->backend;
    tw_window_info info = backend->window_info(backend);
    info.paced = info.paced && presented;
    const uint64_t deadline = tw_pacer_deadline(&window->pacer, info, tw_os_now());
    if (deadline != 0 && !backend->paces_loop && (window->driver == NULL || !window->driver->headless)) {
        tw_os_sleep_until(deadline);
    }
}

static void note_button(tw_window *window, const tw_device_event *event) {
    if ((unsigned)event->control < TW_WINDOW_CONTROLS) {
        const unsigned bit = 1U << (event->control >= TW_PAD_A ? event->pad : 0);
        uint8_t *held = &window->held[event->control];
        *held = (uint8_t)(event->down ? *held | bit : *held & ~bit);
        window->pressed[event->control] |= event->down;
    }
}

void tw_window_add_event(tw_window *window, tw_device_event event) {
    if (event.kind == TW_DEVICE_DROP && !window->config.takes_drops) {
        return;
    }
    tw_link_guard_watch(&window->links, &event);
    if (event.kind == TW_DEVICE_BUTTON) {
        note_button(window, &event);
        window->wishes.uses_touch = event.down ? event.by_finger : window->wishes.uses_touch;
    } else if (event.kind == TW_DEVICE_TOUCH) {
        window->wishes.uses_touch = true;
    } else if (event.kind == TW_DEVICE_MOTION) {
        window->motion = tw_vec2_add(window->motion, tw_v2(event.x, event.y));
    } else if (event.kind == TW_DEVICE_COMPOSITION) {
        tw_text_entry_compose(&window->wishes, &event);
    } else if (event.kind == TW_DEVICE_POINTER) {
        window->pointer = tw_v2(event.x, event.y);
    } else if (event.kind == TW_DEVICE_FOCUS && !event.down) {
        memset(window->held, 0, TW_PAD_A);
    } else if (event.kind == TW_DEVICE_VISIBLE) {
        window->hidden = !event.down;
    } else if (event.kind == TW_DEVICE_GL) {
        window->gl_lost = !event.down;
        window->gl_losses += !event.down;
    } else if (event.kind == TW_DEVICE_CLOSE) {
        window->ending |= !window->config.confirms_close;
    }
    tw_events_push(&window->events, event);
}

static void begin_frame(tw_window *window) {
    tw_backend *backend = window->backend;
    window->ending = !tw_own_loop_begin_frame(backend);
    tw_events_clear(&window->events);
    window->motion = tw_v2(0, 0);
    memset(window->pressed, 0, sizeof window->pressed);
    /* What does not fit stays with the back end until the next frame. */
    for (tw_device_event event; tw_events_room(&window->events) > 0 && backend->poll(backend, &event);) {
        tw_window_add_event(window, event);
    }
    if (window->driver != NULL && !window->driver->begin_frame(window)) {
        window->ending = true;
    }
    const uint64_t now = tw_os_now();
    const bool is_steady = window->frames == 0 || (window->driver != NULL && window->driver->steady_time);
    window->dt = is_steady ? 1.0f / TW_WINDOW_FRAME_RATE
                           : tw_min((float)(now - window->pacer.last_frame) * 1e-9f, LONGEST_DT);
    tw_pacer_ticks(&window->pacer, now);
    window->seconds += window->dt;
    window->frames++;
    window->in_frame = true;
}

bool tw_window_next_frame(tw_window *window) {
    if (window == NULL) {
        return false;
    }
    if (window->in_frame) {
        const bool presented = end_frame(window);
        if (!window->ending) {
            follow_wishes(window);
            wait_for_display(window, presented);
        }
    }
    if (window->ending) {
        return false;
    }
    begin_frame(window);
    return true;
}

int tw_window_close(tw_window *window) {
    if (window == NULL) {
        fputs(NO_MEMORY "\n", stderr);
        return 1;
    }
    window->ending = true;
    if (window->in_frame) {
        end_frame(window);
    }
    if (window->painter != NULL) {
        window->painter->destroy(window);
    }
    const int status = window->status;
    if (status != 0) {
        fprintf(stderr, "%s: %s\n", window->config.name != NULL ? window->config.name : window->config.title,
                window->error.message);
    }
    tw_backend *backend = window->backend;
    /* A run that flags drive may have nobody to dismiss a message. */
    if (backend != NULL && status != 0 && (window->driver == NULL || !window->driver->steady_time)) {
        backend->close_window(backend);
        backend->show_error(backend, window->config.title, window->error.message);
    }
    if (backend != NULL) {
        backend->destroy(backend);
    }
    if (window->driver != NULL) {
        window->driver->destroy(window);
    }
    tw_events_clear(&window->events);
    tw_array_free(&window->scratch);
    tw_array_free(&window->cursor_pixels);
    tw_array_free(&window->cursor.pixels);
    tw_buffer_free(&window->wishes.composition);
    tw_buffer_free(&window->wishes.selection);
    tw_free(window, sizeof *window);
    return status;
}

const char *tw_window_failure(const tw_window *window) {
    return window == NULL ? NO_MEMORY : window->status != 0 ? window->error.message : NULL;
}

bool tw_window_poll(tw_window *window, tw_device_event *event) {
    return tw_events_take(&window->events, event);
}

bool tw_window_down(const tw_window *window, tw_control control) {
    return (unsigned)control < TW_WINDOW_CONTROLS && window->held[control] != 0;
}

bool tw_window_pressed(const tw_window *window, tw_control control) {
    return (unsigned)control < TW_WINDOW_CONTROLS && window->pressed[control];
}

static bool is_open(const tw_window *window) {
    return window != NULL && window->is_open;
}

tw_window_shape tw_window_shape_now(const tw_window *window) {
    return is_open(window) ? tw_window_shape_of(window->backend, window->asked_shape) : (tw_window_shape){0};
}

tw_fit tw_window_fit(const tw_window *window) {
    const tw_window_config *config = &window->config;
    const tw_vec2 canvas = {(float)config->width, (float)config->height};
    return tw_fit_canvas((tw_canvas_rules){canvas, config->pixel_perfect, config->widens},
                         tw_window_shape_now(window));
}

tw_vec2 tw_window_size(const tw_window *window) {
    const tw_window_shape shape = tw_window_shape_now(window);
    return tw_v2((float)shape.width, (float)shape.height);
}

tw_vec2 tw_window_to_canvas(const tw_window *window, tw_vec2 pixel) {
    const tw_fit fit = tw_window_fit(window);
    return tw_fit_to_canvas(&fit, pixel);
}

tw_vec2 tw_window_pointer(const tw_window *window) {
    return tw_window_to_canvas(window, window->pointer);
}

float tw_window_dt(const tw_window *window) {
    return window->dt;
}

void tw_window_set_fullscreen(tw_window *window, bool fullscreen) {
    if (is_open(window)) {
        window->backend->set_fullscreen(window->backend, fullscreen);
    }
}

void tw_window_rumble(tw_window *window, int pad, float heavy, float light, float seconds) {
    if (is_open(window) && pad >= 0 && pad < TW_MAX_PADS) {
        window->backend->rumble(window->backend, pad, heavy, light, seconds);
    }
}

tw_native_window tw_window_native(const tw_window *window) {
    return is_open(window) ? tw_backend_native_window(window->backend) : (tw_native_window){0};
}

tw_gl_function tw_window_gl_function(tw_window *window, const char *name) {
    TW_ASSERT(window == NULL || window->config.kind == TW_WINDOW_GL, "the window's kind is not TW_WINDOW_GL");
    return is_open(window) && window->has_gl ? tw_own_loop_gl_function(window->backend, name) : NULL;
}

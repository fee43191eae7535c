#include <tickwell/memory.h>

#include "platform/events.h"
#include "platform/headless/offscreen.h"
#include "platform/platform.h"

#define MAX_SIDE 16384

typedef struct headless {
    tw_backend backend;
    tw_window_info window;
    uint32_t *pixels;
    tw_offscreen *gl;
} headless;

static size_t pixel_bytes(const headless *self) {
    return (size_t)self->window.width * (size_t)self->window.height * sizeof(uint32_t);
}

static void close_window(tw_backend *backend) {
    headless *self = (headless *)backend;
    tw_free(self->pixels, pixel_bytes(self));
    tw_offscreen_destroy(self->gl);
    *self = (headless){.backend = *backend};
}

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    headless *self = (headless *)backend;
    bool sized = desc->window_width > 0 && desc->window_height > 0;
    int width = sized ? desc->window_width : desc->width;
    int height = sized ? desc->window_height : desc->height;
    if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) {
        return tw_fail(error, "a window can't be %d by %d pixels; a side is from 1 to %d", width, height,
                       MAX_SIDE);
    }
    close_window(backend);
    if (desc->gl) {
        self->gl = tw_offscreen_create(width, height, error);
        if (self->gl == NULL) {
            return false;
        }
    }
    self->window = (tw_window_info){.width = width, .height = height, .fullscreen = desc->fullscreen};
    return true;
}

static tw_window_info window_info(tw_backend *backend) {
    return ((headless *)backend)->window;
}

static void set_fullscreen(tw_backend *backend, bool fullscreen) {
    ((headless *)backend)->window.fullscreen = fullscreen;
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    (void)backend;
    (void)event;
    return false;
}

static tw_gl_function gl_function(tw_backend *backend, const char *name) {
    headless *self = (headless *)backend;
    return self->gl != NULL ? tw_offscreen_function(self->gl, name) : NULL;
}

static bool lock_pixels(tw_backend *backend, tw_surface *surface, tw_error *error) {
    headless *self = (headless *)backend;
    if (self->window.width == 0) {
        return tw_fail(error, "no window is open");
    }
    if (self->pixels == NULL) {
        self->pixels = tw_alloc(pixel_bytes(self));
    }
    *surface = (tw_surface){self->pixels, self->window.width, self->window.height, self->window.width};
    return self->pixels != NULL ||
           tw_fail(error, "not enough memory for %d by %d pixels", surface->width, surface->height);
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    (void)backend;
    (void)callback;
    (void)user;
    return tw_fail(error, "a headless run has no sound device");
}

static void rumble(tw_backend *backend, int pad, float heavy, float light, float seconds) {
    (void)backend;
    (void)pad;
    (void)heavy;
    (void)light;
    (void)seconds;
}

/* There is nobody to show it to; the app has written it to standard error. */
static void show_error(tw_backend *backend, const char *title, const char *message) {
    (void)backend;
    (void)title;
    (void)message;
}

static void do_nothing(tw_backend *backend) {
    (void)backend;
}

static void destroy(tw_backend *backend) {
    close_window(backend);
    tw_free(backend, sizeof(headless));
}

tw_backend *tw_backend_create_headless(tw_error *error) {
    headless *self = tw_alloc(sizeof *self);
    if (self == NULL) {
        tw_fail(error, "not enough memory to start");
        return NULL;
    }
    self->backend = (tw_backend){
        .name = "headless",
        .destroy = destroy,
        .open_window = open_window,
        .close_window = close_window,
        .window_info = window_info,
        .set_fullscreen = set_fullscreen,
        .poll = poll_event,
        .run = tw_backend_run,
        .gl_function = gl_function,
        .present_gl = do_nothing,
        .lock_pixels = lock_pixels,
        .present_pixels = do_nothing,
        .open_audio = open_audio,
        .close_audio = do_nothing,
        .rumble = rumble,
        .show_error = show_error,
    };
    return &self->backend;
}

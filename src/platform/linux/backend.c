#define _GNU_SOURCE
#include <signal.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/language_list.h"
#include "platform/linux/alsa.h"
#include "platform/linux/evdev_pads.h"
#include "platform/linux/open_link.h"
#include "platform/linux/screen_waker.h"
#include "platform/linux/x11.h"
#include "platform/os.h"

#define SCREEN_SAVER_INTERVAL UINT64_C(20000000000)

typedef struct linux_backend {
    tw_backend backend;
    tw_x11 x11;
    tw_alsa *sound;
    tw_evdev_pads *pads;
    tw_screen_waker waker;
    tw_language_list languages;
    uint64_t screen_saver_due;
    bool catches_signals;
} linux_backend;

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* A signal handler can reach nothing else. */
static atomic_bool interrupted;

static tw_x11 *x11_of(tw_backend *backend) {
    return &((linux_backend *)backend)->x11;
}

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    return tw_x11_open_window(x11_of(backend), desc, error);
}

static void close_window(tw_backend *backend) {
    tw_x11_close_window(x11_of(backend));
}

static tw_window_info window_info(tw_backend *backend) {
    return x11_of(backend)->window.info;
}

static tw_native_window native_window(tw_backend *backend) {
    const tw_x11 *x11 = x11_of(backend);
    return (tw_native_window){TW_NATIVE_X11, .display = x11->display, .id = x11->window.id};
}

static void set_cursor(tw_backend *backend, tw_cursor_shape shape) {
    tw_x11_set_cursor(x11_of(backend), shape);
}

static void set_cursor_picture(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y) {
    tw_x11_set_cursor_picture(x11_of(backend), picture, hot_x, hot_y);
}

static void capture_mouse(tw_backend *backend, bool wanted) {
    x11_of(backend)->window.capture.wanted = wanted;
    tw_x11_update_capture(x11_of(backend));
}

static void set_text_entry(tw_backend *backend, const tw_window_entry *entry) {
    tw_x11_set_text_entry(x11_of(backend), entry);
}

static void copy_text(tw_backend *backend, const char *text) {
    tw_x11_copy(x11_of(backend), text);
}

static bool open_link(tw_backend *backend, const char *url, tw_error *error) {
    (void)backend;
    return tw_linux_open_link(url, error);
}

static const char *languages(tw_backend *backend) {
    tw_language_list *list = &((linux_backend *)backend)->languages;
    tw_language_list_add_environment(list);
    return list->tags;
}

static void set_fullscreen(tw_backend *backend, bool fullscreen) {
    tw_x11_set_fullscreen(x11_of(backend), fullscreen);
}

/* A bare X server has a screen saver of its own, beside any desktop's. */
static void keep_screen_awake(linux_backend *self, bool pad_was_used) {
    uint64_t now = tw_os_now();
    bool focused = self->x11.window.focused && !self->x11.lost;
    if (tw_screen_waker_update(&self->waker, now, pad_was_used, focused) && now >= self->screen_saver_due) {
        self->screen_saver_due = now + SCREEN_SAVER_INTERVAL;
        self->x11.lib.XResetScreenSaver(self->x11.display);
    }
}

static bool poll_event(tw_backend *backend, tw_device_event *event) {
    linux_backend *self = (linux_backend *)backend;
    if (self->x11.queue.count == 0) {
        tw_evdev_pads_pump(self->pads, &self->x11.queue);
        keep_screen_awake(self, self->x11.queue.count > 0);
        tw_x11_pump(&self->x11);
    }
    return tw_events_take(&self->x11.queue, event);
}

static void note_interruption(int number) {
    (void)number;
    atomic_store(&interrupted, true);
}

/* Leaves alone a signal that the program has a use for. A second one kills, in case the game is stuck. */
static void swap_handler(int number, void (*from)(int), void (*to)(int)) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == from) {
        sigaction(number, &(struct sigaction){.sa_handler = to, .sa_flags = (int)SA_RESETHAND | SA_RESTART},
                  NULL);
    }
}

static void catch_signals(linux_backend *self) {
    if (!self->catches_signals) {
        self->catches_signals = true;
        atomic_store(&interrupted, false);
        for (int index = 0; index < TW_COUNT(ending_signals); index++) {
            swap_handler(ending_signals[index], SIG_DFL, note_interruption);
        }
    }
}

static void release_signals(void) {
    for (int index = 0; index < TW_COUNT(ending_signals); index++) {
        swap_handler(ending_signals[index], note_interruption, SIG_DFL);
    }
}

/* When the game can't go on it gets one more frame, with a request to close, and then ends in good order. */
static bool begin_frame(tw_backend *backend) {
    linux_backend *self = (linux_backend *)backend;
    catch_signals(self);
    bool last = self->x11.lost || self->x11.window.destroyed || interrupted;
    if (last) {
        tw_events_push(&self->x11.queue, (tw_device_event){.kind = TW_DEVICE_CLOSE});
    }
    return !last;
}

static int run(tw_backend *backend, tw_loop_callbacks loop) {
    for (bool going = true; going;) {
        going = begin_frame(backend);
        going &= loop.frame(loop.user);
    }
    ((linux_backend *)backend)->catches_signals = false;
    /* This may destroy the back end. */
    int status = loop.finish(loop.user);
    release_signals();
    return status;
}

static tw_gl_function gl_function(tw_backend *backend, const char *name) {
    return tw_x11_gl_function(x11_of(backend), name);
}

static void present_gl(tw_backend *backend) {
    tw_x11_gl_present(x11_of(backend));
}

static bool lock_pixels(tw_backend *backend, tw_surface *surface, tw_error *error) {
    return tw_x11_pixels_lock(x11_of(backend), surface, error);
}

static void present_pixels(tw_backend *backend) {
    tw_x11_pixels_present(x11_of(backend));
}

static void close_audio(tw_backend *backend) {
    linux_backend *self = (linux_backend *)backend;
    tw_alsa_close(self->sound);
    self->sound = NULL;
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    linux_backend *self = (linux_backend *)backend;
    close_audio(backend);
    self->sound = tw_alsa_open(callback, user, error);
    return self->sound != NULL;
}

static void rest_audio(tw_backend *backend, bool resting) {
    linux_backend *self = (linux_backend *)backend;
    if (self->sound != NULL) {
        tw_alsa_rest(self->sound, resting);
    }
}

static void rumble(tw_backend *backend, int pad, float heavy, float light, float seconds) {
    tw_evdev_pads_rumble(((linux_backend *)backend)->pads, pad, heavy, light, seconds);
}

static void show_error(tw_backend *backend, const char *title, const char *message) {
    capture_mouse(backend, false);
    set_text_entry(backend, NULL);
    tw_x11_show_error(x11_of(backend), title != NULL ? title : "", message);
}

static void destroy(tw_backend *backend) {
    linux_backend *self = (linux_backend *)backend;
    if (self->x11.lost) {
        tw_warn("the connection to the display was lost");
    }
    close_audio(backend);
    tw_evdev_pads_destroy(self->pads);
    tw_screen_waker_close(&self->waker);
    tw_x11_disconnect(&self->x11);
    if (self->catches_signals) {
        release_signals();
    }
    tw_free(self, sizeof *self);
}

static bool watch_pads(linux_backend *self, tw_error *error) {
    char folder[TW_MAX_PATH];
    char database[TW_MAX_PATH + 32] = "";
    if (tw_os_program_folder(folder, NULL)) {
        snprintf(database, sizeof database, "%s/gamecontrollerdb.txt", folder);
    }
    self->pads = tw_evdev_pads_create("/dev/input", "/sys/class/input", database);
    return self->pads != NULL || tw_fail(error, "not enough memory to start");
}

tw_backend *tw_backend_create_native(tw_error *error) {
    linux_backend *self = tw_alloc(sizeof *self);
    if (self == NULL) {
        tw_fail(error, "not enough memory to start");
        return NULL;
    }
    self->backend = (tw_backend){
        .name = "linux",
        .destroy = destroy,
        .open_window = open_window,
        .close_window = close_window,
        .window_info = window_info,
        .native_window = native_window,
        .set_fullscreen = set_fullscreen,
        .set_cursor = set_cursor,
        .set_cursor_picture = set_cursor_picture,
        .capture_mouse = capture_mouse,
        .set_text_entry = set_text_entry,
        .copy_text = copy_text,
        .open_link = open_link,
        .languages = languages,
        .poll = poll_event,
        .run = run,
        .begin_frame = begin_frame,
        .gl_function = gl_function,
        .present_gl = present_gl,
        .lock_pixels = lock_pixels,
        .present_pixels = present_pixels,
        .open_audio = open_audio,
        .close_audio = close_audio,
        .rest_audio = rest_audio,
        .rumble = rumble,
        .show_error = show_error,
    };
    self->x11.interrupted = &interrupted;
    if (!tw_x11_connect(&self->x11, error) || !watch_pads(self, error)) {
        destroy(&self->backend);
        return NULL;
    }
    /* Writing to a server that has gone must fail, not kill. */
    swap_handler(SIGPIPE, SIG_DFL, SIG_IGN);
    return &self->backend;
}

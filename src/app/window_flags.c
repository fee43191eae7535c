/* The flags that let a test drive a window program as it would a game. */
#include <string.h>

#include <tickwell/memory.h>

#include "app/flags.h"
#include "app/window.h"
#include "base/text.h"
#include "formats/picture.h"
#include "local/script.h"
#include "platform/file.h"
#include "platform/os.h"
#include "render/gl/api.h"
#include "render/soft/show.h"

enum { MAX_INPUT_BYTES = 1 << 28 };

typedef struct driver {
    tw_window_driver base;
    char name[256];
    tw_flags flags;
    tw_script script;
} driver;

static const char *const known_flags[] = {"--headless", "--ticks",      "--input",    "--renderer",
                                          "--window",   "--screenshot", "--language", "--help"};

static driver *driver_of(const tw_window *window) {
    return (driver *)window->driver;
}

/* A script has places in canvas units. */
static tw_device_event in_pixels(const tw_window *window, tw_device_event event) {
    const tw_fit fit = tw_window_fit(window);
    const bool is_motion = event.kind == TW_DEVICE_MOTION;
    if (is_motion || event.kind == TW_DEVICE_POINTER || event.kind == TW_DEVICE_TOUCH ||
        event.kind == TW_DEVICE_DROP) {
        const tw_vec2 pixel = tw_fit_to_pixels(&fit, tw_v2(event.x, event.y));
        event.x = pixel.x - (is_motion ? fit.inner.x : 0);
        event.y = pixel.y - (is_motion ? fit.inner.y : 0);
    }
    return event;
}

static bool begin_frame(tw_window *window) {
    driver *self = driver_of(window);
    for (const tw_device_event *event; tw_events_room(&window->events) > 0 &&
                                       (event = tw_script_next(&self->script, window->frames)) != NULL;) {
        tw_window_add_event(window, in_pixels(window, *event));
    }
    if (self->flags.ticks.given) {
        return window->frames + (uint64_t)1 < self->flags.ticks.value;
    }
    /* With no user and no more events, nothing else would end it. */
    return !self->flags.headless || self->flags.input == NULL || !tw_script_ended(&self->script);
}

static bool take_picture(tw_window *window, tw_error *error) {
    if (window->picture.pixels != NULL) {
        return true;
    }
    if (window->surface.pixels != NULL) {
        return tw_show_capture(&window->surface, &window->picture, error);
    }
    if (window->config.kind != TW_WINDOW_GL || window->gl_lost) {
        return tw_fail(error, "%s: the last frame drew nothing", driver_of(window)->flags.screenshot);
    }
    const tw_vec2 size = tw_window_size(window);
    tw_gl gl = {0};
    return tw_gl_load(&gl, window->backend, error) &&
           tw_gl_read_window(&gl, (tw_area){0, 0, (int)size.x, (int)size.y}, &window->picture, error);
}

static void save_picture(tw_window *window) {
    tw_buffer png = {0};
    tw_error error;
    if (!take_picture(window, &error) || !tw_png_encode(&window->picture, &png, &error) ||
        !tw_file_write(driver_of(window)->flags.screenshot, png.bytes, png.size, &error)) {
        tw_window_fail(window, &error);
    }
    tw_buffer_free(&png);
}

static void destroy(tw_window *window) {
    driver *self = driver_of(window);
    tw_bitmap_destroy(&window->picture);
    tw_script_free(&self->script);
    tw_free(self, sizeof *self);
}

static bool is_known(const char *argument) {
    const size_t length = strcspn(argument, "=");
    bool known = strncmp(argument, "--", 2) != 0;
    for (int i = 0; i < TW_COUNT(known_flags); i++) {
        known |= tw_text_is_word(argument, length, known_flags[i]);
    }
    return known;
}

static bool read_flags(tw_window *window, int argc, char **argv, tw_error *error) {
    tw_flags *flags = &driver_of(window)->flags;
    for (int i = 1; i < argc; i++) {
        if (!is_known(argv[i])) {
            return tw_fail(error, "there is no flag \"%s\"", argv[i]);
        }
    }
    if (!tw_flags_parse(flags, argc, argv, error)) {
        return false;
    }
    if (flags->ticks.given && flags->ticks.value == 0) {
        return tw_fail(error, "--ticks counts frames here, so it must be 1 or more");
    }
    window->asked_shape = flags->window;
    if (window->config.kind == TW_WINDOW_GFX) {
        window->needs_gl = flags->renderer == TW_RENDERER_GL;
        window->has_gl = window->needs_gl || (flags->renderer == TW_RENDERER_ANY && !flags->headless);
    }
    return true;
}

static bool read_script(driver *self, tw_error *error) {
    const char *path = self->flags.input;
    tw_buffer file = {0};
    const bool read = path == NULL || (tw_file_read(path, MAX_INPUT_BYTES, &file, error) &&
                                       tw_script_parse(&self->script, path, file.bytes, file.size, error));
    tw_buffer_free(&file);
    return read;
}

static void print_help(const tw_window *window) {
    printf("%s\n\nUsage: %s [FLAG]...\n\n", window->config.title, driver_of(window)->name);
    for (int i = 0; i < TW_COUNT(known_flags); i++) {
        tw_flags_print_one(stdout, known_flags[i]);
    }
}

tw_window *tw_window_open_with_flags(const tw_window_config *config, int argc, char **argv) {
    tw_os_start(argc, &argv);
    driver *self = tw_alloc(sizeof *self);
    tw_window *window = self != NULL ? tw_window_create(config) : NULL;
    if (window == NULL) {
        tw_free(self, sizeof *self);
        return NULL;
    }
    window->driver = &self->base;
    self->base = (tw_window_driver){begin_frame, save_picture, destroy};
    tw_flags_program_name(self->name, sizeof self->name, argc, argv);
    window->config.name = window->config.name != NULL ? window->config.name : self->name;

    const tw_flags *flags = &self->flags;
    tw_error error;
    if (!read_flags(window, argc, argv, &error)) {
        tw_fail(&error, "%s\nTry \"%s --help\".", error.message, self->name);
        tw_window_fail(window, &error);
        window->status = 2;
    } else if (flags->help) {
        print_help(window);
        window->ending = true;
    } else if (!read_script(self, &error)) {
        tw_window_fail(window, &error);
    } else {
        self->base.wants_picture = flags->screenshot != NULL;
        self->base.steady_time = flags->headless || flags->ticks.given || flags->input != NULL;
        self->base.headless = flags->headless;
        self->base.follows_system = tw_flags_follow_system(flags);
        self->base.language = flags->language;
        tw_window_start(
            window, flags->headless ? tw_backend_create_headless(&error) : tw_backend_create_native(&error),
            &error);
    }
    return window;
}

/* Opens the native back end and prints a line for each event, so that a script or a person can test it from
 * outside: `probe [gl] [fullscreen] [hide-cursor] [tone] [slow] [clicks] [error] [commands]`.
 *
 * The window shows red and green above blue and white. `tone` plays 440 Hz on the left and 660 Hz on the
 * right, at half of full scale; with `slow`, its mixing often takes 50 ms. `clicks` prints when each of its
 * clicks was mixed. Pad button A rumbles. With `commands`, these keys act when they are released:
 *
 *     F1  opens a text field, or closes it     F4  copies a text
 *     F2  the same, with no input method       F5  opens a link to this machine
 *     F3  captures the mouse, or lets it go    F6  makes the cursor a picture */
#include <locale.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "platform/os.h"
#include "small_gl.h"

#define TITLE "Probe \xC3\xA9\xE2\x82\xAC"
#define FRAME_TIME 16000000

static const uint32_t quarters[2][2] = {{0xFF0000, 0x00FF00}, {0x0000FF, 0xFFFFFF}};

static struct {
    bool gl, clicks, slow, commands, entering, capturing;
    tw_window_info info;
    atomic_int mixed;
    int quarter_seconds;
    _Atomic uint64_t click_time;
} probe;

static void mix(void *user, float *samples, int frames) {
    (void)user;
    int first = atomic_load(&probe.mixed);
    for (int frame = first; frame < first + frames; frame++) {
        bool click = probe.clicks && frame % (TW_AUDIO_RATE / 4) == 0;
        double angle = probe.clicks ? 0 : 2 * 3.14159265358979 * frame / TW_AUDIO_RATE;
        *samples++ = click ? 1.0F : (float)sin(440 * angle) / 2;
        *samples++ = (float)sin(660 * angle) / 2;
        if (click) {
            atomic_store(&probe.click_time, tw_os_now());
        }
    }
    if (probe.slow && (first + frames) % (TW_AUDIO_RATE / 8) < frames) {
        tw_os_sleep_until(tw_os_now() + 50000000);
    }
    atomic_store(&probe.mixed, first + frames);
}

static void print_event(const tw_device_event *event) {
    fputs(event->by_finger ? "finger " : "", stdout);
    switch (event->kind) {
    case TW_DEVICE_BUTTON:
        printf("%s %d %d\n", event->down ? "down" : "up", (int)event->control, event->pad);
        break;
    case TW_DEVICE_AXIS:
        printf("axis %d %d %.2f\n", (int)event->axis, event->pad, (double)event->x);
        break;
    case TW_DEVICE_POINTER:
    case TW_DEVICE_WHEEL:
    case TW_DEVICE_RESIZE:
        fputs(event->kind == TW_DEVICE_POINTER ? "pointer"
              : event->kind == TW_DEVICE_WHEEL ? "wheel"
                                               : "resize",
              stdout);
        printf(event->by_finger ? " %.0f %.0f\n" : " %g %g\n", (double)event->x + 0, (double)event->y + 0);
        break;
    case TW_DEVICE_TEXT:
        printf("text %u\n", (unsigned)event->codepoint);
        break;
    case TW_DEVICE_EDIT:
        printf("edit %d%s\n", (int)event->edit, event->selects ? " selects" : "");
        break;
    case TW_DEVICE_COMPOSITION:
        printf("composition %g [%s]\n", (double)event->x, event->text);
        break;
    case TW_DEVICE_TOUCH:
        printf("touch %d %s %.0f %.0f\n", event->finger,
               event->cancelled ? "cancelled"
               : event->down    ? "down"
                                : "up",
               (double)event->x, (double)event->y);
        break;
    case TW_DEVICE_MOTION:
        printf("motion %g %g\n", (double)event->x, (double)event->y);
        break;
    case TW_DEVICE_CAPTURE:
        printf("capture %d\n", event->down);
        break;
    case TW_DEVICE_DROP:
        printf("drop %g %g %s\n", (double)event->x, (double)event->y, event->text);
        break;
    case TW_DEVICE_PAD:
        printf("pad %d %d\n", event->pad, event->down);
        break;
    case TW_DEVICE_POINTER_LEFT:
        puts("left");
        break;
    case TW_DEVICE_CLOSE:
        puts("close");
        break;
    default:
        fputs(event->kind == TW_DEVICE_FOCUS     ? "focus"
              : event->kind == TW_DEVICE_VISIBLE ? "visible"
                                                 : "gl",
              stdout);
        printf(" %d\n", event->down);
    }
}

static void obey(tw_backend *backend, tw_control key) {
    tw_color dots[] = {{255, 0, 0, 255},     {0, 255, 0, 255}, {0, 0, 255, 255},
                       {255, 255, 255, 128}, {0, 0, 0, 255},   {0, 0, 0, 0}};
    tw_error error;
    if (key == TW_KEY_F1 || key == TW_KEY_F2) {
        const tw_window_entry entry = {{20, 100, 200, 24},
                                       {60, 102, 2, 20},
                                       "chosen \xE9\x81\xB8",
                                       key == TW_KEY_F1 ? TW_KEYBOARD_TEXT : TW_KEYBOARD_CODE};
        probe.entering = !probe.entering;
        backend->set_text_entry(backend, probe.entering ? &entry : NULL);
    } else if (key == TW_KEY_F3) {
        probe.capturing = !probe.capturing;
        backend->capture_mouse(backend, probe.capturing);
    } else if (key == TW_KEY_F4) {
        backend->copy_text(backend, "copied \xF0\x9F\x9A\x80");
    } else if (key == TW_KEY_F5 && !backend->open_link(backend, "http://127.0.0.1:1/?a=$(b)&c;d", &error)) {
        printf("failed: %s\n", error.message);
    } else if (key == TW_KEY_F6) {
        backend->set_cursor_picture(backend, &(tw_bitmap){dots, 3, 2}, 2, 1);
    }
    if (key >= TW_KEY_F1 && key <= TW_KEY_F6) {
        printf("obeyed F%d in locale %s\n", key - TW_KEY_F1 + 1, setlocale(LC_ALL, NULL));
    }
}

static void print_changes(tw_window_info info) {
    if (info.density != probe.info.density) {
        printf("density %g\n", (double)info.density);
    }
    if (info.width != probe.info.width || info.height != probe.info.height ||
        info.fullscreen != probe.info.fullscreen || info.refresh_rate != probe.info.refresh_rate) {
        printf("window %d %d %s %.0f\n", info.width, info.height, info.fullscreen ? "fullscreen" : "windowed",
               (double)info.refresh_rate);
    }
    probe.info = info;
    for (; probe.quarter_seconds < atomic_load(&probe.mixed) / (TW_AUDIO_RATE / 4); probe.quarter_seconds++) {
        printf("mixed %d\n", probe.quarter_seconds + 1);
    }
    uint64_t click_time = atomic_exchange(&probe.click_time, 0);
    if (click_time != 0) {
        printf("click %.6f\n", (double)click_time / 1e9);
    }
}

static void draw(tw_backend *backend) {
    int width = probe.info.width;
    int height = probe.info.height;
    tw_surface surface;
    if (probe.gl) {
        small_gl gl = small_gl_load(backend);
        for (int part = 0; part < 4; part++) {
            small_gl_fill(&gl, part % 2 * width / 2, part / 2 * (height + 1) / 2, width, height,
                          quarters[1 - part / 2][part % 2]);
        }
        backend->present_gl(backend);
    } else if (backend->lock_pixels(backend, &surface, NULL)) {
        for (int y = 0; y < surface.height; y++) {
            for (int x = 0; x < surface.width; x++) {
                surface.pixels[y * surface.stride + x] = quarters[y >= height / 2][x >= width / 2];
            }
        }
        backend->present_pixels(backend);
    }
}

static bool frame(void *user) {
    tw_backend *backend = user;
    uint64_t start = tw_os_now();
    bool open = true;
    tw_device_event event;
    while (backend->poll(backend, &event)) {
        print_event(&event);
        open &= event.kind != TW_DEVICE_CLOSE;
        if (probe.commands && event.kind == TW_DEVICE_BUTTON && !event.down) {
            obey(backend, event.control);
        }
        if (event.kind == TW_DEVICE_BUTTON && event.control == TW_PAD_A && event.down) {
            backend->rumble(backend, event.pad, 1, 0.5F, 0.25F);
        }
    }
    print_changes(backend->window_info(backend));
    fflush(stdout);
    draw(backend);
    tw_os_sleep_until(start + FRAME_TIME);
    return open;
}

static int finish(void *user) {
    tw_backend *backend = user;
    backend->destroy(backend);
    puts("finished");
    return 0;
}

static bool asked(int argc, char **argv, const char *word) {
    while (--argc > 0 && strcmp(argv[argc], word) != 0) {
    }
    return argc > 0;
}

int main(int argc, char **argv) {
    tw_os_start(argc, &argv);
    tw_error error;
    tw_backend *backend = tw_backend_create_native(&error);
    if (backend == NULL) {
        printf("failed: %s\n", error.message);
        return 1;
    }
    if (asked(argc, argv, "error")) {
        backend->show_error(
            backend, TITLE,
            "The game can't go on: the graphics card has run out of memory. Close other programs, or "
            "start the game with --renderer soft.\n\nsprites/caf\xC3\xA9.png was being loaded.");
        return finish(backend);
    }
    printf("languages %s\n", backend->languages(backend));
    probe.commands = asked(argc, argv, "commands");
    probe.gl = asked(argc, argv, "gl");
    probe.slow = asked(argc, argv, "slow");
    probe.clicks = asked(argc, argv, "clicks");
    tw_window_desc desc = {TITLE,
                           100,
                           60,
                           400,
                           300,
                           probe.gl,
                           asked(argc, argv, "fullscreen"),
                           true,
                           asked(argc, argv, "hide-cursor")};
    if (!backend->open_window(backend, &desc, &error)) {
        printf("failed: %s\n", error.message);
        finish(backend);
        return 1;
    }
    if ((probe.clicks || asked(argc, argv, "tone")) && !backend->open_audio(backend, mix, NULL, &error)) {
        printf("silent: %s\n", error.message);
    }
    return backend->run(backend, (tw_loop_callbacks){frame, finish, backend});
}

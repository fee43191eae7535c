/* Shows the web back end to the browser tests, with no app in between. It prints each event, fills the
 * canvas with four colours, plays a tone, and acts on a few typed characters and on function keys. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "platform/file.h"
#include "platform/os.h"
#include "platform/platform.h"

static struct {
    tw_backend *backend;
    uint32_t phase;
    int status;
    bool done;
    bool has_field;
    char link[200];            /* The first argument. */
    char dropped[TW_MAX_PATH]; /* The last file, until the frame after. */
} probe;

/* 440 Hz on the left at half scale, and 660 Hz on the right at a quarter. */
static void play_tone(void *user, float *samples, int frames) {
    (void)user;
    for (int i = 0; i < frames; i++, samples += 2) {
        double angle = 2 * acos(-1) * probe.phase / TW_AUDIO_RATE;
        samples[0] = (float)(0.5 * sin(440 * angle));
        samples[1] = (float)(0.25 * sin(660 * angle));
        probe.phase = (probe.phase + 1) % TW_AUDIO_RATE;
        if (probe.phase == TW_AUDIO_RATE / 4) {
            puts("mixed");
        }
    }
}

static void user_path(const char *name, char path[TW_MAX_PATH]) {
    char folder[TW_MAX_PATH];
    tw_os_user_folder("probe", folder, NULL);
    tw_os_make_folder(folder, NULL);
    snprintf(path, TW_MAX_PATH, "%.500s/%s", folder, name);
}

static void print_file(const char *label, const char *path) {
    tw_buffer text = {0};
    printf("%s %s\n", label, tw_file_read(path, 100, &text, NULL) ? (const char *)text.bytes : "none");
    tw_buffer_free(&text);
}

static void use_files(uint32_t command) {
    char draft[TW_MAX_PATH];
    char save[TW_MAX_PATH];
    user_path("save.new", draft);
    user_path("savé", save);
    if (command == '1' || command == '2') {
        bool saved =
            tw_file_write(draft, command == '1' ? "one" : "two", 3, NULL) && tw_os_rename(draft, save, NULL);
        printf("saved %d\n", saved);
    } else if (command == '3') {
        printf("drafted %d\n", tw_file_write(save, "half", 4, NULL));
    } else if (command == '0') {
        printf("removed %d\n", tw_os_remove(save, NULL));
    } else {
        print_file("save", save);
    }
}

static void obey(uint32_t command) {
    if (command >= '0' && command <= '3') {
        use_files(command);
    } else if (command == '4') {
        probe.backend->rumble(probe.backend, 1, 1, 0.25F, 0.5F);
    } else if (command == '5') {
        probe.backend->show_error(probe.backend, "Probe", "<i>level.png</i>: not found");
        probe.status = 1;
        probe.done = true;
    } else if (command == '6') {
        FILE *recording = tw_os_open(probe.backend->recording_path, "ab", NULL);
        fputs(", then the crash", recording);
        __builtin_trap();
    } else if (command == '7') {
        probe.done = true;
    }
}

static void open_field(tw_keyboard_kind keyboard, const char *selection) {
    const tw_window_entry entry = {{40, 300, 200, 30}, {100, 305, 1, 20}, selection, keyboard};
    probe.backend->set_text_entry(probe.backend, &entry);
    probe.has_field = true;
}

/* Half-clear orange, with its hot spot a quarter of the way across and half way down. */
static void show_cursor(int side) {
    tw_bitmap picture;
    if (tw_bitmap_create(&picture, side, side, NULL)) {
        tw_bitmap_fill(&picture, (tw_area){0, 0, side, side}, (tw_color){255, 128, 0, 128});
        probe.backend->set_cursor_picture(probe.backend, &picture, side / 4, side / 2);
        tw_bitmap_destroy(&picture);
    }
}

static const char *mark_words(void *user, const char *key) {
    snprintf(user, 200, "<b>%s", key);
    return user;
}

static void press(tw_control key) {
    tw_backend *backend = probe.backend;
    if (key == TW_KEY_F2 || key == TW_KEY_F3) {
        open_field(TW_KEYBOARD_TEXT, key == TW_KEY_F3 ? "<b>né</b>" : "");
    } else if (key == TW_KEY_F4) {
        open_field(TW_KEYBOARD_CODE, "");
    } else if (key == TW_KEY_ESCAPE) {
        backend->set_text_entry(backend, NULL);
        backend->capture_mouse(backend, false);
        backend->set_cursor(backend, TW_CURSOR_HAND);
        probe.has_field = false;
    } else if (key == TW_KEY_F6 || key == TW_KEY_F7) {
        show_cursor(key == TW_KEY_F6 ? 48 : 512);
    } else if (key == TW_KEY_F8) {
        backend->capture_mouse(backend, true);
    } else if (key == TW_KEY_F9) {
        backend->copy_text(backend, "room 日本");
    } else if (key == TW_KEY_PAUSE) {
        printf("link %d\n", backend->open_link(backend, probe.link, NULL));
    } else if (key == TW_KEY_F10) {
        backend->translate_page(backend, &(tw_translator){"ar", true, mark_words, (char[200]){0}});
    } else if (key == TW_PAD_GUIDE) {
        backend->set_fullscreen(backend, true);
    }
}

static void print_drop(const tw_device_event *event) {
    tw_os_file_info info = {0};
    tw_os_stat(event->text, &info);
    char start[8] = "";
    FILE *file = info.folder ? NULL : tw_os_open(event->text, "rb", NULL);
    if (file != NULL) {
        if (fread(start, 1, sizeof start - 1, file) == 0 && ferror(file)) {
            strcpy(start, "unread");
        }
        fclose(file);
    }
    printf(" %g %g %s %.0f [%s]", event->x, event->y, strrchr(event->text, '/') + 1, (double)info.size,
           info.folder ? "folder" : start);
    snprintf(probe.dropped, sizeof probe.dropped, "%s", event->text);
}

static void print_event(const tw_device_event *event) {
    static const char *const names[] = {"button", "axis",    "pointer",     "wheel",  "text",    "pad",
                                        "focus",  "visible", "resize",      "gl",     "close",   "left",
                                        "touch",  "edit",    "composition", "motion", "capture", "drop"};
    static const char *const edits[] = {"none",        "left",       "right",      "up",
                                        "down",        "word_left",  "word_right", "home",
                                        "end",         "backspace",  "delete",     "word_backspace",
                                        "word_delete", "select_all", "enter"};
    printf("%s", (int)event->kind < TW_COUNT(names) ? names[event->kind] : "unknown");
    if (event->kind == TW_DEVICE_BUTTON) {
        printf(" %s %d %s", tw_control_name(event->control), event->pad, event->down ? "down" : "up");
    } else if (event->kind == TW_DEVICE_AXIS) {
        printf(" %d %d %g", event->pad, (int)event->axis, event->x);
    } else if (event->kind == TW_DEVICE_TEXT) {
        printf(" U+%04X", (unsigned)event->codepoint);
    } else if (event->kind == TW_DEVICE_PAD) {
        printf(" %d %s", event->pad, event->down ? "in" : "out");
    } else if (event->kind == TW_DEVICE_TOUCH) {
        printf(" %d %s %g %g", event->finger, event->down ? "down" : "up", event->x, event->y);
    } else if (event->kind == TW_DEVICE_EDIT) {
        printf(" %s%s", edits[event->edit], event->selects ? " selects" : "");
    } else if (event->kind == TW_DEVICE_COMPOSITION) {
        printf(" [%s] %g", event->text, event->x);
    } else if (event->kind == TW_DEVICE_DROP) {
        print_drop(event);
    } else if (event->kind == TW_DEVICE_MOTION || event->kind == TW_DEVICE_POINTER ||
               event->kind == TW_DEVICE_WHEEL || event->kind == TW_DEVICE_RESIZE) {
        printf(" %g %g", event->x, event->y);
    } else {
        printf(" %d", event->down);
    }
    printf("%s%s\n", event->cancelled ? " cancelled" : "", event->by_finger ? " by finger" : "");
}

static void print_window(void) {
    tw_window_info window = probe.backend->window_info(probe.backend);
    printf("window %d %d density %.3g unsafe %d %d %d %d\n", window.width, window.height, window.density,
           window.unsafe.left, window.unsafe.top, window.unsafe.right, window.unsafe.bottom);
}

static void draw(void) {
    static const uint32_t quarters[2][2] = {{0xC02010, 0x10C020}, {0x2010C0, 0x7F808080}};
    tw_surface surface;
    if (!probe.backend->lock_pixels(probe.backend, &surface, NULL)) {
        return;
    }
    for (int y = 0; y < surface.height; y++) {
        for (int x = 0; x < surface.width; x++) {
            surface.pixels[y * surface.stride + x] =
                quarters[2 * y >= surface.height][2 * x >= surface.width];
        }
    }
    probe.backend->present_pixels(probe.backend);
}

static bool frame(void *user) {
    (void)user;
    if (probe.dropped[0] != '\0') {
        printf("still there %d\n", tw_os_stat(probe.dropped, &(tw_os_file_info){0}));
        probe.dropped[0] = '\0';
    }
    tw_device_event event;
    while (probe.backend->poll(probe.backend, &event)) {
        print_event(&event);
        if (event.kind == TW_DEVICE_TEXT && !probe.has_field) {
            obey(event.codepoint);
        } else if (event.kind == TW_DEVICE_RESIZE) {
            print_window();
        } else if (event.kind == TW_DEVICE_CLOSE) {
            use_files('2');
        } else if (event.kind == TW_DEVICE_BUTTON && event.down) {
            press(event.control);
        }
    }
    draw();
    return !probe.done;
}

static int finish(void *user) {
    (void)user;
    probe.backend->destroy(probe.backend);
    return probe.status;
}

int main(int argc, char **argv) {
    char folder[TW_MAX_PATH];
    char asset[2 * TW_MAX_PATH];
    tw_os_program_folder(folder, NULL);
    snprintf(asset, sizeof asset, "%s/page_probe.assets/a folder/é.txt", folder);
    print_file("asset", asset);
    for (int i = 1; i < argc; i++) {
        printf("argument %s\n", argv[i]);
    }

    snprintf(probe.link, sizeof probe.link, "%s", argc > 1 ? argv[1] : "http://");

    tw_error error;
    probe.backend = tw_backend_create_native(&error);
    tw_window_desc window = {.title = "<b>Probe</b> & é",
                             .width = 320,
                             .height = 180,
                             .refuses_drops = strcmp(probe.link, "no drops") == 0};
    if (probe.backend == NULL || !probe.backend->open_window(probe.backend, &window, &error) ||
        !probe.backend->open_audio(probe.backend, play_tone, NULL, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("languages %s\n", probe.backend->languages(probe.backend));
    print_window();
    use_files(0);
    tw_file_write(probe.backend->recording_path, "the start", 9, NULL);
    return probe.backend->run(probe.backend, (tw_loop_callbacks){frame, finish});
}

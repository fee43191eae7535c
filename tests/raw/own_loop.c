/* `own_loop gfx|pixels|gl|game` owns its loop, shows red on the left and green on the right by that means,
 * and prints what it gets. A window refuses the first request to close. Q ends it with status 3. */
#define TW_NO_MAIN
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <tickwell/tickwell.h>

#define LEFT TW_RGB(0xff0000)
#define RIGHT TW_RGB(0x00ff00)

enum { SCISSOR_TEST = 0x0C11, COLOR_BUFFER_BIT = 0x4000, FRAMEBUFFER = 0x8D40 };

typedef struct {
    uint32_t unused;
} State;

static void draw(tw_gfx *gfx) {
    tw_draw_rect(gfx, (tw_rect){-480, -270, 480, 540}, LEFT);
    tw_draw_rect(gfx, (tw_rect){0, -270, 480, 540}, RIGHT);
}

static void update(tw_sim *sim) {
    if (tw_key_pressed(sim, TW_KEY_A)) {
        puts("button a 1");
    }
    if (tw_key_pressed(sim, TW_KEY_Q)) {
        tw_quit(sim);
    }
}

TW_GAME(State, .title = "Own loop", .update = update, .draw = draw)

#define GL(name, parameters) ((void(*) parameters)tw_window_gl_function(window, #name))

static void draw_with_gl(tw_window *window) {
    const tw_vec2 size = tw_window_size(window);
    GL(glEnable, (unsigned))(SCISSOR_TEST);
    for (int side = 0; side < 2; side++) {
        GL(glScissor, (int, int, int, int))(side * (int)size.x / 2, 0, (int)size.x, (int)size.y);
        GL(glClearColor, (float, float, float, float))((float)(1 - side), (float)side, 0, 1);
        GL(glClear, (unsigned))(COLOR_BUFFER_BIT);
    }
}

/* By a function that the engine itself has no use for. */
static void print_depth_bits(tw_window *window, bool is_web) {
    enum { DEPTH = 0x1801, DEPTH_SIZE = 0x8216, DEPTH_BITS = 0x0D56 };
    int bits = 0;
    int64_t wide_bits = 0;
    if (is_web) {
        GL(glGetInteger64v, (unsigned, int64_t *))(DEPTH_BITS, &wide_bits);
    } else {
        GL(glGetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *))
        (FRAMEBUFFER, DEPTH, DEPTH_SIZE, &bits);
    }
    printf("depth %d\n", bits + (int)wide_bits);
}

static void print_native(tw_native_window native) {
    printf("native %d %" PRIu64 " %d %s\n", (int)native.kind, native.id,
           native.display != NULL || native.handle != NULL, native.selector != NULL ? native.selector : "-");
}

static void print_event(tw_device_event event) {
    static const char *const kinds[] = {"button", "axis",    "pointer", "wheel", "text",  "pad",
                                        "focus",  "visible", "resize",  "gl",    "close", "left"};
    if (event.kind == TW_DEVICE_BUTTON) {
        printf("button %s %d\n", tw_control_name(event.control), event.down);
    } else if ((int)event.kind < TW_COUNT(kinds)) {
        printf("%s %.0f %.0f %u\n", kinds[event.kind], event.x, event.y,
               (unsigned)event.codepoint + event.down);
    }
}

static int run_window(tw_window_kind kind) {
    tw_window *window = tw_window_open(&(tw_window_config){"Own loop", .kind = kind, .confirms_close = true});
    print_native(tw_window_native(window));
    if (kind == TW_WINDOW_GL && tw_window_failure(window) == NULL) {
        print_depth_bits(window, tw_window_native(window).kind == TW_NATIVE_CANVAS);
    }
    int closes = 0;
    bool quit = false;
    while (closes < 2 && !quit && tw_window_next_frame(window)) {
        for (tw_device_event event; tw_window_poll(window, &event);) {
            print_event(event);
            closes += event.kind == TW_DEVICE_CLOSE;
        }
        quit = tw_window_pressed(window, TW_KEY_Q);
        if (kind == TW_WINDOW_GFX) {
            draw(tw_window_gfx(window));
        } else if (kind == TW_WINDOW_PIXELS) {
            tw_window_put_pixels(window, &(tw_bitmap){(tw_color[]){LEFT, RIGHT}, 2, 1});
        } else {
            draw_with_gl(window);
        }
        fflush(stdout);
    }
    const int status = tw_window_close(window);
    return quit ? 3 : status;
}

static int run_game(int argc, char **argv) {
    tw_runner *runner = tw_runner_open(tw_this_game(), argc, argv);
    print_native(tw_runner_native(runner));
    while (tw_runner_next_frame(runner)) {
        fflush(stdout);
    }
    puts("after the loop");
    return tw_runner_close(runner);
}

int main(int argc, char **argv) {
    const char *means = argc > 1 ? argv[1] : "gfx";
    if (strcmp(means, "game") == 0) {
        return run_game(1, argv);
    }
    return run_window(strcmp(means, "gl") == 0       ? TW_WINDOW_GL
                      : strcmp(means, "pixels") == 0 ? TW_WINDOW_PIXELS
                                                     : TW_WINDOW_GFX);
}

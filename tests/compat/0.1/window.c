/* A program that owns its loop: a window of each kind, and then a whole game. */
#define TW_NO_MAIN
#include "expect.h"

static void driven_window(int argc, char **argv) {
    const tw_window_config config = {"Driven", .width = 320, .height = 180};
    tw_window *window = tw_window_open_with_flags(&config, argc, argv);
    int presses = 0;
    while (tw_window_next_frame(window)) {
        tw_device_event event;
        while (tw_window_poll(window, &event)) {
            presses += event.kind == TW_DEVICE_BUTTON && event.control == TW_KEY_A && event.down;
        }
        if (tw_window_pressed(window, TW_KEY_A)) {
            presses++;
            EXPECT(tw_window_down(window, TW_KEY_A) && is_at(tw_window_pointer(window), 30, 20));
            EXPECT(near(tw_window_dt(window), 1 / 60.0) && tw_window_native(window).kind == TW_NATIVE_NONE);
        }
        tw_draw_circle(tw_window_gfx(window), tw_v2(0, 0), 5, TW_RED);
    }
    EXPECT(presses == 2 && tw_window_failure(window) == NULL && tw_window_close(window) == 0);
}

static void pixel_window(void) {
    const tw_window_config config = {"Pixels", 320, 180, .kind = TW_WINDOW_PIXELS};
    tw_window *window = tw_window_open(&config);
    EXPECT(tw_window_next_frame(window));
    tw_window_put_pixels(window, &(tw_bitmap){&TW_RED, 1, 1});
    EXPECT(is_at(tw_window_to_canvas(window, tw_vec2_scale(tw_window_size(window), 0.5f)), 160, 90));
    tw_window_set_fullscreen(window, false);
    tw_window_rumble(window, 0, 0, 0, 0);
    EXPECT(tw_window_close(window) == 0);
}

static void gl_window(void) {
    const tw_window_config config = {"GL", .kind = TW_WINDOW_GL};
    tw_window *window = tw_window_open(&config);
    EXPECT(tw_window_next_frame(window) && tw_window_gl_function(window, "glClear") != NULL);
    EXPECT(tw_window_close(window) == 0);
}

static void update(tw_sim *sim) {
    *(int32_t *)tw_state(sim) += tw_pressed(sim, 0, "left");
}

TW_GAME(int32_t, .update = update)

static void stepped_game(int argc, char **argv) {
    tw_runner *runner = tw_runner_open(tw_this_game(), argc, argv);
    while (tw_runner_next_frame(runner)) {
        EXPECT(tw_tick(tw_runner_sim(runner)) <= 5);
    }
    const int32_t presses = *(const int32_t *)tw_state(tw_runner_sim(runner));
    EXPECT(presses == 1 && tw_runner_native(runner).kind == TW_NATIVE_NONE && tw_runner_close(runner) == 0);
}

int main(int argc, char **argv) {
    driven_window(argc, argv);
    pixel_window();
    gl_window();
    stepped_game(argc, argv);
    puts("passed");
    return 0;
}

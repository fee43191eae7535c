/* Window programs, raw pixels and stepped games, headless. */
#include "support/support.h"

#include <string.h>

#include "formats/picture.h"
#include "platform/file.h"
#include "platform/os.h"

enum { WIDTH = 37, HEIGHT = 35 };

#define ARGUMENTS(...)                                                             \
    TW_COUNT(((const char *[]){"test", __VA_ARGS__})), (char **)(const char *[]) { \
        "test", __VA_ARGS__                                                        \
    }
#define assert_color(actual, expected) assert_memory_equal(&(actual), &(expected), sizeof(tw_color))

static void write_input(const char *text) {
    assert_true(tw_file_write("input.txt", text, strlen(text), NULL));
}

static tw_bitmap read_shot(void) {
    tw_buffer file = {0};
    tw_bitmap shot;
    assert_true(tw_file_read("shot.png", 1 << 20, &file, NULL));
    assert_true(tw_picture_decode("shot.png", file.bytes, file.size, &shot, NULL));
    assert_true(tw_os_remove("shot.png", NULL));
    tw_buffer_free(&file);
    return shot;
}

TEST(events_arrive_in_their_frame_and_a_close_ends_the_loop_after_it) {
    write_input("1 down a\n1 down b\n1 up b\n2 pointer 30 20\n3 focus lost\n4 close\n");
    tw_window *window =
        tw_window_open_with_flags(&(tw_window_config){.kind = TW_WINDOW_PIXELS},
                                  ARGUMENTS("--headless", "--input", "input.txt", "--ticks=99"));
    const int counts[] = {0, 3, 1, 1, 1};
    int frame = 0;
    for (; tw_window_next_frame(window); frame++) {
        int count = 0;
        for (tw_device_event event; tw_window_poll(window, &event); count++) {
            assert_int_equal(event.kind == TW_DEVICE_CLOSE, frame == 4);
        }
        assert_true(frame < TW_COUNT(counts) && count == counts[frame]);
        assert_int_equal(tw_window_down(window, TW_KEY_A), frame == 1 || frame == 2);
        assert_int_equal(tw_window_pressed(window, TW_KEY_B), frame == 1);
        assert_false(tw_window_down(window, TW_KEY_B));
        assert_near(tw_window_pointer(window).x, frame >= 2 ? 30 : 0, 0.001);
        assert_near(tw_window_dt(window), 1.0 / 60, 1e-6);
    }
    assert_int_equal(frame, 5);
    assert_false(tw_window_next_frame(window));
    assert_int_equal(tw_window_native(window).kind, TW_NATIVE_NONE);
    assert_int_equal(tw_window_close(window), 0);
}

static void assert_fails(tw_window *window, const char *cause, int status) {
    assert_contains(tw_window_failure(window), cause);
    assert_false(tw_window_next_frame(window));
    assert_true(tw_window_size(window).x == 0);
    assert_int_equal(tw_window_close(window), status);
}

TEST(a_window_that_fails_has_no_frames_and_says_why) {
    const size_t bytes = tw_memory_used().bytes;
    assert_fails(tw_window_open_with_flags(NULL, ARGUMENTS("--replay", "run.twr")), "no flag \"--replay\"",
                 2);
    assert_fails(tw_window_open_with_flags(NULL, ARGUMENTS("--ticks", "0")), "1 or more", 2);
    assert_fails(tw_window_open_with_flags(NULL, ARGUMENTS("--input", "absent.txt")), "absent.txt", 1);
    assert_fails(tw_window_open_with_flags(&(tw_window_config){.width = -3}, ARGUMENTS("--headless")),
                 "-3x540", 1);
    assert_int_equal(tw_memory_used().bytes, bytes);
}

TEST(damaged_assets_end_the_loop_after_a_frame_that_can_still_be_drawn) {
    char folder[TW_MAX_PATH];
    char path[2 * TW_MAX_PATH];
    assert_true(tw_os_program_folder(folder, NULL));
    snprintf(path, sizeof path, "%s/damaged_window.assets.zip", folder);
    assert_true(tw_file_write(path, "no zip", 6, NULL));
    tw_window *window =
        tw_window_open_with_flags(&(tw_window_config){.name = "damaged_window"}, ARGUMENTS("--headless"));
    assert_true(tw_window_next_frame(window));
    tw_gfx *gfx = tw_window_gfx(window);
    tw_draw_sprite(gfx, &TW_SPRITE(tw_sheet_named(gfx, "ship.png")));
    tw_draw_text(gfx, &TW_TEXT(.font = "font.ttf"), "Text");
    assert_false(tw_window_next_frame(window));
    assert_contains(tw_window_failure(window), "damaged_window.assets.zip");
    assert_int_equal(tw_window_close(window), 1);
}

TEST(pixels_are_fitted_to_the_window_between_black_bars) {
    tw_color pixels[] = {TW_RED, TW_GREEN, TW_BLUE, TW_RGBA(255, 255, 255, 0)};
    tw_window *window = tw_window_open_with_flags(&(tw_window_config){NULL, 10, 6, TW_WINDOW_PIXELS},
                                                  ARGUMENTS("--headless", "--screenshot", "shot.png"));
    /* Leaving the loop by oneself must save the picture too. */
    assert_true(tw_window_next_frame(window));
    tw_window_put_pixels(window, &(tw_bitmap){pixels, 2, 2});
    assert_int_equal(tw_window_close(window), 0);
    tw_bitmap shot = read_shot();
    pixels[3] = TW_WHITE;
    for (int i = 0; i < 60; i++) {
        const int x = i % 10 - 2;
        const tw_color expected = x < 0 || x >= 6 ? TW_BLACK : pixels[i / 30 * 2 + x / 3];
        assert_color(shot.pixels[i], expected);
    }
    tw_bitmap_destroy(&shot);
}

TEST(a_programs_own_gl_is_in_the_screenshot) {
    tw_window *window =
        tw_window_open_with_flags(&(tw_window_config){NULL, 4, 4, TW_WINDOW_GL},
                                  ARGUMENTS("--headless", "--ticks=2", "--screenshot=shot.png"));
    while (tw_window_next_frame(window)) {
        ((void (*)(float, float, float, float))tw_window_gl_function(window, "glClearColor"))(0, 1, 1, 1);
        ((void (*)(unsigned))tw_window_gl_function(window, "glClear"))(0x4000);
    }
    assert_int_equal(tw_window_close(window), 0);
    tw_bitmap shot = read_shot();
    assert_color(shot.pixels[5], TW_RGB(0x00ffff));
    tw_bitmap_destroy(&shot);
}

/* With every alpha, which must be ignored. */
static tw_color pattern(int pixel, int frame) {
    return TW_RGBA(pixel * 7 + frame, pixel / 3, 255 - pixel - frame, pixel * 5);
}

static void draw_pattern(tw_gfx *gfx, int frame) {
    const tw_camera camera = {{100, 100}};
    tw_set_camera(gfx, &camera);
    tw_draw_rect(gfx, (tw_rect){0, 0, 200, 200}, TW_YELLOW);
    tw_bitmap screen = tw_draw_pixels(gfx);
    assert_true(screen.width == WIDTH && screen.height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        screen.pixels[i] = pattern(i, frame);
    }
    tw_set_picture(tw_sim_of(gfx), "frames", &(tw_bitmap){(tw_color[]){TW_GREEN, TW_BLUE}, 2, 1});
    tw_blit_desc blit = tw_frame_blit(gfx, tw_sheet_named(gfx, "frames"), 1);
    blit.x = 3;
    tw_bitmap_blit(&screen, &blit);
    /* The camera is as it was: this is the middle pixel. */
    tw_draw_rect(gfx, (tw_rect){99.5f, 99.5f, 1, 1}, TW_RED);
}

static void shows_raw_pixels(const char *renderer, bool pixel_perfect, int frames) {
    static const tw_asset assets[] = {{"frames", 1, 1, .made = true}};
    tw_window *window = tw_window_open_with_flags(
        &(tw_window_config){NULL, WIDTH, HEIGHT, .pixel_perfect = pixel_perfect, .assets = TW_TABLE(assets)},
        ARGUMENTS("--headless", "--renderer", renderer, "--screenshot", "shot.png"));
    uint64_t allocations = 0;
    for (int frame = 1; frame <= frames && tw_window_next_frame(window); frame++) {
        assert_true(frame <= 2 || tw_memory_used().allocations == allocations);
        allocations = tw_memory_used().allocations;
        draw_pattern(tw_window_gfx(window), frame);
        assert_near(tw_time(tw_window_gfx(window)), frame / 60.0, 1e-5);
    }
    assert_int_equal(tw_window_close(window), 0);
    tw_bitmap shot = read_shot();
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        tw_color expected = i == 3 ? TW_BLUE : i == WIDTH * HEIGHT / 2 ? TW_RED : pattern(i, frames);
        expected.a = 255;
        assert_color(shot.pixels[i], expected);
    }
    tw_bitmap_destroy(&shot);
}

TEST(raw_pixels_are_shown_exactly_in_the_order_of_drawing_and_allocate_nothing) {
    shows_raw_pixels("soft", false, 1);
    shows_raw_pixels("soft", false, 6);
    shows_raw_pixels("soft", true, 6);
    shows_raw_pixels("gl", false, 1);
    shows_raw_pixels("gl", true, 6);
}

static void count_messages(tw_sim *sim) {
    *(uint32_t *)tw_state(sim) += tw_message_at(sim, 0) != NULL;
}

static uint32_t messages_in(tw_runner *runner, bool sends) {
    while (tw_runner_next_frame(runner)) {
        assert_true(!sends || tw_sim_send_message(tw_runner_sim(runner), "from the loop", NULL, 0));
    }
    const uint32_t count = *(uint32_t *)tw_state(tw_runner_sim(runner));
    assert_int_equal(tw_tick(tw_runner_sim(runner)), 200);
    assert_int_equal(tw_runner_close(runner), 0);
    return count;
}

TEST(a_stepped_game_records_the_messages_that_its_loop_sends) {
    const tw_game game = {.update = count_messages, .state_size = sizeof(uint32_t)};
    const uint32_t sent =
        messages_in(tw_runner_open(&game, ARGUMENTS("--headless", "--ticks=200", "--record=run.twr")), true);
    assert_true(sent > 0);
    assert_int_equal(messages_in(tw_runner_open(&game, ARGUMENTS("--headless", "--replay=run.twr")), false),
                     sent);

    tw_runner *wrong = tw_runner_open(&game, ARGUMENTS("--wrong"));
    assert_false(tw_runner_next_frame(wrong));
    assert_null(tw_runner_sim(wrong));
    assert_int_equal(tw_runner_close(wrong), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_arrive_in_their_frame_and_a_close_ends_the_loop_after_it),
        cmocka_unit_test(a_window_that_fails_has_no_frames_and_says_why),
        cmocka_unit_test(damaged_assets_end_the_loop_after_a_frame_that_can_still_be_drawn),
        cmocka_unit_test(pixels_are_fitted_to_the_window_between_black_bars),
        cmocka_unit_test(a_programs_own_gl_is_in_the_screenshot),
        cmocka_unit_test(raw_pixels_are_shown_exactly_in_the_order_of_drawing_and_allocate_nothing),
        cmocka_unit_test(a_stepped_game_records_the_messages_that_its_loop_sends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The same things for a program with a loop of its own. */
#include "screen/desk.h"

#include "app/window.h"

static tw_window *open_window(tw_window_config config, int width, int height) {
    config.width = 40;
    config.height = 20;
    tw_window *window = tw_window_create(&config);
    window->has_gl = false;
    window->asked_shape = (tw_window_shape){width, height};
    tw_window_start(window, open_desk(), NULL);
    assert_true(tw_window_next_frame(window));
    return window;
}

TEST(it_gets_fingers_and_motion_and_only_if_it_asks_files) {
    for (int asks = 0; asks < 2; asks++) {
        tw_window *window = open_window((tw_window_config){.takes_drops = asks, .widens = true}, 120, 40);
        assert_int_equal(desk.opened.refuses_drops, !asks);
        give((tw_device_event){TW_DEVICE_TOUCH, .down = true, .x = 10, .finger = 1});
        give((tw_device_event){TW_DEVICE_MOTION, .x = 6, .y = -2});
        give((tw_device_event){TW_DEVICE_DROP, .text = "folder/a.txt"});
        give((tw_device_event){TW_DEVICE_COMPOSITION, .text = "other"});
        assert_true(tw_window_next_frame(window));
        tw_device_event event;
        assert_true(tw_window_poll(window, &event) && event.finger == 1);
        assert_near(tw_window_to_canvas(window, tw_v2(event.x, event.y)).x, -5, 0);
        assert_true(tw_window_poll(window, &event) && tw_window_poll(window, &event));
        assert_string_equal(event.text, asks ? "folder/a.txt" : "other");
        assert_true(tw_window_mouse_motion(window).x == 3 && tw_window_mouse_motion(window).y == -1);
        assert_true(tw_screen_area(tw_window_gfx(window)).x == -10 && tw_uses_touch(tw_window_gfx(window)));
        assert_true(tw_window_next_frame(window) && tw_window_mouse_motion(window).x == 0);
        assert_int_equal(tw_window_close(window), 0);
    }
}

TEST(its_cursor_is_a_copy_that_grows_smoothly_with_the_canvas) {
    tw_window *window = open_window((tw_window_config){.kind = TW_WINDOW_PIXELS}, 80, 40);
    tw_color pixels[] = {TW_WHITE, TW_RGB(0xff0000), TW_RGBA(0, 255, 0, 0)};
    tw_window_set_cursor_picture(window, &(tw_bitmap){pixels, 3, 1}, &(tw_area){1, 0, 2, 1}, tw_v2(1, 0));
    tw_window_capture_mouse(window, true);
    pixels[1] = TW_BLACK;
    assert_true(tw_window_next_frame(window));
    assert_true(desk.is_captured && desk.picture_side == 4 && desk.hot_x == 3);
    const tw_color expected[] = {{255, 0, 0, 255}, {255, 0, 0, 191}, {255, 0, 0, 64}, {0}};
    assert_memory_equal(desk.picture, expected, sizeof expected);
    desk.window = (tw_window_info){20, 10};
    assert_true(tw_window_next_frame(window) && desk.picture_side == 1 && desk.picture[0].a == 128);
    tw_window_set_cursor(window, TW_CURSOR_TEXT);
    tw_window_capture_mouse(window, false);
    assert_true(tw_window_next_frame(window));
    assert_true(!desk.is_captured && !desk.has_picture && desk.shape == TW_CURSOR_TEXT);
    assert_int_equal(tw_window_close(window), 0);
}

TEST(a_field_is_open_in_the_frames_that_show_it) {
    const tw_text_entry entry = {.caret = {5, 6, 0, 7}, .selection = "chosen"};
    tw_window *window = open_window((tw_window_config){0}, 80, 40);
    tw_show_text_entry(tw_window_gfx(window), &entry);
    give((tw_device_event){TW_DEVICE_COMPOSITION, .x = 3, .text = "にほ"});
    assert_true(tw_window_next_frame(window));
    assert_true(desk.has_entry && desk.caret.x == 10 && desk.caret.height == 14);
    assert_string_equal(desk.selection, "chosen");
    assert_string_equal(tw_composition_of(tw_window_gfx(window)).text, "にほ");
    assert_true(tw_window_next_frame(window) && !desk.has_entry);
    assert_string_equal(tw_composition_of(tw_window_gfx(window)).text, "");
    tw_window_show_text_entry(window, &entry);
    tw_window_copy_text(window, "copied");
    assert_true(tw_window_next_frame(window) && desk.has_entry);
    assert_string_equal(desk.copied, "copied");
    assert_int_equal(tw_window_close(window), 0);
}

TEST(its_links_keep_to_the_same_rules) {
    tw_window *window = open_window((tw_window_config){.kind = TW_WINDOW_PIXELS}, 40, 20);
    assert_false(tw_window_open_link(window, "https://example.com"));
    press(TW_KEY_L);
    assert_true(tw_window_next_frame(window));
    assert_false(tw_window_open_link(window, "file:///notes.txt"));
    assert_true(tw_window_open_link(window, "https://example.com"));
    assert_false(tw_window_open_link(window, "https://example.com"));
    assert_int_equal(desk.links, 1);
    assert_int_equal(tw_window_close(window), 0);
}

TEST(its_pixels_fill_a_small_window_evenly) {
    tw_window *window =
        open_window((tw_window_config){.kind = TW_WINDOW_PIXELS, .pixel_perfect = true}, 5, 3);
    tw_window_put_pixels(window, &(tw_bitmap){(tw_color[]){TW_RGB(0xff0000), TW_RGB(0x0000ff)}, 2, 1});
    const uint32_t expected[] = {0xffff0000, 0xffff0000, 0xff800080, 0xff0000ff, 0xff0000ff};
    assert_memory_equal(window->surface.pixels, expected, sizeof expected);
    assert_int_equal(tw_window_close(window), 0);
}

int run_host_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_gets_fingers_and_motion_and_only_if_it_asks_files),
        SCRATCH_TEST(its_cursor_is_a_copy_that_grows_smoothly_with_the_canvas),
        SCRATCH_TEST(a_field_is_open_in_the_frames_that_show_it),
        SCRATCH_TEST(its_links_keep_to_the_same_rules),
        SCRATCH_TEST(its_pixels_fill_a_small_window_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Where a canvas of 320 by 180 lies in windows of many shapes. */
#include "screen/fit.h"

#include "app/flags.h"
#include "data/fit.h"

enum { SMOOTH = 0, PIXELS = 1, WIDENS = 2 };

/* 844 by 390 CSS pixels. */
static const tw_window_shape PHONE = {2532, 1170, {141, 0, 141, 63}, 3};
static const tw_window_shape UPRIGHT = {1170, 2532, {0, 141, 0, 102}, 3};

void check_rect(tw_rect actual, tw_rect expected, const char *file, int line) {
    check_near(actual.x, expected.x, 0.01, file, line);
    check_near(actual.y, expected.y, 0.01, file, line);
    check_near(actual.width, expected.width, 0.01, file, line);
    check_near(actual.height, expected.height, 0.01, file, line);
}

static tw_fit fit(int rules, tw_window_shape window) {
    return tw_fit_canvas((tw_canvas_rules){{320, 180}, rules & PIXELS, rules & WIDENS}, window);
}

static tw_rect box_of(tw_fit placed) {
    return (tw_rect){placed.box.x, placed.box.y, placed.box.width, placed.box.height};
}

static tw_rect box_in(int rules, int width, int height) {
    return box_of(fit(rules, (tw_window_shape){width, height, .density = 1}));
}

static tw_rect shown_of(tw_fit placed) {
    return tw_canvas_and(placed.canvas, placed.beyond);
}

static tw_rect safe_of(tw_fit placed) {
    return tw_canvas_and(placed.canvas, placed.safely_beyond);
}

TEST(on_a_desktop_the_canvas_is_centred_and_pixels_are_whole) {
    assert_rect(box_in(PIXELS, 1920, 1080), 0, 0, 1920, 1080);
    assert_rect(box_in(PIXELS, 1366, 768), 43, 24, 1280, 720);
    assert_rect(box_in(PIXELS, 800, 450), 80, 45, 640, 360);
    assert_rect(box_in(PIXELS, 700, 400), 30, 20, 640, 360);
    assert_rect(box_in(PIXELS, 500, 1000), 90, 410, 320, 180);
    assert_rect(box_of(fit(PIXELS, (tw_window_shape){2880, 1500, .density = 2})), 160, 30, 2560, 1440);
    assert_rect(box_in(SMOOTH, 800, 800), 0, 175, 800, 450);
    assert_rect(box_in(SMOOTH, 0, 0), 0, 0, 0, 0);
}

TEST(a_pixel_perfect_game_fills_a_small_window) {
    assert_rect(box_in(PIXELS, 160, 200), 0, 55, 160, 90);
    assert_rect(box_in(PIXELS, 600, 270), 60, 0, 480, 270);
    assert_rect(box_in(PIXELS, 1, 1), 0, 0, 1, 1);
}

TEST(on_a_phone_it_fills_the_safe_area_and_leaves_room_below_when_upright) {
    for (int rules = SMOOTH; rules <= PIXELS; rules++) {
        assert_rect(box_of(fit(rules, PHONE)), 282, 0, 1968, 1107);
        assert_rect(box_of(fit(rules, UPRIGHT)), 0, 141 + 407, 1170, 658);
        assert_rect(safe_of(fit(rules, PHONE)), 0, 0, 320, 180);
    }
}

TEST(the_window_that_imitates_a_phone_fits_a_laptop_and_has_the_phones_picture) {
    tw_flags flags;
    assert_true(
        tw_flags_parse(&flags, 2, (char *[]){(char[]){"game"}, (char[]){"--window=phone-upright"}}, NULL));
    assert_true(flags.window.width == 390 && flags.window.height == 844);
    assert_rect(box_of(fit(PIXELS, flags.window)), 0, 47 + 136, 390, 219);
}

TEST(a_canvas_widens_to_the_window_and_at_most_to_twice_its_size) {
    assert_rect(shown_of(fit(WIDENS, (tw_window_shape){1000, 360})), -90, 0, 500, 180);
    assert_rect(shown_of(fit(WIDENS, (tw_window_shape){640, 480})), 0, -30, 320, 240);
    assert_rect(shown_of(fit(WIDENS, (tw_window_shape){2000, 360})), -160, 0, 640, 180);
    assert_rect(box_in(WIDENS, 2000, 360), 360, 0, 1280, 360);
    /* At four times, 43 and 24 pixels are left at each side. */
    assert_rect(shown_of(fit(WIDENS | PIXELS, (tw_window_shape){1366, 768})), -11, -6, 342, 192);
    assert_rect(safe_of(fit(WIDENS | PIXELS, (tw_window_shape){1366, 768})), -10, -6, 340, 192);
    assert_rect(box_in(WIDENS | PIXELS, 1366, 768), -1, 0, 1368, 768);
}

TEST(a_canvas_that_widens_goes_under_a_notch_and_its_safe_area_does_not) {
    const tw_fit placed = fit(WIDENS, PHONE);
    assert_rect(box_of(placed), 0, 0, 2532, 1170);
    assert_rect(placed.inner, 338, 63, 1856, 1044);
    assert_rect(safe_of(placed), -33, -10, 386, 190);
}

static bool holds(tw_rect outer, tw_rect inner, float slack) {
    outer = tw_rect_grow(outer, slack);
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

TEST(in_any_window_the_canvas_is_safe_and_in_the_middle_and_places_convert_both_ways) {
    tw_random random = tw_random_seeded(1);
    for (int i = 0; i < 4000; i++) {
        const tw_vec2 size = tw_random_point(&random, (tw_rect){200, 200, 3000, 3000});
        const tw_vec2 before = tw_random_point(&random, (tw_rect){0, 0, i % 3 * 30, i % 3 * 30});
        const tw_vec2 after = tw_random_point(&random, (tw_rect){0, 0, i % 3 * 30, i % 3 * 30});
        const tw_edges unsafe = {(int)before.x, (int)before.y, (int)after.x, (int)after.y};
        const tw_window_shape window = {(int)size.x, (int)size.y, unsafe, i % 5};
        const tw_fit placed = fit(i % 4, window);
        const tw_rect safe = safe_of(placed);
        const tw_area pixels = tw_fit_area_to_pixels(&placed, safe);
        const tw_rect room = {unsafe.left, unsafe.top, window.width - unsafe.left - unsafe.right,
                              window.height - unsafe.top - unsafe.bottom};
        assert_true(holds(room, (tw_rect){pixels.x, pixels.y, pixels.width, pixels.height}, 1));
        assert_true(holds(safe, (tw_rect){0, 0, 320, 180}, 0) && holds(shown_of(placed), safe, 0.001f));
        assert_true(tw_vec2_distance(tw_rect_center(placed.inner), tw_rect_center(box_of(placed))) < 1);
        const bool may_widen = (i & WIDENS) != 0 && shown_of(placed).width < 636;
        assert_true(!may_widen || (placed.box.x <= 0 && placed.box.x + placed.box.width >= window.width));
        assert_true(tw_vec2_distance(tw_fit_to_pixels(&placed, tw_fit_to_canvas(&placed, size)), size) <
                    0.01f);
    }
}

TEST(a_notch_that_leaves_no_room_is_ignored) {
    assert_rect(box_of(fit(SMOOTH, (tw_window_shape){640, 360, {700, -5, 0, 0}})), 0, 0, 640, 360);
}

int run_fit_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_desktop_the_canvas_is_centred_and_pixels_are_whole),
        cmocka_unit_test(a_pixel_perfect_game_fills_a_small_window),
        cmocka_unit_test(on_a_phone_it_fills_the_safe_area_and_leaves_room_below_when_upright),
        cmocka_unit_test(the_window_that_imitates_a_phone_fits_a_laptop_and_has_the_phones_picture),
        cmocka_unit_test(a_canvas_widens_to_the_window_and_at_most_to_twice_its_size),
        cmocka_unit_test(a_canvas_that_widens_goes_under_a_notch_and_its_safe_area_does_not),
        cmocka_unit_test(in_any_window_the_canvas_is_safe_and_in_the_middle_and_places_convert_both_ways),
        cmocka_unit_test(a_notch_that_leaves_no_room_is_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/support.h"

#include "app/pacer.h"

static const double second = 1e9;

/* Runs a minute of frames that each wake up to `jitter` seconds late. Returns the most that one frame's step
 * of game time differs from the display's, in seconds. */
static double worst_unevenness(double refresh_rate, double jitter) {
    tw_pacer pacer;
    tw_pacer_start(&pacer, 60, 0);
    tw_random random = {0};
    int frames = (int)(60 * refresh_rate);
    int ticks = 0;
    double shown = 0;
    double worst = 0;
    for (int frame = 1; frame <= frames; frame++) {
        double now = frame / refresh_rate + tw_random_float(&random, 0, (float)jitter);
        ticks += tw_pacer_ticks(&pacer, (uint64_t)(now * second));
        double time = (ticks + (double)tw_pacer_blend(&pacer)) / 60;
        double off = tw_abs((float)(time - shown - 1 / refresh_rate));
        worst = frame > 2 * refresh_rate && off > worst ? off : worst;
        shown = time;
    }
    assert_in_range(ticks, 3599, 3602);
    return worst;
}

TEST(motion_is_even_and_no_time_is_lost_whatever_the_refresh_rate) {
    assert_near(worst_unevenness(60, 0.002), 0, 0.0002);
    assert_near(worst_unevenness(59.94, 0.002), 0, 0.0002);
    assert_near(worst_unevenness(144, 0.0015), 0, 0.0002);
}

TEST(after_a_stall_five_ticks_catch_up_and_the_rest_are_dropped) {
    tw_pacer pacer;
    tw_pacer_start(&pacer, 60, 0);
    assert_int_equal(tw_pacer_ticks(&pacer, 0), 1);
    assert_int_equal(tw_pacer_ticks(&pacer, (uint64_t)(60 * second)), 5);
    assert_int_equal(tw_pacer_ticks(&pacer, (uint64_t)(60 * second + second / 60)), 1);
}

TEST(a_thousand_ticks_a_second_run_at_full_speed_and_catch_up_for_as_long) {
    tw_pacer pacer;
    tw_pacer_start(&pacer, 1000, 0);
    int ticks = 0;
    for (int frame = 1; frame <= 300; frame++) {
        ticks += tw_pacer_ticks(&pacer, (uint64_t)(frame * second / 30));
    }
    assert_in_range(ticks, 9990, 10010);
    assert_int_equal(tw_pacer_ticks(&pacer, (uint64_t)(60 * second)), 83);
}

/* Frames take a millisecond, and a sleep overshoots by a fifth of one. Counts those of the second second. */
static int frames_without_vsync(tw_window_info window) {
    tw_pacer pacer;
    tw_pacer_start(&pacer, 60, 0);
    int frames = 0;
    for (uint64_t now = 0; now < (uint64_t)(2 * second);) {
        frames += now >= (uint64_t)second;
        tw_pacer_ticks(&pacer, now);
        now += 1000000;
        uint64_t deadline = tw_pacer_deadline(&pacer, window, now);
        now = deadline > now ? deadline + 200000 : now;
    }
    return frames;
}

TEST(with_no_vsync_or_a_broken_one_frames_are_slept_to_the_refresh_rate) {
    assert_in_range(frames_without_vsync((tw_window_info){.refresh_rate = 144}), 143, 145);
    assert_in_range(frames_without_vsync((tw_window_info){0}), 59, 61);
    assert_in_range(frames_without_vsync((tw_window_info){.refresh_rate = 60, .paced = true}), 59, 61);
}

TEST(a_working_vsync_is_left_to_do_the_waiting) {
    tw_pacer pacer;
    tw_pacer_start(&pacer, 60, 0);
    uint64_t now = 0;
    for (int frame = 0; frame < 1000; frame++) {
        /* Halfway, the window moves to a slower display. */
        const tw_window_info window = {.refresh_rate = frame < 500 ? 240 : 60, .paced = true};
        tw_pacer_ticks(&pacer, now);
        assert_int_equal(tw_pacer_deadline(&pacer, window, now), 0);
        now += (uint64_t)(second / window.refresh_rate);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_is_even_and_no_time_is_lost_whatever_the_refresh_rate),
        cmocka_unit_test(after_a_stall_five_ticks_catch_up_and_the_rest_are_dropped),
        cmocka_unit_test(a_thousand_ticks_a_second_run_at_full_speed_and_catch_up_for_as_long),
        cmocka_unit_test(with_no_vsync_or_a_broken_one_frames_are_slept_to_the_refresh_rate),
        cmocka_unit_test(a_working_vsync_is_left_to_do_the_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

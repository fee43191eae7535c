/* hero.aseprite is 8 by 4, and its five frames last 100, 50, 200, 100 and 25 ms. */
#include "scratch.h"

#include <string.h>

#include "assets/store.h"

#define HERO "hero.aseprite"

static tw_sim *open_at(int tick_rate) {
    tw_sim *sim = tw_sim_create_with_assets(&(tw_game){.tick_rate = tick_rate}, 1, FIXTURES, NULL);
    assert_non_null(sim);
    return sim;
}

/* A digit for each tick's frame, and a bar where tw_animate first returns true. */
static const char *play(tw_sim *sim, tw_animation *animation, const char *tag, int ticks) {
    static char frames[128];
    memset(frames, 0, sizeof frames);
    for (int tick = 0; tick < ticks; tick++) {
        bool done = tw_animate(sim, animation, HERO, tag);
        frames[strlen(frames)] = (char)('0' + animation->frame);
        assert_true(done || strchr(frames, '|') == NULL);
        if (done && strchr(frames, '|') == NULL) {
            frames[strlen(frames)] = '|';
        }
    }
    return frames;
}

TEST(a_tag_plays_in_its_direction_with_its_frame_times_and_repeats) {
    tw_sim *sim = open_at(20);
    tw_animation animation = {0};
    assert_string_equal(play(sim, &animation, "walk", 10), "0012222|001");
    assert_string_equal(play(sim, &animation, "back", 9), "2222100|22");
    assert_string_equal(play(sim, &animation, "sway", 11), "00122221|001");
    assert_string_equal(play(sim, &animation, "nod", 18), "222210012222100|000");
    assert_string_equal(play(sim, &animation, "still", 2), "4|4");
    assert_string_equal(play(sim, &animation, NULL, 11), "0012222334|0");
    tw_sim_destroy(sim);
    sim = open_at(40);
    assert_string_equal(play(sim, &animation, "hit", 12), "3333433334|44");
    tw_sim_destroy(sim);
}

TEST(frame_times_that_are_no_whole_number_of_ticks_do_not_drift) {
    tw_sim *sim = open_at(60);
    tw_animation animation = {0};
    static const int ends[] = {100, 150, 350, 450, 475};
    for (int tick = 0; tick < 6000; tick++) {
        tw_animate(sim, &animation, HERO, NULL);
        int expected = 0;
        while (tick * 1000 / 60 % 475 >= ends[expected]) {
            expected++;
        }
        assert_int_equal(animation.frame, expected);
        assert_int_equal(tw_frame_at(sim, HERO, NULL, tick / 60.0), expected);
    }
    assert_int_equal(tw_frame_at(sim, HERO, "hit", 0.2), 3);
    assert_int_equal(tw_frame_at(sim, HERO, "hit", 1e6), 4);
    assert_int_equal(tw_frame_at(sim, HERO, "back", -1), 2);
    tw_sim_destroy(sim);
}

TEST(speed_scales_time_and_outlasts_a_change_of_tag) {
    tw_sim *sim = open_at(20);
    tw_animation animation = {0};
    tw_set_animation_speed(&animation, 0.5f);
    assert_string_equal(play(sim, &animation, "walk", 7), "0000112");
    assert_string_equal(play(sim, &animation, "back", 9), "222222221");
    tw_set_animation_speed(&animation, 0);
    assert_string_equal(play(sim, &animation, "back", 9), "111111111");
    tw_sim_destroy(sim);
}

TEST(an_unknown_tag_is_named_once_with_the_known_ones) {
    tw_sim *sim = open_at(20);
    assert_string_equal(play(sim, &(tw_animation){0}, "Walk", 3), "0|00");
    assert_warned(1, "hero.aseprite: it has no tag \"Walk\"; it has \"walk\", \"back\"");
    tw_sim_destroy(sim);
}

TEST(a_slice_is_measured_from_the_middle_of_its_frame) {
    tw_sim *sim = open_at(60);
    tw_slice slice;
    for (int frame = 0; frame < 10; frame++) {
        assert_int_equal(tw_find_slice(sim, HERO, "fist", frame, &slice), frame % 5 == 1 || frame % 5 == 2);
    }
    assert_true(tw_find_slice(sim, HERO, "fist", 2, &slice));
    assert_memory_equal(&slice, (&(tw_slice){{2, -2, 2, 2}, {2, -2, 2, 2}, {3, -1}}), sizeof slice);
    assert_true(tw_find_slice(sim, HERO, "panel", 4, &slice));
    assert_memory_equal(&slice, (&(tw_slice){{-3, -1, 6, 3}, {-2, 0, 4, 1}, {-1, -1}}), sizeof slice);
    assert_false(tw_find_slice(sim, HERO, "foot", 0, &slice));
    assert_warned(1, "it has no slice \"foot\"; it has \"fist\", \"panel\"");
    tw_sim_destroy(sim);
}

TEST(the_sheet_has_the_files_frames_in_order) {
    tw_sim *sim = open_at(60);
    tw_sheet_source source = tw_store_sheets(tw_sim_view_of(sim)->store);
    const tw_sheet_data *sheet = source.get(source.user, source.find(source.user, HERO));
    assert_int_equal(sheet->frame_count, 5);
    for (int i = 0; i < 5; i++) {
        tw_area frame = sheet->frames[i];
        assert_true(frame.width == 8 && frame.height == 4);
        assert_int_equal(sheet->bitmap.pixels[frame.y * sheet->bitmap.width + frame.x].r, 40 * i);
    }
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_tag_plays_in_its_direction_with_its_frame_times_and_repeats),
        SCRATCH_TEST(frame_times_that_are_no_whole_number_of_ticks_do_not_drift),
        SCRATCH_TEST(speed_scales_time_and_outlasts_a_change_of_tag),
        SCRATCH_TEST(an_unknown_tag_is_named_once_with_the_known_ones),
        SCRATCH_TEST(a_slice_is_measured_from_the_middle_of_its_frame),
        SCRATCH_TEST(the_sheet_has_the_files_frames_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

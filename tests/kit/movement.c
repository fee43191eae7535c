#include "movement_yard.h"

#define YARD_TEST(test) cmocka_unit_test_teardown(test, close_yard)

/* An 8 by 12 box, placed by its feet. */
static tw_mover walker(float x, float foot) {
    return (tw_mover){.position = {x, foot - 6}, .size = {8, 12}, .gravity = 900};
}

static float foot_of(const tw_mover *mover) {
    return mover->position.y + 6;
}

/* Returns on how many of the ticks it was on the ground. */
static int walk(const Yard *yard, tw_mover *mover, float speed, int ticks) {
    int grounded = 0;
    for (int tick = 0; tick < ticks; tick++) {
        mover->velocity.x = speed;
        tw_move(yard->sim, &yard->map, mover);
        grounded += mover->on_ground;
    }
    return grounded;
}

static void ride(const Yard *yard, tw_mover *mover, tw_platform *platform, tw_vec2 step, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        tw_move_platform(platform, tw_vec2_add(platform->position, step));
        tw_move_among(yard->sim, &yard->map, mover, platform, 1);
    }
}

TEST(a_fall_follows_the_parabola) {
    tw_mover mover = walker(-50, 0);
    walk(open_yard("#|"), &mover, 0, 60);
    assert_near(foot_of(&mover), 450, 0.1);
    assert_near(mover.velocity.y, 900, 0.1);
}

TEST(no_speed_passes_a_wall) {
    const Yard *yard = open_yard("..#..|.....|#...#|.....|..=..|");
    const tw_vec2 ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const tw_vec2 ends[] = {{60, 40}, {20, 40}, {40, 58}, {40, 22}};
    for (int index = 0; index < 8; index++) {
        const int way = index % 4;
        tw_mover mover = {.position = {40, 40},
                          .size = {8, 12},
                          .velocity = tw_vec2_scale(ways[way], index < 4 ? 5000 : 1e30f)};
        tw_move(yard->sim, &yard->map, &mover);
        const bool hits[] = {mover.hit_right, mover.hit_left, mover.on_ground, mover.hit_ceiling};
        assert_true(hits[way]);
        assert_near(tw_vec2_distance(mover.position, ends[way]), 0, 0);
        assert_near(tw_vec2_length(mover.velocity), 0, 0);
    }
}

TEST(a_box_slides_over_seams_and_through_a_gap_of_its_own_height) {
    const Yard *yard = open_yard("..######|........|########|");
    tw_mover mover = {.position = {8, 24}, .size = {9.3f, 16}, .gravity = 900};
    assert_int_equal(walk(yard, &mover, 105, 60), 60);
    assert_near(mover.position.x, 113, 0);
}

TEST(a_box_pressed_against_a_wall_falls_freely) {
    const Yard *yard = open_yard(".#|.#|.#|.#|.#|");
    tw_mover mover = walker(12, 12);
    assert_int_equal(walk(yard, &mover, 200, 20), 0);
    assert_near(foot_of(&mover), 12 + 50, 0.1);
}

TEST(slopes_are_walked_at_full_speed_without_leaving_the_ground) {
    const Yard *yard = open_yard("............|#######\\....|########\\...|############|");
    const float speeds[] = {30, 150, 600, 4800};
    for (int index = 0; index < TW_COUNT(speeds); index++) {
        tw_mover mover = walker(184, 48);
        walk(yard, &mover, 0, 1);
        const int ticks = (int)(80 * 60 / speeds[index]);
        assert_int_equal(walk(yard, &mover, -speeds[index], ticks), ticks);
        assert_near(mover.position.x, 104, 0);
        assert_near(foot_of(&mover), 16, 0);
        assert_int_equal(walk(yard, &mover, speeds[index], ticks), ticks);
        assert_near(foot_of(&mover), 48, 0);
    }
}

TEST(gentle_turned_and_one_way_slopes_join_up) {
    const Yard *yard = open_yard("........|....i==.|...L#...|.ab##...|########|");
    tw_mover mover = walker(8, 64);
    assert_int_equal(walk(yard, &mover, 90, 60), 60);
    assert_near(mover.position.x, 98, 0);
    assert_near(foot_of(&mover), 16, 0);
    assert_int_equal(walk(yard, &mover, -90, 60), 60);
    assert_near(foot_of(&mover), 64, 0);
}

TEST(a_box_rests_on_a_slope_and_a_jump_leaves_it) {
    const Yard *yard = open_yard("..|./|");
    tw_mover mover = walker(20, 0);
    walk(yard, &mover, 0, 100);
    assert_near(mover.position.x, 20, 0);
    assert_near(foot_of(&mover), 24, 0);
    mover.velocity.y = -200;
    assert_int_equal(walk(yard, &mover, -30, 10), 0);
}

TEST(a_kerb_stops_a_box_unless_it_can_step_that_high) {
    const Yard *yard = open_yard("....|..b#|####|");
    tw_mover mover = walker(8, 32);
    walk(yard, &mover, 60, 45);
    assert_near(mover.position.x, 28, 0);
    mover.step_height = 9;
    walk(yard, &mover, 60, 25);
    assert_near(foot_of(&mover), 16, 0);
}

TEST(a_one_way_tile_is_passed_upward_stood_on_and_dropped_through) {
    const Yard *yard = open_yard(".|.|=|.|#|");
    tw_mover mover = walker(8, 64);
    mover.velocity.y = -280;
    walk(yard, &mover, 0, 60);
    assert_near(foot_of(&mover), 32, 0);
    mover.drops = true;
    walk(yard, &mover, 0, 60);
    assert_near(foot_of(&mover), 64, 0);
}

TEST(tiles_and_layers_say_what_is_solid) {
    const tw_rect flower = {1, 1, 4, 4};
    const tw_rect rock = {17, 1, 4, 4};
    assert_false(tw_map_overlaps(&open_yard("xp|")->map, flower));
    assert_true(tw_map_overlaps(&open_yard("xp|")->map, rock));
    assert_true(tw_map_overlaps(&open_yard_with("xp|", "class='solid'", "")->map, flower));
    assert_true(tw_map_overlaps(&open_yard_with("xp|", "offsetx='-12'", "")->map, flower));
    assert_false(tw_map_overlaps(&open_yard_with("xp|", "parallaxx='0.5'", "")->map, rock));
    const char *ghost = "<properties><property name='collides' type='bool' value='false'/></properties>";
    assert_false(tw_map_overlaps(&open_yard_with("xp|", "", ghost)->map, rock));
}

TEST(a_map_that_wraps_has_ground_for_ever) {
    Yard *yard = open_yard("..|##|");
    tw_mover mover = walker(8, 16);
    yard->map.wrap_x = true;
    assert_int_equal(walk(yard, &mover, -600, 100), 100);
    yard->map.wrap_x = false;
    assert_int_equal(walk(yard, &mover, 0, 1), 0);
}

TEST(changed_tiles_open_the_floor_and_put_a_box_out) {
    Yard *yard = open_yard("...|...|###|");
    tw_mover mover = walker(14.5f, 32);
    tw_set_tile(&yard->map, &yard->changes, 0, 1, 1, yard_tile('#'));
    walk(yard, &mover, 0, 1);
    assert_near(mover.position.x, 12, 0);
    assert_false(mover.crushed);
    tw_set_tile(&yard->map, &yard->changes, 0, 0, 2, 0);
    assert_int_equal(walk(yard, &mover, 0, 5), 0);
}

TEST(a_box_deep_in_rock_is_crushed) {
    tw_mover mover = walker(24, 30);
    walk(open_yard("###|###|###|"), &mover, 60, 1);
    assert_true(mover.crushed);
    assert_near(mover.position.x, 24, 0);
}

TEST(a_platform_carries_its_rider_any_way_at_any_speed) {
    const Yard *yard = open_yard(".|");
    const tw_vec2 steps[] = {{0.37f, -0.21f}, {-30, 45}, {50, -60}};
    for (int index = 0; index < 6; index++) {
        tw_platform platform = {.position = {0, 4}, .size = {32, 8}, .one_way = index < 3};
        tw_mover mover = walker(3, 0);
        ride(yard, &mover, &platform, tw_v2(0, 0), 1);
        ride(yard, &mover, &platform, steps[index % 3], 50);
        assert_true(mover.on_ground && !mover.crushed);
        assert_near(mover.position.x, platform.position.x + 3, 0.01);
        assert_near(foot_of(&mover), platform.position.y - 4, 0.01);
    }
}

TEST(a_fast_platform_catches_what_is_above_it) {
    tw_platform platform = {.position = {0, 40}, .size = {32, 2}, .one_way = true};
    tw_mover mover = walker(0, 0);
    ride(open_yard(".|"), &mover, &platform, tw_v2(0, -100), 1);
    assert_near(foot_of(&mover), -61, 0);
}

TEST(a_platform_pushes_a_box_up_to_a_wall_and_no_further) {
    const Yard *yard = open_yard("...#|####|");
    tw_platform ram = {.position = {0, 8}, .size = {16, 16}};
    tw_mover mover = walker(20, 16);
    ride(yard, &mover, &ram, tw_v2(2, 0), 16);
    assert_near(mover.position.x, 44, 0);
    assert_false(mover.crushed);
    ride(yard, &mover, &ram, tw_v2(2, 0), 3);
    assert_near(mover.position.x, 44, 0);
    assert_true(mover.crushed);
}

TEST(a_lift_does_not_push_its_rider_into_the_ceiling) {
    const Yard *yard = open_yard("#|");
    tw_platform lift = {.position = {8, 44}, .size = {16, 8}};
    tw_mover mover = walker(8, 40);
    ride(yard, &mover, &lift, tw_v2(0, -1), 13);
    assert_true(mover.crushed);
    assert_near(mover.position.y - 6, 16, 0.2);
}

TEST(a_ray_reports_its_first_tile) {
    const Yard *yard = open_yard("....|=./#|");
    tw_map_hit hit;
    assert_true(tw_map_raycast(&yard->map, tw_v2(0, 20), tw_v2(88, 20), &hit));
    assert_near(hit.point.x, 44, 0.001);
    assert_near(hit.time, 0.5, 0.001);
    assert_near(hit.normal.x, -0.7071, 0.001);
    assert_near(hit.normal.y, -0.7071, 0.001);
    assert_true(hit.cell.x == 2 && hit.cell.y == 1 && hit.tile == yard_tile('/'));
    assert_true(tw_map_raycast(&yard->map, tw_v2(8, 0), tw_v2(8, 40), NULL));
    assert_false(tw_map_raycast(&yard->map, tw_v2(8, 40), tw_v2(8, 0), NULL));
    assert_true(tw_map_raycast(&yard->map, tw_v2(56, 24), tw_v2(56, 24), &hit));
    assert_near(hit.time + tw_vec2_length(hit.normal), 0, 0);
}

TEST(an_area_far_larger_than_the_map_costs_only_the_map) {
    const Yard *yard = open_yard("..|.#|");
    assert_true(tw_map_overlaps(&yard->map, (tw_rect){-4e6f, -4e6f, 8e6f, 8e6f}));
    assert_false(tw_map_overlaps(&yard->map, (tw_rect){-4e6f, -4e6f, 8e6f, 4e6f}));
}

TEST(what_a_mover_can_not_do_is_told_once) {
    Yard *yard = open_yard("#|");
    tw_mover far = {.position = {2e5f, 0}, .size = {8, 8}};
    assert_warns_once(tw_move(yard->sim, &yard->map, &far), "131072 units from the origin");
    assert_warns_once(tw_move(yard->sim, &yard->map, &(tw_mover){{99, 99}, {8, 8}, .velocity = {1e7f, 0}}),
                      "65536 units a tick");
    yard->map.orientation = TW_MAP_ISOMETRIC;
    assert_warns_once(tw_map_overlaps(&yard->map, (tw_rect){0, 0, 8, 8}), "only an orthogonal map");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_fall_follows_the_parabola),
        YARD_TEST(no_speed_passes_a_wall),
        YARD_TEST(a_box_slides_over_seams_and_through_a_gap_of_its_own_height),
        YARD_TEST(a_box_pressed_against_a_wall_falls_freely),
        YARD_TEST(slopes_are_walked_at_full_speed_without_leaving_the_ground),
        YARD_TEST(gentle_turned_and_one_way_slopes_join_up),
        YARD_TEST(a_box_rests_on_a_slope_and_a_jump_leaves_it),
        YARD_TEST(a_kerb_stops_a_box_unless_it_can_step_that_high),
        YARD_TEST(a_one_way_tile_is_passed_upward_stood_on_and_dropped_through),
        YARD_TEST(tiles_and_layers_say_what_is_solid),
        YARD_TEST(a_map_that_wraps_has_ground_for_ever),
        YARD_TEST(changed_tiles_open_the_floor_and_put_a_box_out),
        YARD_TEST(a_box_deep_in_rock_is_crushed),
        YARD_TEST(a_platform_carries_its_rider_any_way_at_any_speed),
        YARD_TEST(a_fast_platform_catches_what_is_above_it),
        YARD_TEST(a_platform_pushes_a_box_up_to_a_wall_and_no_further),
        YARD_TEST(a_lift_does_not_push_its_rider_into_the_ceiling),
        YARD_TEST(a_ray_reports_its_first_tile),
        YARD_TEST(an_area_far_larger_than_the_map_costs_only_the_map),
        YARD_TEST(what_a_mover_can_not_do_is_told_once),
        YARD_TEST(no_mover_is_ever_inside_a_wall),
        YARD_TEST(rays_agree_with_marching_along_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

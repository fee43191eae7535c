#include "asteroids_rig.h"

static void point_at(Rig *rig, int32_t x, int32_t y) {
    tw_frame_add_change(
        tw_sim_inbox(rig->sim),
        (tw_change){.kind = TW_CHANGE_POINTER, .x = x * TW_POINTER_STEPS, .y = y * TW_POINTER_STEPS});
}

/* From rest, so that friction takes nothing. */
static float acceleration(Rig *rig, const char *action) {
    rig->ship->body.velocity = tw_v2(0, 0);
    tap(rig, action);
    return rig->ship->body.velocity.x * SECOND;
}

static int ticks_between_shots(Rig *rig) {
    run(rig, SECOND);
    hold(rig, "fire", true);
    int ticks = -1;
    for (; tw_pool_count(&rig->world->shots) < 2 && ticks < SECOND; ticks++) {
        run(rig, 1);
    }
    hold(rig, "fire", false);
    return ticks;
}

static void give(Rig *rig, int32_t kind) {
    put_power_up(rig, rig->ship->body.position, kind);
    run(rig, 1);
    assert_int_equal(tw_pool_count(&rig->world->power_ups), 0);
}

TEST(the_ship_turns_toward_the_mouse_at_its_own_rate) {
    RIG;
    point_at(rig, 640, 700);
    run(rig, 6);
    assert_near(rig->ship->heading, 0.5, 1e-4);
    run(rig, SECOND);
    assert_near(rig->ship->heading, TW_PI / 2, 1e-4);
}

TEST(the_mouse_aims_through_the_camera) {
    RIG;
    rig->ship->body.position = tw_v2(900, -200);
    point_at(rig, 540, 260);
    run(rig, 3 * SECOND);
    assert_near(rig->ship->heading, -TW_PI * 0.75f, 1e-2);
}

TEST(keys_turn_the_ship_and_a_resting_mouse_does_not_turn_it_back) {
    RIG;
    point_at(rig, 1000, 360);
    run(rig, 1);
    hold(rig, "turn_left", true);
    run(rig, 12);
    hold(rig, "turn_left", false);
    run(rig, SECOND);
    assert_near(rig->ship->heading, -1, 1e-4);
    hold(rig, "turn_right", true);
    run(rig, 24);
    assert_near(rig->ship->heading, 1, 1e-4);
}

TEST(the_ship_turns_to_where_the_stick_points) {
    RIG;
    tw_frame_add_change(tw_sim_inbox(rig->sim), (tw_change){.kind = TW_CHANGE_AXES, .x = -80, .y = 80});
    run(rig, SECOND);
    assert_near(rig->ship->heading, TW_PI * 0.75f, 1e-4);
}

TEST(thrust_pushes_along_the_nose_until_friction_balances_it) {
    RIG;
    rig->ship->body.position.x = -1500;
    assert_near(acceleration(rig, "thrust"), 480, 0.01);
    hold(rig, "thrust", true);
    run(rig, 7 * SECOND);
    assert_near(rig->ship->body.velocity.x, 480 / 1.1, 1);
    assert_near(rig->ship->body.velocity.y, 0, 1e-3);
}

TEST(the_ship_keeps_its_course_as_it_turns_and_friction_slows_it) {
    RIG;
    rig->ship->body.velocity = tw_v2(0, 300);
    hold(rig, "turn_right", true);
    run(rig, SECOND);
    assert_near(rig->ship->body.velocity.y, 100, 2); /* 300 / e^1.1 */
    assert_near(rig->ship->body.position.y, 182, 3); /* The speed lost, over the friction. */
    assert_near(rig->ship->body.position.x, 0, 0);
}

TEST(the_walls_hold_the_ship_and_do_no_harm) {
    RIG;
    rig->ship->body = (Body){{1890, 0}, {900, 0}, 24};
    run(rig, 2);
    assert_true(rig->ship->body.position.x <= 1896 && rig->ship->body.velocity.x < 0);
    assert_near(rig->ship->shield, 200, 0);
}

TEST(boost_multiplies_thrust_and_drains_power) {
    RIG;
    assert_near(acceleration(rig, "boost"), 480 * 2.2, 0.01);
    hold(rig, "boost", true);
    run(rig, SECOND - 1);
    assert_near(rig->ship->power, 60, 0.01);
}

TEST(boost_cannot_start_below_a_quarter) {
    RIG;
    rig->ship->power = 24.9f;
    assert_near(acceleration(rig, "boost"), 480, 0.01);
    rig->ship->power = 25;
    assert_near(acceleration(rig, "boost"), 480 * 2.2, 0.01);
}

TEST(boost_goes_on_below_a_quarter_and_ends_at_zero) {
    RIG;
    rig->ship->power = 30;
    hold(rig, "boost", true);
    run(rig, 44);
    assert_true(rig->ship->boosting && rig->ship->power < 1);
    run(rig, 3);
    assert_false(rig->ship->boosting);
    run(rig, SECOND);
    assert_false(rig->ship->boosting);
}

TEST(power_recovers_at_a_fixed_rate_until_it_is_full) {
    RIG;
    rig->ship->power = 0;
    run(rig, SECOND);
    assert_near(rig->ship->power, 12, 0.01);
    run(rig, 6 * SECOND);
    assert_near(rig->ship->power, 84, 0.01);
    run(rig, 3 * SECOND);
    assert_near(rig->ship->power, 100, 0);
}

TEST(shots_fly_straight_whatever_the_ship_does_and_expire) {
    RIG;
    rig->ship->body.velocity = tw_v2(0, 300);
    tap(rig, "fire");
    hold(rig, "turn_left", true);
    run(rig, 46);
    assert_int_equal(tw_pool_count(&rig->world->shots), 1);
    assert_near(rig->world->shots.items[0].body.position.x, 24 + 47 * 15, 0.01);
    assert_near(rig->world->shots.items[0].body.position.y, 0, 0);
    run(rig, 1);
    assert_int_equal(tw_pool_count(&rig->world->shots), 0);
}

TEST(a_collision_takes_the_radius_of_the_rock_from_the_shield) {
    RIG;
    ram(rig, 70);
    assert_near(rig->ship->shield, 130, 0);
    assert_true(rig->ship->body.position.x < 0);
    run(rig, SECOND);
    rig->ship->shield = 100;
    ram(rig, 23);
    assert_near(rig->ship->shield, 77, 0.05);
}

TEST(a_rock_is_as_big_as_its_radius) {
    RIG;
    Rock *rock = put_rock(rig, tw_v2(0, 24 + 50.5f), 50);
    run(rig, 1);
    assert_near(rig->ship->shield, 200, 0);
    rock->body.radius = 51;
    run(rig, 1);
    assert_near(rig->ship->shield, 149, 0);
}

TEST(the_shield_flares_and_fades_and_one_crash_hurts_once) {
    RIG;
    ram(rig, 40);
    assert_near(rig->ship->flare, 1, 0);
    run(rig, 17);
    ram(rig, 40);
    assert_near(rig->ship->flare, 0.5, 1e-3);
    assert_near(rig->ship->shield, 160, 1);
    run(rig, 19);
    assert_near(rig->ship->flare, 0, 0);
}

TEST(the_shield_recovers_slowly_until_it_is_full) {
    RIG;
    rig->ship->shield = 180;
    run(rig, 10 * SECOND);
    assert_near(rig->ship->shield, 195, 0.05);
    run(rig, 5 * SECOND);
    assert_near(rig->ship->shield, 200, 0);
}

TEST(the_game_is_over_only_below_zero) {
    RIG;
    ram(rig, 200);
    assert_near(rig->ship->shield, 0, 0);
    run(rig, SECOND);
    assert_true(tw_scene_is(rig->sim, "play"));
    ram(rig, 19);
    assert_true(tw_scene_is(rig->sim, "game over"));
}

TEST(red_shortens_the_reload_down_to_a_limit) {
    RIG;
    assert_int_equal(ticks_between_shots(rig), 18);
    give(rig, RED);
    give(rig, RED);
    assert_int_equal(ticks_between_shots(rig), 16);
    for (int i = 0; i < 20; i++) {
        give(rig, RED);
    }
    assert_int_equal(ticks_between_shots(rig), 6);
}

TEST(yellow_gives_back_a_tenth_of_the_shield_and_speeds_its_recovery) {
    RIG;
    rig->ship->shield = 100;
    give(rig, YELLOW);
    assert_near(rig->ship->shield, 120, 0.05);
    run(rig, 4 * SECOND);
    assert_near(rig->ship->shield, 127, 0.05);
    rig->ship->shield = 195;
    give(rig, YELLOW);
    assert_near(rig->ship->shield, 200, 0);
}

TEST(blue_gives_back_a_tenth_of_the_power_and_raises_thrust_and_boost) {
    RIG;
    rig->ship->power = 50;
    give(rig, BLUE);
    assert_near(rig->ship->power, 60.2, 0.01);
    assert_near(acceleration(rig, "thrust"), 500, 0.01);
    assert_near(acceleration(rig, "boost"), 500 * 2.25, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(the_ship_turns_toward_the_mouse_at_its_own_rate),
        RULE(the_mouse_aims_through_the_camera),
        RULE(keys_turn_the_ship_and_a_resting_mouse_does_not_turn_it_back),
        RULE(the_ship_turns_to_where_the_stick_points),
        RULE(thrust_pushes_along_the_nose_until_friction_balances_it),
        RULE(the_ship_keeps_its_course_as_it_turns_and_friction_slows_it),
        RULE(the_walls_hold_the_ship_and_do_no_harm),
        RULE(boost_multiplies_thrust_and_drains_power),
        RULE(boost_cannot_start_below_a_quarter),
        RULE(boost_goes_on_below_a_quarter_and_ends_at_zero),
        RULE(power_recovers_at_a_fixed_rate_until_it_is_full),
        RULE(shots_fly_straight_whatever_the_ship_does_and_expire),
        RULE(a_collision_takes_the_radius_of_the_rock_from_the_shield),
        RULE(a_rock_is_as_big_as_its_radius),
        RULE(the_shield_flares_and_fades_and_one_crash_hurts_once),
        RULE(the_shield_recovers_slowly_until_it_is_full),
        RULE(the_game_is_over_only_below_zero),
        RULE(red_shortens_the_reload_down_to_a_limit),
        RULE(yellow_gives_back_a_tenth_of_the_shield_and_speeds_its_recovery),
        RULE(blue_gives_back_a_tenth_of_the_power_and_raises_thrust_and_boost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

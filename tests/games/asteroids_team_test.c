/* The rules for several ships, on one machine and in a match. */
#include "asteroids_rig.h"

static Ship *join_at(Rig *rig, int player, tw_vec2 place) {
    Ship *ship = &rig->world->ships[player];
    set_seated(rig->sim, player, true);
    tap_as(rig, player, "start");
    ship->body.position = place;
    ship->sheltered = 0;
    return ship;
}

static void wreck(Rig *rig, Ship *ship) {
    ship->sheltered = 0;
    hurt_ship(rig->sim, ship, 201, ship->body.position);
    run(rig, 1);
}

TEST(a_ship_drops_in_sheltered_beside_the_team_at_its_players_press_and_not_before) {
    RIG;
    const Ship *third = &rig->world->ships[2];
    rig->ship->body.position = tw_v2(900, 690);
    set_seated(rig->sim, 2, true);
    run(rig, SECOND);
    assert_int_equal(count_ships(rig->world), 1);
    tap_as(rig, 2, "start");
    assert_true(tw_scene_is(rig->sim, "play"));
    assert_near(tw_vec2_distance(third->body.position, tw_v2(900, 580)), 0, 0.01);
    put_rock(rig, tw_v2(900, 530), 30);
    tw_sim_send_action(rig->sim, 2, "turn_right", true);
    run(rig, 12);
    assert_near(third->shield, 200, 0);
    assert_near(third->heading, 1 - TW_PI / 2, 1e-4);
    assert_near(rig->ship->heading, 0, 0);
}

TEST(shots_pass_through_friends_and_score_for_the_team_and_their_ship) {
    RIG;
    Ship *second = join_at(rig, 1, tw_v2(-100, 0));
    second->heading = 0;
    put_rock(rig, tw_v2(300, 0), 80);
    tap_as(rig, 1, "fire");
    run(rig, SECOND / 2);
    assert_true(rig->world->score == 1 && second->points == 1 && rig->ship->points == 0);
    assert_near(rig->ship->shield, 200, 0);
}

TEST(a_power_up_that_two_ships_touch_goes_to_one) {
    RIG;
    const Ship *second = join_at(rig, 1, tw_v2(20, 0));
    put_power_up(rig, tw_v2(10, 0), RED);
    run(rig, 1);
    assert_int_equal(rig->ship->upgrades[RED] + second->upgrades[RED], 1);
    assert_int_equal(tw_pool_count(&rig->world->power_ups), 0);
}

TEST(a_blow_does_not_shake_a_ship_that_is_far_away) {
    RIG;
    join_at(rig, 1, tw_v2(1000, 0));
    ram(rig, 30);
    assert_true(rig->state->rigs[0].shake.strength > 0.5f);
    assert_near(rig->state->rigs[1].shake.strength, 0, 0);
}

TEST(a_saucer_hunts_the_nearest_ship_that_is_flying) {
    RIG;
    Ship *second = join_at(rig, 1, tw_v2(1800, 0));
    Saucer *saucer = tw_pool_take(rig->sim, &rig->world->saucers);
    saucer->body = (Body){.position = {1100, 0}, .radius = 34};
    run(rig, 10);
    assert_true(saucer->body.velocity.x > 0);
    wreck(rig, second);
    run(rig, SECOND);
    assert_true(saucer->body.velocity.x < 0);
}

TEST(a_saucer_arrives_even_if_every_place_is_near_a_ship) {
    RIG;
    rig->ship->body.position.x = -1440;
    for (int player = 1; player < 4; player++) {
        join_at(rig, player, tw_v2(-1440 + 960 * (float)player, 0));
    }
    rig->world->level = 3;
    rig->world->ticks_to_saucer = 1;
    run(rig, 1);
    const tw_vec2 place = rig->world->saucers.items[0].body.position;
    assert_int_equal(tw_pool_count(&rig->world->saucers), 1);
    assert_true(tw_vec2_distance(place, nearest_ship(rig->world, place)->body.position) > 400);
}

TEST(a_lost_ship_returns_with_half_its_shield_after_6_s_and_then_9) {
    RIG;
    const Ship *second = join_at(rig, 1, tw_v2(1000, 0));
    rig->ship->upgrades[RED] = 2;
    for (int seconds = 6; seconds <= 9; seconds += 3) {
        wreck(rig, rig->ship);
        run(rig, seconds * SECOND - 2);
        assert_true(rig->ship->destroyed && tw_scene_is(rig->sim, "play"));
        run(rig, 1);
        assert_true(is_flying(rig->ship));
        assert_near(rig->ship->shield, 100, 0.1);
        assert_near(tw_vec2_distance(rig->ship->body.position, second->body.position), 110, 0.01);
        assert_near(tw_vec2_distance(rig->ship->body.position, rig->state->rigs[0].camera.position), 0, 0.01);
    }
    assert_int_equal(rig->ship->upgrades[RED], 2);
}

TEST(a_new_level_brings_everybody_back_and_has_half_as_many_rocks_again_for_two) {
    RIG;
    Ship *second = join_at(rig, 1, tw_v2(1000, 0));
    wreck(rig, second);
    tw_pool_clear(&rig->world->rocks);
    start_next_level(rig->sim, rig->world);
    assert_true(is_flying(second));
    assert_near(second->body.position.x, 55, 0);
    assert_near(rig->ship->body.position.x, -55, 0);
    assert_int_equal(tw_pool_count(&rig->world->rocks), 21);
}

TEST(the_game_ends_when_all_are_down_at_once_and_all_play_again) {
    RIG;
    Ship *fourth = join_at(rig, 3, tw_v2(1000, 0));
    wreck(rig, rig->ship);
    wreck(rig, fourth);
    run(rig, 7 * SECOND);
    assert_true(tw_scene_is(rig->sim, "game over") && rig->ship->destroyed);
    tap_as(rig, 3, "a");
    assert_true(is_flying(rig->ship) && is_flying(fourth));
    assert_int_equal(count_ships(rig->world), 2);
}

TEST(the_pilot_flies_a_ship_while_its_pad_is_pulled_out) {
    RIG;
    const Ship *third = join_at(rig, 2, tw_v2(1000, 0));
    put_rock(rig, tw_v2(1300, 0), 80);
    set_seated(rig->sim, 2, false);
    run(rig, SECOND);
    assert_true(third->points > 0);
    set_seated(rig->sim, 2, true);
    run(rig, 2);
    assert_false(tw_is_bot(rig->sim, 2));
}

TEST(a_match_goes_straight_into_play_with_ships_only_for_taken_seats) {
    Rig rig = rig_of(start_match(1));
    run(&rig, SECOND);
    assert_true(tw_scene_is(rig.sim, "play"));
    assert_int_equal(count_ships(rig.world), 0);
    set_seated(rig.sim, 2, true);
    run(&rig, 1);
    assert_true(is_flying(&rig.world->ships[2]));
    assert_int_equal(count_ships(rig.world), 1);
    wreck(&rig, &rig.world->ships[2]);
    set_seated(rig.sim, 2, false);
    set_seated(rig.sim, 3, true);
    run(&rig, 2 * SECOND);
    assert_true(tw_scene_is(rig.sim, "game over"));
    tap_as(&rig, 3, "fire");
    assert_true(tw_scene_is(rig.sim, "play") && is_flying(&rig.world->ships[3]));
    assert_int_equal(count_ships(rig.world), 1);
    tw_sim_destroy(rig.sim);
}

TEST(in_a_match_the_pilot_minds_a_ship_until_its_seat_is_taken_again) {
    Rig rig = rig_of(start_match(1));
    set_seated(rig.sim, 0, true);
    run(&rig, 1);
    set_seated(rig.sim, 0, false);
    run(&rig, 5 * SECOND);
    const int32_t points = rig.ship->points;
    const float heading = rig.ship->heading;
    assert_true(points > 0);
    set_seated(rig.sim, 0, true);
    run(&rig, SECOND);
    assert_true(rig.ship->points >= points && tw_pool_count(&rig.world->shots) == 0);
    assert_near(rig.ship->heading, heading, 1e-4);
    tw_sim_destroy(rig.sim);
}

TEST(each_seat_of_a_match_aims_with_its_own_mouse) {
    Rig rig = rig_of(start_match(1));
    set_seated(rig.sim, 0, true);
    set_seated(rig.sim, 1, true);
    run(&rig, 1);
    tw_frame_add_change(tw_sim_inbox(rig.sim), (tw_change){.kind = TW_CHANGE_POINTER,
                                                           .player = 1,
                                                           .x = 900 * TW_POINTER_STEPS,
                                                           .y = 360 * TW_POINTER_STEPS});
    run(&rig, SECOND);
    assert_near(rig.world->ships[1].heading, 0, 1e-3);
    assert_near(rig.ship->heading, -TW_PI / 2, 1e-4);
    tw_sim_destroy(rig.sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(a_ship_drops_in_sheltered_beside_the_team_at_its_players_press_and_not_before),
        RULE(shots_pass_through_friends_and_score_for_the_team_and_their_ship),
        RULE(a_power_up_that_two_ships_touch_goes_to_one),
        RULE(a_blow_does_not_shake_a_ship_that_is_far_away),
        RULE(a_saucer_hunts_the_nearest_ship_that_is_flying),
        RULE(a_saucer_arrives_even_if_every_place_is_near_a_ship),
        RULE(a_lost_ship_returns_with_half_its_shield_after_6_s_and_then_9),
        RULE(a_new_level_brings_everybody_back_and_has_half_as_many_rocks_again_for_two),
        RULE(the_game_ends_when_all_are_down_at_once_and_all_play_again),
        RULE(the_pilot_flies_a_ship_while_its_pad_is_pulled_out),
        cmocka_unit_test(a_match_goes_straight_into_play_with_ships_only_for_taken_seats),
        cmocka_unit_test(in_a_match_the_pilot_minds_a_ship_until_its_seat_is_taken_again),
        cmocka_unit_test(each_seat_of_a_match_aims_with_its_own_mouse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The shooter's rules for two ships, on one machine and in a match. */
#include "support/support.h"

#include "match_rig.h"
#include "shooter_rig.h"
#include "support/effects.h"

static Ship *join(Rig *rig) {
    Ship *second = &rig->world->ships[1];
    tap_as(rig, 1, "start");
    second->invulnerable = 0;
    return second;
}

static void lose_last_life(Rig *rig, Ship *ship) {
    ship->lives = 1;
    ship->invulnerable = 0;
    add_bullet(rig, ship->position);
    run(rig, 2 * SECOND + 1);
}

TEST(a_second_ship_drops_in_sheltered_at_its_players_press_and_not_before) {
    Rig *rig = *cmocka_state;
    const Ship *second = &rig->world->ships[1];
    set_seated(rig->sim, 1, true);
    run(rig, SECOND);
    assert_false(second->has_joined);
    tap_as(rig, 1, "start");
    assert_true(tw_scene_is(rig->sim, "play"));
    add_bullet(rig, second->position);
    tw_sim_send_action(rig->sim, 1, "up", true);
    run(rig, SECOND);
    assert_int_equal(second->lives, 3);
    assert_near(second->position.y, 62 - 110, 0.01);
    assert_near(rig->ship->position.y, 62, 0);
    tap_as(rig, 1, "start");
    assert_true(tw_scene_is(rig->sim, "pause"));
}

TEST(the_score_is_shared_and_kills_lives_and_rumble_are_not) {
    Rig *rig = *cmocka_state;
    const Ship *second = join(rig);
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(second->position.x, 0))->reload = INT16_MAX;
    tap_as(rig, 1, "fire");
    run(rig, SECOND / 2);
    assert_int_equal(rig->world->score, 1);
    assert_true(second->kills == 1 && rig->ship->kills == 0);
    add_bullet(rig, second->position);
    run(rig, 1);
    assert_true(second->lives == 2 && rig->ship->lives == 3);
    assert_int_equal(effect_count(rig->sim), 2);
    assert_int_equal(effect_at(rig->sim, 1).roles, tw_role_of_player(1));
}

TEST(enemies_aim_at_the_nearest_ship_that_is_flying) {
    Rig *rig = *cmocka_state;
    Ship *second = join(rig);
    second->position.x = 140;
    Enemy *enemy = add_enemy(rig->sim, rig->world, CRAB, tw_v2(100, -60));
    enemy->reload = 1;
    run(rig, 1);
    assert_true(rig->world->bullets.items[0].velocity.x > 0);
    second->gone = SECOND;
    enemy->reload = 1;
    run(rig, 1);
    assert_true(rig->world->bullets.items[1].velocity.x < 0);
}

TEST(a_gift_comes_as_one_for_each_ship) {
    Rig *rig = *cmocka_state;
    const Ship *second = join(rig);
    drop_gift(rig->sim, rig->world, tw_v2(20, 40));
    run(rig, SECOND);
    assert_true(rig->ship->power == 1 && second->power == 1);
}

TEST(two_novas_at_once_each_hit_once) {
    Rig *rig = *cmocka_state;
    join(rig);
    Enemy *enemy = add_enemy(rig->sim, rig->world, CRUISER, tw_v2(0, 0));
    enemy->health = 100;
    tap_as(rig, 0, "nova");
    run(rig, SECOND / 3);
    tap_as(rig, 1, "nova");
    run(rig, SECOND);
    assert_int_equal(enemy->health, 80);
}

TEST(a_boss_has_1_7_times_the_health_against_two) {
    Rig *rig = *cmocka_state;
    join(rig);
    summon_boss(rig->sim, rig->world);
    assert_int_equal(rig->world->boss.health, 714);
}

TEST(a_ship_that_is_out_borrows_any_life_but_the_last_and_returns_at_a_warp) {
    Rig *rig = *cmocka_state;
    Ship *second = join(rig);
    for (int32_t left = 2; left >= 0; left--) {
        lose_last_life(rig, second);
        assert_false(is_ship_flying(second));
        tap_as(rig, 1, "fire");
        assert_int_equal(is_ship_flying(second), left > 0);
        assert_int_equal(rig->ship->lives, left > 0 ? left : 1);
    }
    rig->world->score = 50;
    run(rig, 1);
    assert_true(is_ship_flying(second) && second->lives == 1);
}

TEST(the_game_ends_with_the_last_ship_and_both_fly_again_until_the_title) {
    Rig *rig = *cmocka_state;
    Ship *second = join(rig);
    lose_last_life(rig, rig->ship);
    assert_true(tw_scene_is(rig->sim, "play"));
    lose_last_life(rig, second);
    assert_true(tw_scene_is(rig->sim, "game over"));
    run(rig, 2 * SECOND);
    tap_as(rig, 1, "fire");
    assert_true(rig->ship->lives == 3 && second->lives == 3);
    tw_scene_reset(rig->sim, "title");
    run(rig, 1);
    tap(rig, "fire");
    assert_int_equal(count_ships(rig->world), 1);
}

TEST(a_match_goes_straight_into_play_with_ships_only_for_taken_seats) {
    Rig rig = rig_of(start_match(1));
    run(&rig, SECOND);
    assert_true(tw_scene_is(rig.sim, "play"));
    assert_int_equal(count_ships(rig.world), 0);
    set_seated(rig.sim, 1, true);
    run(&rig, SECOND);
    assert_true(is_ship_flying(&rig.world->ships[1]) && !rig.ship->has_joined);
    lose_last_life(&rig, &rig.world->ships[1]);
    assert_true(tw_scene_is(rig.sim, "game over"));
    run(&rig, 21 * SECOND);
    assert_true(tw_scene_is(rig.sim, "play"));
    assert_true(is_ship_flying(&rig.world->ships[1]) && !rig.ship->has_joined);
    tw_sim_destroy(rig.sim);
}

TEST(the_autopilot_minds_a_ship_until_its_seat_is_taken_and_borrows_no_life) {
    Rig rig = rig_of(start_match(1));
    Ship *second = &rig.world->ships[1];
    set_seated(rig.sim, 0, true);
    set_seated(rig.sim, 1, true);
    run(&rig, 1);
    set_seated(rig.sim, 1, false);
    add_enemy(rig.sim, rig.world, DRONE, tw_v2(120, -60))->reload = INT16_MAX;
    run(&rig, 3 * SECOND);
    assert_int_equal(second->kills, 1);
    set_seated(rig.sim, 1, true);
    run(&rig, SECOND);
    assert_int_equal(tw_pool_count(&rig.world->shots), 0);
    assert_int_equal(second->kills, 1);
    lose_last_life(&rig, second);
    set_seated(rig.sim, 1, false);
    run(&rig, SECOND);
    assert_true(second->lives == 0 && rig.ship->lives == 3);
    tw_scene_reset(rig.sim, "play");
    run(&rig, 2);
    assert_false(second->has_joined);
    tw_sim_destroy(rig.sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(a_second_ship_drops_in_sheltered_at_its_players_press_and_not_before),
        RULE(the_score_is_shared_and_kills_lives_and_rumble_are_not),
        RULE(enemies_aim_at_the_nearest_ship_that_is_flying),
        RULE(a_gift_comes_as_one_for_each_ship),
        RULE(two_novas_at_once_each_hit_once),
        RULE(a_boss_has_1_7_times_the_health_against_two),
        RULE(a_ship_that_is_out_borrows_any_life_but_the_last_and_returns_at_a_warp),
        RULE(the_game_ends_with_the_last_ship_and_both_fly_again_until_the_title),
        cmocka_unit_test(a_match_goes_straight_into_play_with_ships_only_for_taken_seats),
        cmocka_unit_test(the_autopilot_minds_a_ship_until_its_seat_is_taken_and_borrows_no_life),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

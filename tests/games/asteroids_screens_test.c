/* Levels, and the ways from one screen to another. */
#include "asteroids_rig.h"

#include "support/effects.h"

static float mean_speed(const World *world) {
    float sum = 0;
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        sum += tw_vec2_length(rock->body.velocity);
    }
    return sum / (float)tw_pool_count(&world->rocks);
}

static void choose_row(Rig *rig, int row) {
    for (int i = 0; i < row; i++) {
        tap(rig, "down");
        run(rig, 1);
    }
    tap(rig, "a");
}

TEST(a_bot_plays_in_silence_behind_the_menu_and_sets_no_record) {
    Rig rig = open_game(1);
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        run(&rig, 1);
        assert_int_equal(effect_count(rig.sim), 0);
        assert_false(is_looping(&rig, "sounds/thrust.wav"));
    }
    assert_true(tw_scene_is(rig.sim, "menu") && is_looping(&rig, "music/menu.ogg"));
    assert_true(rig.world->score > 0);
    assert_int_equal(tw_saved_int(rig.sim, "best", 0), 0);
    tap(&rig, "start");
    assert_int_equal(rig.world->score, 0);
    assert_int_equal(rig.world->level, 1);
    assert_int_equal(tw_pool_count(&rig.world->rocks), 11);
    run(&rig, SECOND);
    assert_near(tw_vec2_length(rig.ship->body.position), 0, 0);
    tw_sim_destroy(rig.sim);
}

TEST(a_level_ends_with_its_last_rock_and_counts_down_to_the_next) {
    RIG;
    rig->world->rocks.items[0].body.radius = 19;
    rig->ship->body.position = tw_v2(500, 300);
    rig->ship->shield = 50;
    rig->ship->upgrades[RED] = 2;
    put_shot(rig, rig->world->rocks.items[0].body.position);
    run(rig, 1);
    const int32_t score = rig->world->score;
    run(rig, SECOND);
    for (int32_t count = 3; count > 0; count--) {
        run(rig, SECOND);
        assert_true(tw_scene_is(rig->sim, "countdown"));
        assert_int_equal(tw_sequence_step(&rig->state->countdown), count);
    }
    run(rig, SECOND / 2 + 1);
    assert_true(tw_scene_is(rig->sim, "play"));
    assert_int_equal(rig->world->level, 2);
    assert_int_equal(rig->world->score, score);
    assert_int_equal(rig->ship->upgrades[RED], 2);
    assert_near(tw_vec2_length(rig->ship->body.position), 0, 0);
    assert_near(rig->ship->shield, 200, 0);
}

TEST(each_level_has_more_and_faster_rocks_and_none_on_the_ship) {
    RIG;
    for (int32_t level = 2; level <= 9; level++) {
        tw_pool_clear(&rig->world->rocks);
        start_next_level(rig->sim, rig->world);
        assert_int_equal(tw_pool_count(&rig->world->rocks), 8 + 3 * level);
        assert_near(mean_speed(rig->world) / (0.75f + 0.25f * (float)level), 75, 15);
        TW_POOL_EACH (const Rock, rock, &rig->world->rocks) {
            assert_true(tw_vec2_length(rock->body.position) - rock->body.radius >= 300);
            assert_near(rock->body.radius, 70, 15);
        }
    }
}

TEST(a_pause_stops_the_world_and_the_engines) {
    RIG;
    hold(rig, "boost", true);
    run(rig, 10);
    tap(rig, "back");
    const Ship before = *rig->ship;
    run(rig, SECOND);
    assert_true(tw_scene_is(rig->sim, "pause"));
    assert_memory_equal(rig->ship, &before, sizeof before);
    assert_false(is_looping(rig, "sounds/boost.wav"));
    tap(rig, "back");
    run(rig, 1);
    assert_true(rig->ship->body.position.x > before.body.position.x && is_looping(rig, "sounds/boost.wav"));
}

TEST(the_pause_menu_restarts_and_quits_to_the_menu) {
    RIG;
    rig->world->score = 70;
    tap(rig, "back");
    choose_row(rig, 1);
    assert_true(tw_scene_is(rig->sim, "play"));
    assert_int_equal(rig->world->score, 0);
    assert_int_equal(tw_pool_count(&rig->world->rocks), 11);
    tap(rig, "back");
    choose_row(rig, 4);
    assert_true(tw_scene_is(rig->sim, "menu"));
    assert_int_equal(rig->state->best_before, 70);
}

TEST(game_over_keeps_the_score_and_ignores_a_last_burst_of_fire) {
    RIG;
    rig->world->score = 123;
    rig->ship->upgrades[BLUE] = 3;
    ram(rig, 201);
    for (int tick = 0; tick < SECOND; tick++) {
        tap(rig, "a");
    }
    run(rig, SECOND);
    assert_true(tw_scene_is(rig->sim, "game over"));
    assert_int_equal(rig->world->score, 123);
    assert_int_equal(tw_saved_int(rig->sim, "best", 0), 123);
    choose_row(rig, 0);
    assert_true(tw_scene_is(rig->sim, "play") && !rig->ship->destroyed);
    assert_int_equal(rig->world->score + rig->ship->upgrades[BLUE], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_plays_in_silence_behind_the_menu_and_sets_no_record),
        RULE(a_level_ends_with_its_last_rock_and_counts_down_to_the_next),
        RULE(each_level_has_more_and_faster_rocks_and_none_on_the_ship),
        RULE(a_pause_stops_the_world_and_the_engines),
        RULE(the_pause_menu_restarts_and_quits_to_the_menu),
        RULE(game_over_keeps_the_score_and_ignores_a_last_burst_of_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

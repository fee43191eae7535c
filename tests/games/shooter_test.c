/* The shooter's rules, as docs/shooter.md states them. Expected values are written out here, not taken from
 * the game's table, so that a change to the table is a deliberate change to the test. */
#include "shooter_rig.h"

#include "scores.h"

#include "sim/sim.h"
#include "support/effects.h"

static void ship_flies_110_pixels_a_second(void **state) {
    Rig *rig = *state;
    hold(rig, "right", true);
    run(rig, SECOND);
    assert_float_equal(rig->ship->position.x, 110, 0.01);
}

static void ship_is_no_faster_on_a_diagonal(void **state) {
    Rig *rig = *state;
    const tw_vec2 from = rig->ship->position;
    hold(rig, "left", true);
    hold(rig, "up", true);
    run(rig, SECOND);
    assert_float_equal(tw_vec2_distance(from, rig->ship->position), 110, 0.05);
}

static void ship_stays_on_the_canvas(void **state) {
    Rig *rig = *state;
    hold(rig, "left", true);
    hold(rig, "down", true);
    run(rig, 4 * SECOND);
    assert_float_equal(rig->ship->position.x, -150.5, 0.01);
    assert_float_equal(rig->ship->position.y, 81, 0.01);
}

static void a_tap_fires_one_shot_at_200_pixels_a_second(void **state) {
    Rig *rig = *state;
    tap(rig, "fire");
    const float from = rig->world->shots.items[0].position.y;
    run(rig, SECOND / 2);
    assert_int_equal(tw_pool_count(&rig->world->shots), 1);
    assert_float_equal(from - rig->world->shots.items[0].position.y, 100, 0.01);
}

static void neither_holding_nor_hammering_beats_a_shot_every_100_ms(void **state) {
    Rig *rig = *state;
    hold(rig, "fire", true);
    run(rig, SECOND / 2);
    assert_int_equal(tw_pool_count(&rig->world->shots), 5);
    hold(rig, "fire", false);
    run(rig, SECOND);
    for (int tick = 0; tick < SECOND / 2; tick++) {
        tap(rig, "fire");
    }
    assert_int_equal(tw_pool_count(&rig->world->shots), 5);
}

static void a_hit_costs_a_life_then_2_s_gone_and_2_s_invulnerable(void **state) {
    Rig *rig = *state;
    assert_int_equal(rig->ship->lives, 3);
    hit_ship(rig);
    assert_int_equal(rig->ship->lives, 2);
    assert_true(rig->world->effects.shake.strength > 0.5f);
    run(rig, 2 * SECOND - 1);
    assert_false(is_ship_flying(rig->ship));
    run(rig, 1);
    assert_true(is_ship_flying(rig->ship));
    add_bullet(rig, rig->ship->position);
    run(rig, 2 * SECOND - 1);
    assert_int_equal(rig->ship->lives, 2);
    run(rig, 1);
    assert_int_equal(rig->ship->lives, 1);
}

/* The ship is 19 by 18 and a bullet 5 by 5, so their boxes meet within 8.4 across and 8.05 down. */
static void hit_boxes_are_70_percent_of_the_sprite(void **state) {
    Rig *rig = *state;
    add_bullet(rig, tw_vec2_add(rig->ship->position, tw_v2(8.5f, 0)));
    add_bullet(rig, tw_vec2_add(rig->ship->position, tw_v2(0, -8.1f)));
    run(rig, 1);
    assert_int_equal(rig->ship->lives, 3);
    add_bullet(rig, tw_vec2_add(rig->ship->position, tw_v2(8.3f, 8)));
    run(rig, 1);
    assert_int_equal(rig->ship->lives, 2);
}

static void ramming_destroys_both(void **state) {
    Rig *rig = *state;
    add_enemy(rig->sim, rig->world, CRUISER, rig->ship->position);
    run(rig, 1);
    assert_int_equal(rig->ship->lives, 2);
    assert_int_equal(tw_pool_count(&rig->world->enemies), 0);
}

static void enemies_have_their_speed_health_and_points(void **state) {
    static const struct {
        int32_t kind, speed, health, points, blast;
    } SIZES[] = {
        {DRONE, 30, 1, 1, BLAST_SMALL}, {CRAB, 15, 5, 10, BLAST_MEDIUM}, {CRUISER, 6, 10, 25, BLAST_LARGE}};
    Rig *rig = *state;
    for (int size = 0; size < TW_COUNT(SIZES); size++) {
        rig->world->score = 0;
        const Enemy *enemy = add_enemy(rig->sim, rig->world, SIZES[size].kind, tw_v2(100, -60));
        run(rig, SECOND);
        assert_float_equal(enemy->position.y, -60 + SIZES[size].speed, 0.01);
        for (int hit = 1; hit < SIZES[size].health; hit++) {
            assert_int_equal(enemy->flash, 0);
            shoot_at(rig, enemy->position);
            assert_true(enemy->flash > 0);
            run(rig, 5);
        }
        assert_int_equal(tw_pool_count(&rig->world->enemies), 1);
        shoot_at(rig, enemy->position);
        assert_int_equal(tw_pool_count(&rig->world->enemies), 0);
        assert_int_equal(rig->world->score, SIZES[size].points);
        assert_int_equal(rig->world->effects.blasts[size].value, SIZES[size].blast);
    }
}

static void enemies_aim_shots_of_50_pixels_a_second(void **state) {
    Rig *rig = *state;
    add_enemy(rig->sim, rig->world, CRAB, tw_v2(-120, -60))->reload = 1;
    run(rig, 1);
    const Bullet *bullet = &rig->world->bullets.items[0];
    const tw_vec2 from = bullet->position;
    const tw_vec2 to_ship = tw_vec2_normalize(tw_vec2_sub(rig->ship->position, from));
    run(rig, SECOND);
    assert_float_equal(bullet->position.x - from.x, 50 * to_ship.x, 0.05);
    assert_float_equal(bullet->position.y - from.y, 50 * to_ship.y, 0.05);
}

static void no_enemy_fires_at_point_blank_or_from_behind(void **state) {
    Rig *rig = *state;
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(0, 30))->reload = 1;
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(120, 75))->reload = 1;
    run(rig, 2);
    assert_int_equal(tw_pool_count(&rig->world->bullets), 0);
}

static void expect_arrivals(Rig *rig, float pace) {
    enum { SECONDS = 10000 };
    float arrivals[ENEMY_KINDS] = {0};
    for (int tick = 0; tick < SECONDS * SECOND; tick++) {
        send_lone_enemies(rig->sim, rig->world);
        TW_POOL_EACH (Enemy, enemy, &rig->world->enemies) {
            arrivals[enemy->kind] += 1;
            tw_pool_release(&rig->world->enemies, enemy);
        }
    }
    assert_float_equal(arrivals[DRONE] / SECONDS / pace, 0.6, 0.01);
    assert_float_equal(arrivals[CRAB] / SECONDS / pace, 0.1, 0.004);
    assert_float_equal(arrivals[CRUISER] / SECONDS / pace, 0.03, 0.002);
}

static void enemies_arrive_at_their_rates_and_1_3_times_as_fast_each_level(void **state) {
    Rig *rig = *state;
    memset(rig->world->due, 0, sizeof rig->world->due);
    expect_arrivals(rig, 1);
    raise_level(rig->world);
    raise_level(rig->world);
    expect_arrivals(rig, 1.69f);
}

static void levels_come_at_50_and_100_points_after_a_3_s_warp(void **state) {
    Rig *rig = *state;
    for (int32_t level = 1; level <= 2; level++) {
        rig->world->score = 50 * level - 1;
        run(rig, SECOND);
        assert_int_equal(rig->world->level, level);
        rig->world->score++;
        run(rig, 3 * SECOND);
        assert_int_equal(rig->world->stage, STAGE_WARP);
        run(rig, 1);
        assert_int_equal(rig->world->stage, STAGE_WAVES);
        assert_int_equal(rig->world->level, level + 1);
    }
    assert_int_equal(rig->world->threshold, 200);
}

static void a_warp_is_safe_and_leaves_every_enemy_behind(void **state) {
    Rig *rig = *state;
    add_enemy(rig->sim, rig->world, CRUISER, tw_v2(0, -100));
    send_formation(rig->sim, rig->world, PATH_SWOOP);
    add_bullet(rig, rig->ship->position);
    rig->world->score = 50;
    run(rig, 3 * SECOND);
    assert_int_equal(rig->ship->lives, 3);
    assert_int_equal(tw_pool_count(&rig->world->enemies), 0);
}

static void a_whole_formation_leaves_a_pickup_and_one_escape_spoils_it(void **state) {
    Rig *rig = *state;
    for (int32_t escapes = 1; escapes >= 0; escapes--) {
        rig->world->score = 0;
        send_formation(rig->sim, rig->world, PATH_WEDGE);
        run(rig, 2 * SECOND);
        for (int place = escapes; place < 5; place++) {
            shoot_at(rig, rig->world->enemies.items[place].position);
        }
        assert_int_equal(rig->world->score, escapes ? 4 : 5 + 3);
        assert_int_equal(tw_pool_count(&rig->world->pickups), escapes ? 0 : 1);
        rig->ship->invulnerable = 10 * SECOND;
        run(rig, 10 * SECOND);
    }
}

static void every_formation_crosses_the_canvas_and_leaves(void **state) {
    Rig *rig = *state;
    rig->ship->invulnerable = INT32_MAX;
    for (int32_t path = PATH_WEDGE; path < PATHS; path++) {
        send_formation(rig->sim, rig->world, path);
        bool seen[8] = {false};
        for (int tick = 0; tick < 15 * SECOND; tick++) {
            run(rig, 1);
            TW_POOL_EACH (const Enemy, enemy, &rig->world->enemies) {
                seen[enemy->place] |= is_on_canvas(enemy->position, -20);
            }
        }
        for (int place = 0; place < RULES.formations[path].count; place++) {
            assert_true(seen[place]);
        }
        assert_int_equal(tw_pool_count(&rig->world->enemies), 0);
        assert_int_equal(rig->world->formations[0].flying, 0);
    }
}

static void pickups_add_power_and_a_hit_takes_one_away(void **state) {
    Rig *rig = *state;
    for (int count = 0; count < 4; count++) {
        give(rig, SPREAD);
    }
    assert_int_equal(rig->ship->power, 3);
    assert_int_equal(rig->world->score, 5);
    tap(rig, "fire");
    assert_int_equal(tw_pool_count(&rig->world->shots), 4);
    hit_ship(rig);
    assert_int_equal(rig->ship->power, 2);
}

static void a_lance_pierces_a_column(void **state) {
    Rig *rig = *state;
    give(rig, LANCE);
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(0, 0));
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(0, -40));
    tap(rig, "fire");
    run(rig, SECOND / 2);
    assert_int_equal(rig->world->kills, 2);
}

static void a_seeker_finds_what_is_off_its_line(void **state) {
    Rig *rig = *state;
    give(rig, SEEKER);
    add_enemy(rig->sim, rig->world, DRONE, tw_v2(50, -80));
    tap(rig, "fire");
    run(rig, SECOND);
    assert_int_equal(rig->world->kills, 1);
}

static void a_nova_clears_the_sky_and_there_are_two(void **state) {
    Rig *rig = *state;
    for (int use = 0; use < 3; use++) {
        add_bullet(rig, tw_v2(-150, -80));
        add_enemy(rig->sim, rig->world, DRONE, tw_v2(140, -70))->reload = INT16_MAX;
        tap(rig, "nova");
        run(rig, 2 * SECOND);
        assert_int_equal(tw_pool_count(&rig->world->bullets), use == 2);
        assert_int_equal(tw_pool_count(&rig->world->enemies), use == 2);
    }
}

static void a_chain_of_25_doubles_points_until_it_lapses(void **state) {
    Rig *rig = *state;
    for (int kill = 0; kill < 27; kill++) {
        shoot_at(rig, add_enemy(rig->sim, rig->world, DRONE, tw_v2(0, 0))->position);
        run(rig, kill < 25 ? SECOND : 2 * SECOND);
    }
    assert_int_equal(rig->world->score, 25 + 2 + 1);
}

static void every_third_level_ends_in_its_boss(void **state) {
    Rig *rig = *state;
    rig->ship->invulnerable = INT32_MAX;
    for (int32_t level = 1; level <= 12; level++) {
        assert_int_equal(rig->world->level, level);
        rig->world->score = rig->world->threshold;
        run(rig, 5 * SECOND);
        assert_int_equal(rig->world->stage == STAGE_BOSS, level % 3 == 0);
        if (level % 3 == 0) {
            assert_int_equal(rig->world->boss.kind, (level / 3 - 1) % 3);
            damage_boss(rig->sim, rig->world, rig->world->boss.health);
            run(rig, 7 * SECOND);
        }
    }
}

static void a_boss_has_three_phases_and_leaves_a_life(void **state) {
    Rig *rig = *state;
    rig->ship->invulnerable = INT32_MAX;
    raise_level(rig->world);
    raise_level(rig->world);
    rig->world->score = 200;
    run(rig, 4 * SECOND);
    for (int32_t phase = 0; phase < 3; phase++) {
        run(rig, 2 * SECOND);
        assert_int_equal(rig->world->boss.phase, phase);
        assert_true(tw_pool_count(&rig->world->bullets) > 0);
        for (int hit = 0; hit < 140; hit++) {
            shoot_at(rig, rig->world->boss.position);
        }
        assert_int_equal(tw_pool_count(&rig->world->bullets), 0);
    }
    run(rig, 7 * SECOND);
    assert_int_equal(rig->world->level, 4);
    assert_int_equal(rig->world->score, 250);
    assert_int_equal(rig->ship->lives, 4);
}

static void pause_freezes_the_world_until_it_is_pressed_again(void **state) {
    Rig *rig = *state;
    hold(rig, "right", true);
    tap(rig, "back");
    const float x = rig->ship->position.x;
    run(rig, SECOND);
    assert_true(tw_scene_is(rig->sim, "pause"));
    assert_float_equal(rig->ship->position.x, x, 0.001);
    tap(rig, "back");
    run(rig, 1);
    assert_true(rig->ship->position.x > x);
}

static void losing_focus_pauses_once(void **state) {
    Rig *rig = *state;
    run(rig, 1);
    assert_true(tw_frame_add_change(tw_sim_inbox(rig->sim), (tw_change){.kind = TW_CHANGE_FOCUS, .x = 0}));
    run(rig, 1);
    assert_true(tw_scene_is(rig->sim, "pause"));
    tap(rig, "back");
    run(rig, SECOND);
    assert_true(tw_scene_is(rig->sim, "play"));
}

static void a_hit_is_heard_and_rumbles_the_pad(void **state) {
    Rig *rig = *state;
    hit_ship(rig);
    assert_int_equal(effect_count(rig->sim), 2);
    assert_string_equal(effect_at(rig->sim, 0).name, "sounds/player_hit.wav");
    assert_int_equal(effect_at(rig->sim, 1).kind, TW_EFFECT_RUMBLE);
    assert_float_equal(effect_at(rig->sim, 1).rumble.heavy, 1, 0.001);
}

static void the_pause_menu_restarts_and_quits_to_the_title(void **state) {
    Rig *rig = *state;
    hit_ship(rig);
    tap(rig, "back");
    tap(rig, "down");
    tap(rig, "a");
    assert_true(tw_scene_is(rig->sim, "play"));
    assert_int_equal(rig->ship->lives, 3);
    tap(rig, "back");
    tap(rig, "up");
    tap(rig, "start");
    assert_true(tw_scene_is(rig->sim, "title"));
}

static void the_third_hit_ends_the_game_and_the_next_keeps_the_best_score(void **state) {
    Rig *rig = *state;
    rig->world->score = 42;
    for (int life = 0; life < 3; life++) {
        assert_true(tw_scene_is(rig->sim, "play"));
        rig->ship->invulnerable = 0;
        hit_ship(rig);
        run(rig, 2 * SECOND);
    }
    tap(rig, "fire");
    assert_true(tw_scene_is(rig->sim, "game over"));
    run(rig, 2 * SECOND);
    tap(rig, "fire");
    assert_true(tw_scene_is(rig->sim, "play"));
    assert_int_equal(rig->world->score, 0);
    assert_int_equal(rig->ship->lives, 3);
    assert_int_equal(rig->state->best_score, 42);
}

static void the_five_best_scores_are_saved_however_a_game_ends(void **state) {
    Rig *rig = *state;
    static const int32_t scores[] = {10, 30, 5, 20, 20, 4};
    for (int i = 0; i < TW_COUNT(scores); i++) {
        rig->world->score = scores[i];
        tw_scene_reset(rig->sim, "play");
        run(rig, 1);
    }
    rig->world->score = 25;
    assert_true(tw_frame_add_change(tw_sim_inbox(rig->sim), (tw_change){.kind = TW_CHANGE_CLOSE}));
    run(rig, 1);
    static const int32_t expected[HIGH_SCORES] = {30, 25, 20, 20, 10};
    for (int place = 0; place < HIGH_SCORES; place++) {
        assert_int_equal(high_score(rig->sim, place).score, expected[place]);
    }
}

static void the_autopilot_plays_silently_behind_the_title_but_sets_no_record(void **state) {
    Rig *rig = *state;
    tw_scene_reset(rig->sim, "title");
    for (int tick = 0; tick < 30 * SECOND; tick++) {
        run(rig, 1);
        assert_int_equal(effect_count(rig->sim), 0);
    }
    assert_true(tw_scene_is(rig->sim, "title"));
    assert_true(rig->world->kills > 20);
    assert_int_equal(rig->state->best_score, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(ship_flies_110_pixels_a_second),
        RULE(ship_is_no_faster_on_a_diagonal),
        RULE(ship_stays_on_the_canvas),
        RULE(a_tap_fires_one_shot_at_200_pixels_a_second),
        RULE(neither_holding_nor_hammering_beats_a_shot_every_100_ms),
        RULE(a_hit_costs_a_life_then_2_s_gone_and_2_s_invulnerable),
        RULE(hit_boxes_are_70_percent_of_the_sprite),
        RULE(ramming_destroys_both),
        RULE(enemies_have_their_speed_health_and_points),
        RULE(enemies_aim_shots_of_50_pixels_a_second),
        RULE(no_enemy_fires_at_point_blank_or_from_behind),
        RULE(enemies_arrive_at_their_rates_and_1_3_times_as_fast_each_level),
        RULE(levels_come_at_50_and_100_points_after_a_3_s_warp),
        RULE(a_warp_is_safe_and_leaves_every_enemy_behind),
        RULE(a_whole_formation_leaves_a_pickup_and_one_escape_spoils_it),
        RULE(every_formation_crosses_the_canvas_and_leaves),
        RULE(pickups_add_power_and_a_hit_takes_one_away),
        RULE(a_lance_pierces_a_column),
        RULE(a_seeker_finds_what_is_off_its_line),
        RULE(a_nova_clears_the_sky_and_there_are_two),
        RULE(a_chain_of_25_doubles_points_until_it_lapses),
        RULE(every_third_level_ends_in_its_boss),
        RULE(a_boss_has_three_phases_and_leaves_a_life),
        RULE(pause_freezes_the_world_until_it_is_pressed_again),
        RULE(losing_focus_pauses_once),
        RULE(the_five_best_scores_are_saved_however_a_game_ends),
        RULE(a_hit_is_heard_and_rumbles_the_pad),
        RULE(the_pause_menu_restarts_and_quits_to_the_title),
        RULE(the_third_hit_ends_the_game_and_the_next_keeps_the_best_score),
        RULE(the_autopilot_plays_silently_behind_the_title_but_sets_no_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

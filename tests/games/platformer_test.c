/* Foxfire's rules, tried through its controls. Most tests build what they need in the sky of level 1. */
#include "support/support.h"

#include "state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RULE(test) cmocka_unit_test_setup_teardown(test, begin_game, end_game)

/* The tests' floor is row 6, from column 0 to 19. */
enum { FLOOR_ROW = 6, FLOOR = FLOOR_ROW * TILE, FLOOR_END = 20 * TILE };

static tw_sim *sim;
static World *world;
static Fox *fox;

static void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        tw_sim_step(sim);
    }
}

static void hold(const char *action, bool down) {
    tw_sim_send_action(sim, 0, action, down);
}

static void tap(const char *action) {
    hold(action, true);
    run(1);
    hold(action, false);
    run(1);
}

static void put(const char *class_name, int x, int y) {
    const tw_map map = map_of(sim, world);
    assert_true(tw_set_tile(&map, &world->changes, tw_find_layer(&map, "ground"), x, y,
                            tw_find_tile(&map, class_name)));
}

static const char *class_at(int x, int y) {
    const tw_map map = map_of(sim, world);
    return tw_tile_info_of(&map, tw_tile_at(&map, tw_find_layer(&map, "ground"), x, y))->class_name;
}

static float height(void) {
    return FLOOR - foot_of(&fox->body).y;
}

static void place_fox(float x, float above_floor) {
    fox->body = body_on(tw_v2(x, FLOOR - above_floor), RULES.fox_size);
    fox->ledge_grace = 0;
}

static float highest_within(int ticks) {
    float highest = height();
    for (int tick = 0; tick < ticks; tick++) {
        run(1);
        highest = tw_max(highest, height());
    }
    return highest;
}

static void add_fixture(enum FixtureKind kind, float x) {
    *(Fixture *)tw_list_add(&world->fixtures) = (Fixture){.foot = {x, FLOOR}, .kind = (int32_t)kind};
}

static Enemy *enemy_at(enum EnemyKind kind, float x) {
    add_enemy(world, kind, tw_v2(x, FLOOR));
    return &world->enemies.items[world->enemies.count - 1];
}

static int open_game(void **cmocka_state) {
    (void)cmocka_state;
    sim = tw_sim_create_with_assets(tw_this_game(), 1, TEST_SOURCE_DIR "/games/platformer/assets", NULL);
    world = &((State *)tw_state(sim))->world;
    fox = &world->fox;
    return 0;
}

static int begin_game(void **cmocka_state) {
    open_game(cmocka_state);
    run(2);
    tap("start");
    tw_list_clear(&world->enemies);
    for (int x = 0; x < FLOOR_END / TILE; x++) {
        put("solid", x, FLOOR_ROW);
    }
    place_fox(5.5f * TILE, 0);
    run(1);
    return tw_scene_is(sim, "play") ? 0 : -1;
}

static int end_game(void **cmocka_state) {
    (void)cmocka_state;
    tw_sim_destroy(sim);
    return 0;
}

TEST(the_fox_reaches_full_speed_and_stops_within_an_eighth_of_a_second) {
    hold("right", true);
    hold("down", true);
    run(7);
    assert_near(fox->body.velocity.x, 120, 0);
    hold("right", false);
    run(7);
    assert_near(fox->body.velocity.x, 0, 0);
}

TEST(a_held_jump_clears_three_tiles_and_a_tapped_one_about_one) {
    hold("jump", true);
    assert_near(highest_within(SECOND), 325.0 * 325 / (2 * 900), 0.5);
    assert_near(highest_within(SECOND), 0, 0);
    hold("jump", false);
    run(1);
    tap("jump");
    assert_near(highest_within(SECOND), 24, 3);
}

static bool jumps_if_pressed_before_landing(int ticks) {
    int fall_time = 0;
    for (place_fox(88, 60); !fox->body.on_ground; fall_time++) {
        run(1);
    }
    place_fox(88, 60);
    run(fall_time - ticks);
    tap("jump");
    run(ticks + 2);
    return height() > 0;
}

TEST(a_press_up_to_seven_ticks_early_still_jumps) {
    assert_false(jumps_if_pressed_before_landing(8));
    assert_true(jumps_if_pressed_before_landing(7));
}

static bool jumps_if_pressed_after_the_ledge(int ticks) {
    place_fox(FLOOR_END - 8, 0);
    hold("right", true);
    do {
        run(1);
    } while (fox->body.on_ground);
    run(ticks - 1);
    tap("jump");
    const bool rises = fox->body.velocity.y < 0;
    hold("right", false);
    run(10);
    return rises;
}

TEST(a_press_up_to_six_ticks_off_a_ledge_still_jumps) {
    assert_false(jumps_if_pressed_after_the_ledge(7));
    assert_true(jumps_if_pressed_after_the_ledge(6));
}

TEST(there_is_no_second_jump_in_the_air) {
    tap("jump");
    tap("jump");
    assert_true(highest_within(10) < 32);
}

TEST(down_and_jump_drops_through_a_ledge_but_jumps_from_rock) {
    put("one_way", 5, FLOOR_ROW - 2);
    place_fox(88, 32);
    hold("down", true);
    run(2);
    tap("jump");
    assert_near(highest_within(30), 32, 1);
    assert_near(height(), 0, 0);
    tap("jump");
    assert_true(height() > 0);
}

TEST(pick_ups_are_taken_once) {
    fox->hearts = 1;
    put("coin", 6, FLOOR_ROW - 1);
    put("gem", 7, FLOOR_ROW - 1);
    put("heart", 8, FLOOR_ROW - 1);
    hold("right", true);
    run(40);
    assert_true(world->coins == 1 && world->gems == 1 && fox->hearts == 2);
    assert_string_equal(class_at(6, FLOOR_ROW - 1), "");
}

TEST(every_twentieth_coin_heals) {
    fox->hearts = 1;
    world->coins = 18;
    for (int hearts = 1; hearts <= 2; hearts++) {
        put("coin", 5, FLOOR_ROW - 1);
        run(1);
        assert_int_equal(fox->hearts, hearts);
    }
}

TEST(a_crate_breaks_from_below_and_a_casket_pays_once) {
    put("crate", 5, FLOOR_ROW - 3);
    put("casket", 5, FLOOR_ROW - 4);
    for (int jump = 0; jump < 3; jump++) {
        hold("jump", true);
        run(45);
        hold("jump", false);
        run(1);
        assert_int_equal(world->coins, jump ? 5 : 0);
    }
    assert_string_equal(class_at(5, FLOOR_ROW - 3), "");
    assert_string_equal(class_at(5, FLOOR_ROW - 4), "empty_casket");
}

TEST(spikes_take_a_heart_and_then_spare_the_fox_for_a_second_and_a_half) {
    for (int x = 0; x < 10; x++) {
        put("spikes", x, FLOOR_ROW - 1);
    }
    run(90);
    assert_int_equal(fox->hearts, 2);
    assert_true(fox->body.position.x < 80);
    run(1);
    assert_int_equal(fox->hearts, 1);
    run(90);
    assert_int_equal(world->phase, FAINTED);
}

TEST(water_and_pits_send_the_fox_back_to_the_last_lantern_with_what_it_took) {
    add_fixture(LANTERN, 130);
    put("gem", 10, FLOOR_ROW - 1);
    put("liquid", 12, FLOOR_ROW - 1);
    hold("right", true);
    run(SECOND);
    hold("right", false);
    for (int falls = 1; falls <= 2; falls++) {
        assert_int_equal(world->phase, FAINTED);
        run(RULES.faint_time);
        assert_true(world->phase == PLAYING && world->falls == falls && world->gems == 1 && fox->hearts == 3);
        assert_near(fox->body.position.x, 130, 0);
        place_fox(130, -400);
        run(1);
    }
}

TEST(a_stomp_defeats_a_beetle_and_bounces_the_fox) {
    const Enemy *beetle = enemy_at(BEETLE, 92);
    place_fox(88, 30);
    run(13);
    assert_true(beetle->defeated && fox->body.velocity.y < 0 && fox->hearts == 3);
}

TEST(a_beetle_hurts_from_the_side) {
    const Enemy *beetle = enemy_at(BEETLE, 110);
    run(30);
    assert_true(!beetle->defeated && fox->hearts == 2);
}

TEST(a_hedgehog_hurts_from_above) {
    const Enemy *hedgehog = enemy_at(HEDGEHOG, 92);
    place_fox(88, 30);
    run(13);
    assert_true(!hedgehog->defeated && fox->hearts == 2);
}

TEST(a_patrol_turns_at_walls_and_ledges) {
    put("solid", 16, FLOOR_ROW - 1);
    const Enemy *beetle = enemy_at(BEETLE, FLOOR_END - 24);
    int turns = 0;
    for (int tick = 0; tick < 6 * SECOND; tick++) {
        const float facing = beetle->facing;
        run(1);
        turns += beetle->facing != facing;
        assert_near(foot_of(&beetle->body).y, FLOOR, 0);
    }
    assert_in_range(turns, 4, 5);
}

TEST(a_frog_leaps_only_at_a_fox_that_it_can_see) {
    const Enemy *frog = enemy_at(FROG, 180);
    put("solid", 8, FLOOR_ROW - 1);
    run(2 * SECOND);
    assert_near(frog->body.position.x, 180, 0);
    put("none", 8, FLOOR_ROW - 1);
    run(SECOND);
    assert_near(frog->body.position.x, 180 - 32, 2);
}

TEST(a_wasp_patrols_the_air_once_the_fox_is_near) {
    const Enemy *near = enemy_at(WASP, 200);
    const Enemy *far = enemy_at(WASP, 500);
    run(72);
    assert_near(near->body.position.x, 226, 0.1);
    assert_near(far->body.position.x, 500, 0);
}

TEST(a_spring_throws_the_fox_eight_tiles_with_no_button_held) {
    add_fixture(SPRING, 88);
    assert_near(highest_within(40), 490.0 * 490 / (2 * 900), 0.5);
}

TEST(a_ferry_carries_the_fox_along_its_line) {
    start_world(sim, world, 1);
    const Route route = world->routes[0];
    fox->body = body_on(tw_v2(route.from.x, route.from.y - 4), RULES.fox_size);
    run(206);
    assert_near(route.to.x - route.from.x, 9 * TILE, 0);
    assert_near(fox->body.position.x, route.to.x, 0);
}

TEST(pausing_stops_the_world) {
    tap("back");
    const int32_t time = world->time;
    run(30);
    assert_true(tw_scene_is(sim, "pause"));
    assert_int_equal(world->time, time);
}

static void choose_row(int row) {
    for (int step = 0; step < row; step++) {
        tap("down");
    }
    tap("start");
}

TEST(a_suspended_level_is_continued_as_it_stood_until_another_is_begun) {
    enum { RESUME = 0, RESTART = 1, SUSPEND = 3, CONTINUE = 0 };
    static World suspended;
    hold("right", true);
    run(20);
    hold("right", false);
    tap("back");
    suspended = *world;
    choose_row(SUSPEND);
    assert_true(tw_scene_is(sim, "title"));
    assert_memory_not_equal(world, &suspended, sizeof suspended);
    run(30);
    choose_row(CONTINUE);
    assert_true(tw_scene_is(sim, "pause"));
    assert_memory_equal(world, &suspended, sizeof suspended);
    choose_row(RESUME);
    assert_true(tw_scene_is(sim, "play") && tw_slot_exists(sim, SUSPENDED));
    tap("back");
    choose_row(RESTART);
    assert_false(tw_slot_exists(sim, SUSPENDED));
}

TEST(a_slot_with_wild_numbers_indexes_nothing_out_of_range) {
    State *state = tw_state(sim);
    tap("back");
    world->level = state->chosen_level = 1 << 20;
    *(Fixture *)tw_list_add(&world->fixtures) = (Fixture){.kind = -9};
    assert_true(tw_slot_save(sim, SUSPENDED));
    tw_slot_load(sim, SUSPENDED);
    run(2);
    tap("back");
    run(10);
    assert_true(tw_scene_is(sim, "play"));
    assert_int_equal(world->level, LEVEL_COUNT - 1);
}

static void finish_with(int32_t gems, int32_t time) {
    world->gems = gems;
    world->time = time;
    place_fox(88, 0);
    add_fixture(BEACON, 88);
    run(2 * SECOND);
    assert_true(tw_scene_is(sim, "result"));
}

TEST(a_beacon_saves_the_best_of_each_and_opens_the_next_level) {
    finish_with(2, 999);
    tw_scene_reset(sim, "play");
    run(1);
    finish_with(1, 499);
    assert_int_equal(tw_saved_int(sim, "level1_gems", 0), 2);
    assert_int_equal(tw_saved_int(sim, "level1_ticks", 0), 500);
    tw_scene_reset(sim, "title");
    run(3);
    tap("start");
    assert_true(tw_scene_is(sim, "play") && world->level == 1);
}

TEST(levels_and_options_open_over_the_title_and_locked_levels_are_skipped) {
    static const char *const SCENES[] = {"levels", "options"};
    tw_save_int(sim, "level1_ticks", 500);
    tw_scene_reset(sim, "title");
    run(3);
    for (int row = 0; row < 2; row++) {
        tap("down");
        tap("a");
        assert_true(tw_scene_is(sim, SCENES[row]));
        tap("back");
        assert_true(tw_scene_is(sim, "title"));
    }
    tap("up");
    tap("a");
    tap("down");
    tap("down");
    assert_int_equal(((const tw_menu *)tw_scene_state(sim))->focus, LEVEL_COUNT);
    tap("up");
    tap("a");
    assert_true(tw_scene_is(sim, "play") && world->level == 1);
}

static void the_long_run_finishes_every_level_with_every_gem(void **cmocka_state) {
    (void)cmocka_state;
    FILE *script = fopen(TEST_SOURCE_DIR "/tests/games/platformer_long_run.txt", "r");
    assert_non_null(script);
    char line[128];
    while (!tw_scene_is(sim, "ending") && fgets(line, sizeof line, script)) {
        char *event = NULL;
        const long tick = strtol(line, &event, 10);
        if (event != line) {
            event[strcspn(event, "\r\n")] = '\0';
            const char *key = strrchr(event, ' ') + 1;
            const char *action = strcmp(key, "enter") == 0 ? "start" : key;
            run((int)(tick - (long)tw_tick(sim)));
            hold(strcmp(key, "z") == 0 ? "jump" : action, event[1] == 'd');
        }
    }
    (void)fclose(script);
    assert_true(tw_scene_is(sim, "ending"));
    for (int level = 0; level < LEVEL_COUNT; level++) {
        assert_int_equal(saved_record(sim, level).gems, 3);
        assert_true(saved_record(sim, level).time > 20 * SECOND);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RULE(the_fox_reaches_full_speed_and_stops_within_an_eighth_of_a_second),
        RULE(a_held_jump_clears_three_tiles_and_a_tapped_one_about_one),
        RULE(a_press_up_to_seven_ticks_early_still_jumps),
        RULE(a_press_up_to_six_ticks_off_a_ledge_still_jumps),
        RULE(there_is_no_second_jump_in_the_air),
        RULE(down_and_jump_drops_through_a_ledge_but_jumps_from_rock),
        RULE(pick_ups_are_taken_once),
        RULE(every_twentieth_coin_heals),
        RULE(a_crate_breaks_from_below_and_a_casket_pays_once),
        RULE(spikes_take_a_heart_and_then_spare_the_fox_for_a_second_and_a_half),
        RULE(water_and_pits_send_the_fox_back_to_the_last_lantern_with_what_it_took),
        RULE(a_stomp_defeats_a_beetle_and_bounces_the_fox),
        RULE(a_beetle_hurts_from_the_side),
        RULE(a_hedgehog_hurts_from_above),
        RULE(a_patrol_turns_at_walls_and_ledges),
        RULE(a_frog_leaps_only_at_a_fox_that_it_can_see),
        RULE(a_wasp_patrols_the_air_once_the_fox_is_near),
        RULE(a_spring_throws_the_fox_eight_tiles_with_no_button_held),
        RULE(a_ferry_carries_the_fox_along_its_line),
        RULE(pausing_stops_the_world),
        RULE(a_suspended_level_is_continued_as_it_stood_until_another_is_begun),
        RULE(a_slot_with_wild_numbers_indexes_nothing_out_of_range),
        RULE(a_beacon_saves_the_best_of_each_and_opens_the_next_level),
        RULE(levels_and_options_open_over_the_title_and_locked_levels_are_skipped),
        cmocka_unit_test_setup_teardown(the_long_run_finishes_every_level_with_every_gem, open_game,
                                        end_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

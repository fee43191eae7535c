/* What each call of slot.h does, in a simulation that has no machine. */
#include "support/support.h"

#include <stdio.h>

#include "handling.h"

typedef struct {
    int32_t health, gold;
    tw_string name;
} Hero;

typedef struct {
    int32_t health, gold;
} Chest;

typedef struct {
    Hero hero;
    Chest chest;
    int32_t scores[4];
    int32_t updates, entries, presses;
    float x;
    TW_LIST(int32_t, 4) keys;
} State;

typedef struct {
    Hero guest;
} Shop;

static tw_sim *sim;
static State *state;
static void (*next_update)(void);

static void update(tw_sim *ticking) {
    void (*action)(void) = next_update;
    next_update = NULL;
    state->updates++;
    state->presses += tw_pressed(ticking, 0, "a");
    if (action != NULL) {
        action();
    }
}

static void count_entry(tw_sim *ticking) {
    ((State *)tw_state(ticking))->entries++;
}

static const tw_scene scenes[] = {{"title", .enter = count_entry},
                                  {"play", .enter = count_entry},
                                  {"shop", .enter = count_entry, .state_size = sizeof(Shop)}};
static const tw_game plain = {.update = update, .scenes = TW_TABLE(scenes), .state_size = sizeof(State)};

static void begin_with(const tw_game *game) {
    tw_sim_destroy(sim);
    sim = tw_sim_create(game, 1, NULL);
    state = tw_state(sim);
}

static int begin(void **unused) {
    (void)unused;
    begin_with(&plain);
    return 0;
}

static int end(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    sim = NULL;
    return tw_memory_used().bytes != 0;
}

static void tick_with(void (*action)(void)) {
    next_update = action;
    tw_sim_step(sim);
}

static bool load(const char *name) {
    tw_slot_load(sim, name);
    tw_sim_step(sim);
    assert_true(tw_slot_loaded(sim, name) != tw_slot_failed(sim, name));
    return tw_slot_loaded(sim, name);
}

static void save_and_then_earn(void) {
    assert_true(tw_slot_save(sim, "a"));
    state->hero.gold = 5;
}

TEST(a_slot_has_state_as_its_tick_left_it_and_brings_back_the_tick) {
    tw_sim_step(sim);
    tick_with(save_and_then_earn);
    tw_sim_step(sim);
    const uint64_t hash = tw_sim_hash(sim);
    state->hero.gold = 0;
    tw_sim_step(sim);
    assert_true(load("a"));
    assert_true(state->hero.gold == 5 && state->updates == 3 && state->entries == 1);
    assert_true(tw_tick(sim) == 3 && tw_sim_steps(sim) == 5 && tw_slot_loaded(sim, NULL));
    assert_int_equal(tw_sim_hash(sim), hash);
    tw_sim_step(sim);
    assert_false(tw_slot_loaded(sim, NULL));
}

static void save_between_changes_of_scene(void) {
    tw_scene_change(sim, "play");
    tw_slot_save(sim, "a");
    tw_scene_reset(sim, "title");
}

TEST(a_slot_has_the_changes_of_scene_that_were_asked_for_before_it) {
    tick_with(save_between_changes_of_scene);
    assert_true(tw_scene_is(sim, "title") && load("a") && tw_scene_is(sim, "play"));
    assert_true(tw_tick(sim) == 2 && state->entries == 2);
}

static void save_now(tw_sim *starting) {
    tw_slot_save(starting, "a");
}

TEST(start_can_save) {
    tw_game game = plain;
    game.start = save_now;
    begin_with(&game);
    tw_sim_step(sim);
    assert_true(load("a") && tw_tick(sim) == 1 && tw_scene_is(sim, "title"));
}

static void save_and_load(void) {
    tw_slot_load(sim, "a");
    tw_slot_save(sim, "a");
}

TEST(the_press_that_loads_is_not_seen_again) {
    tw_sim_send_action(sim, 0, "a", true);
    tick_with(save_and_load);
    tw_sim_step(sim);
    assert_true(tw_slot_loaded(sim, "a") && tw_down(sim, 0, "a"));
    assert_int_equal(state->presses, 1);
}

TEST(nothing_is_smoothed_across_a_load) {
    assert_true(tw_sim_keep_history(sim, NULL));
    state->x = 100;
    tw_slot_save(sim, "a");
    state->x = 0;
    tw_sim_step(sim);
    assert_true(load("a"));
    const tw_sim_view *view = tw_sim_view_of(sim);
    assert_near(((const State *)(view->previous + view->game_offset))->x, 100, 0);
}

TEST(a_struct_is_saved_as_it_is_with_its_string_and_loads_alone) {
    Hero hero = {7, 8};
    tw_string_set(sim, &hero.name, "Ada");
    assert_true(tw_slot_save_struct(sim, "hero", &hero));
    state->scores[3] = 9;
    assert_true(tw_slot_save_struct(sim, "scores", &state->scores));
    state->scores[3] = 0;
    state->chest.gold = 3;
    tw_slot_load_struct(sim, "hero", &state->hero);
    tw_slot_load_struct(sim, "scores", &state->scores);
    assert_int_equal(state->hero.gold, 0);
    tw_sim_step(sim);
    assert_string_equal(tw_slot_error(sim), "");
    assert_true(state->hero.health == 7 && state->hero.gold == 8 && state->scores[3] == 9 &&
                state->chest.gold == 3);
    assert_string_equal(tw_string_text(sim, state->hero.name), "Ada");
    assert_misuse(tw_slot_load_struct(sim, "hero", &hero), "must be in the game's struct");
}

TEST(a_slot_of_something_else_is_refused_by_name) {
    state->hero.gold = 8;
    tw_slot_save_struct(sim, "hero", &state->hero);
    tw_slot_save(sim, "all");
    tw_slot_load_struct(sim, "hero", &state->chest);
    tw_sim_step(sim);
    assert_string_equal(tw_slot_error(sim), "\"hero\" was not loaded: it holds a Hero, and not a Chest");
    assert_true(tw_slot_failed(sim, "hero") && state->chest.gold == 0);
    tw_slot_load_struct(sim, "all", &state->chest);
    tw_sim_step(sim);
    assert_contains(tw_slot_error(sim), "it holds a whole game, and not a Chest");
    assert_false(load("hero"));
    assert_contains(tw_slot_error(sim), "it holds a Hero, and not a whole game");
    assert_false(load("nothing"));
    assert_contains(tw_slot_error(sim), "there is no such saved game");
    assert_int_equal(state->updates, 4);
}

TEST(a_later_version_may_rename_a_struct) {
    state->hero.gold = 8;
    tw_slot_save_struct(sim, "hero", &state->hero);
    tw_game later = plain;
    later.save_version = 1;
    tw_sim *next = tw_sim_create(&later, 1, NULL);
    State *next_state = tw_state(next);
    tw_slot_load_struct(next, "hero", &next_state->chest);
    assert_true(answer_with(next, "hero", false, file_of(sim, "hero")));
    tw_sim_step(next);
    assert_int_equal(next_state->chest.gold, 8);
    tw_sim_destroy(next);
}

static void load_the_guest_and_leave(void) {
    Shop *shop = tw_scene_state(sim);
    tw_slot_load_struct(sim, "hero", &shop->guest);
    tw_scene_change(sim, "shop");
}

TEST(a_struct_is_not_loaded_into_a_scene_that_has_left) {
    state->hero.gold = 8;
    tw_slot_save_struct(sim, "hero", &state->hero);
    tw_scene_push(sim, "shop");
    tw_sim_step(sim);
    tick_with(load_the_guest_and_leave);
    tw_sim_step(sim);
    assert_contains(tw_slot_error(sim), "released");
    assert_int_equal(((Shop *)tw_scene_state(sim))->guest.gold, 0);
}

static void save_and_remove(void) {
    tw_slot_save(sim, "c");
    tw_slot_remove(sim, "c");
}

TEST(slots_are_listed_in_order_and_removed) {
    const char *const names[] = {"b", "a", "A"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        assert_true(tw_slot_save_struct(sim, names[i], &state->chest));
    }
    tick_with(save_and_remove);
    for (int i = TW_COUNT(names) - 1; i >= 0; i--) {
        assert_string_equal(tw_slot_name(sim, 0), names[i]);
        assert_true(tw_slot_remove(sim, tw_slot_name(sim, 0)));
        assert_false(tw_slot_exists(sim, names[i]));
    }
    assert_null(tw_slot_name(sim, 0));
    assert_false(load("a"));
}

TEST(a_bad_name_or_one_slot_too_many_is_refused) {
    char name[TW_MAX_SLOT_NAME + 2] = "";
    memset(name, 'x', TW_MAX_SLOT_NAME + 1);
    const char *const bad[] = {"", "\xff", name};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        assert_false(tw_slot_save(sim, bad[i]));
        assert_contains(tw_slot_error(sim), "1 to 255 bytes of UTF-8");
        assert_false(load(bad[i]));
    }
    assert_true(tw_slot_save(sim, name + 1) && load(name + 1));
    for (int i = 1; i < TW_MAX_SLOTS; i++) {
        snprintf(name, sizeof name, "%04d", i);
        assert_true(tw_slot_save_struct(sim, name, &state->x));
    }
    assert_false(tw_slot_save(sim, "one more"));
    assert_contains(tw_slot_error(sim), "4096 saved games");
    assert_true(tw_slot_save(sim, "0001"));
}

TEST(a_state_that_would_not_load_does_not_replace_a_slot) {
    state->hero.gold = 3;
    assert_true(tw_slot_save(sim, "a"));
    state->hero.gold = 4;
    state->keys.count = 5;
    assert_false(tw_slot_save(sim, "a"));
    assert_contains(tw_slot_error(sim), "keys.count: is out of range");
    assert_true(load("a"));
    assert_int_equal(state->hero.gold, 3);
}

TEST(restoring_a_snapshot_undoes_no_slot) {
    tw_snapshot *before = tw_snapshot_create(sim);
    tick_with(save_and_then_earn);
    assert_true(tw_sim_restore(sim, before, NULL));
    assert_true(load("a") && state->hero.gold == 5 && tw_slot_exists(sim, "a"));
    tw_snapshot_destroy(before);
}

static void build_library(tw_sim *ticking) {
    assert_null(tw_library_root(ticking, "gold"));
    int32_t *gold = tw_library_malloc(sizeof *gold);
    *gold = ((State *)tw_state(ticking))->hero.gold;
    tw_library_set_root(ticking, "gold", gold);
}

TEST(a_library_heap_is_refused_unless_the_game_rebuilds_it) {
    tw_game game = plain;
    game.start = build_library;
    begin_with(&game);
    assert_false(tw_slot_save(sim, "a"));
    assert_contains(tw_slot_error(sim), ".rebuild_libraries");
    assert_true(tw_slot_save_struct(sim, "a", &state->hero));

    game.rebuild_libraries = build_library;
    begin_with(&game);
    tick_with(save_and_then_earn);
    assert_true(load("a"));
    assert_int_equal(*(int32_t *)tw_library_root(sim, "gold"), 5);
}

#define CALL_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        CALL_TEST(a_slot_has_state_as_its_tick_left_it_and_brings_back_the_tick),
        CALL_TEST(a_slot_has_the_changes_of_scene_that_were_asked_for_before_it),
        CALL_TEST(start_can_save),
        CALL_TEST(the_press_that_loads_is_not_seen_again),
        CALL_TEST(nothing_is_smoothed_across_a_load),
        CALL_TEST(a_struct_is_saved_as_it_is_with_its_string_and_loads_alone),
        CALL_TEST(a_slot_of_something_else_is_refused_by_name),
        CALL_TEST(a_later_version_may_rename_a_struct),
        CALL_TEST(a_struct_is_not_loaded_into_a_scene_that_has_left),
        CALL_TEST(slots_are_listed_in_order_and_removed),
        CALL_TEST(a_bad_name_or_one_slot_too_many_is_refused),
        CALL_TEST(a_state_that_would_not_load_does_not_replace_a_slot),
        CALL_TEST(restoring_a_snapshot_undoes_no_slot),
        CALL_TEST(a_library_heap_is_refused_unless_the_game_rebuilds_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

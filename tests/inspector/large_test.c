/* The panel on a state that is far too large to list. */
#define TW_NO_MAIN
#include "driver.h"

enum { ENEMIES = 2000, TILES = 4 << 20, CHUNKS = 300 };

typedef struct Enemy {
    tw_vec2 position;
    int32_t health;
} Enemy;

typedef struct State {
    uint8_t tiles[TILES];
    TW_POOL(Enemy, 4096) enemies;
    TW_GRID(uint8_t) sand;
} State;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int i = 0; i < ENEMIES; i++) {
        ((Enemy *)tw_pool_take(sim, &state->enemies))->health = i;
    }
    for (int i = 0; i < CHUNKS; i++) {
        tw_grid_set(sim, &state->sand, i * TW_CHUNK_SIDE, 5, 1);
    }
}

static void update(tw_sim *sim) {
    ((State *)tw_state(sim))->tiles[3141592]++;
}

TW_GAME(State, .title = "Test", .width = 320, .height = 180, .start = start, .update = update,
        .name = "large")

static void open_large(void) {
    static tw_game game;
    game = *tw_this_game();
    game.internal.fields = &tw_this_fields;
    open_inspector(&game, (tw_flags){0}, 2);
}

TEST(a_long_array_opens_in_ranges_and_a_closed_one_shows_a_change_inside) {
    open_large();
    int closed = row_count();
    tap(TW_KEY_RIGHT);
    assert_int_equal(row_count(), closed + 5);
    assert_memory_equal(marked_rows(), "tiles+3000000 ", 14);
    go_to("tiles[3141592]");
    assert_true(selection_shows());
    assert_int_equal(row_count(), closed + 5 + 3 * TW_ROWS_IN_RANGE);
    assert_string_equal(marked_rows(), "tiles[3141592] ");
    close_app();
}

TEST(a_search_never_enters_what_cannot_match) {
    open_large();
    tw_finder finder = {0};
    int steps = 0;
    /* With no time to spare, a step visits a few hundred nodes. */
    for (tw_finder_start(&finder, tw_app_sim(&app), "enem hea"); tw_finder_is_running(&finder); steps++) {
        tw_finder_step(&finder, tw_app_sim(&app), 0);
    }
    assert_int_equal(finder.count, ENEMIES);
    assert_in_range(steps, 10, 100);
    tw_finder_free(&finder);
    type("/enem hea");
    tap_with(TW_KEY_LEFT_CTRL, TW_KEY_DOWN);
    tap(TW_KEY_ESCAPE);
    assert_string_equal(tw_selection(inspector()), "enemies[1999].health");
    assert_true(selection_shows());
    assert_in_range(row_count(), 120, 140);
    close_app();
}

TEST(a_cell_of_a_grid_is_found_without_naming_its_chunk) {
    open_large();
    char path[64];
    snprintf(path, sizeof path, "sand[%d,5]", 250 * TW_CHUNK_SIDE);
    go_to(path);
    assert_contains(tw_selection(inspector()), path + strlen("sand"));
    assert_true(selection_shows());
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_array_opens_in_ranges_and_a_closed_one_shows_a_change_inside),
        cmocka_unit_test(a_search_never_enters_what_cannot_match),
        cmocka_unit_test(a_cell_of_a_grid_is_found_without_naming_its_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* More changed tiles than a tw_tile_changes has room for by itself. */
#include "rig.h"

#include <string.h>

#include "local/save_file.h"
#include "local/save_merge.h"
#include "platform/os.h"
#include "sim/private.h"
#include "support/effects.h"

enum { SIDE = 128, CELLS = 2 * SIDE * SIDE };

typedef struct State {
    tw_tile_changes changes, checkpoint;
} State;

/* What the map should hold, by layer, row and column. */
typedef struct Plain {
    tw_tile cells[CELLS];
} Plain;

static tw_sim *sim;
static State *state;
static Plain plain;

static void take_file(tw_sim *own) {
    tw_bytes file;
    if (tw_user_file_arrived(own, "slot", &file)) {
        assert_int_equal(file.size, sizeof state->changes);
        memcpy(&state->changes, file.bytes, file.size);
    }
}

static void open_sim(void) {
    static const tw_game game = {.state_size = sizeof(State), .update = take_file};
    put_text("data/m.tmx",
             "<map width='128' height='128' tilewidth='8' tileheight='8'><layer/><layer/></map>");
    sim = tw_sim_create_with_assets(&game, 1, "data", NULL);
    state = tw_state(sim);
}

static int set_up(void **unused) {
    (void)unused;
    memset(&plain, 0, sizeof plain);
    open_sim();
    return 0;
}

static int tear_down(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    return 0;
}

static void set(int cell, tw_tile tile) {
    const tw_map map = tw_map_named(sim, "m.tmx", &state->changes);
    assert_true(
        tw_set_tile(&map, &state->changes, cell / SIDE / SIDE, cell % SIDE, cell / SIDE % SIDE, tile));
    plain.cells[cell] = tile;
}

/* One in three puts back the file's tile. */
static void set_at_random(int count) {
    for (int i = 0; i < count; i++) {
        const int cell = tw_random_int(tw_rng(sim), 0, CELLS - 1);
        set(cell, (tw_tile)tw_random_int(tw_rng(sim), 0, 2));
    }
}

static void assert_holds(const tw_tile_changes *changes, const Plain *expected) {
    const tw_map map = tw_map_named(sim, "m.tmx", changes);
    tw_tile_change change = {0};
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        assert_int_equal(tw_tile_at(&map, cell / SIDE / SIDE, cell % SIDE, cell / SIDE % SIDE),
                         expected->cells[cell]);
        if (expected->cells[cell] != 0) {
            assert_true(tw_next_tile_change(&map, &change) && change.tile == expected->cells[cell]);
            assert_int_equal((change.layer * SIDE + change.y) * SIDE + change.x, cell);
            count++;
        }
    }
    assert_false(tw_next_tile_change(&map, &change));
    assert_int_equal(changes->count, count);
}

TEST(changes_agree_with_a_plain_array_and_leave_no_trace_when_undone) {
    static const tw_tile_changes none;
    for (int count = 50; count < 100000; count *= 5) {
        set_at_random(count);
        tw_sim_step(sim);
        assert_holds(&state->changes, &plain);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        set(cell, 0);
    }
    assert_memory_equal(&state->changes, &none, sizeof none);
}

TEST(a_copy_is_a_checkpoint_that_later_changes_leave_alone) {
    static Plain then;
    set_at_random(9000);
    state->checkpoint = state->changes;
    then = plain;
    for (int round = 0; round < 2; round++) {
        for (int tick = 0; tick < 10; tick++) {
            set_at_random(2000);
            tw_sim_step(sim);
        }
        assert_holds(&state->changes, &plain);
        assert_holds(&state->checkpoint, &then);
        state->changes = state->checkpoint;
        plain = then;
    }
}

TEST(zeroing_them_for_each_level_leaks_nothing) {
    uint64_t allocations = 0;
    for (int level = 0; level < 30; level++) {
        allocations = level == 10 ? tw_memory_used().allocations : allocations;
        state->changes = (tw_tile_changes){0};
        set_at_random(5000);
        tw_sim_step(sim);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
}

static void start_another_run(void) {
    tw_sim_destroy(sim);
    open_sim();
}

/* It starts with the game's version. */
static void load_world(tw_buffer *save) {
    start_another_run();
    tw_sim_send_message(sim, TW_SAVE_MESSAGE, save->bytes, (uint32_t)save->size);
    tw_buffer_free(save);
    tw_sim_step(sim);
    assert_int_equal(tw_saved_bytes(sim, "world", state, sizeof *state), sizeof *state);
    tw_sim_step(sim);
}

TEST(saved_as_bytes_they_come_back_whole_in_another_run) {
    set_at_random(9000);
    assert_true(tw_save_bytes(sim, "world", state, sizeof *state));
    const tw_bytes values = tw_sim_table(sim, TW_TABLE_SAVE);
    tw_buffer save = {0};
    assert_true(tw_buffer_append(&save, &(uint32_t){0}, 4) &&
                tw_buffer_append(&save, values.bytes, values.size));
    load_world(&save);
    assert_holds(&state->changes, &plain);
    tw_save_remove(sim, "world");
    assert_int_equal(tw_sim_table(sim, TW_TABLE_SAVE).size, 0);
}

TEST(cells_that_two_copies_share_are_saved_once) {
    set_at_random(9000);
    assert_true(tw_save_bytes(sim, "world", state, sizeof *state));
    const size_t size = tw_sim_table(sim, TW_TABLE_SAVE).size;
    state->checkpoint = state->changes;
    assert_true(tw_save_bytes(sim, "world", state, sizeof *state));
    assert_int_equal(tw_sim_table(sim, TW_TABLE_SAVE).size, size);
}

static void save_world(tw_save_merger *merger) {
    assert_true(tw_save_bytes(sim, "world", state, sizeof *state));
    const tw_bytes values = tw_sim_table(sim, TW_TABLE_SAVE);
    assert_true(tw_save_merge(merger, values.bytes, (uint32_t)values.size, NULL));
}

TEST(when_two_runs_save_them_at_once_the_later_s_come_back_whole) {
    static Plain then;
    tw_save_merger ours = {"saves", 0, tw_save_limit(tw_game_of(sim))};
    tw_save_merger theirs = ours;
    assert_true(tw_os_make_folder("saves", NULL));
    set_at_random(3000);
    const tw_tile_changes first = state->changes;
    then = plain;
    save_world(&ours);

    set_at_random(20000);
    save_world(&theirs);

    /* One more cell changes the struct, and none of what is kept beside it. */
    state->changes = first;
    plain = then;
    set(0, 3);
    save_world(&ours);

    tw_buffer save = {0};
    assert_true(tw_save_file_read("saves", 0, tw_save_limit(tw_game_of(sim)), &save, NULL));
    load_world(&save);
    assert_holds(&state->changes, &plain);
    tw_buffer_free(&theirs.known);
    tw_buffer_free(&ours.known);
}

/* What the app would write. */
static tw_bytes file_of(const void *bytes, size_t size) {
    tw_sim_step(sim);
    tw_write_user_file(sim, "slot", bytes, size);
    return effect_at(sim, 0).data;
}

TEST(written_to_a_user_file_they_come_back_whole_in_another_run) {
    set_at_random(500);
    assert_int_equal(file_of(&state->changes, sizeof state->changes).size, sizeof state->changes);
    set_at_random(9000);
    const tw_bytes written = file_of(&state->changes, sizeof state->changes);
    tw_buffer file = {0};
    assert_true(tw_buffer_append(&file, written.bytes, written.size));
    start_another_run();
    assert_true(tw_send_user_file(tw_sim_inbox(sim), "slot", (tw_bytes){file.bytes, file.size}));
    tw_buffer_free(&file);
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_holds(&state->changes, &plain);
}

TEST(the_bytes_that_release_0_1_saved_mean_the_same) {
    static const int32_t saved[1 + 4 * 1024] = {2, 0, 5, 7, 1, 1, 0, 3, 2};
    assert_int_equal(sizeof state->changes, sizeof saved);
    memcpy(&state->changes, saved, sizeof saved);
    plain.cells[5 * SIDE + 7] = 1;
    plain.cells[SIDE * SIDE + 3] = 2;
    assert_holds(&state->changes, &plain);
}

TEST(cells_that_were_kept_outside_state_are_not_lost_in_silence) {
    static tw_tile_changes outside;
    set_at_random(3000);
    outside = state->changes;
    state->changes = (tw_tile_changes){0};
    tw_sim_step(sim);
    const tw_map map = tw_map_named(sim, "m.tmx", &outside);
    assert_warns_once(tw_next_tile_change(&map, &(tw_tile_change){0}), "must be in state");
}

TEST(a_cell_beyond_the_limit_is_refused_with_one_warning) {
    set_at_random(3000);
    set(0, 0);
    set(1, 1);
    state->changes.count = 1 << 22;
    const tw_map map = tw_map_named(sim, "m.tmx", &state->changes);
    assert_warns_once(assert_false(tw_set_tile(&map, &state->changes, 0, 0, 0, 1)), "4194304 changed cells");
    set(1, 2);
}

#define SIM_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SIM_TEST(changes_agree_with_a_plain_array_and_leave_no_trace_when_undone),
        SIM_TEST(a_copy_is_a_checkpoint_that_later_changes_leave_alone),
        SIM_TEST(zeroing_them_for_each_level_leaks_nothing),
        SIM_TEST(saved_as_bytes_they_come_back_whole_in_another_run),
        SIM_TEST(cells_that_two_copies_share_are_saved_once),
        SIM_TEST(when_two_runs_save_them_at_once_the_later_s_come_back_whole),
        SIM_TEST(written_to_a_user_file_they_come_back_whole_in_another_run),
        SIM_TEST(the_bytes_that_release_0_1_saved_mean_the_same),
        SIM_TEST(cells_that_were_kept_outside_state_are_not_lost_in_silence),
        SIM_TEST(a_cell_beyond_the_limit_is_refused_with_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

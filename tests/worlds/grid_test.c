/* One grid at a time: its cells, its heads, its limits and its memory. */
#include "worlds/rig.h"

#include <tickwell/internal/kept.h>

#include "sim/grid/tools.h"

typedef struct Cell {
    float heat;
    int32_t kind;
} Cell;

typedef TW_GRID(Cell) Cells;

typedef struct Room {
    Cells floor;
} Room;

typedef struct Huge {
    uint8_t bytes[1024];
} Huge;

typedef struct State {
    int32_t before;
    Cells cells, other;
    TW_GRID(Room) rooms;
    TW_GRID(Huge) huge[5];
    tw_offset piece;
} State;

_Static_assert(sizeof(Cells) == 16 && offsetof(State, cells) == 4, "a grid is the same on every target");

static const tw_game game = {.state_size = sizeof(State), .update = run_next_update};
static tw_sim *sim;
static State *state;
static size_t bytes_before;

static int open_sim(void **unused) {
    (void)unused;
    bytes_before = tw_memory_used().bytes;
    sim = tw_sim_create(&game, 1, NULL);
    state = tw_state(sim);
    return 0;
}

static int close_sim(void **unused) {
    (void)unused;
    tw_sim_destroy(sim);
    assert_int_equal(tw_memory_used().bytes, bytes_before);
    return 0;
}

static size_t cell_bytes(void) {
    return tw_sim_saved_size(sim) - tw_sim_plain_size(sim);
}

static int kind_at(const Cells *cells, int32_t x, int32_t y) {
    return tw_grid_get(sim, cells, x, y)->kind;
}

TEST(an_unwritten_grid_reads_as_zero_and_takes_nothing) {
    const uint64_t hash = tw_sim_hash(sim);
    const uint64_t allocations = tw_memory_used().allocations;
    assert_int_equal(kind_at(&state->cells, -5, INT32_MAX), 0);
    assert_int_equal(tw_grid_get_chunk(sim, &state->huge[0], 0, 0)[TW_CHUNK_CELLS - 1].bytes[1023], 0);
    TW_GRID_EACH_CHUNK(chunk, sim, &state->cells) {
        fail();
    }
    tw_grid_remove_chunk(sim, &state->cells, 0, 0);
    tw_grid_clear(sim, &state->cells);
    assert_true(tw_grid_copy(sim, &state->other, &state->cells));
    assert_true(tw_sim_hash(sim) == hash && tw_memory_used().allocations == allocations);
}

TEST(the_ends_of_the_coordinates_are_cells_like_any_other) {
    static const int32_t ends[] = {INT32_MIN, INT32_MIN + 32, -33, -32, -1, 0, 31, 32, 1 << 20, INT32_MAX};
    const int count = TW_COUNT(ends);
    for (int i = 0; i < count * count; i++) {
        tw_grid_set(sim, &state->cells, ends[i % count], ends[i / count], (Cell){0, i + 1});
    }
    for (int i = 0; i < count * count; i++) {
        assert_int_equal(kind_at(&state->cells, ends[i % count], ends[i / count]), i + 1);
    }
    assert_int_equal(kind_at(&state->cells, INT32_MAX - 1, INT32_MIN), 0);
    /* -32 shares a chunk with -1, and 0 with 31. */
    assert_int_equal(tw_grid_chunk_count(sim, &state->cells), 8 * 8);
    assert_int_equal(cell_bytes(), sizeof(Cell) * TW_CHUNK_CELLS * 8 * 8);
    assert_true(tw_chunk_start(-1) == -32 && tw_chunk_start(INT32_MAX) == INT32_MAX - 31);
    assert_int_equal(tw_grid_get_chunk(sim, &state->cells, -7, -7)[TW_CHUNK_CELLS - 1].kind,
                     4 * count + 4 + 1);
}

TEST(chunks_come_in_one_order_however_they_were_made_and_may_be_removed_meanwhile) {
    enum { COUNT = 300 };
    int32_t places[COUNT][2];
    tw_random random = tw_random_seeded(5);
    for (int i = 0; i < COUNT; i++) {
        places[i][0] = (i - COUNT / 2) * 32 * (i % 3 == 0 ? 70001 : 1);
        places[i][1] = tw_random_int(&random, -9, 9) * (i % 2 == 0 ? 40 : 40000);
        tw_grid_edit(sim, &state->cells, places[i][0], places[i][1])->kind = i;
    }
    for (int i = COUNT - 1; i >= 0; i--) {
        tw_grid_edit(sim, &state->other, places[i][0], places[i][1])->kind = i;
    }
    assert_true(tw_grid_hash(sim, &state->cells.internal) == tw_grid_hash(sim, &state->other.internal));
    uint32_t seen = 0;
    TW_GRID_EACH_CHUNK(chunk, sim, &state->cells) {
        int32_t x, y;
        assert_true(tw_grid_nth(sim, &state->other.internal, sizeof(Cell), seen++, &x, &y));
        assert_true(x == chunk.x && y == chunk.y);
        tw_grid_remove_chunk(sim, &state->cells, chunk.x, chunk.y);
    }
    assert_true(seen == COUNT && tw_grid_chunk_count(sim, &state->cells) == 0);
}

static void read_then_write(tw_sim *own) {
    const Cell *before = tw_grid_get(own, &state->cells, 1, 1);
    Cell *now = tw_grid_edit(own, &state->cells, 1, 1);
    now->kind++;
    assert_int_equal(before->kind + 1, now->kind);
    assert_ptr_equal(tw_grid_get(own, &state->cells, 1, 1), now);
}

TEST(an_earlier_pointer_shows_the_tick_s_start_whether_or_not_the_chunk_is_shared) {
    tick(sim, read_then_write);
    tick(sim, read_then_write);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    tick(sim, read_then_write);
    tw_snapshot_destroy(snapshot);
    assert_int_equal(kind_at(&state->cells, 1, 1), 3);
}

static void hash_between_writes(tw_sim *own) {
    Cell *cell = tw_grid_edit(own, &state->cells, 0, 0);
    const uint64_t hash = tw_sim_hash(own);
    cell->kind++;
    assert_true(tw_sim_hash(own) != hash);
}

TEST(the_hash_sees_a_write_through_a_pointer_that_is_held_across_it) {
    hash_between_writes(sim);
    tick(sim, hash_between_writes);
    const uint64_t hash = tw_sim_hash(sim);
    const uint64_t chunk_hash = tw_grid_chunk_hash(sim, &state->cells, 9, 9);
    hash_between_writes(sim);
    assert_true(tw_grid_chunk_hash(sim, &state->cells, 9, 9) != chunk_hash);
    tw_grid_edit(sim, &state->cells, 0, 0)->kind--;
    assert_true(tw_sim_hash(sim) == hash && tw_grid_chunk_hash(sim, &state->cells, 9, 9) == chunk_hash);
    assert_true(tw_grid_chunk_hash(sim, &state->cells, 32, 0) == 0);
}

TEST(a_copy_goes_its_own_way_and_an_assignment_is_a_second_name) {
    tw_grid_edit(sim, &state->cells, 3, 4)->kind = 1;
    state->other = state->cells;
    tw_grid_edit(sim, &state->other, 3, 4)->kind = 2;
    assert_int_equal(kind_at(&state->cells, 3, 4), 2);
    assert_true(tw_grid_copy(sim, &state->other, &state->cells));
    tw_grid_edit(sim, &state->cells, 3, 4)->kind = 3;
    assert_int_equal(kind_at(&state->other, 3, 4), 2);
    assert_true(tw_grid_copy(sim, &state->other, &state->other));
    tw_grid_clear(sim, &state->cells);
    assert_true(kind_at(&state->cells, 3, 4) == 0 && kind_at(&state->other, 3, 4) == 2);
}

TEST(a_stale_or_damaged_head_is_an_empty_grid) {
    tw_grid_edit(sim, &state->cells, 0, 0)->kind = 1;
    const Cells stale = state->cells;
    tw_grid_clear(sim, &state->cells);
    tw_grid_edit(sim, &state->cells, 0, 0)->kind = 2;
    assert_int_equal(kind_at(&stale, 0, 0), 0);
    for (size_t bit = 0; bit < 8 * offsetof(tw_grid_head, unused); bit++) {
        state->other = state->cells;
        ((uint8_t *)&state->other)[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(kind_at(&state->other, 0, 0), 0);
        tw_grid_edit(sim, &state->other, 0, 0)->kind = 3;
        tw_grid_clear(sim, &state->other);
    }
    state->huge[0].internal = state->cells.internal;
    assert_int_equal(tw_grid_get(sim, &state->huge[0], 0, 0)->bytes[4], 0);
    tw_grid_edit(sim, &state->huge[0], 31, 31)->bytes[1023] = 1;
    assert_int_equal(kind_at(&state->cells, 0, 0), 2);
}

TEST(a_grid_lasts_while_any_part_of_state_names_it_and_no_longer) {
    enum { CHUNK = TW_CHUNK_CELLS * sizeof(Cell), ROOMS = TW_CHUNK_CELLS * sizeof(Room) };
    state->piece = tw_state_take(sim, 1 + sizeof(Cells));
    tw_grid_edit(sim, &state->cells, 0, 0)->kind = 1;
    memcpy((uint8_t *)tw_state_at(sim, state->piece) + 1, &state->cells, sizeof(Cells));
    memset(&state->cells, 0, sizeof state->cells);
    tw_grid_edit(sim, &tw_grid_edit(sim, &state->rooms, -1, 7)->floor, 0, 0)->kind = 2;
    idle(sim, 100);
    assert_int_equal(cell_bytes(), 2 * CHUNK + ROOMS);
    assert_int_equal(kind_at(&tw_grid_get(sim, &state->rooms, -1, 7)->floor, 0, 0), 2);
    memset(tw_state_at(sim, state->piece), 0, 1 + sizeof(Cells));
    idle(sim, 40);
    assert_int_equal(cell_bytes(), CHUNK + ROOMS);
    memset(&state->rooms, 0, sizeof state->rooms);
    idle(sim, 40);
    assert_int_equal(cell_bytes(), 0);
}

static void start_a_level(tw_sim *own) {
    memset(&state->cells, 0, sizeof state->cells);
    for (int i = 0; i < 50; i++) {
        tw_grid_edit(own, &state->cells, i * TW_CHUNK_SIDE, 0)->kind = i;
    }
}

TEST(zeroing_a_grid_each_tick_keeps_memory_flat_and_soon_allocates_nothing) {
    uint64_t allocations = 0;
    for (int i = 0; i < 200; i++) {
        allocations = i == 20 ? tw_memory_used().allocations : allocations;
        tick(sim, start_a_level);
        assert_true(cell_bytes() <= sizeof(Cell) * TW_CHUNK_CELLS * 3 * 50);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
}

TEST(past_a_gibibyte_of_chunks_a_write_is_refused_and_old_chunks_can_still_be_written) {
    /* Copies count in full, so the limit is reached with a sixty-fourth of the memory. */
    typedef TW_GRID(Huge) Huges;
    Huges *copies = tw_state_at(sim, tw_state_take(sim, 65 * sizeof(Huges)));
    for (int i = 0; i < 16; i++) {
        tw_grid_edit(sim, &copies[0], 0, i * TW_CHUNK_SIDE)->bytes[0] = 1;
    }
    for (int i = 1; i < 64; i++) {
        assert_true(tw_grid_copy(sim, &copies[i], &copies[0]));
    }
    assert_warns_once(assert_null(tw_grid_edit(sim, &state->cells, 0, 0)), "1024 MiB");
    tw_grid_set(sim, &state->cells, 0, 0, (Cell){1, 1});
    assert_false(tw_grid_copy(sim, &copies[64], &copies[0]));
    assert_non_null(tw_grid_edit(sim, &copies[5], 0, 0));
    tw_grid_remove_chunk(sim, &copies[5], 0, 0);
    assert_non_null(tw_grid_edit(sim, &state->cells, 0, 0));
}

TEST(past_the_most_grids_another_is_refused) {
    enum { MOST = 16384 };
    typedef TW_GRID(uint8_t) Bytes;
    Bytes *grids = tw_state_at(sim, tw_state_take(sim, (MOST + 1) * sizeof(Bytes)));
    *tw_grid_edit(sim, &grids[0], 0, 0) = 7;
    for (int i = 1; i < MOST; i++) {
        assert_true(tw_grid_copy(sim, &grids[i], &grids[0]));
    }
    assert_warns_once(assert_null(tw_grid_edit(sim, &grids[MOST], 0, 0)), "16384");
    tw_snapshot *full = tw_snapshot_create(sim);
    tw_grid_clear(sim, &grids[9]);
    assert_non_null(tw_grid_edit(sim, &grids[MOST], 0, 0));
    assert_true(tw_sim_restore(sim, full, NULL));
    assert_true(*tw_grid_get(sim, &grids[9], 0, 0) == 7 && tw_grid_chunk_count(sim, &grids[MOST]) == 0);
    tw_snapshot_destroy(full);
}

static void warm(tw_sim *own) {
    for (int32_t x = -40; x <= 40; x += 40) {
        tw_grid_edit(own, &state->cells, x, 0)->heat += 10;
    }
}

static void warm_and_snap(tw_sim *own) {
    tw_snap(own, &tw_grid_get(own, &state->cells, 40, 0)->heat);
    warm(own);
    tw_grid_edit(own, &state->cells, 41, 0)->heat = 4;
    tw_grid_edit(own, &state->cells, 500, 0)->heat = 6;
}

static float heat_shown(int32_t x) {
    return half_way(sim, &tw_grid_get(sim, &state->cells, x, 0)->heat);
}

TEST(a_float_in_a_cell_is_smoothed_unless_it_was_snapped_or_restored) {
    assert_true(tw_sim_keep_history(sim, NULL));
    tick(sim, warm);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    tick(sim, warm_and_snap);
    assert_true(heat_shown(-40) == 15 && heat_shown(0) == 15 && heat_shown(40) == 20);
    assert_true(heat_shown(41) == 2 && heat_shown(500) == 3 && heat_shown(9999) == 0);
    idle(sim, 1);
    assert_true(heat_shown(0) == 20);
    assert_true(tw_sim_restore(sim, snapshot, NULL));
    assert_true(heat_shown(0) == 10 && heat_shown(40) == 10);
    tw_snapshot_destroy(snapshot);
    const Cell copy = *tw_grid_get(sim, &state->cells, 0, 0);
    assert_misuse(half_way(sim, &copy.heat), "not inside the state");
}

TEST(a_tool_finds_shares_and_retypes_a_grid) {
    tw_grid_edit(sim, &state->other, 70, 0)->kind = 5;
    tw_sim *heir = tw_sim_create(&game, 2, NULL);
    State *inherited = tw_state(heir);
    size_t at = 0;
    tw_grid_head head;
    assert_true(tw_grid_find_head(sim, (tw_bytes){(uint8_t *)state, sizeof *state}, &at, &head));
    assert_true(at == offsetof(State, other) && tw_grid_cell_size(sim, &head) == sizeof(Cell));
    assert_true(tw_grid_share(heir, &inherited->cells.internal, sim, &head));
    assert_ptr_equal(tw_grid_get(heir, &inherited->cells, 70, 0), tw_grid_get(sim, &state->other, 70, 0));
    tw_grid_edit(sim, &state->other, 70, 0)->kind = 6;
    assert_int_equal(tw_grid_get(heir, &inherited->cells, 70, 0)->kind, 5);
    assert_true(tw_sim_copy(heir, sim, NULL) && tw_sim_hash(heir) == tw_sim_hash(sim));
    tw_grid_retype(heir, &head, 2);
    assert_true(tw_grid_cell_size(heir, &head) == 2 && tw_grid_count(heir, &head, 2) == 0);
    assert_true(tw_grid_share_all(heir, sim) && tw_sim_hash(heir) == tw_sim_hash(sim));
    tw_sim_destroy(heir);
}

TEST(flat_bytes_that_are_cut_or_damaged_are_refused_or_stay_in_range) {
    tw_grid_edit(sim, &state->cells, 0, 0)->kind = 1;
    tw_grid_edit(sim, &state->cells, -1, 0)->kind = 2;
    tw_buffer bytes = {0};
    assert_true(tw_sim_save(sim, &bytes));
    const uint64_t hash = tw_sim_hash(sim);
    const size_t plain = tw_sim_plain_size(sim);
    tw_error error;
    for (size_t size = plain + 1; size < bytes.size; size += size < plain + 64 ? 1 : 997) {
        assert_false(tw_sim_load(sim, bytes.bytes, size, &error));
        assert_contains(error.message, "damaged or cut short");
    }
    assert_true(tw_sim_hash(sim) == hash);
    for (size_t bit = 8 * plain; bit < 8 * (plain + 40); bit++) {
        bytes.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        if (tw_sim_load(sim, bytes.bytes, bytes.size, NULL)) {
            assert_in_range(kind_at(&state->cells, 0, 0), 0, 1);
            idle(sim, 1);
        }
        bytes.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_true(tw_sim_load(sim, bytes.bytes, bytes.size, NULL) && tw_sim_hash(sim) == hash);
    tw_buffer_free(&bytes);
}

#define GRID_TEST(name) cmocka_unit_test_setup_teardown(name, open_sim, close_sim)

int main(void) {
    const struct CMUnitTest tests[] = {
        GRID_TEST(an_unwritten_grid_reads_as_zero_and_takes_nothing),
        GRID_TEST(the_ends_of_the_coordinates_are_cells_like_any_other),
        GRID_TEST(chunks_come_in_one_order_however_they_were_made_and_may_be_removed_meanwhile),
        GRID_TEST(an_earlier_pointer_shows_the_tick_s_start_whether_or_not_the_chunk_is_shared),
        GRID_TEST(the_hash_sees_a_write_through_a_pointer_that_is_held_across_it),
        GRID_TEST(a_copy_goes_its_own_way_and_an_assignment_is_a_second_name),
        GRID_TEST(a_stale_or_damaged_head_is_an_empty_grid),
        GRID_TEST(a_grid_lasts_while_any_part_of_state_names_it_and_no_longer),
        GRID_TEST(zeroing_a_grid_each_tick_keeps_memory_flat_and_soon_allocates_nothing),
        GRID_TEST(past_a_gibibyte_of_chunks_a_write_is_refused_and_old_chunks_can_still_be_written),
        GRID_TEST(past_the_most_grids_another_is_refused),
        GRID_TEST(a_float_in_a_cell_is_smoothed_unless_it_was_snapped_or_restored),
        GRID_TEST(a_tool_finds_shares_and_retypes_a_grid),
        GRID_TEST(flat_bytes_that_are_cut_or_damaged_are_refused_or_stay_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

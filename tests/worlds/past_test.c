/* What large states cost to smooth and to keep, and where their snapshots go. */
#include "worlds/rig.h"

#include "run/snapshots.h"
#include "sim/private.h"

enum { MIB = 1 << 20, FLOATS = MIB / 2 };

typedef struct Plain {
    float values[FLOATS];
} Plain;

typedef struct World {
    TW_GRID(uint32_t) cells;
} World;

static const tw_game plain_game = {.state_size = sizeof(Plain), .update = run_next_update};
static const tw_game world_game = {.state_size = sizeof(World), .update = run_next_update};
static const tw_game empty_game = {.update = run_next_update};
static const tw_bytes no_note = {0};

static float *values_of(tw_sim *sim) {
    return ((Plain *)tw_state(sim))->values;
}

static void raise_ends(tw_sim *sim) {
    values_of(sim)[0] += 2;
    values_of(sim)[FLOATS - 1] += 2;
}

static void raise_and_snap(tw_sim *sim) {
    raise_ends(sim);
    tw_snap(sim, &values_of(sim)[0]);
}

static void recorded_tick(tw_sim *sim, void (*update)(tw_sim *sim)) {
    const uint64_t hash = tw_sim_hash(sim);
    assert_true(tw_sim_hash_before_tick(sim) == hash);
    tick(sim, update);
}

TEST(a_large_state_is_smoothed_from_the_pages_that_its_hash_found_changed) {
    tw_sim *sim = tw_sim_create(&plain_game, 1, NULL);
    float *values = values_of(sim);
    assert_true(tw_sim_keep_history(sim, NULL));
    recorded_tick(sim, raise_ends);
    recorded_tick(sim, raise_ends);
    tw_sim_hash(sim);
    assert_true(half_way(sim, &values[0]) == 3 && half_way(sim, &values[FLOATS - 1]) == 3);
    values[FLOATS / 2] = 8;
    recorded_tick(sim, NULL);
    assert_true(half_way(sim, &values[FLOATS / 2]) == 8 && half_way(sim, &values[FLOATS - 1]) == 4);
    /* A page that comes back to what it was, after its copy was changed by an unrecorded tick. */
    values[FLOATS / 2] = 100;
    tick(sim, NULL);
    values[FLOATS / 2] = 8;
    recorded_tick(sim, NULL);
    assert_true(half_way(sim, &values[FLOATS / 2]) == 8);
    tw_sim_destroy(sim);
}

static void snap_the_middle(tw_sim *sim) {
    values_of(sim)[FLOATS / 2] = 100;
    tw_snap(sim, &values_of(sim)[FLOATS / 2]);
}

TEST(a_snap_in_a_large_state_lasts_for_one_tick) {
    tw_sim *sim = tw_sim_create(&plain_game, 1, NULL);
    float *values = values_of(sim);
    assert_true(tw_sim_keep_history(sim, NULL));
    recorded_tick(sim, raise_and_snap);
    assert_true(half_way(sim, &values[0]) == 2 && half_way(sim, &values[FLOATS - 1]) == 1);
    recorded_tick(sim, snap_the_middle);
    values[FLOATS / 2] = 0;
    recorded_tick(sim, raise_ends);
    assert_true(half_way(sim, &values[0]) == 3 && half_way(sim, &values[FLOATS / 2]) == 0);
    tw_sim_destroy(sim);
}

TEST(the_hash_of_a_large_state_depends_on_every_page_and_on_their_order) {
    enum { PER_PAGE = TW_PAGE_SIZE / sizeof(float) };
    static const int places[] = {0, PER_PAGE * 3, PER_PAGE * 4, FLOATS - 1};
    tw_sim *sim = tw_sim_create(&plain_game, 1, NULL);
    uint64_t hashes[TW_COUNT(places) + 1] = {tw_sim_hash(sim)};
    for (int i = 0; i < TW_COUNT(places); i++) {
        values_of(sim)[places[i]] = 1;
        hashes[i + 1] = tw_sim_hash(sim);
        values_of(sim)[places[i]] = 0;
        for (int other = 0; other <= i; other++) {
            assert_true(hashes[other] != hashes[i + 1]);
        }
    }
    assert_true(tw_sim_hash(sim) == hashes[0]);
    tw_sim_destroy(sim);
}

TEST(snapshots_of_a_large_state_share_the_pages_that_it_left_alone) {
    enum { COUNT = 40 };
    tw_sim *sim = tw_sim_create(&plain_game, 1, NULL);
    tw_snapshots *snapshots = tw_snapshots_create(1, tw_sim_usual_snapshot_size(sim));
    uint64_t hashes[COUNT];
    for (int i = 0; i < FLOATS; i++) {
        values_of(sim)[i] = (float)i;
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        hashes[i] = tw_sim_hash(sim);
        assert_true(tw_snapshots_put(snapshots, sim, i, no_note)->hash == hashes[i]);
        tick(sim, raise_ends);
    }
    assert_int_equal(snapshots->count, COUNT);
    assert_in_range(tw_snapshots_bytes(snapshots), sizeof(Plain), sizeof(Plain) + MIB);
    for (uint32_t i = 0; i < COUNT; i += 3) {
        const tw_stored_snapshot *snapshot = tw_snapshots_find(snapshots, i);
        assert_true(snapshot->version == i && tw_snapshots_load(snapshots, snapshot, 0, sim, NULL));
        assert_true(tw_sim_hash(sim) == hashes[i] && values_of(sim)[0] == 2.0f * (float)i);
    }
    tw_snapshots_drop_before(snapshots, COUNT);
    assert_int_equal(tw_snapshots_bytes(snapshots), 0);
    tw_snapshots_destroy(snapshots);
    tw_sim_destroy(sim);
}

enum { WORLD_CHUNKS = 256, CHANGED_CHUNKS = 8, CHUNK_BYTES = TW_CHUNK_CELLS * sizeof(uint32_t) };

static void write_chunks(tw_sim *sim, int count) {
    World *world = tw_state(sim);
    for (int i = 0; i < count; i++) {
        *tw_grid_edit(sim, &world->cells, i % 16 * TW_CHUNK_SIDE, i / 16 * TW_CHUNK_SIDE) = tw_tick(sim);
    }
}

static void stir(tw_sim *sim) {
    write_chunks(sim, CHANGED_CHUNKS);
}

TEST(the_budget_counts_the_chunks_that_only_snapshots_hold) {
    enum { BUDGET = 4 * MIB };
    tw_sim *sim = tw_sim_create(&world_game, 1, NULL);
    tw_snapshots *snapshots = tw_snapshots_create(BUDGET, tw_sim_usual_snapshot_size(sim));
    write_chunks(sim, WORLD_CHUNKS);
    tw_snapshots_put(snapshots, sim, 0, no_note);
    assert_int_equal(snapshots->chunk_bytes, 0);
    const size_t bytes_before = tw_memory_used().bytes;
    uint64_t allocations = 0;
    for (int i = 1; i <= 1000; i++) {
        allocations = i == 500 ? tw_memory_used().allocations : allocations;
        tick(sim, stir);
        assert_non_null(tw_snapshots_put(snapshots, sim, 0, no_note));
        assert_true(tw_snapshots_bytes(snapshots) <= tw_snapshots_limit(snapshots));
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_in_range(tw_memory_used().bytes - bytes_before, BUDGET * 3 / 4, BUDGET + MIB / 2);
    assert_in_range(snapshots->count, BUDGET / (CHANGED_CHUNKS * CHUNK_BYTES) * 3 / 4,
                    BUDGET / (CHANGED_CHUNKS * CHUNK_BYTES));
    for (int i = 0; i < snapshots->count; i++) {
        assert_true(tw_snapshots_load(snapshots, &snapshots->items[i], 0, sim, NULL));
        assert_true(tw_sim_hash(sim) == snapshots->items[i].hash);
    }
    tw_snapshots_destroy(snapshots);
    tw_sim_destroy(sim);
}

TEST(a_snapshot_is_replaced_by_another_simulation_s_state) {
    tw_sim *old = tw_sim_create(&world_game, 1, NULL);
    tw_sim *heir = tw_sim_create(&plain_game, 1, NULL);
    tw_snapshots *snapshots = tw_snapshots_create(MIB, tw_sim_usual_snapshot_size(old));
    for (int i = 0; i < 3; i++) {
        tick(old, stir);
        tw_snapshots_put(snapshots, old, 0, (tw_bytes){(const uint8_t *)"old", 4});
    }
    tick(heir, raise_ends);
    tick(heir, raise_ends);
    const tw_stored_snapshot *replaced =
        tw_snapshots_put(snapshots, heir, 1, (tw_bytes){(const uint8_t *)"new", 4});
    assert_true(snapshots->count == 3 && replaced == &snapshots->items[1] && replaced->version == 1);
    char note[4];
    tw_snapshots_read_note(snapshots, replaced, note, sizeof note);
    assert_string_equal(note, "new");
    tick(heir, raise_ends);
    assert_true(tw_snapshots_load(snapshots, replaced, sizeof note, heir, NULL) && values_of(heir)[0] == 4);
    assert_false(tw_snapshots_load(snapshots, replaced, sizeof note, old, NULL));
    tw_snapshots_destroy(snapshots);
    tw_sim_destroy(heir);
    tw_sim_destroy(old);
}

TEST(snapshots_stay_denser_where_ticks_are_dearer) {
    enum { HALF = 8000 };
    tw_sim *sim = tw_sim_create(&empty_game, 1, NULL);
    tw_snapshots *snapshots = tw_snapshots_create(MIB / 4, tw_sim_plain_size(sim));
    for (uint32_t now = 0; now < 2 * HALF; now += 4) {
        snapshots->spacing.tick.seconds = now < HALF ? 0.010f : 0.001f;
        tw_snapshots_put(snapshots, sim, 0, no_note);
        idle(sim, 4);
    }
    const int dear = (int)(tw_snapshots_find(snapshots, HALF * 3 / 4) - tw_snapshots_find(snapshots, 0));
    const int cheap = (int)(tw_snapshots_find(snapshots, HALF * 7 / 4) - tw_snapshots_find(snapshots, HALF));
    assert_true(cheap > 0);
    assert_in_range(dear, 5 * cheap, 20 * cheap);
    tw_snapshots_destroy(snapshots);
    tw_sim_destroy(sim);
}

static uint32_t gap_for(float tick_ms, float snapshot_ms, float added_bytes, size_t state_bytes) {
    tw_spacing spacing = {0};
    for (int i = 0; i < 30; i++) {
        /* One of each is held up, as on a busy machine. */
        tw_spacing_note_tick(&spacing, i == 28 ? 1 : tick_ms / 1000);
        tw_spacing_note_snapshot(&spacing, i == 28 ? 1 : snapshot_ms / 1000, added_bytes, state_bytes);
    }
    uint32_t gap = 1;
    while (!tw_spacing_is_due(&spacing, gap, 64)) {
        gap++;
    }
    return gap;
}

TEST(snapshots_come_sooner_for_dear_ticks_and_later_if_they_are_dear_themselves) {
    assert_int_equal(gap_for(0.002f, 0.05f, 0, MIB / 8), 64);
    assert_int_equal(gap_for(3, 0.05f, 0, MIB / 8), 3);
    assert_int_equal(gap_for(20, 0.05f, 0, (size_t)64 * MIB), 1);
    assert_int_equal(gap_for(3, 0.05f, 32e6f, (size_t)64 * MIB), 9);
    assert_int_equal(gap_for(0.07f, 1, 0, (size_t)16 * MIB), 115);
    assert_int_equal(gap_for(0, 1, 0, (size_t)16 * MIB), 8 * 64);
}

static float *heap_floats(tw_sim *sim, uint32_t offset) {
    return tw_region_at(&sim->heap, offset);
}

/* Moves three floats to new room, as a vector that grows does. */
static void move_floats(tw_sim *sim) {
    float *old = heap_floats(sim, 0);
    tw_snap(sim, &old[1]);
    float *moved = tw_region_take(&sim->heap, 4096);
    tw_history_move_in_heap(sim, 16, 0, 3 * sizeof(float));
    for (int i = 0; i < 4; i++) {
        moved[i] = old[i] + 2;
    }
    old[3] = 20;
}

TEST(smoothing_covers_the_heap_and_follows_bytes_that_move_in_it) {
    tw_sim *sim = tw_sim_create(&empty_game, 1, NULL);
    assert_true(tw_sim_keep_history(sim, NULL));
    memcpy(tw_region_take(&sim->heap, 16), (float[]){10, 10, 10, 10}, 16);
    tick(sim, move_floats);
    const float *moved = heap_floats(sim, 16);
    assert_true(half_way(sim, &moved[0]) == 11 && half_way(sim, &moved[1]) == 12);
    assert_true(half_way(sim, &moved[2]) == 11 && half_way(sim, &moved[3]) == 12);
    assert_true(half_way(sim, heap_floats(sim, 12)) == 15);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_state_is_smoothed_from_the_pages_that_its_hash_found_changed),
        cmocka_unit_test(a_snap_in_a_large_state_lasts_for_one_tick),
        cmocka_unit_test(the_hash_of_a_large_state_depends_on_every_page_and_on_their_order),
        cmocka_unit_test(snapshots_of_a_large_state_share_the_pages_that_it_left_alone),
        cmocka_unit_test(the_budget_counts_the_chunks_that_only_snapshots_hold),
        cmocka_unit_test(a_snapshot_is_replaced_by_another_simulation_s_state),
        cmocka_unit_test(snapshots_stay_denser_where_ticks_are_dearer),
        cmocka_unit_test(snapshots_come_sooner_for_dear_ticks_and_later_if_they_are_dear_themselves),
        cmocka_unit_test(smoothing_covers_the_heap_and_follows_bytes_that_move_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

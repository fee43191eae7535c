/* Random edits to grids, and the same to plain arrays, under snapshots, flat bytes and rollback. The arrays
 * lie in state beside the grids, and are large enough to be hashed by pages. */
#include "worlds/rig.h"

#include "base/hash.h"
#include "run/match.h"
#include "run/rollback.h"

enum { GRIDS = 2, CHUNKS = 10, SIDE = CHUNKS * TW_CHUNK_SIDE };

typedef struct Model {
    uint32_t cells[SIDE][SIDE];
    uint8_t exists[CHUNKS][CHUNKS];
} Model;

typedef struct State {
    TW_GRID(uint32_t) grids[GRIDS];
    Model models[GRIDS];
    uint8_t ballast[1 << 18];
} State;

/* Neighbours, both signs, and every height of tree. */
static int32_t spread(int index) {
    static const int32_t starts[CHUNKS] = {INT32_MIN, -65536, -288, -32,     0,
                                           32,        256,    2048, 1 << 27, INT32_MAX - 31};
    return starts[index / TW_CHUNK_SIDE] + index % TW_CHUNK_SIDE;
}

static void edit_at_random(tw_sim *sim) {
    State *state = tw_state(sim);
    const int which = tw_random_int(tw_rng(sim), 0, GRIDS - 1);
    const int x = tw_random_int(tw_rng(sim), 0, SIDE - 1);
    const int y = tw_random_int(tw_rng(sim), 0, SIDE - 1);
    const int verb = tw_random_int(tw_rng(sim), 0, 299);
    Model *model = &state->models[which];
    if (verb == 0) {
        tw_grid_clear(sim, &state->grids[which]);
        memset(model, 0, sizeof *model);
    } else if (verb == 1) {
        memset(&state->grids[which], 0, sizeof state->grids[which]);
        memset(model, 0, sizeof *model);
    } else if (verb < 5) {
        assert_true(tw_grid_copy(sim, &state->grids[which], &state->grids[1 - which]));
        *model = state->models[1 - which];
    } else if (verb < 80) {
        tw_grid_remove_chunk(sim, &state->grids[which], spread(x), spread(y));
        model->exists[y / TW_CHUNK_SIDE][x / TW_CHUNK_SIDE] = false;
        for (int row = 0; row < TW_CHUNK_SIDE; row++) {
            memset(&model->cells[tw_chunk_start(y) + row][tw_chunk_start(x)], 0,
                   TW_CHUNK_SIDE * sizeof(uint32_t));
        }
    } else {
        *tw_grid_edit(sim, &state->grids[which], spread(x), spread(y)) += (uint32_t)verb;
        model->cells[y][x] += (uint32_t)verb;
        model->exists[y / TW_CHUNK_SIDE][x / TW_CHUNK_SIDE] = true;
    }
}

static void update(tw_sim *sim) {
    for (int edits = tw_down(sim, 1, "a") ? 13 : 8; edits > 0; edits--) {
        edit_at_random(sim);
    }
}

static const tw_game game = {.state_size = sizeof(State), .update = update, .players = 2};

static void check(tw_sim *sim) {
    const State *state = tw_state(sim);
    for (int which = 0; which < GRIDS; which++) {
        const Model *model = &state->models[which];
        int count = 0;
        for (int i = 0; i < CHUNKS * CHUNKS; i++) {
            const int x = i % CHUNKS * TW_CHUNK_SIDE;
            const int y = i / CHUNKS * TW_CHUNK_SIDE;
            const uint32_t *cells = tw_grid_get_chunk(sim, &state->grids[which], spread(x), spread(y));
            for (int row = 0; row < TW_CHUNK_SIDE; row++) {
                assert_true(memcmp(&cells[(size_t)row * TW_CHUNK_SIDE], &model->cells[y + row][x],
                                   TW_CHUNK_SIDE * sizeof *cells) == 0);
            }
            const bool exists = model->exists[i / CHUNKS][i % CHUNKS];
            assert_int_equal(tw_grid_chunk_hash(sim, &state->grids[which], spread(x), spread(y)) != 0,
                             exists);
            count += exists;
        }
        assert_int_equal(tw_grid_chunk_count(sim, &state->grids[which]), count);
        TW_GRID_EACH_CHUNK(chunk, sim, &state->grids[which]) {
            count--;
        }
        assert_int_equal(count, 0);
    }
}

/* Its trees are built afresh, so it has none of the hashes that the original has kept. */
static tw_sim *copy_through_bytes(const tw_sim *sim) {
    tw_sim *copy = tw_sim_prepare(&game, 0, NULL);
    tw_buffer bytes = {0};
    assert_true(tw_sim_save(sim, &bytes) && tw_sim_load(copy, bytes.bytes, bytes.size, NULL));
    tw_buffer_free(&bytes);
    return copy;
}

TEST(grids_match_plain_arrays_as_two_simulations_trade_snapshots) {
    enum { SLOTS = 4 };
    const size_t bytes_before = tw_memory_used().bytes;
    tw_sim *sims[] = {tw_sim_create(&game, 1, NULL), tw_sim_create(&game, 2, NULL)};
    tw_snapshot *snapshots[SLOTS];
    uint64_t hashes[SLOTS];
    for (int slot = 0; slot < SLOTS; slot++) {
        snapshots[slot] = tw_snapshot_create(sims[0]);
        hashes[slot] = tw_sim_hash(sims[0]);
    }
    tw_random random = tw_random_seeded(7);
    for (int round = 0; round < 300; round++) {
        tw_sim *sim = sims[tw_random_int(&random, 0, 1)];
        const int slot = tw_random_int(&random, 0, SLOTS - 1);
        const int verb = tw_random_int(&random, 0, 19);
        if (verb < 4) {
            assert_true(tw_snapshot_update(snapshots[slot], sim));
            hashes[slot] = tw_sim_hash(sim);
        } else if (verb < 6) {
            assert_true(tw_sim_restore(sim, snapshots[slot], NULL) && tw_sim_hash(sim) == hashes[slot]);
        } else if (verb < 7) {
            tw_sim *copy = copy_through_bytes(sim);
            idle(copy, 35);
            idle(sim, 35);
            assert_true(tw_sim_hash(copy) == tw_sim_hash(sim));
            tw_sim_destroy(copy);
        } else if (verb < 10) {
            edit_at_random(sim);
        } else {
            idle(sim, 2);
        }
        check(sim);
    }
    tw_sim_destroy(sims[0]);
    for (int slot = 0; slot < SLOTS; slot++) {
        assert_true(tw_sim_restore(sims[1], snapshots[slot], NULL) && tw_sim_hash(sims[1]) == hashes[slot]);
        check(sims[1]);
        tw_snapshot_destroy(snapshots[slot]);
    }
    tw_sim_destroy(sims[1]);
    assert_int_equal(tw_memory_used().bytes, bytes_before);
}

static void ignore(void *user, const tw_effect *effect) {
    (void)user, (void)effect;
}

TEST(a_match_that_rolls_back_ends_as_a_run_that_knew_the_input) {
    static tw_game_run run;
    static tw_match match;
    tw_sim *knowing = tw_sim_create(&game, 3, NULL);
    assert_true(tw_run_open(&run, &game, (tw_run_desc){.seed = 3}, NULL) &&
                tw_sim_keep_history(run.sim, NULL));
    run.outlet = (tw_outlet){ignore, ignore};
    assert_true(tw_run_start(&run, &(tw_frame){0}, NULL) &&
                tw_run_predict(&run, tw_match_source(&match), NULL));
    const int action = tw_actions_find(tw_sim_actions(run.sim), tw_id_of("a"));
    tw_frame frame = {0};
    for (int round = 0; round < 12; round++) {
        const int late = 1 + round * 5 % 9;
        for (int i = 0; i < late; i++) {
            assert_true(tw_run_advance(&run, NULL));
        }
        tw_frame_add_change(&frame, (tw_change){TW_CHANGE_ACTION, 1, action, round % 2 == 0});
        for (int i = 0; i < late; i++) {
            assert_true(tw_match_add_final(&match, &frame, 0));
            tw_frame_clear(&frame);
        }
        assert_true(tw_run_correct(&run, NULL));
        tw_sim_send_action(knowing, 1, "a", round % 2 == 0);
        idle(knowing, late);
        assert_true(tw_run_confirmed_hash(&run) == tw_sim_hash(knowing));
        check(run.sim);
    }
    tw_frame_free(&frame);
    tw_run_close(&run);
    tw_match_close(&match);
    tw_sim_destroy(knowing);
}

/* The number is from x86-64 Linux. Every other target must come to the same. It leaves out the engine's own
 * state, which may change between releases. */
TEST(the_hash_is_the_same_on_every_target) {
    tw_sim *sim = tw_sim_create(&game, 4, NULL);
    idle(sim, 400);
    check(sim);
    assert_int_equal(tw_grid_hooks_of(sim)->hash(sim, tw_hash(tw_state(sim), sizeof(State), 0)),
                     UINT64_C(0xe7e877a586866d9));
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_match_plain_arrays_as_two_simulations_trade_snapshots),
        cmocka_unit_test(a_match_that_rolls_back_ends_as_a_run_that_knew_the_input),
        cmocka_unit_test(the_hash_is_the_same_on_every_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The snapshots of tickwell/snapshot.h, through the public interface alone. */
#include "support/support.h"

typedef struct State {
    int32_t presses, heard;
    tw_offset grown;
} State;

static tw_snapshot *taken_in_a_tick;
static bool tries_a_snapshot;

/* Each tick adds to every kind of thing that a simulation remembers. */
static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->presses += tw_pressed(sim, 0, "a") + 10 * tw_down(sim, 0, "b");
    state->grown = tw_state_take(sim, 5000);
    *(uint32_t *)tw_state_at(sim, state->grown) = tw_random_bits(tw_rng(sim));
    tw_post(sim, "tick", &state->presses);
    tw_save_int(sim, "ticks", tw_saved_int(sim, "ticks", 0) + 1);
    if (tw_tick(sim) == 4) {
        tw_scene_push(sim, "upper");
    }
    if (tries_a_snapshot) {
        assert_misuse(taken_in_a_tick = tw_snapshot_create(sim), "in the middle of a tick");
    }
}

static bool hear(tw_sim *sim, const tw_event *event) {
    ((State *)tw_state(sim))->heard += 1 + *tw_payload(event, int32_t);
    return false;
}

static const tw_scene scenes[] = {{"lower"}, {"upper", .state_size = 64}};
static const tw_listener listeners[] = {{"hear", "tick", hear}};
static const tw_game game = {.update = update,
                             .scenes = TW_TABLE(scenes),
                             .listeners = TW_TABLE(listeners),
                             .state_size = sizeof(State)};

static uint64_t hash_after(tw_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(sim);
    }
    return tw_sim_hash(sim);
}

TEST(a_restored_simulation_has_the_same_future_and_so_has_another_of_that_game) {
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_sim_send_action(sim, 0, "b", true);
    const uint64_t then = hash_after(sim, 3);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    const uint64_t future = hash_after(sim, 10);
    tw_sim_send_action(sim, 0, "a", true);
    assert_true(tw_sim_restore(sim, snapshot, NULL));
    assert_true(tw_sim_hash(sim) == then && tw_tick(sim) == 3 && tw_saved_int(sim, "ticks", 0) == 3);
    assert_int_equal(hash_after(sim, 10), future);
    tw_sim_destroy(sim);

    tw_sim *other = tw_sim_create(&game, 2, NULL);
    assert_true(tw_sim_restore(other, snapshot, NULL));
    assert_int_equal(hash_after(other, 10), future);
    tw_sim_destroy(other);
    tw_snapshot_destroy(snapshot);
}

TEST(updating_a_snapshot_of_a_state_that_has_not_grown_allocates_nothing) {
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_snapshot *early = tw_snapshot_create(sim);
    hash_after(sim, 8);
    tw_snapshot *late = tw_snapshot_create(sim);
    assert_true(tw_sim_restore(sim, early, NULL));
    const uint64_t hash = hash_after(sim, 2);
    const uint64_t allocations = tw_memory_used().allocations;
    assert_true(tw_snapshot_update(late, sim));
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_true(tw_sim_restore(sim, early, NULL) && tw_sim_restore(sim, late, NULL) &&
                tw_sim_hash(sim) == hash);
    tw_snapshot_destroy(late);
    tw_snapshot_destroy(early);
    tw_sim_destroy(sim);
}

TEST(a_snapshot_of_another_game_or_of_half_a_tick_is_refused) {
    tw_sim *sim = tw_sim_create(&game, 1, NULL);
    tw_sim *other = tw_sim_create(&(tw_game){"Other", .state_size = sizeof(State)}, 1, NULL);
    tw_snapshot *snapshot = tw_snapshot_create(sim);
    const uint64_t hash = hash_after(other, 2);
    tw_error error;
    assert_false(tw_sim_restore(other, snapshot, &error) || tw_sim_hash(other) != hash);
    assert_contains(error.message, "another game than \"Other\"");
    assert_false(tw_sim_restore(other, NULL, NULL));
    tries_a_snapshot = true;
    tw_sim_step(sim);
    tries_a_snapshot = false;
    assert_null(taken_in_a_tick);
    tw_snapshot_destroy(snapshot);
    tw_sim_destroy(other);
    tw_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_simulation_has_the_same_future_and_so_has_another_of_that_game),
        cmocka_unit_test(updating_a_snapshot_of_a_state_that_has_not_grown_allocates_nothing),
        cmocka_unit_test(a_snapshot_of_another_game_or_of_half_a_tick_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

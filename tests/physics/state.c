/* A world is state like any other: it has one hash everywhere, rolls back, is saved, and plays online. */
#include "yard.h"

#include <string.h>

#include "base/cpu.h"
#include "net/machines.h"
#include "physics/solver.h"
#include "run/rollback.h"

typedef struct State {
    tw_physics physics;
    int32_t count, touches;
    uint32_t order; /* A hash of all events so far. */
} State;

static int bodies;
static tw_solver_kernel *kernel;

static void add_piece(tw_sim *world, State *state, tw_vec2 at) {
    const tw_vec2 corners[] = {{-7, -5}, {7, -4}, {5, 6}, {-2, 8}, {-8, 2}};
    const tw_collider shapes[] = {tw_box(at, tw_v2(14, 12)), tw_circle(at, 7), tw_polygon(at, corners, 5),
                                  tw_capsule(tw_v2(at.x - 4, at.y), tw_v2(at.x + 4, at.y), 4)};
    const int index = state->count++;
    const tw_collider shape = tw_turned(shapes[index % 4], tw_random_angle(tw_rng(world)));
    const tw_handle made = tw_rigid_add(world, &state->physics, TW_DYNAMIC,
                                        &TW_PART(shape, .bounce = index % 7 ? 0 : 0.5f, .id = index))
                               ->handle;
    if (index % 10 == 9) {
        const tw_handle last = {made.slot - 1, 1};
        const bool has_last = tw_rigid_get(world, &state->physics, last) != NULL;
        tw_joint_add(world, &state->physics,
                     &TW_JOINT((tw_joint_kind)(index / 10 % 7), made, has_last ? last : (tw_handle){0},
                               .base_anchor = at, .high = 9, .breaking_force = 4e6f));
    }
}

static void start_pile(tw_sim *world) {
    State *state = tw_state(world);
    const tw_vec2 bin[] = {{-460, -900}, {-420, -40}, {-200, 0}, {0, 10}, {200, 0}, {420, -40}, {460, -900}};
    tw_rigid_add(world, &state->physics, TW_STATIC,
                 &TW_PART(.points = bin, .count = TW_COUNT(bin), .outline = TW_CHAIN));
    tw_rigid_add(world, &state->physics, TW_STATIC,
                 &TW_PART(tw_circle(tw_v2(0, -50), 60), .is_sensor = true));
    tw_rigid_add(world, &state->physics, TW_KINEMATIC, &TW_PART(tw_box(tw_v2(200, -20), tw_v2(90, 6))))
        ->spin = 2;
    for (int i = 0; i < bodies; i++) {
        const int row = i / 40;
        add_piece(world, state, tw_v2(20 * (float)(i % 40) - 390, -60 - 19 * (float)row));
    }
}

static void update_pile(tw_sim *world) {
    State *state = tw_state(world);
    for (int player = 0; player < 2; player++) {
        if (tw_pressed(world, player, "a") || (player == 0 && tw_tick(world) == 70)) {
            tw_physics_explode(world, &state->physics, tw_v2(player ? 100 : -300, -20), 150, 700, 0);
        }
    }
    tw_hit hit;
    if (tw_tick(world) % 5 == 4 &&
        tw_physics_raycast(world, &state->physics, tw_v2(-380, -900), tw_v2(-300, -45), 0, &hit)) {
        tw_rigid_remove(world, &state->physics, tw_rigid_get(world, &state->physics, hit.b_rigid));
        add_piece(world, state, tw_v2(-350, -600));
    }
    const tw_physics_events told = kernel != NULL
                                       ? tw_physics_step_with(world, &state->physics, tw_dt(world), kernel)
                                       : tw_physics_step(world, &state->physics);
    for (int i = 0; i < told.count; i++) {
        const tw_physics_event *event = &told.items[i];
        state->touches += (event->kind == TW_TOUCH_BEGAN) - (event->kind == TW_TOUCH_ENDED);
        state->order = state->order * 31 + (uint32_t)event->kind + 4 * (uint32_t)event->hit.a +
                       8000 * (uint32_t)event->hit.b;
    }
}

TW_GAME(State, .start = start_pile, .update = update_pile, .players = 2, .online = TW_ONLINE())

static tw_sim *new_pile(int count, int ticks) {
    bodies = count;
    tw_sim *world = tw_sim_create(tw_this_game(), 1, NULL);
    for (int tick = 0; tick < ticks; tick++) {
        tw_sim_step(world);
    }
    return world;
}

/* It changes with the solver, and with TW_STATE_VERSION. Take the new one from a run on any one target. */
static const uint64_t PILE_HASH = 0x4a54a5ca3254c06dU;

enum { PILE_TICKS = 100 };

TEST(pile_of_a_thousand_has_one_hash_everywhere_and_after_rollbacks) {
    tw_sim *world = new_pile(1000, 0);
    tw_random random = tw_random_seeded(4);
    tw_snapshot *snapshot = tw_snapshot_create(world);
    while (tw_tick(world) < PILE_TICKS) {
        if (tw_random_chance(&random, 0.15f)) {
            /* A wrong guess about what a player did. */
            assert_true(tw_snapshot_update(snapshot, world));
            tw_physics_explode(world, &((State *)tw_state(world))->physics, tw_v2(0, -100), 200, 900, 0);
            for (int guessed = tw_random_int(&random, 1, 4); guessed > 0; guessed--) {
                tw_sim_step(world);
            }
            assert_true(tw_sim_restore(world, snapshot, NULL));
        }
        tw_sim_step(world);
    }
    assert_int_equal(tw_sim_hash(world), PILE_HASH);
    assert_in_range(((State *)tw_state(world))->touches, 1000, 3000);
    tw_snapshot_destroy(snapshot);
    tw_sim_destroy(world);
}

TEST(pile_has_that_hash_with_no_rollbacks_and_one_lane_at_a_time) {
    kernel = tw_solve_scalar;
    tw_sim *world = new_pile(1000, PILE_TICKS);
    kernel = NULL;
    assert_int_equal(tw_sim_hash(world), PILE_HASH);
    tw_sim_destroy(world);
#ifdef TW_CPU_SSE2
    kernel = tw_solve_vector;
    world = new_pile(1000, PILE_TICKS);
    kernel = NULL;
    assert_int_equal(tw_sim_hash(world), PILE_HASH);
    tw_sim_destroy(world);
#endif
}

static void assert_same_bodies(tw_sim *a_sim, tw_physics *a, tw_sim *b_sim, tw_physics *b) {
    const int count = tw_vector_count(a_sim, &a->rigids);
    assert_int_equal(tw_vector_count(b_sim, &b->rigids), count);
    assert_memory_equal(tw_vector_items(a_sim, &a->rigids), tw_vector_items(b_sim, &b->rigids),
                        (size_t)count * sizeof(tw_rigid));
}

TEST(copy_goes_its_own_way_just_as_the_world_would) {
    tw_sim *world = new_pile(80, 40);
    State *state = tw_state(world);
    tw_physics copy;
    assert_true(tw_physics_copy(world, &copy, &state->physics));
    for (int step = 0; step < 30; step++) {
        tw_physics_step(world, &copy);
    }
    for (int step = 0; step < 30; step++) {
        tw_physics_step(world, &state->physics);
    }
    assert_same_bodies(world, &copy, world, &state->physics);
    tw_sim_destroy(world);
}

TEST(slot_goes_on_exactly_as_the_game_that_saved_it) {
    tw_sim *saver = new_pile(80, 42), *twin = new_pile(80, 72);
    assert_true(tw_slot_save(saver, "pile"));
    for (int tick = 0; tick < 39; tick++) {
        tw_sim_step(saver);
        if (tick == 8) {
            tw_slot_load(saver, "pile");
        }
    }
    assert_int_equal(tw_tick(saver), 72);
    assert_same_bodies(saver, &((State *)tw_state(saver))->physics, twin,
                       &((State *)tw_state(twin))->physics);
    tw_sim_destroy(saver);
    tw_sim_destroy(twin);
}

/* A save is tried as a load would take it. */
TEST(slot_whose_rows_name_the_wrong_things_is_refused) {
    tw_sim *world = new_pile(80, 20);
    tw_vector_at(world, &((State *)tw_state(world))->physics.parts, 5)->internal.hull = 1 << 20;
    expect_warning();
    assert_false(tw_slot_save(world, "forged"));
    check_warning("don't fit together", __FILE__, __LINE__);
    tw_sim_destroy(world);
}

static void ignore(const char *function, const char *message) {
    (void)function;
    (void)message;
}

/* Whatever passes the check must be safe to use, which the sanitizers see to. */
TEST(any_damaged_word_is_caught_or_harmless) {
    tw_sim *world = new_pile(20, 30);
    tw_physics *pile = &((State *)tw_state(world))->physics;
    tw_rigid_remove(world, pile, tw_rigid_get(world, pile, ((tw_handle){9, 1})));
    assert_true(tw_world_is_whole(world, pile));
    tw_snapshot *whole = tw_snapshot_create(world);
    tw_random random = tw_random_seeded(6);
    int caught = 0;
    tw_set_assert_handler(ignore);
    for (int round = 0; round < 1500; round++) {
        assert_true(tw_sim_restore(world, whole, NULL));
        tw_physics_workings *own = tw_vector_at(world, &pile->internal, 0);
#define ROWS(vector) \
    { tw_vector_items(world, vector), tw_vector_count(world, vector) * (int)sizeof(*(vector)->item) }
        const struct {
            void *bytes;
            int size;
        } targets[] = {ROWS(&pile->rigids),
                       ROWS(&pile->parts),
                       ROWS(&pile->joints),
                       ROWS(&own->pairs),
                       ROWS(&own->nodes),
                       ROWS(&own->hulls),
                       {own->roots, 11 * sizeof(int32_t)}};
        const int32_t values[] = {tw_random_int(&random, -2, 50), 0, 1, INT32_MAX, INT32_MIN, -1};
        int32_t *word = targets[round % TW_COUNT(targets)].bytes;
        word += tw_random_int(&random, 0, targets[round % TW_COUNT(targets)].size / 4 - 1);
        *word = values[tw_max_int(tw_random_int(&random, -4, TW_COUNT(values) - 1), 0)];
        /* A slot's bools are checked as it loads. */
        TW_VECTOR_EACH (tw_rigid, rigid, world, &pile->rigids) {
            memset(&rigid->fixed_angle, 0, 4);
        }
        TW_VECTOR_EACH (tw_part, part, world, &pile->parts) {
            memset(&part->is_sensor, 0, 2);
        }
        if (!tw_world_is_whole(world, pile)) {
            caught++;
            continue;
        }
        for (int tick = 0; tick < 5; tick++) {
            tw_sim_step(world);
        }
        assert_true(tw_world_is_whole(world, pile));
    }
    tw_set_assert_handler(NULL);
    assert_in_range(caught, 200, 900);
    tw_snapshot_destroy(whole);
    tw_sim_destroy(world);
}

/* Two players press keys for 240 ticks. Returns the guest's simulation, which agrees with the host's. */
static tw_sim *play_on_a_bad_line(Party *party, const tw_game *game) {
    party_open(party, 3);
    const MachineDesc desc = {game, .seats = 1, .wait_for = 2, .weather = {40, 10, 0.05f}, .ticks = 240};
    Machine *machines[2] = {party_add(party, desc)};
    party_run(party, 0.5);
    MachineDesc guest = desc;
    guest.code = code_of(machines[0]);
    machines[1] = party_add(party, guest);
    for (int beat = 0; beat < 40; beat++) {
        machine_feed(machines[beat / 2 % 2], TW_KEY_SPACE, beat % 2 == 0);
        party_run(party, 0.2);
    }
    assert_int_equal(tw_tick(sim_of(machines[0])), 240);
    assert_true(machines[0]->session.run.rollback->ticks_run_again > 10);
    assert_int_equal(tw_sim_hash(sim_of(machines[0])), tw_sim_hash(sim_of(machines[1])));
    return sim_of(machines[1]);
}

TEST(two_machines_on_a_bad_line_agree_on_a_pile) {
    static Party party;
    bodies = 40;
    const State *played = tw_state(play_on_a_bad_line(&party, tw_this_game()));
    tw_sim *undisturbed = new_pile(40, 240);
    assert_int_not_equal(((State *)tw_state(undisturbed))->order, played->order);
    tw_sim_destroy(undisturbed);
    party_close(&party);
}

typedef struct Shaft {
    tw_physics physics;
    tw_map_cells cells;
    tw_map_bodies walls;
    tw_handle crate;
    int32_t depth;
} Shaft;

/* Each press digs one cell from under a crate. */
static void dig_shaft(tw_sim *world) {
    static const tw_map_spec rock = {"rock.png", 16, .width = 40, .height = 40,
                                     .layers = {{"rock", .solid = true}}};
    Shaft *shaft = tw_state(world);
    const tw_map map = tw_made_map(world, &rock, &shaft->cells);
    if (shaft->crate.generation == 0) {
        tw_fill_tiles(&map, 0, map.cells, 1);
        tw_physics_add_map(world, &shaft->physics, &shaft->walls, &map, NULL);
        shaft->crate =
            tw_rigid_add(world, &shaft->physics, TW_DYNAMIC, &TW_PART(tw_circle(tw_v2(24, -6), 6)))->handle;
    }
    if (tw_tick(world) < 180 && (tw_pressed(world, 0, "a") || tw_pressed(world, 1, "a"))) {
        const tw_area hole = {1, shaft->depth++, 1, 1};
        tw_fill_tiles(&map, 0, hole, 0);
        tw_physics_update_map(world, &shaft->physics, &shaft->walls, &map, hole);
    }
    tw_physics_step(world, &shaft->physics);
}

TEST(two_machines_on_a_bad_line_agree_on_a_map_that_they_dig) {
    static Party party;
    const tw_game game = {
        .state_size = sizeof(Shaft), .update = dig_shaft, .players = 2, .online = tw_this_game()->online};
    tw_sim *world = play_on_a_bad_line(&party, &game);
    Shaft *shaft = tw_state(world);
    assert_true(shaft->depth > 4);
    assert_at(tw_rigid_get(world, &shaft->physics, shaft->crate)->position, 24, 16 * shaft->depth - 6, 0.2);
    party_close(&party);
}

/* An infinite impulse must not spread through the static body that many lanes share. */
TEST(vectors_agree_with_plain_code_even_when_the_solver_overflows) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        kernel = i == 0 ? tw_solve_scalar : NULL;
        tw_sim *world = new_pile(80, 30);
        TW_RIGID_EACH(tw_rigid, rigid, world, &((State *)tw_state(world))->physics) {
            if (rigid->handle.slot % 9 == 0) {
                rigid->mass = rigid->handle.slot % 2 ? 1e18f : 1e-12f;
                rigid->velocity = tw_v2(1e9f, 1e9f);
            }
        }
        for (int tick = 0; tick < 10; tick++) {
            tw_sim_step(world);
        }
        hashes[i] = tw_sim_hash(world);
        tw_sim_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pile_of_a_thousand_has_one_hash_everywhere_and_after_rollbacks),
        cmocka_unit_test(pile_has_that_hash_with_no_rollbacks_and_one_lane_at_a_time),
        cmocka_unit_test(copy_goes_its_own_way_just_as_the_world_would),
        cmocka_unit_test(slot_goes_on_exactly_as_the_game_that_saved_it),
        cmocka_unit_test(slot_whose_rows_name_the_wrong_things_is_refused),
        cmocka_unit_test(any_damaged_word_is_caught_or_harmless),
        cmocka_unit_test(two_machines_on_a_bad_line_agree_on_a_pile),
        cmocka_unit_test(two_machines_on_a_bad_line_agree_on_a_map_that_they_dig),
        cmocka_unit_test(vectors_agree_with_plain_code_even_when_the_solver_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, close_yard);
}

#include "sim/rig.h"

typedef struct State {
    char trace[TRACE_SIZE];
    tw_offset piece;
} State;

#define NOTING(name)                \
    static void name(tw_sim *sim) { \
        note(sim, #name);           \
    }

NOTING(a_enter)
NOTING(a_update)
NOTING(a_leave)
NOTING(a_suspend)
NOTING(a_resume)
NOTING(b_enter)
NOTING(b_update)
NOTING(b_leave)

static void push_b(tw_sim *sim) {
    note(sim, "pusher_enter");
    tw_scene_push(sim, "b");
}

static void take_piece(tw_sim *sim) {
    ((State *)tw_state(sim))->piece = tw_state_take(sim, 100);
}

static void enter_again(tw_sim *sim) {
    tw_scene_change(sim, "endless");
}

static const tw_scene scenes[] = {
    {"a", a_enter, a_update, a_leave, a_suspend, a_resume},
    {"b", b_enter, b_update, b_leave},
    {"pusher", push_b},
    {"taker", take_piece},
    {"endless", enter_again},
    {"owner", .data = "note", .state_size = 200},
};

static const tw_game game = {
    .scenes = TW_TABLE(scenes), .arena_size = 128, .scratch_size = 64, .state_size = sizeof(State)};

static const tw_game *game_under_test(void) {
    return &game;
}

TEST(a_change_waits_for_the_end_of_the_tick) {
    assert_string_equal(((State *)tw_state(sim))->trace, "a_enter ");
    assert_true(tw_scene_change(sim, "b"));
    assert_true(tw_scene_is(sim, "a"));
    step_and_expect("a_update a_leave b_enter ");
    step_and_expect("b_update ");
    assert_int_equal(tw_scene_ticks(sim), 1);
}

TEST(only_the_top_is_updated_and_popping_resumes_the_one_below) {
    assert_false(tw_scene_pop(sim));
    tw_scene_push(sim, "b");
    step_and_expect("a_update a_suspend b_enter ");
    step_and_expect("b_update ");
    assert_true(tw_scene_pop(sim));
    assert_false(tw_scene_pop(sim));
    step_and_expect("b_update b_leave a_resume ");
    assert_int_equal(tw_scene_ticks(sim), 1);
}

TEST(a_push_from_inside_enter_follows_in_the_same_tick) {
    tw_scene_change(sim, "pusher");
    step_and_expect("a_update a_leave pusher_enter b_enter ");
    tw_scene_pop(sim);
    step_and_expect("b_update b_leave ");
    assert_true(tw_scene_is(sim, "pusher"));
}

TEST(a_full_stack_refuses_a_push_and_a_reset_leaves_all) {
    for (int depth = 1; depth < TW_MAX_SCENE_DEPTH; depth++) {
        assert_true(tw_scene_push(sim, "b"));
    }
    assert_warns_once(assert_false(tw_scene_push(sim, "b")), "\"b\" was not pushed");
    tw_sim_step(sim);
    for (int depth = TW_MAX_SCENE_DEPTH; depth > 3; depth--) {
        assert_true(tw_scene_pop(sim));
    }
    tw_sim_step(sim);
    tw_scene_reset(sim, "a");
    step_and_expect("b_update b_leave b_leave a_leave a_enter ");
}

TEST(misuse_is_named_and_survived) {
    assert_misuse(assert_false(tw_scene_push(sim, "nowhere")),
                  "tw_scene_push: the game's .scenes has no \"nowhere\"");
    tw_scene_change(sim, "endless");
    assert_warns_once(tw_sim_step(sim), "enter each other");
    static const tw_scene twins[] = {{"x"}, {"x"}};
    tw_error error;
    assert_null(tw_sim_create(&(tw_game){.scenes = TW_TABLE(twins)}, 0, &error));
    assert_contains(error.message, "\"x\"");
}

TEST(what_a_scene_takes_from_the_arena_is_released_when_it_leaves) {
    const State *state = tw_state(sim);
    tw_scene_push(sim, "taker");
    tw_sim_step(sim);
    tw_offset first = state->piece;
    uint64_t before = tw_sim_hash(sim);
    *(uint8_t *)tw_state_at(sim, first) = 1;
    assert_int_not_equal(tw_sim_hash(sim), before);
    tw_scene_change(sim, "taker");
    tw_sim_step(sim);
    assert_int_equal(state->piece, first);
    assert_int_equal(*(uint8_t *)tw_state_at(sim, first), 0);
}

TEST(each_scene_on_a_full_stack_has_its_own_state_whatever_the_arena_holds) {
    assert_int_not_equal(tw_state_take(sim, 128), 0);
    for (int depth = 1; depth < TW_MAX_SCENE_DEPTH; depth++) {
        tw_scene_push(sim, "owner");
        tw_sim_step(sim);
        assert_int_equal(((uint8_t *)tw_scene_state(sim))[199], 0);
        memset(tw_scene_state(sim), depth, 200);
    }
    tw_scene_pop(sim);
    tw_sim_step(sim);
    assert_int_equal(*(const uint8_t *)tw_scene_state(sim), TW_MAX_SCENE_DEPTH - 2);
    assert_string_equal(tw_scene_data(sim), "note");
}

TEST(scratch_is_reset_every_tick) {
    uint8_t *piece = tw_scratch(sim, 64);
    *piece = 1;
    tw_sim_step(sim);
    assert_ptr_equal(tw_scratch(sim, 64), piece);
    assert_int_equal(*piece, 0);
}

/* One digit for the step that is on in each tick, or "*" on the tick it begins. */
static const char *play(tw_sequence *sequence, int ticks) {
    static const tw_step rows[] = {{1, 0, 0.05f}, {2, 2.0f / 60, 0}, {3, 0, 2.0f / 60}};
    static const tw_step_table steps = TW_TABLE(rows);
    static char seen[32];
    for (int i = 0; i < ticks; i++) {
        tw_sequence_update(sim, sequence, steps);
        seen[i] = (char)(tw_sequence_began(sequence, 3) ? '*' : '0' + tw_sequence_step(sequence));
    }
    seen[ticks] = '\0';
    return seen;
}

TEST(a_sequence_keeps_its_delays_and_durations_and_then_completes) {
    tw_sequence sequence = {0};
    assert_string_equal(play(&sequence, 2), "00");
    tw_sequence_start(&sequence);
    assert_string_equal(play(&sequence, 8), "111002*3");
    assert_true(tw_sequence_progress(&sequence) == 1);
    assert_false(tw_sequence_complete(&sequence));
    assert_string_equal(play(&sequence, 2), "00");
    assert_true(tw_sequence_complete(&sequence));
}

TEST(a_looping_sequence_has_no_gap_and_stops_when_told) {
    tw_sequence sequence;
    tw_sequence_loop(&sequence);
    assert_string_equal(play(&sequence, 17), "111002*3111002*31");
    tw_sequence_stop(&sequence);
    assert_string_equal(play(&sequence, 2), "00");
    assert_false(tw_sequence_complete(&sequence) || tw_sequence_running(&sequence));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_change_waits_for_the_end_of_the_tick, create, destroy),
        cmocka_unit_test_setup_teardown(only_the_top_is_updated_and_popping_resumes_the_one_below, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_push_from_inside_enter_follows_in_the_same_tick, create, destroy),
        cmocka_unit_test_setup_teardown(a_full_stack_refuses_a_push_and_a_reset_leaves_all, create, destroy),
        cmocka_unit_test_setup_teardown(misuse_is_named_and_survived, create, destroy),
        cmocka_unit_test_setup_teardown(what_a_scene_takes_from_the_arena_is_released_when_it_leaves, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(each_scene_on_a_full_stack_has_its_own_state_whatever_the_arena_holds,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(scratch_is_reset_every_tick, create, destroy),
        cmocka_unit_test_setup_teardown(a_sequence_keeps_its_delays_and_durations_and_then_completes, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_looping_sequence_has_no_gap_and_stops_when_told, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

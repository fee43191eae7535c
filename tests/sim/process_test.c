#include "sim/rig.h"

#include "sim/private.h"

typedef struct State {
    char trace[TRACE_SIZE];
    tw_vec2 door;
} State;

typedef struct Task {
    char name[4];
    int32_t ticks;
    int32_t result;
} Task;

static void start(tw_sim *own, void *data) {
    note(own, ((Task *)data)->name);
}

static tw_status update(tw_sim *own, void *data) {
    (void)own;
    Task *task = data;
    return --task->ticks > 0 ? TW_RUNNING : (tw_status)task->result;
}

static void end(tw_sim *own, void *data, tw_status status) {
    (void)data;
    note(own, (const char *[]){"", "succeeded", "failed", "aborted"}[status]);
}

static const tw_game *game_under_test(void) {
    static const tw_scene scenes[] = {{"play"}, {"pause"}};
    static const tw_process_kind kinds[] = {{"task", start, update, end}};
    static const tw_game game = {.scenes = TW_TABLE(scenes),
                                 .processes = TW_TABLE(kinds),
                                 .max_processes = 4,
                                 .state_size = sizeof(State)};
    return &game;
}

static tw_process run(tw_process after, Task task) {
    return tw_run_process(sim, after, "task", &task, sizeof task);
}

TEST(children_start_when_their_parent_succeeds) {
    tw_process parent = run(TW_NOW, (Task){"a", 2, TW_SUCCEEDED});
    tw_process child = run(parent, (Task){"b", 1, TW_SUCCEEDED});
    run(parent, (Task){"c", 1, TW_FAILED});
    step_and_expect("a ");
    step_and_expect("succeeded ");
    assert_true(!tw_process_alive(sim, parent) && tw_process_alive(sim, child));
    assert_warns_once(assert_int_equal(run(parent, (Task){"d"}), 0), "comes after has ended");
    step_and_expect("b succeeded c failed ");
    step_and_expect("");
}

TEST(a_failure_or_an_abort_drops_the_whole_chain_unstarted) {
    tw_process last = run(run(run(TW_NOW, (Task){"a", 1, TW_FAILED}), (Task){"b"}), (Task){"c"});
    step_and_expect("a failed ");
    assert_false(tw_process_alive(sim, last));
    tw_process first = run(TW_NOW, (Task){"a", 9, TW_SUCCEEDED});
    last = run(first, (Task){"b"});
    step_and_expect("a ");
    tw_process_abort(sim, first);
    tw_process_abort(sim, first);
    assert_string_equal(tw_state(sim), "a aborted ");
    assert_false(tw_process_alive(sim, last));
}

TEST(a_process_waits_under_another_scene_and_ends_with_its_own) {
    tw_process own = tw_delay(sim, TW_NOW, 10.0f / 60);
    tw_process detached = tw_delay(sim, TW_NOW, 10.0f / 60);
    tw_process_detach(sim, detached);
    run(TW_NOW, (Task){"a", 99, TW_SUCCEEDED});
    tw_scene_push(sim, "pause");
    step_and_expect("a ");
    tw_scene_reset(sim, "play");
    assert_near(tw_process_progress(sim, own), 0.1, 1e-6);
    step_and_expect("aborted ");
    assert_false(tw_process_alive(sim, own));
    assert_near(tw_process_progress(sim, detached), 0.2, 1e-6);
}

TEST(with_no_room_there_is_none_until_one_ends) {
    for (int i = 0; i < 4; i++) {
        assert_int_not_equal(tw_delay(sim, TW_NOW, 0), 0);
    }
    assert_warns_once(assert_int_equal(tw_delay(sim, TW_NOW, 0), 0), "4 are alive");
    tw_sim_step(sim);
    assert_int_not_equal(tw_delay(sim, TW_NOW, 0), 0);
}

TEST(a_tween_starts_from_where_the_field_then_is_and_lands_exactly) {
    State *state = tw_state(sim);
    tw_tween_vec2(sim, tw_delay(sim, TW_NOW, 2.0f / 60), &state->door, tw_v2(18, 0.1f), 4.0f / 60,
                  TW_EASE_QUAD_IN);
    state->door = tw_v2(2, 777);
    static const float expected[] = {2, 2, 3, 6, 11, 18, 18};
    for (int i = 0; i < TW_COUNT(expected); i++) {
        tw_sim_step(sim);
        assert_near(state->door.x, expected[i], 0);
    }
    assert_true(state->door.y == 0.1f);
    float local = 0;
    assert_misuse(tw_tween(sim, TW_NOW, &local, 1, 1, TW_EASE_LINEAR), "not in state");
}

TEST(a_fade_moves_a_loop_s_volume_and_stops_it_at_zero) {
    tw_play_music(sim, &TW_SOUND("a.ogg", .volume = 0.8f));
    run(tw_fade_sound(sim, TW_NOW, "a.ogg", 0, 2.0f / 60), (Task){"a", 1, TW_SUCCEEDED});
    run(tw_fade_sound(sim, TW_NOW, "not on.ogg", 0, 0), (Task){"b", 1, TW_SUCCEEDED});
    step_and_expect("");
    assert_near(sim->engine->loops[0].volume, 0.4, 1e-6);
    step_and_expect("");
    assert_true(tw_kept_is_empty(sim->engine->loops[0].path));
    step_and_expect("a succeeded ");
}

TEST(a_fade_moves_each_instance_from_its_own_volume) {
    const tw_loop_state *loops = sim->engine->loops;
    tw_play_loop(sim, &TW_SOUND("car.wav", .volume = 0.9f));
    tw_play_loop(sim, &TW_SOUND("car.wav", .volume = 0.3f, .instance = 1));
    tw_fade_sound(sim, TW_NOW, "car.wav", 0, 3.0f / 60);
    step_and_expect("");
    step_and_expect("");
    assert_near(loops[1].volume, 0.3, 1e-6);
    assert_near(loops[2].volume, 0.1, 1e-6);
    step_and_expect("");
    assert_true(tw_kept_is_empty(loops[1].path) && tw_kept_is_empty(loops[2].path));
}

TEST(every_easing_runs_from_zero_to_one_without_a_jump) {
    for (int easing = 0; easing <= TW_EASE_BOUNCE_IN_OUT; easing++) {
        float before = 0;
        for (int i = -5; i <= 1005; i++) {
            float now = tw_ease((tw_easing)easing, (float)i / 1000);
            assert_near(now, before, 0.02);
            before = now;
        }
        assert_true(before == 1);
    }
    assert_near(tw_ease(TW_EASE_CUBIC_OUT, 0.5f), 0.875, 1e-6);
    assert_near(tw_ease(TW_EASE_SINE_IN_OUT, 0.25f), 0.146447, 1e-6);
    assert_near(tw_ease(TW_EASE_BACK_IN, 0.42f), -0.1, 0.001);
    assert_near(tw_ease(TW_EASE_BOUNCE_OUT, 1.5f / 2.75f), 0.75, 1e-6);
}

TEST(a_chain_whose_first_link_was_refused_does_not_start_in_the_middle) {
    tw_process failed = run(TW_NOW, (Task){"a", 1, TW_FAILED});
    step_and_expect("a failed ");
    assert_int_equal(run(tw_delay(sim, failed, 1), (Task){"b", 1, TW_SUCCEEDED}), 0);
    step_and_expect("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(children_start_when_their_parent_succeeds, create, destroy),
        cmocka_unit_test_setup_teardown(a_failure_or_an_abort_drops_the_whole_chain_unstarted, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_process_waits_under_another_scene_and_ends_with_its_own, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(with_no_room_there_is_none_until_one_ends, create, destroy),
        cmocka_unit_test_setup_teardown(a_tween_starts_from_where_the_field_then_is_and_lands_exactly, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_fade_moves_a_loop_s_volume_and_stops_it_at_zero, create, destroy),
        cmocka_unit_test_setup_teardown(a_fade_moves_each_instance_from_its_own_volume, create, destroy),
        cmocka_unit_test_setup_teardown(every_easing_runs_from_zero_to_one_without_a_jump, create, destroy),
        cmocka_unit_test_setup_teardown(a_chain_whose_first_link_was_refused_does_not_start_in_the_middle,
                                        create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

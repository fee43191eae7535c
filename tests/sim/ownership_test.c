/* Which scene a callback works for while another is on top. */
#include "sim/rig.h"

#include "sim/private.h"

typedef struct State {
    char trace[TRACE_SIZE];
    tw_process made;
} State;

typedef struct Own {
    char name[8];
    float fade;
} Own;

static void enter(tw_sim *own) {
    snprintf(((Own *)tw_scene_state(own))->name, sizeof(Own){0}.name, "%s", (const char *)tw_scene_data(own));
}

static void act(tw_sim *own) {
    note(own, ((Own *)tw_scene_state(own))->name);
    ((State *)tw_state(own))->made = tw_delay(own, TW_NOW, 10);
}

static bool hear(tw_sim *own, const tw_event *event) {
    (void)event;
    act(own);
    return false;
}

static void receive(tw_sim *own, void *data, const void *result, uint32_t size) {
    (void)data;
    (void)result;
    (void)size;
    act(own);
}

static void end(tw_sim *own, void *data, tw_status status) {
    (void)data;
    (void)status;
    act(own);
}

static const tw_game *game_under_test(void) {
    static const tw_scene scenes[] = {{"play", enter, .data = "play", .state_size = sizeof(Own)},
                                      {"pause", enter, .data = "pause", .state_size = sizeof(Own)}};
    static const tw_listener listeners[] = {{"hear", "ping", hear, "play"}};
    static const tw_process_kind kinds[] = {{"task", .end = end}};
    static const tw_job_kind jobs[] = {{"job", .receive = receive}};
    static const tw_game game = {.scenes = TW_TABLE(scenes),
                                 .listeners = TW_TABLE(listeners),
                                 .processes = TW_TABLE(kinds),
                                 .jobs = TW_TABLE(jobs),
                                 .state_size = sizeof(State)};
    return &game;
}

static bool made_survives(bool (*change)(tw_sim *, const char *)) {
    assert_true(change != NULL ? change(sim, "play") : tw_scene_pop(sim));
    tw_sim_step(sim);
    return tw_process_alive(sim, ((State *)tw_state(sim))->made);
}

TEST(a_listener_under_another_scene_works_for_its_own) {
    tw_post(sim, "ping", &(int32_t){0});
    tw_scene_push(sim, "pause");
    step_and_expect("play ");
    tw_post(sim, "ping", &(int32_t){0});
    step_and_expect("play ");
    assert_string_equal(tw_scene_data(sim), "pause");
    assert_true(made_survives(NULL));
    assert_false(made_survives(tw_scene_change));
}

TEST(a_job_s_result_under_another_scene_goes_to_its_own) {
    tw_process job = tw_run_job(sim, TW_NOW, "job", NULL, 0);
    tw_scene_push(sim, "pause");
    tw_sim_step(sim);
    tw_sim_send_message(sim, TW_JOB_MESSAGE, &(tw_job_report){job, .has_result = true},
                        sizeof(tw_job_report));
    step_and_expect("play ");
    assert_true(made_survives(NULL));
}

TEST(what_a_detached_process_starts_is_the_game_s_too) {
    tw_process_detach(sim, tw_run_process(sim, TW_NOW, "task", NULL, 0));
    step_and_expect("play ");
    assert_true(made_survives(tw_scene_change));
}

TEST(a_detached_tween_ends_with_the_scene_state_that_it_moves) {
    tw_process tween = tw_tween(sim, TW_NOW, &((Own *)tw_scene_state(sim))->fade, 1, 1, TW_EASE_LINEAR);
    tw_process_detach(sim, tween);
    tw_scene_change(sim, "pause");
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_near(((Own *)tw_scene_state(sim))->fade, 0, 0);
    assert_false(tw_process_alive(sim, tween));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_listener_under_another_scene_works_for_its_own, create, destroy),
        cmocka_unit_test_setup_teardown(a_job_s_result_under_another_scene_goes_to_its_own, create, destroy),
        cmocka_unit_test_setup_teardown(what_a_detached_process_starts_is_the_game_s_too, create, destroy),
        cmocka_unit_test_setup_teardown(a_detached_tween_ends_with_the_scene_state_that_it_moves, create,
                                        destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

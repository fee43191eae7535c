#include "timeline/rig.h"

#include "timeline/restart.h"

typedef struct State {
    int32_t x, launches;
    uint32_t dice;
} State;

static int starts;

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    starts++;
    state->dice = tw_random_bits(tw_rng(sim));
    state->launches = (int32_t)tw_saved_int(sim, "launches", 0) + 1;
    tw_save_int(sim, "launches", state->launches);
}

static void update(tw_sim *sim) {
    ((State *)tw_state(sim))->x += tw_down(sim, 0, "right");
}

static const tw_game game = {.start = start, .update = update, .state_size = sizeof(State)};

static State state(void) {
    return *(State *)tw_state(tw_app_sim(&app));
}

static void walk(int ticks) {
    hold(TW_KEY_D, true);
    play(ticks);
    hold(TW_KEY_D, false);
}

/* Closes the app. The recording must then replay to the same state, with its hashes compared. */
static void check_recording(void) {
    const uint64_t hash = tw_sim_hash(tw_app_sim(&app));
    close_app();
    static tw_session session;
    const tw_flags flags = {.headless = true, .replay = "run.twr"};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    while (!tw_session_over(&session)) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_true(tw_session_finish(&session, NULL) && session.run.playback.compares);
    assert_int_equal(tw_sim_hash(session.run.sim), hash);
    tw_session_close(&session);
}

TEST(with_the_input_it_runs_start_again_and_comes_back_to_the_tick_that_was_showing) {
    starts = 0;
    open_app(&game, (tw_flags){.record = "run.twr"});
    walk(100);
    seek(60);
    const uint64_t hash = tw_sim_hash(tw_app_sim(&app));
    tw_timeline_restart(&app, TW_RESTART_WITH_INPUT);
    frame(5);
    assert_true(starts == 2 && now() == 60 && tw_sim_hash(tw_app_sim(&app)) == hash);
    play(50);
    tw_timeline_restart(&app, TW_RESTART_WITH_INPUT);
    frame(5);
    assert_true(now() == 115 && state().x == 100 && state().launches == 1);
    check_recording();
}

TEST(fresh_it_has_a_new_seed_a_new_recording_and_the_present_save) {
    open_app(&game, (tw_flags){.record = "run.twr"});
    walk(100);
    const uint32_t dice = state().dice;
    seek(30);
    tw_timeline_restart(&app, TW_RESTART_FRESH);
    frame(3);
    assert_true(now() == 3 && state().x == 0 && state().launches == 2 && state().dice == dice);
    app.flags.seed.given = false;
    tw_timeline_restart(&app, TW_RESTART_FRESH);
    frame(1);
    walk(20);
    assert_true(state().x == 20 && state().launches == 3 && app.session.run.seed != 7);
    assert_int_equal(tw_rewinder_length(&app.timeline->rewinder), 21);
    check_recording();
}

TEST(fresh_in_a_replay_it_takes_over_at_the_start_and_leaves_the_file) {
    open_app(&game, (tw_flags){.record = "run.twr"});
    walk(100);
    close_app();
    open_app(&game, (tw_flags){.replay = "run.twr"});
    play(50);
    tw_timeline_restart(&app, TW_RESTART_FRESH);
    frame(10);
    assert_true(now() == 10 && state().x == 0);
    close_app();
    open_app(&game, (tw_flags){.replay = "run.twr"});
    play(100);
    assert_int_equal(state().x, 100);
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_input_it_runs_start_again_and_comes_back_to_the_tick_that_was_showing),
        cmocka_unit_test(fresh_it_has_a_new_seed_a_new_recording_and_the_present_save),
        cmocka_unit_test(fresh_in_a_replay_it_takes_over_at_the_start_and_leaves_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "timeline/rig.h"

#include <string.h>

#include "formats/sound.h"
#include "platform/file.h"
#include "sim/private.h"

typedef struct State {
    int32_t x;
    uint32_t dice;
    int32_t answers, captured, fired;
} State;

typedef struct Wider {
    int32_t added;
    State state;
} Wider;

enum { READ_TICK = 30, CAPTURE_TICK = 40, NEVER = -1 };

/* Outside state, to stand for an edit of the code. */
static int64_t crash_tick = NEVER;
static jmp_buf landing;

static void walk(tw_sim *sim, State *state, int speed) {
    tw_bytes contents;
    state->x += speed * tw_down(sim, 0, "right");
    if (tw_tick(sim) == crash_tick) {
        longjmp(landing, 1);
    }
    state->dice += tw_random_bits(tw_rng(sim));
    state->fired += tw_pressed(sim, 0, "fire");
    state->answers += tw_user_file_arrived(sim, "notes", &contents);
    state->captured += tw_captured_control(sim) == TW_KEY_U;
    if (tw_tick(sim) == READ_TICK) {
        tw_read_user_file(sim, "notes");
    }
    if (tw_tick(sim) == CAPTURE_TICK || tw_tick(sim) == CAPTURE_TICK + 5) {
        tw_capture_control(sim, tw_tick(sim) == CAPTURE_TICK);
    }
}

static void update(tw_sim *sim) {
    walk(sim, tw_state(sim), 1);
}

static void update_faster(tw_sim *sim) {
    walk(sim, tw_state(sim), 10);
}

static void update_wider(tw_sim *sim) {
    walk(sim, &((Wider *)tw_state(sim))->state, 3);
}

static const tw_action actions[] = {{"fire", {TW_KEY_F}}};
static const tw_action more_actions[] = {{"jump", {TW_KEY_J}}, {"fire", {TW_KEY_F}}};
static const tw_game game = {.update = update, .actions = TW_TABLE(actions), .state_size = sizeof(State)};
static const tw_game faster = {
    .update = update_faster, .actions = TW_TABLE(actions), .state_size = sizeof(State)};
static const tw_game wider = {
    .update = update_wider, .actions = TW_TABLE(more_actions), .state_size = sizeof(Wider)};

static State state(void) {
    return *(State *)tw_state(app.session.run.sim);
}

/* With no timeline. Gives the last state's hash. */
static uint64_t replay(const tw_game *description, uint32_t ticks, bool checked) {
    static tw_session session;
    tw_error error;
    tw_flags flags = {.headless = true, .replay = "run.twr"};
    bool played = tw_session_open(&session, description, &flags, &error);
    while (played && !tw_session_over(&session)) {
        played = tw_session_tick(&session, &error);
    }
    if (!played || !tw_session_finish(&session, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(tw_tick(session.run.sim), ticks);
    assert_int_equal(session.run.playback.compares, checked);
    uint64_t hash = tw_sim_hash(session.run.sim);
    tw_session_close(&session);
    return hash;
}

static void walk_right_for_100_ticks(void) {
    open_app(&game, (tw_flags){.record = "run.twr"});
    hold(TW_KEY_D, true);
    play(100);
    hold(TW_KEY_D, false);
}

TEST(a_seek_gives_the_state_that_the_tick_had) {
    static uint64_t hashes[601];
    open_app(&game, (tw_flags){.monkey = true});
    for (int tick = 0; tick < TW_COUNT(hashes); tick++) {
        play(tick > 0);
        hashes[tick] = tw_sim_hash(app.session.run.sim);
    }
    for (int i = 0; i < TW_COUNT(hashes); i++) {
        int tick = i * 233 % TW_COUNT(hashes);
        seek(tick);
        assert_int_equal(now(), tick);
        assert_int_equal(tw_sim_hash(app.session.run.sim), hashes[tick]);
    }
    seek(17);
    play(583);
    assert_int_equal(tw_sim_hash(app.session.run.sim), hashes[600]);
    assert_false(app.timeline->rewinder.unrepeatable);
    close_app();
}

TEST(taking_over_cuts_the_file_and_it_still_replays) {
    walk_right_for_100_ticks();
    seek(61);
    tw_timeline_take_over(&app);
    frame(20);
    /* The key was down at that tick, and is up by now. */
    assert_int_equal(state().x, 61);
    uint64_t hash = tw_sim_hash(app.session.run.sim);
    seek(5);
    close_app();
    assert_int_equal(replay(&game, 81, true), hash);
}

TEST(a_key_pressed_in_the_past_counts_only_after_taking_over) {
    open_app(&game, (tw_flags){0});
    play(100);
    seek(50);
    hold(TW_KEY_D, true);
    play(10);
    assert_int_equal(state().x, 0);
    tw_timeline_take_over(&app);
    frame(10);
    assert_int_equal(state().x, 10);
    close_app();
}

TEST(an_answer_is_not_lost_or_doubled_by_taking_over) {
    for (int tick = READ_TICK; tick < READ_TICK + 4; tick++) {
        walk_right_for_100_ticks();
        seek(tick);
        tw_timeline_take_over(&app);
        frame(5);
        assert_int_equal(state().answers, 1);
        close_app();
    }
    walk_right_for_100_ticks();
    seek(CAPTURE_TICK + 2);
    tw_timeline_take_over(&app);
    frame(1);
    hold(TW_KEY_U, true);
    frame(1);
    assert_int_equal(state().captured, 1);
    close_app();
}

static void enter_cave(tw_sim *sim) {
    if (tw_tick(sim) == 50) {
        tw_set_option_float(sim, "volume", 0.5f);
        tw_assign_device(sim, TW_KEYBOARD, 1);
        tw_scene_change(sim, "cave");
    }
}

TEST(scenes_and_devices_follow_a_seek_and_no_file_is_written) {
    static const tw_scene scenes[] = {{"field", .update = enter_cave}, {"cave"}};
    tw_os_file_info info;
    remove("options.xml");
    open_app(&(tw_game){.scenes = TW_TABLE(scenes)}, (tw_flags){.options = "options.xml"});
    play(100);
    seek(10);
    assert_ptr_equal(app.session.local.loading.held[0], &scenes[0]);
    assert_int_equal(remove("options.xml"), 0);
    seek(90);
    assert_ptr_equal(app.session.local.loading.held[0], &scenes[1]);
    seek(40);
    play(20);
    seek(20);
    tw_timeline_take_over(&app);
    frame(1);
    assert_int_equal(app.session.local.mapper.keyboard.player, 0);
    close_app();
    assert_false(tw_os_stat("options.xml", &info));
}

TEST(a_replay_is_indexed_in_slices_and_its_file_is_never_cut) {
    open_app(&game, (tw_flags){.monkey = true, .record = "run.twr"});
    play(2000);
    uint64_t hash = tw_sim_hash(app.session.run.sim);
    close_app();

    open_app(&game, (tw_flags){.replay = "run.twr"});
    tw_rewinder *rewinder = &app.timeline->rewinder;
    int slices = 0;
    for (; tw_rewinder_indexed(rewinder) < 2000; slices++) {
        tw_rewinder_index(rewinder, 0);
    }
    assert_true(slices > 10);
    assert_int_equal(now(), 0);
    seek(1990);
    play(50);
    assert_int_equal(tw_sim_hash(app.session.run.sim), hash);
    assert_true(tw_app_going(&app));
    seek(100);
    tw_timeline_take_over(&app);
    frame(10);
    assert_int_equal(tw_rewinder_length(rewinder), 110);
    close_app();
    assert_int_equal(replay(&game, 2000, true), hash);
}

TEST(new_code_keeps_the_state_and_the_past) {
    walk_right_for_100_ticks();
    hold(TW_KEY_D, true);
    assert_int_equal(tw_timeline_swap(&app, &faster, NULL, NULL), TW_SWAP_KEPT);
    frame(2);
    assert_int_equal(state().x, 120);
    seek(60);
    assert_int_equal(state().x, 60);
    play(20);
    assert_int_equal(state().x, 260);
    seek(100);
    assert_int_equal(state().x, 460);
    seek(70);
    tw_timeline_take_over(&app);
    frame(1);
    close_app();
    replay(&faster, 71, false);
}

TEST(saving_while_paused_in_the_past_loops_from_there_with_each_new_code) {
    walk_right_for_100_ticks();
    seek(81);
    tw_timeline_swap(&app, &faster, NULL, NULL);
    frame(19);
    assert_int_equal(state().x, 81 + 190);
    frame(2);
    assert_int_equal(state().x, 81 + 20);
    tw_timeline_swap(&app, &game, NULL, NULL);
    frame(5);
    assert_int_equal(now(), 86);
    assert_int_equal(state().x, 86);
    close_app();
}

TEST(another_layout_runs_the_recorded_input_through_the_new_code) {
    walk_right_for_100_ticks();
    hold(TW_KEY_F, true);
    play(10);
    assert_int_equal(tw_timeline_swap(&app, &wider, NULL, NULL), TW_SWAP_RESTARTED);
    hold(TW_KEY_F, false);
    frame(1);
    hold(TW_KEY_F, true);
    frame(1);
    const Wider *after = tw_state(app.session.run.sim);
    assert_int_equal(now(), 112);
    assert_int_equal(after->state.x, 300);
    assert_int_equal(after->state.fired, 2);
    uint64_t hash = tw_sim_hash(app.session.run.sim);
    close_app();
    assert_int_equal(replay(&wider, 112, false), hash);
}

TEST(a_game_that_gains_its_first_scenes_goes_on_in_the_first) {
    static const tw_scene scenes[] = {{"play", .update = update_faster}, {"other"}};
    static const tw_game staged = {
        .scenes = TW_TABLE(scenes), .actions = TW_TABLE(actions), .state_size = sizeof(State)};
    walk_right_for_100_ticks();
    hold(TW_KEY_D, true);
    assert_int_equal(tw_timeline_swap(&app, &staged, NULL, NULL), TW_SWAP_KEPT);
    frame(3);
    assert_int_equal(state().x, 100 + 20);
    seek(50);
    play(2);
    assert_true(tw_scene_is(app.session.run.sim, "play"));
    close_app();
}

TEST(a_wrong_description_leaves_the_old_one_running) {
    walk_right_for_100_ticks();
    tw_error error;
    assert_int_equal(tw_timeline_swap(&app, &(tw_game){.tick_rate = -1}, NULL, &error), TW_SWAP_FAILED);
    assert_contains(error.message, "tick_rate");
    frame(1);
    close_app();
    replay(&game, 101, true);
}

TEST(a_crash_stops_at_the_last_good_tick_until_there_is_new_code) {
    open_app(&game, (tw_flags){0});
    hold(TW_KEY_D, true);
    crash_tick = 23;
    if (setjmp(landing) == 0) {
        play(100);
        fail();
    }
    assert_int_equal(tw_timeline_crashed(&app), 23);
    frame(5);
    assert_int_equal(now(), 23);
    assert_int_equal(state().x, 23);
    crash_tick = NEVER;
    tw_timeline_swap(&app, &faster, NULL, NULL);
    frame(3);
    assert_int_equal(state().x, 53);
    close_app();
}

static void crash(tw_sim *sim) {
    (void)sim;
    longjmp(landing, 1);
}

TEST(a_crash_in_the_new_start_loses_neither_the_input_nor_the_place) {
    walk_right_for_100_ticks();
    tw_game broken = wider;
    broken.start = crash;
    if (setjmp(landing) == 0) {
        tw_timeline_swap(&app, &broken, NULL, NULL);
        fail();
    }
    assert_int_equal(tw_timeline_crashed(&app), 0);
    frame(5);
    assert_int_equal(tw_timeline_swap(&app, &wider, NULL, NULL), TW_SWAP_RESTARTED);
    frame(0);
    assert_int_equal(now(), 100);
    assert_int_equal(((Wider *)tw_state(app.session.run.sim))->state.x, 300);
    close_app();
}

static void beep(tw_sim *sim) {
    tw_play(sim, "beep");
}

TEST(single_steps_leave_no_sounds_to_be_heard_later) {
    open_app(&(tw_game){.update = beep}, (tw_flags){0});
    for (int i = 0; i < 10; i++) {
        tw_timeline_step(&app);
        frame(0);
    }
    assert_true(now() == 10 && app.sounds.count == 0);
    close_app();
}

static int job_steps, preparations;
static bool starts_job, prepare_crashes;

static void prepare_job(const tw_sim *sim, const void *state, const void *data, void *memory) {
    (void)sim, (void)state, (void)data;
    if (preparations++ == 0 && prepare_crashes) {
        longjmp(landing, 1);
    }
    *(bool *)memory = true;
}

static tw_status step_job(tw_job *job, void *memory) {
    assert_true(*(bool *)memory);
    job_steps++;
    tw_job_rest(job);
    return TW_RUNNING;
}

static void start_job_at_10(tw_sim *sim) {
    if (tw_tick(sim) == 10 && starts_job) {
        tw_run_job(sim, TW_NOW, "endless", NULL, 0);
    }
}

static void open_game_with_a_job(bool crashes) {
    static const tw_job_kind jobs[] = {{"endless", sizeof(bool), prepare_job, step_job}};
    job_steps = preparations = 0;
    starts_job = true;
    prepare_crashes = crashes;
    open_app(&(tw_game){.update = start_job_at_10, .jobs = TW_TABLE(jobs)}, (tw_flags){0});
}

TEST(a_job_ends_when_the_past_is_played_again_without_it) {
    open_game_with_a_job(false);
    play(20);
    assert_int_equal(job_steps, 9);
    starts_job = false;
    seek(0);
    play(40);
    assert_int_equal(job_steps, 9);
    close_app();
}

TEST(a_job_whose_prepare_crashed_is_prepared_again) {
    open_game_with_a_job(true);
    if (setjmp(landing) == 0) {
        play(20);
        fail_msg("it did not crash");
    }
    tw_timeline_crashed(&app);
    play(5);
    assert_true(preparations == 2 && job_steps == 5);
    close_app();
}

TEST(a_replay_that_is_run_past_its_end_keeps_its_last_input) {
    static tw_session session;
    walk_right_for_100_ticks();
    close_app();
    const tw_flags flags = {.headless = true, .replay = "run.twr", .ticks = {true, 120}};
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    while (!tw_session_over(&session)) {
        assert_true(tw_session_tick(&session, NULL));
    }
    assert_int_equal(((State *)tw_state(session.run.sim))->x, 120);
    tw_session_close(&session);
}

TEST(a_game_that_plays_differently_the_second_time_is_noticed) {
    open_app(&game, (tw_flags){0});
    hold(TW_KEY_D, true);
    play(100);
    seek(20);
    tw_app_sim(&app)->game.update = update_faster;
    play(10);
    assert_contains(app.timeline->toasts[0].text, "tickwell check");
    close_app();
}

TEST(slow_and_fast_scale_the_ticks_that_run) {
    open_app(&game, (tw_flags){0});
    play(1);
    tw_timeline_set_speed(&app, -2);
    app.timeline->between = 0;
    for (int i = 0; i < 40; i++) {
        frame(1);
    }
    assert_int_equal(now(), 11);
    tw_timeline_set_speed(&app, 3);
    frame(2);
    assert_int_equal(now(), 27);
    tw_timeline_step(&app);
    frame(5);
    assert_int_equal(now(), 28);
    close_app();
}

enum { CHURNED_WORDS = 1000 };

static void churn(tw_sim *sim) {
    uint32_t *words = tw_state(sim);
    for (int i = 0; i < CHURNED_WORDS; i++) {
        words[i] = tw_sim_steps(sim) + 1;
    }
}

TEST(snapshots_keep_to_their_budget_and_stay_spread_as_a_run_grows) {
    static const tw_game churner = {.state_size = CHURNED_WORDS * sizeof(uint32_t), .update = churn};
    tw_sim *sim = tw_sim_create(&churner, 1, NULL);
    tw_snapshots *snapshots = tw_snapshots_create(3 << 19, tw_sim_plain_size(sim));
    snapshots->pins[1] = 4004;
    uint64_t allocations = tw_memory_used().allocations;
    for (uint32_t tick = 0; tick <= 60000; tick++) {
        assert_true(tick % 4 != 0 || tw_snapshots_put(snapshots, sim, 0, (tw_bytes){0}) != NULL);
        tw_sim_step(sim);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
    assert_in_range(tw_snapshots_limit(snapshots), 3 << 19, (3 << 19) + 512);
    assert_int_equal(tw_snapshots_find(snapshots, 4004)->tick, 4004);
    /* About 240 fit, so even gaps would be 250 ticks. */
    for (uint32_t tick = 0; tick <= 60000; tick += 50) {
        const tw_stored_snapshot *nearest = tw_snapshots_find(snapshots, tick);
        assert_in_range(tick - nearest->tick, 0, tick > 59900 ? 40 : 750);
        assert_true(tw_snapshots_load(snapshots, nearest, 0, sim, NULL));
        const uint32_t *words = tw_state(sim);
        assert_true(words[0] == nearest->tick && words[CHURNED_WORDS - 1] == nearest->tick);
    }
    tw_snapshots_destroy(snapshots);
    tw_sim_destroy(sim);
}

enum { PIECE_BYTES = 1 << 16 };

static void hoard(tw_sim *sim) {
    char key[16];
    snprintf(key, sizeof key, "%u", tw_tick(sim));
    void *piece = memset(tw_state_at(sim, tw_state_take(sim, PIECE_BYTES)), key[0], PIECE_BYTES);
    tw_save_bytes(sim, key, piece, PIECE_BYTES / 8);
    for (int i = 0; i < 40; i++) {
        tw_delay(sim, TW_NOW, 0.5f);
    }
}

TEST(a_state_that_outgrows_the_budget_is_still_rewound_and_reloaded) {
    static const tw_game hoarder = {.update = hoard};
    static uint64_t hashes[60];
    static tw_session session;
    static tw_rewinder rewinder;
    const tw_flags flags = {.headless = true};
    assert_true(tw_session_prepare(&session, &hoarder, &flags, NULL) &&
                tw_rewinder_start(&rewinder, &session, 1, NULL));
    for (int tick = 0; tick < TW_COUNT(hashes); tick++) {
        hashes[tick] = tw_sim_hash(session.run.sim);
        assert_true(tw_rewinder_tick(&rewinder, NULL));
    }
    assert_in_range(tw_snapshots_find(rewinder.run->snapshots, 60)->tick, 29, 60);
    for (uint32_t tick = 59; tick > 9; tick -= 9) {
        assert_true(tw_rewinder_seek(&rewinder, tick, TW_UNHURRIED, NULL));
        assert_int_equal(tw_sim_hash(session.run.sim), hashes[tick]);
    }
    assert_int_equal(tw_rewinder_swap(&rewinder, &hoarder, NULL, NULL), TW_SWAP_KEPT);
    assert_true(tw_rewinder_tick(&rewinder, NULL));
    assert_int_equal(tw_sim_hash(session.run.sim), hashes[15]);
    tw_rewinder_close(&rewinder);
    tw_session_close(&session);
}

/* Two seconds of music whose level says how far into it a sample is. */
static void start_ramp(tw_sim *sim) {
    static float ramp[2 * TW_AUDIO_RATE];
    for (int i = 0; i < TW_COUNT(ramp); i++) {
        ramp[i] = 0.25f * (float)i / TW_AUDIO_RATE;
    }
    tw_set_sound(sim, "ramp", &(tw_samples){ramp, TW_COUNT(ramp)});
}

static void play_ramp(tw_sim *sim) {
    if (tw_tick(sim) == 60) {
        tw_play_music(sim, &TW_SOUND("ramp"));
    } else if (tw_tick(sim) == 300) {
        tw_stop_music(sim, 0);
        tw_play_loop(sim, &TW_SOUND("ramp", .volume = 0.5f));
    }
}

static float heard_at_end_of(const tw_buffer *mix, int tick) {
    float left;
    size_t frame = (size_t)tick * TW_AUDIO_RATE / 60 - 1;
    memcpy(&left, mix->bytes + TW_WAV_HEADER_SIZE + frame * 2 * sizeof left, sizeof left);
    return left;
}

TEST(music_and_loops_sound_after_a_seek_as_they_did_at_that_tick) {
    static const int places[] = {100, 250, 10, 330, 170};
    static const tw_game musical = {.start = start_ramp, .update = play_ramp};
    open_app(&musical, (tw_flags){.audio_out = "mix.wav"});
    play(400);
    for (int i = 0; i < TW_COUNT(places); i++) {
        seek(places[i]);
        play(20);
    }
    close_app();
    tw_buffer mix = {0};
    assert_true(tw_file_read("mix.wav", 1 << 24, &mix, NULL));
    float per_tick = heard_at_end_of(&mix, 121) - heard_at_end_of(&mix, 120);
    assert_true(per_tick > 0.002f);
    for (int i = 0; i < TW_COUNT(places); i++) {
        /* To a millisecond. */
        assert_near(heard_at_end_of(&mix, 400 + 20 * (i + 1)), heard_at_end_of(&mix, places[i] + 20),
                    per_tick * 0.06f);
    }
    tw_buffer_free(&mix);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_gives_the_state_that_the_tick_had),
        cmocka_unit_test(taking_over_cuts_the_file_and_it_still_replays),
        cmocka_unit_test(a_key_pressed_in_the_past_counts_only_after_taking_over),
        cmocka_unit_test(an_answer_is_not_lost_or_doubled_by_taking_over),
        cmocka_unit_test(scenes_and_devices_follow_a_seek_and_no_file_is_written),
        cmocka_unit_test(a_replay_is_indexed_in_slices_and_its_file_is_never_cut),
        cmocka_unit_test(new_code_keeps_the_state_and_the_past),
        cmocka_unit_test(saving_while_paused_in_the_past_loops_from_there_with_each_new_code),
        cmocka_unit_test(another_layout_runs_the_recorded_input_through_the_new_code),
        cmocka_unit_test(a_game_that_gains_its_first_scenes_goes_on_in_the_first),
        cmocka_unit_test(a_wrong_description_leaves_the_old_one_running),
        cmocka_unit_test(a_crash_stops_at_the_last_good_tick_until_there_is_new_code),
        cmocka_unit_test(a_crash_in_the_new_start_loses_neither_the_input_nor_the_place),
        cmocka_unit_test(single_steps_leave_no_sounds_to_be_heard_later),
        cmocka_unit_test(a_job_ends_when_the_past_is_played_again_without_it),
        cmocka_unit_test(a_job_whose_prepare_crashed_is_prepared_again),
        cmocka_unit_test(a_replay_that_is_run_past_its_end_keeps_its_last_input),
        cmocka_unit_test(a_game_that_plays_differently_the_second_time_is_noticed),
        cmocka_unit_test(slow_and_fast_scale_the_ticks_that_run),
        cmocka_unit_test(snapshots_keep_to_their_budget_and_stay_spread_as_a_run_grows),
        cmocka_unit_test(a_state_that_outgrows_the_budget_is_still_rewound_and_reloaded),
        cmocka_unit_test(music_and_loops_sound_after_a_seek_as_they_did_at_that_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "platform/file.h"

typedef struct State {
    uint32_t digest;
    int32_t shots;
} State;

/* Outside state, as a game must never have it. */
static uint32_t fault_tick = UINT32_MAX;
static void (*before_the_end_of_update)(void);

static void stir(State *state, float value) {
    state->digest = state->digest * 31 + (uint32_t)tw_to_int(value * 1000);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        stir(state, tw_stick(sim, player).x + tw_aim(sim, player).y + (float)tw_connected(sim, player));
        stir(state,
             tw_pad_axis(sim, player, TW_AXIS_RIGHT_TRIGGER) + (float)tw_transitions(sim, player, "b"));
        stir(state, tw_amount(sim, player, "left") + (float)tw_has_pad(sim, player));
    }
    stir(state,
         tw_pointer(sim).x + tw_wheel(sim).y + (float)tw_focused(sim) + tw_option_float(sim, "volume"));
    stir(state, tw_pointer_inside(sim));
    state->digest += tw_id_of(tw_typed(sim)) + tw_random_bits(tw_rng(sim)) + (tw_tick(sim) == fault_tick);
    state->shots += tw_pressed(sim, 0, "fire");
    if (tw_pressed(sim, 0, "back")) {
        tw_quit(sim);
    }
    if (before_the_end_of_update != NULL) {
        before_the_end_of_update();
    }
}

static const tw_action actions[] = {{"fire", {TW_KEY_F}}, {"jump", {TW_KEY_J}}};
static const tw_game game = {"Test", .update = update, .actions = TW_TABLE(actions), .name = "replay-test",
                             .state_size = sizeof(State)};

typedef struct Result {
    bool succeeded;
    uint32_t ticks;
    uint64_t hash;
    State state;
    tw_error error;
} Result;

static Result play(const tw_game *description, tw_flags flags) {
    static tw_session session;
    Result result = {0};
    flags.headless = true;
    result.succeeded = tw_session_open(&session, description, &flags, &result.error);
    while (result.succeeded && !tw_session_over(&session)) {
        result.succeeded = tw_session_tick(&session, &result.error);
    }
    result.succeeded = result.succeeded && tw_session_finish(&session, &result.error);
    if (session.run.sim != NULL) {
        result.ticks = tw_tick(session.run.sim);
        result.hash = tw_sim_hash(session.run.sim);
        result.state = *(State *)tw_state(session.run.sim);
    }
    tw_session_close(&session);
    return result;
}

static Result record_monkey(uint32_t ticks) {
    Result result = play(
        &game, (tw_flags){.monkey = true, .ticks = {true, ticks}, .seed = {true, 3}, .record = "run.twr"});
    assert_true(result.succeeded);
    assert_int_equal(result.ticks, ticks);
    return result;
}

static Result replay_bytes(const uint8_t *bytes, size_t size) {
    assert_true(tw_file_write("edited.twr", bytes, size, NULL));
    return play(&game, (tw_flags){.replay = "edited.twr"});
}

static tw_buffer read_recording(void) {
    tw_buffer file = {0};
    assert_true(tw_file_read("run.twr", SIZE_MAX, &file, NULL));
    return file;
}

static void write_text(const char *path, const char *text) {
    assert_true(tw_file_write(path, text, strlen(text), NULL));
}

TEST(every_kind_of_input_replays_to_the_same_state) {
    Result recorded = record_monkey(20000);
    Result replayed = play(&game, (tw_flags){.replay = "run.twr"});
    assert_true(replayed.succeeded && recorded.state.shots > 10);
    assert_int_equal(replayed.ticks, 20000);
    assert_int_equal(replayed.hash, recorded.hash);
}

TEST(a_pointer_that_leaves_and_comes_back_replays) {
    static const char input[] = "0 pointer 5 5\n3 leave\n6 pointer 5 5\n9 leave\n";
    assert_true(tw_file_write("input.txt", input, strlen(input), NULL));
    Result recorded = play(&game, (tw_flags){.input = "input.txt", .record = "run.twr"});
    Result replayed = play(&game, (tw_flags){.replay = "run.twr"});
    assert_true(recorded.succeeded && replayed.succeeded);
    assert_int_equal(replayed.ticks, 10);
    assert_int_equal(replayed.hash, recorded.hash);
}

TEST(a_replay_has_the_recorded_options_and_not_today_s) {
    write_text("options.xml", "<options><volume>0.25</volume><bind action='fire'>g</bind></options>");
    write_text("keys.txt", "3 down g\n9 down escape\n50 up g");
    Result recorded =
        play(&game, (tw_flags){.input = "keys.txt", .options = "options.xml", .record = "run.twr"});
    assert_true(recorded.ticks == 10 && recorded.state.shots == 1);
    write_text("options.xml", "<options><volume>1</volume></options>");
    Result replayed = play(&game, (tw_flags){.replay = "run.twr", .options = "options.xml"});
    assert_true(replayed.succeeded);
    assert_int_equal(replayed.hash, recorded.hash);
}

TEST(a_divergence_names_its_tick) {
    record_monkey(200);
    /* Each tick has four bits of hash, so one time in sixteen it shows a tick late. */
    int exact = 0;
    for (fault_tick = 100; fault_tick < 200; fault_tick++) {
        Result result = play(&game, (tw_flags){.replay = "run.twr"});
        assert_false(result.succeeded);
        assert_in_range(result.ticks, fault_tick + 1, fault_tick + 5);
        char expected[64];
        snprintf(expected, sizeof expected, "run.twr: the replay diverged at tick %u:", result.ticks);
        assert_contains(result.error.message, expected);
        exact += result.ticks == fault_tick + 1;
    }
    fault_tick = UINT32_MAX;
    assert_true(exact > 80);
}

TEST(a_recording_of_another_game_says_what_differs) {
    record_monkey(100);
    tw_game grown = game;
    grown.state_size += 64;
    assert_contains(play(&grown, (tw_flags){.replay = "run.twr"}).error.message,
                    "had 8 bytes when it was recorded, and now has 72");
}

TEST(a_recording_of_another_game_still_plays_all_its_input) {
    Result recorded = record_monkey(1000);
    tw_game grown = game;
    grown.state_size += 64;
    Result result = play(&grown, (tw_flags){.replay = "run.twr"});
    assert_false(result.succeeded);
    assert_contains(result.error.message, "diverged at tick 0");
    assert_int_equal(result.ticks, 1000);
    assert_int_equal(result.state.digest, recorded.state.digest);
}

/* Both sticks circle without rest, with a worn pad's jitter, and a button goes down five times a second. */
TEST(an_hour_with_two_sticks_takes_under_a_megabyte) {
    enum { MINUTES = 2, TICKS = MINUTES * 60 * 60 };
    static const char *const axes[] = {"leftx", "lefty", "rightx", "righty"};
    FILE *script = fopen("pad.txt", "w");
    tw_random jitter = tw_random_seeded(1);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int axis = 0; axis < TW_COUNT(axes); axis++) {
            float angle = (float)tick * (axis < 2 ? 0.05F : 0.11F) + (float)(axis % 2) * TW_PI / 2;
            float value = 0.9F * tw_sin(angle) + tw_random_float(&jitter, -0.005F, 0.005F);
            fprintf(script, "%d pad 0 %s %.4f\n", tick, axes[axis], (double)value);
        }
        if (tick % 6 == 0) {
            fprintf(script, "%d %s f\n", tick, tick % 12 == 0 ? "down" : "up");
        }
    }
    fclose(script);
    Result recorded = play(&game, (tw_flags){.input = "pad.txt", .record = "run.twr"});
    Result replayed = play(&game, (tw_flags){.replay = "run.twr"});
    assert_true(recorded.succeeded && replayed.succeeded && replayed.ticks == TICKS);
    tw_buffer file = read_recording();
    assert_in_range(file.size * (60 / MINUTES), 500000, 1000000);
    tw_buffer_free(&file);
}

TEST(a_recording_cut_anywhere_plays_as_far_as_it_goes) {
    record_monkey(70);
    tw_buffer file = read_recording();
    uint32_t reached = 0;
    for (size_t size = 0; size < file.size; size++) {
        Result result = replay_bytes(file.bytes, size);
        assert_true(result.succeeded ? result.ticks >= reached
                                     : reached == 0 && strstr(result.error.message, "edited.twr: "));
        reached = result.ticks;
    }
    assert_int_equal(reached, 70);
    tw_buffer_free(&file);
}

TEST(a_changed_byte_is_never_taken_for_a_good_run) {
    Result recorded = record_monkey(130);
    tw_buffer file = read_recording();
    size_t named = 0;
    for (size_t at = 0; at < file.size; at++) {
        file.bytes[at] ^= 0x14;
        Result result = replay_bytes(file.bytes, file.size);
        file.bytes[at] ^= 0x14;
        /* Damage to a length can look like an early end, which is reported as one. */
        assert_true(!result.succeeded || result.ticks < 130 || result.hash == recorded.hash);
        named += strstr(result.error.message, "damaged") != NULL;
    }
    assert_true(named > file.size * 9 / 10);
    file.bytes[8] = TW_JOURNAL_VERSION + 1;
    assert_contains(replay_bytes(file.bytes, file.size).error.message, "from a newer Tickwell");
    assert_contains(replay_bytes((const uint8_t *)"0 down space\n", 13).error.message,
                    "not a Tickwell recording");
    tw_buffer_free(&file);
}

static tw_buffer at_the_crash;

static void keep_recording(void) {
    at_the_crash = read_recording();
}

TEST(what_a_tick_has_read_is_in_the_file_before_it_ends) {
    static tw_session session;
    tw_flags flags = {.headless = true, .record = "run.twr"};
    assert_true(tw_session_open(&session, &game, &flags, NULL) && tw_session_tick(&session, NULL));
    tw_sim_send_action(session.run.sim, 0, "fire", true);
    before_the_end_of_update = keep_recording;
    assert_true(tw_session_tick(&session, NULL));
    before_the_end_of_update = NULL;
    tw_session_close(&session);
    Result result = replay_bytes(at_the_crash.bytes, at_the_crash.size);
    assert_true(result.succeeded && result.ticks == 2 && result.state.shots == 1);
    tw_buffer_free(&at_the_crash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_replays_to_the_same_state),
        cmocka_unit_test(a_pointer_that_leaves_and_comes_back_replays),
        cmocka_unit_test(a_replay_has_the_recorded_options_and_not_today_s),
        cmocka_unit_test(a_divergence_names_its_tick),
        cmocka_unit_test(a_recording_of_another_game_says_what_differs),
        cmocka_unit_test(a_recording_of_another_game_still_plays_all_its_input),
        cmocka_unit_test(an_hour_with_two_sticks_takes_under_a_megabyte),
        cmocka_unit_test(a_recording_cut_anywhere_plays_as_far_as_it_goes),
        cmocka_unit_test(a_changed_byte_is_never_taken_for_a_good_run),
        cmocka_unit_test(what_a_tick_has_read_is_in_the_file_before_it_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

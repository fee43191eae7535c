/* A run that predicts one player of two, whose frames the tests hand in as late as they like. */
#include "support/support.h"

#include <string.h>

#include "app/app.h"
#include "run/admission.h"
#include "run/match.h"
#include "run/rollback.h"
#include "sim/corrections.h"
#include "sim/messages.h"

enum { OWN = 0, FAR = 1, CHIME_TICK = 5, RATE = 48000 };

typedef struct State {
    int32_t chime_tick, flood;
    float walker, jumper;
} State;

/* The far player's "a" silences the chime, "b" brings it forward, "x" quits, and "y" starts a flood. */
static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->chime_tick += tw_pressed(sim, FAR, "a") ? 1000 : tw_pressed(sim, FAR, "b") ? -2 : 0;
    if ((int32_t)tw_tick(sim) == CHIME_TICK + state->chime_tick) {
        tw_play(sim, "chime");
    }
    if (tw_pressed(sim, FAR, "x")) {
        tw_quit(sim);
    }
    state->flood += tw_pressed(sim, FAR, "y") ? 10 : 0;
    for (int i = 0; tw_down(sim, OWN, "y") && i < 20000 + state->flood; i++) {
        tw_play(sim, "drop");
    }
    state->walker += tw_down(sim, FAR, "right") ? 1 : 0;
    if (tw_pressed(sim, FAR, "right")) {
        state->jumper = 100;
        tw_snap(sim, &state->jumper);
    }
    tw_save_int(sim, "tick", tw_tick(sim));
}

static float shown_walker, shown_jumper;

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    shown_walker = tw_smooth_float(gfx, &state->walker);
    shown_jumper = tw_smooth_float(gfx, &state->jumper);
}

static const tw_game game = {
    .update = update, .draw = draw, .width = 16, .height = 16, .players = 2, .state_size = sizeof(State)};

static tw_game_run run;
static tw_match match;
static tw_frame frame, admitted;
static int played, taken_back, saves, quits;

static void carry_out(void *user, const tw_effect *effect) {
    (void)user;
    played += effect->kind == TW_EFFECT_SOUND;
    quits += effect->kind == TW_EFFECT_QUIT;
    if (effect->kind == TW_EFFECT_SAVE) {
        assert_int_equal(effect->tick, saves++);
    }
}

static void take_back(void *user, const tw_effect *effect) {
    (void)user, (void)effect;
    taken_back++;
}

static int open_run(void **unused) {
    (void)unused;
    played = taken_back = saves = quits = 0;
    const bool opened = tw_run_open(&run, &game, (tw_run_desc){0}, NULL);
    run.outlet = (tw_outlet){carry_out, take_back};
    return !opened || !tw_run_start(&run, &(tw_frame){0}, NULL) ||
           !tw_run_predict(&run, tw_match_source(&match), NULL);
}

static int close_run(void **unused) {
    (void)unused;
    tw_run_close(&run);
    tw_match_close(&match);
    tw_frame_free(&frame);
    tw_frame_free(&admitted);
    return 0;
}

static const tw_frame *pressing(int player, const char *action) {
    tw_frame_clear(&frame);
    if (action != NULL) {
        const int code = tw_actions_find(tw_sim_actions(run.sim), tw_id_of(action));
        tw_frame_add_change(&frame, (tw_change){TW_CHANGE_ACTION, player, code, 1});
    }
    return &frame;
}

/* A final frame that presses an action of the far player's, unless that is NULL, and then empty ones. */
static void give(const char *action, int count) {
    for (int i = 0; i < count; i++) {
        assert_true(tw_match_add_final(&match, pressing(FAR, i == 0 ? action : NULL), 0));
    }
}

static void predict(int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_run_advance(&run, NULL));
    }
}

static void hear_from_afar(const char *action, int ticks) {
    give(action, ticks);
    assert_true(tw_run_correct(&run, NULL));
}

TEST(a_sound_plays_when_predicted_and_a_save_waits_until_it_is_confirmed) {
    predict(8);
    assert_true(played == 1 && saves == 0 && run.confirmed == 0);
    hear_from_afar(NULL, 3);
    assert_true(played == 1 && taken_back == 0 && saves == 3 && run.confirmed == 3);
}

TEST(a_sound_that_a_rollback_undoes_is_taken_back) {
    predict(8);
    hear_from_afar("a", 8);
    assert_true(played == 1 && taken_back == 1 && saves == 8 && run.tick == 8);
}

TEST(a_sound_that_a_rollback_moves_goes_on_playing) {
    predict(8);
    hear_from_afar("b", 8);
    assert_true(played == 1 && taken_back == 0);
}

TEST(a_sound_that_only_a_rollback_reveals_plays_late) {
    predict(CHIME_TICK);
    assert_int_equal(played, 0);
    hear_from_afar("b", 1);
    predict(5);
    assert_true(played == 1 && taken_back == 0);
}

TEST(a_correction_is_shown_gradually_unless_it_is_a_teleport) {
    tw_backend *backend = tw_backend_create_headless(NULL);
    tw_store *store = tw_store_create_without_user_folder(&game, NULL, NULL);
    tw_screen screen = {0};
    assert_true(tw_sim_keep_history(run.sim, NULL) &&
                tw_screen_open(&screen, backend, (tw_window_desc){"", 16, 16, 16, 16}, TW_RENDERER_SOFT,
                               tw_game_of(run.sim), tw_store_sheets(store), NULL));
    tw_corrections_start(run.sim);
    assert_true(tw_screen_show(&screen, run.sim, 1, NULL));
    predict(8);
    hear_from_afar("right", 8);
    assert_true(((State *)tw_state(run.sim))->walker == 8);
    float before = -1;
    for (int picture = 0; picture < 15; picture++) {
        assert_true(tw_screen_show(&screen, run.sim, 1, NULL));
        assert_true(shown_walker > before && shown_walker < before + 2.5f && shown_jumper == 100);
        before = shown_walker;
        tw_corrections_fade(run.sim, 1 / 60.0f);
    }
    assert_near(shown_walker, 8, 0.2);
    tw_screen_close(&screen);
    tw_store_destroy(store);
    backend->destroy(backend);
}

TEST(of_a_flood_of_one_sound_only_the_new_ones_play) {
    assert_true(tw_match_add_guess(&match, 0, pressing(OWN, "y")));
    predict(2);
    tw_frame_add_change(&frame, (tw_change){TW_CHANGE_ACTION, FAR, tw_frame_change(&frame, 0)->code, 1});
    assert_true(tw_match_add_final(&match, &frame, 1));
    hear_from_afar(NULL, 1);
    assert_true(played == 2 * 20010 && taken_back == 0);
}

TEST(the_run_waits_rather_than_predict_too_far) {
    predict(TW_MAX_PREDICTED_TICKS + 5);
    assert_int_equal(run.tick, TW_MAX_PREDICTED_TICKS);
    give(NULL, 1);
    predict(2);
    assert_true(run.tick == TW_MAX_PREDICTED_TICKS + 1 && run.confirmed == 1);
}

TEST(nothing_after_a_quit_is_confirmed) {
    predict(8);
    give(NULL, 2);
    hear_from_afar("x", 6);
    predict(2);
    assert_true(quits == 1 && saves == 3 && run.confirmed == 3);
}

TEST(a_guess_that_comes_true_needs_no_rollback) {
    assert_true(tw_match_add_guess(&match, 2, pressing(OWN, "a")));
    predict(4);
    give(NULL, 2);
    assert_true(tw_match_add_final(&match, pressing(OWN, "a"), 1) && tw_run_correct(&run, NULL));
    assert_true(run.confirmed == 3 && run.rollback->ticks_run_again == 0 && tw_down(run.sim, OWN, "a"));
}

TEST(input_that_misses_its_tick_is_expected_in_the_next_that_is_open) {
    assert_true(tw_match_add_guess(&match, 1, pressing(OWN, "a")));
    predict(5);
    hear_from_afar(NULL, 3);
    assert_true(run.rollback->ticks_run_again == 4 && tw_down(run.sim, OWN, "a"));
    assert_true(tw_match_add_final(&match, pressing(OWN, "a"), 1) && tw_run_correct(&run, NULL));
    assert_true(run.confirmed == 4 && run.rollback->ticks_run_again == 4);
}

TEST(a_run_that_hurries_is_silent_but_saves) {
    give(NULL, TW_MATCH_WINDOW);
    assert_true(tw_run_hurry(&run, NULL));
    assert_true(run.confirmed == TW_MATCH_WINDOW && played == 0 && saves == TW_MATCH_WINDOW);
    assert_int_equal(tw_run_confirmed_hash(&run), tw_sim_hash(run.sim));
    predict(3);
    hear_from_afar("a", 3);
    assert_int_equal(run.confirmed, TW_MATCH_WINDOW + 3);
}

TEST(a_run_goes_back_to_its_last_tick_and_stays) {
    predict(8);
    run.rollback->last_tick = 3;
    hear_from_afar(NULL, 6);
    predict(2);
    assert_true(run.tick == 3 && run.confirmed == 3 && tw_tick(run.sim) == 3);
}

TEST(a_machine_acts_only_for_its_own_seats_and_only_as_a_player_could) {
    const tw_change refused[] = {{TW_CHANGE_ACTION, 2, TW_ACTION_UP, 1},
                                 {TW_CHANGE_ACTION, 0, TW_ACTION_BACK, 1},
                                 {TW_CHANGE_CLOSE},
                                 {TW_CHANGE_FOCUS},
                                 {TW_CHANGE_CONNECTED},
                                 {TW_CHANGE_TEXT, .x = 0xD800},
                                 {TW_CHANGE_POINTER, .x = INT32_MIN}};
    pressing(1, "a");
    for (int i = 0; i < TW_COUNT(refused); i++) {
        tw_frame_add_change(&frame, refused[i]);
    }
    assert_true(tw_admit(&admitted, &frame, tw_role_of_player(3) | tw_role_of_player(7), true));
    assert_int_equal(tw_frame_change(&admitted, 0)->player, 7);
    assert_null(tw_frame_change(&admitted, 1));
}

TEST(a_monkey_plays_on_after_a_quit) {
    run.ignores_quit = true;
    predict(8);
    hear_from_afar("x", 8);
    assert_true(quits == 0 && run.confirmed == 8);
}

TEST(a_guest_can_not_send_a_save_an_option_a_file_or_a_job_s_report) {
    static const char *const names[] = {TW_SAVE_MESSAGE, TW_OPTION_MESSAGE,  TW_USER_FILE_MESSAGE,
                                        TW_JOB_MESSAGE,  TW_CAPTURE_MESSAGE, TW_ROOM_MESSAGE};
    for (int i = 0; i < TW_COUNT(names); i++) {
        tw_frame_add_message(&frame, (tw_message){tw_id_of(names[i]), 9, "bind a\0j", 0});
    }
    tw_frame_add_message(&frame, (tw_message){tw_id_of(TW_OPTION_MESSAGE), 11, "bind#1 a\0j", 0});
    tw_frame_add_message(&frame, (tw_message){tw_id_of("chat"), 2, "hi", TW_ANY_PLAYER});
    assert_true(tw_admit(&admitted, &frame, tw_role_of_player(FAR), false));
    assert_string_equal(tw_frame_message(&admitted, 0)->data, "bind#1 a");
    assert_string_equal(tw_frame_message(&admitted, 1)->data, "hi");
    assert_null(tw_frame_message(&admitted, 2));
}

TEST(a_match_holds_only_a_window_of_frames) {
    give(NULL, TW_MATCH_WINDOW);
    assert_false(tw_match_has_room(&match));
    predict(2);
    assert_true(tw_match_has_room(&match));
}

TEST(steady_prediction_allocates_nothing) {
    uint64_t allocations = 0;
    for (int round = 0; round < 40; round++) {
        allocations = round == 20 ? tw_memory_used().allocations : allocations;
        predict(8);
        hear_from_afar(NULL, 8);
    }
    assert_int_equal(tw_memory_used().allocations, allocations);
}

static float peak_of_next_tenth(tw_speaker *speaker) {
    static float samples[2 * RATE / 10];
    tw_audio_render(speaker->audio, samples, RATE / 10);
    float peak = 0;
    for (int i = 0; i < TW_COUNT(samples); i++) {
        peak = tw_max(peak, tw_abs(samples[i]));
    }
    return peak;
}

TEST(a_speaker_fades_the_sound_that_is_taken_back_and_no_other) {
    static float level[RATE];
    static tw_sound_batch sounds;
    for (int i = 0; i < RATE; i++) {
        level[i] = 0.2f;
    }
    tw_sim *sim = tw_sim_create_with_assets(&game, 1, TEST_SOURCE_DIR "/tests/audio/assets", NULL);
    tw_set_sound(sim, "level", &(tw_samples){level, RATE});
    tw_speaker speaker = {.audio = tw_audio_create(tw_sim_view_of(sim)->store, true, NULL)};
    tw_effect sound = {TW_EFFECT_SOUND, TW_ALL_ROLES, "level", .sound = {.volume = 1, .pitch = 1}};
    for (sound.tick = 0; sound.tick < 2; sound.tick++) {
        tw_sound_batch_add(&sounds, &sound);
    }
    tw_speaker_follow(&speaker, sim, &sounds);
    const float both = peak_of_next_tenth(&speaker);
    sound.tick = 0;
    tw_speaker_take_back(&speaker, &sound);
    assert_near(peak_of_next_tenth(&speaker), both, 0.01);
    assert_near(peak_of_next_tenth(&speaker), both / 2, 0.01);
    assert_true(both > 0.2f);
    tw_speaker_close(&speaker, NULL);
    tw_sim_destroy(sim);
}

#define RUN_TEST(name) cmocka_unit_test_setup_teardown(name, open_run, close_run)

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_sound_plays_when_predicted_and_a_save_waits_until_it_is_confirmed),
        RUN_TEST(a_sound_that_a_rollback_undoes_is_taken_back),
        RUN_TEST(a_sound_that_a_rollback_moves_goes_on_playing),
        RUN_TEST(a_sound_that_only_a_rollback_reveals_plays_late),
        RUN_TEST(a_correction_is_shown_gradually_unless_it_is_a_teleport),
        RUN_TEST(of_a_flood_of_one_sound_only_the_new_ones_play),
        RUN_TEST(the_run_waits_rather_than_predict_too_far),
        RUN_TEST(nothing_after_a_quit_is_confirmed),
        RUN_TEST(a_guess_that_comes_true_needs_no_rollback),
        RUN_TEST(input_that_misses_its_tick_is_expected_in_the_next_that_is_open),
        RUN_TEST(a_run_that_hurries_is_silent_but_saves),
        RUN_TEST(a_run_goes_back_to_its_last_tick_and_stays),
        RUN_TEST(a_machine_acts_only_for_its_own_seats_and_only_as_a_player_could),
        RUN_TEST(a_monkey_plays_on_after_a_quit),
        RUN_TEST(a_guest_can_not_send_a_save_an_option_a_file_or_a_job_s_report),
        RUN_TEST(a_match_holds_only_a_window_of_frames),
        RUN_TEST(steady_prediction_allocates_nothing),
        cmocka_unit_test(a_speaker_fades_the_sound_that_is_taken_back_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

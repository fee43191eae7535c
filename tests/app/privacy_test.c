/* What a recording leaves out, and that it replays all the same. */
#include "timeline/rig.h"

#include <string.h>

#include "platform/file.h"

typedef struct State {
    uint32_t digest;
} State;

static void stir(tw_sim *sim, float value) {
    State *state = tw_state(sim);
    state->digest = state->digest * 31 + (uint32_t)tw_to_int(value * 1000);
}

static void read_jump(tw_sim *sim) {
    stir(sim, tw_pressed(sim, 0, "jump"));
}

static void read_text_from_tick_20(tw_sim *sim) {
    if (tw_tick(sim) >= 20) {
        ((State *)tw_state(sim))->digest += (uint32_t)strlen(tw_typed(sim));
    }
}

/* Each tick asks for something else, so that most input changes while nobody is looking. */
static void read_at_random(tw_sim *sim) {
    static const char *const names[] = {"up", "left", "a", "b", "jump"};
    const char *action = names[tw_random_bits(tw_rng(sim)) % TW_COUNT(names)];
    const tw_control key = (tw_control)(tw_random_bits(tw_rng(sim)) % TW_KEY_COUNT);
    const uint32_t asked = tw_random_bits(tw_rng(sim));
    const uint32_t rarely = asked & asked >> 16;
    const int player = (int)(asked % 3) - 1;
    stir(sim, (float)(tw_key_down(sim, key) + 2 * tw_key_pressed(sim, key) + 4 * tw_key_released(sim, key)));
    stir(sim,
         rarely & 1 ? (float)(tw_down(sim, player, action) + 2 * tw_transitions(sim, player, action)) : 0);
    stir(sim, rarely & 2 ? tw_pointer_motion(sim).x : 0);
    stir(sim, rarely & 4 ? tw_pointer(sim).y + (float)tw_pointer_inside(sim) : 0);
    stir(sim, rarely & 8 ? (float)tw_clicked(sim, TW_MOUSE_LEFT, (tw_rect){0, 0, 480, 540}) : 0);
    stir(sim, rarely & 16 ? tw_wheel(sim).y : 0);
    stir(sim, rarely & 32 ? (float)(tw_id_of(tw_typed(sim)) % 1000) : 0);
    stir(sim, rarely & 64 ? tw_stick(sim, player).x + tw_aim(sim, player).y : 0);
    stir(sim, rarely & 128 ? tw_amount(sim, player, action) : 0);
    tw_listen(sim, "keys", (rarely & 256) != 0);
    tw_finger finger;
    for (int i = 0; (rarely & 512) != 0 && tw_finger_at(sim, 0, i, &finger); i++) {
        stir(sim, finger.at.x + finger.start.y + finger.motion.x + (float)finger.ticks);
        stir(sim,
             (float)(finger.dragging + 2 * finger.began_drag + 4 * finger.tapped + 8 * finger.long_pressed));
    }
    tw_edit_step step;
    for (int i = 0; (rarely & 1024) != 0 && tw_edit_step_at(sim, 0, i, &step); i++) {
        stir(sim, (float)(step.key + step.selects + step.character % 1000));
    }
    stir(sim,
         rarely & 2048 ? (float)(tw_pointer_is_finger(sim, 0) + 2 * tw_sim_mouse_is_captured(sim, 0)) : 0);
    stir(sim, rarely & 4096 ? (float)(tw_sim_player_language(sim, player + 1) % 1000) : 0);
    stir(sim, rarely & 8192 ? tw_player_safe_area(sim, player + 1).width : 0);
}

static bool hear_key(tw_sim *sim, const tw_event *event) {
    const tw_input_event *input = event->payload;
    stir(sim, (float)input->control + (float)input->down + input->pointer.x);
    return false;
}

static void draw_pointer(tw_gfx *gfx) {
    tw_draw_circle(gfx, tw_pointer(tw_sim_of(gfx)), 4, TW_WHITE);
}

static const tw_action actions[] = {{"jump", {TW_KEY_F5}}};
static const tw_listener listeners[] = {{"keys", TW_EVENT_KEY, hear_key}};

static tw_game game_with(void (*update)(tw_sim *sim)) {
    return (tw_game){.update = update, .actions = TW_TABLE(actions), .state_size = sizeof(State)};
}

static tw_session session;

static uint64_t play_through(const tw_game *game, tw_flags flags) {
    tw_error error;
    flags.headless = true;
    flags.seed = (tw_flag_number){flags.replay == NULL, 7};
    bool played = tw_session_open(&session, game, &flags, &error);
    while (played && !tw_session_over(&session)) {
        played = tw_session_tick(&session, &error);
    }
    if (!played || !tw_session_finish(&session, &error)) {
        fail_msg("%s", error.message);
    }
    assert_true(flags.replay == NULL || session.run.playback.compares);
    const uint64_t hash = tw_sim_hash(session.run.sim);
    tw_session_close(&session);
    return hash;
}

static tw_buffer record(const tw_game *game, const char *input, bool records_unread) {
    assert_true(tw_file_write("input.txt", input, strlen(input), NULL));
    const uint64_t hash = play_through(game, (tw_flags){.input = "input.txt",
                                                        .ticks = {true, 40},
                                                        .record = "run.twr",
                                                        .records_unread = records_unread});
    assert_int_equal(play_through(game, (tw_flags){.replay = "run.twr"}), hash);
    tw_buffer file = {0};
    assert_true(tw_file_read("run.twr", SIZE_MAX, &file, NULL));
    return file;
}

static bool records_alike(const tw_game *game, const char *first, const char *second, bool records_unread) {
    tw_buffer one = record(game, first, records_unread);
    tw_buffer other = record(game, second, records_unread);
    const bool alike = one.size == other.size && memcmp(one.bytes, other.bytes, one.size) == 0;
    tw_buffer_free(&one);
    tw_buffer_free(&other);
    return alike;
}

/* W and Z are bound to standard actions, which this game has but never asks for. */
#define PASSWORD                                                                                      \
    "2 down w\n2 text w\n3 up w\n4 down left_shift\n5 down z\n5 text Z\n6 up z\n7 down 7\n7 text &\n" \
    "8 pointer 30 40\n9 click 50 60\n9 wheel 0 1\n"                                                   \
    "10 finger 0 down 5 5\n11 finger 0 up 90 5\n12 edit left\n13 capture gained\n13 motion 3 4\n"     \
    "14 language ja\n14 area -10 0 980 540\n"

TEST(a_password_that_the_game_does_not_read_leaves_no_trace) {
    const tw_game game = game_with(read_jump);
    assert_true(records_alike(&game, PASSWORD "30 down f5\n", "30 down f5\n", false));
    assert_false(records_alike(&game, "31 down f5\n", "30 down f5\n", false));
}

TEST(text_is_recorded_only_while_the_game_reads_it) {
    const tw_game game = game_with(read_text_from_tick_20);
    assert_true(records_alike(&game, PASSWORD "25 text Ann\n", "25 text Ann\n", false));
    assert_false(records_alike(&game, "25 text Bob\n", "25 text Ann\n", false));
}

TEST(a_run_that_may_be_edited_keeps_all_its_input) {
    const tw_game game = game_with(read_jump);
    assert_false(records_alike(&game, PASSWORD "30 down f5\n", "30 down f5\n", true));
}

TEST(a_long_text_arrives_whole_in_one_tick) {
    enum { LETTERS = 20000 };
    static char input[LETTERS + 16] = "25 text ";
    memset(input + strlen(input), 'x', LETTERS);
    assert_true(tw_file_write("input.txt", input, strlen(input), NULL));
    const tw_game game = game_with(read_text_from_tick_20);
    open_app(&game, (tw_flags){.input = "input.txt"});
    play(26);
    assert_int_equal(((State *)tw_state(app.session.run.sim))->digest, LETTERS);
    close_app();
}

static tw_game game_that_reads_at_random(void) {
    tw_game game = game_with(read_at_random);
    game.listeners = (tw_listener_table)TW_TABLE(listeners);
    return game;
}

TEST(input_that_is_read_only_now_and_then_replays_to_the_same_state) {
    const tw_game game = game_that_reads_at_random();
    const tw_flags monkey = {.monkey = true, .ticks = {true, 20000}};
    tw_flags recorded = monkey;
    recorded.record = "run.twr";
    const uint64_t hash = play_through(&game, monkey);
    assert_int_equal(play_through(&game, recorded), hash);
    assert_int_equal(play_through(&game, (tw_flags){.replay = "run.twr"}), hash);
}

TEST(the_timeline_travels_through_such_a_run_and_plays_on) {
    static uint64_t hashes[2001];
    const tw_game game = game_that_reads_at_random();
    open_app(&game, (tw_flags){.monkey = true, .record = "run.twr"});
    for (int tick = 0; tick < TW_COUNT(hashes); tick++) {
        play(tick > 0);
        hashes[tick] = tw_sim_hash(app.session.run.sim);
    }
    for (int i = 0; i < TW_COUNT(hashes); i++) {
        const int tick = i * 233 % TW_COUNT(hashes);
        seek(tick);
        assert_int_equal(tw_sim_hash(app.session.run.sim), hashes[tick]);
    }
    seek(1900);
    play(200);
    seek(2050);
    tw_timeline_take_over(&app);
    frame(0);
    play(100);
    seek(2100);
    play(100);
    assert_false(app.timeline->rewinder.unrepeatable);
    const uint64_t last = tw_sim_hash(app.session.run.sim);
    close_app();
    assert_int_equal(play_through(&game, (tw_flags){.replay = "run.twr"}), last);
}

TEST(a_pointer_that_only_draw_reads_is_in_the_replay) {
    tw_game game = game_with(read_jump);
    game.draw = draw_pointer;
    open_app(&game, (tw_flags){.record = "run.twr", .screenshot = "last.png"});
    tw_screen_draw_game(&app.screen, app.session.run.sim, 1);
    play(1);
    send((tw_device_event){TW_DEVICE_POINTER, .x = 12, .y = 34});
    play(1);
    close_app();
    open_app(&game, (tw_flags){.replay = "run.twr"});
    play(2);
    assert_true(tw_pointer(app.session.run.sim).x == 12 && tw_pointer(app.session.run.sim).y == 34);
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_password_that_the_game_does_not_read_leaves_no_trace),
        cmocka_unit_test(text_is_recorded_only_while_the_game_reads_it),
        cmocka_unit_test(a_run_that_may_be_edited_keeps_all_its_input),
        cmocka_unit_test(a_long_text_arrives_whole_in_one_tick),
        cmocka_unit_test(input_that_is_read_only_now_and_then_replays_to_the_same_state),
        cmocka_unit_test(the_timeline_travels_through_such_a_run_and_plays_on),
        cmocka_unit_test(a_pointer_that_only_draw_reads_is_in_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

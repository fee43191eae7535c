/* What `update` makes of fingers and the other input with no key, from a script and again from its recording.
 */
#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "platform/file.h"
#include "run/admission.h"

int test_gestures(void);

typedef struct State {
    int32_t taps, long_presses, long_pressed_at, drags_ended, cancels, clicks, finger_ticks;
    tw_vec2 tapped, dragged, panned, motion, pointer;
    float zoom, turn;
    tw_rect area;
    uint32_t language;
    char steps[16];
} State;

static uint32_t first_read;

static void read_typing(const tw_sim *sim, State *state) {
    tw_edit_step step;
    for (int i = 0; tw_edit_step_at(sim, 0, i, &step); i++) {
        const uint32_t letter = (step.selects ? 'a' : 'A') + (uint32_t)step.key;
        state->steps[strlen(state->steps)] = (char)(step.key == TW_EDIT_NONE ? step.character : letter);
    }
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    if (tw_tick(sim) < first_read) {
        return;
    }
    state->taps += tw_tapped(sim, 0, &state->tapped);
    if (tw_long_pressed(sim, 0, NULL)) {
        state->long_presses++;
        state->long_pressed_at = (int32_t)tw_tick(sim);
    }
    const tw_finger_drag drag = tw_drag_of(sim, 0);
    state->dragged = tw_vec2_add(state->dragged, drag.motion);
    state->drags_ended += drag.ended;
    const tw_pinch pinch = tw_pinch_of(sim, 0);
    state->zoom = (state->zoom != 0 ? state->zoom : 1) * pinch.scale;
    state->turn += pinch.turn;
    state->panned = tw_vec2_add(state->panned, pinch.motion);
    tw_finger finger;
    for (int i = 0; tw_finger_at(sim, 0, i, &finger); i++) {
        state->cancels += finger.cancelled;
    }
    state->clicks += tw_key_pressed(sim, TW_MOUSE_LEFT);
    state->finger_ticks += tw_pointer_is_finger(sim, 0);
    state->pointer = tw_pointer(sim);
    state->motion = tw_vec2_add(state->motion, tw_pointer_motion(sim));
    state->area = tw_player_safe_area(sim, 3);
    state->language = tw_sim_player_language(sim, 3);
    read_typing(sim, state);
}

static const tw_game game = {.width = 1000, .height = 500, .update = update, .state_size = sizeof(State)};

static State run(tw_flags flags) {
    static tw_session session;
    tw_error error = {""};
    flags.headless = true;
    bool played = tw_session_open(&session, &game, &flags, &error);
    while (played && !tw_session_over(&session)) {
        played = tw_session_tick(&session, &error);
    }
    assert_string_equal(error.message, "");
    assert_true(tw_session_finish(&session, NULL));
    const State state = *(State *)tw_state(session.run.sim);
    tw_session_close(&session);
    return state;
}

static State play_from(uint32_t tick, const char *script) {
    first_read = tick;
    assert_true(tw_file_write("fingers.txt", script, strlen(script), NULL));
    const State live = run((tw_flags){.input = "fingers.txt", .ticks = {true, 70}, .record = "fingers.twr"});
    const State replayed = run((tw_flags){.replay = "fingers.twr"});
    assert_memory_equal(&live, &replayed, sizeof live);
    return live;
}

static State play(const char *script) {
    return play_from(0, script);
}

static void assert_place(tw_vec2 place, double x, double y) {
    assert_near(place.x, x, 0.001);
    assert_near(place.y, y, 0.001);
}

TEST(a_tap_within_one_tick_counts_and_is_a_click) {
    const State state = play("5 tap 120 80");
    assert_int_equal(state.taps, 1);
    assert_int_equal(state.clicks, 1);
    assert_place(state.tapped, 120, 80);
    assert_int_equal(play("5 tap 120 80\n15 pointer 1 1").finger_ticks, 10);
}

TEST(a_tap_may_slip_a_little_but_not_linger_or_be_cancelled) {
    assert_int_equal(play("5 finger 0 down 100 100\n33 finger 0 up 120 100").taps, 1);
    assert_int_equal(play("5 finger 0 down 100 100\n9 finger 0 up 121 100").taps, 0);
    assert_int_equal(play("5 finger 0 down 100 100\n6 finger 0 move 200 100\n9 finger 0 up 100 100").taps, 0);
    static const char *const endings[] = {"5 finger 0 down 9 9\n6 finger 0 cancel",
                                          "5 finger 0 down 9 9\n6 focus lost"};
    for (int i = 0; i < TW_COUNT(endings); i++) {
        const State state = play(endings[i]);
        assert_true(state.taps == 0 && state.cancels == 1);
    }
}

TEST(a_long_press_comes_once_in_the_thirtieth_tick_and_not_in_a_pinch) {
    const State state = play("5 finger 2 down 100 100\n60 finger 2 up 100 100");
    assert_true(state.long_presses == 1 && state.taps == 0);
    assert_int_equal(state.long_pressed_at, 34);
    assert_int_equal(play("5 finger 0 down 100 100\n6 finger 1 down 300 100").long_presses, 0);
}

TEST(a_drag_adds_up_to_the_whole_way) {
    const State state = play("5 finger 0 down 100 100\n6 finger 0 move 110 100\n7 finger 0 move 150 90\n"
                             "8 finger 0 move 160 95\n9 finger 0 up 300 40");
    assert_place(state.dragged, 200, -60);
    assert_int_equal(state.drags_ended, 1);
}

TEST(a_pinch_scales_turns_and_pans_and_only_its_first_finger_points) {
    const State state = play("5 finger 0 down 400 200\n6 finger 1 down 500 200\n7 finger 1 move 600 200\n"
                             "8 finger 0 move 500 100\n8 finger 1 move 500 400");
    assert_near(state.zoom, 3, 0.001);
    assert_near(state.turn, 1.5708, 0.001);
    assert_place(state.panned, 50, 50);
    assert_place(state.dragged, 0, 0);
    assert_place(state.pointer, 500, 100);
    assert_int_equal(state.clicks, 1);
}

TEST(a_finger_that_landed_unread_keeps_its_age_and_its_reach) {
    assert_int_equal(play_from(20, "5 finger 0 down 100 100").long_pressed_at, 34);
    const State state = play_from(20, "5 finger 0 down 100 100\n6 finger 0 move 300 100\n"
                                      "7 finger 0 move 100 100\n22 finger 0 up 100 100");
    assert_true(state.taps == 0 && state.drags_ended == 1);
}

TEST(the_pointer_has_no_motion_from_where_one_finger_left_to_where_the_next_lands) {
    const State state = play("5 finger 0 down 100 100\n6 finger 0 move 130 90\n7 finger 0 up 140 90\n"
                             "7 finger 0 down 800 400\n9 finger 0 up 805 400\n12 tap 20 20");
    assert_place(state.motion, 45, -10);
    assert_place(state.pointer, 20, 20);
}

TEST(slow_motion_of_a_captured_mouse_adds_up_while_the_pointer_stands) {
    const State state = play("1 capture gained\n2 motion 0.05 0\n3 motion 0.05 0\n4 motion 0.05 0\n"
                             "5 motion 0.05 0\n6 motion 0.05 -30\n6 motion 0 10");
    assert_place(state.motion, 0.25, -20);
    assert_place(state.pointer, 0, 0);
}

TEST(editing_keys_keep_their_order_among_characters) {
    assert_string_equal(play("2 text 1\n2 edit left\n2 text 2\n2 select right\n3 edit backspace").steps,
                        "1B2cJ");
}

TEST(every_player_has_the_language_and_the_area_whenever_the_game_first_asks) {
    const State untold = play("");
    assert_memory_equal(&untold.area, (&(tw_rect){0, 0, 1000, 500}), sizeof untold.area);
    const State told = play_from(69, "2 language ja\n3 area -40.5 8 1100 480");
    assert_memory_equal(&told.area, (&(tw_rect){-40.5f, 8, 1100, 480}), sizeof told.area);
    assert_int_equal(told.language, tw_id_of("ja"));
}

TEST(a_change_that_is_out_of_range_is_neither_admitted_nor_read) {
    static const tw_change bad[] = {
        {TW_CHANGE_FINGER, .x = 8000001},   {TW_CHANGE_LIFT, .code = 10},
        {TW_CHANGE_MOTION, .y = INT32_MIN}, {TW_CHANGE_POINTER_KIND, .code = 2},
        {TW_CHANGE_EDIT, .code = 15},       {TW_CHANGE_EDIT},
        {TW_CHANGE_AREA, .x = -8000001},    {TW_CHANGE_FINGER_PAST, .x = -1, .earlier = true}};
    tw_frame sent = {0};
    tw_frame admitted = {0};
    for (int i = 0; i < TW_COUNT(bad); i++) {
        tw_buffer bytes = {0};
        tw_entry entry = {TW_ENTRY_CHANGE, bad[i]};
        tw_frame_add_change(&sent, bad[i]);
        /* The writer trusts its changes, so the finger that does not exist is spelt out. */
        if (bad[i].kind == TW_CHANGE_LIFT) {
            tw_buffer_append(&bytes, "\xFD\x1A\0\0", 4);
        } else {
            tw_journal_write(&(tw_journal_context){0}, &bytes, &entry);
        }
        tw_journal_reader reader = {bytes.bytes, bytes.size};
        assert_false(tw_journal_read(&reader, &entry));
        assert_int_equal(reader.status, TW_JOURNAL_DAMAGED);
        tw_buffer_free(&bytes);
    }
    tw_frame_add_change(&sent, (tw_change){TW_CHANGE_FINGER, 0, 9, 8000000, -8000000});
    assert_true(tw_admit(&admitted, &sent, tw_role_of_player(2), false));
    assert_int_equal(admitted.changes.size, sizeof(tw_change));
    assert_int_equal(tw_frame_change(&admitted, 0)->player, 2);
    tw_frame_free(&sent);
    tw_frame_free(&admitted);
}

int test_gestures(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_within_one_tick_counts_and_is_a_click),
        cmocka_unit_test(a_tap_may_slip_a_little_but_not_linger_or_be_cancelled),
        cmocka_unit_test(a_long_press_comes_once_in_the_thirtieth_tick_and_not_in_a_pinch),
        cmocka_unit_test(a_drag_adds_up_to_the_whole_way),
        cmocka_unit_test(a_pinch_scales_turns_and_pans_and_only_its_first_finger_points),
        cmocka_unit_test(a_finger_that_landed_unread_keeps_its_age_and_its_reach),
        cmocka_unit_test(the_pointer_has_no_motion_from_where_one_finger_left_to_where_the_next_lands),
        cmocka_unit_test(slow_motion_of_a_captured_mouse_adds_up_while_the_pointer_stands),
        cmocka_unit_test(editing_keys_keep_their_order_among_characters),
        cmocka_unit_test(every_player_has_the_language_and_the_area_whenever_the_game_first_asks),
        cmocka_unit_test(a_change_that_is_out_of_range_is_neither_admitted_nor_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

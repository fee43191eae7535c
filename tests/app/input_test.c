#include "support/support.h"

#include <string.h>

#include "local/mapper.h"
#include "local/script.h"
#include "sim/cursor.h"
#include "sim/private.h"
#include "sim/snapshot.h"

static const tw_action actions[] = {
    {"fire", {TW_KEY_F, TW_MOUSE_LEFT, TW_PAD_RIGHT_TRIGGER}},
    {"y", {TW_KEY_N}},
    {"up", {TW_KEY_I}, .player = 5},
};

static void lean_and_fire(const tw_sim *unused, const void *state, int player, tw_commands *commands) {
    (void)unused, (void)state, (void)player;
    *commands = (tw_commands){.stick = {0.25f, -0.75f}, .held = {"fire"}};
}

static const tw_bot bots[] = {{"leaner", lean_and_fire}};
static const tw_game game = {.actions = TW_TABLE(actions), .bots = TW_TABLE(bots)};

static tw_sim *sim;
static tw_mapper mapper;
static tw_frame frame;

static int create(void **unused) {
    (void)unused;
    sim = tw_sim_create(&game, 0, NULL);
    tw_mapper_init(&mapper, sim);
    return 0;
}

static int destroy(void **unused) {
    (void)unused;
    tw_frame_free(&frame);
    tw_sim_destroy(sim);
    return 0;
}

static bool parse(tw_script *script, const char *text, tw_error *error) {
    *script = (tw_script){0};
    return tw_script_parse(script, "keys.txt", (const uint8_t *)text, strlen(text), error);
}

/* Stops inside the next tick, where `update` would be. */
static void begin_tick(void) {
    tw_input_end_tick(sim);
    tw_frame_clear(&frame);
    assert_true(tw_frame_append(&frame, tw_sim_inbox(sim)));
    tw_frame_clear(tw_sim_inbox(sim));
    sim->frame = &frame;
    tw_input_begin_tick(sim);
}

/* Feeds the events of a script first. */
static void tick_with(const char *text) {
    tw_script script;
    tw_error error = {""};
    parse(&script, text, &error);
    assert_string_equal(error.message, "");
    for (const tw_device_event *event; (event = tw_script_next(&script, UINT32_MAX)) != NULL;) {
        tw_mapper_feed(&mapper, event);
    }
    tw_script_free(&script);
    tw_mapper_flush(&mapper);
    begin_tick();
}

TEST(tap_within_one_tick_counts_as_a_press) {
    tick_with("0 down space\n0 up space");
    assert_true(tw_pressed(sim, 0, "a") && tw_released(sim, 0, "a") && !tw_down(sim, 0, "a"));
    assert_true(tw_key_pressed(sim, TW_KEY_SPACE) && tw_key_released(sim, TW_KEY_SPACE));
    assert_int_equal(tw_transitions(sim, 0, "a"), 2);
    tick_with("");
    assert_false(tw_pressed(sim, 0, "a") || tw_released(sim, 0, "a"));
    tick_with("0 down d\n0 up d");
    assert_true(tw_stick(sim, 0).x == 1);
}

TEST(an_action_stays_down_while_any_of_its_controls_is) {
    tick_with("0 down f\n0 down mouse_left\n0 pad 0 righttrigger 0.9");
    assert_int_equal(tw_transitions(sim, 0, "fire"), 1);
    tick_with("0 up f\n0 up mouse_left");
    assert_true(tw_down(sim, 0, "fire") && !tw_pressed(sim, 0, "fire"));
    tick_with("0 pad 0 righttrigger 0");
    assert_true(tw_released(sim, 0, "fire"));
    assert_misuse(tw_down(sim, 0, "fier"), "tw_down: there is no action \"fier\"");
}

TEST(a_row_replaces_a_standard_action_or_adds_keys_for_another_player) {
    tick_with("0 down v\n0 down i");
    assert_false(tw_down(sim, 0, "y") || tw_down(sim, 0, "up"));
    assert_true(tw_stick(sim, 5).y == -1 && tw_connected(sim, 5));
    tick_with("0 down n\n0 down w");
    assert_true(tw_down(sim, 0, "y") && tw_down(sim, 0, "up"));
}

TEST(keys_and_the_d_pad_make_a_stick_no_longer_than_one) {
    tick_with("0 down right\n0 pad 0 down dpup");
    assert_near(tw_stick(sim, 0).x, 0.70711, 1e-5);
    assert_near(tw_stick(sim, 0).y, -0.70711, 1e-5);
    assert_false(tw_analog(sim, 0));
}

TEST(a_stick_has_a_dead_zone_and_works_as_a_d_pad_without_chatter) {
    tick_with("0 pad 1 leftx 0.13\n0 pad 1 lefty 0.13");
    assert_true(tw_stick(sim, 1).x == 0 && !tw_analog(sim, 1));
    tick_with("0 pad 1 leftx -0.6\n0 pad 1 lefty 0\n0 pad 1 righty 1");
    assert_near(tw_stick(sim, 1).x, -0.5, 0.005);
    assert_true(tw_analog(sim, 1) && tw_pressed(sim, 1, "left") && tw_aim(sim, 1).y == 1);
    assert_true(tw_stick(sim, 0).x == 0 && tw_stick(sim, TW_ANY_PLAYER).x < 0);
    tick_with("0 pad 1 leftx -0.45");
    assert_true(tw_down(sim, 1, "left"));
    tick_with("0 pad 1 leftx -0.3");
    assert_true(tw_released(sim, 1, "left"));
}

TEST(losing_focus_releases_everything) {
    tick_with("0 down d\n0 down mouse_left\n0 pad 2 a 1\n0 pad 2 leftx 1");
    tick_with("0 focus lost");
    assert_false(tw_focused(sim) || tw_down(sim, TW_ANY_PLAYER, "right") || tw_down(sim, 2, "a"));
    assert_true(tw_key_released(sim, TW_MOUSE_LEFT) && tw_stick(sim, 2).x == 0);
    tick_with("0 focus gained");
    assert_true(tw_focused(sim) && !tw_down(sim, 0, "right") && tw_stick(sim, 2).x == 1);
}

TEST(the_player_who_is_given_the_keyboard_has_its_keys_and_pointer_and_player_0_keeps_them) {
    const tw_rect corner = {0, 0, 50, 50};
    tick_with("0 down k\n0 pointer 10 20");
    assert_false(tw_player_key(sim, 2, TW_KEY_K).down || tw_player_pointer(sim, 2).inside);
    tw_mapper_assign(&mapper, TW_KEYBOARD, 2);
    tick_with("0 pointer 30 40\n0 down mouse_left\n0 text hi\n0 wheel 0 2");
    for (int player = 0; player <= 2; player += 2) {
        assert_true(tw_player_key(sim, player, TW_KEY_K).down &&
                    tw_player_key(sim, player, TW_MOUSE_LEFT).pressed);
        assert_true(tw_player_pointer(sim, player).at.y == 40 && tw_player_pointer(sim, player).inside);
        assert_true(tw_player_clicked(sim, player, TW_MOUSE_LEFT, corner) &&
                    tw_player_wheel(sim, player).y == 2);
        assert_string_equal(tw_player_typed(sim, player), "hi");
    }
    assert_false(tw_player_clicked(sim, 1, TW_MOUSE_LEFT, corner) || tw_player_typed(sim, 1)[0] != '\0');
    tw_mapper_assign(&mapper, TW_KEYBOARD, 1);
    tick_with("");
    assert_true(tw_player_key(sim, 2, TW_KEY_K).released && !tw_player_pointer(sim, 2).inside);
    assert_true(tw_player_key(sim, 1, TW_KEY_K).down && tw_key_down(sim, TW_KEY_K));
    assert_misuse(tw_player_key(sim, TW_MAX_PLAYERS, TW_KEY_K), "there is no player 8");
}

TEST(five_pads_are_five_players_and_can_be_reassigned) {
    assert_false(tw_connected(sim, 4));
    tick_with("0 pad 4 connect\n0 pad 4 down b");
    assert_true(tw_connected(sim, 4) && tw_down(sim, 4, "b") && !tw_down(sim, 0, "b"));
    tw_mapper_assign(&mapper, 4, 1);
    begin_tick();
    assert_true(tw_down(sim, 1, "b") && !tw_connected(sim, 4));
    tick_with("0 pad 4 disconnect");
    assert_true(tw_released(sim, 1, "b") && !tw_connected(sim, 1));
}

TEST(a_spare_pad_takes_over_but_another_player_s_does_not) {
    sim->game.players = 1;
    tick_with("0 pad 0 connect\n0 pad 1 connect\n0 pad 0 disconnect\n0 pad 1 down a");
    assert_true(tw_down(sim, 0, "a"));
    sim->game.players = 2;
    tick_with("0 pad 0 connect\n0 pad 1 disconnect\n0 pad 0 down b");
    assert_true(tw_down(sim, 1, "b") && !tw_down(sim, 0, "b"));
}

TEST(a_new_pad_plays_after_both_the_first_and_its_spare_were_pulled) {
    sim->game.players = 1;
    tick_with("0 pad 0 connect\n0 pad 1 connect\n0 pad 0 disconnect\n0 pad 1 disconnect");
    tick_with("0 pad 0 connect\n0 pad 0 down a");
    assert_true(tw_down(sim, 0, "a"));
}

TEST(a_pad_alone_can_toggle_fullscreen_and_quit) {
    tick_with("0 pad 0 down back\n0 pad 0 down y");
    assert_true(mapper.toggle_fullscreen);
    tick_with("0 pad 0 down start");
    for (int tick = 1; tick < 60; tick++) {
        assert_false(tw_close_requested(sim));
        tick_with("");
    }
    assert_true(tw_close_requested(sim));
}

TEST(the_pointer_stays_and_the_wheel_and_text_last_one_tick) {
    tick_with("0 pointer 160.5 -3\n0 wheel 0 1\n0 wheel 0 0,5\n0 text \" \xC3\xA9#\"");
    assert_true(tw_pointer(sim).x == 160.5f && tw_pointer(sim).y == -3 && tw_wheel(sim).y == 1.5f);
    assert_string_equal(tw_typed(sim), " \xC3\xA9#");
    tick_with("");
    assert_true(tw_pointer(sim).x == 160.5f && tw_wheel(sim).y == 0 && tw_typed(sim)[0] == '\0');
}

TEST(a_click_counts_where_the_button_went_down) {
    const tw_rect left = {0, 0, 100, 100};
    const tw_rect right = {100, 0, 100, 100};
    tick_with("0 click 50 50\n0 pointer 150 40");
    assert_true(tw_clicked(sim, TW_MOUSE_LEFT, left));
    assert_false(tw_clicked(sim, TW_MOUSE_LEFT, right) || tw_clicked(sim, TW_MOUSE_RIGHT, left));
    tick_with("0 down mouse_right");
    assert_true(tw_clicked(sim, TW_MOUSE_RIGHT, right));
    tick_with("");
    assert_false(tw_clicked(sim, TW_MOUSE_RIGHT, right));
    tick_with("0 click 50 50\n0 click 150 50");
    assert_true(tw_clicked(sim, TW_MOUSE_LEFT, left) && tw_clicked(sim, TW_MOUSE_LEFT, right));
}

TEST(the_pointer_s_motion_lasts_one_tick) {
    tick_with("0 pointer 10 10");
    tick_with("0 pointer 90 90\n0 pointer 14 7.5");
    assert_true(tw_pointer_motion(sim).x == 4 && tw_pointer_motion(sim).y == -2.5f);
    tick_with("");
    assert_true(tw_pointer_motion(sim).x == 0 && tw_pointer_motion(sim).y == 0);
}

TEST(a_held_action_repeats_after_a_wait_unless_it_was_held_before) {
    int32_t held = 0;
    int32_t late = 0;
    for (int tick = 0; tick < 60; tick++) {
        tick_with(tick == 0 ? "0 down f" : tick == 40 ? "0 up f" : "");
        assert_int_equal(tw_repeated(sim, 0, "fire", &held),
                         tick == 0 || tick == 26 || tick == 32 || tick == 38);
        assert_false(tick > 0 && tw_repeated(sim, 0, "fire", &late));
    }
}

TEST(a_captured_press_is_not_played_and_can_be_bound) {
    mapper.capturing = true;
    tick_with("0 focus lost\n0 pad 0 down y\n0 pad 0 up y\n0 focus gained");
    assert_int_equal(tw_captured_control(sim), TW_CONTROL_NONE);
    tick_with("0 down space\n0 down x");
    assert_true(tw_captured_control(sim) == TW_KEY_SPACE && !tw_down(sim, 0, "a") && tw_down(sim, 0, "b"));
    tw_set_action_bindings(sim, 0, "fire", &(tw_bindings){{TW_KEY_SPACE}});
    tw_mapper_rebind(&mapper);
    tick_with("0 up space\n0 down f");
    assert_false(tw_down(sim, 0, "fire"));
    tick_with("0 down space");
    assert_true(tw_down(sim, 0, "fire"));
}

TEST(a_script_may_be_untidy_and_out_of_order) {
    tw_script script;
    assert_true(
        parse(&script, "\xEF\xBB\xBF# keys\r\n\r\n 9\tUP  Left-Shift # why\r\n2\xC2\xA0\x64own W", NULL));
    assert_null(tw_script_next(&script, 1));
    assert_int_equal(tw_script_next(&script, 2)->control, TW_KEY_W);
    assert_int_equal(tw_script_next(&script, 9)->control, TW_KEY_LEFT_SHIFT);
    assert_true(tw_script_ended(&script));
    tw_script_free(&script);
}

TEST(an_amount_is_whole_for_buttons_even_on_a_diagonal) {
    tick_with("0 down w\n0 down d");
    assert_true(tw_amount(sim, 0, "up") == 1 && tw_amount(sim, 0, "right") == 1);
    assert_true(tw_amount(sim, 0, "left") == 0 && tw_amount(sim, 1, "right") == 0);
    tick_with("0 down f\n0 up f");
    assert_true(tw_amount(sim, 0, "fire") == 1);
    tick_with("");
    assert_true(tw_amount(sim, 0, "fire") == 0);
    tick_with("0 down f\n0 pad 0 righttrigger 0.2\n0 pad 0 leftx 0.3");
    assert_true(tw_amount(sim, 0, "fire") == 1 && tw_amount(sim, 0, "right") == 1);
    assert_misuse(tw_amount(sim, 0, "fier"), "tw_amount: there is no action \"fier\"");
}

TEST(an_amount_follows_an_axis_out_and_back_without_a_jump) {
    for (int step = -100; step <= 100; step++) {
        const float raw = 1 - tw_abs((float)step) / 100;
        tw_mapper_feed(&mapper,
                       &(tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_RIGHT_TRIGGER, .pad = 1, .x = raw});
        tw_mapper_feed(&mapper,
                       &(tw_device_event){TW_DEVICE_AXIS, .axis = TW_AXIS_LEFT_X, .pad = 1, .x = -raw});
        tw_mapper_flush(&mapper);
        begin_tick();
        assert_near(tw_amount(sim, 1, "fire"), tw_max(raw - 0.05f, 0) / 0.95f, 0.005);
        assert_near(tw_amount(sim, TW_ANY_PLAYER, "left"), tw_max(raw - 0.2f, 0) / 0.8f, 0.005);
        assert_true(tw_amount(sim, 1, "right") == 0 && tw_amount(sim, 0, "fire") == 0);
    }
}

TEST(an_amount_follows_a_rebinding_but_a_bot_s_does_not) {
    tw_set_action_bindings(sim, 0, "right", &(tw_bindings){{TW_PAD_LEFT_TRIGGER}});
    tw_mapper_rebind(&mapper);
    tick_with("0 pad 0 leftx 1\n0 pad 0 lefttrigger 0.81");
    assert_near(tw_amount(sim, 0, "right"), 0.8, 0.005);
    tw_set_bot(sim, 0, "leaner");
    tw_bots_think(sim);
    assert_near(tw_amount(sim, 0, "right"), 0.25, 0.005);
    assert_near(tw_amount(sim, 0, "up"), 0.75, 0.005);
    assert_true(tw_amount(sim, 0, "fire") == 1 && tw_amount(sim, 0, "down") == 0);
    assert_true(!tw_has_pad(sim, 0) && tw_has_pad(sim, TW_ANY_PLAYER));
}

TEST(having_a_pad_follows_the_plug_and_the_assignment) {
    tick_with("0 down w");
    assert_true(tw_connected(sim, 0) && !tw_has_pad(sim, TW_ANY_PLAYER));
    tick_with("0 pad 0 connect\n0 focus lost");
    assert_true(tw_has_pad(sim, 0) && !tw_has_pad(sim, 1));
    tw_mapper_assign(&mapper, 0, 1);
    begin_tick();
    assert_true(!tw_has_pad(sim, 0) && tw_has_pad(sim, 1));
    tick_with("0 pad 0 disconnect");
    assert_false(tw_has_pad(sim, TW_ANY_PLAYER));
}

TEST(the_pointer_is_inside_from_its_first_move_until_it_leaves) {
    tick_with("");
    assert_false(tw_pointer_inside(sim));
    tick_with("0 pointer 5 7");
    assert_true(tw_pointer_inside(sim));
    tick_with("0 leave");
    assert_true(!tw_pointer_inside(sim) && tw_pointer(sim).y == 7);
    tick_with("0 pointer 5 7");
    assert_true(tw_pointer_inside(sim));
    tick_with("0 pointer 5 -1");
    assert_false(tw_pointer_inside(sim));
    tick_with("0 pointer 0 0");
    assert_true(tw_pointer_inside(sim));
}

TEST(the_cursor_comes_back_with_the_state) {
    tw_buffer snapshot = {0};
    assert_int_equal(tw_cursor_wish_of(sim, 0).shape, TW_CURSOR_ARROW);
    tw_set_cursor(sim, TW_CURSOR_HAND);
    assert_true(tw_sim_save(sim, &snapshot));
    tw_set_cursor(sim, TW_CURSOR_HIDDEN);
    assert_int_equal(tw_cursor_wish_of(sim, 0).shape, TW_CURSOR_HIDDEN);
    assert_true(tw_sim_load(sim, snapshot.bytes, snapshot.size, NULL));
    assert_int_equal(tw_cursor_wish_of(sim, 0).shape, TW_CURSOR_HAND);
    assert_misuse(tw_set_cursor(sim, (tw_cursor_shape)5), "there is no cursor 5");
    tw_buffer_free(&snapshot);
}

TEST(a_bad_script_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"0 down w\n\n3 down banana", "keys.txt:3: expected a key or mouse button"},
        {"-1 down w", "keys.txt:1: expected a tick"},
        {"4294967296 down w", "expected a tick"},
        {"0 jump", "not \"jump\""},
        {"0 pointer 5", "but the line ends"},
        {"0 pad 5 leftx 0", "a pad from 0 to 4"},
        {"0 pad 0 leftx 1.5", "a number from -1 to 1"},
        {"0 pad 0 a", "1 or 0 after a button"},
        {"0 down w now", "expected the end of the line"},
    };
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_script script;
        tw_error error;
        assert_false(parse(&script, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(tap_within_one_tick_counts_as_a_press, create, destroy),
        cmocka_unit_test_setup_teardown(an_action_stays_down_while_any_of_its_controls_is, create, destroy),
        cmocka_unit_test_setup_teardown(a_row_replaces_a_standard_action_or_adds_keys_for_another_player,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(keys_and_the_d_pad_make_a_stick_no_longer_than_one, create, destroy),
        cmocka_unit_test_setup_teardown(a_stick_has_a_dead_zone_and_works_as_a_d_pad_without_chatter, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(losing_focus_releases_everything, create, destroy),
        cmocka_unit_test_setup_teardown(
            the_player_who_is_given_the_keyboard_has_its_keys_and_pointer_and_player_0_keeps_them, create,
            destroy),
        cmocka_unit_test_setup_teardown(five_pads_are_five_players_and_can_be_reassigned, create, destroy),
        cmocka_unit_test_setup_teardown(a_spare_pad_takes_over_but_another_player_s_does_not, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_new_pad_plays_after_both_the_first_and_its_spare_were_pulled,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(a_pad_alone_can_toggle_fullscreen_and_quit, create, destroy),
        cmocka_unit_test_setup_teardown(the_pointer_stays_and_the_wheel_and_text_last_one_tick, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_click_counts_where_the_button_went_down, create, destroy),
        cmocka_unit_test_setup_teardown(the_pointer_s_motion_lasts_one_tick, create, destroy),
        cmocka_unit_test_setup_teardown(a_held_action_repeats_after_a_wait_unless_it_was_held_before, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_captured_press_is_not_played_and_can_be_bound, create, destroy),
        cmocka_unit_test_setup_teardown(a_script_may_be_untidy_and_out_of_order, create, destroy),
        cmocka_unit_test_setup_teardown(an_amount_is_whole_for_buttons_even_on_a_diagonal, create, destroy),
        cmocka_unit_test_setup_teardown(an_amount_follows_an_axis_out_and_back_without_a_jump, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(an_amount_follows_a_rebinding_but_a_bot_s_does_not, create, destroy),
        cmocka_unit_test_setup_teardown(having_a_pad_follows_the_plug_and_the_assignment, create, destroy),
        cmocka_unit_test_setup_teardown(the_pointer_is_inside_from_its_first_move_until_it_leaves, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(the_cursor_comes_back_with_the_state, create, destroy),
        cmocka_unit_test_setup_teardown(a_bad_script_line_is_named_with_its_cause, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

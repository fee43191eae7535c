/* Two players on one keyboard: whose a key is, and what rebinding does about it. */
#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "platform/file.h"

typedef struct State {
    int32_t shots[2], steps_left[2];
} State;

static void update_play(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int player = 0; player < 2; player++) {
        state->shots[player] += tw_pressed(sim, player, "fire");
        state->steps_left[player] += tw_pressed(sim, player, "left");
    }
    tw_pause_when_asked(sim, "pause");
}

static const tw_pause_menu pause_menu = {.actions = "fire|left"};
static const tw_scene scenes[] = {{"play", .update = update_play}, TW_PAUSE_SCENE("pause", &pause_menu)};
static const tw_action actions[] = {
    {"fire", {TW_KEY_F, TW_PAD_X}},
    {"fire", {TW_KEY_KP_ENTER}, .player = 1},
    {"left", {TW_KEY_LEFT}, .player = 1},
    {"brake", {TW_KEY_DOWN, TW_PAD_B}, .player = 1},
};
static const tw_game game = {
    .scenes = TW_TABLE(scenes), .actions = TW_TABLE(actions), .state_size = sizeof(State)};
static const tw_flags flags = {.headless = true, .options = "options.xml"};

static tw_session session;
static const State *state;

static void launch(void) {
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    state = tw_state(session.run.sim);
}

static void launch_with(const char *options) {
    assert_true(tw_file_write("options.xml", options, strlen(options), NULL));
    launch();
}

static int destroy(void **unused) {
    (void)unused;
    tw_session_close(&session);
    return 0;
}

/* Names of controls, with a space after each. */
static void tap(int pad, const char *names) {
    for (char name[32]; *names != '\0'; names += strlen(name) + 1) {
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, " "), names);
        for (int down = 1; down >= 0; down--) {
            tw_mapper_feed(&session.local.mapper, &(tw_device_event){TW_DEVICE_BUTTON, tw_control_named(name),
                                                                     .pad = pad, .down = down});
            assert_true(tw_session_tick(&session, NULL));
        }
    }
}

static const char *described(int player, const char *action) {
    static char text[64];
    tw_describe_bindings(session.run.sim, player, action, text, sizeof text);
    return text;
}

/* With the focus on "fire". */
static void open_controls_of(int player) {
    tap(0, player == 0 ? "escape s enter w w w enter " : "escape s enter w w enter ");
}

TEST(a_key_that_a_row_gives_to_a_player_is_no_longer_player_0_s) {
    launch_with("");
    tap(0, "left kp_enter ");
    assert_memory_equal(state, (&(State){.shots = {0, 1}, .steps_left = {0, 1}}), sizeof *state);
    assert_true(tw_scene_is(session.run.sim, "play"));
    tap(0, "a f ");
    assert_memory_equal(state, (&(State){.shots = {1, 1}, .steps_left = {1, 1}}), sizeof *state);
}

TEST(a_direction_follows_its_key_so_that_menus_still_answer_it) {
    launch_with("");
    assert_string_equal(described(1, "down"), "Down / Pad down");
    assert_string_equal(described(1, "up"), "- / Pad up");
    assert_string_equal(described(0, "brake"), "- / -");
    tap(0, "escape down ");
    assert_int_equal(((const tw_pause_state *)tw_scene_state(session.run.sim))->menu.focus, 1);
}

TEST(a_player_with_keys_counts_among_the_players_and_keeps_their_pad) {
    launch_with("");
    assert_int_equal(tw_game_of(session.run.sim)->players, 2);
    tap(0, "pad_x ");
    tap(1, "pad_x ");
    tw_mapper_feed(&session.local.mapper, &(tw_device_event){TW_DEVICE_PAD, .pad = 0, .down = false});
    tap(1, "pad_x ");
    assert_true(state->shots[0] == 1 && state->shots[1] == 2);
    assert_false(tw_connected(session.run.sim, 2));
}

TEST(a_player_s_new_key_and_button_are_theirs_alone_and_are_kept) {
    launch_with("");
    open_controls_of(1);
    tap(1, "enter m enter pad_y ");
    tw_session_close(&session);
    tw_buffer file = {0};
    assert_true(tw_file_read("options.xml", 4096, &file, NULL));
    assert_contains((const char *)file.bytes, "<bind action=\"fire\" player=\"1\">m, pad_y</bind>");
    tw_buffer_free(&file);

    launch();
    tap(1, "kp_enter pad_x ");
    tap(0, "pad_y ");
    assert_true(state->shots[0] == 0 && state->shots[1] == 0);
    tap(1, "m pad_y ");
    tap(0, "pad_x ");
    assert_true(state->shots[0] == 1 && state->shots[1] == 2);
}

TEST(taking_another_player_s_key_swaps_and_defaults_undo_both) {
    launch_with("");
    open_controls_of(0);
    tap(0, "enter left ");
    assert_string_equal(described(0, "fire"), "Left / Pad X");
    assert_string_equal(described(1, "left"), "F / Pad left");
    tap(0, "s s enter ");
    assert_string_equal(described(0, "fire"), "F / Pad X");
    assert_string_equal(described(1, "left"), "Left / Pad left");
}

TEST(no_player_gets_the_key_that_pauses_and_back_leads_to_the_options) {
    launch_with("");
    open_controls_of(1);
    tap(0, "enter enter ");
    assert_int_equal(tw_action_bindings(session.run.sim, 1, "fire").controls[0], TW_KEY_KP_ENTER);
    tap(0, "escape ");
    assert_int_equal(((const tw_pause_state *)tw_scene_state(session.run.sim))->page, 1);
}

TEST(the_file_s_bindings_for_a_player_who_is_not_there_change_nobody_s) {
    launch_with("<options><bind action='fire' player='2'>g</bind><bind action='fire' player='one'>g</bind>"
                "<bind action='left' player='0'>h</bind><Bind Player='1' Action='Left'>j</Bind></options>");
    tap(0, "g h j j ");
    assert_memory_equal(state, (&(State){.steps_left = {1, 2}}), sizeof *state);
}

TEST(too_many_players_or_controls_are_named) {
    tw_error error;
    assert_null(tw_sim_create(&(tw_game){.players = 9}, 0, &error));
    assert_contains(error.message, ".players is 9; it must be from 1 to 8");
    static const tw_action crowded[] = {
        {"up", {TW_KEY_1, TW_KEY_2, TW_KEY_3, TW_KEY_4, TW_KEY_5}, .player = 2}};
    assert_null(tw_sim_create(&(tw_game){.actions = TW_TABLE(crowded)}, 0, &error));
    assert_contains(error.message, "\"up\" has over 6 controls for player 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_key_that_a_row_gives_to_a_player_is_no_longer_player_0_s, destroy),
        cmocka_unit_test_teardown(a_direction_follows_its_key_so_that_menus_still_answer_it, destroy),
        cmocka_unit_test_teardown(a_player_with_keys_counts_among_the_players_and_keeps_their_pad, destroy),
        cmocka_unit_test_teardown(a_player_s_new_key_and_button_are_theirs_alone_and_are_kept, destroy),
        cmocka_unit_test_teardown(taking_another_player_s_key_swaps_and_defaults_undo_both, destroy),
        cmocka_unit_test_teardown(no_player_gets_the_key_that_pauses_and_back_leads_to_the_options, destroy),
        cmocka_unit_test_teardown(the_file_s_bindings_for_a_player_who_is_not_there_change_nobody_s, destroy),
        cmocka_unit_test(too_many_players_or_controls_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

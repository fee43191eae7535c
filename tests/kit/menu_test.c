#include "support/support.h"

#include <string.h>

#include "app/session.h"
#include "platform/file.h"
#include "ui/tree.h"

typedef struct State {
    tw_menu menu;
    float size;
    int32_t color, buttons, last_button, shots, keys_held;
    char name[7];
    bool hollow;
} State;

/* On the 320x180 canvas, with six rows, this puts row N's middle at y = 55 + 14 N and values at x 171 to 248.
 */
static const tw_menu_style_desc style = TW_MENU_STYLE_INIT(.rows = 6);

static void update_menu(tw_sim *sim) {
    State *state = tw_state(sim);
    tw_menu *menu = &state->menu;
    tw_menu_begin(sim, menu, &style, NULL);
    tw_menu_label(menu, "Heading");
    tw_menu_toggle(menu, "Hollow", &state->hollow);
    tw_menu_slider(menu, "Size", &state->size, 0, 10, 2);
    tw_menu_list(menu, "Colour", &state->color, "Red|Green|Blue");
    tw_menu_text(sim, menu, "Name", state->name, sizeof state->name);
    for (int i = 1; i <= 4; i++) {
        if (tw_menu_button(menu, "Button")) {
            state->buttons++;
            state->last_button = i;
        }
    }
    if (tw_menu_back(menu)) {
        tw_scene_change(sim, "play");
    }
}

static void update_play(tw_sim *sim) {
    ((State *)tw_state(sim))->shots += tw_pressed(sim, 0, "fire");
    tw_pause_when_asked(sim, "pause");
}

static void update_settings(tw_sim *sim) {
    tw_menu *menu = &((State *)tw_state(sim))->menu;
    tw_menu_begin(sim, menu, &style, NULL);
    tw_menu_binding(sim, menu, "A", 0, "a");
    tw_menu_binding(sim, menu, "Fire", 0, "fire");
    tw_menu_option(sim, menu, "Mode", "mode");
    tw_menu_option(sim, menu, "Server", "server");
}

enum { MANY = 1000 };
static const char long_text[] = "Продолжить сохранённую игру с последней контрольной точки в пещере";

static void update_long(tw_sim *sim) {
    State *own = tw_state(sim);
    tw_menu_begin(sim, &own->menu, &style, long_text);
    tw_menu_list(&own->menu, long_text, &own->color, long_text);
    for (int i = 1; i < MANY; i++) {
        own->last_button = tw_menu_button(&own->menu, long_text) ? i : own->last_button;
    }
}

static void update_renaming(tw_sim *sim) {
    State *own = tw_state(sim);
    tw_menu_begin(sim, &own->menu, &style, NULL);
    if (own->hollow) {
        tw_menu_label(&own->menu, "Another page");
        tw_menu_text(sim, &own->menu, "Name", own->name, sizeof own->name);
    } else if (tw_menu_button(&own->menu, "Rename")) {
        own->hollow = true;
        own->menu.focus = 1;
        tw_menu_start_typing(&own->menu);
    }
}

static const tw_scene scenes[] = {{"menu", .update = update_menu}, {"play", .update = update_play},
                                  TW_PAUSE_SCENE("pause", NULL),   {"settings", .update = update_settings},
                                  {"long", .update = update_long}, {"renaming", .update = update_renaming}};
static bool count_keys(tw_sim *sim, const tw_event *event) {
    ((State *)tw_state(sim))->keys_held += tw_payload(event, tw_input_event)->down ? 1 : -1;
    return false;
}

static const tw_listener listeners[] = {{"keys", TW_EVENT_KEY, count_keys, "play"}};
static const tw_action actions[] = {{"fire", {TW_KEY_F, TW_PAD_X}}, {"jump", {TW_KEY_J}}};
static const tw_option options[] = {{"mode", .initial = "hard", .choices = "easy | normal | hard"},
                                    {"server"}};
static const tw_game game = {.listeners = TW_TABLE(listeners),
                             .options = TW_TABLE(options),
                             .width = 320,
                             .height = 180,
                             .scenes = TW_TABLE(scenes),
                             .actions = TW_TABLE(actions),
                             .state_size = sizeof(State)};
static const tw_flags flags = {.headless = true, .options = "options.xml"};

static tw_session session;
static const State *state;

static void wait_ticks(int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(tw_session_tick(&session, NULL));
    }
}

static void launch(void) {
    assert_true(tw_session_open(&session, &game, &flags, NULL));
    state = tw_state(session.run.sim);
    wait_ticks(2);
}

static int create(void **unused) {
    (void)unused;
    assert_true(tw_file_write("options.xml", "", 0, NULL));
    launch();
    return 0;
}

static int destroy(void **unused) {
    (void)unused;
    tw_session_close(&session);
    return 0;
}

static void feed(tw_device_event event) {
    tw_mapper_feed(&session.local.mapper, &event);
}

static void set(tw_control control, bool down) {
    feed((tw_device_event){TW_DEVICE_BUTTON, control, .down = down});
    wait_ticks(1);
}

/* Names of controls, with a space after each. */
static void tap(const char *names) {
    for (char name[32]; *names != '\0'; names += strlen(name) + 1) {
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, " "), names);
        assert_int_not_equal(tw_control_named(name), TW_CONTROL_NONE);
        set(tw_control_named(name), true);
        set(tw_control_named(name), false);
    }
}

/* As a touch does it: there is no move beforehand. */
static void touch(float x, float y) {
    feed((tw_device_event){TW_DEVICE_POINTER, .x = x, .y = y});
    tap("mouse_left ");
}

TEST(a_new_menu_has_its_first_row_in_focus) {
    tw_scene_change(session.run.sim, "settings");
    wait_ticks(1);
    ((State *)tw_state(session.run.sim))->menu = (tw_menu){0};
    for (int tick = 0; tick < 3; tick++) {
        wait_ticks(1);
        assert_int_equal(state->menu.focus, 0);
    }
}

TEST(keys_and_a_pad_skip_labels_change_values_and_wrap_round) {
    tap("space down right right right left pad_down pad_left ");
    assert_true(state->hollow && state->size == 4 && state->color == 2);
    tap("up up up pad_a ");
    assert_true(state->buttons == 1 && state->last_button == 4);
    tap("down enter ");
    assert_false(state->hollow);
}

TEST(a_held_direction_repeats_after_a_pause) {
    tap("down ");
    set(TW_KEY_RIGHT, true);
    wait_ticks(15);
    assert_true(state->size == 2);
    wait_ticks(60);
    assert_true(state->size == 10);
}

TEST(the_pointer_chooses_drags_and_scrolls) {
    touch(100, 55);
    touch(10, 69);
    assert_false(state->hollow);
    touch(100, 69);
    touch(180, 97);
    assert_true(state->hollow && state->color == 2);
    feed((tw_device_event){TW_DEVICE_POINTER, .x = 210, .y = 83});
    set(TW_MOUSE_LEFT, true);
    assert_true(state->size == 6);
    feed((tw_device_event){TW_DEVICE_POINTER, .x = 319, .y = 0});
    set(TW_MOUSE_LEFT, false);
    assert_true(state->size == 10);
    feed((tw_device_event){TW_DEVICE_WHEEL, .y = 1});
    wait_ticks(1);
    touch(160, 125);
    assert_true(state->buttons == 1 && state->last_button == 3);
}

TEST(text_is_typed_or_picked_and_stays_whole_utf8) {
    tap("down down down enter ");
    feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'z'});
    tap("z pad_a pad_right pad_a ");
    assert_string_equal(state->name, "zB");
    for (int i = 0; i < 3; i++) {
        feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = 0xE9});
    }
    wait_ticks(1);
    assert_string_equal(state->name, "zB\xC3\xA9\xC3\xA9");
    tap("backspace pad_b enter down enter ");
    assert_string_equal(state->name, "zB");
    assert_int_equal(state->buttons, 1);
}

TEST(the_pause_menu_stops_play_ducks_the_music_and_resumes) {
    tap("escape ");
    feed((tw_device_event){TW_DEVICE_FOCUS});
    tap("f f ");
    assert_true(tw_scene_is(session.run.sim, "pause") && state->shots == 1 &&
                tw_bus_volume(session.run.sim, TW_BUS_MUSIC) < 0.5f);
    tap("enter f ");
    assert_true(state->shots == 2 && tw_bus_volume(session.run.sim, TW_BUS_MUSIC) == 1);
    tap("escape up ");
    set(TW_KEY_ENTER, true);
    assert_true(tw_session_over(&session));
}

TEST(options_and_bindings_changed_in_the_menu_are_there_after_a_restart) {
    tap("escape escape down enter left left up up enter ");
    tap("down down down down enter escape enter j enter pad_y ");
    tw_session_close(&session);
    launch();
    assert_true(tw_option_float(session.run.sim, "music_volume") == 0.8f);
    tap("escape f pad_x ");
    assert_int_equal(state->shots, 0);
    tap("j pad_y ");
    assert_int_equal(state->shots, 2);
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "jump").controls[0], TW_KEY_F);

    tap("escape down enter up up enter up up enter ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "fire").controls[0], TW_KEY_F);
}

static void open_settings(void) {
    ((State *)tw_state(session.run.sim))->menu = (tw_menu){0};
    tw_scene_change(session.run.sim, "settings");
    wait_ticks(1);
    ((State *)tw_state(session.run.sim))->menu = (tw_menu){0};
    wait_ticks(1);
}

static const char *notice(void) {
    const char *phrase = tw_kept_text(session.run.sim, state->menu.internal.notice);
    return state->menu.internal.notice_ticks > 0 ? tw_translate(session.run.sim, "en", phrase) : "";
}

TEST(choices_with_blanks_round_them_keep_their_value) {
    open_settings();
    assert_string_equal(tw_option_text(session.run.sim, "mode"), "hard");
    tap("down down left ");
    assert_string_equal(tw_option_text(session.run.sim, "mode"), "normal");
}

TEST(a_text_option_longer_than_its_row_is_edited_whole) {
    tw_local_set_option(&session.local, "server", "a text that is far longer than a row can show!");
    open_settings();
    tap("up enter backspace ");
    for (const char *letter = " us"; *letter != '\0'; letter++) {
        feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = (uint32_t)*letter});
        wait_ticks(2);
    }
    assert_string_equal(tw_option_text(session.run.sim, "server"),
                        "a text that is far longer than a row can show us");
}

TEST(standard_buttons_swap_so_that_no_press_both_chooses_and_goes_back) {
    open_settings();
    tap("enter pad_b ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "a").controls[2], TW_PAD_B);
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "b").controls[1], TW_PAD_A);
    set(TW_PAD_A, true);
    assert_true(tw_menu_back(&state->menu));
    set(TW_PAD_A, false);
    tap("pad_b pad_y ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "a").controls[2], TW_PAD_Y);
}

TEST(a_control_that_pauses_is_not_given_to_another_action) {
    open_settings();
    tap("down enter enter pad_a pad_start ");
    tw_bindings fire = tw_action_bindings(session.run.sim, 0, "fire");
    assert_true(fire.controls[0] == TW_KEY_F && fire.controls[1] == TW_PAD_X);
    assert_string_equal(notice(), "Not changed: Pad start is kept for the menus");
}

TEST(a_key_keeps_its_usual_meaning_in_a_menu_and_a_new_one_gains_its_action_s) {
    tw_local_set_option(&session.local, "bind up", "space, i");
    wait_ticks(1);
    tap("space ");
    assert_true(state->menu.focus == 1 && state->hollow);
    tap("i ");
    assert_true(state->menu.focus == 8 && state->buttons == 0);
}

static void rebind(const char *action, tw_control control) {
    char option[32];
    snprintf(option, sizeof option, "bind %s", action);
    tw_local_set_option(&session.local, option, tw_control_name(control));
}

/* As when the row that is chosen is itself one that changes the controls. */
TEST(a_control_that_is_held_while_bindings_change_is_not_pressed_again) {
    set(TW_KEY_ENTER, true);
    assert_true(state->hollow);
    rebind("up", TW_KEY_I);
    wait_ticks(3);
    assert_true(state->hollow);
    set(TW_KEY_ENTER, false);
    tap("enter ");
    assert_false(state->hollow);

    set(TW_PAD_A, true);
    rebind("a", TW_PAD_B);
    rebind("b", TW_PAD_A);
    wait_ticks(1);
    assert_false(tw_menu_back(&state->menu) || tw_down(session.run.sim, 0, "b"));
    set(TW_PAD_A, false);
    set(TW_PAD_A, true);
    assert_true(tw_menu_back(&state->menu) && tw_down(session.run.sim, 0, "b"));
}

TEST(play_hears_no_press_under_the_pause_menu_but_does_hear_releases) {
    tap("escape ");
    int32_t before = state->keys_held;
    set(TW_KEY_F, true);
    tap("escape ");
    assert_int_equal(state->keys_held, before + 1);
    set(TW_KEY_DOWN, true);
    set(TW_KEY_F, false);
    assert_int_equal(state->keys_held, before);
}

TEST(a_direction_is_swapped_unless_an_action_of_the_game_s_shared_its_key) {
    rebind("jump", TW_KEY_W);
    open_settings();
    tap("down enter w ");
    char text[32];
    tw_describe_bindings(session.run.sim, 0, "jump", text, sizeof text);
    assert_string_equal(text, "F / -");
    tw_describe_bindings(session.run.sim, 0, "up", text, sizeof text);
    assert_string_equal(text, "W / Pad up");
    tap("enter s ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "down").controls[0], TW_KEY_W);
}

TEST(a_direction_given_to_fire_still_works_the_menus_and_the_swap_is_shown) {
    open_settings();
    tap("down enter down ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "fire").controls[0], TW_KEY_DOWN);
    assert_string_equal(notice(), "Swapped: \"Down\" is now on F");
    tap("pad_a pad_down ");
    assert_string_equal(notice(), "Swapped: \"Down\" is now on Pad X");
    tw_session_close(&session);
    launch();
    open_settings();
    tap("down pad_down ");
    assert_int_equal(state->menu.focus, 2);
    set(TW_KEY_DOWN, true);
    assert_int_equal(state->menu.focus, 3);
    wait_ticks(27);
    assert_int_equal(state->menu.focus, 0);
}

TEST(listeners_hear_only_real_keys_after_rebinding) {
    rebind("down", TW_KEY_K);
    tap("escape ");
    const int32_t before = state->keys_held;
    set(TW_KEY_DOWN, true);
    assert_int_equal(state->keys_held, before + 1);
}

TEST(a_double_click_binds_nothing_but_a_later_click_does) {
    open_settings();
    touch(100, 83);
    assert_int_equal(state->menu.focus, 1);
    wait_ticks(10);
    tap("mouse_left ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "fire").controls[0], TW_KEY_F);
    wait_ticks(40);
    tap("mouse_left ");
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "fire").controls[0], TW_MOUSE_LEFT);
}

TEST(a_tap_ends_the_wait_for_a_control_and_binds_nothing) {
    open_settings();
    for (int step = 0; step < 4; step++) {
        feed((tw_device_event){TW_DEVICE_TOUCH, .down = step % 2 == 0, .x = 100, .y = 83});
        wait_ticks(step == 1 ? 40 : 3);
        assert_int_equal(session.local.mapper.capturing, step == 1);
    }
    assert_int_equal(tw_action_bindings(session.run.sim, 0, "fire").controls[0], TW_KEY_F);
}

TEST(texts_are_kept_whole_and_a_thousand_rows_are_reached) {
    tw_scene_change(session.run.sim, "long");
    wait_ticks(1);
    ((State *)tw_state(session.run.sim))->menu = (tw_menu){0};
    wait_ticks(2);
    tw_ui_tree tree;
    assert_true(tw_ui_read(&tree, session.run.sim, &state->menu.internal.ui.internal, NULL));
    assert_string_equal(tree.nodes->child->child->texts.label, long_text);
    assert_string_equal(tw_ui_find(&tree, 1)->texts.label, long_text);
    assert_string_equal(tw_ui_find(&tree, 1)->texts.choices, long_text);
    tap("up enter ");
    assert_int_equal(state->last_button, MANY - 1);
}

TEST(typing_starts_in_a_row_that_is_not_listed_yet) {
    tw_scene_change(session.run.sim, "renaming");
    tap("q q enter ");
    feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'B'});
    wait_ticks(1);
    assert_true(state->menu.focus == 1 && state->name[0] == 'B');
}

/* As release 0.1 laid one out, which games saved as part of their structs. */
TEST(a_menu_of_other_bytes_keeps_its_focus_and_works) {
    tw_menu *menu = &((State *)tw_state(session.run.sim))->menu;
    tw_menu_begin(session.run.sim, menu, &style, NULL);
    memset(menu, 0x6b, sizeof *menu);
    assert_false(tw_menu_button(menu, "Listed after the game has loaded its struct"));
    memset(menu, 0x6b, sizeof *menu);
    menu->focus = 6;
    tap("q enter ");
    assert_true(state->buttons == 1 && state->last_button == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_and_a_pad_skip_labels_change_values_and_wrap_round, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_new_menu_has_its_first_row_in_focus, create, destroy),
        cmocka_unit_test_setup_teardown(a_held_direction_repeats_after_a_pause, create, destroy),
        cmocka_unit_test_setup_teardown(the_pointer_chooses_drags_and_scrolls, create, destroy),
        cmocka_unit_test_setup_teardown(text_is_typed_or_picked_and_stays_whole_utf8, create, destroy),
        cmocka_unit_test_setup_teardown(the_pause_menu_stops_play_ducks_the_music_and_resumes, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(options_and_bindings_changed_in_the_menu_are_there_after_a_restart,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(choices_with_blanks_round_them_keep_their_value, create, destroy),
        cmocka_unit_test_setup_teardown(a_text_option_longer_than_its_row_is_edited_whole, create, destroy),
        cmocka_unit_test_setup_teardown(standard_buttons_swap_so_that_no_press_both_chooses_and_goes_back,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(a_control_that_pauses_is_not_given_to_another_action, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(
            a_key_keeps_its_usual_meaning_in_a_menu_and_a_new_one_gains_its_action_s, create, destroy),
        cmocka_unit_test_setup_teardown(a_control_that_is_held_while_bindings_change_is_not_pressed_again,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(play_hears_no_press_under_the_pause_menu_but_does_hear_releases,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(a_direction_is_swapped_unless_an_action_of_the_game_s_shared_its_key,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(a_direction_given_to_fire_still_works_the_menus_and_the_swap_is_shown,
                                        create, destroy),
        cmocka_unit_test_setup_teardown(listeners_hear_only_real_keys_after_rebinding, create, destroy),
        cmocka_unit_test_setup_teardown(a_double_click_binds_nothing_but_a_later_click_does, create, destroy),
        cmocka_unit_test_setup_teardown(a_tap_ends_the_wait_for_a_control_and_binds_nothing, create, destroy),
        cmocka_unit_test_setup_teardown(texts_are_kept_whole_and_a_thousand_rows_are_reached, create,
                                        destroy),
        cmocka_unit_test_setup_teardown(a_menu_of_other_bytes_keeps_its_focus_and_works, create, destroy),
        cmocka_unit_test_setup_teardown(typing_starts_in_a_row_that_is_not_listed_yet, create, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

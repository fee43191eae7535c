#include "bench.h"

#include <stdio.h>

/*  a b c
 *  d   e
 *  wide   */
static void list_keys(tw_ui ui, State *own) {
    tw_ui_column(ui, &TW_WIDGET(.width = 150));
    if (own->flag) {
        tw_ui_label(ui, "A message", NULL);
    }
    tw_ui_grid(ui, 3, NULL);
    button(ui, "a", 1);
    button(ui, "b", 2);
    button(ui, "c", 3);
    button(ui, "d", 4);
    own->count += tw_ui_button(ui, "off", &TW_WIDGET("off", .disabled = true));
    button(ui, "e", 5);
    tw_ui_end(ui);
    own->index += tw_ui_button(ui, "wide", NULL);
    tw_ui_end(ui);
    own->went_back = own->went_back || tw_ui_back(ui);
}

TEST(the_focus_moves_by_direction_past_what_is_disabled_and_wraps_round) {
    show(list_keys);
    assert_true(has_focus("a"));
    tap("down pad_right ");
    assert_true(has_focus("e"));
    tap("up left space ");
    assert_int_equal(state->chosen, 2);
    tap("down enter ");
    assert_int_equal(state->index, 1);
    tap("down left ");
    assert_true(has_focus("c"));
    tap("tab ");
    assert_true(has_focus("d"));
    speak("ar");
    tap("left ");
    assert_true(has_focus("e") && !state->went_back);
    tap("pad_b ");
    assert_true(state->went_back);
}

TEST(a_message_that_comes_and_goes_does_not_move_the_focus) {
    show(list_keys);
    tap("up ");
    state->flag = true;
    tap("q enter ");
    assert_int_equal(state->index, 1);
}

TEST(a_click_is_a_press_and_a_release_on_one_widget) {
    show(list_keys);
    point(middle_of("b"));
    assert_true(has_focus("b"));
    set(TW_MOUSE_LEFT, true);
    point(middle_of("c"));
    set(TW_MOUSE_LEFT, false);
    click(middle_of("off"));
    assert_true(state->times == 0 && state->count == 0);
    const tw_vec2 at = middle_of("e");
    feed((tw_device_event){TW_DEVICE_TOUCH, .down = true, .x = at.x, .y = at.y});
    finger(false, at);
    assert_true(state->times == 1 && state->chosen == 5);
}

TEST(an_interface_for_one_player_ignores_the_others) {
    ui_desc.player = 1;
    show(list_keys);
    tap("right space ");
    click(middle_of("c"));
    assert_int_equal(state->times, 0);
    const tw_control presses[] = {TW_PAD_DOWN, TW_PAD_A};
    for (int i = 0; i < 4; i++) {
        feed((tw_device_event){TW_DEVICE_BUTTON, presses[i / 2], .pad = 1, .down = i % 2 == 0});
        wait_ticks(1);
    }
    assert_true(state->chosen == 4 && state->by == 1);
}

static void list_display(tw_ui ui, State *own) {
    button(ui, "a", 1);
    own->flag = tw_ui_has_pointer(ui);
}

TEST(a_display_leaves_keys_alone_and_says_when_it_has_the_pointer) {
    ui_desc.pointer_only = true;
    show(list_display);
    tap("space enter ");
    click(tw_v2(5, 5));
    assert_true(state->times == 0 && !state->flag);
    click(middle_of("a"));
    assert_true(state->times == 1 && state->flag);
}

static void update_closable(tw_sim *sim) {
    State *own = tw_state(sim);
    own->is_open = own->is_open != (tw_pressed(sim, 0, "a") && !own->is_open);
    if (own->is_open) {
        const tw_ui ui = tw_ui_begin(sim, &own->ui, NULL);
        button(ui, "a", 1);
        own->is_open = !tw_ui_back(ui);
    }
}

TEST(the_press_that_opens_it_again_does_not_act_in_it) {
    static tw_game game;
    game = bench_game;
    game.update = update_closable;
    show_in(&game, NULL);
    tap("space escape space ");
    assert_true(state->is_open && state->times == 0);
    tap("space ");
    assert_int_equal(state->times, 1);
}

static void list_values(tw_ui ui, State *own) {
    tw_ui_column(ui, &TW_WIDGET(.width = 200));
    tw_ui_tabs(ui, &own->count, "One|Two|Three|Four", &TW_WIDGET("tabs"));
    tw_ui_slider(ui, NULL, &own->value, 0, 100, 5, &TW_WIDGET("slider"));
    tw_ui_list(ui, NULL, &own->index, "Red|Green|Blue", &TW_WIDGET("list"));
    tw_ui_row(ui, NULL);
    tw_ui_toggle(ui, "On", &own->flag, &TW_WIDGET("toggle"));
    button(ui, "beside", 1);
}

TEST(values_follow_keys_and_the_pointer_whichever_way_the_language_runs) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const char *const onward = mirrored ? "left " : "right ";
        const float quarter = mirrored ? 210 : 110;
        show(list_values);
        speak(mirrored ? "ar" : "en");
        tap(onward);
        tap(mirrored ? "down q " : "down e ");
        tap(onward);
        assert_true(state->count == 2 && state->value == 5);
        click(tw_v2(quarter + (mirrored ? -5 : 5), middle_of("tabs").y));
        click(tw_v2(quarter, middle_of("slider").y));
        click(tw_v2(quarter, middle_of("list").y));
        assert_true(state->count == 1 && state->value == 25 && state->index == 2);
        click(middle_of("toggle"));
        tap(onward);
        assert_true(state->flag && has_focus("beside"));
    }
}

static void list_dialog(tw_ui ui, State *own) {
    tw_ui_row(ui, &TW_WIDGET(.down = TW_PLACE_START));
    button(ui, "a", 1);
    own->is_open = tw_ui_button(ui, "ask", &TW_WIDGET("ask")) || own->is_open;
    if (own->is_open) {
        tw_ui_dialog(ui, "Sure?", NULL);
        button(ui, "yes", 2);
        own->is_open = !tw_ui_button(ui, "no", &TW_WIDGET("no", .starts_in_focus = true)) && !tw_ui_back(ui);
        tw_ui_end(ui);
    }
    tw_ui_end(ui);
    own->went_back = own->went_back || tw_ui_back(ui);
}

TEST(a_dialog_has_the_input_to_itself_and_gives_the_focus_back) {
    show(list_dialog);
    tap("right enter ");
    assert_true(has_focus("no"));
    click(middle_of("a"));
    tap("up up up enter ");
    assert_true(state->times == 1 && state->chosen == 2);
    tap("escape q ");
    assert_true(!state->is_open && !state->went_back && has_focus("ask"));
    tap("escape ");
    assert_true(state->went_back);
}

static void list_rows(tw_ui ui, State *own) {
    tw_ui_column(ui, &TW_WIDGET(.width = 100, .down = TW_PLACE_START));
    tw_ui_tabs(ui, &own->index, "One|Two", NULL);
    tw_ui_scroll(ui, &TW_WIDGET(.height = 88));
    for (int i = 0; i < 30 - own->count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        own->flag ? tw_ui_label(ui, name, &TW_WIDGET(name, .height = 18)) : button(ui, name, i);
    }
    tw_ui_end(ui);
    button(ui, "below", -1);
}

/* The panel starts at 22, its rows are 22 apart, and it can scroll by 30 * 22 - 4 - 88. */
static float scrolled(void) {
    return 22 - area_of("0").y;
}

TEST(keys_scroll_to_the_focus_and_each_tab_keeps_its_place) {
    show(list_rows);
    tap("down down down down down down ");
    assert_true(has_focus("5") && scrolled() == 5 * 22 + 18 - 88);
    tap("up e ");
    assert_true(state->index == 1);
    point(tw_v2(160, 60));
    feed((tw_device_event){TW_DEVICE_WHEEL, .y = 100});
    wait_ticks(1);
    assert_true(scrolled() == 568);
    point(tw_v2(160, 5));
    tap("q ");
    assert_true(state->index == 0 && scrolled() == 40);
}

TEST(the_focus_stays_near_when_its_widget_goes) {
    show(list_rows);
    tap("up up ");
    assert_true(has_focus("3"));
    state->count = 27;
    wait_ticks(2);
    assert_true(has_focus("2"));
}

TEST(a_panel_of_text_is_scrolled_by_keys_before_the_focus_leaves_it) {
    show(list_rows);
    state->flag = true;
    state->count = 24;
    tap("q q down down ");
    assert_true(scrolled() == 28);
    tap("down ");
    assert_true(scrolled() == 40 && !has_focus("below"));
    tap("down ");
    assert_true(has_focus("below"));
}

TEST(a_finger_scrolls_without_choosing_and_a_flick_coasts) {
    show(list_rows);
    for (int y = 100; y >= 50; y -= 10) {
        finger(true, tw_v2(160, (float)y));
    }
    assert_true(scrolled() == 50);
    finger(false, tw_v2(160, 40));
    wait_ticks(10);
    assert_true(scrolled() > 100);
    finger(true, tw_v2(160, 60));
    const float stopped = scrolled();
    finger(false, tw_v2(160, 60));
    wait_ticks(10);
    assert_true(scrolled() == stopped && state->times == 0);
}

TEST(the_bar_is_dragged) {
    show(list_rows);
    point(tw_v2(212, 24));
    set(TW_MOUSE_LEFT, true);
    assert_true(scrolled() == 0);
    point(tw_v2(250, 179));
    set(TW_MOUSE_LEFT, false);
    assert_true(scrolled() == 568 && state->times == 0);
}

TEST(a_cancelled_finger_and_a_lost_focus_choose_nothing) {
    show(list_keys);
    finger(true, middle_of("b"));
    feed((tw_device_event){TW_DEVICE_TOUCH, .cancelled = true});
    point(middle_of("c"));
    set(TW_MOUSE_LEFT, true);
    feed((tw_device_event){TW_DEVICE_FOCUS});
    wait_ticks(2);
    assert_int_equal(state->times, 0);
}

TEST(a_second_finger_works_a_display_while_the_first_plays) {
    ui_desc.pointer_only = true;
    show(list_display);
    finger(true, tw_v2(5, 5));
    for (int down = 1; down >= 0; down--) {
        feed((tw_device_event){TW_DEVICE_TOUCH, .finger = 1, .down = down, .x = 160, .y = 90});
        wait_ticks(1);
    }
    assert_true(state->times == 1 && state->flag);
    wait_ticks(1);
    assert_false(state->flag);
}

static void list_penned(tw_ui ui, State *own) {
    tw_ui_column(ui, NULL);
    tw_ui_row(ui, NULL);
    tw_ui_slider(ui, NULL, &own->value, 0, 1, 0, NULL);
    button(ui, "test", 1);
    tw_ui_end(ui);
    tw_ui_card(ui, &TW_WIDGET("card"));
    button(ui, "inside", 2);
}

TEST(keys_reach_what_is_beside_a_slider_or_inside_a_card) {
    show(list_penned);
    tap("down ");
    assert_true(has_focus("test"));
    tap("down right ");
    assert_true(has_focus("inside"));
    tap("left ");
    assert_true(has_focus("card"));
}

static void list_questions(tw_ui ui, State *own) {
    tw_ui_dialog(ui, own->count == 0 ? "Delete?" : "Really?", NULL);
    tw_ui_scroll(ui, NULL);
    tw_ui_label(ui, "Read this", NULL);
    tw_ui_end(ui);
    own->count += tw_ui_button(ui, "Yes", NULL);
    tw_ui_button(ui, "No", &TW_WIDGET(.starts_in_focus = !own->flag));
}

TEST(a_dialog_that_follows_another_starts_at_its_own_default) {
    show(list_questions);
    tap("up enter enter ");
    assert_int_equal(state->count, 1);
    *state = (State){.flag = true};
    tap("q enter ");
    assert_int_equal(state->count, 1);
}

static void list_levels(tw_ui ui, State *own) {
    (void)own;
    tw_ui_scroll(ui, &TW_WIDGET(.height = 40));
    for (int i = 0; i < 40; i++) {
        tw_ui_button(ui, "Level", &TW_WIDGET(i == 30 ? "next" : NULL, .starts_in_focus = i == 30));
    }
}

TEST(the_first_focus_is_scrolled_into_sight) {
    show(list_levels);
    wait_ticks(5);
    assert_true(has_focus("next") && area_of("next").y == 92);
}

static void jiggle(const tw_sim *sim, const void *own, int player, tw_commands *commands) {
    (void)own;
    (void)player;
    commands->held[0] = tw_tick(sim) % 2 == 0 ? "a" : "down";
}

TEST(a_bot_that_plays_behind_it_does_not_work_it) {
    static const tw_bot bots[] = {{"demo", jiggle}};
    static tw_game game;
    game = bench_game;
    game.bots = (tw_bot_table)TW_TABLE(bots);
    show_in(&game, list_keys);
    tw_set_bot(session.run.sim, 0, "demo");
    wait_ticks(6);
    tap("right enter ");
    assert_true(state->times == 1 && state->chosen == 2);
}

int run_input_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(a_bot_that_plays_behind_it_does_not_work_it),
        UI_TEST(the_focus_moves_by_direction_past_what_is_disabled_and_wraps_round),
        UI_TEST(a_message_that_comes_and_goes_does_not_move_the_focus),
        UI_TEST(a_click_is_a_press_and_a_release_on_one_widget),
        UI_TEST(an_interface_for_one_player_ignores_the_others),
        UI_TEST(a_display_leaves_keys_alone_and_says_when_it_has_the_pointer),
        UI_TEST(the_press_that_opens_it_again_does_not_act_in_it),
        UI_TEST(values_follow_keys_and_the_pointer_whichever_way_the_language_runs),
        UI_TEST(a_dialog_has_the_input_to_itself_and_gives_the_focus_back),
        UI_TEST(keys_scroll_to_the_focus_and_each_tab_keeps_its_place),
        UI_TEST(the_focus_stays_near_when_its_widget_goes),
        UI_TEST(a_panel_of_text_is_scrolled_by_keys_before_the_focus_leaves_it),
        UI_TEST(a_finger_scrolls_without_choosing_and_a_flick_coasts),
        UI_TEST(the_bar_is_dragged),
        UI_TEST(a_cancelled_finger_and_a_lost_focus_choose_nothing),
        UI_TEST(a_second_finger_works_a_display_while_the_first_plays),
        UI_TEST(keys_reach_what_is_beside_a_slider_or_inside_a_card),
        UI_TEST(a_dialog_that_follows_another_starts_at_its_own_default),
        UI_TEST(the_first_focus_is_scrolled_into_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

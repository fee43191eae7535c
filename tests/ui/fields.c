#include "bench.h"

#include <stdio.h>

static void list_field(tw_ui ui, State *own) {
    tw_ui_column(ui, &TW_WIDGET(.width = 200, .down = TW_PLACE_START));
    own->count += tw_ui_field(ui, NULL, own->text, sizeof own->text,
                              &TW_WIDGET("field", .keyboard = (tw_keyboard_kind)own->index));
    own->is_submitted = own->is_submitted || tw_ui_submitted(ui);
    own->flag = tw_ui_is_typing(ui);
    button(ui, "below", 1);
    own->went_back = own->went_back || tw_ui_back(ui);
}

static void edit(tw_edit_key key, bool selects) {
    feed((tw_device_event){TW_DEVICE_EDIT, .edit = key, .selects = selects});
}

static void open_with(const char *text) {
    show(list_field);
    snprintf(state->text, sizeof state->text, "%s", text);
    tap("enter ");
    assert_true(state->flag);
}

TEST(edits_and_characters_keep_their_order_within_a_tick) {
    open_with("one two");
    edit(TW_EDIT_WORD_LEFT, false);
    feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'x'});
    edit(TW_EDIT_BACKSPACE, false);
    edit(TW_EDIT_DELETE, false);
    type("T");
    assert_string_equal(state->text, "one Two");
    edit(TW_EDIT_HOME, false);
    edit(TW_EDIT_WORD_RIGHT, true);
    type("1");
    assert_string_equal(state->text, "1 Two");
    edit(TW_EDIT_SELECT_ALL, false);
    edit(TW_EDIT_BACKSPACE, false);
    wait_ticks(1);
    assert_memory_equal(state->text, (char[24]){0}, 24);
}

TEST(the_keys_that_write_do_not_act_and_escape_only_closes_the_field) {
    open_with("");
    tap("s space down x escape ");
    assert_true(!state->flag && !state->went_back && !state->is_submitted && has_focus("field"));
    tap("enter enter ");
    assert_true(!state->flag && state->is_submitted);
    tap("enter tab ");
    assert_true(!state->flag && has_focus("below") && state->times == 0);
}

TEST(backspace_takes_one_whole_character_whether_it_comes_as_a_key_an_edit_or_both) {
    open_with("abe\xCC\x81\xF0\x9F\x87\xAF\xF0\x9F\x87\xB5");
    tap("backspace ");
    assert_string_equal(state->text, "abe\xCC\x81");
    edit(TW_EDIT_BACKSPACE, false);
    tap("backspace ");
    assert_string_equal(state->text, "ab");
}

TEST(the_left_arrow_goes_onward_in_a_text_that_runs_from_the_right) {
    open_with("אבג");
    edit(TW_EDIT_HOME, false);
    edit(TW_EDIT_LEFT, false);
    type("ד");
    assert_string_equal(state->text, "אדבג");
}

TEST(a_paste_stops_at_the_first_character_that_does_not_fit_and_its_lines_are_joined) {
    open_with("");
    feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = 'a'});
    edit(TW_EDIT_ENTER, false);
    type("1234567890123456789語!");
    assert_string_equal(state->text, "a 1234567890123456789");
    assert_true(state->flag);
}

TEST(a_field_for_a_number_takes_no_letters) {
    open_with("");
    state->index = TW_KEYBOARD_NUMBER;
    type("-1a2.5é");
    assert_string_equal(state->text, "-12.5");
}

static tw_vec2 after(const char *start) {
    return tw_v2(area_of("field").x + 3 + tw_measure_text(session.run.sim, &TW_TEXT(), "%s", start).x, 9);
}

TEST(the_mouse_places_the_caret_drags_a_selection_and_picks_a_word) {
    show(list_field);
    snprintf(state->text, sizeof state->text, "%s", "red green blue");
    click(after("re"));
    type("-");
    assert_string_equal(state->text, "re-d green blue");
    wait_ticks(30);
    point(after("r"));
    set(TW_MOUSE_LEFT, true);
    point(after("re-d"));
    set(TW_MOUSE_LEFT, false);
    type("ed");
    assert_string_equal(state->text, "red green blue");
    wait_ticks(30);
    click(after("red gr"));
    tap("mouse_left ");
    type("and");
    assert_string_equal(state->text, "red and blue");
    click(middle_of("below"));
    assert_true(!state->flag && state->times == 1);
}

TEST(a_pad_types_with_keys_on_screen) {
    show(list_field);
    tap("pad_a pad_right pad_a pad_down pad_a pad_a pad_b ");
    assert_string_equal(state->text, "BL");
    tap("pad_start q ");
    assert_true(state->is_submitted && !state->flag && has_focus("field"));
}

TEST(what_an_input_method_commits_with_a_click_goes_where_the_caret_was) {
    open_with("a");
    const tw_vec2 places[] = {after(""), middle_of("below")};
    for (int i = 0; i < 2; i++) {
        point(places[i]);
        feed((tw_device_event){TW_DEVICE_TEXT, .codepoint = (uint32_t)('1' + i)});
        tap("mouse_left ");
    }
    assert_string_equal(state->text, "2a1");
    assert_false(state->flag);
}

static void list_chat(tw_ui ui, State *own) {
    tw_ui_field(ui, NULL, own->text, sizeof own->text, &TW_WIDGET("field", .down = TW_PLACE_END));
    if (tw_key_pressed(ui.sim, TW_KEY_ENTER)) {
        tw_ui_start_typing(ui);
    }
    own->count += !tw_ui_is_typing(ui) && tw_pressed(ui.sim, 0, "start");
}

TEST(a_key_opens_a_chat_and_neither_press_is_the_game_s) {
    ui_desc.pointer_only = true;
    show(list_chat);
    tap("enter ");
    type("hi");
    tap("enter ");
    type("!");
    assert_string_equal(state->text, "hi");
    assert_int_equal(state->count, 0);
}

TEST(the_keys_on_screen_keep_clear_of_their_field) {
    show(list_chat);
    tap("pad_a ");
    click(tw_v2(72, 8));
    assert_string_equal(state->text, "1");
}

int run_field_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(edits_and_characters_keep_their_order_within_a_tick),
        UI_TEST(the_keys_that_write_do_not_act_and_escape_only_closes_the_field),
        UI_TEST(backspace_takes_one_whole_character_whether_it_comes_as_a_key_an_edit_or_both),
        UI_TEST(the_left_arrow_goes_onward_in_a_text_that_runs_from_the_right),
        UI_TEST(a_paste_stops_at_the_first_character_that_does_not_fit_and_its_lines_are_joined),
        UI_TEST(a_field_for_a_number_takes_no_letters),
        UI_TEST(the_mouse_places_the_caret_drags_a_selection_and_picks_a_word),
        UI_TEST(a_pad_types_with_keys_on_screen),
        UI_TEST(what_an_input_method_commits_with_a_click_goes_where_the_caret_was),
        UI_TEST(a_key_opens_a_chat_and_neither_press_is_the_game_s),
        UI_TEST(the_keys_on_screen_keep_clear_of_their_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "bench.h"

static void box(tw_ui ui, const char *name, float width, float height) {
    tw_ui_space(ui, &TW_WIDGET(name, width, height));
}

static void list_panel(tw_ui ui, State *own) {
    (void)own;
    tw_ui_panel(ui, &TW_WIDGET("panel"));
    tw_ui_row(ui, &TW_WIDGET("row"));
    box(ui, "a", 30, 20);
    box(ui, "b", 50, 10);
    tw_ui_end(ui);
    tw_ui_button(ui, "OK", &TW_WIDGET("ok"));
    tw_ui_end(ui);
}

TEST(groups_size_to_their_content_and_stand_in_the_middle) {
    show(list_panel);
    assert_area("panel", 110, 61, 100, 58);
    assert_area("a", 118, 69, 30, 20);
    assert_area("b", 152, 74, 50, 10);
    assert_area("ok", 118, 93, 84, 18);
}

TEST(a_language_that_runs_from_the_right_mirrors_rows) {
    show(list_panel);
    speak("ar");
    assert_area("a", 172, 69, 30, 20);
    assert_area("b", 118, 74, 50, 10);
}

static void list_anchors(tw_ui ui, State *own) {
    (void)own;
    tw_ui_space(ui,
                &TW_WIDGET("corner", 20, 10, .across = TW_PLACE_END, .down = TW_PLACE_END, .offset = {4, 6}));
    tw_ui_space(ui, &TW_WIDGET("middle", 20, 10, .offset = {30, -40}));
    tw_ui_row(ui, &TW_WIDGET("bar", .across = TW_PLACE_FILL, .down = TW_PLACE_START, .offset = {10, 0},
                             .direction = TW_LEFT_TO_RIGHT));
    box(ui, "fixed", 22, 8);
    tw_ui_space(ui, &TW_WIDGET("one", .height = 8, .grow = 1));
    tw_ui_space(ui, &TW_WIDGET("two", .height = 8, .grow = 2));
    tw_ui_end(ui);
}

TEST(anchors_hold_to_the_safe_area_and_what_is_left_goes_to_those_that_grow) {
    show(list_anchors);
    assert_area("corner", 296, 164, 20, 10);
    assert_area("middle", 180, 45, 20, 10);
    assert_area("one", 36, 0, 90, 8);
    assert_area("two", 130, 0, 180, 8);
    speak("ar");
    assert_area("corner", 4, 164, 20, 10);
    assert_area("middle", 180, 45, 20, 10);
    assert_area("fixed", 10, 0, 22, 8);
    tw_mapper_set_safe_area(&session.local.mapper, (tw_rect){-40, 0, 400, 180});
    wait_ticks(1);
    assert_area("corner", -36, 164, 20, 10);
}

static void list_grid(tw_ui ui, State *own) {
    (void)own;
    tw_ui_grid(ui, 2, &TW_WIDGET("grid", .across = TW_PLACE_START, .down = TW_PLACE_START));
    box(ui, "a", 10, 10);
    box(ui, "b", 40, 20);
    box(ui, "c", 30, 6);
    tw_ui_end(ui);
}

TEST(a_grid_s_column_is_as_wide_as_its_widest) {
    show(list_grid);
    assert_area("grid", 0, 0, 74, 30);
    assert_area("a", 10, 5, 10, 10);
    assert_area("b", 34, 0, 40, 20);
    assert_area("c", 0, 24, 30, 6);
}

static const char sentence[] = "Several words that need more than one line of a narrow panel";

static void list_paragraph(tw_ui ui, State *own) {
    (void)own;
    tw_ui_column(ui, &TW_WIDGET(.width = 120));
    tw_ui_row(ui, NULL);
    box(ui, "icon", 16, 16);
    tw_ui_label(ui, sentence, &TW_WIDGET("text"));
    tw_ui_end(ui);
    tw_ui_row(ui, NULL);
    tw_ui_button(ui, "Yes", &TW_WIDGET("yes"));
}

TEST(a_label_wraps_in_the_room_that_is_left_and_a_button_suits_its_translation) {
    show(list_paragraph);
    const tw_sim *sim = session.run.sim;
    const float height = tw_measure_text(sim, &TW_TEXT(.wrap = 100), "%s", sentence).y;
    assert_true(height >= 30 && area_of("text").height == height && area_of("text").width == 100);
    assert_true(area_of("yes").width == tw_measure_text(sim, &TW_TEXT(), "Yes").x + 12);
    speak("ar");
    assert_true(area_of("yes").width == 120);
}

static void list_long(tw_ui ui, State *own) {
    (void)own;
    tw_ui_panel(ui, &TW_WIDGET("panel"));
    tw_ui_button(ui, "Top", NULL);
    tw_ui_scroll(ui, &TW_WIDGET("scroll"));
    for (int i = 0; i < 40; i++) {
        tw_ui_button(ui, "Row", NULL);
    }
}

TEST(a_scrolling_panel_gives_way_so_that_the_rest_fits_the_screen) {
    show(list_long);
    assert_true(area_of("panel").height == 180 && area_of("scroll").height == 180 - 16 - 22);
}

static void list_too_much(tw_ui ui, State *own) {
    for (int i = 0; i < own->count; i++) {
        own->flag ? tw_ui_row(ui, NULL) : tw_ui_space(ui, NULL);
    }
    for (int i = 0; own->flag && i < own->count; i++) {
        tw_ui_end(ui);
    }
    button(ui, "after", 1);
}

TEST(what_passes_a_limit_is_left_out_with_one_warning) {
    show(list_too_much);
    state->flag = true;
    state->count = 40;
    assert_warns_once(wait_ticks(1), "nest more than 15 deep");
    click(middle_of("after"));
    assert_int_equal(state->chosen, 1);
    state->flag = false;
    state->count = TW_MAX_WIDGETS + 1;
    assert_warns_once(wait_ticks(1), "has 20000 widgets");
}

static void list_tight(tw_ui ui, State *own) {
    (void)own;
    tw_ui_panel(
        ui, &TW_WIDGET("panel", 100, .across = TW_PLACE_START, .down = TW_PLACE_START, .offset = {0, 30}));
    tw_ui_row(ui, NULL);
    for (int i = 0; i < 6; i++) {
        tw_ui_button(ui, "Button", &TW_WIDGET(i == 5 ? "sixth" : NULL));
    }
    tw_ui_end(ui);
    tw_ui_row(ui, NULL);
    tw_ui_space(ui, &TW_WIDGET(.grow = 1, .max_width = 10));
    tw_ui_space(ui, &TW_WIDGET("rest", .grow = 1));
    tw_ui_end(ui);
    tw_ui_row(ui, &TW_WIDGET(.justify = TW_PLACE_FILL));
    tw_ui_button(ui, "i", &TW_WIDGET("half"));
    tw_ui_button(ui, "www", NULL);
    tw_ui_end(ui);
    for (int i = 0; i < 16; i++) {
        tw_ui_button(ui, "Row", &TW_WIDGET(i == 15 ? "last" : NULL));
    }
}

TEST(nothing_leaves_its_frame_or_the_screen_when_room_is_short) {
    show(list_tight);
    assert_area("panel", 0, 30, 100, 150);
    assert_true(area_of("sixth").x + area_of("sixth").width == 92);
    assert_true(area_of("rest").width == 70 && area_of("half").width == 40);
    tap("up ");
    assert_area("last", 8, 154, 84, 18);
}

static void list_log(tw_ui ui, State *own) {
    tw_ui_scroll(ui, &TW_WIDGET(.width = 100, .height = 40, .starts_at_end = true));
    for (int i = 0; i <= own->count; i++) {
        tw_ui_label(ui, "Line", &TW_WIDGET(i == own->count ? "last" : NULL));
    }
}

TEST(a_log_in_half_of_the_screen_stays_at_its_end_as_it_grows) {
    ui_desc.area = (tw_rect){160, 0, 160, 180};
    show(list_log);
    for (state->count = 5; state->count < 8; state->count++) {
        wait_ticks(1);
        assert_area("last", 190, 100, 100, 10);
    }
    tap("up ");
    assert_area("last", 190, 128, 100, 10);
}

int run_layout_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(groups_size_to_their_content_and_stand_in_the_middle),
        UI_TEST(a_language_that_runs_from_the_right_mirrors_rows),
        UI_TEST(anchors_hold_to_the_safe_area_and_what_is_left_goes_to_those_that_grow),
        UI_TEST(a_grid_s_column_is_as_wide_as_its_widest),
        UI_TEST(a_label_wraps_in_the_room_that_is_left_and_a_button_suits_its_translation),
        UI_TEST(a_scrolling_panel_gives_way_so_that_the_rest_fits_the_screen),
        UI_TEST(what_passes_a_limit_is_left_out_with_one_warning),
        UI_TEST(nothing_leaves_its_frame_or_the_screen_when_room_is_short),
        UI_TEST(a_log_in_half_of_the_screen_stays_at_its_end_as_it_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

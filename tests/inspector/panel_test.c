#define TW_NO_MAIN
#include "driver.h"

#include "queries/edits.h"

typedef enum Pose { STANDING, RUNNING, RUNNING_FAST, FALLEN } Pose;

typedef struct Hero {
    int32_t health;
    float speed;
    Pose pose;
    bool is_lucky;
    uint8_t keys;
    char name[10];
} Hero;

typedef struct Enemy {
    int32_t health, heat;
} Enemy;

typedef struct State {
    Hero hero;
    TW_POOL(Enemy, 16) enemies;
    int32_t clock, heard;
} State;

static void start(tw_sim *sim) {
    ((State *)tw_state(sim))->hero = (Hero){9, 2.5f, RUNNING, .keys = 250, .name = "Ada"};
}

/* The hero loses three health in ticks 30, 60 and 90, and an enemy comes in ticks 10, 20 and so on. */
static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->clock++;
    if (state->clock % 30 == 0) {
        state->hero.health -= 3;
    }
    if (state->clock % 10 == 0 && state->clock <= 130) {
        *(Enemy *)tw_pool_take(sim, &state->enemies) = (Enemy){state->clock};
    }
    for (int key = 1; key <= TW_MOUSE_FORWARD; key++) {
        state->heard += tw_key_pressed(sim, (tw_control)key) + tw_key_released(sim, (tw_control)key);
    }
    state->heard += (int32_t)strlen(tw_typed(sim));
}

TW_GAME(State, .title = "Test", .width = 320, .height = 180, .start = start, .update = update,
        .name = "panel")

static tw_game game;

static void open_at(int ticks) {
    game = *tw_this_game();
    game.internal.fields = &tw_this_fields;
    open_inspector(&game, (tw_flags){0}, ticks);
}

static State state(void) {
    return *(State *)tw_state(app.session.run.sim);
}

TEST(arrows_walk_open_and_close_the_tree) {
    open_at(100);
    int closed = row_count();
    assert_string_equal(tw_selection(inspector()), "hero");
    tap(TW_KEY_RIGHT);
    assert_int_equal(row_count(), closed + 6);
    tap(TW_KEY_RIGHT);
    tap(TW_KEY_DOWN);
    assert_string_equal(tw_selection(inspector()), "hero.speed");
    tap(TW_KEY_LEFT);
    assert_string_equal(tw_selection(inspector()), "hero");
    tap(TW_KEY_LEFT);
    assert_int_equal(row_count(), closed);
    close_app();
}

TEST(a_search_takes_words_in_any_order_whole_numbers_and_a_path) {
    open_at(130);
    type("/ENEM heal");
    assert_int_equal(row_count(), 13);
    assert_string_equal(path_at(12), "enemies[12].health");
    type(" 1");
    assert_int_equal(row_count(), 1);
    assert_string_equal(path_at(0), "enemies[1].health");
    tap_with(TW_KEY_LEFT_CTRL, TW_KEY_A);
    type("heal hero");
    assert_string_equal(path_at(0), "hero.health");
    tap_with(TW_KEY_LEFT_CTRL, TW_KEY_A);
    type("enemies[ 12 ].heat");
    assert_int_equal(row_count(), 1);
    type("x");
    assert_int_equal(row_count(), 0);
    tap(TW_KEY_BACKSPACE);
    tap(TW_KEY_ESCAPE);
    assert_string_equal(tw_selection(inspector()), "enemies[12].heat");
    assert_true(selection_shows());
    close_app();
}

TEST(results_and_the_selection_follow_a_seek) {
    open_at(100);
    type("/enem heat");
    seek(35);
    settle();
    assert_int_equal(row_count(), 3);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_ESCAPE);
    tap(TW_KEY_HOME);
    assert_false(selection_shows());
    tap(TW_KEY_END);
    assert_string_equal(path_at(inspector()->tree.cursor), "enemies[2].heat");
    tw_timeline_swap(&app, &game, NULL, NULL);
    settle();
    assert_string_equal(path_at(inspector()->tree.cursor), "enemies[2].heat");
    close_app();
}

TEST(typing_reaches_neither_the_game_nor_the_timeline) {
    open_at(100);
    tap(TW_KEY_P);
    type("/p.,-=l[]toigj \xC3\xA9z");
    tap(TW_KEY_LEFT);
    tap(TW_KEY_BACKSPACE);
    tap(TW_KEY_HOME);
    tap(TW_KEY_DELETE);
    assert_string_equal(inspector()->search_box.text, ".,-=l[]toigj z");
    tap(TW_KEY_ESCAPE);
    type("z ");
    frame(5);
    assert_int_equal(now(), 105);
    assert_int_equal(state().heard, 0);
    tap(TW_KEY_ESCAPE);
    type("z");
    frame(1);
    assert_int_equal(state().heard, 3);
    close_app();
}

TEST(a_key_that_the_game_holds_is_released_to_it) {
    open_at(10);
    tap(TW_KEY_T);
    hold(TW_KEY_LEFT, true);
    frame(1);
    type("/");
    hold(TW_KEY_LEFT, false);
    frame(1);
    assert_int_equal(state().heard, 2);
    close_app();
}

TEST(marks_show_what_the_last_tick_changed_however_it_was_reached) {
    open_at(100);
    seek(60);
    settle();
    assert_contains(marked_rows(), "hero enemies clock ");
    tap(TW_KEY_RIGHT);
    assert_contains(marked_rows(), "hero.health enemies clock ");
    tap(TW_KEY_COMMA);
    assert_memory_equal(marked_rows(), "clock ", 6);
    tap(TW_KEY_HOME);
    assert_string_equal(marked_rows(), "");
    close_app();
}

TEST(a_typed_value_is_set_and_a_wrong_one_is_explained_in_place) {
    open_at(100);
    go_to("hero.keys");
    tap(TW_KEY_ENTER);
    type("300");
    tap(TW_KEY_ENTER);
    assert_contains(inspector()->editor.error, "255");
    assert_int_equal(state().hero.keys, 250);
    tap(TW_KEY_BACKSPACE);
    assert_string_equal(inspector()->editor.error, "");
    tap(TW_KEY_ENTER);
    assert_int_equal(state().hero.keys, 30);
    tap(TW_KEY_ENTER);
    type("7");
    tap(TW_KEY_ESCAPE);
    tap(TW_KEY_DOWN);
    tap(TW_KEY_ENTER);
    type("\"Grace\"");
    tap(TW_KEY_ENTER);
    seek(20);
    seek(100);
    assert_int_equal(state().hero.keys, 30);
    assert_string_equal(state().hero.name, "Grace");
    close_app();
}

TEST(a_click_flips_a_bool_and_an_enum_offers_its_constants) {
    open_at(10);
    go_to("hero.is_lucky");
    click(selected_value());
    assert_true(state().hero.is_lucky);
    tap(TW_KEY_UP);
    click(selected_value());
    tw_rect last = inspector()->layout.choices;
    click(tw_take_bottom(&last, 4));
    assert_int_equal(state().hero.pose, FALLEN);
    tap(TW_KEY_ENTER);
    tap(TW_KEY_UP);
    tap(TW_KEY_ENTER);
    assert_int_equal(state().hero.pose, RUNNING_FAST);
    tap(TW_KEY_ENTER);
    type("sta");
    tap(TW_KEY_ENTER);
    assert_int_equal(state().hero.pose, STANDING);
    close_app();
}

static void drag_value(float pixels) {
    tw_vec2 at = tw_rect_center(selected_value());
    point_at(at);
    hold(TW_MOUSE_LEFT, true);
    for (int step = 1; step <= 3; step++) {
        point_at(tw_v2(at.x + pixels * (float)step / 3, at.y));
        show();
    }
    hold(TW_MOUSE_LEFT, false);
    settle();
}

TEST(dragging_a_number_makes_one_edit_and_stops_at_its_types_limits) {
    open_at(10);
    go_to("hero.speed");
    drag_value(-30);
    assert_true(state().hero.speed == 1.5f);
    assert_int_equal(tw_edit_count(&app.timeline->rewinder), 1);
    tap_with(TW_KEY_RIGHT_SHIFT, TW_KEY_RIGHT);
    assert_true(state().hero.speed == 1.51f);
    go_to("hero.keys");
    drag_value(90);
    assert_int_equal(state().hero.keys, 255);
    close_app();
}

TEST(back_and_next_go_by_the_selected_field_or_by_a_condition) {
    open_at(100);
    go_to("hero.health");
    type("b");
    assert_int_equal(now(), 90);
    click(inspector()->layout.buttons[TW_ACT_BACK]);
    type("bb");
    assert_int_equal(now(), 30);
    type("b");
    assert_contains(inspector()->message, "never changes before");
    type("e<= zero");
    tap(TW_KEY_ENTER);
    assert_contains(inspector()->condition_error.error.message, "zero");
    tap_with(TW_KEY_LEFT_CTRL, TW_KEY_BACKSPACE);
    type("0");
    tap(TW_KEY_ENTER);
    assert_int_equal(now(), 90);
    tap(TW_KEY_ESCAPE);
    hold(TW_KEY_B, true);
    tap(TW_KEY_ESCAPE);
    assert_int_equal(now(), 90);
    close_app();
}

static bool card_has(const char *text) {
    const tw_buffer *lines = &inspector()->card.lines;
    for (size_t at = 0; at < lines->size; at += strlen((const char *)lines->bytes + at) + 1) {
        if (strstr((const char *)lines->bytes + at, text) != NULL) {
            return true;
        }
    }
    return false;
}

TEST(why_goes_to_the_last_change_and_shows_its_values_or_says_that_it_cannot) {
    tw_error error;
    open_at(80);
    go_to("hero.health");
    type("y");
    if (tw_why_is_available(&error)) {
        assert_int_equal(now(), 60);
        assert_true(card_has("6 -> 3"));
        tap(TW_KEY_ESCAPE);
        assert_true(inspector()->layout.card.width == 0);
    } else {
        assert_string_equal(inspector()->message, error.message);
    }
    close_app();
}

TEST(pins_outlast_the_panel_and_a_click_on_one_selects_its_field) {
    open_at(100);
    go_to("hero.health");
    type("wc");
    go_to("clock");
    tap(TW_KEY_F2);
    assert_true(app.timeline->overlay.lanes.height > 0);
    tap(TW_KEY_F1);
    assert_true(inspector()->layout.watches.width > 0);
    tap(TW_KEY_F1);
    click(inspector()->watches[0].area);
    assert_string_equal(tw_selection(inspector()), "hero.health");

    tw_rect lanes = app.timeline->overlay.lanes;
    point_at(tw_v2(tw_track_x(&app.timeline->overlay, 75), tw_rect_center(lanes).y));
    while (tw_plots_work(inspector()->plots, TW_UNHURRIED)) {
    }
    show();
    assert_string_equal(app.timeline->overlay.hint, "3  at tick 75");
    tap(TW_MOUSE_LEFT);
    assert_int_equal(now(), 75);
    click(inspector()->lanes[0].cross);
    click(inspector()->watches[0].cross);
    tap(TW_KEY_P);
    tap(TW_KEY_F1);
    assert_false(tw_overlay_has_content(app.timeline));
    close_app();
}

TEST(the_panel_moves_resizes_and_scrolls) {
    open_at(130);
    go_to("enemies[12].heat");
    type("s");
    assert_true(inspector()->layout.panel.x == 10);
    point_at(tw_rect_center(inspector()->layout.edge));
    hold(TW_MOUSE_LEFT, true);
    point_at(tw_v2(510, 100));
    hold(TW_MOUSE_LEFT, false);
    show();
    assert_true(inspector()->layout.panel.width == 500);
    assert_true(inspector()->scroll > 0);
    point_at(tw_v2(100, 100));
    send((tw_device_event){TW_DEVICE_WHEEL, .y = -20});
    show();
    assert_int_equal(inspector()->scroll, 0);
    close_app();
}

TEST(a_report_stays_until_it_is_dismissed_and_the_game_never_hears_that) {
    open_at(10);
    tap(TW_KEY_P);
    tap(TW_KEY_F1);
    tw_timeline_report(&app, "Carried over", "hero.mood is new");
    show();
    assert_true(app.timeline->overlay.notice.width > 0);
    tap(TW_KEY_ESCAPE);
    frame(1);
    assert_false(tw_overlay_has_content(app.timeline));
    assert_int_equal(state().heard, 0);
    close_app();
}

TEST(the_menu_and_the_keys_restart_the_game) {
    open_at(50);
    tap(TW_KEY_F6);
    assert_int_equal(state().clock, 50);
    click(app.timeline->overlay.buttons[TW_DO_MORE]);
    click(app.timeline->overlay.buttons[TW_DO_RESTART]);
    assert_int_equal(tw_rewinder_length(&app.timeline->rewinder), 0);
    close_app();
}

TEST(a_steady_frame_allocates_nothing_with_the_panel_a_watch_and_a_plot) {
    open_at(200);
    go_to("clock");
    type("wc");
    while (tw_plots_work(inspector()->plots, TW_UNHURRIED)) {
    }
    tap(TW_KEY_P);
    uint64_t before = 0;
    for (int i = 0; i < 8; i++) {
        before = i == 3 ? tw_memory_used().allocations : before;
        frame(5);
        show();
    }
    assert_int_equal(tw_memory_used().allocations, before);
    close_app();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_walk_open_and_close_the_tree),
        cmocka_unit_test(a_search_takes_words_in_any_order_whole_numbers_and_a_path),
        cmocka_unit_test(results_and_the_selection_follow_a_seek),
        cmocka_unit_test(typing_reaches_neither_the_game_nor_the_timeline),
        cmocka_unit_test(a_key_that_the_game_holds_is_released_to_it),
        cmocka_unit_test(marks_show_what_the_last_tick_changed_however_it_was_reached),
        cmocka_unit_test(a_typed_value_is_set_and_a_wrong_one_is_explained_in_place),
        cmocka_unit_test(a_click_flips_a_bool_and_an_enum_offers_its_constants),
        cmocka_unit_test(dragging_a_number_makes_one_edit_and_stops_at_its_types_limits),
        cmocka_unit_test(back_and_next_go_by_the_selected_field_or_by_a_condition),
        cmocka_unit_test(why_goes_to_the_last_change_and_shows_its_values_or_says_that_it_cannot),
        cmocka_unit_test(pins_outlast_the_panel_and_a_click_on_one_selects_its_field),
        cmocka_unit_test(the_panel_moves_resizes_and_scrolls),
        cmocka_unit_test(a_report_stays_until_it_is_dismissed_and_the_game_never_hears_that),
        cmocka_unit_test(the_menu_and_the_keys_restart_the_game),
        cmocka_unit_test(a_steady_frame_allocates_nothing_with_the_panel_a_watch_and_a_plot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

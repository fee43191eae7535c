#include "bench.h"

enum { SWORD = 1, HAT = 2 };

static void slot(tw_ui ui, State *own, const char *name, int32_t number, uint32_t accepts) {
    tw_ui_drop drop;
    tw_ui_picture(ui, NULL, 0, &TW_WIDGET(name, 30, .accepts = accepts));
    if (tw_ui_dropped(ui, &drop)) {
        own->drop = drop;
        own->dropped_on = number;
        own->count++;
    }
}

static void list_slots(tw_ui ui, State *own) {
    tw_ui_row(ui, NULL);
    tw_ui_scroll(ui, &TW_WIDGET(.height = 60));
    own->times += tw_ui_card(ui, &TW_WIDGET("sword", 30, 30, .drags_as = SWORD, .payload = 7));
    tw_ui_end(ui);
    tw_ui_picture(ui, NULL, 0, &TW_WIDGET("hat", 30, .drags_as = HAT, .payload = 9, .tooltip = "A hat"));
    tw_ui_space(ui, &TW_WIDGET(.height = 100));
    tw_ui_end(ui);
    slot(ui, own, "head", 1, HAT);
    slot(ui, own, "hand", 2, SWORD | HAT);
    tw_ui_end(ui);
    own->went_back = own->went_back || tw_ui_back(ui);
}

static void drag(const char *from, const char *to) {
    point(middle_of(from));
    set(TW_MOUSE_LEFT, true);
    point(middle_of(to));
    set(TW_MOUSE_LEFT, false);
}

static void assert_dropped(int32_t on, uint32_t kind, int32_t payload) {
    assert_int_equal(state->count, 1);
    assert_true(state->dropped_on == on && state->drop.kind == kind && state->drop.payload == payload);
}

TEST(the_mouse_drops_only_on_what_accepts_the_kind_and_a_drag_is_no_click) {
    show(list_slots);
    drag("sword", "head");
    assert_int_equal(state->count, 0);
    drag("sword", "hand");
    assert_dropped(2, SWORD, 7);
    assert_int_equal(state->times, 0);
    click(middle_of("sword"));
    assert_int_equal(state->times, 1);
}

TEST(what_is_no_button_can_also_be_moved_by_two_clicks) {
    show(list_slots);
    click(tw_v2(middle_of("hat").x, area_of("hat").y + 5));
    click(middle_of("head"));
    assert_dropped(1, HAT, 9);
}

TEST(a_pad_carries_among_those_that_accept_and_can_put_it_back) {
    show(list_slots);
    tap("pad_x pad_right pad_b ");
    assert_true(state->count == 0 && !state->went_back && has_focus("sword"));
    tap("pad_x pad_right pad_a ");
    assert_dropped(2, SWORD, 7);
}

TEST(a_finger_drags_across_a_scrolling_panel_and_along_it_only_after_resting) {
    show(list_slots);
    const tw_vec2 from = middle_of("sword");
    const tw_vec2 to = middle_of("hand");
    for (int rests = 0; rests < 2; rests++) {
        finger(true, from);
        wait_ticks(rests * 20);
        finger(true, tw_v2(from.x, from.y + 10));
        finger(true, to);
        finger(false, to);
        assert_int_equal(state->count, rests);
    }
    state->count = 0;
    finger(true, from);
    finger(true, to);
    finger(false, to);
    assert_dropped(2, SWORD, 7);
}

int run_drag_tests(void) {
    const struct CMUnitTest tests[] = {
        UI_TEST(the_mouse_drops_only_on_what_accepts_the_kind_and_a_drag_is_no_click),
        UI_TEST(what_is_no_button_can_also_be_moved_by_two_clicks),
        UI_TEST(a_pad_carries_among_those_that_accept_and_can_put_it_back),
        UI_TEST(a_finger_drags_across_a_scrolling_panel_and_along_it_only_after_resting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

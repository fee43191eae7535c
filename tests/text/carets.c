#include "desk.h"

/* `expected` has the caret's place at each offset that starts a grapheme, and at the end. */
static void check_carets(tw_text_desc style, const char *text, const char *expected) {
    tw_buffer places = {0};
    for (int32_t at = 0, before = -1; at != before; before = at, at = tw_next_character(text, at, 1)) {
        const tw_rect caret = tw_caret_area(sim, &style, text, at);
        tw_buffer_print(&places, caret.y != 0 ? "%g,%g " : "%g ", caret.x, caret.y);
        assert_true(caret.width == 0 && caret.height == 10);
        assert_int_equal(tw_caret_at(sim, &style, text, tw_v2(caret.x + 0.4f, caret.y + 9)), at);
    }
    assert_string_equal(tw_buffer_text(&places), expected);
    tw_buffer_free(&places);
}

TEST(each_offset_has_a_place_of_its_own) {
    desk_open_scripts();
    check_carets(SMALL(PLAIN), "", "0 ");
    check_carets(SMALL(.markup = true), "AVA\u0301fi", "0 5 12 18 20.5 23 ");
    check_carets(SMALL(PLAIN), "אב", "13 8 0 ");
    check_carets(SMALL(PLAIN), "Aאב", "0 6 14 19 ");
    check_carets(SMALL(PLAIN), "אAAב", "25 20 14 8 0 ");
    check_carets(SMALL(.position = {50, 0}, .align = TW_ALIGN_RIGHT), "A\r\n\nAA",
                 "44 50 50,10 38,20 44,20 50,20 ");
    check_carets(SMALL(PLAIN), "A\u2028A\u2029", "0 6 0,10 6,10 0,20 ");
    check_carets(SMALL(.wrap = 14), "AA AAA", "0 6 12 0,10 6,10 0,20 6,20 ");
    check_carets(SMALL(.font = TW_BUILT_IN_FONT), "Hi", "0 5 7 ");
    assert_int_equal(tw_caret_at(sim, &SMALL(PLAIN), "A\nAA", tw_v2(1e30f, 1e30f)), 4);
    assert_int_equal(tw_caret_at(sim, &SMALL(PLAIN), "אב", tw_v2(-5, -99)), 4);
    assert_near(tw_caret_area(sim, &SMALL(PLAIN), "אב", 3).x, 8, 0);
    assert_near(tw_caret_area(sim, &SMALL(PLAIN), "A", 99).x, 6, 0);
}

static const char *selected(const char *text, int32_t from, int32_t to, int capacity) {
    static char list[128];
    tw_rect areas[4];
    const int count = tw_selection_areas(sim, &SMALL(PLAIN), text, from, to, areas, capacity);
    list[0] = '\0';
    for (int i = 0; i < count; i++) {
        sprintf(list + strlen(list), "%g-%g,%g ", areas[i].x, areas[i].x + areas[i].width, areas[i].y);
    }
    return list;
}

TEST(a_selection_across_directions_has_several_parts) {
    desk_open_scripts();
    assert_string_equal(selected("Aאב", 0, 3, 4), "0-6,0 14-19,0 ");
    assert_string_equal(selected("Aאב", 3, 0, 1), "0-6,0 ");
    assert_string_equal(selected("Aאב", 0, 5, 4), "0-19,0 ");
    assert_string_equal(selected("AA\nAA", 1, 4, 4), "6-12,0 0-6,10 ");
    assert_string_equal(selected("AA", 1, 1, 4), "");
}

/* Its stops are marked with bars. */
static void check_stops(int32_t (*next)(const char *, int32_t, int), int step, const char *marked) {
    char text[128] = "";
    int32_t stops[32];
    int count = 0;
    for (int32_t length = 0; *marked != '\0'; marked++) {
        stops[count] = length;
        count += *marked == '|';
        text[length] = (char)(*marked != '|' ? *marked : '\0');
        length += *marked != '|';
    }
    for (int i = 0; i < count; i++) {
        assert_int_equal(next(text, stops[i], step), stops[tw_clamp_int(i + step, 0, count - 1)]);
    }
}

TEST(the_caret_moves_by_whole_characters_and_words) {
    for (int step = -1; step <= 1; step += 2) {
        check_stops(tw_next_character, step,
                    "|a|e\u0301|\r\n|\n|🇯🇵|🇧🇷|👩🏽\u200d🚀|क्षि|น้ำ|\xff|");
    }
    check_stops(tw_next_word, 1, "|Don't|, 'go|'\n x_1| 東京|の|タワー|!|");
    check_stops(tw_next_word, -1, "| |Don't, '|go'\n |x_1 |東京|の|タワー!|");
    assert_int_equal(tw_next_character("é", 1, -1), 0);
    assert_int_equal(tw_next_character("é", 9, 1), 2);
    assert_int_equal(tw_direction_of("12 (אb"), TW_RIGHT_TO_LEFT);
    assert_int_equal(tw_direction_of("\u2067א\u2069b"), TW_LEFT_TO_RIGHT);
    assert_int_equal(tw_direction_of("12!"), TW_DIRECTION_AUTO);
}

int test_carets(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(each_offset_has_a_place_of_its_own),
        DESK_TEST(a_selection_across_directions_has_several_parts),
        DESK_TEST(the_caret_moves_by_whole_characters_and_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

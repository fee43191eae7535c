/* What `update` can see, which must be the same on every target. Nothing here draws. */
#include "desk.h"

#include <tickwell/internal/marked_text.h>

#include "formats/fonts/shaper.h"

TEST(letters_join_ligate_and_take_their_languages_forms) {
    desk_open_scripts();
    assert_string_equal(tw_shaper_version(), "6.0.0");
    assert_width("ب ب", 2300, PLAIN);
    assert_width("ببب", 400 + 300 + 700, PLAIN);
    assert_width("ب\u200cب", 2000, PLAIN);
    assert_width("fi", 500, PLAIN);
    assert_width("Ai", 950, .language = "tr");
    assert_width("Ai", 900, .language = "en");
    assert_width("A\u0301\u0301V", 1300, PLAIN);
    assert_width("👩\u200d🚀", 1100, PLAIN);
}

TEST(joins_and_kerning_pass_through_tags_and_arguments) {
    desk_open_scripts();
    assert_width("ب[color=red]ب[/color]ب", 1400, .markup = true);
    assert_width("*A*V", 1200, .accent = TW_RED);
    assert_near(tw_measure_text(sim, &TW_TEXT(.size = 1000), "A%s", "V").x, 1200, 0.01);
    /* But one glyph can't have two colours. */
    assert_width("*f*i", 700, .accent = TW_RED);
}

TEST(a_word_that_is_cut_stays_joined_and_each_line_is_shaped_by_itself) {
    desk_open_scripts();
    assert_lines("بببب", 1000, 2, .wrap = 1000);
    assert_lines("AV AV", 1200, 2, .wrap = 1300);
    /* Before a space the V is 200 narrower, and would fit. */
    assert_lines("A AV AA", 1200, 3, .wrap = 2000 - 50);
    assert_lines("AA\u00adAA", 2400, 1, .wrap = 2400);
    assert_lines("AA\u00adAA", 1500, 2, .wrap = 2000);
}

TEST(a_line_never_ends_inside_a_grapheme) {
    desk_open_scripts();
    assert_lines("👩\u200d🚀👩\u200d🚀", 1100, 2, .wrap = 1);
    assert_lines("A\u0301\u0301A", 600, 2, .wrap = 1);
    assert_lines("क्षक", 1500, 2, .wrap = 1);
    /* Thai breaks at a zero-width space, or else keeps its vowels with their consonants. */
    assert_lines("ก\u200bกกก", 1500, 2, .wrap = 1500);
    assert_lines("กกเกา", 1500, 2, .wrap = 2000);
}

TEST(a_cut_line_ends_in_an_ellipsis_and_fits) {
    desk_open_scripts();
    assert_width("AAAA", 2400, .cut = 2400);
    assert_width("AAAA", 2 * 600 + 3 * 300, .cut = 2399);
    assert_lines("A AAAA\nA", 600 + 3 * 300, 2, .cut = 2000);
    assert_width("AAAA", 0, .cut = 800);
    for (int cut = 0; cut < 60; cut++) {
        assert_true(tw_measure_text(sim, &SMALL(.font = TW_BUILT_IN_FONT, .cut = cut), "Hello, world").x <=
                    cut);
    }
}

TEST(weights_faces_and_pixel_fonts_have_pinned_measures) {
    desk_open_scripts();
    assert_width("I", 400, .font = "variable.ttf");
    assert_width("I", 250, .font = "variable.ttf", .weight = 0);
    assert_width("I[b]I[/b][weight=333]I", 400 + 550 + 367, .font = "variable.ttf", .markup = true);
    assert_width("A", 640, .weight = 700);
    assert_width("A", 600, .font = "faces.ttc");
    assert_width("A", 700, .font = "faces.ttc#1");
    assert_width("A[font=faces.ttc#1]A[/font]A", 1900, .markup = true);
    assert_near(tw_measure_text(sim, &TW_TEXT(.font = "pixels.ttf"), "LTH").x, 12, 0);
    assert_near(tw_measure_text(sim, &TW_TEXT(.font = TW_BUILT_IN_FONT), "e\u0301").x, 4, 0);
    assert_near(tw_measure_text(sim, &TW_TEXT(.size = 17.3f), "AV ببب אב").x, 0x1.298f5cp+6, 0);
    assert_warned(0, "");
    assert_width("H", 500, .font = "faces.ttc#2");
    assert_width("H", 500, .font = "faces.ttc#2");
    assert_warned(1, "faces.ttc: it has no face #2; its last is #1");
}

TEST(a_whole_grapheme_goes_to_one_font_and_emoji_to_one_with_colour) {
    static const tw_asset rows[] = {{"faces.ttc#1", .fallback = "scripts.ttf"},
                                    {"scripts.ttf", .fallback = "colors.ttf"},
                                    {"colors.ttf", .fallback = TW_BUILT_IN_FONT}};
    desk_open((tw_game){.font = "faces.ttc#1", .assets = TW_TABLE(rows)}, TEXT_FIXTURES);
    assert_width("A", 700, PLAIN);
    assert_width("A\u0301", 600, PLAIN);
    assert_width("❤", 600, PLAIN);
    assert_width("❤\ufe0f", 1000, PLAIN);
    assert_width("AH", 700 + 500, PLAIN);
    assert_int_equal(tw_first_missing_character(sim, &TW_TEXT(.markup = true), "A\u0301\u2068 [b]Hé\n🎯"), 0);
    assert_int_equal(tw_first_missing_character(sim, &TW_TEXT(), "A猫犬"), 0x732b);
    assert_int_equal(tw_first_missing_character(sim, &TW_TEXT(.font = "faces.ttc"), "AV"), 'V');
}

/* Numbered texts are far more than the ring holds, and the long one is too large for it. */
TEST(the_cache_changes_no_result_and_allocates_nothing) {
    desk_open_scripts();
    assert_near(tw_measure_text(sim, &SMALL(PLAIN), "%020000d", 0).x, 80000, 0);
    const uint64_t allocations = tw_memory_used().allocations;
    for (int i = 0; i < 8000; i++) {
        const int number = i % 3 == 0 ? i % 60 : i;
        const tw_text_desc style = TW_TEXT(.size = i % 2 == 0 ? 10 : 20);
        const int digits = snprintf(NULL, 0, "%d", number);
        assert_near(tw_measure_text(sim, &style, "%dAV", number).x, (4 * digits + 12) * style.size / 10, 0);
    }
    assert_near(tw_measure_text(sim, &SMALL(PLAIN), "%020000d", 0).x, 80000, 0);
    assert_near(tw_measure_text(sim, &SMALL(PLAIN), "%020000d", 0).x, 80000, 0);
    assert_int_equal(tw_memory_used().allocations, allocations);
}

TEST(marks_beyond_any_scripts_need_are_left_out) {
    desk_open_scripts();
    tw_buffer text = {0};
    tw_buffer_print(&text, "A");
    for (int i = 0; i < 5000; i++) {
        tw_buffer_print(&text, "\u0301\u2067");
    }
    assert_lines(tw_buffer_text(&text), 600, 1, PLAIN);
    assert_in_range(tw_string_steps(sim, &TW_TEXT(), tw_buffer_text(&text)), 1, 32);
    tw_buffer_free(&text);
}

int test_measures(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(letters_join_ligate_and_take_their_languages_forms),
        DESK_TEST(joins_and_kerning_pass_through_tags_and_arguments),
        DESK_TEST(a_word_that_is_cut_stays_joined_and_each_line_is_shaped_by_itself),
        DESK_TEST(a_line_never_ends_inside_a_grapheme),
        DESK_TEST(a_cut_line_ends_in_an_ellipsis_and_fits),
        DESK_TEST(weights_faces_and_pixel_fonts_have_pinned_measures),
        DESK_TEST(a_whole_grapheme_goes_to_one_font_and_emoji_to_one_with_colour),
        DESK_TEST(the_cache_changes_no_result_and_allocates_nothing),
        DESK_TEST(marks_beyond_any_scripts_need_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "studio.h"

#include <string.h>

#include <tickwell/caret.h>

#include "base/text.h"
#include "data/view.h"
#include "draw/font.h"

/* `expected` has a bar after each line. A line holds as many letters as `wrap`: each of these is six pixels
 * wide, and a space is four. */
static void check_lines(const char *text, float wrap, const char *expected) {
    const tw_text_desc style = TW_TEXT(.size = 10, .wrap = wrap > 0 ? wrap * 6 - 1 : TW_AUTO);
    const int32_t length = (int32_t)strlen(text);
    tw_buffer lines = {0};
    int y = 0;
    for (int32_t at = 0; at < length; at = tw_next_character(text, at, 1)) {
        const int32_t next = tw_next_character(text, at, 1);
        for (; (float)y < tw_caret_area(NULL, &style, text, at).y; y += 10) {
            tw_buffer_print(&lines, "|");
        }
        if (tw_selection_areas(NULL, &style, text, at, next, &(tw_rect){0}, 1) > 0) {
            tw_buffer_append(&lines, text + at, (size_t)(next - at));
        }
    }
    for (; (float)y < tw_measure_text(NULL, &style, "%s", text).y; y += 10) {
        tw_buffer_print(&lines, "|");
    }
    assert_string_equal(lines.bytes, expected);
    tw_buffer_free(&lines);
}

static tw_vec2 measure(float canvas_height, tw_text_desc style, const char *text) {
    const tw_sim_view view = {.canvas = {100, canvas_height}};
    return tw_measure_text((const tw_sim *)&view, &style, "%s", text);
}

TEST(lines_break_at_feeds_spaces_and_hyphens) {
    check_lines("", 0, "|");
    check_lines("one two\n\nthree\n", 0, "one two||three||");
    check_lines("one two three", 7, "one two|three|");
    check_lines("one   two", 4, "one|two|");
    check_lines("one      \ntwo", 4, "one|two|");
    check_lines("  one two", 6, "  one|two|");
    check_lines("well-kept", 6, "well-|kept|");
    check_lines("go 10\xc2\xa0km", 6, "go|10\xc2\xa0km|");
}

TEST(a_word_too_long_for_a_line_is_cut_between_characters) {
    check_lines("A ABCDEFG", 3, "A|ABC|DEF|G|");
    check_lines("\xc3\xa9\xc3\xa9", 0.1f, "\xc3\xa9|\xc3\xa9|");
}

TEST(text_is_measured_without_the_gap_after_it) {
    assert_near(measure(180, TW_TEXT(), "Hi").x, 5 + 1 + 1, 0);
    assert_near(measure(180, TW_TEXT(), "").x, 0, 0);
    assert_near(measure(180, TW_TEXT(), "H\r\nH").x, 5, 0);
    assert_near(measure(180, TW_TEXT(.size = 30), "H\nHi").x, 21, 0);
    assert_near(measure(180, TW_TEXT(.size = 30), "H\nHi").y, 60, 0);
    assert_near(measure(180, TW_TEXT(.wrap = 8), "Hi Hi Hi").y, 30, 0);
}

TEST(the_default_size_grows_with_the_canvas_in_whole_steps) {
    assert_near(measure(100, TW_TEXT(), "H").y, 10, 0);
    assert_near(measure(540, TW_TEXT(), "H").y, 20, 0);
    assert_near(measure(720, TW_TEXT(), "H").y, 30, 0);
}

TEST(text_fits_in_the_width_that_was_measured_for_it) {
    for (int size = 1; size < 200; size++) {
        tw_text_desc style = TW_TEXT(.size = (float)size / 3);
        const tw_vec2 unwrapped = measure(180, style, "two words");
        style.wrap = unwrapped.x;
        assert_near(measure(180, style, "two words").y, unwrapped.y, 0);
    }
}

TEST(long_formatted_text_is_not_cut_short) {
    const tw_sim_view view = {.canvas = {100, 100}};
    assert_near(tw_measure_text((const tw_sim *)&view, &TW_TEXT(), "%05000d", 0).x, 5000 * 6 - 1, 0);
}

TEST(text_is_aligned_on_its_position) {
    studio *room = studio_open((studio_desc){.width = 11, .height = 10, .pixel_perfect = true});
    tw_draw_text(room->gfx, &TW_TEXT(.color = TW_RGB(0xff0000)), "%c", 'T');
    tw_draw_text(room->gfx, &TW_TEXT(.position = {11, 0}, .align = TW_ALIGN_RIGHT), "T");
    assert_picture(room, "........... rrrrr.wwwww ..r.....w..");
    tw_draw_text(room->gfx, &TW_TEXT(.position = {5, 0}, .align = TW_ALIGN_CENTER), "T");
    assert_picture(room, "........... ...wwwww... .....w.....");
    studio_close(room);
}

TEST(text_can_stand_on_its_middle_or_its_bottom) {
    studio *room = studio_open((studio_desc){.width = 5, .height = 20, .pixel_perfect = true});
    tw_draw_text(room->gfx, &TW_TEXT(.position = {0, 10}, .valign = TW_VALIGN_MIDDLE), "T\nT");
    assert_picture(room, "..... wwwww ..w..");
    tw_draw_text(room->gfx, &TW_TEXT(.position = {0, 25}, .valign = TW_VALIGN_BOTTOM, .line_spacing = 1.5f),
                 "T\nT");
    assert_picture(room, "..... wwwww ..w..");
    studio_close(room);
}

TEST(line_spacing_goes_between_lines_and_drawing_gives_the_size) {
    assert_near(measure(180, TW_TEXT(.line_spacing = 1.5f), "H").y, 10, 0);
    studio *room = studio_open((studio_desc){.width = 5, .height = 40, .pixel_perfect = true});
    const tw_vec2 size = tw_draw_text(room->gfx, &TW_TEXT(.line_spacing = 1.5f), "T\nT\nT");
    assert_true(size.x == 5 && size.y == 40);
    studio_shoot(room);
    assert_color(studio_pixel(room, 0, 31), 0xffffff, 0);
    studio_close(room);
}

TEST(asterisks_mark_the_accent_across_lines_and_take_no_room) {
    const tw_text_desc style = TW_TEXT(.wrap = 11, .accent = TW_RGB(0xff0000));
    studio *room = studio_open((studio_desc){.width = 11, .height = 20, .pixel_perfect = true});
    tw_draw_string(room->gfx, &style, "T*T T*T");
    assert_picture(room, "........... wwwww.rrrrr");
    assert_color(studio_pixel(room, 0, 11), 0xff0000, 0);
    assert_color(studio_pixel(room, 6, 11), 0xffffff, 0);
    studio_close(room);

    const tw_text_desc accented = TW_TEXT(.accent = TW_RED);
    assert_near(tw_measure_string(NULL, &accented, "*2**3").x, measure(180, TW_TEXT(), "2*3").x, 0);
    assert_true(measure(180, TW_TEXT(), "*").x > 0);
    assert_near(measure(180, accented, NULL).x, 0, 0);
    const tw_sim_view view = {.canvas = {100, 100}};
    assert_near(tw_measure_text((const tw_sim *)&view, &accented, "*%03000d*", 0).x, 3000 * 6 - 1, 0);
}

TEST(hiding_the_end_counts_characters_and_moves_nothing) {
    studio *room = studio_open((studio_desc){.width = 11, .height = 10, .pixel_perfect = true});
    tw_text_desc style = TW_TEXT(.position = {11, 0}, .align = TW_ALIGN_RIGHT, .hidden = 0.5f);
    assert_near(tw_draw_text(room->gfx, &style, "T\xe2\x82\xac").x, 11, 0);
    assert_picture(room, "........... wwwww...... ..w........");
    style.hidden = 7;
    tw_draw_text(room->gfx, &style, "TT");
    assert_picture(room, "........... ........... ...........");
    studio_close(room);
}

static uint32_t look_of(studio *room, const char *text) {
    char ink[12 * TW_FONT_SIZE + 1] = {0};
    tw_draw_text(room->gfx, &TW_TEXT(), "%s", text);
    studio_shoot(room);
    for (int i = 0; i < 12 * TW_FONT_SIZE; i++) {
        ink[i] = room->picture.pixels[i].r != 0 ? '#' : '.';
    }
    return tw_id_of(ink);
}

TEST(every_character_of_latin_1_has_a_look_of_its_own) {
    studio *room = studio_open((studio_desc){.width = 12, .height = TW_FONT_SIZE});
    uint32_t looks[256] = {look_of(room, " "), look_of(room, "\xe4\xb8\xad")};
    int count = 2;
    assert_int_equal(look_of(room, "\xff"), looks[1]);
    for (uint32_t codepoint = '!'; codepoint < 256; codepoint = codepoint == '~' ? 0xa1 : codepoint + 1) {
        char text[5] = {0};
        codepoint += codepoint == 0xad; /* A soft hyphen shows only where a line breaks. */
        tw_utf8_encode(codepoint, text);
        looks[count] = look_of(room, text);
        for (int earlier = 0; earlier < count; earlier++) {
            assert_int_not_equal(looks[earlier], looks[count]);
        }
        count++;
    }
    assert_int_equal(count, 2 + 94 + 94);
    studio_close(room);
}

TEST(every_glyph_is_a_rectangle_inside_its_cell) {
    for (const tw_glyph *glyph = tw_glyphs; glyph < tw_glyphs + TW_GLYPH_COUNT; glyph++) {
        if (glyph->rows == NULL) {
            continue;
        }
        const size_t width = strcspn(glyph->rows, " ");
        const size_t length = strlen(glyph->rows) + 1;
        assert_in_range(width, 1, TW_GLYPH_CELL);
        assert_int_equal(length % (width + 1), 0);
        assert_in_range(glyph->top + length / (width + 1), 1, TW_FONT_SIZE);
        assert_true(glyph->accent == NULL || strcspn(glyph->accent, " ") <= width);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_at_feeds_spaces_and_hyphens),
        cmocka_unit_test(a_word_too_long_for_a_line_is_cut_between_characters),
        cmocka_unit_test(text_is_measured_without_the_gap_after_it),
        cmocka_unit_test(the_default_size_grows_with_the_canvas_in_whole_steps),
        cmocka_unit_test(text_fits_in_the_width_that_was_measured_for_it),
        cmocka_unit_test(long_formatted_text_is_not_cut_short),
        cmocka_unit_test(text_is_aligned_on_its_position),
        cmocka_unit_test(text_can_stand_on_its_middle_or_its_bottom),
        cmocka_unit_test(line_spacing_goes_between_lines_and_drawing_gives_the_size),
        cmocka_unit_test(asterisks_mark_the_accent_across_lines_and_take_no_room),
        cmocka_unit_test(hiding_the_end_counts_characters_and_moves_nothing),
        cmocka_unit_test(every_character_of_latin_1_has_a_look_of_its_own),
        cmocka_unit_test(every_glyph_is_a_rectangle_inside_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

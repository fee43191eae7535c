/* How each kind of font is drawn. */
#include "desk.h"

#include "platform/file.h"
#include "support/font_trial.h"

TEST(right_to_left_text_is_reordered_and_its_brackets_mirrored) {
    desk_open_scripts();
    tw_draw_text(gfx, &SMALL(PLAIN), "אב");
    assert_string_equal(inks(5), "w6 w3");
    tw_draw_text(gfx, &SMALL(PLAIN), "A אב 12 V");
    assert_string_equal(inks(5), "w4 w2 w2 w6 w3 w5");
    tw_draw_text(gfx, &SMALL(PLAIN), "א(AV)ב");
    assert_string_equal(inks(5), "w6 w1 w4 w5 w2 w3");
    tw_draw_text(gfx, &SMALL(.direction = TW_RIGHT_TO_LEFT), "%s", "A!");
    assert_string_equal(inks(5), "w1 w4");
    /* The first word goes on the first line, and the shorter line is flush with the right. */
    tw_draw_text(gfx, &SMALL(.wrap = 9), "א ב");
    shoot(0);
    assert_string_equal(picture(0, 5, 8, 1), "....www.");
    assert_string_equal(picture(0, 15, 8, 1), ".wwwwww.");
}

TEST(marks_stack_on_their_anchors) {
    desk_open_scripts();
    tw_draw_text(gfx, &SMALL(.position = {0, 2}), "A\u0301\u0301");
    shoot(0);
    assert_string_equal(picture(0, 1, 6, 5), "...... ..ww.. ...... ..ww.. .wwww.");
}

TEST(a_variable_font_is_regular_unless_it_is_told) {
    desk_open_scripts();
    tw_draw_text(gfx, &TW_TEXT(.size = 20, .font = "variable.ttf", .markup = true),
                 "I[weight=100]I[weight=900]I");
    assert_string_equal(inks(10), "w4 w1 w9");
}

TEST(a_pixel_font_is_crisp_at_its_own_size_which_is_the_default) {
    desk_open((tw_game){.font = "pixels.ttf"}, TEXT_FIXTURES);
    assert_near(tw_crisp_size(sim, NULL, 0), 12, 0);
    assert_near(tw_crisp_size(sim, NULL, 31), 36, 0);
    assert_near(tw_crisp_size(sim, "scripts.ttf", 31), 31, 0);
    assert_near(tw_crisp_size(sim, "scripts.ttf", TW_AUTO), 10, 0);
    tw_draw_text(gfx, &TW_TEXT({0.3f, 0.2f}), "LTH");
    shoot(0);
    assert_string_equal(picture(0, 7, 12, 4), "w...www.w.w. w....w..www. www..w..w.w. ............");
    tw_draw_text(gfx, &TW_TEXT(.size = 36), "HHHHHHHHHT");
    assert_string_equal(inks(25), "w9 w9 w9 w9 w9 w9 w9 w9 w9 w3");
}

TEST(pixel_fonts_behind_the_built_in_one_stay_crisp) {
    static const tw_asset rows[] = {{TW_BUILT_IN_FONT, .fallback = "pixels.ttf"},
                                    {"pixels.ttf", .fallback = "large_pixels.ttf"}};
    desk_open((tw_game){.assets = TW_TABLE(rows)}, TEXT_FIXTURES);
    tw_draw_text(gfx, &SMALL(PLAIN), "T猫犬");
    shoot(0);
    assert_string_equal(picture(0, 5, 17, 3), "..w...wwwww...w.. ..w...w.w.w.wwwww ..w...wwwww..w.w.");
    tw_draw_text(gfx, &TW_TEXT(.size = 20), "T猫犬");
    assert_string_equal(inks(14), "w2 w10 w5");
    assert_warned(0, "");
}

TEST(colour_glyphs_keep_their_colours_and_fade_with_the_text) {
    desk_open_scripts();
    tw_draw_text(gfx, &SMALL(.font = "colors.ttf", .color = TW_RGB(0x0000ff)), "🎯🍎🔁");
    assert_string_equal(inks(4), "r5 y5 g10");
    tw_draw_text(gfx, &SMALL(.font = "colors.ttf", .color = TW_RGBA(0, 0, 255, 128)), "🎯");
    tw_draw_text(gfx, &TW_TEXT({20, 0}, 40, .font = "colors.ttf"), "🌈");
    shoot(0);
    assert_in_range(pixel(2, 4).r, 127, 129);
    assert_int_equal(pixel(39, 9).r, 0);
    for (int x = 0; x < 20; x++) {
        assert_near(pixel(40 + x, 9).b, (x + 0.5) * 255 / 20, 2);
        assert_near(pixel(40 + x, 9).r, 255 - (x + 0.5) * 255 / 20, 2);
    }
}

#define EDGED \
    .outline = 1, .outline_color = TW_RGB(0xff0000), .shadow = {2, 0}, .shadow_color = TW_RGB(0x0000ff)

TEST(every_kind_of_font_has_an_outline_and_a_shadow) {
    desk_open_scripts();
    tw_draw_text(gfx, &SMALL(.position = {2, 0}, EDGED), "A");
    assert_string_equal(inks(5), "r1 w4 r1 b2");
    assert_string_equal(picture(4, 1, 1, 9), ". r w w w w w r .");
    tw_draw_text(gfx, &SMALL(.position = {2, 0}, .font = TW_BUILT_IN_FONT, EDGED), "T");
    shoot(0);
    assert_string_equal(picture(0, 0, 10, 4), ".rrrrrrrbb .rwwwwwrbb .rrrwrrrbb ...rwrbb..");
    tw_draw_text(gfx, &TW_TEXT({2, 0}, .font = "pixels.ttf", EDGED), "T");
    shoot(0);
    assert_string_equal(picture(0, 6, 8, 5), ".rrrrrbb .rwwwrbb .rrwrrbb ..rwrbb. ..rrrbb.");
    tw_draw_text(gfx, &SMALL(.position = {2, 0}, .font = "colors.ttf", EDGED), "🍎");
    assert_string_equal(inks(4), "r1 g10 r1 b2");
}

TEST(an_outline_does_not_show_through_text_that_fades) {
    static const char *const fonts[] = {"scripts.ttf", TW_BUILT_IN_FONT};
    desk_open_scripts();
    for (int i = 0; i < TW_COUNT(fonts); i++) {
        tw_draw_text(gfx,
                     &SMALL(.color = TW_RGBA(0, 255, 0, 128), .font = fonts[i], .outline = 1,
                            .outline_color = TW_WHITE),
                     "1");
        shoot(0);
        assert_int_equal(pixel(2, 5).r, 0);
        assert_in_range(pixel(2, 5).g, 127, 129);
        assert_in_range(pixel(3, 5).r, 127, 129);
    }
}

TEST(a_damaged_font_of_any_kind_does_no_harm) {
    static const char *const names[] = {TEXT_FIXTURES "/colors.ttf", TEXT_FIXTURES "/variable.ttf",
                                        TEXT_FIXTURES "/faces.ttc"};
    for (int i = 0; i < TW_COUNT(names); i++) {
        tw_buffer file = {0};
        assert_true(tw_file_read(names[i], 1 << 20, &file, NULL));
        for (size_t at = 0; at < file.size; at += 3) {
            tw_error error = {""};
            file.bytes[at] ^= 0xa5;
            assert_true(try_font("font", "f", file.bytes, file.size, &error) || error.message[0] == 'f');
            file.bytes[at] ^= 0xa5;
        }
        tw_buffer_free(&file);
    }
}

int test_kinds(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(right_to_left_text_is_reordered_and_its_brackets_mirrored),
        DESK_TEST(marks_stack_on_their_anchors),
        DESK_TEST(a_variable_font_is_regular_unless_it_is_told),
        DESK_TEST(a_pixel_font_is_crisp_at_its_own_size_which_is_the_default),
        DESK_TEST(pixel_fonts_behind_the_built_in_one_stay_crisp),
        DESK_TEST(colour_glyphs_keep_their_colours_and_fade_with_the_text),
        DESK_TEST(every_kind_of_font_has_an_outline_and_a_shadow),
        DESK_TEST(an_outline_does_not_show_through_text_that_fades),
        DESK_TEST(a_damaged_font_of_any_kind_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* One font in each of BMFont's forms. Its L is two white pixels on one page, and its T three red ones on
 * another. */
#include "desk.h"

#include "assets/reload.h"
#include "support/font_trial.h"

#define TEXT_HEAD                                                                                       \
    "info face=\"Two words\" size=-6 charset=\"\" padding=0,0,0,0\ncommon lineHeight=6 base=5 pages=2 " \
    "packed=0\n"
#define TEXT_PAGES "page id=0 file=\"a b.png\"\npage id=1 file=\"C:\\art\\red.png\"\nchars count=2\n"
#define TEXT_L \
    "char id=76   x=1 y=0 width=2 height=1 xoffset=1 yoffset=2 xadvance=5 page=0 chnl=15 letter=\"\"\"\n"
#define TEXT_T "char id=84   x=0 y=0 width=3 height=1 xoffset=0 yoffset=2 xadvance=4 page=1 chnl=15\n"

static const char text[] =
    TEXT_HEAD TEXT_PAGES TEXT_T TEXT_L "kernings count=1\nkerning first=76 second=84 amount=-1\n";

static const char xml[] =
    "<?xml version=\"1.0\"?>\n<font><info face=\"Two words\" size=\"6\"/><common lineHeight=\"6\" "
    "base=\"5\"/>"
    "<pages><page id=\"0\" file=\"a b.png\"/><page id=\"1\" file=\"../fonts/red.png\"/></pages><chars>"
    "<char id=\"76\" x=\"1\" y=\"0\" width=\"2\" height=\"1\" xoffset=\"1\" yoffset=\"2\" xadvance=\"5.2\"/>"
    "<char id=\"84\" x=\"0\" y=\"0\" width=\"3\" height=\"1\" xoffset=\"0\" yoffset=\"2\" xadvance=\"4\" "
    "page=\"1\"/>"
    "</chars><kernings><kerning first=\"76\" second=\"84\" amount=\"-1\"/></kernings></font>";

static const char binary[] = "BMF\3"
                             "\1\20\0\0\0"
                             "\6\0\0\0\144\0\1\0\0\0\0\1\1\0B\0"
                             "\2\17\0\0\0"
                             "\6\0\5\0\4\0\4\0\2\0\0\0\4\4\4"
                             "\3\20\0\0\0"
                             "a b.png\0red.png\0"
                             "\4\50\0\0\0"
                             "L\0\0\0\1\0\0\0\2\0\1\0\1\0\2\0\5\0\0\17"
                             "T\0\0\0\0\0\0\0\3\0\1\0\0\0\2\0\4\0\1\17"
                             "\5\12\0\0\0"
                             "L\0\0\0T\0\0\0\377\377";

static void open_fonts(void) {
    put_picture("data/fonts/a b.png", 4, 4, TW_WHITE);
    put_picture("data/fonts/red.png", 4, 4, TW_RGB(0xff0000));
    desk_open((tw_game){0}, "data");
}

TEST(each_form_gives_the_same_pixels) {
    static const char *const paths[] = {"fonts/text.fnt", "fonts/windows.txt", "fonts/font.xml",
                                        "fonts/binary.fnt"};
    tw_buffer windows = {0};
    tw_buffer_print(&windows, "\xef\xbb\xbf");
    for (const char *at = text; *at != '\0'; at++) {
        tw_buffer_print(&windows, *at == '\n' ? "\r%c" : "%c", *at);
    }
    put_text("data/fonts/text.fnt", text);
    put_text("data/fonts/windows.txt", tw_buffer_text(&windows));
    put_text("data/fonts/font.xml", xml);
    put_file("data/fonts/binary.fnt", binary, sizeof binary - 1);
    tw_buffer_free(&windows);
    open_fonts();
    for (int i = 0; i < TW_COUNT(paths); i++) {
        assert_near(tw_crisp_size(sim, paths[i], 0), 6, 0);
        assert_near(tw_draw_text(gfx, &TW_TEXT(.size = 6, .font = paths[i]), "LT L").x, 4 + 4 + 2 + 5, 0);
        shoot(0);
        assert_string_equal(picture(0, 1, 14, 3), ".............. .ww.rrr....ww. ..............");
        tw_draw_text(gfx,
                     &TW_TEXT(.size = 18, .color = TW_RGB(0xffff00), .font = paths[i], .outline = 2,
                              .outline_color = TW_RGB(0xff)),
                     "L");
        assert_string_equal(inks(7), "b3 y6 b3");
    }
    assert_warned(0, "");
}

TEST(a_packed_font_has_each_glyph_in_one_channel) {
    put_text("data/fonts/packed.fnt",
             "common lineHeight=6 base=5 packed=1\npage id=0 file=red.png\n"
             "char id=76 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=5 chnl=4\n"
             "char id=84 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=5 chnl=2\n");
    open_fonts();
    tw_draw_text(gfx, &TW_TEXT(.size = 6, .font = "fonts/packed.fnt"), "LT");
    assert_string_equal(inks(0), "w2");
}

static void reload(const char *path) {
    tw_buffer faults = {0};
    tw_store_outdate(store, path);
    assert_true(tw_store_reload(store, &faults).data);
    assert_int_equal(faults.size, 0);
}

TEST(a_changed_file_page_or_fallback_shows_at_once) {
    const tw_text_desc style = TW_TEXT(.size = 6, .font = "fonts/text.fnt");
    put_text("data/fonts/text.fnt", text);
    open_fonts();
    assert_near(tw_draw_text(gfx, &style, "LT").x, 8, 0);
    assert_string_equal(inks(2), "w2 r3");
    put_text("data/fonts/text.fnt", TEXT_HEAD TEXT_PAGES TEXT_T TEXT_L);
    reload("fonts/text.fnt");
    assert_near(tw_measure_text(sim, &style, "LT").x, 9, 0);
    put_picture("data/fonts/red.png", 4, 4, TW_RGB(0x00ff00));
    reload("fonts/red.png");
    tw_draw_text(gfx, &style, "LT");
    assert_string_equal(inks(2), "w2 g3");

    static const tw_asset rows[] = {{"fonts/text.fnt", .fallback = TW_BUILT_IN_FONT}};
    const float before = tw_measure_text(sim, &style, "H").x;
    assert_true(tw_store_redescribe(store, &(tw_game){.assets = TW_TABLE(rows)}, &(bool){false}, NULL));
    assert_near(before, 2, 0);
    assert_near(tw_measure_text(sim, &style, "H").x, 5, 0);
}

TEST(a_font_that_was_evicted_is_loaded_again_for_a_kept_layout) {
    put_text("data/text.fnt", TEXT_HEAD TEXT_PAGES TEXT_L);
    put_picture("data/a b.png", 4, 4, TW_WHITE);
    desk_open((tw_game){.asset_budget = 1}, "data");
    for (int i = 0; i < 2; i++) {
        tw_draw_text(gfx, &TW_TEXT(.size = 6, .font = "text.fnt"), "L");
        assert_string_equal(inks(2), "w2");
        const size_t bytes = tw_store_bytes(store);
        shoot(0);
        assert_true(tw_store_bytes(store) < bytes);
    }
}

static void check_refused(const char *file, size_t size, const char *cause) {
    tw_error error;
    assert_false(try_font("bmfont", "f.fnt", (const uint8_t *)file, size > 0 ? size : strlen(file), &error));
    assert_contains(error.message, cause);
}

TEST(a_bad_file_is_refused_with_its_cause) {
    check_refused("", 0, "f.fnt: the file is empty");
    check_refused("{\"pages\": []}", 0, "f.fnt: not a BMFont file");
    check_refused(TEXT_HEAD TEXT_PAGES, 0, "it has no characters");
    check_refused(TEXT_HEAD TEXT_L, 0, "character 76 is on page 0, which it does not list");
    check_refused(TEXT_HEAD TEXT_PAGES "char id=76 x=1 y=0 wid", 0, "f.fnt:6: \"char\" has no width");
    check_refused(TEXT_HEAD "char id=L", 0, "f.fnt:3: id is \"L\"");
    check_refused(TEXT_HEAD "page id=256 file=a.png", 0, "an id from 0 to 255");
    check_refused(TEXT_HEAD "distanceField fieldType=msdf", 0, "distance fields are not supported");
    check_refused(TEXT_HEAD TEXT_PAGES "char id=76 x=32 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=5",
                  0, "outside page 0");
    check_refused(binary, sizeof binary - 2, "truncated");
    check_refused("BMF\2\1", 0, "version 2");
    put_text("data/text.fnt", text);
    desk_open((tw_game){0}, "data");
    tw_measure_text(sim, &TW_TEXT(.font = "text.fnt"), "L");
    assert_warned(1, "text.fnt: red.png: not found");
}

int test_bmfont(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(each_form_gives_the_same_pixels),
        DESK_TEST(a_packed_font_has_each_glyph_in_one_channel),
        DESK_TEST(a_changed_file_page_or_fallback_shows_at_once),
        DESK_TEST(a_font_that_was_evicted_is_loaded_again_for_a_kept_layout),
        DESK_TEST(a_bad_file_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "desk.h"

#include <tickwell/internal/marked_text.h>
#include <tickwell/internal/warnings.h>

#define TAGGED(...) SMALL(.markup = true, __VA_ARGS__)

TEST(tags_colour_text_and_need_not_nest) {
    desk_open_scripts();
    tw_draw_text(gfx, &TAGGED(.accent = TW_RGB(0xffff00)),
                 "A[color=#f00]A[ COLOR = \"#0000ffff\" ]A[/color]A[wave][/color][/wave]A*A*[color=accent]A");
    assert_string_equal(inks(5), "w4 r4 b4 r4 w4 y4 y4");
    tw_draw_text(gfx, &TAGGED(PLAIN), "[color=#%06x]A", 0x00ff00);
    assert_string_equal(inks(5), "g4");
    assert_warned(0, "");
}

static void check_shows(const tw_text_desc *style, uint64_t got, const char *plain) {
    tw_draw_text(gfx, style, "%s", plain);
    assert_int_equal(got, whole_picture(0));
}

#define assert_shows(plain, ...)                               \
    tw_draw_text(gfx, &TAGGED(.accent = TW_RED), __VA_ARGS__); \
    check_shows(&SMALL(PLAIN), whole_picture(0), (plain))

TEST(arguments_are_never_markup) {
    desk_open((tw_game){0}, TEXT_FIXTURES);
    assert_shows("<*a* [b]>", "<%s>", "*a* [b]");
    assert_shows("[b]*", "%c%s%c", '[', "b]", '*');
    assert_shows("[b]a*b", "%s*%s*%s", "\2[b]a\1", "", "\2*b");
    assert_shows("é  [b 100% [", "%c%c %3.*s %d%% [[", 0xc3, 0xa9, 2, "[b]", 100);
    assert_warned(0, "");
    assert_shows("[color=red]a", "[color=%s]a", "red");
    assert_warned(1, "only a number can be an argument in a tag");
    tw_forget_warnings();
    tw_measure_text(sim, &SMALL(.accent = TW_RED), "%s", "Find *the key*.");
    assert_warned(1, "pass the text to tw_draw_string");
    tw_forget_warnings();
    tw_measure_text(sim, &SMALL(.accent = TW_RED), "*%s* wins", "*a*");
    assert_warned(0, "");
    tw_measure_text(sim, &SMALL(.accent = TW_RED), "%.*s", 14, "Find *the key*.");
    assert_warned(1, "pass the text to tw_draw_string");
}

TEST(an_argument_takes_no_letter_from_beside_it) {
    desk_open_scripts();
    /* This sign makes one grapheme with whatever follows it. */
    tw_draw_text(gfx, &TAGGED(PLAIN), "[color=#f00]%s[/color]A", "\u0600");
    assert_string_equal(inks(5), "r7 w4");
    tw_draw_text(gfx, &TAGGED(PLAIN), "A[color=#f00]%s", "\u0903");
    assert_string_equal(inks(5), "w4 r7");
    /* A translator may end a name with a mark. */
    assert_int_equal(tw_string_steps(sim, &SMALL(PLAIN), "\1A\2\u0301"), 1);
}

TEST(an_arguments_direction_stays_inside_it) {
    static const char *const names[] = {
        "אב", "\u202eאב", "\u2069\u202eאב", "\u2067\u2067אב", "\u2069\u2069אב\u200f", "אב\x1c\u202b"};
    desk_open_scripts();
    for (int i = 0; i < TW_COUNT(names); i++) {
        tw_draw_text(gfx, &SMALL(PLAIN), "%s: %d AV", names[i], 1);
        assert_string_equal(inks(5), "w6 w3 w1 w2 w4 w5");
    }
    /* Digits have none, and a line of nothing but arguments takes its own from them. */
    tw_draw_string(gfx, &SMALL(PLAIN), "א \0011\2:\00122\2");
    assert_string_equal(inks(5), "w2 w1 w2 w2 w3");
    tw_draw_text(gfx, &SMALL(PLAIN), "%s %s!", "א", "ב");
    assert_string_equal(inks(5), "w1 w6 w3");
}

TEST(bad_markup_shows_as_text_with_one_warning) {
    static const char *const cases[][2] = {
        {"a [bold]b[/bold]", "\"[bold]\" shows as text: there is no such tag"},
        {"[color=rde]a", "a colour is a name"},
        {"[color=#12345]a", "a colour is a name"},
        {"[color]a", "it needs a value"},
        {"a[/wave]", "no such tag is open"},
        {"[wave=2]", "it takes no value"},
        {"[img=a b.png]", "needs quotes"},
        {"[pause=1001]", "up to 1000"},
        {"[button=a player=8]", "within its limit"},
        {"a [b", "no closing bracket"}};
    desk_open((tw_game){0}, TEXT_FIXTURES);
    for (int i = 0; i < TW_COUNT(cases); i++) {
        tw_error error;
        assert_false(tw_check_markup(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        tw_measure_string(sim, &TAGGED(.wrap = 5), cases[i][0]);
        tw_draw_string(gfx, &TAGGED(PLAIN), cases[i][0]);
        check_shows(&SMALL(PLAIN), whole_picture(0), cases[i][0]);
        assert_warned(1, cases[i][1]);
    }
    assert_true(tw_check_markup("[[a] [img=\"a b.png\" frame=\0012\2] [b]", NULL));
}

TEST(text_types_itself_in_reading_order_and_waits_at_pauses) {
    static const char line[] = "א\u0301[pause=2]ב\u200f[pause=1]";
    static const char *const shown[] = {"", "w3", "w3", "w3", "w6 w3", "w6 w3"};
    desk_open_scripts();
    assert_int_equal(tw_string_steps(sim, &TAGGED(PLAIN), line), 5);
    assert_int_equal(tw_string_steps(sim, &TAGGED(PLAIN), "👩\u200d🚀\r\n[pause]fi"), 14);
    for (int step = 0; step < TW_COUNT(shown); step++) {
        assert_near(tw_draw_string(gfx, &TAGGED(.hidden = 1 - (float)step / 5), line).x, 13, 0);
        assert_string_equal(inks(5), shown[step]);
    }
}

TEST(waves_and_shakes_follow_the_time_and_take_no_room) {
    static const char *const lines[] = {"[wave]Hello", "[shake]Hello"};
    desk_open((tw_game){0}, TEXT_FIXTURES);
    for (int i = 0; i < TW_COUNT(lines); i++) {
        uint64_t looks[3];
        shoot(0);
        for (int frame = 0; frame < 3; frame++) {
            assert_near(tw_draw_string(gfx, &TAGGED(.position = {4, 4}), lines[i]).x,
                        tw_measure_text(sim, &SMALL(PLAIN), "Hello").x, 0);
            looks[frame] = whole_picture(frame == 0 ? 20 : 0);
            assert_null(strchr(picture(0, 0, 40, 20), '?'));
        }
        assert_true(looks[0] != looks[1] && looks[0] == looks[2]);
    }
}

TEST(a_picture_is_fitted_to_the_line_and_not_tinted) {
    static const tw_asset rows[] = {{"items.png", .frame_width = 2, .made = true}};
    tw_color pixels[] = {TW_RGB(0xff0000), TW_RGB(0xff0000), TW_RGB(0x00ff00), TW_RGB(0x00ff00)};
    desk_open((tw_game){.font = "scripts.ttf", .assets = TW_TABLE(rows)}, TEXT_FIXTURES);
    tw_set_picture(sim, "items.png", &(tw_bitmap){pixels, 4, 1});
    const tw_text_desc blue = TAGGED(.color = TW_RGB(0x0000ff));
    assert_near(tw_draw_text(gfx, &blue, "A[img=items.png frame=%d][img=items.png width=2]", 1).x, 36, 0);
    assert_string_equal(inks(5), "b4 g10 r20");
}

static void rebind(tw_sim *s) {
    if (tw_tick(s) == 0) {
        tw_set_action_bindings(s, 0, "a", &(tw_bindings){{TW_KEY_E}});
    }
}

TEST(a_prompt_shows_the_present_binding_in_the_same_room) {
    desk_open((tw_game){.update = rebind}, TEXT_FIXTURES);
    assert_int_equal(tw_prompt_control(sim, TW_ANY_PLAYER, "a"), TW_KEY_SPACE);
    assert_near(tw_draw_text(gfx, &TAGGED(PLAIN), "[button=a]").x, 15, 0);
    const uint64_t before = whole_picture(0);
    tw_sim_step(sim);
    tw_sim_step(sim);
    assert_int_equal(tw_prompt_control(sim, 0, "a"), TW_KEY_E);
    assert_near(tw_draw_text(gfx, &TAGGED(PLAIN), "[button=a]").x, 15, 0);
    assert_int_not_equal(whole_picture(0), before);
    tw_forget_warnings();
    tw_draw_text(gfx, &TAGGED(PLAIN), "[button=jmup]");
    assert_warned(1, "[button=jmup]\" names no action");
}

int test_markup(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(tags_colour_text_and_need_not_nest),
        DESK_TEST(arguments_are_never_markup),
        DESK_TEST(an_argument_takes_no_letter_from_beside_it),
        DESK_TEST(an_arguments_direction_stays_inside_it),
        DESK_TEST(bad_markup_shows_as_text_with_one_warning),
        DESK_TEST(text_types_itself_in_reading_order_and_waits_at_pauses),
        DESK_TEST(waves_and_shakes_follow_the_time_and_take_no_room),
        DESK_TEST(a_picture_is_fitted_to_the_line_and_not_tinted),
        DESK_TEST(a_prompt_shows_the_present_binding_in_the_same_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

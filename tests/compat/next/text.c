/* A game: markup, strings that are no formats, and carets. */
#include "../0.1/expect.h"

static const char LINE[] = "[color=red]Hi[/color][pause=3] 5%";

static void start(tw_sim *sim) {
    const tw_text_desc tagged = TW_TEXT(.size = 10, .markup = true);
    const tw_text_desc plain =
        TW_TEXT(.size = 10, .direction = TW_LEFT_TO_RIGHT, .language = "en", .weight = 400);
    EXPECT(tw_measure_string(sim, &tagged, LINE).x == tw_measure_text(sim, &plain, "Hi 5%%").x);
    EXPECT(tw_string_steps(sim, &tagged, LINE) == 8);
    EXPECT(tw_crisp_size(sim, TW_BUILT_IN_FONT, 22) == 20);
    EXPECT(tw_measure_text(sim, &TW_TEXT(.size = 10, .cut = 20), "A long line").x <= 20);

    tw_rect areas[2];
    EXPECT(tw_caret_area(sim, &plain, "Hi", 1).x == 5 && tw_caret_at(sim, &plain, "Hi", tw_v2(5, 5)) == 1);
    EXPECT(tw_selection_areas(sim, &plain, "H\ni", 0, 3, areas, TW_COUNT(areas)) == 2);
    EXPECT(tw_next_character("e\xcc\x81", 0, 1) == 3 && tw_next_word("one two", 7, -1) == 4);
    EXPECT(tw_direction_of("\xd7\x90") == TW_RIGHT_TO_LEFT && tw_direction_of("1") == TW_DIRECTION_AUTO);
    puts("passed");
}

static void draw(tw_gfx *gfx) {
    tw_draw_string(gfx,
                   &TW_TEXT(.markup = true, .outline = 1, .outline_color = TW_BLUE, .shadow = {1, 1},
                            .shadow_color = TW_GRAY),
                   LINE);
}

TW_GAME(int, .start = start, .draw = draw, .font = TW_BUILT_IN_FONT)

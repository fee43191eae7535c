/* Text in six scripts, fallback fonts, weights, emoji, markup, outlines, and a line that types itself. The
 * build takes the fonts from the system, and the translations are model-made. Controls: Space types the line
 * again. Press a pad's button to see its prompt change. */
#include <tickwell/tickwell.h>

#define SPEECH                                                                                                 \
    "[color=yellow][b]Keeper:[/b][/color] Well…[pause] [wave]welcome, traveller![/wave][pause=15] Mind the " \
    "[shake][color=red]loose step[/color][/shake], and press [button=a] to hear that again."

static const char *const greetings[] = {"مرحبًا يا Ada، لديك 25 قطعة (ذهب)!",
                                        "שָׁלוֹם עוֹלָם, יש לך 25 מטבעות.",
                                        "नमस्ते दुनिया, आपका स्वागत है।",
                                        "สวัสดี ยินดีต้อนรับสู่ร้านค้า",
                                        "こんにちは、世界。「剣」は25ゴールド。",
                                        "Emoji: 👩‍🚀 🇯🇵 👍🏽 ❤️ 🗝️"};

typedef struct {
    int32_t ticks;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->ticks = tw_pressed(sim, 0, "a") ? 0 : state->ticks + 1;
}

static void draw_styles(tw_gfx *gfx) {
    for (int i = 0; i < 4; i++) {
        const float weight = (float)(200 + i * 200);
        tw_draw_text(gfx, &TW_TEXT({500 + (float)i * 108, 100}, 34, .weight = weight), "w%.0f",
                     (double)weight);
    }
    tw_draw_text(gfx,
                 &TW_TEXT({500, 146}, 40, TW_YELLOW, .weight = 800, .outline = 3, .outline_color = TW_BROWN,
                          .shadow = {3, 4}),
                 "Outline and shadow");
    /* The name is an argument, so it is never markup. */
    tw_draw_text(gfx, &TW_TEXT({500, 204}, 26, .markup = true),
                 "[img=hero.png] [color=cyan]%s[/color] joins.", "[b]*Ada*[/b]");
    tw_draw_text(gfx, &TW_TEXT({500, 242}, 26, TW_LIGHT_GRAY, .cut = 420),
                 "A line that is too long for its place is cut short");
    const tw_text_desc pixels = TW_TEXT({500, 292}, 20, .font = TW_BUILT_IN_FONT, .line_spacing = 1.4f,
                                        .markup = true, .outline = 2, .outline_color = TW_RGB(0x3d4a7a));
    tw_draw_text(gfx, &pixels,
                 "The [b]built-in[/b] font, and ドットの日本語\n[button=a] talks, [button=back] leaves, "
                 "[button=up] climbs");
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_set_screen(gfx);
    tw_draw_text(gfx, &TW_TEXT({480, 20}, 52, .align = TW_ALIGN_CENTER, .weight = 700),
                 "Text in every language");
    for (int i = 0; i < TW_COUNT(greetings); i++) {
        const bool is_backward = tw_direction_of(greetings[i]) == TW_RIGHT_TO_LEFT;
        tw_draw_text(gfx,
                     &TW_TEXT({is_backward ? 460 : 30, 100 + (float)i * 44}, 28,
                              .align = is_backward ? TW_ALIGN_RIGHT : TW_ALIGN_LEFT),
                     "%s", greetings[i]);
    }
    draw_styles(gfx);

    tw_draw_shape(gfx, &TW_SHAPE({480, 450}, {900, 120}, 14, .color = TW_RGB(0x2a3150)));
    tw_text_desc speech = TW_TEXT({54, 412}, 30, .wrap = 850, .line_spacing = 1.3f, .markup = true);
    speech.hidden = 1 - (float)state->ticks / 2 / (float)tw_string_steps(tw_sim_of(gfx), &speech, SPEECH);
    tw_draw_string(gfx, &speech, SPEECH);
}

static const tw_asset assets[] = {{"main.ttf", .fallback = "arabic.ttf"},
                                  {"arabic.ttf", .fallback = "hebrew.ttf"},
                                  {"hebrew.ttf", .fallback = "hindi.ttf"},
                                  {"hindi.ttf", .fallback = "thai.ttf"},
                                  {"thai.ttf", .fallback = "japanese.ttf"},
                                  {"japanese.ttf", .fallback = "emoji.ttf"},
                                  {TW_BUILT_IN_FONT, .fallback = "pixels.ttf"},
                                  {"hero.png", .frame_width = 12, .filter = TW_FILTER_NEAREST}};

TW_GAME(State, .title = "Fonts", .background = TW_RGB_INIT(0x1b2033), .assets = TW_TABLE(assets),
        .font = "main.ttf", .update = update, .draw = draw)

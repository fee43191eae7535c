/* TrueType text: sizes, wrapping, alignment, measuring and a fallback font. The build takes the two fonts
 * from the system.
 * Controls: type to change the heading, and resize the window to see it stay sharp. */
#include <string.h>

#include <tickwell/tickwell.h>

#define FONT "main.ttf"

typedef struct {
    char heading[64];
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    size_t size = strlen(state->heading);
    if (tw_key_pressed(sim, TW_KEY_BACKSPACE)) {
        *state = (State){0};
    } else if (size + strlen(tw_typed(sim)) < sizeof state->heading) {
        memcpy(state->heading + size, tw_typed(sim), strlen(tw_typed(sim)));
    }
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const char *heading = state->heading[0] != '\0' ? state->heading : "Type a heading";
    const tw_text_desc large = TW_TEXT({0, -230}, 96, .align = TW_ALIGN_CENTER, .font = FONT);
    tw_vec2 size = tw_measure_text(tw_sim_of(gfx), &large, "%s", heading);
    tw_draw_rect(gfx, (tw_rect){-size.x / 2, large.position.y + size.y, size.x, 4}, TW_ORANGE);
    tw_draw_text(gfx, &large, "%s", heading);

    for (int column = 0; column < 3; column++) {
        tw_text_desc style = TW_TEXT({(float)(column - 1) * 440, -70}, 26, .align = (tw_align)column,
                                     .wrap = 270, .font = FONT);
        tw_draw_text(gfx, &style,
                     "Lines wrap at spaces, and pairs such as AV and To are kerned. Déjà vu, Ωμέγα, Жук.");
    }
    tw_draw_text(gfx, &TW_TEXT({0, 110}, 36, TW_CYAN, TW_ALIGN_CENTER, .font = FONT),
                 "From the fallback font: ♠ ♥ ☂ ⚙ ✈");
}

static const tw_asset assets[] = {{FONT, .fallback = "symbols.ttf"}};

TW_GAME(State, .title = "Fonts", .background = TW_RGB_INIT(0x1b2033), .assets = TW_TABLE(assets),
        .update = update, .draw = draw)

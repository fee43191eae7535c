/* Up to 100,000 sprites from arrays, with a sheet that the program paints for itself.
 * Controls: hold space or the mouse button to add more, and X to take some away. */
#include <tickwell/tickwell.h>

enum { MOST = 100000, PER_TICK = 100, SIDE = 24 };

typedef struct {
    int32_t count;
} State;

static void paint_gem(const tw_sim *sim) {
    tw_bitmap gem;
    if (!tw_bitmap_create(&gem, SIDE, SIDE, NULL)) {
        return;
    }
    for (int y = 0; y < SIDE; y++) {
        const int half = y < SIDE / 2 ? y + 1 : SIDE - y;
        const int light = y < SIDE / 2 ? 255 : 190;
        tw_bitmap_fill(&gem, (tw_area){SIDE / 2 - half, y, half, 1}, TW_RGBA(light, light, light, 255));
        tw_bitmap_fill(&gem, (tw_area){SIDE / 2, y, half, 1},
                       TW_RGBA(light - 70, light - 70, light - 70, 255));
    }
    tw_set_picture(sim, "gem", &gem);
    tw_bitmap_destroy(&gem);
}

static void start(tw_sim *sim) {
    State *state = tw_state(sim);
    state->count = 500;
    paint_gem(sim);
}

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const bool more = tw_down(sim, 0, "a") || tw_key_down(sim, TW_MOUSE_LEFT);
    state->count += more && state->count < MOST ? PER_TICK : 0;
    state->count -= tw_down(sim, 0, "b") && state->count > 0 ? PER_TICK : 0;
}

/* Scenery needs no state: each gem's orbit comes from the same random numbers in every frame. */
static void draw(tw_gfx *gfx) {
    enum { BATCH = PER_TICK };
    const State *state = tw_view(gfx);
    const tw_sheet gem = tw_sheet_named(gfx, "gem");
    const float time = (float)tw_time(gfx);
    tw_random random = {0};
    for (int first = 0; first < state->count; first += BATCH) {
        tw_vec2 positions[BATCH];
        float angles[BATCH];
        tw_color tints[BATCH];
        for (int i = 0; i < BATCH; i++) {
            const float reach = tw_random_float(&random, 0.1f, 1);
            angles[i] = tw_random_angle(&random) + time * 0.3f / reach;
            positions[i] = tw_vec2_polar(angles[i], reach * 470);
            positions[i].y *= 0.52f;
            tints[i] = tw_color_lerp(TW_YELLOW, i % 3 == 0 ? TW_CYAN : TW_PURPLE, reach);
        }
        tw_draw_sprites(gfx, &TW_SPRITES(TW_SPRITE(.sheet = gem), BATCH, positions, angles, .tints = tints));
    }
    tw_draw_text(gfx, &TW_TEXT(.position = {-468, -260}), "%d sprites", (int)state->count);
}

TW_GAME(State, .title = "Sprites", .background = TW_RGB_INIT(0x12101f), .start = start, .update = update,
        .draw = draw)

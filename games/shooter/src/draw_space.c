/* The sky, in layers that slide at different speeds: nebula, far stars, a planet, near stars and rocks. */
#include "draw.h"

enum { SKIES = 4, FAR_STARS = 46, NEAR_STARS = 16, ROCKS = 5, ROCK_SHAPES = 4 };
#define NEBULA_HEIGHT 360.0f

/** How far down something is after moving `distance` round a loop of `span` that is centred on the canvas. */
static float looped(float distance, float span) {
    return tw_wrap(distance, 0, span) - span / 2;
}

static tw_vec2 place_of(int32_t seed, float distance, float span) {
    const float start = distance + scatter(seed, 0) * span;
    const int32_t lap = (int32_t)(start / span);
    return (tw_vec2){tw_floor((scatter(seed, 1 + lap) - 0.5f) * CANVAS_WIDTH), looped(start, span)};
}

static void draw_stars(tw_gfx *gfx, const World *world, float scroll, int32_t first, int32_t count) {
    const bool is_near = first > 0;
    const float rush = world->effects.rush * world->effects.rush;
    for (int32_t star = first; star < first + count; star++) {
        const float depth = is_near ? 0.7f + 0.6f * scatter(star, -1) : 0.22f + 0.3f * scatter(star, -1);
        const float streak = 1 + rush * depth * 60;
        const tw_vec2 at = place_of(star, scroll * depth, CANVAS_HEIGHT + 80);
        const tw_color color = rush > 0.2f ? (is_near ? SNOW : SKY_BLUE) : (star % 3 ? STEEL : SILVER);
        if (is_near && streak < 3) {
            const int32_t twinkle = (world->time / 7 + star * 5) % 24;
            draw_frame(gfx, SHEET_STAR, twinkle < 4 ? twinkle : (twinkle < 7 ? 7 - twinkle : star % 2), at);
        } else {
            tw_draw_rect(gfx, (tw_rect){at.x, at.y - streak / 2, 1, streak}, tw_color_fade(color, 0.8f));
        }
    }
}

void draw_space(tw_gfx *gfx, const World *world) {
    const int32_t sky = world->effects.sky % SKIES;
    const float scroll = tw_smooth_float(gfx, &world->effects.scroll);
    const float nebula = tw_floor(looped(scroll * 0.14f, NEBULA_HEIGHT));
    draw_frame(gfx, SHEET_NEBULAE, sky, (tw_vec2){0, nebula - NEBULA_HEIGHT / 2});
    draw_frame(gfx, SHEET_NEBULAE, sky, (tw_vec2){0, nebula + NEBULA_HEIGHT / 2});
    draw_stars(gfx, world, scroll, 0, FAR_STARS);

    /* A warp ends 700 pixels into the new sky, by when the planet should just have come into view. */
    const float planet = looped(scroll * 0.2f + (world->effects.sky == 0 ? 190.0f : 0), 480);
    draw_frame(gfx, SHEET_PLANETS, sky, (tw_vec2){sky % 2 ? -92.0f : 88.0f, tw_floor(planet)});
    draw_stars(gfx, world, scroll, FAR_STARS, NEAR_STARS);
    for (int32_t rock = 0; rock < ROCKS; rock++) {
        const int32_t shape = rock % ROCK_SHAPES;
        draw_frame(gfx, SHEET_ROCKS, shape,
                   place_of(100 + rock, scroll * (0.35f + 0.08f * (float)shape), 420));
    }
}

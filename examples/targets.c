/* Two render targets. One keeps a flower of 2,000 seeds, which is drawn only once. The other is a lens, in
 * which the flower is drawn again, larger, in every frame. Controls: the pointer moves the lens. */
#include <tickwell/tickwell.h>

enum { SEEDS = 2000, LENS_RADIUS = 130, LENS_SIDES = 64, ZOOM = 3 };

#define PAPER TW_RGB(0x141824)
#define GOLDEN_ANGLE 2.39996323f

typedef struct {
    tw_vec2 lens;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    const tw_vec2 pointer = tw_pointer(sim);
    if (pointer.x != 0 || pointer.y != 0) {
        state->lens = tw_vec2_lerp(state->lens, tw_vec2_sub(pointer, tw_v2(480, 270)), 0.3f);
    }
}

static void draw_flower(tw_gfx *gfx) {
    const tw_rect seen = tw_visible_area(gfx);
    for (int i = 1; i <= SEEDS; i++) {
        const float out = tw_sqrt((float)i / SEEDS);
        const tw_vec2 at = tw_vec2_polar((float)i * GOLDEN_ANGLE, out * 560);
        const float radius = 8.5f + 1.5f * out;
        const tw_color color = tw_color_lerp(i % 21 < 7 ? TW_YELLOW : TW_RED, TW_PURPLE, out);
        if (tw_rect_overlaps(seen, tw_rect_around(at, tw_v2(2 * radius, 2 * radius)))) {
            tw_draw_circle(gfx, at, radius, color);
            tw_draw_shape(gfx, &TW_SHAPE(at, .radius = radius * 0.7f, .outline = 0.5f, .color = PAPER));
            for (int petal = 0; petal < 5; petal++) {
                const float angle = (float)i + (float)petal * TW_TAU / 5;
                tw_draw_circle(gfx, tw_vec2_add(at, tw_vec2_polar(angle, radius * 0.3f)), radius * 0.15f,
                               TW_WHITE);
            }
        }
    }
}

static void draw_disc(tw_gfx *gfx, tw_sheet picture, tw_vec2 middle) {
    tw_vertex_desc corners[3 * LENS_SIDES];
    for (int i = 0; i < TW_COUNT(corners); i++) {
        const int spoke = (i + 1) / 3 % LENS_SIDES;
        const tw_vec2 out = tw_vec2_polar((float)spoke * TW_TAU / LENS_SIDES, i % 3 == 1 ? 0 : 1);
        corners[i] = TW_VERTEX(tw_vec2_add(middle, tw_vec2_scale(out, LENS_RADIUS)),
                               {0.5f + out.x / 2, 0.5f + out.y / 2});
    }
    tw_draw_triangles(
        gfx, &(tw_triangles){.vertices = corners, .vertex_count = TW_COUNT(corners), .sheet = picture});
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const tw_vec2 at = tw_smooth(gfx, &state->lens);

    tw_begin_target(gfx, &TW_TARGET(.name = "flower", .keeps = true, .background = PAPER));
    if (tw_target_is_blank(gfx)) {
        draw_flower(gfx);
    }
    const tw_sheet flower = tw_end_target(gfx);

    tw_begin_target(gfx, &TW_TARGET(.width = 2 * LENS_RADIUS, .height = 2 * LENS_RADIUS, .resolution = 2,
                                    .background = PAPER));
    tw_set_camera(gfx, &(tw_camera){.position = at, TW_ZOOM(ZOOM)});
    draw_flower(gfx);
    const tw_sheet enlarged = tw_end_target(gfx);

    tw_cover_canvas(gfx, &TW_SPRITE(.sheet = flower, .tint = TW_RGB(0xc8c8d8)));
    tw_draw_circle(gfx, tw_v2(at.x + 8, at.y + 12), LENS_RADIUS + 8, tw_color_fade(TW_BLACK, 0.55f));
    draw_disc(gfx, enlarged, at);
    tw_draw_shape(gfx, &TW_SHAPE(.position = at, .radius = LENS_RADIUS + 5, .outline = 8));
}

TW_GAME(State, .title = "Targets", .update = update, .draw = draw)

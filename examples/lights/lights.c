/* Coloured lights in a dark hall. They add up in a render target, which then multiplies the picture. A shader
 * gives each light its shadows and the relief of the stones. Controls: the stick or the arrows move the lamp.
 */
#include <tickwell/tickwell.h>

enum { SIDES = 24, REACH = 520 };

#define DARKNESS TW_RGB(0x0d1020)

static const float PILLARS[][3] = {{-300, -130, 34}, {-100, -130, 34}, {100, -130, 34}, {300, -130, 34},
                                   {-300, 130, 34},  {-100, 130, 34},  {100, 130, 34},  {300, 130, 34}};

typedef struct {
    tw_vec2 lamp;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->lamp = tw_vec2_add(state->lamp, tw_vec2_scale(tw_stick(sim, 0), 4));
}

static tw_sheet paint_hall(tw_gfx *gfx) {
    tw_begin_target(gfx, &TW_TARGET(.name = "hall", .keeps = true, .background = TW_RGB(0x4a4642)));
    for (int i = 0; tw_target_is_blank(gfx) && i < 17 * 15; i++) {
        const int row = i / 17;
        const tw_vec2 at = {(float)(i % 17 * 60 + row % 2 * 30 - 495), (float)(row * 38 - 266)};
        const float chance = (float)(i * i * 7 % 31) / 31;
        tw_draw_shape(gfx, &TW_SHAPE(at, {57, 35}, .radius = 5 + 4 * chance, .angle = (chance - 0.5f) * 0.04f,
                                     .color = tw_color_lerp(TW_RGB(0xb4b0b0), TW_RGB(0xf0e6d8), chance)));
    }
    for (int i = 0; tw_target_is_blank(gfx) && i < TW_COUNT(PILLARS); i++) {
        const tw_vec2 at = {PILLARS[i][0], PILLARS[i][1]};
        tw_draw_circle(gfx, at, PILLARS[i][2] + 2, TW_RGB(0x34302e));
        tw_draw_circle(gfx, at, PILLARS[i][2], TW_WHITE);
    }
    return tw_end_target(gfx);
}

/* A disc that fades from `color` in its middle to nothing. */
static void add_glow(tw_gfx *gfx, tw_vec2 at, float radius, tw_color color) {
    tw_vertex_desc corners[3 * SIDES];
    for (int i = 0; i < TW_COUNT(corners); i++) {
        const int spoke = (i + 1) / 3 % SIDES;
        const tw_vec2 rim = tw_vec2_add(at, tw_vec2_polar((float)spoke * TW_TAU / SIDES, radius));
        corners[i] = i % 3 == 1 ? TW_VERTEX(at, .color = color) : TW_VERTEX(rim, .color = TW_TRANSPARENT);
    }
    tw_draw_triangles(
        gfx, &(tw_triangles){.vertices = corners, .vertex_count = TW_COUNT(corners), .blend = TW_BLEND_ADD});
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const float time = (float)tw_time(gfx);
    const tw_vec2 places[] = {
        tw_smooth(gfx, &state->lamp), {-400, 190 * tw_sin(time * 0.5f)}, {330 * tw_cos(time * 0.3f), 215}};
    const tw_color colors[] = {TW_RGB(0xffc070), TW_RGB(0x2f9cff), TW_RGB(0xff3070)};
    const tw_sheet hall = paint_hall(gfx);

    const tw_shader light = tw_shader_named(gfx, "light.glsl");
    tw_set_uniform_floats(gfx, light, "pillars", &PILLARS[0][0], 3 * TW_COUNT(PILLARS));
    tw_set_uniform_texture(gfx, light, "hall", &(tw_texture){.sheet = hall});

    tw_begin_target(gfx, &TW_TARGET(.background = DARKNESS));
    tw_set_shader(gfx, light);
    for (int i = 0; i < TW_COUNT(places); i++) {
        tw_set_uniform_vec2(gfx, light, "lamp", places[i]);
        add_glow(gfx, places[i], REACH, colors[i]);
    }
    const tw_sheet lights = tw_end_target(gfx);

    tw_cover_canvas(gfx, &TW_SPRITE(.sheet = hall));
    tw_cover_canvas(gfx, &TW_SPRITE(.sheet = lights, .blend = TW_BLEND_MULTIPLY));
    for (int i = 0; i < TW_COUNT(places); i++) {
        add_glow(gfx, places[i], 80, tw_color_fade(colors[i], 0.3f));
        add_glow(gfx, places[i], 26, colors[i]);
        tw_draw_circle(gfx, places[i], 6, TW_WHITE);
    }
}

TW_GAME(State, .title = "Lights", .update = update, .draw = draw)

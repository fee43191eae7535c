/* Triangles: one with a colour at each corner, and a flag of many that share a picture.
 * Controls: left and right change the wind. */
#include <tickwell/tickwell.h>

enum { COLUMNS = 48, FLAG_WIDTH = 360, FLAG_HEIGHT = 220 };

typedef struct {
    float wind; /* From -1, a calm, to 1. */
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->wind = tw_clamp(state->wind + tw_stick(sim, 0).x * 0.03f, -1, 1);
}

static void draw_triangle(tw_gfx *gfx, tw_vec2 middle, float angle) {
    const tw_vertex_desc corners[] = {
        TW_VERTEX(tw_vec2_add(middle, tw_vec2_polar(angle, 190)), .color = TW_RGB(0xff0000)),
        TW_VERTEX(tw_vec2_add(middle, tw_vec2_polar(angle + TW_TAU / 3, 190)), .color = TW_RGB(0x00ff00)),
        TW_VERTEX(tw_vec2_add(middle, tw_vec2_polar(angle - TW_TAU / 3, 190)), .color = TW_RGB(0x0000ff))};
    tw_draw_triangles(gfx, &(tw_triangles){.vertices = corners, .vertex_count = 3});
}

/* Any sheet will do, such as tw_sheet_named(gfx, "flag.png"). This one needs no file. */
static tw_sheet paint_cloth(tw_gfx *gfx) {
    tw_begin_target(gfx, &TW_TARGET(.width = FLAG_WIDTH, .height = FLAG_HEIGHT, .background = TW_BLUE));
    tw_draw_rect(gfx, (tw_rect){-90, -110, 60, 220}, TW_WHITE);
    tw_draw_rect(gfx, (tw_rect){-180, -30, 360, 60}, TW_WHITE);
    tw_draw_circle(gfx, tw_v2(-60, 0), 68, TW_WHITE);
    tw_draw_circle(gfx, tw_v2(-60, 0), 52, TW_ORANGE);
    return tw_end_target(gfx);
}

static void draw_flag(tw_gfx *gfx, tw_vec2 top, float strength) {
    tw_vertex_desc vertices[2 * (COLUMNS + 1)];
    for (size_t column = 0; column <= COLUMNS; column++) {
        const float u = (float)column / COLUMNS;
        const float phase = u * 10 - (float)tw_time(gfx) * 4;
        const tw_vec2 at = {top.x + u * FLAG_WIDTH, top.y + tw_sin(phase) * u * 22 * strength};
        const tw_color shade = tw_color_lerp(TW_WHITE, TW_BLACK, (1 + tw_cos(phase)) * 0.12f * strength);
        vertices[2 * column] = TW_VERTEX(at, {u, 0}, shade);
        vertices[2 * column + 1] = TW_VERTEX({at.x, at.y + FLAG_HEIGHT}, {u, 1}, shade);
    }
    uint32_t indices[6 * COLUMNS];
    for (uint32_t i = 0; i < 6 * COLUMNS; i++) {
        indices[i] = i / 3 + i % 3; /* Each triangle shares two corners with the one before. */
    }
    tw_draw_triangles(gfx, &(tw_triangles){.vertices = vertices,
                                           .vertex_count = TW_COUNT(vertices),
                                           .indices = indices,
                                           .index_count = TW_COUNT(indices),
                                           .sheet = paint_cloth(gfx)});
    tw_draw_line(gfx, tw_v2(top.x, top.y - 10), tw_v2(top.x, 270), 8, TW_GRAY);
    tw_draw_circle(gfx, tw_v2(top.x, top.y - 16), 10, TW_YELLOW);
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    draw_triangle(gfx, tw_v2(-230, 0), (float)tw_time(gfx) * 0.4f - TW_PI / 2);
    draw_flag(gfx, tw_v2(50, -160), 1 + tw_smooth_float(gfx, &state->wind));
}

TW_GAME(State, .title = "Triangle", .background = TW_RGB_INIT(0x141824), .update = update, .draw = draw)

/* An arcade game's attract screen, shown on a picture tube by a shader for the whole screen. Under `tickwell
 * run`, save assets/crt.glsl and see it change. Controls: left and right steer, and Space switches the tube.
 */
#include <tickwell/tickwell.h>

#define HORIZON 104
#define PINK TW_RGB(0xff3d9e)
#define NIGHT TW_RGB(0x12052e)

typedef struct {
    float x;
    uint32_t is_plain;
} State;

static void update(tw_sim *sim) {
    State *state = tw_state(sim);
    state->x = tw_clamp(state->x + tw_stick(sim, 0).x * 2, -120, 120);
    state->is_plain ^= tw_key_pressed(sim, TW_KEY_SPACE);
}

static void draw_sky(tw_gfx *gfx) {
    for (int y = 0; y < HORIZON; y += 4) {
        const float low = (float)y / HORIZON;
        tw_draw_rect(gfx, (tw_rect){0, (float)y, 320, 4}, tw_color_lerp(NIGHT, TW_RGB(0xa02884), low * low));
    }
    for (int i = 0; i < 50; i++) {
        tw_draw_rect(gfx, (tw_rect){(float)(i * i * 37 % 320), (float)(i * 53 % 71), 1, 1}, TW_RGB(0xb8b0ff));
    }
    for (int y = -38; y < 20; y++) {
        const float half = tw_sqrt((float)(39 * 39 - y * y));
        if (y < -12 || (y + 42) % 6 > (y + 20) / 14) {
            tw_draw_rect(gfx, (tw_rect){160 - half, (float)(HORIZON - 20 + y), 2 * half, 1},
                         tw_color_lerp(TW_RGB(0xfff05a), PINK, (float)(y + 38) / 62));
        }
    }
    for (int i = 0; i < 12; i++) {
        const float x = (float)i * 29;
        const float height = tw_abs(x - 160) * (0.14f + 0.04f * (float)(i * 7 % 4));
        const tw_vec2 peak[] = {{x - 34, HORIZON}, {x, HORIZON - height}, {x + 34, HORIZON}};
        tw_draw_polygon(gfx, peak, 3, i % 2 ? TW_RGB(0x2a1060) : TW_RGB(0x1c0a48));
    }
}

static void draw_road(tw_gfx *gfx, float time, float x) {
    tw_draw_rect(gfx, (tw_rect){0, HORIZON, 320, 80}, NIGHT);
    for (int i = -14; i <= 14; i++) {
        const float across = (float)i * 50 - x;
        tw_draw_line(gfx, tw_v2(160 + across / 4, HORIZON), tw_v2(160 + across, 180), 1, TW_RGB(0x9a2cc8));
    }
    for (int i = 0; i < 7; i++) {
        const float near = ((float)i + tw_wrap(time * 2, 0, 1)) / 7;
        tw_draw_rect(gfx, (tw_rect){0, HORIZON + near * near * 76, 320, 1}, PINK);
    }
    const tw_vec2 wings[] = {{160 + x, 138}, {182 + x, 154}, {138 + x, 154}};
    const tw_vec2 hull[] = {{160 + x, 132}, {167 + x, 153}, {160 + x, 157}, {153 + x, 153}};
    tw_draw_polygon(gfx, wings, 3, TW_CYAN);
    tw_draw_polygon(gfx, hull, 4, TW_WHITE);
    tw_draw_circle(gfx, tw_v2(160 + x, 153), 3, TW_ORANGE);
}

/* Each halving averages four pixels, which makes a cheap blur. */
static tw_sheet blurred(tw_gfx *gfx, tw_sheet sheet) {
    for (int size = 320; size >= 80; size /= 2) {
        tw_begin_target(gfx, &TW_TARGET(.width = size, .height = size * 9 / 16, .filter = TW_FILTER_LINEAR));
        tw_cover_canvas(gfx, &TW_SPRITE(.sheet = sheet));
        sheet = tw_end_target(gfx);
    }
    return sheet;
}

static void draw(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    tw_begin_target(gfx, &TW_TARGET(.width = 320, .height = 180));
    tw_set_screen(gfx);
    draw_sky(gfx);
    draw_road(gfx, (float)tw_time(gfx), tw_smooth_float(gfx, &state->x));
    tw_draw_text(gfx, &TW_TEXT(.position = {160, 17}, .size = 20, .align = TW_ALIGN_CENTER, .color = TW_CYAN),
                 "NIGHT DRIVE");
    tw_draw_text(gfx, &TW_TEXT(.position = {14, 9}), "1UP 004200");
    tw_draw_text(gfx, &TW_TEXT(.position = {306, 9}, .align = TW_ALIGN_RIGHT, .color = TW_YELLOW),
                 "HI 086400");
    const tw_sheet picture = tw_end_target(gfx);
    tw_cover_canvas(gfx, &TW_SPRITE(.sheet = picture));

    if (!state->is_plain) {
        const tw_shader tube = tw_shader_named(gfx, "crt.glsl");
        tw_set_uniform_vec2(gfx, tube, "dots", tw_v2(320, 180));
        tw_set_uniform(gfx, tube, "curve", 0.07f);
        tw_set_uniform(gfx, tube, "glow", 0.45f);
        tw_set_uniform_texture(gfx, tube, "blurred", &(tw_texture){.sheet = blurred(gfx, picture)});
        tw_set_screen_shader(gfx, tube);
    }
}

TW_GAME(State, .title = "CRT", .pixel_perfect = true, .update = update, .draw = draw)

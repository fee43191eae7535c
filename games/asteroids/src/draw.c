/* The sky, the walls, and what all drawing shares. */
#include "looks.h"

#include <stdio.h>
#include <string.h>

enum { STAR_LAYERS = 4, STARS_IN_FARTHEST = 180, WALL_TILE = 240 };

const tw_color POWER_UP_COLORS[POWER_UP_KINDS] = {
    [RED] = TW_RGB_INIT(0xff4a55), [YELLOW] = TW_RGB_INIT(0xffcc33), [BLUE] = TW_RGB_INIT(0x3c9cff)};

/* As art/craft.py paints the ships. */
const tw_color PLAYER_COLORS[MAX_SHIPS] = {TW_RGB_INIT(0xff9448), TW_RGB_INIT(0x38e8dc),
                                           TW_RGB_INIT(0xff62c8), TW_RGB_INIT(0xd8f048)};

void draw_sheet(tw_gfx *gfx, enum Asset sheet, float scale, tw_sprite_desc sprite) {
    sprite.sheet = tw_sheet_named(gfx, ASSETS[sheet].path);
    sprite.scale = tw_vec2_scale(sprite.scale, scale);
    tw_draw_sprite(gfx, &sprite);
}

void draw_glow(tw_gfx *gfx, tw_vec2 at, float radius, tw_color color) {
    draw_sheet(gfx, SHEET_PARTICLES, radius / 32,
               TW_SPRITE(.frame = GLOW, .position = at, .tint = color, .blend = TW_BLEND_ADD));
}

void draw_arrow(tw_gfx *gfx, tw_vec2 at, float angle, float size, tw_color color) {
    const tw_vec2 corners[] = {tw_vec2_add(at, tw_vec2_polar(angle, size)),
                               tw_vec2_add(at, tw_vec2_polar(angle + 2.4f, size * 0.8f)),
                               tw_vec2_add(at, tw_vec2_polar(angle - 2.4f, size * 0.8f))};
    tw_draw_polygon(gfx, corners, TW_COUNT(corners), color);
}

Name name_of(const tw_gfx *gfx, int player, float size, float width) {
    static const char *const NUMBERED[MAX_SHIPS] = {"1P", "2P", "3P", "4P"};
    const tw_sim *sim = tw_sim_of(gfx);
    const char *whole = tw_is_online(sim) ? tw_player_name(sim, player) : NUMBERED[player];
    const tw_text_desc style = TW_TEXT(.size = size, .font = FONT);
    int length = (int)strcspn(whole, "\n");
    Name name;
    (void)snprintf(name.text, sizeof name.text, "%.*s", length, whole);
    while (length > 0 && tw_measure_text(sim, &style, "%s", name.text).x > width) {
        do {
            length--;
        } while (length > 0 && ((uint8_t)whole[length] & 0xC0) == 0x80); /* Not within a character. */
        (void)snprintf(name.text, sizeof name.text, "%.*s..", length, whole);
    }
    return name;
}

Name pilot_of(const tw_gfx *gfx, int player, float size, float width) {
    return tw_is_bot(tw_sim_of(gfx), player) ? (Name){"Autopilot"} : name_of(gfx, player, size, width);
}

/* Nearer layers have fewer and larger stars, and slide faster. Each repeats just beyond the canvas. */
static void draw_stars(tw_gfx *gfx, tw_vec2 eye, int layer) {
    const tw_rect tile = tw_rect_around(tw_v2(0, 0), tw_v2(CANVAS_WIDTH + 120, CANVAS_HEIGHT + 120));
    const float nearness = (float)(layer + 1);
    const tw_vec2 shift = tw_vec2_scale(eye, 0.04f + 0.032f * nearness * nearness);
    tw_random random = tw_random_seeded((uint64_t)layer + 1);
    for (int i = 0; i < STARS_IN_FARTHEST >> layer; i++) {
        const tw_vec2 at = tw_vec2_sub(tw_random_point(&random, tile), shift);
        const float warmth = tw_random_float(&random, 0, 1);
        const float size = tw_random_float(&random, 0.07f, 0.13f) + 0.025f * nearness;
        const float twinkle = 0.8f + 0.2f * tw_sin((float)tw_scene_time(gfx) * (1 + 2 * warmth) + (float)i);
        const bool bright = layer == 1 && i % 7 == 0;
        const tw_color color = tw_color_lerp(TW_RGB(0xa8ccff), TW_RGB(0xffe4c8), warmth);
        draw_sheet(gfx, SHEET_PARTICLES, bright ? size * 4 : size,
                   TW_SPRITE(.frame = bright ? FLARE : GLOW,
                             .position = {tw_wrap(at.x, tile.x, -tile.x), tw_wrap(at.y, tile.y, -tile.y)},
                             .tint = tw_color_fade(color, twinkle), .blend = TW_BLEND_ADD));
    }
}

void draw_sky(tw_gfx *gfx, const View *view) {
    const tw_vec2 eye = view->camera.position;
    const float cover = tw_max(view->area.width / CANVAS_WIDTH, view->area.height / CANVAS_HEIGHT);
    tw_set_camera(gfx, &(tw_camera){.viewport = view->area, TW_ZOOM(cover)});
    draw_sheet(gfx, SHEET_NEBULA, 1.85f,
               TW_SPRITE(.position = tw_vec2_scale(eye, -0.05f), .tint = TW_RGB(0xb4b4bc)));
    draw_stars(gfx, eye, 0);
    draw_stars(gfx, eye, 1);
    draw_sheet(gfx, SHEET_PLANET, 0.9f,
               TW_SPRITE(.position = tw_vec2_sub(tw_v2(330, -120), tw_vec2_scale(eye, 0.2f)),
                         .tint = TW_RGB(0xc0c0cc)));
    for (int layer = 2; layer < STAR_LAYERS; layer++) {
        draw_stars(gfx, eye, layer);
    }
}

/* The walls run clockwise, so their mesh lies outside. */
static void draw_wall(tw_gfx *gfx, tw_vec2 from, tw_vec2 to) {
    const int32_t tiles = tw_to_int(tw_vec2_distance(from, to) / WALL_TILE);
    const float angle = tw_vec2_angle(tw_vec2_sub(to, from));
    const tw_color pulse = tw_color_fade(TW_WHITE, 0.88f + 0.12f * tw_sin((float)tw_scene_time(gfx) * 3));
    for (int32_t i = 0; i < tiles; i++) {
        const tw_vec2 at = tw_vec2_lerp(from, to, ((float)i + 0.5f) / (float)tiles);
        if (tw_is_visible(gfx, at, WALL_TILE)) {
            draw_sheet(gfx, SHEET_WALL, 1,
                       TW_SPRITE(.position = at, .angle = angle, .tint = pulse, .blend = TW_BLEND_ADD));
        }
    }
    for (int32_t i = 0; i <= tiles; i++) {
        const tw_vec2 at = tw_vec2_lerp(from, to, (float)i / (float)tiles);
        if (tw_is_visible(gfx, at, 32)) {
            draw_sheet(gfx, SHEET_PYLON, 0.7f, TW_SPRITE(.position = at));
        }
    }
}

void draw_walls(tw_gfx *gfx) {
    const tw_rect walls = RULES.walls;
    const float right = walls.x + walls.width;
    const float bottom = walls.y + walls.height;
    const tw_vec2 corners[] = {{walls.x, walls.y}, {right, walls.y}, {right, bottom}, {walls.x, bottom}};
    for (int i = 0; i < TW_COUNT(corners); i++) {
        draw_wall(gfx, corners[i], corners[(i + 1) % TW_COUNT(corners)]);
    }
}

/* The score, the gauges, the radar, and arrows toward what is out of sight. */
#include "looks.h"

#define RADAR_WIDTH 288.0f
#define ROCK_BLIP TW_RGB(0xe6cfb0)

enum { GAUGE_CELLS = 20, FEW_ROCKS = 6 };

static const tw_vec2 RADAR = {CANVAS_WIDTH - 176, CANVAS_HEIGHT - 86};
static const tw_vec2 GAUGES = {176, CANVAS_HEIGHT - 63};

static void draw_gauge(tw_gfx *gfx, float y, const char *label, float part, tw_color color) {
    const float left = GAUGES.x - 60;
    tw_draw_text(gfx, TEXT(left - 10, y - 9, 17, DIM_INK, TW_ALIGN_RIGHT), "%s", label);
    for (int cell = 0; cell < GAUGE_CELLS; cell++) {
        const float fill = tw_clamp(part * GAUGE_CELLS - (float)cell, 0, 1);
        tw_draw_shape(gfx,
                      &TW_SHAPE(.position = {left + 10 * (float)cell + 4, y}, .size = {7, 16}, .radius = 1.5f,
                                .angle = 0.2f, .color = tw_color_fade(color, 0.14f + 0.86f * fill)));
    }
}

static void draw_gauges(tw_gfx *gfx, const Ship *ship) {
    const float shield = ship->shield / RULES.shield.strength;
    const bool in_danger = ship->shield < RULES.rock.radius.low;
    const bool can_boost = ship->boosting || ship->power >= RULES.boost.least_to_start;
    draw_sheet(gfx, SHEET_PANEL, 0.5f, TW_SPRITE(.position = GAUGES));
    draw_gauge(gfx, GAUGES.y - 15, "SHIELD", shield,
               tw_color_lerp(in_danger ? ALARM : POWER_UP_COLORS[YELLOW], TW_WHITE, ship->flare));
    draw_gauge(gfx, GAUGES.y + 15, "POWER", ship->power / RULES.boost.power,
               can_boost ? POWER_UP_COLORS[BLUE] : DIM_INK);
    for (int kind = 0; kind < POWER_UP_KINDS; kind++) {
        const tw_vec2 at = {GAUGES.x - 136 + 70 * (float)kind, GAUGES.y - 64};
        const float opacity = ship->upgrades[kind] > 0 ? 1 : 0.35f;
        draw_sheet(gfx, SHEET_POWER_UPS, 0.4f,
                   TW_SPRITE(.frame = kind, .position = at, .tint = tw_color_fade(TW_WHITE, opacity)));
        tw_draw_text(gfx, TEXT(at.x + 18, at.y - 11, 20, tw_color_fade(INK, opacity), TW_ALIGN_LEFT), "%d",
                     (int)ship->upgrades[kind]);
    }
}

static void draw_arrow(tw_gfx *gfx, tw_vec2 at, float angle, float size, tw_color color) {
    const tw_vec2 corners[] = {tw_vec2_add(at, tw_vec2_polar(angle, size)),
                               tw_vec2_add(at, tw_vec2_polar(angle + 2.4f, size * 0.8f)),
                               tw_vec2_add(at, tw_vec2_polar(angle - 2.4f, size * 0.8f))};
    tw_draw_polygon(gfx, corners, TW_COUNT(corners), color);
}

static tw_vec2 on_radar(tw_vec2 place) {
    return tw_vec2_add(RADAR, tw_vec2_scale(place, RADAR_WIDTH / RULES.walls.width));
}

static void draw_radar(tw_gfx *gfx, const State *state) {
    const World *world = &state->world;
    const float scale = RADAR_WIDTH / RULES.walls.width;
    draw_sheet(gfx, SHEET_RADAR, 0.5f, TW_SPRITE(.position = RADAR));
    tw_draw_shape(gfx, &TW_SHAPE(.position = on_radar(state->rig.camera.position),
                                 .size = {CANVAS_WIDTH * scale, CANVAS_HEIGHT * scale}, .radius = 2,
                                 .color = tw_color_fade(ACCENT, 0.14f)));
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        tw_draw_circle(gfx, on_radar(rock->body.position), 0.8f + rock->body.radius * scale * 0.7f,
                       ROCK_BLIP);
    }
    TW_POOL_EACH (const PowerUp, power_up, &world->power_ups) {
        tw_draw_shape(gfx, &TW_SHAPE(.position = on_radar(power_up->body.position), .size = {5, 5},
                                     .angle = TW_PI / 4, .color = POWER_UP_COLORS[power_up->kind]));
    }
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        tw_draw_shape(gfx, &TW_SHAPE(.position = on_radar(saucer->body.position), .radius = 4.5f,
                                     .outline = 2, .color = SAUCER_GREEN));
    }
    draw_arrow(gfx, on_radar(world->ship.body.position), world->ship.heading, 6, ACCENT);
}

static void point_out(tw_gfx *gfx, const State *state, const Body *body, tw_color color) {
    const tw_vec2 place = tw_smooth(gfx, &body->position);
    if (!tw_is_visible(gfx, place, body->radius)) {
        const tw_vec2 ship = tw_smooth(gfx, &state->world.ship.body.position);
        const float angle = tw_vec2_angle(tw_vec2_sub(place, ship));
        draw_arrow(gfx, tw_vec2_add(ship, tw_vec2_polar(angle, 120)), angle, 9, tw_color_fade(color, 0.6f));
    }
}

/* The last rocks of a level would be a chore to find. */
static void draw_arrows(tw_gfx *gfx, const State *state) {
    const World *world = &state->world;
    tw_set_rig(gfx, &state->rig);
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        point_out(gfx, state, &saucer->body, SAUCER_GREEN);
    }
    if (tw_pool_count(&world->rocks) <= FEW_ROCKS) {
        TW_POOL_EACH (const Rock, rock, &world->rocks) {
            point_out(gfx, state, &rock->body, ROCK_BLIP);
        }
    }
}

void draw_hud(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const World *world = &state->world;
    const float right = CANVAS_WIDTH - 28;
    draw_arrows(gfx, state);
    tw_set_panel(gfx, (tw_rect){0}, tw_shake_offset(gfx, &state->rig.shake, HUD_SHAKE));
    tw_draw_text(gfx, TEXT(28, 16, 48, INK, TW_ALIGN_LEFT), "%d", (int)world->score);
    tw_draw_text(gfx, TEXT(30, 64, 18, DIM_INK, TW_ALIGN_LEFT), "BEST %d",
                 (int)(world->score > state->best_before ? world->score : state->best_before));
    tw_draw_text(gfx, TEXT(right, 22, 32, INK, TW_ALIGN_RIGHT), "LEVEL %d", (int)world->level);
    tw_draw_text(gfx, TEXT(right, 58, 18, DIM_INK, TW_ALIGN_RIGHT), "ROCKS %d",
                 (int)tw_pool_count(&world->rocks));
    draw_gauges(gfx, &world->ship);
    draw_radar(gfx, state);
    tw_set_screen(gfx);
}

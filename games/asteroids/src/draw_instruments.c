/* A ship's gauges, and the radar. */
#include "looks.h"

#define RADAR_WIDTH 288.0f

enum { GAUGE_CELLS = 20 };

static void draw_gauge(tw_gfx *gfx, float y, const char *label, float part, tw_color color) {
    const float left = -60;
    tw_draw_text(gfx, TEXT(left - 10, y - 9, 17, DIM_INK, TW_ALIGN_RIGHT), "%s", label);
    for (int cell = 0; cell < GAUGE_CELLS; cell++) {
        const float fill = tw_clamp(part * GAUGE_CELLS - (float)cell, 0, 1);
        tw_draw_shape(gfx,
                      &TW_SHAPE(.position = {left + 10 * (float)cell + 4, y}, .size = {7, 16}, .radius = 1.5f,
                                .angle = 0.2f, .color = tw_color_fade(color, 0.14f + 0.86f * fill)));
    }
}

void draw_gauges(tw_gfx *gfx, const Ship *ship) {
    const float shield = ship->shield / RULES.shield.strength;
    const bool in_danger = ship->shield < RULES.rock.radius.low;
    const bool can_boost = ship->boosting || ship->power >= RULES.boost.least_to_start;
    draw_sheet(gfx, SHEET_PANEL, 0.5f, TW_SPRITE(.position = {0, 0}));
    draw_gauge(gfx, -15, "SHIELD", shield,
               tw_color_lerp(in_danger ? ALARM : POWER_UP_COLORS[YELLOW], TW_WHITE, ship->flare));
    draw_gauge(gfx, 15, "POWER", ship->power / RULES.boost.power,
               can_boost ? POWER_UP_COLORS[BLUE] : DIM_INK);
    for (int kind = 0; kind < POWER_UP_KINDS; kind++) {
        const tw_vec2 at = {-136 + 70 * (float)kind, -64};
        const float opacity = ship->upgrades[kind] > 0 ? 1 : 0.35f;
        draw_sheet(gfx, SHEET_POWER_UPS, 0.4f,
                   TW_SPRITE(.frame = kind, .position = at, .tint = tw_color_fade(TW_WHITE, opacity)));
        tw_draw_text(gfx, TEXT(at.x + 18, at.y - 11, 20, tw_color_fade(INK, opacity), TW_ALIGN_LEFT), "%d",
                     (int)ship->upgrades[kind]);
    }
}

static tw_vec2 on_radar(const tw_gfx *gfx, const Body *body) {
    return tw_vec2_scale(tw_smooth(gfx, &body->position), RADAR_WIDTH / RULES.walls.width);
}

static tw_rect within_walls(tw_rect area) {
    const tw_rect walls = RULES.walls;
    const tw_vec2 from = {tw_max(area.x, walls.x), tw_max(area.y, walls.y)};
    return (tw_rect){from.x, from.y, tw_min(area.x + area.width, walls.x + walls.width) - from.x,
                     tw_min(area.y + area.height, walls.y + walls.height) - from.y};
}

void draw_radar(tw_gfx *gfx, const Views *views) {
    const World *world = &((const State *)tw_view(gfx))->world;
    const float scale = RADAR_WIDTH / RULES.walls.width;
    const bool is_team = count_ships(world) > 1;
    draw_sheet(gfx, SHEET_RADAR, 0.5f, TW_SPRITE(.position = {0, 0}));
    for (const View *view = views->items; view < views->items + views->count; view++) {
        const tw_rect seen = within_walls(tw_camera_area(tw_sim_of(gfx), &view->camera));
        tw_draw_shape(
            gfx, &TW_SHAPE(.position = tw_vec2_scale(tw_rect_center(seen), scale),
                           .size = tw_vec2_scale(tw_rect_size(seen), scale), .radius = 2,
                           .color = tw_color_fade(is_team ? PLAYER_COLORS[view->player] : ACCENT, 0.14f)));
    }
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        tw_draw_circle(gfx, on_radar(gfx, &rock->body), 0.8f + rock->body.radius * scale * 0.7f, ROCK_BLIP);
    }
    TW_POOL_EACH (const PowerUp, power_up, &world->power_ups) {
        tw_draw_shape(gfx, &TW_SHAPE(.position = on_radar(gfx, &power_up->body), .size = {5, 5},
                                     .angle = TW_PI / 4, .color = POWER_UP_COLORS[power_up->kind]));
    }
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        tw_draw_shape(gfx, &TW_SHAPE(.position = on_radar(gfx, &saucer->body), .radius = 4.5f, .outline = 2,
                                     .color = SAUCER_GREEN));
    }
    for (int player = 0; player < MAX_SHIPS; player++) {
        const Ship *ship = &world->ships[player];
        if (is_flying(ship)) {
            draw_arrow(gfx, on_radar(gfx, &ship->body), tw_smooth_angle(gfx, &ship->heading), is_team ? 8 : 6,
                       is_team ? PLAYER_COLORS[player] : ACCENT);
        }
    }
}

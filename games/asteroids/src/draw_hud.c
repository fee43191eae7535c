/* Lays out the score, the team and the instruments, on a whole screen or a split one. */
#include "looks.h"

#include <stdio.h>
#include <string.h>

#define MIDDLE (CANVAS_WIDTH / 2.0f)
#define INVITATION_TIME 8.0f

static const tw_vec2 RADAR = {CANVAS_WIDTH - 176, CANVAS_HEIGHT - 86};
static const tw_vec2 GAUGES = {176, CANVAS_HEIGHT - 63};
static const float THUMB_ROOM = 200;

/* By the number of views. Three leave a quarter of the screen to the radar. */
static const struct {
    tw_vec2 radar;
    float radar_zoom, gauges_zoom;
    tw_vec2 invitation;
} SPLITS[MAX_SHIPS + 1] = {
    [2] = {{MIDDLE, CANVAS_HEIGHT - 66}, 0.85f, 0.75f, {MIDDLE, 84}},
    [3] = {{MIDDLE * 1.5f, 520}, 1.7f, 0.58f, {MIDDLE * 1.5f, 660}},
    [4] = {{MIDDLE, CANVAS_HEIGHT / 2.0f}, 0.7f, 0.58f, {MIDDLE, 84}},
};

/** Puts the origin at a point of the screen. */
static void draw_about(tw_gfx *gfx, tw_vec2 at, float zoom) {
    const tw_vec2 to_middle = {MIDDLE - at.x, CANVAS_HEIGHT / 2.0f - at.y};
    tw_set_camera(gfx, &(tw_camera){.position = tw_vec2_scale(to_middle, 1 / zoom), TW_ZOOM(zoom)});
}

static int seconds_away(const tw_gfx *gfx, const Ship *ship) {
    return (int)tw_to_int(tw_ceil((float)ship->absent * tw_dt(tw_sim_of(gfx))));
}

/* It shows only at a game's start and between levels, so as not to nag those who are playing. */
static void draw_invitation(tw_gfx *gfx, const World *world, tw_vec2 at, bool is_lasting) {
    const tw_sim *sim = tw_sim_of(gfx);
    const bool is_early = world->level == 1 && (float)tw_scene_time(gfx) < INVITATION_TIME;
    const int free_seats = MAX_SHIPS - count_ships(world);
    if (free_seats == 0 || (tw_uses_touch(gfx) && !tw_is_online(sim)) ||
        !(is_early || is_cleared(world) || is_lasting)) {
        return;
    }
    char text[96] = "To join, press Start on another pad";
    tw_text_desc style = *TEXT(at.x, at.y, 20, INK, TW_ALIGN_CENTER);
    if (tw_is_online(sim)) {
        (void)snprintf(text, sizeof text, "%d %s free", free_seats,
                       free_seats == 1 ? "seat is" : "seats are");
    } else if (!world->ships[1].has_joined) {
        char key[48];
        tw_describe_bindings(sim, 1, "fire", key, sizeof key);
        (void)snprintf(text, sizeof text, "2P: press %.*sor Start on a pad", (int)strcspn(key, "/"), key);
        style.color = PLAYER_COLORS[1];
    }
    const float width = tw_measure_text(sim, &style, "%s", text).x + 32;
    draw_panel(gfx, (tw_rect){at.x - width / 2, at.y - 7, width, 34}, PAUSE_STYLE.panel);
    tw_draw_text(gfx, &style, "%s", text);
}

static void draw_absence(tw_gfx *gfx, const View *view, const Ship *ship) {
    const tw_vec2 middle = tw_rect_center(view->area);
    tw_set_screen(gfx);
    tw_draw_rect(gfx, view->area, tw_color_fade(NIGHT, 0.4f));
    tw_draw_text(gfx, TEXT(middle.x, middle.y - 110, 40, PLAYER_COLORS[view->player], TW_ALIGN_CENTER),
                 "BACK IN %d", seconds_away(gfx, ship));
}

/* A row for each ship, under the score: its pilot, its points, and its shield or its time away. */
static void draw_team(tw_gfx *gfx, const World *world) {
    float y = 104;
    for (int player = 0; player < MAX_SHIPS; player++) {
        const Ship *ship = &world->ships[player];
        const tw_color color = PLAYER_COLORS[player];
        if (!ship->has_joined) {
            continue;
        }
        tw_draw_text(gfx, TEXT(30, y, 19, color, TW_ALIGN_LEFT), "%s", pilot_of(gfx, player, 19, 130).text);
        if (ship->destroyed) {
            tw_draw_text(gfx, TEXT(226, y, 19, ALARM, TW_ALIGN_RIGHT), "%d s", seconds_away(gfx, ship));
        } else {
            tw_draw_text(gfx, TEXT(226, y, 19, INK, TW_ALIGN_RIGHT), "%d", (int)ship->points);
        }
        const float shield = tw_max(ship->shield, 0) / RULES.shield.strength;
        tw_draw_rect(gfx, (tw_rect){30, y + 21, 196, 3}, tw_color_fade(color, 0.2f));
        tw_draw_rect(gfx, (tw_rect){30, y + 21, 196 * shield, 3}, color);
        y += 33;
    }
}

static void draw_whole(tw_gfx *gfx, const State *state, const Views *views) {
    const World *world = &state->world;
    const int player = views->items[0].player;
    const float right = CANVAS_WIDTH - 28;
    const tw_vec2 shake = tw_shake_offset(gfx, &state->rigs[player].shake, HUD_SHAKE);
    draw_about(gfx, shake, 1);
    tw_draw_text(gfx, TEXT(28, 16, 48, INK, TW_ALIGN_LEFT), "%d", (int)world->score);
    tw_draw_text(gfx, TEXT(30, 64, 18, DIM_INK, TW_ALIGN_LEFT), "BEST %d",
                 (int)tw_max_int(world->score, state->best_before));
    tw_draw_text(gfx, TEXT(right, 22, 32, INK, TW_ALIGN_RIGHT), "LEVEL %d", (int)world->level);
    tw_draw_text(gfx, TEXT(right, 58, 18, DIM_INK, TW_ALIGN_RIGHT), "ROCKS %d",
                 (int)tw_pool_count(&world->rocks));
    if (count_ships(world) > 1) {
        draw_team(gfx, world);
    }
    draw_invitation(gfx, world, tw_v2(MIDDLE, 26), false);
    const float inwards = tw_uses_touch(gfx) ? THUMB_ROOM : 0;
    draw_about(gfx, tw_vec2_add(tw_v2(GAUGES.x + inwards, GAUGES.y), shake), 1);
    draw_gauges(gfx, &world->ships[player]);
    draw_about(gfx, tw_vec2_add(tw_v2(RADAR.x - inwards, RADAR.y), shake), 1);
    draw_radar(gfx, views);
}

/* A player's own things keep to the outer side of their share, away from what all have in common. */
static void draw_share(tw_gfx *gfx, const State *state, const View *view, float zoom) {
    const Ship *ship = &state->world.ships[view->player];
    const tw_rect area = view->area;
    const bool is_left = area.x < MIDDLE / 2;
    const tw_align align = is_left ? TW_ALIGN_LEFT : TW_ALIGN_RIGHT;
    const float edge = is_left ? 18 : CANVAS_WIDTH - 18;
    const tw_color color = PLAYER_COLORS[view->player];
    const tw_vec2 shake = tw_shake_offset(gfx, &state->rigs[view->player].shake, HUD_SHAKE * zoom);
    tw_set_screen(gfx);
    tw_draw_shape(gfx, &TW_SHAPE(.position = tw_rect_center(area), .size = tw_rect_size(area), .outline = 2,
                                 .color = tw_color_fade(color, 0.6f)));
    tw_draw_text(gfx, TEXT(edge, area.y + 12, 26, color, align), "%s",
                 pilot_of(gfx, view->player, 26, 220).text);
    tw_draw_text(gfx, TEXT(edge, area.y + 40, 20, INK, align), "%d", (int)ship->points);
    const tw_vec2 gauges = {is_left ? GAUGES.x * zoom : CANVAS_WIDTH - GAUGES.x * zoom,
                            area.y + area.height - (CANVAS_HEIGHT - GAUGES.y) * zoom};
    draw_about(gfx, tw_vec2_add(gauges, shake), zoom);
    draw_gauges(gfx, ship);
}

static void draw_split(tw_gfx *gfx, const State *state, const Views *views) {
    const World *world = &state->world;
    for (int index = 0; index < views->count; index++) {
        draw_share(gfx, state, &views->items[index], SPLITS[views->count].gauges_zoom);
    }
    tw_set_screen(gfx);
    draw_panel(gfx, (tw_rect){MIDDLE - 105, -12, 210, 76}, PAUSE_STYLE.panel);
    tw_draw_text(gfx, TEXT(MIDDLE, 4, 36, INK, TW_ALIGN_CENTER), "%d", (int)world->score);
    tw_draw_text(gfx, TEXT(MIDDLE, 40, 17, DIM_INK, TW_ALIGN_CENTER), "LEVEL %d   ROCKS %d",
                 (int)world->level, (int)tw_pool_count(&world->rocks));
    draw_invitation(gfx, world, SPLITS[views->count].invitation, views->count == MAX_SHIPS - 1);
    draw_about(gfx, SPLITS[views->count].radar, SPLITS[views->count].radar_zoom);
    /* The radar is clear, and the edges of the shares would show through it. */
    tw_draw_shape(gfx, &TW_SHAPE(.size = {300, 120}, .radius = 10, .color = NIGHT));
    draw_radar(gfx, views);
}

void draw_hud(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const Views views = choose_views(gfx);
    for (const View *view = views.items; view < views.items + views.count; view++) {
        if (state->world.ships[view->player].destroyed) {
            draw_absence(gfx, view, &state->world.ships[view->player]);
        }
        draw_markers(gfx, view);
    }
    if (views.count == 1) {
        draw_whole(gfx, state, &views);
    } else {
        draw_split(gfx, state, &views);
    }
    tw_set_screen(gfx);
}

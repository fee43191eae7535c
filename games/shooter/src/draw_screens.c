/* One picture for each scene. */
#include "draw.h"
#include "scores.h"
#include "screens.h"

#include <stdio.h>

enum { LEVEL_FLIGHT = 2 }; /* A frame of a ship. */
#define SHARE_WIDTH 88.0f

const tw_menu_style_desc MENU_STYLE =
    TW_MENU_STYLE_INIT(.position = {0, 8}, .width = 190, .radius = 2, .text = TW_RGB_INIT(0xa9c2da),
                       .accent = TW_RGB_INIT(0xffd84d), .focused_text = TW_RGB_INIT(0x090714),
                       .panel = {0x09, 0x07, 0x14, 235}, .border = TW_RGB_INIT(0x4c5c87),
                       .move_sound = "sounds/select.wav", .choose_sound = "sounds/select.wav");

static void draw_fade_in(tw_gfx *gfx, int32_t age) {
    draw_veil(gfx, INK, 1 - (float)age / MILLISECONDS(300));
}

/** A name on the left and a number on the right. */
static void draw_result(tw_gfx *gfx, const char *name, int32_t value, float y, tw_color color) {
    draw_label(gfx, name, (tw_vec2){-32, y}, STEEL);
    draw_number(gfx, SHEET_DIGITS, value, 1, (tw_vec2){38, y}, color);
}

/** The logo drops in, and after a while lifts away for as long to show the scores and the demonstration. */
static float logo_absence(int32_t age) {
    const float stay = MILLISECONDS(12000);
    const float now = tw_wrap((float)age, 0, 2 * stay);
    return tw_clamp(1 - tw_min(now, stay - now) / MILLISECONDS(600), 0, 1);
}

static void draw_high_scores(tw_gfx *gfx, float top) {
    for (int place = 0; place < HIGH_SCORES; place++) {
        const HighScore entry = high_score(tw_sim_of(gfx), place);
        const float y = top + 13 * (float)place;
        if (entry.score > 0) {
            tw_draw_rect(gfx, (tw_rect){-54, y - 6, 108, 12}, tw_color_fade(INK, 0.85f));
            draw_number(gfx, SHEET_DIGITS, entry.score, 6, (tw_vec2){-24, y}, place == 0 ? YELLOW : TW_WHITE);
            tw_draw_text(gfx, &TW_TEXT({8, y - 5}, .color = SILVER), "Level %d", (int)entry.level);
        }
    }
}

static void draw_keys(tw_gfx *gfx) {
    draw_label(gfx, "or NOVA to play online", (tw_vec2){0, 24}, SILVER);
    tw_draw_rect(gfx, (tw_rect){-HALF_WIDTH, HALF_HEIGHT - 14, CANVAS_WIDTH, 14}, tw_color_fade(INK, 0.7f));
    draw_label(gfx, "Arrows move   Z fire   X nova   Enter pause   Esc quit", (tw_vec2){0, HALF_HEIGHT - 7},
               SILVER);
}

void draw_title(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const int32_t age = (int32_t)tw_scene_ticks(tw_sim_of(gfx));
    draw_world(gfx, &state->world);
    const float away = logo_absence(age);
    draw_veil(gfx, INK, 0.3f * (1 - away));
    draw_frame(gfx, SHEET_LOGO, 0, (tw_vec2){0, -40 - 85 * away * away * away});
    draw_label(gfx, tw_uses_touch(gfx) ? "TAP TO FLY" : "PRESS FIRE", (tw_vec2){0, 12},
               blinks_on(age) ? YELLOW : ORANGE);
    if (away == 1) {
        draw_high_scores(gfx, -66);
    } else if (state->best_score > 0) {
        draw_label(gfx, "HI", (tw_vec2){-24, -80}, STEEL);
        draw_number(gfx, SHEET_DIGITS, state->best_score, 6, (tw_vec2){6, -80}, TW_WHITE);
    }
    if (!tw_uses_touch(gfx)) {
        draw_keys(gfx);
    }
    draw_fade_in(gfx, state->world.time);
}

void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    draw_world(gfx, &state->world);
    draw_announcements(gfx, &state->world);
    draw_hud(gfx, state);
    draw_fade_in(gfx, state->world.time);
}

void draw_pause_heading(tw_gfx *gfx) {
    draw_frame(gfx, SHEET_BANNERS, BANNER_PAUSED, (tw_vec2){0, -46});
}

/* Each beside the results, on the side that it had in play. */
static void draw_shares(tw_gfx *gfx, const World *world) {
    for (int player = 0; player < MAX_SHIPS; player++) {
        const float x = player == 0 ? -110.0f : 110.0f;
        char kills[24];
        (void)snprintf(kills, sizeof kills, "Kills %d", (int)world->ships[player].kills);
        draw_frame(gfx, SHEET_FIRST_SHIP + player, LEVEL_FLIGHT, (tw_vec2){x, 6});
        draw_label(gfx, name_of(gfx, player, SHARE_WIDTH).text, (tw_vec2){x, 25}, player_color(player));
        draw_label(gfx, kills, (tw_vec2){x, 37}, SILVER);
    }
}

void draw_game_over(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const int32_t age = (int32_t)tw_scene_ticks(tw_sim_of(gfx));
    const World *world = &state->world;
    const float shown = tw_min((float)age / GAME_OVER_WAIT, 1);
    draw_world(gfx, world);
    draw_veil(gfx, INK, 0.7f * tw_min(shown * 3, 1));
    draw_frame(gfx, SHEET_BANNERS, BANNER_GAME_OVER, (tw_vec2){0, -52});
    draw_number(gfx, SHEET_BANNER_DIGITS, (int32_t)((float)world->score * shown), 1, (tw_vec2){0, -24},
                TW_WHITE);
    if (world->score > state->best_before) {
        draw_label(gfx, "NEW BEST!", (tw_vec2){0, -2}, age % 16 < 8 ? YELLOW : SNOW);
    } else {
        draw_result(gfx, "Best", state->best_score, -2, YELLOW);
    }
    draw_result(gfx, "Level", world->level, 13, TW_WHITE);
    draw_result(gfx, "Kills", world->kills, 25, TW_WHITE);
    draw_result(gfx, "Chain", world->longest_chain, 37, TW_WHITE);
    if (count_ships(world) > 1) {
        draw_shares(gfx, world);
    }
    if (age >= GAME_OVER_WAIT && blinks_on(age - GAME_OVER_WAIT)) {
        draw_label(gfx, tw_uses_touch(gfx) ? "TAP TO FLY AGAIN" : "PRESS FIRE TO FLY AGAIN", (tw_vec2){0, 62},
                   YELLOW);
    }
}

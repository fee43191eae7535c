/* One picture for each scene. */
#include "draw.h"
#include "screens.h"

static bool blinks_on(int32_t age) {
    return age % MILLISECONDS(1000) < MILLISECONDS(700);
}

static void draw_fade_in(tw_gfx *gfx, int32_t age) {
    draw_veil(gfx, INK, 1 - (float)age / MILLISECONDS(300));
}

/** A name on the left and a number on the right. */
static void draw_result(tw_gfx *gfx, const char *name, int32_t value, float y, tw_color color) {
    draw_label(gfx, name, (tw_vec2){-32, y}, STEEL);
    draw_number(gfx, SHEET_DIGITS, value, 1, (tw_vec2){38, y}, color);
}

/** The logo drops in, and after a while lifts away for as long to show the demonstration. */
static float logo_absence(int32_t age) {
    const float stay = MILLISECONDS(12000);
    const float now = tw_wrap((float)age, 0, 2 * stay);
    return tw_clamp(1 - tw_min(now, stay - now) / MILLISECONDS(600), 0, 1);
}

void draw_title(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    const int32_t age = (int32_t)tw_scene_ticks(tw_sim_of(gfx));
    draw_world(gfx, &state->world);
    const float away = logo_absence(age);
    draw_veil(gfx, INK, 0.3f * (1 - away));
    draw_frame(gfx, SHEET_LOGO, 0, (tw_vec2){0, -40 - 85 * away * away * away});
    draw_label(gfx, "PRESS FIRE", (tw_vec2){0, 12}, blinks_on(age) ? YELLOW : ORANGE);
    if (state->best_score > 0) {
        draw_label(gfx, "HI", (tw_vec2){-24, -80}, STEEL);
        draw_number(gfx, SHEET_DIGITS, state->best_score, 6, (tw_vec2){6, -80}, TW_WHITE);
    }
    tw_draw_rect(gfx, (tw_rect){-HALF_WIDTH, HALF_HEIGHT - 14, CANVAS_WIDTH, 14}, tw_color_fade(INK, 0.7f));
    draw_label(gfx, "Arrows move   Z fire   X nova   P pause   Esc quit", (tw_vec2){0, HALF_HEIGHT - 7},
               SILVER);
    draw_fade_in(gfx, state->world.time);
}

void draw_play(tw_gfx *gfx) {
    const State *state = tw_view(gfx);
    draw_world(gfx, &state->world);
    draw_announcements(gfx, &state->world);
    draw_hud(gfx, state);
    draw_fade_in(gfx, state->world.time);
}

void draw_pause(tw_gfx *gfx) {
    static const char *const CHOICES[PAUSE_CHOICES] = {"RESUME", "RESTART", "QUIT"};
    const State *state = tw_view(gfx);
    draw_veil(gfx, INK, 0.65f);
    draw_frame(gfx, SHEET_BANNERS, BANNER_PAUSED, (tw_vec2){0, -30});
    for (int32_t choice = 0; choice < PAUSE_CHOICES; choice++) {
        const tw_vec2 at = {0, (float)choice * 14};
        draw_label(gfx, CHOICES[choice], at, choice == state->pause_choice ? YELLOW : STEEL);
        if (choice == state->pause_choice) {
            draw_frame(gfx, SHEET_ICONS, ICON_LIFE, (tw_vec2){-34, at.y});
            draw_frame(gfx, SHEET_ICONS, ICON_LIFE, (tw_vec2){33, at.y});
        }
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
    if (age >= GAME_OVER_WAIT && blinks_on(age - GAME_OVER_WAIT)) {
        draw_label(gfx, "PRESS FIRE TO FLY AGAIN", (tw_vec2){0, 62}, YELLOW);
    }
}

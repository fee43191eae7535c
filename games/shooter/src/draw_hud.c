/* The score along the top, and the banners that cross the middle. */
#include "draw.h"

#include <stdio.h>

static void draw_gauge(tw_gfx *gfx, tw_rect box, float share, tw_color color) {
    tw_draw_rect(gfx, (tw_rect){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, INK);
    tw_draw_rect(gfx, box, SLATE);
    box.width = tw_round(box.width * tw_clamp(share, 0, 1));
    tw_draw_rect(gfx, box, color);
    box.height = 1;
    tw_draw_rect(gfx, box, tw_color_fade(SNOW, 0.5f));
}

static void draw_progress(tw_gfx *gfx, const World *world) {
    if (world->stage == STAGE_BOSS) {
        const float arrived = (float)world->stage_age / (float)RULES.boss.entrance;
        const float health = (float)world->boss.health / (float)world->boss.full_health;
        draw_gauge(gfx, (tw_rect){-75, TOP - 3, 150, 4}, tw_min(health, arrived), SCARLET);
        tw_draw_rect(gfx, (tw_rect){-25, TOP - 3, 1, 4}, INK);
        tw_draw_rect(gfx, (tw_rect){25, TOP - 3, 1, 4}, INK);
        return;
    }
    const float from = world->level == 1 ? 0 : (float)world->threshold / 2;
    const float share = ((float)world->score - from) / ((float)world->threshold - from);
    const bool ends_in_boss = world->level % RULES.level.boss_every == 0;
    draw_gauge(gfx, (tw_rect){-24, TOP - 2, 48, 2}, share, SKY_BLUE);
    draw_number(gfx, SHEET_SMALL_DIGITS, world->level, 1, (tw_vec2){-31, TOP - 1}, SILVER);
    draw_number(gfx, SHEET_SMALL_DIGITS, world->level + 1, 1, (tw_vec2){31, TOP - 1},
                ends_in_boss ? SCARLET : STEEL);
}

static void draw_chain(tw_gfx *gfx, const World *world) {
    if (world->chain < 3) {
        return;
    }
    const int32_t multiplier = chain_multiplier(world);
    const tw_color color = multiplier > 1 ? YELLOW : SILVER;
    draw_gauge(gfx, (tw_rect){LEFT + 1, TOP + 8, 20, 2},
               (float)world->chain_timer / (float)RULES.chain.window, color);
    draw_number(gfx, SHEET_SMALL_DIGITS, world->chain, 1, (tw_vec2){LEFT + 29, TOP + 9}, color);
    if (multiplier > 1) {
        char text[16];
        (void)snprintf(text, sizeof text, "x%d", (int)multiplier);
        draw_label(gfx, text, (tw_vec2){LEFT + 53, TOP}, color);
    }
}

void draw_hud(tw_gfx *gfx, const State *state) {
    const World *world = &state->world;
    const bool is_record = world->score > state->best_before && state->best_before > 0;
    draw_number(gfx, SHEET_DIGITS, world->score, 6, (tw_vec2){LEFT + 21, TOP}, TW_WHITE);
    draw_number(gfx, SHEET_DIGITS, state->best_score, 6, (tw_vec2){RIGHT - 21, TOP},
                is_record ? YELLOW : STEEL);
    draw_label(gfx, "HI", (tw_vec2){RIGHT - 51, TOP}, is_record ? YELLOW : STEEL);
    draw_progress(gfx, world);
    draw_chain(gfx, world);
    draw_players(gfx, world);
}

/** Sweeps in from the right, rests in the middle, and leaves to the left. */
static float sweep(int32_t age, int32_t duration) {
    const float edge = MILLISECONDS(350);
    const float in = tw_max(1 - (float)age / edge, 0);
    const float out = tw_max(1 - (float)(duration - age) / edge, 0);
    return (in * in - out * out) * CANVAS_WIDTH;
}

static void draw_alarm(tw_gfx *gfx, const World *world) {
    static const char *const NAMES[BOSS_KINDS] = {"DREADNOUGHT", "LEVIATHAN", "HALO"};
    const float x = sweep(world->stage_age, RULES.boss.alarm);
    const float throb = tw_abs(tw_sin((float)world->stage_age / 14));
    draw_veil(gfx, SCARLET, 0.14f * throb);
    tw_draw_rect(gfx, (tw_rect){x - HALF_WIDTH, -48, CANVAS_WIDTH, 44}, tw_color_fade(INK, 0.7f));
    for (int32_t dash = 0; dash <= CANVAS_WIDTH / 16; dash++) {
        const float along = (float)(dash * 16 - world->stage_age % 16) - HALF_WIDTH;
        tw_draw_rect(gfx, (tw_rect){x + along, -48, 9, 2}, SCARLET);
        tw_draw_rect(gfx, (tw_rect){x - along - 9, -6, 9, 2}, SCARLET);
    }
    draw_frame(gfx, SHEET_BANNERS, BANNER_WARNING, (tw_vec2){x, -31});
    draw_label(gfx, NAMES[bosses_beaten(world) % BOSS_KINDS], (tw_vec2){x, -14}, ORANGE);
}

void draw_announcements(tw_gfx *gfx, const World *world) {
    if (world->stage == STAGE_ALARM) {
        draw_alarm(gfx, world);
    } else if (world->stage == STAGE_WARP) {
        const float x = sweep(world->stage_age, RULES.level.warp);
        draw_frame(gfx, SHEET_BANNERS, BANNER_LEVEL, (tw_vec2){x - 16, -30});
        draw_number(gfx, SHEET_BANNER_DIGITS, world->level, 1, (tw_vec2){x + 46, -30}, TW_WHITE);
    }
}

/* The bottom of the head-up display: each ship's stores, and the invitation to a second player. */
#include "draw.h"

#include <stdio.h>
#include <string.h>

enum { INVITATION_LENGTH = MILLISECONDS(8000) };
#define NAME_WIDTH 72.0f
#define ICON_STEP 11.0f
#define POWER_STEP 6.0f

/** From the edge of the canvas inward: `side` is -1 for the left and 1 for the right. */
static float inward(float side, float distance) {
    return side * (RIGHT - distance);
}

static void draw_stock(tw_gfx *gfx, const Ship *ship, int player, float side) {
    for (int32_t life = 0; life < ship->lives; life++) {
        draw_frame(gfx, SHEET_ICONS, player == 0 ? ICON_LIFE : ICON_SECOND_LIFE,
                   (tw_vec2){inward(side, 5 + ICON_STEP * (float)life), BOTTOM});
    }
    for (int32_t nova = 0; nova < ship->novas; nova++) {
        draw_frame(gfx, SHEET_ICONS, ICON_NOVA,
                   (tw_vec2){inward(side, 5 + ICON_STEP * (float)nova), BOTTOM - 10});
    }
}

static void draw_power(tw_gfx *gfx, const Ship *ship, float middle) {
    for (int32_t power = 0; power < MAX_POWER; power++) {
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_ICONS),
                                       .frame = power < ship->power ? ICON_POWER : ICON_NO_POWER,
                                       .position = {middle + POWER_STEP * (float)(power - 1), BOTTOM},
                                       .tint = power < ship->power ? pickup_color(ship->weapon) : TW_WHITE));
    }
}

/* With two ships, each has a corner to itself. */
static void draw_corner(tw_gfx *gfx, const World *world, int player) {
    const Ship *ship = &world->ships[player];
    const float side = player == 0 ? -1.0f : 1.0f;
    const tw_align align = player == 0 ? TW_ALIGN_LEFT : TW_ALIGN_RIGHT;
    const float edge = inward(side, 1);
    const bool is_bot = tw_is_bot(tw_sim_of(gfx), player);
    draw_aligned(gfx, is_bot ? "AUTOPILOT" : name_of(gfx, player, NAME_WIDTH).text,
                 (tw_vec2){edge, BOTTOM - (is_ship_out(ship) ? 10.0f : 20.0f)}, align, player_color(player));
    if (!is_ship_out(ship)) {
        draw_stock(gfx, ship, player, side);
        draw_power(gfx, ship,
                   inward(side, 11 + ICON_STEP * (float)tw_max_int(ship->lives, RULES.ship.lives)));
    } else if (can_borrow_life(world, player) && !is_bot) {
        draw_aligned(gfx, "FIRE: BORROW A LIFE", (tw_vec2){edge, BOTTOM}, align,
                     blinks_on(world->time) ? YELLOW : SILVER);
    } else if (has_lives(world)) {
        draw_aligned(gfx, "BACK NEXT LEVEL", (tw_vec2){edge, BOTTOM}, align, SILVER);
    }
}

/* It shows only while the sky is quiet, so as not to nag somebody who plays alone. */
static void draw_invitation(tw_gfx *gfx, const World *world) {
    const tw_sim *sim = tw_sim_of(gfx);
    if (tw_uses_touch(gfx) || (world->time > INVITATION_LENGTH && world->stage != STAGE_WARP)) {
        return;
    }
    char key[48];
    char text[96];
    tw_describe_bindings(sim, 1, "fire", key, sizeof key);
    (void)snprintf(text, sizeof text, "2P: press %.*sor pad Start", (int)strcspn(key, "/"), key);
    draw_aligned(gfx, tw_is_online(sim) ? "One seat is free" : text, (tw_vec2){RIGHT - 1, BOTTOM - 11},
                 TW_ALIGN_RIGHT, blinks_on(world->time) ? ORANGE : STEEL);
}

void draw_players(tw_gfx *gfx, const World *world) {
    for (int player = 0; player < MAX_SHIPS; player++) {
        const Ship *ship = &world->ships[player];
        if (count_ships(world) > 1) {
            draw_corner(gfx, world, player);
        } else if (ship->has_joined) {
            draw_stock(gfx, ship, player, -1);
            draw_power(gfx, ship, RIGHT - 10);
            draw_invitation(gfx, world);
        }
    }
}

/* Everything that flies. Enemy bullets go on last, so that nothing ever hides one. */
#include "draw.h"

enum { ENEMY_FRAMES = 6, BOSS_FRAMES = 8, PICKUP_FRAMES = 6, LOOP_FRAMES = 4 };
#define STRONGEST_SHAKE 5.0f

static void draw_enemies(tw_gfx *gfx, const World *world) {
    TW_POOL_EACH (const Enemy, enemy, &world->enemies) {
        const int32_t beat = world->time / (enemy->kind == SPINNER ? 3 : 5);
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_FIRST_ENEMY + enemy->kind),
                                       .frame = (beat + enemy->place) % ENEMY_FRAMES,
                                       .position = tw_smooth(gfx, &enemy->position),
                                       .flash = enemy->flash > 0 ? 0.7f : 0));
    }
}

static void draw_boss(tw_gfx *gfx, const World *world) {
    const Boss *boss = &world->boss;
    const int32_t row = boss->phase == BOSS_PHASES - 1;
    const float dying = world->stage == STAGE_VICTORY ? (float)world->stage_age / (float)RULES.boss.death : 0;
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_FIRST_BOSS + boss->kind),
                                   .frame = row * BOSS_FRAMES + world->time / 5 % BOSS_FRAMES,
                                   .position = tw_smooth(gfx, &boss->position),
                                   .flash = dying + (boss->flash > RULES.flash ? 0.18f : 0)));
}

static void draw_pickups(tw_gfx *gfx, const World *world) {
    TW_POOL_EACH (const Pickup, pickup, &world->pickups) {
        const tw_vec2 at = tw_smooth(gfx, &pickup->position);
        const int32_t shine = at_most(pickup->age / 4 % 12, PICKUP_FRAMES - 1);
        draw_light(gfx, at, 48 + 8 * tw_sin((float)pickup->age / 6), pickup_color(pickup->kind));
        draw_frame(gfx, SHEET_PICKUPS, pickup->kind * PICKUP_FRAMES + shine, at);
    }
}

static void draw_shots(tw_gfx *gfx, const World *world) {
    TW_POOL_EACH (const Shot, shot, &world->shots) {
        const float heading = shot->weapon == SEEKER ? tw_vec2_angle(shot->velocity) : UP;
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_SHOTS),
                                       .frame = shot->weapon * 2 + world->time / 3 % 2,
                                       .position = tw_smooth(gfx, &shot->position), .angle = heading - UP));
    }
}

static void draw_ship(tw_gfx *gfx, const World *world, int player) {
    const Ship *ship = &world->ships[player];
    const tw_vec2 at = tw_smooth(gfx, &ship->position);
    const float thrust = 1 + 3 * world->effects.rush;
    draw_light(gfx, (tw_vec2){at.x, at.y + 11}, 30 * thrust, player == 0 ? SKY_BLUE : ORANGE);
    tw_draw_sprite(gfx, &TW_SPRITE(.sheet = sheet(gfx, SHEET_FIRST_FLAME + player),
                                   .frame = world->time / 2 % LOOP_FRAMES,
                                   .position = {at.x, at.y + 8 + 6 * thrust}, .scale = {1, thrust}));
    draw_frame(gfx, SHEET_FIRST_SHIP + player, (int32_t)(ship->bank * 2 + 2.5f), at);

    const int32_t since_shot = RULES.weapons[ship->weapon].reload - ship->reload;
    if (since_shot >= 0 && since_shot < 4) {
        draw_frame(gfx, SHEET_MUZZLE, since_shot / 2, (tw_vec2){at.x, at.y - 13});
    }
    /* The shield flickers as it runs out. */
    if (ship->invulnerable > MILLISECONDS(600) || ship->invulnerable % 8 >= 4) {
        draw_frame(gfx, SHEET_SHIELD, world->time / 3 % LOOP_FRAMES, at);
    }
    if (ship->invulnerable > RULES.nova.shelter && count_ships(world) > 1) {
        draw_label(gfx, player == 0 ? "1P" : "2P", (tw_vec2){at.x, at.y - 20}, player_color(player));
    }
}

static void draw_nova(tw_gfx *gfx, const Nova *nova) {
    const float radius = tw_smooth_float(gfx, &nova->radius);
    draw_ring(gfx, nova->center, radius * 0.8f, 2, tw_color_fade(LILAC, 0.4f));
    draw_ring(gfx, nova->center, radius * 0.95f, radius * 0.1f, tw_color_fade(LILAC, 0.5f));
    draw_ring(gfx, nova->center, radius, 3, SNOW);
}

void draw_world(tw_gfx *gfx, const World *world) {
    draw_space(gfx, world);
    const tw_vec2 shake = tw_shake_offset(gfx, &world->effects.shake, STRONGEST_SHAKE);
    tw_set_camera(gfx, &(tw_camera){.position = {tw_round(shake.x), tw_round(shake.y)}});
    if (is_boss_visible(world)) {
        draw_boss(gfx, world);
    }
    draw_enemies(gfx, world);
    draw_blasts(gfx, world);
    draw_pickups(gfx, world);
    draw_shots(gfx, world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (is_ship_flying(&world->ships[player])) {
            draw_ship(gfx, world, player);
        }
        if (world->ships[player].nova.radius > 0) {
            draw_nova(gfx, &world->ships[player].nova);
        }
    }
    if (!world->is_demo) {
        draw_popups(gfx, world);
    }
    TW_POOL_EACH (const Bullet, bullet, &world->bullets) {
        draw_frame(gfx, SHEET_BULLET, world->time / 4 % LOOP_FRAMES, tw_smooth(gfx, &bullet->position));
    }
    tw_set_camera(gfx, &(tw_camera){0});
    draw_veil(gfx, SNOW, 0.85f * world->effects.glare * world->effects.glare);
}

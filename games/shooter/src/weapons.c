/* The ship's three weapons, and the nova: a shock wave that sweeps the sky. */
#include "world.h"

#define NOSE 8.0f
#define NOVA_REACH 370.0f /* The canvas's diagonal. */

static void fire_volley(tw_sim *sim, World *world) {
    Ship *ship = &world->ship;
    const WeaponRules *weapon = &RULES.weapons[ship->weapon];
    const int32_t count = weapon->shots[ship->power];
    for (int32_t index = 0; index < count; index++) {
        const float side = (float)index - (float)(count - 1) / 2;
        Shot *shot = tw_pool_take(sim, &world->shots);
        if (shot) {
            shot->position = (tw_vec2){ship->position.x + side * weapon->gap, ship->position.y - NOSE};
            shot->velocity = tw_vec2_polar(UP + side * weapon->spread, RULES.shot.speed);
            shot->weapon = ship->weapon;
        }
    }
    ship->reload = weapon->reload;
    play_sound(sim, world, weapon->pierces ? SOUND_SHOT_HEAVY : SOUND_SHOT, ship->position.x);
}

static void release_nova(tw_sim *sim, World *world) {
    Ship *ship = &world->ship;
    ship->novas--;
    if (ship->invulnerable < RULES.nova.shelter) {
        ship->invulnerable = RULES.nova.shelter;
    }
    world->nova = (Nova){.center = ship->position, .radius = 1};
    tw_snap(sim, &world->nova.radius);
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        enemy->scorched = false;
    }
    damage_boss(sim, world, RULES.nova.damage);
    world->effects.glare = 0.6f;
    play_sound(sim, world, SOUND_EXPLODE_LARGE, ship->position.x);
    jolt(sim, world, 0.8f);
}

void fire_weapons(tw_sim *sim, World *world, Command command) {
    Ship *ship = &world->ship;
    count_down(&ship->reload);
    if (!is_ship_flying(ship) || world->stage == STAGE_WARP) {
        return;
    }
    if (command.fire && ship->reload == 0) {
        fire_volley(sim, world);
    }
    if (command.nova && ship->novas > 0 && world->nova.radius <= 0) {
        release_nova(sim, world);
    }
}

static float distance_squared(tw_vec2 a, tw_vec2 b) {
    const tw_vec2 between = tw_vec2_sub(a, b);
    return tw_vec2_dot(between, between);
}

/* Seekers look only up the screen, so that they can't circle for ever. */
static void seek(const World *world, Shot *shot, float turn) {
    tw_vec2 target = {shot->position.x, -CANVAS_WIDTH};
    if (world->stage == STAGE_BOSS && world->boss.position.y < shot->position.y) {
        target = world->boss.position;
    }
    float nearest = distance_squared(target, shot->position);
    TW_POOL_EACH (const Enemy, enemy, &world->enemies) {
        const float distance = distance_squared(enemy->position, shot->position);
        if (distance < nearest && enemy->position.y < shot->position.y && is_exposed(enemy)) {
            nearest = distance;
            target = enemy->position;
        }
    }
    const tw_vec2 wanted = tw_vec2_normalize(tw_vec2_sub(target, shot->position));
    const tw_vec2 bent = advanced(shot->velocity, wanted, RULES.shot.speed * turn * TICK);
    shot->velocity = tw_vec2_scale(tw_vec2_normalize(bent), RULES.shot.speed);
}

/** Returns true if the shot is spent. */
static bool strike(tw_sim *sim, World *world, const Shot *shot) {
    const WeaponRules *weapon = &RULES.weapons[shot->weapon];
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if (touches(shot->position, RULES.shot.size, enemy->position, RULES.enemies[enemy->kind].size) &&
            is_exposed(enemy)) {
            return !(damage_enemy(sim, world, enemy, weapon->damage) && weapon->pierces);
        }
    }
    const Boss *boss = &world->boss;
    if (world->stage == STAGE_BOSS &&
        touches(shot->position, RULES.shot.size, boss->position, RULES.bosses[boss->kind].size)) {
        damage_boss(sim, world, weapon->damage);
        return true;
    }
    return false;
}

void move_shots(tw_sim *sim, World *world) {
    TW_POOL_EACH (Shot, shot, &world->shots) {
        const float turn = RULES.weapons[shot->weapon].turn;
        if (turn > 0) {
            seek(world, shot, turn);
        }
        shot->position = advanced(shot->position, shot->velocity, TICK);
        if (!is_on_canvas(shot->position, 0)) {
            tw_pool_release(&world->shots, shot);
        } else if (strike(sim, world, shot)) {
            show_blast(world, (tw_vec2){shot->position.x, shot->position.y - 4}, BLAST_IMPACT);
            tw_pool_release(&world->shots, shot);
        }
    }
}

void spread_nova(tw_sim *sim, World *world) {
    Nova *nova = &world->nova;
    if (nova->radius <= 0) {
        return;
    }
    nova->radius += RULES.nova.speed * TICK;
    const float reach = nova->radius * nova->radius;
    TW_POOL_EACH (Bullet, bullet, &world->bullets) {
        if (distance_squared(bullet->position, nova->center) < reach) {
            show_blast(world, bullet->position, BLAST_IMPACT);
            tw_pool_release(&world->bullets, bullet);
        }
    }
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if (!enemy->scorched && is_exposed(enemy) &&
            distance_squared(enemy->position, nova->center) < reach) {
            enemy->scorched = true;
            damage_enemy(sim, world, enemy, RULES.nova.damage);
        }
    }
    if (nova->radius > NOVA_REACH) {
        nova->radius = 0;
    }
}

/* Ordinary enemies: arriving, flying, firing and dying. */
#include "world.h"

#define WARP_DRAG 9.0f /* Pixels a tick by which a warp at full speed leaves them behind. */

Enemy *add_enemy(tw_sim *sim, World *world, int32_t kind, tw_vec2 position) {
    const EnemyRules *rules = &RULES.enemies[kind];
    /* A screen that is this crowded gets no more. */
    Enemy *enemy = tw_pool_count(&world->enemies) < MAX_ENEMIES ? tw_pool_take(sim, &world->enemies) : NULL;
    if (enemy) {
        enemy->kind = (uint8_t)kind;
        enemy->position = position;
        enemy->health = (int16_t)rules->health;
        enemy->reload = (int16_t)tw_random_int(tw_rng(sim), rules->gun.interval / 8, rules->gun.interval);
    }
    return enemy;
}

void send_lone_enemies(tw_sim *sim, World *world) {
    const float pace = world->pace * (count_ships(world) > 1 ? RULES.pair.arrivals : 1);
    for (int32_t kind = 0; kind < ENEMY_KINDS; kind++) {
        const EnemyRules *rules = &RULES.enemies[kind];
        world->due[kind] += rules->per_second * pace * TICK;
        if (world->due[kind] >= 1) {
            /* Uneven gaps with the right mean, but never the long droughts of a roll every tick. */
            world->due[kind] -= tw_random_float(tw_rng(sim), 0.5f, 1.5f);
            const float reach = HALF_WIDTH - rules->size.x;
            const float x = tw_random_float(tw_rng(sim), -reach, reach);
            add_enemy(sim, world, kind, (tw_vec2){x, -HALF_HEIGHT - rules->size.y / 2});
        }
    }
}

static void fly(const World *world, Enemy *enemy) {
    if (world->stage == STAGE_WARP) {
        enemy->position = advanced(enemy->position, (tw_vec2){0, WARP_DRAG}, world->effects.rush + 0.1f);
    } else if (enemy->path == PATH_DESCENT) {
        const EnemyRules *rules = &RULES.enemies[enemy->kind];
        const bool is_entering = enemy->position.y < rules->size.y / 2 - HALF_HEIGHT;
        enemy->velocity.y = is_entering ? tw_max(rules->speed, RULES.entry_speed) : rules->speed;
        enemy->position = advanced(enemy->position, enemy->velocity, TICK);
    } else {
        enemy->age++;
        const tw_vec2 to = place_in_formation(enemy);
        enemy->velocity = tw_vec2_scale(tw_vec2_sub(to, enemy->position), TICKS_PER_SECOND);
        enemy->position = to;
    }
}

static void fire_if_fair(tw_sim *sim, World *world, const Enemy *enemy) {
    const EnemyRules *rules = &RULES.enemies[enemy->kind];
    const tw_vec2 muzzle = {enemy->position.x, enemy->position.y + rules->size.y / 3};
    const Ship *target = nearest_ship(world, muzzle);
    if (!target) {
        return;
    }
    const tw_vec2 to_ship = tw_vec2_sub(target->position, muzzle);
    if (world->stage != STAGE_WARP && to_ship.y > 0 && tw_vec2_length(to_ship) > RULES.point_blank) {
        fire_gun(sim, world, &rules->gun, muzzle, 0);
    }
}

/* Formations wait their turn above the canvas, so only the bottom and the sides count as leaving. */
static bool has_left(const Enemy *enemy) {
    return enemy->position.y > -HALF_HEIGHT && !is_on_canvas(enemy->position, 40);
}

void move_enemies(tw_sim *sim, World *world) {
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if (enemy->flash > 0) {
            enemy->flash--;
        }
        fly(world, enemy);
        if (is_on_canvas(enemy->position, 0) && --enemy->reload <= 0) {
            enemy->reload = (int16_t)RULES.enemies[enemy->kind].gun.interval;
            fire_if_fair(sim, world, enemy);
        }
        if (has_left(enemy)) {
            leave_formation(sim, world, enemy, false);
            tw_pool_release(&world->enemies, enemy);
        }
    }
}

bool damage_enemy(tw_sim *sim, World *world, Enemy *enemy, int32_t damage) {
    const EnemyRules *rules = &RULES.enemies[enemy->kind];
    enemy->health = (int16_t)(enemy->health - damage);
    if (enemy->health > 0) {
        enemy->flash = (uint8_t)RULES.flash;
        play_sound(sim, world, SOUND_HIT, enemy->position.x);
        return false;
    }
    if (world->level >= rules->spiteful_from) {
        fire_if_fair(sim, world, enemy);
    }
    explode(sim, world, enemy->position, rules->blast);
    award_kill(world, enemy->position, rules->points);
    leave_formation(sim, world, enemy, true);
    tw_pool_release(&world->enemies, enemy);
    return true;
}

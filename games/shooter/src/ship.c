/* A player's ship: flying it, losing it and getting it back. */
#include "world.h"

#define BANK_RATE 0.18f

bool is_ship_flying(const Ship *ship) {
    return ship->lives > 0 && ship->gone == 0;
}

void launch_ship(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    ship->position = RULES.ship.starts[player];
    tw_snap(sim, &ship->position);
    ship->bank = 0;
    ship->gone = 0;
    ship->invulnerable = RULES.ship.invulnerable;
}

void steer_ship(tw_sim *sim, World *world, int player, Command command) {
    Ship *ship = &world->ships[player];
    ship->move = command.move;
    if (!is_ship_flying(ship)) {
        count_down(&ship->gone);
        if (is_ship_flying(ship)) {
            launch_ship(sim, world, player);
        }
        return;
    }
    count_down(&ship->invulnerable);
    const tw_vec2 to = advanced(ship->position, command.move, RULES.ship.speed * TICK);
    const tw_vec2 limit = {HALF_WIDTH - RULES.ship.size.x / 2, HALF_HEIGHT - RULES.ship.size.y / 2};
    ship->position = (tw_vec2){tw_clamp(to.x, -limit.x, limit.x), tw_clamp(to.y, -limit.y, limit.y)};
    ship->bank = tw_approach(ship->bank, command.move.x, BANK_RATE);
}

static bool strikes_something(tw_sim *sim, World *world, Ship *ship) {
    const tw_vec2 at = ship->position;
    tw_debug_collider(sim, hit_box(at, RULES.ship.size), TW_CYAN);
    TW_POOL_EACH (Bullet, bullet, &world->bullets) {
        tw_debug_collider(sim, hit_box(bullet->position, RULES.bullet.size), TW_RED);
        if (touches(at, RULES.ship.size, bullet->position, RULES.bullet.size)) {
            tw_pool_release(&world->bullets, bullet);
            return true;
        }
    }
    TW_POOL_EACH (Enemy, enemy, &world->enemies) {
        if (touches(at, RULES.ship.size, enemy->position, RULES.enemies[enemy->kind].size)) {
            ship->kills += damage_enemy(sim, world, enemy, enemy->health);
            return true;
        }
    }
    const Boss *boss = &world->boss;
    return world->stage == STAGE_BOSS &&
           touches(at, RULES.ship.size, boss->position, RULES.bosses[boss->kind].size);
}

void crash_ship(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    const bool is_safe = !is_ship_flying(ship) || ship->invulnerable > 0 || world->stage == STAGE_WARP;
    if (is_safe || !strikes_something(sim, world, ship)) {
        return;
    }
    ship->lives--;
    ship->gone = RULES.ship.gone;
    count_down(&ship->power);
    if (ship->power == 0) {
        ship->weapon = SPREAD;
    }
    if (ship->novas < RULES.nova.stock && ship->lives > 0) {
        ship->novas = RULES.nova.stock;
    }
    world->chain_timer = 0;
    world->effects.glare = 0.5f;
    show_blast(sim, world, ship->position, BLAST_LARGE);
    play_sound(sim, world, SOUND_PLAYER_HIT, ship->position.x);
    jolt(sim, world, player, 1);
}

/* Pick-ups. A weapon cycles through its three kinds as it falls, so the player chooses by timing. */
#include "world.h"

enum { NOVA_EVERY = 4 };
#define MAGNET_REACH 30.0f
#define MAGNET_SPEED 150.0f

void drop_pickup(tw_sim *sim, World *world, tw_vec2 at, int32_t kind) {
    Pickup *pickup = tw_pool_take(sim, &world->pickups);
    if (pickup) {
        pickup->position = (tw_vec2){tw_clamp(at.x, 12 - HALF_WIDTH, HALF_WIDTH - 12), at.y};
        pickup->kind = kind;
    }
}

void drop_gift(tw_sim *sim, World *world, tw_vec2 at) {
    world->gifts++;
    drop_pickup(sim, world, at, world->gifts % NOVA_EVERY == 0 ? PICKUP_NOVA : world->gifts % WEAPON_KINDS);
}

/** What the ship has no room for turns into points. */
static void stow(World *world, int32_t *stock, int32_t limit) {
    if (*stock < limit) {
        ++*stock;
    } else {
        award_points(world, world->ship.position, RULES.gift.spare_points * chain_multiplier(world));
    }
}

static void collect(tw_sim *sim, World *world, int32_t kind) {
    Ship *ship = &world->ship;
    if (kind == PICKUP_LIFE) {
        stow(world, &ship->lives, RULES.ship.max_lives);
    } else if (kind == PICKUP_NOVA) {
        stow(world, &ship->novas, RULES.nova.max_stock);
    } else {
        ship->weapon = kind;
        stow(world, &ship->power, MAX_POWER);
    }
    world->effects.collected = (Mark){.born = world->time, .value = kind};
    play_sound(sim, world, kind == PICKUP_LIFE ? SOUND_EXTRA_LIFE : SOUND_PICKUP, ship->position.x);
}

/* A warp pulls in every pick-up, so that finishing a level never costs one. */
static tw_vec2 drift(const World *world, const Pickup *pickup) {
    const tw_vec2 to_ship = tw_vec2_sub(world->ship.position, pickup->position);
    const bool is_pulled = world->stage == STAGE_WARP || tw_vec2_length(to_ship) < MAGNET_REACH;
    if (is_pulled && is_ship_flying(&world->ship)) {
        return tw_vec2_scale(tw_vec2_normalize(to_ship), MAGNET_SPEED);
    }
    return (tw_vec2){0, RULES.pickup.speed};
}

void move_pickups(tw_sim *sim, World *world) {
    const Ship *ship = &world->ship;
    TW_POOL_EACH (Pickup, pickup, &world->pickups) {
        pickup->position = advanced(pickup->position, drift(world, pickup), TICK);
        if (++pickup->age % RULES.gift.kind_lasts == 0 && pickup->kind < WEAPON_KINDS) {
            pickup->kind = (pickup->kind + 1) % WEAPON_KINDS;
        }
        if (is_ship_flying(ship) &&
            touches(ship->position, RULES.ship.size, pickup->position, RULES.pickup.size)) {
            collect(sim, world, pickup->kind);
            tw_pool_release(&world->pickups, pickup);
        } else if (pickup->position.y > HALF_HEIGHT + RULES.pickup.size.y) {
            tw_pool_release(&world->pickups, pickup);
        }
    }
}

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

void drop_prize(tw_sim *sim, World *world, tw_vec2 at, int32_t kind) {
    const int count = count_ships(world);
    for (int index = 0; index < count; index++) {
        const float side = (float)index - (float)(count - 1) / 2;
        drop_pickup(sim, world, (tw_vec2){at.x + side * RULES.pair.gift_gap, at.y}, kind);
    }
}

void drop_gift(tw_sim *sim, World *world, tw_vec2 at) {
    world->gifts++;
    drop_prize(sim, world, at, world->gifts % NOVA_EVERY == 0 ? PICKUP_NOVA : world->gifts % WEAPON_KINDS);
}

/** What the ship has no room for turns into points. */
static void stow(World *world, const Ship *ship, int32_t *stock, int32_t limit) {
    if (*stock < limit) {
        ++*stock;
    } else {
        award_points(world, ship->position, RULES.gift.spare_points * chain_multiplier(world));
    }
}

static void collect(tw_sim *sim, World *world, ptrdiff_t player, int32_t kind) {
    Ship *ship = &world->ships[player];
    if (kind == PICKUP_LIFE) {
        stow(world, ship, &ship->lives, RULES.ship.max_lives);
    } else if (kind == PICKUP_NOVA) {
        stow(world, ship, &ship->novas, RULES.nova.max_stock);
    } else {
        ship->weapon = kind;
        stow(world, ship, &ship->power, MAX_POWER);
    }
    world->effects.collected[player] = (Mark){.born = world->time, .value = kind};
    play_sound(sim, world, kind == PICKUP_LIFE ? SOUND_EXTRA_LIFE : SOUND_PICKUP, ship->position.x);
}

/* A warp pulls in every pick-up, so that finishing a level never costs one. */
static tw_vec2 drift(const World *world, const Pickup *pickup, const Ship *ship) {
    if (ship) {
        const tw_vec2 to_ship = tw_vec2_sub(ship->position, pickup->position);
        if (world->stage == STAGE_WARP || tw_vec2_length(to_ship) < MAGNET_REACH) {
            return tw_vec2_scale(tw_vec2_normalize(to_ship), MAGNET_SPEED);
        }
    }
    return (tw_vec2){0, RULES.pickup.speed};
}

void move_pickups(tw_sim *sim, World *world) {
    TW_POOL_EACH (Pickup, pickup, &world->pickups) {
        const Ship *ship = nearest_ship(world, pickup->position);
        pickup->position = advanced(pickup->position, drift(world, pickup, ship), TICK);
        if (++pickup->age % RULES.gift.kind_lasts == 0 && pickup->kind < WEAPON_KINDS) {
            pickup->kind = (pickup->kind + 1) % WEAPON_KINDS;
        }
        if (ship && touches(ship->position, RULES.ship.size, pickup->position, RULES.pickup.size)) {
            collect(sim, world, ship - world->ships, pickup->kind);
            tw_pool_release(&world->pickups, pickup);
        } else if (pickup->position.y > HALF_HEIGHT + RULES.pickup.size.y) {
            tw_pool_release(&world->pickups, pickup);
        }
    }
}

/* Saucers come from out of sight, close in on the nearest ship, and circle it as they fire. */
#include "world.h"

static void send_saucer(tw_sim *sim, World *world) {
    const int32_t levels_in = world->level - RULES.saucer.first_level;
    if (levels_in < 0 ||
        tw_pool_count(&world->saucers) >= tw_to_int(scale_at(RULES.level.saucers, levels_in)) ||
        --world->ticks_to_saucer > 0) {
        return;
    }
    world->ticks_to_saucer = tw_ticks_in(sim, RULES.saucer.interval);
    Saucer *saucer = tw_pool_take(sim, &world->saucers);
    saucer->body.radius = RULES.saucer.radius;
    saucer->body.position =
        place_away_from_ships(sim, world, RULES.saucer.radius, RULES.saucer.arrival_distance);
    saucer->health = RULES.saucer.health;
    announce(sim, SAUCER_ARRIVED, saucer->body);
}

static void fire(tw_sim *sim, World *world, Saucer *saucer, tw_vec2 toward) {
    Shot *bolt = tw_pool_take(sim, &world->bolts);
    if (bolt) {
        bolt->body =
            (Body){saucer->body.position, tw_vec2_scale(toward, RULES.bolt.speed), RULES.bolt.radius};
        bolt->ticks_left = tw_ticks_in(sim, RULES.bolt.life);
        saucer->reloading = tw_ticks_in(sim, RULES.saucer.reload);
        announce(sim, SAUCER_FIRED, saucer->body);
    }
}

static void hunt(tw_sim *sim, World *world, Saucer *saucer) {
    const Ship *prey = nearest_ship(world, saucer->body.position);
    const tw_vec2 to_ship = tw_vec2_sub(prey->body.position, saucer->body.position);
    const tw_vec2 toward = tw_vec2_normalize(to_ship);
    const float distance = tw_vec2_length(to_ship);
    /* Straight in from afar, sideways on its orbit, and away when it is closer. */
    const float veer = tw_clamp(2 - distance / RULES.saucer.orbit, 0, 2) * TW_PI / 2;
    const tw_vec2 thrust = tw_vec2_scale(tw_vec2_rotate(toward, veer), RULES.saucer.thrust);
    push(sim, &saucer->body, thrust, RULES.saucer.friction);
    saucer->reloading -= saucer->reloading > 0;
    if (saucer->reloading == 0 && distance < RULES.saucer.range) {
        fire(sim, world, saucer, toward);
    }
}

static void destroy(tw_sim *sim, World *world, Saucer *saucer) {
    announce(sim, SAUCER_DESTROYED, saucer->body);
    tw_pool_release(&world->saucers, saucer);
}

void hunt_with_saucers(tw_sim *sim, World *world) {
    if (is_cleared(world)) {
        tw_pool_clear(&world->bolts);
        TW_POOL_EACH (Saucer, saucer, &world->saucers) {
            destroy(sim, world, saucer);
        }
    } else if (is_any_flying(world)) {
        send_saucer(sim, world);
        TW_POOL_EACH (Saucer, saucer, &world->saucers) {
            hunt(sim, world, saucer);
        }
    }
}

void hurt_saucer(tw_sim *sim, World *world, Saucer *saucer, const Shot *shot) {
    if (--saucer->health > 0) {
        announce(sim, SAUCER_STRUCK, saucer->body);
    } else {
        award(world, shot->player, RULES.saucer.points);
        destroy(sim, world, saucer);
    }
}

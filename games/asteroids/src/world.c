/* Levels, and the order of a tick. */
#include "world.h"

#include <string.h>

void announce(tw_sim *sim, enum HappeningKind kind, Body body) {
    const Happening happening = {(int32_t)kind, body};
    tw_trigger(sim, HAPPENING, &happening);
}

static void advance(const tw_sim *sim, Body *body) {
    body->position = tw_vec2_add(body->position, tw_vec2_scale(body->velocity, tw_dt(sim)));
}

bool drift(const tw_sim *sim, Body *body, float bounciness) {
    advance(sim, body);
    return tw_bounce_inside(RULES.walls, &body->position, &body->velocity, body->radius, bounciness);
}

void push(const tw_sim *sim, Body *body, tw_vec2 thrust, float friction) {
    const tw_vec2 force = tw_vec2_sub(thrust, tw_vec2_scale(body->velocity, friction));
    body->velocity = tw_vec2_add(body->velocity, tw_vec2_scale(force, tw_dt(sim)));
}

tw_vec2 place_away_from_ship(tw_sim *sim, const World *world, float radius, float distance) {
    const tw_vec2 size = {RULES.walls.width - 2 * radius, RULES.walls.height - 2 * radius};
    tw_vec2 place;
    do {
        place = tw_random_point(tw_rng(sim), tw_rect_around(tw_rect_center(RULES.walls), size));
    } while (tw_vec2_distance(place, world->ship.body.position) < distance + radius);
    return place;
}

void start_world(World *world) {
    memset(world, 0, sizeof *world);
}

void start_next_level(tw_sim *sim, World *world) {
    Ship *ship = &world->ship;
    ship->body = (Body){.position = tw_rect_center(RULES.walls), .radius = RULES.ship.radius};
    ship->heading = -TW_PI / 2;
    ship->shield = RULES.shield.strength;
    ship->power = RULES.boost.power;
    tw_snap(sim, ship);
    tw_pool_clear(&world->shots);
    tw_pool_clear(&world->power_ups);
    world->level++;
    world->ticks_to_saucer = tw_ticks_in(sim, RULES.saucer.interval);
    scatter_rocks(sim, world);
    announce(sim, SHIP_ARRIVED, ship->body);
}

bool is_cleared(const World *world) {
    return tw_pool_count(&world->rocks) == 0;
}

/* Returns false once it has expired or left the world. */
static bool fly(const tw_sim *sim, Shot *shot) {
    advance(sim, &shot->body);
    return --shot->ticks_left > 0 && tw_rect_contains(RULES.walls, shot->body.position);
}

static void move_everything(tw_sim *sim, World *world) {
    if (drift(sim, &world->ship.body, RULES.ship.bounciness)) {
        announce(sim, WALL_STRUCK, world->ship.body);
    }
    TW_POOL_EACH (Rock, rock, &world->rocks) {
        drift(sim, &rock->body, 1);
        rock->angle = tw_wrap(rock->angle + rock->spin * tw_dt(sim), 0, TW_TAU);
    }
    TW_POOL_EACH (Saucer, saucer, &world->saucers) {
        drift(sim, &saucer->body, 1);
    }
    TW_POOL_EACH (PowerUp, power_up, &world->power_ups) {
        drift(sim, &power_up->body, 1);
    }
    TW_POOL_EACH (Shot, shot, &world->shots) {
        if (!fly(sim, shot)) {
            tw_pool_release(&world->shots, shot);
        }
    }
    TW_POOL_EACH (Shot, bolt, &world->bolts) {
        if (!fly(sim, bolt)) {
            tw_pool_release(&world->bolts, bolt);
        }
    }
}

void step_world(tw_sim *sim, World *world) {
    fly_ship(sim, world);
    hunt_with_saucers(sim, world);
    collide(sim, world);
    move_everything(sim, world);
}

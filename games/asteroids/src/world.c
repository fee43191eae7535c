/* Levels, and the order of a tick. */
#include "world.h"

#include <string.h>

enum { PATIENCE = 32 };
#define CONCESSION 0.95f

void announce(tw_sim *sim, enum HappeningKind kind, Body body) {
    const Happening happening = {(int32_t)kind, TW_ANY_PLAYER, body};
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

/* With no ship yet, the middle is where the first will appear. */
static float distance_to_ships(const World *world, tw_vec2 place) {
    const Ship *ship = nearest_ship(world, place);
    return tw_vec2_distance(place, ship ? ship->body.position : tw_rect_center(RULES.walls));
}

/* Four ships can be near to every place at once, so after a while it asks for less and less. */
tw_vec2 place_away_from_ships(tw_sim *sim, const World *world, float radius, float distance) {
    const tw_vec2 size = {RULES.walls.width - 2 * radius, RULES.walls.height - 2 * radius};
    tw_vec2 place;
    int tries = 0;
    do {
        place = tw_random_point(tw_rng(sim), tw_rect_around(tw_rect_center(RULES.walls), size));
        distance *= ++tries > PATIENCE ? CONCESSION : 1;
    } while (distance_to_ships(world, place) < distance + radius);
    return place;
}

void start_world(World *world) {
    memset(world, 0, sizeof *world);
}

void start_next_level(tw_sim *sim, World *world) {
    announce(sim, LEVEL_BEGAN, (Body){0});
    line_up_ships(sim, world);
    tw_pool_clear(&world->shots);
    tw_pool_clear(&world->power_ups);
    world->level++;
    world->ticks_to_saucer = tw_ticks_in(sim, RULES.saucer.interval);
    scatter_rocks(sim, world);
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
    for (Ship *ship = world->ships; ship < world->ships + MAX_SHIPS; ship++) {
        if (is_flying(ship) && drift(sim, &ship->body, RULES.ship.bounciness)) {
            announce(sim, WALL_STRUCK, ship->body);
        }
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
    bring_back_ships(sim, world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        fly_ship(sim, world, player);
    }
    hunt_with_saucers(sim, world);
    collide(sim, world);
    move_everything(sim, world);
}

/* What touches what in this tick, and what follows. Everything is swept, so no speed is too high. */
#include "world.h"

enum { SHIP = 1, ROCK = 2, SHOT = 4, SAUCER = 8, BOLT = 16, POWER_UP = 32 };
enum { MAX_BODIES = MAX_SHIPS + MAX_ROCKS + MAX_SHOTS + MAX_SAUCERS + MAX_BOLTS + MAX_POWER_UPS };

static void add(const tw_sim *sim, tw_space *space, const Body *body, uint32_t group, ptrdiff_t slot) {
    tw_space_add(space, &(tw_body){tw_circle(body->position, body->radius),
                                   tw_vec2_scale(body->velocity, tw_dt(sim)), group, (int32_t)slot});
}

static tw_space *gather(tw_sim *sim, const World *world) {
    tw_space *space = tw_space_create(sim, MAX_BODIES);
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (is_flying(&world->ships[player])) {
            add(sim, space, &world->ships[player].body, SHIP, player);
        }
    }
    TW_POOL_EACH (const Rock, rock, &world->rocks) {
        add(sim, space, &rock->body, ROCK, rock - world->rocks.items);
    }
    TW_POOL_EACH (const Shot, shot, &world->shots) {
        add(sim, space, &shot->body, SHOT, shot - world->shots.items);
    }
    TW_POOL_EACH (const Saucer, saucer, &world->saucers) {
        add(sim, space, &saucer->body, SAUCER, saucer - world->saucers.items);
    }
    TW_POOL_EACH (const Shot, bolt, &world->bolts) {
        add(sim, space, &bolt->body, BOLT, bolt - world->bolts.items);
    }
    TW_POOL_EACH (const PowerUp, power_up, &world->power_ups) {
        add(sim, space, &power_up->body, POWER_UP, power_up - world->power_ups.items);
    }
    return space;
}

/* They bounce, with masses that go by their areas. */
static void crash(tw_sim *sim, Ship *ship, Body *other, tw_contact contact) {
    Body *body = &ship->body;
    body->position = tw_vec2_add(body->position, tw_vec2_scale(contact.normal, contact.depth));
    tw_bounce_apart(&body->velocity, body->radius * body->radius, &other->velocity,
                    other->radius * other->radius, contact.normal, RULES.ship.bounciness);
    hurt_ship(sim, ship, other->radius, other->position);
}

static void touch_ships(tw_sim *sim, World *world, tw_hits hits) {
    /* Two ships may reach one thing in the same tick, and only the first has it. */
    bool was_spent[MAX_BOLTS] = {false};
    bool was_taken[MAX_POWER_UPS] = {false};
    for (int i = 0; i < hits.count; i++) {
        const tw_hit *hit = &hits.items[i];
        Ship *ship = &world->ships[hit->a];
        if (ship->destroyed) {
            continue;
        }
        if (hit->b_groups == ROCK) {
            crash(sim, ship, &world->rocks.items[hit->b].body, hit->contact);
        } else if (hit->b_groups == SAUCER) {
            crash(sim, ship, &world->saucers.items[hit->b].body, hit->contact);
        } else if (hit->b_groups == BOLT && !was_spent[hit->b]) {
            Shot *bolt = &world->bolts.items[hit->b];
            was_spent[hit->b] = true;
            hurt_ship(sim, ship, RULES.bolt.damage, bolt->body.position);
            tw_pool_release(&world->bolts, bolt);
        } else if (hit->b_groups == POWER_UP && !was_taken[hit->b]) {
            was_taken[hit->b] = true;
            take_power_up(sim, world, ship, &world->power_ups.items[hit->b]);
        }
    }
}

static void land_shots(tw_sim *sim, World *world, tw_hits hits) {
    /* A piece may take the slot of a rock that later hits still name. */
    bool was_split[MAX_ROCKS] = {false};
    for (int i = 0; i < hits.count; i++) {
        const tw_hit *hit = &hits.items[i];
        Shot *shot = &world->shots.items[hit->a];
        const bool is_there =
            hit->b_groups == ROCK ? !was_split[hit->b] : world->saucers.items[hit->b].health > 0;
        if (shot->ticks_left == 0 || !is_there) {
            continue;
        }
        if (hit->b_groups == ROCK) {
            was_split[hit->b] = true;
            split_rock(sim, world, &world->rocks.items[hit->b], shot);
        } else {
            hurt_saucer(sim, world, &world->saucers.items[hit->b], shot);
        }
        shot->ticks_left = 0;
    }
}

void collide(tw_sim *sim, World *world) {
    tw_space *space = gather(sim, world);
    touch_ships(sim, world, tw_space_hits(space, SHIP, ROCK | SAUCER | BOLT | POWER_UP));
    land_shots(sim, world, tw_space_hits(space, SHOT, ROCK | SAUCER));
}

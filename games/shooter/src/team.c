/* What ships are to each other: joining a game, drawing fire, and helping one that is out of lives. */
#include "world.h"

void add_ship(tw_sim *sim, World *world, int player) {
    Ship *ship = &world->ships[player];
    *ship = (Ship){.has_joined = true, .lives = RULES.ship.lives, .novas = RULES.nova.stock};
    launch_ship(sim, world, player);
    if (world->time == 0) {
        ship->invulnerable = 0; /* The sky is still empty. */
    } else {
        play_sound(sim, world, SOUND_EXTRA_LIFE, ship->position.x);
    }
}

int count_ships(const World *world) {
    int count = 0;
    for (int player = 0; player < MAX_SHIPS; player++) {
        count += world->ships[player].has_joined;
    }
    return count;
}

bool has_lives(const World *world) {
    int32_t lives = 0;
    for (int player = 0; player < MAX_SHIPS; player++) {
        lives += world->ships[player].lives;
    }
    return lives > 0;
}

const Ship *nearest_ship(const World *world, tw_vec2 to) {
    const Ship *nearest = NULL;
    for (const Ship *ship = world->ships; ship < world->ships + MAX_SHIPS; ship++) {
        if (is_ship_flying(ship) &&
            (!nearest || distance_squared(ship->position, to) < distance_squared(nearest->position, to))) {
            nearest = ship;
        }
    }
    return nearest;
}

bool is_ship_out(const Ship *ship) {
    return ship->has_joined && ship->lives == 0 && ship->gone == 0;
}

bool can_borrow_life(const World *world, int player) {
    return is_ship_out(&world->ships[player]) && world->ships[partner_of(player)].lives > 1;
}

static void revive(tw_sim *sim, World *world, int player, int32_t lives) {
    Ship *ship = &world->ships[player];
    ship->lives = lives;
    ship->novas = tw_max_int(ship->novas, RULES.nova.stock);
    launch_ship(sim, world, player);
    play_sound(sim, world, SOUND_EXTRA_LIFE, ship->position.x);
}

void borrow_life(tw_sim *sim, World *world, int player) {
    world->ships[partner_of(player)].lives--;
    revive(sim, world, player, 1);
}

void rescue_ships(tw_sim *sim, World *world) {
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (world->ships[player].has_joined && world->ships[player].lives == 0) {
            revive(sim, world, player, RULES.pair.rescue_lives);
        }
    }
}

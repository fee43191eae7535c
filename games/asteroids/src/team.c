/* What ships are to each other: how they arrive, come back after a loss, and share the score. */
#include "world.h"

int count_ships(const World *world) {
    int count = 0;
    for (int player = 0; player < MAX_SHIPS; player++) {
        count += world->ships[player].has_joined;
    }
    return count;
}

const Ship *nearest_ship(const World *world, tw_vec2 to) {
    const Ship *nearest = NULL;
    float least = 0;
    for (const Ship *ship = world->ships; ship < world->ships + MAX_SHIPS; ship++) {
        const float distance = tw_vec2_distance(ship->body.position, to);
        if (is_flying(ship) && (!nearest || distance < least)) {
            nearest = ship;
            least = distance;
        }
    }
    return nearest;
}

bool is_any_flying(const World *world) {
    return nearest_ship(world, tw_v2(0, 0)) != NULL;
}

bool is_game_over(const World *world) {
    return count_ships(world) > 0 && !is_any_flying(world);
}

void award(World *world, int player, int32_t points) {
    world->score += points;
    world->ships[player].points += points;
}

static void launch(tw_sim *sim, World *world, int player, tw_vec2 place) {
    Ship *ship = &world->ships[player];
    ship->body = (Body){.position = place, .radius = RULES.ship.radius};
    ship->heading = -TW_PI / 2;
    ship->shield = RULES.shield.strength;
    ship->power = RULES.boost.power;
    ship->destroyed = false;
    ship->absent = 0;
    tw_snap(sim, ship);
    const Happening arrival = {SHIP_ARRIVED, player, ship->body};
    tw_trigger(sim, HAPPENING, &arrival);
}

/* Each player has a side of their own, so that two who arrive together do not overlap. */
static tw_vec2 place_beside_team(const World *world, int player) {
    const Ship *mate = nearest_ship(world, world->ships[player].body.position);
    if (!mate) {
        return tw_rect_center(RULES.walls);
    }
    const tw_vec2 side = tw_vec2_polar((float)(player - 1) * TW_TAU / MAX_SHIPS, RULES.team.spacing);
    const tw_vec2 place = tw_vec2_add(mate->body.position, side);
    const bool is_inside = tw_rect_contains(tw_rect_grow(RULES.walls, -RULES.ship.radius), place);
    return is_inside ? place : tw_vec2_sub(mate->body.position, side);
}

void enlist_ship(const tw_sim *sim, World *world, int player) {
    /* Until the mouse moves, it must not pull the ship round. */
    world->ships[player] = (Ship){.has_joined = true, .last_pointer = tw_player_pointer(sim, player).at};
}

void drop_in_ship(tw_sim *sim, World *world, int player) {
    const tw_vec2 place = place_beside_team(world, player);
    enlist_ship(sim, world, player);
    launch(sim, world, player, place);
    world->ships[player].sheltered = tw_ticks_in(sim, RULES.team.shelter);
}

void line_up_ships(tw_sim *sim, World *world) {
    tw_vec2 place = tw_rect_center(RULES.walls);
    place.x -= RULES.team.spacing * (float)(count_ships(world) - 1) / 2;
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (world->ships[player].has_joined) {
            launch(sim, world, player, place);
            place.x += RULES.team.spacing;
        }
    }
}

void bring_back_ships(tw_sim *sim, World *world) {
    for (int player = 0; player < MAX_SHIPS; player++) {
        Ship *ship = &world->ships[player];
        if (ship->destroyed && is_any_flying(world) && --ship->absent <= 0) {
            launch(sim, world, player, place_beside_team(world, player));
            ship->shield *= RULES.team.return_shield;
            ship->sheltered = tw_ticks_in(sim, RULES.team.shelter);
        }
    }
}

#include "seats.h"

#include "world.h"

/* A bot counts as connected, and has every empty seat of a match. */
static bool is_seated(const tw_sim *sim, int player) {
    return tw_connected(sim, player) && !tw_is_bot(sim, player);
}

void start_game(tw_sim *sim, World *world) {
    const bool had_partner = world->ships[1].has_joined;
    start_world(sim, world, false);
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (tw_is_online(sim) ? is_seated(sim, player) : player == 0 || had_partner) {
            add_ship(sim, world, player);
        }
    }
}

/* On one machine the second player always has keys, so only a press shows that somebody is there. */
static bool wants_ship(const tw_sim *sim, int player) {
    return tw_is_online(sim) ? is_seated(sim, player)
                             : tw_pressed(sim, player, "fire") || tw_pressed(sim, player, "start");
}

/* A button that is held as its pad changes hands reaches the new player as a press. */
bool admit_players(tw_sim *sim, State *state) {
    World *world = &state->world;
    const bool was_pad_new = state->is_pad_new;
    state->is_pad_new = false;
    const int before = count_ships(world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        if (!world->ships[player].has_joined && wants_ship(sim, player)) {
            add_ship(sim, world, player);
        }
    }
    return count_ships(world) > before || was_pad_new;
}

Command read_controls(const tw_sim *sim, int player) {
    return (Command){.move = tw_stick(sim, player),
                     .fire = tw_down(sim, player, "fire") || tw_pressed(sim, player, "fire"),
                     .nova = tw_pressed(sim, player, "nova"),
                     .borrow = tw_pressed(sim, player, "fire")};
}

void offer_pad(tw_sim *sim, tw_menu *menu) {
    State *state = tw_state(sim);
    if (tw_has_pad(sim, 0) && !state->world.ships[1].has_joined &&
        tw_menu_button(menu, "Join as 2P with the pad")) {
        tw_assign_device(sim, 0, 1);
        state->is_pad_lent = state->is_pad_new = true;
        add_ship(sim, &state->world, 1);
        tw_scene_pop(sim);
    }
}

void take_pad_back(tw_sim *sim) {
    State *state = tw_state(sim);
    if (state->is_pad_lent) {
        tw_assign_device(sim, 0, 0);
        state->is_pad_lent = false;
    }
}

#include "seats.h"

/* A bot counts as connected, and has every empty seat of a match. */
static bool is_seated(const tw_sim *sim, int player) {
    return tw_connected(sim, player) && !tw_is_bot(sim, player);
}

void start_game(tw_sim *sim, World *world) {
    bool plays[MAX_SHIPS];
    for (int player = 0; player < MAX_SHIPS; player++) {
        const bool stays = world->ships[player].has_joined && is_seated(sim, player);
        plays[player] = tw_is_online(sim) ? is_seated(sim, player) : player == 0 || stays;
    }
    start_world(world);
    for (int player = 0; player < MAX_SHIPS; player++) {
        tw_set_bot(sim, player, NULL);
        if (plays[player]) {
            enlist_ship(sim, world, player);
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
            drop_in_ship(sim, world, player);
        }
    }
    return count_ships(world) > before || was_pad_new;
}

void cover_for_lost_pads(tw_sim *sim) {
    for (int player = 1; player < MAX_SHIPS && !tw_is_online(sim); player++) {
        if (tw_player_left(sim, player)) {
            tw_set_bot(sim, player, "pilot");
        } else if (tw_player_joined(sim, player)) {
            tw_set_bot(sim, player, NULL);
        }
    }
}

static int seat_after_last(const World *world) {
    int seat = MAX_SHIPS;
    while (seat > 0 && !world->ships[seat - 1].has_joined) {
        seat--;
    }
    return seat;
}

/* The pads that fly no ship yet are then for the seats after it, so that each can still join. */
void offer_pad(tw_sim *sim, tw_menu *menu) {
    State *state = tw_state(sim);
    const int seat = seat_after_last(&state->world);
    if (!tw_has_pad(sim, 0) || seat == MAX_SHIPS || !tw_menu_button(menu, "Join with the first pad")) {
        return;
    }
    tw_assign_device(sim, 0, seat);
    for (int pad = 1, next = seat + 1; pad < MAX_SHIPS; pad++) {
        if (pad >= seat || !tw_has_pad(sim, pad)) {
            tw_assign_device(sim, pad, next++);
        }
    }
    state->is_pad_lent = state->is_pad_new = true;
    drop_in_ship(sim, &state->world, seat);
    tw_scene_pop(sim);
}

void take_pad_back(tw_sim *sim) {
    State *state = tw_state(sim);
    for (int pad = 0; pad < MAX_SHIPS && state->is_pad_lent; pad++) {
        tw_assign_device(sim, pad, pad);
    }
    state->is_pad_lent = false;
}

#include "local/seats.h"

tw_roles tw_seat_role(const tw_seats *seats, int own_player) {
    if (!seats->in_match) {
        return tw_role_of_player(own_player);
    }
    return own_player < seats->count ? tw_role_of_player(seats->players[own_player]) : 0;
}

tw_roles tw_seats_roles(const tw_seats *seats, uint32_t tick) {
    if (!seats->in_match) {
        return TW_ALL_ROLES;
    }
    tw_roles roles = TW_ROLE_PRESENT;
    roles |= (seats->is_maker ? TW_ROLE_MAKER : 0U) | (seats->is_host ? TW_ROLE_HOST : 0U);
    for (int seat = 0; seat < seats->count && tick >= seats->first_tick; seat++) {
        roles |= tw_seat_role(seats, seat);
    }
    return roles;
}

static bool was_missed(const tw_seats *seats, tw_id name) {
    bool missed = seats->missed_count == TW_MAX_MISSED_FILES;
    for (int i = 0; i < seats->missed_count; i++) {
        missed = missed || seats->missed[i] == name;
    }
    return missed;
}

void tw_seats_note_miss(tw_seats *seats, tw_id name) {
    if (!was_missed(seats, name)) {
        seats->missed[seats->missed_count++] = name;
    }
}

bool tw_seats_withhold(const tw_seats *seats, const tw_game *game, const char *name) {
    return seats->is_maker && was_missed(seats, tw_id_of(name)) && tw_is_room_key(game, name);
}

bool tw_seats_reach(const tw_seats *seats, const tw_game *game, const char *name) {
    return !seats->in_match ||
           (seats->is_maker && tw_is_room_key(game, name) && !was_missed(seats, tw_id_of(name)));
}

#include "local/seats.h"

#include "sim/analog.h"
#include "sim/messages.h"
#include "sim/option_text.h"

tw_roles tw_seat_role(const tw_seats *seats, int own_player) {
    if (!tw_is_in_match(seats)) {
        return tw_role_of_player(own_player);
    }
    return own_player < seats->count ? tw_role_of_player(seats->players[own_player]) : 0;
}

tw_roles tw_seats_roles(const tw_seats *seats) {
    if (!tw_is_in_match(seats)) {
        return TW_ALL_ROLES;
    }
    tw_roles roles = seats->is_maker ? TW_ROLE_MAKER : 0;
    for (int seat = 0; seat < seats->count; seat++) {
        roles |= tw_seat_role(seats, seat);
    }
    return roles;
}

bool tw_seats_translate(tw_seats *seats, const tw_frame *own, tw_frame *seated) {
    bool added = true;
    for (size_t i = 0; added && tw_frame_change(own, i) != NULL; i++) {
        tw_change change = *tw_frame_change(own, i);
        seats->wants_to_leave = seats->wants_to_leave || change.kind == TW_CHANGE_CLOSE;
        if (change.kind != TW_CHANGE_CLOSE && change.kind != TW_CHANGE_FOCUS && change.player < seats->count) {
            change.player = seats->players[change.player];
            added = tw_frame_add_change(seated, change);
        }
    }
    for (size_t i = 0; added && tw_frame_message(own, i) != NULL; i++) {
        tw_message message = *tw_frame_message(own, i);
        message.player = seats->players[message.player != TW_ANY_PLAYER ? message.player : 0];
        added = tw_frame_add_message(seated, message);
    }
    return added;
}

static bool differ_in_axes(const tw_bindings *own, const tw_control usual[TW_MAX_BINDINGS]) {
    bool differ = false;
    for (int i = 0; i < TW_COUNT(tw_axis_buttons); i++) {
        const tw_control control = tw_axis_buttons[i].control;
        differ = differ || tw_controls_include(own->controls, control) != tw_controls_include(usual, control);
    }
    return differ;
}

bool tw_seats_send_bindings(const tw_seats *seats, tw_sim *sim) {
    const tw_actions *actions = tw_sim_actions(sim);
    bool sent = true;
    for (int seat = 0; seat < seats->count; seat++) {
        const int player = seats->players[seat];
        for (int action = 0; sent && player < actions->players && action < actions->count; action++) {
            const tw_bindings own = tw_action_bindings(sim, seat, actions->rows[action]->name);
            if (differ_in_axes(&own, tw_usual_controls(actions, player, action))) {
                char text[TW_MAX_OPTION_TEXT];
                tw_bindings_write(&own, text);
                sent = tw_send_option(tw_sim_inbox(sim),
                                      tw_option_slot_of_action(tw_sim_option_slots(sim), player, action)->name, text);
            }
        }
    }
    return sent;
}

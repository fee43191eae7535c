#include "local/seats.h"

#include "sim/analog.h"
#include "sim/messages.h"
#include "sim/option_text.h"

tw_roles tw_seat_role(const tw_seats *seats, int own_player) {
    if (!seats->in_match) {
        return tw_role_of_player(own_player);
    }
    return own_player < seats->count ? tw_role_of_player(seats->players[own_player]) : 0;
}

tw_roles tw_seats_roles(const tw_seats *seats) {
    if (!seats->in_match) {
        return TW_ALL_ROLES;
    }
    tw_roles roles = seats->is_maker ? TW_ROLE_MAKER : 0;
    for (int seat = 0; seat < seats->count; seat++) {
        roles |= tw_seat_role(seats, seat);
    }
    return roles;
}

typedef struct Translation {
    tw_seats *seats;
    tw_frame *seated;
} Translation;

static void seat_change(void *user, const tw_change *own) {
    const Translation *translation = user;
    tw_seats *seats = translation->seats;
    seats->wants_to_leave = seats->wants_to_leave || own->kind == TW_CHANGE_CLOSE;
    if (own->kind != TW_CHANGE_CLOSE && own->kind != TW_CHANGE_FOCUS && own->player < seats->count) {
        tw_change change = *own;
        change.player = seats->players[own->player];
        tw_frame_add_change(translation->seated, change);
    }
}

bool tw_seats_translate(tw_seats *seats, tw_sim *sim, tw_frame *seated) {
    const tw_frame *own = tw_sim_inbox(sim);
    tw_input_filter_apply(&seats->filter, sim, own, seat_change, &(Translation){seats, seated});
    bool added = !seated->changes.failed;
    for (size_t i = 0; added && seats->count > 0 && tw_frame_message(own, i) != NULL; i++) {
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
                sent = tw_send_option(
                    tw_sim_inbox(sim),
                    tw_option_slot_of_action(tw_sim_option_slots(sim), player, action)->name, text);
            }
        }
    }
    return sent;
}

#include "run/admission.h"

#include <tickwell/internal/menu_workings.h>

#include "sim/messages.h"

/* TW_MAX_PLAYERS if the machine has no such player. */
static int seat_of(tw_roles seats, int own_player) {
    int player = 0;
    while (player < TW_MAX_PLAYERS && ((seats & tw_role_of_player(player)) == 0 || own_player-- > 0)) {
        player++;
    }
    return player;
}

/* "back" opens a machine's own lobby. Who is connected is for the room to say. */
static bool is_admitted(const tw_change *change) {
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        return change->code != TW_ACTION_BACK;
    case TW_CHANGE_KEY:
        return change->code != TW_FIRST_MENU_KEY + TW_MENU_KEY_COUNT - 1;
    case TW_CHANGE_POINTER:
        return tw_is_within_reach(change, TW_POINTER_STEPS);
    case TW_CHANGE_WHEEL:
        return tw_is_within_reach(change, TW_WHEEL_STEPS);
    case TW_CHANGE_TEXT:
        return change->x < 0xD800 || change->x > 0xDFFF;
    default:
        return change->kind == TW_CHANGE_AXES || change->kind == TW_CHANGE_PAD ||
               change->kind == TW_CHANGE_CROSSING || tw_change_is_in_range(change);
    }
}

bool tw_admit(tw_frame *frame, const tw_frame *sent, tw_roles seats, bool is_host) {
    bool added = true;
    for (size_t i = 0; added && tw_frame_change(sent, i) != NULL; i++) {
        tw_change change = *tw_frame_change(sent, i);
        change.player = seat_of(seats, change.player);
        added =
            change.player == TW_MAX_PLAYERS || !is_admitted(&change) || tw_frame_add_change(frame, change);
    }
    for (size_t i = 0; added && tw_frame_message(sent, i) != NULL; i++) {
        tw_message message = *tw_frame_message(sent, i);
        message.player = seat_of(seats, message.player);
        added = message.player == TW_MAX_PLAYERS || !tw_may_send(&message, is_host) ||
                tw_frame_add_message(frame, message);
    }
    return added;
}

bool tw_admit_start(tw_frame *frame, const tw_frame *sent, const tw_game *game) {
    /* State begins with player 0 connected. */
    bool added = tw_send(frame, TW_ROOM_MESSAGE, "", 0) &&
                 tw_frame_add_change(frame, (tw_change){TW_CHANGE_CONNECTED});
    for (size_t i = 0; added && tw_frame_message(sent, i) != NULL; i++) {
        tw_message message = *tw_frame_message(sent, i);
        message.player = TW_ANY_PLAYER;
        if (message.name == tw_id_of(TW_SAVE_MESSAGE) || message.name == tw_id_of(TW_SLOT_LIST_MESSAGE) ||
            (message.name == tw_id_of(TW_OPTION_MESSAGE) && tw_is_room_key(game, message.data))) {
            added = tw_frame_add_message(frame, message);
        }
    }
    return added;
}

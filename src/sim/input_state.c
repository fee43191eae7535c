#include "sim/input_state.h"

#include <stdlib.h>
#include <string.h>

#include "sim/input_reads.h"

int tw_channel_of(const tw_change *change) {
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        return TW_CHANNEL_ACTIONS + change->code;
    case TW_CHANGE_KEY:
        return change->code < TW_MOUSE_LEFT ? change->code : TW_CHANNEL_MOUSE;
    case TW_CHANGE_AXES:
        return TW_CHANNEL_AXES + change->code;
    case TW_CHANGE_CROSSING:
    case TW_CHANGE_POINTER:
    case TW_CHANGE_MOTION:
        return TW_CHANNEL_MOUSE;
    case TW_CHANGE_FINGER:
    case TW_CHANGE_LIFT:
    case TW_CHANGE_FINGER_PAST:
        return TW_CHANNEL_FINGERS;
    case TW_CHANGE_POINTER_KIND:
        return TW_CHANNEL_POINTER_KIND;
    case TW_CHANGE_EDIT:
        return TW_CHANNEL_EDITS;
    case TW_CHANGE_LANGUAGE:
        return TW_CHANNEL_LANGUAGE;
    case TW_CHANGE_AREA:
        return TW_CHANNEL_AREA;
    case TW_CHANGE_WHEEL:
        return TW_CHANNEL_WHEEL;
    case TW_CHANGE_TEXT:
        return TW_CHANNEL_TEXT;
    default:
        return TW_CHANNEL_WINDOW;
    }
}

bool tw_change_is_in_range(const tw_change *change) {
    const unsigned code = (unsigned)change->code;
    switch (change->kind) {
    case TW_CHANGE_FINGER:
        return code < TW_MAX_FINGERS && tw_is_within_reach(change, TW_POINTER_STEPS);
    case TW_CHANGE_LIFT:
        return code < TW_MAX_FINGERS;
    case TW_CHANGE_FINGER_PAST:
        return code < TW_MAX_FINGERS && change->earlier && change->x >= 0 && change->y >= 0;
    case TW_CHANGE_MOTION:
        return code == 0 && tw_is_within_reach(change, TW_POINTER_STEPS);
    case TW_CHANGE_POINTER_KIND:
        return code <= TW_POINTER_IS_CAPTURED;
    case TW_CHANGE_EDIT:
        return code != TW_EDIT_NONE && code <= TW_EDIT_ENTER;
    case TW_CHANGE_LANGUAGE:
        return code == 0;
    case TW_CHANGE_AREA:
        return code < 2 && tw_is_within_reach(change, TW_POINTER_STEPS);
    default:
        return false;
    }
}

static void move_finger(tw_player_input *player, const tw_change *change) {
    tw_finger_input *finger = &player->fingers[change->code];
    if (!tw_finger_is_down(player, change->code)) {
        player->fingers_down |= 1U << change->code;
        *finger = (tw_finger_input){.start_x = change->x, .start_y = change->y};
    }
    finger->x = change->x;
    finger->y = change->y;
    finger->reach = tw_max_int(
        finger->reach, tw_max_int(abs(finger->x - finger->start_x), abs(finger->y - finger->start_y)));
}

bool tw_input_state_count_tick(tw_input_state *state) {
    bool any = false;
    for (tw_player_input *player = state->players; player < state->players + TW_MAX_PLAYERS; player++) {
        for (int id = 0; player->fingers_down >> id != 0; id++) {
            player->fingers[id].ticks +=
                tw_finger_is_down(player, id) && player->fingers[id].ticks < INT32_MAX;
            any = true;
        }
    }
    return any;
}

void tw_input_state_apply(tw_input_state *state, const tw_change *change) {
    tw_player_input *player = &state->players[change->player];
    tw_controller *controller = &player->controller;
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        tw_bit_set(controller->actions, change->code, change->x != 0);
        break;
    case TW_CHANGE_KEY:
        tw_bit_set(player->keys, change->code, change->x != 0);
        break;
    case TW_CHANGE_AXES:
        controller->axes[change->code + change->code] = (int8_t)change->x;
        controller->axes[change->code + change->code + 1] = (int8_t)change->y;
        break;
    case TW_CHANGE_CONNECTED:
        controller->connected = change->x != 0;
        break;
    case TW_CHANGE_PAD:
        controller->has_pad = change->x != 0;
        break;
    case TW_CHANGE_CROSSING:
        player->crossing = change->x != 0 ? TW_CROSSED_IN : TW_CROSSED_OUT;
        break;
    case TW_CHANGE_POINTER:
        player->pointer_x = change->x;
        player->pointer_y = change->y;
        break;
    case TW_CHANGE_FOCUS:
        player->unfocused = change->x == 0;
        break;
    case TW_CHANGE_FINGER:
        move_finger(player, change);
        break;
    case TW_CHANGE_LIFT:
        player->fingers_down &= ~(1U << change->code);
        player->fingers[change->code] = (tw_finger_input){0};
        break;
    case TW_CHANGE_FINGER_PAST:
        if (tw_finger_is_down(player, change->code)) {
            player->fingers[change->code].ticks = change->x;
            player->fingers[change->code].reach = change->y;
        }
        break;
    case TW_CHANGE_POINTER_KIND:
        tw_bit_set(&player->pointer_kinds, change->code, change->x != 0);
        break;
    case TW_CHANGE_LANGUAGE:
        player->language = (uint32_t)change->x;
        break;
    case TW_CHANGE_AREA:
        player->area[change->code][0] = change->x;
        player->area[change->code][1] = change->y;
        break;
    default:
        break;
    }
}

typedef struct Sink {
    void (*add)(void *user, const tw_change *change);
    void *user;
} Sink;

static void give(Sink sink, tw_change change) {
    change.earlier = true;
    sink.add(sink.user, &change);
}

static void compare_buttons(const uint8_t *from, const uint8_t *to, int count, tw_change change, Sink sink) {
    if (memcmp(from, to, (size_t)(count + 7) / 8) == 0) {
        return;
    }
    for (change.code = 0; change.code < count; change.code++) {
        change.x = tw_bit_at(to, change.code);
        if (tw_bit_at(from, change.code) != (change.x != 0)) {
            give(sink, change);
        }
    }
}

static void compare_fingers(const tw_player_input *from, const tw_player_input *to, int player, Sink sink) {
    for (int id = 0; (from->fingers_down | to->fingers_down) >> id != 0; id++) {
        const tw_finger_input *now = &to->fingers[id];
        if (tw_finger_is_down(from, id) == tw_finger_is_down(to, id) &&
            memcmp(&from->fingers[id], now, sizeof *now) == 0) {
            continue;
        }
        if (tw_finger_is_down(from, id)) {
            give(sink, (tw_change){TW_CHANGE_LIFT, player, id, true});
        }
        if (tw_finger_is_down(to, id)) {
            give(sink, (tw_change){TW_CHANGE_FINGER, player, id, now->start_x, now->start_y});
            give(sink, (tw_change){TW_CHANGE_FINGER, player, id, now->x, now->y});
            give(sink, (tw_change){TW_CHANGE_FINGER_PAST, player, id, now->ticks, now->reach});
        }
    }
}

static void compare_players(const tw_player_input *from, const tw_player_input *to, int player, Sink sink) {
    const tw_controller *then = &from->controller;
    const tw_controller *now = &to->controller;
    compare_buttons(then->actions, now->actions, TW_MAX_ACTIONS, (tw_change){TW_CHANGE_ACTION, player}, sink);
    for (int axis = 0; axis < TW_AXIS_COUNT; axis += 2) {
        if (memcmp(&then->axes[axis], &now->axes[axis], 2) != 0) {
            give(sink, (tw_change){TW_CHANGE_AXES, player, axis / 2, now->axes[axis], now->axes[axis + 1]});
        }
    }
    compare_buttons(from->keys, to->keys, TW_KEY_COUNT, (tw_change){TW_CHANGE_KEY, player}, sink);
    if (from->pointer_x != to->pointer_x || from->pointer_y != to->pointer_y) {
        give(sink, (tw_change){TW_CHANGE_POINTER, player, .x = to->pointer_x, .y = to->pointer_y});
    }
    if (from->crossing != to->crossing && to->crossing != TW_NOT_CROSSED) {
        give(sink, (tw_change){TW_CHANGE_CROSSING, player, .x = to->crossing == TW_CROSSED_IN});
    }
    compare_buttons(&from->pointer_kinds, &to->pointer_kinds, TW_POINTER_IS_CAPTURED + 1,
                    (tw_change){TW_CHANGE_POINTER_KIND, player}, sink);
    compare_fingers(from, to, player, sink);
    if (from->language != to->language) {
        give(sink, (tw_change){TW_CHANGE_LANGUAGE, player, .x = (int32_t)to->language});
    }
    for (int corner = 0; corner < 2; corner++) {
        if (memcmp(from->area[corner], to->area[corner], sizeof to->area[corner]) != 0) {
            give(sink, (tw_change){TW_CHANGE_AREA, player, corner, to->area[corner][0], to->area[corner][1]});
        }
    }
}

void tw_input_state_compare(const tw_input_state *from, const tw_input_state *to,
                            void (*add)(void *user, const tw_change *change), void *user) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (memcmp(&from->players[player], &to->players[player], sizeof(tw_player_input)) != 0) {
            compare_players(&from->players[player], &to->players[player], player, (Sink){add, user});
        }
    }
}

static void apply_to(void *state, const tw_change *change) {
    tw_input_state_apply(state, change);
}

void tw_input_state_follow(tw_input_state *state, const tw_input_state *model) {
    const tw_input_state before = *state;
    tw_input_state_compare(&before, model, apply_to, state);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        state->players[player].crossing = model->players[player].crossing;
    }
}

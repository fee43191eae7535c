#include "sim/input_state.h"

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
        return TW_CHANNEL_MOUSE;
    case TW_CHANGE_WHEEL:
        return TW_CHANNEL_WHEEL;
    case TW_CHANGE_TEXT:
        return TW_CHANNEL_TEXT;
    default:
        return TW_CHANNEL_WINDOW;
    }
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

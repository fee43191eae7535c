#include "local/input_gate.h"

#include <tickwell/local_ui.h>

static bool is_click(const tw_change *change) {
    return change->kind == TW_CHANGE_KEY && change->code >= TW_MOUSE_LEFT && change->x != 0;
}

static bool passes(tw_input_gate *gate, const tw_change *change, const tw_input_state *before, bool takes_all,
                   bool takes_clicks, bool has_click) {
    uint16_t *hidden = &gate->hidden_fingers[change->player];
    const uint16_t finger = (uint16_t)(1U << (change->code & 15));
    switch (change->kind) {
    case TW_CHANGE_ACTION: /* It may be what the click is bound to. */
        return change->x == 0 || !(takes_all || (takes_clicks && has_click));
    case TW_CHANGE_KEY:
        return change->x == 0 || !(takes_all || (takes_clicks && is_click(change)));
    case TW_CHANGE_WHEEL:
        return !takes_all && !takes_clicks;
    case TW_CHANGE_FINGER:
        *hidden |=
            takes_all || (takes_clicks && !tw_finger_is_down(&before->players[change->player], change->code))
                ? finger
                : 0;
        return (*hidden & finger) == 0;
    case TW_CHANGE_LIFT: {
        const bool was_hidden = (*hidden & finger) != 0;
        *hidden &= (uint16_t)~finger;
        return !was_hidden;
    }
    case TW_CHANGE_AXES:
    case TW_CHANGE_TEXT:
    case TW_CHANGE_EDIT:
    case TW_CHANGE_MOTION:
        return !takes_all;
    default:
        return true;
    }
}

static void release_all(tw_input_gate *gate, tw_frame *frame, const tw_player_input *input, int player) {
    for (int action = 0; action < TW_MAX_ACTIONS; action++) {
        if (tw_bit_at(input->controller.actions, action)) {
            tw_frame_add_change(frame, (tw_change){TW_CHANGE_ACTION, player, action});
        }
    }
    for (int key = 0; key < TW_KEY_COUNT; key++) {
        if (tw_bit_at(input->keys, key)) {
            tw_frame_add_change(frame, (tw_change){TW_CHANGE_KEY, player, key});
        }
    }
    for (int finger = 0; finger < TW_MAX_FINGERS; finger++) {
        if (tw_finger_is_down(input, finger)) {
            gate->hidden_fingers[player] |= (uint16_t)(1U << finger);
            tw_frame_add_change(frame, (tw_change){TW_CHANGE_LIFT, player, finger, .x = true});
        }
    }
}

static void set_axes(tw_frame *frame, const tw_controller *controller, int player, bool rests) {
    for (int axis = 0; axis < TW_AXIS_COUNT; axis += 2) {
        const int8_t *pair = &controller->axes[axis];
        if (pair[0] != 0 || pair[1] != 0) {
            tw_frame_add_change(frame, (tw_change){TW_CHANGE_AXES, player, axis / 2, rests ? 0 : pair[0],
                                                   rests ? 0 : pair[1]});
        }
    }
}

void tw_input_gate_pass(tw_input_gate *gate, tw_frame *frame, unsigned withheld,
                        const tw_input_state *before) {
    tw_change *changes = (tw_change *)(void *)frame->changes.bytes;
    const size_t count = frame->changes.size / sizeof *changes;
    const bool shuts = (withheld & TW_WITHHOLD_ALL) != 0;
    bool has_click = false;
    for (size_t i = 0; i < count; i++) {
        has_click = has_click || is_click(&changes[i]);
    }
    tw_input_state after = *before;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        tw_input_state_apply(&after, &changes[i]);
        /* The press that closed the interface is not the game's either. */
        if (passes(gate, &changes[i], before, shuts || gate->is_shut, withheld != 0, has_click)) {
            changes[kept++] = changes[i];
        }
    }
    frame->changes.size = kept * sizeof *changes;
    for (int player = 0; player < TW_MAX_PLAYERS && shuts != gate->is_shut; player++) {
        if (shuts) {
            release_all(gate, frame, &before->players[player], player);
            gate->hidden_fingers[player] &= (uint16_t)after.players[player].fingers_down;
        }
        set_axes(frame, &(shuts ? before : &after)->players[player].controller, player, shuts);
    }
    gate->is_shut = shuts;
}

#include "local/input_gate.h"

#include "sim/option_text.h"

static bool is_click(const tw_change *change) {
    return change->kind == TW_CHANGE_KEY && change->code >= TW_MOUSE_LEFT && change->x != 0;
}

typedef struct Sieve {
    const tw_mapper *mapper;
    const tw_input_state *before;
    tw_withholding withheld;
    tw_control click; /* The last that was withheld. */
} Sieve;

static bool passes(tw_input_gate *gate, Sieve *sieve, const tw_change *change) {
    const tw_input_state *before = sieve->before;
    const bool takes_all = (sieve->withheld.all & tw_role_of_player(change->player)) != 0;
    const bool takes_clicks = (sieve->withheld.clicks & tw_role_of_player(change->player)) != 0;
    uint16_t *hidden = &gate->hidden_fingers[change->player];
    const uint16_t finger = (uint16_t)(1U << (change->code & 15));
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        return change->x == 0 ||
               !(takes_all ||
                 (sieve->click != TW_CONTROL_NONE && change->player == sieve->mapper->keyboard.player &&
                  tw_controls_include(sieve->mapper->bindings[0][change->code], sieve->click)));
    case TW_CHANGE_KEY:
        sieve->click = takes_clicks && is_click(change) ? (tw_control)change->code : sieve->click;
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
        /* After a jump in time the game may have a stick pushed, and must hear that it is not. */
        return !takes_all || (change->x == 0 && change->y == 0);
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

static void resume_directions(tw_frame *frame, const tw_controller *controller, int player) {
    for (int action = TW_ACTION_UP; action <= TW_ACTION_RIGHT; action++) {
        if (tw_bit_at(controller->actions, action)) {
            tw_frame_add_change(frame, (tw_change){TW_CHANGE_ACTION, player, action, .x = true});
        }
    }
}

void tw_input_gate_pass(tw_input_gate *gate, const tw_mapper *mapper, tw_withholding withheld,
                        const tw_input_state *before) {
    tw_frame *frame = tw_sim_inbox(mapper->sim);
    tw_change *changes = (tw_change *)(void *)frame->changes.bytes;
    /* The press that closed the interface is not the game's either. */
    Sieve sieve = {mapper, before, {withheld.all | gate->shut, withheld.clicks}};
    size_t kept = 0;
    for (size_t i = 0; i < frame->changes.size / sizeof *changes; i++) {
        if (passes(gate, &sieve, &changes[i])) {
            changes[kept++] = changes[i];
        }
    }
    frame->changes.size = kept * sizeof *changes;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        const tw_player_input *now = &mapper->queued.players[player];
        if ((withheld.all & ~gate->shut & tw_role_of_player(player)) != 0) {
            release_all(gate, frame, &before->players[player], player);
            set_axes(frame, &before->players[player].controller, player, true);
        } else if ((gate->shut & ~withheld.all & tw_role_of_player(player)) != 0) {
            resume_directions(frame, &now->controller, player);
            set_axes(frame, &now->controller, player, false);
        }
        /* A lift is not queued while the run rests. */
        gate->hidden_fingers[player] &= (uint16_t)now->fingers_down;
    }
    gate->shut = withheld.all;
}

/* Takes a frame's changes into a tick, and tells the recorder which input the game reads. */
#include <stdlib.h>
#include <string.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/typing.h>

#include "base/text.h"
#include "sim/private.h"

const tw_input_state *tw_sim_input(const tw_sim *sim) {
    return &sim->engine->received.input;
}

void tw_sim_follow_input(tw_sim *sim, const tw_input_state *model) {
    tw_input_state_follow(&sim->engine->received.input, model);
}

void tw_sim_watch_reads(tw_sim *sim, tw_input_reads *reads) {
    sim->reads = reads;
}

void tw_sim_watch_uses(tw_sim *sim, uint64_t *uses) {
    sim->uses = uses;
}

void tw_sim_note_read(const tw_sim *sim, int channel) {
    if (channel == TW_CHANNEL_MOUSE || channel == TW_CHANNEL_FINGERS) {
        tw_sim_note_use(sim, TW_USE_POINTER);
    }
    if (sim->reads != NULL && tw_bit_set(sim->reads->read.bits, channel, true) &&
        sim->reads->on_first_read != NULL) {
        sim->reads->on_first_read(sim->reads->user, channel);
    }
}

void tw_input_note_event(const tw_sim *sim, const tw_event *event) {
    if ((sim->reads == NULL && sim->uses == NULL) || event->size != sizeof(tw_input_event)) {
        return;
    }
    const bool is_key = event->type == tw_id_of(TW_EVENT_KEY);
    if (is_key || event->type == tw_id_of(TW_EVENT_POINTER)) {
        tw_sim_note_read(sim, TW_CHANNEL_MOUSE);
    }
    const tw_input_event *input = event->payload;
    if (is_key && (unsigned)input->control < TW_KEY_COUNT) {
        tw_sim_note_read(sim, tw_channel_of(&(tw_change){TW_CHANGE_KEY, .code = (int)input->control}));
    }
}

static void count_transition(const uint8_t *bits, uint8_t *transitions, const tw_change *change) {
    uint8_t *count = &transitions[change->code];
    if (tw_bit_at(bits, change->code) != (change->x != 0)) {
        /* At the top it steps back, to stay odd or even. */
        *count = *count < UINT8_MAX ? (uint8_t)(*count + 1) : UINT8_MAX - 1;
    }
}

static void add_typed(tw_buffer *typed, uint32_t codepoint) {
    char bytes[4];
    if (codepoint != 0 && !tw_buffer_append(typed, bytes, (size_t)tw_utf8_encode(codepoint, bytes))) {
        TW_WARN_ONCE("there is not enough memory for the typed text");
    }
}

static void add_edit_step(tw_buffer *steps, tw_edit_step step) {
    tw_utf8_encode(step.character, step.text);
    if ((step.key != TW_EDIT_NONE || step.character != 0) && !tw_buffer_append(steps, &step, sizeof step)) {
        TW_WARN_ONCE("there is not enough memory for the typed text");
    }
}

static void note_finger(tw_tick_fingers *fingers, const tw_player_input *before, const tw_change *change) {
    const tw_finger_input *finger = &before->fingers[change->code];
    tw_finger_news *news = &fingers->down[change->code];
    if (!tw_finger_is_down(before, change->code)) {
        news->landed = change->kind == TW_CHANGE_FINGER;
    } else if (change->kind == TW_CHANGE_FINGER) {
        const int32_t reach = tw_max_int(abs(change->x - finger->start_x), abs(change->y - finger->start_y));
        news->moved_x += change->x - finger->x;
        news->moved_y += change->y - finger->y;
        news->reached += tw_max_int(reach - finger->reach, 0);
    } else {
        if (fingers->lifted_count < TW_COUNT(fingers->lifted)) {
            fingers->lifted[fingers->lifted_count++] =
                (tw_lifted_finger){*finger, *news, change->code, change->x != 0};
        }
        *news = (tw_finger_news){0};
    }
}

/* Before the change is applied to how things stand. */
static void note_change(tw_sim *sim, const tw_change *change) {
    const tw_player_input *before = &sim->engine->received.input.players[change->player];
    tw_tick_input *input = &sim->inputs[change->player];
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        count_transition(before->controller.actions, input->action_transitions, change);
        break;
    case TW_CHANGE_KEY:
        count_transition(before->keys, input->key_transitions, change);
        break;
    case TW_CHANGE_WHEEL:
        input->wheel.x += (float)change->x / TW_WHEEL_STEPS;
        input->wheel.y += (float)change->y / TW_WHEEL_STEPS;
        break;
    case TW_CHANGE_TEXT:
        add_typed(&sim->typed[change->player], (uint32_t)change->x);
        add_edit_step(&sim->edit_steps[change->player], (tw_edit_step){.character = (uint32_t)change->x});
        break;
    case TW_CHANGE_EDIT:
        add_edit_step(&sim->edit_steps[change->player],
                      (tw_edit_step){(tw_edit_key)change->code, change->x != 0});
        break;
    case TW_CHANGE_MOTION:
        input->pointer_motion = tw_vec2_add(input->pointer_motion, tw_pointer_place(change->x, change->y));
        break;
    case TW_CHANGE_FINGER:
    case TW_CHANGE_LIFT:
        note_finger(&input->fingers, before, change);
        break;
    case TW_CHANGE_FOCUS:
        input->focus_lost = input->focus_lost || change->x == 0;
        break;
    case TW_CHANGE_CLOSE:
        input->close = true;
        break;
    default:
        break;
    }
}

static tw_vec2 pointer_of(const tw_sim *sim, int player) {
    const tw_player_input *input = &sim->engine->received.input.players[player];
    return tw_pointer_place(input->pointer_x, input->pointer_y);
}

static void apply_changes(tw_sim *sim, bool earlier) {
    const tw_change *change;
    for (size_t i = 0; (change = tw_frame_change(sim->frame, i)) != NULL; i++) {
        if (change->earlier != earlier) {
            continue;
        }
        if (!earlier) {
            note_change(sim, change);
        }
        tw_input_state_apply(&sim->engine->received.input, change);
    }
}

static void take_changes(tw_sim *sim) {
    apply_changes(sim, true);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        sim->inputs[player].pointer_before = pointer_of(sim, player);
    }
    apply_changes(sim, false);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_tick_input *input = &sim->inputs[player];
        input->pointer_motion =
            tw_vec2_add(input->pointer_motion, tw_vec2_sub(pointer_of(sim, player), input->pointer_before));
    }
}

void tw_input_begin_tick(tw_sim *sim) {
    sim->has_input = sim->frame->changes.size > 0;
    if (sim->has_input) {
        take_changes(sim);
    }
    if (!sim->is_starting && tw_input_state_count_tick(&sim->engine->received.input)) {
        sim->has_input = true;
        for (int player = 0; player < TW_MAX_PLAYERS; player++) {
            sim->inputs[player].fingers.have_aged = true;
        }
    }
}

void tw_input_end_tick(tw_sim *sim) {
    if (!sim->has_input) {
        return;
    }
    sim->has_input = false;
    memset(sim->inputs, 0, sizeof sim->inputs);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        sim->typed[player].size = sim->edit_steps[player].size = 0;
    }
}

/* Takes a frame's changes into a tick, and tells the recorder which input the game reads. */
#include <string.h>

#include <tickwell/internal/warnings.h>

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

void tw_sim_note_read(const tw_sim *sim, int channel) {
    if (sim->reads != NULL && tw_bit_set(sim->reads->read.bits, channel, true) &&
        sim->reads->on_first_read != NULL) {
        sim->reads->on_first_read(sim->reads->user, channel);
    }
}

void tw_input_note_event(const tw_sim *sim, const tw_event *event) {
    if (sim->reads == NULL || event->size != sizeof(tw_input_event)) {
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

void tw_input_begin_tick(tw_sim *sim) {
    sim->has_input = sim->frame->changes.size > 0;
    if (!sim->has_input) {
        return;
    }
    apply_changes(sim, true);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        sim->inputs[player].pointer_before = pointer_of(sim, player);
    }
    apply_changes(sim, false);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_tick_input *input = &sim->inputs[player];
        input->pointer_motion = tw_vec2_sub(pointer_of(sim, player), input->pointer_before);
    }
}

void tw_input_end_tick(tw_sim *sim) {
    if (!sim->has_input) {
        return;
    }
    sim->has_input = false;
    memset(sim->inputs, 0, sizeof sim->inputs);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        sim->typed[player].size = 0;
    }
}

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/text.h"
#include "sim/analog.h"
#include "sim/sim.h"

/* Seconds; a menu's are the same. */
static const float repeat_delay = 0.35f;
static const float repeat_interval = 0.08f;

typedef struct Button {
    bool down;
    int transitions;
} Button;

static void note_read(const tw_sim *sim, int channel) {
    if (sim->reads != NULL && tw_bit_set(sim->reads->read.bits, channel, true)) {
        sim->reads->on_first_read(sim->reads->user, channel);
    }
}

static void note_key_read(const tw_sim *sim, tw_control key) {
    note_read(sim, tw_channel_of(&(tw_change){TW_CHANGE_KEY, .code = (int)key}));
}

void tw_input_note_event(const tw_sim *sim, const tw_event *event) {
    if (sim->reads == NULL || event->size != sizeof(tw_input_event)) {
        return;
    }
    const bool is_key = event->type == tw_id_of(TW_EVENT_KEY);
    if (is_key || event->type == tw_id_of(TW_EVENT_POINTER)) {
        note_read(sim, TW_CHANNEL_MOUSE);
    }
    const tw_input_event *input = event->payload;
    if (is_key && (unsigned)input->control < TW_KEY_COUNT) {
        note_key_read(sim, input->control);
    }
}

static void count_transition(const uint8_t *bits, uint8_t *transitions, const tw_change *change) {
    uint8_t *count = &transitions[change->code];
    if (tw_bit_at(bits, change->code) != (change->x != 0)) {
        /* At the top it steps back, to stay odd or even. */
        *count = *count < UINT8_MAX ? (uint8_t)(*count + 1) : UINT8_MAX - 1;
    }
}

static void add_typed(tw_sim *sim, uint32_t codepoint) {
    char bytes[4];
    if (codepoint != 0 && !tw_buffer_append(&sim->typed, bytes, (size_t)tw_utf8_encode(codepoint, bytes))) {
        TW_WARN_ONCE("there is not enough memory for the typed text");
    }
}

static void apply(tw_sim *sim, const tw_change *change) {
    tw_input_state *state = &sim->engine->input;
    switch (change->kind) {
    case TW_CHANGE_ACTION:
        count_transition(state->players[change->player].actions,
                         sim->input.action_transitions[change->player], change);
        break;
    case TW_CHANGE_KEY:
        count_transition(state->keys, sim->input.key_transitions, change);
        break;
    case TW_CHANGE_WHEEL:
        sim->input.wheel.x += (float)change->x / TW_WHEEL_STEPS;
        sim->input.wheel.y += (float)change->y / TW_WHEEL_STEPS;
        break;
    case TW_CHANGE_TEXT:
        add_typed(sim, (uint32_t)change->x);
        break;
    case TW_CHANGE_FOCUS:
        sim->input.focus_lost = sim->input.focus_lost || change->x == 0;
        break;
    case TW_CHANGE_CLOSE:
        sim->input.close = true;
        break;
    default:
        break;
    }
    tw_input_state_apply(state, change);
}

bool tw_sim_queue_change(tw_sim *sim, tw_change change) {
    if (change.earlier) {
        tw_input_state_apply(&sim->engine->input, &change);
        return true;
    }
    return tw_buffer_append(&sim->changes, &change, sizeof change);
}

static tw_vec2 pointer_of(const tw_sim *sim) {
    const tw_input_state *input = &sim->engine->input;
    return tw_v2((float)input->pointer_x / TW_POINTER_STEPS, (float)input->pointer_y / TW_POINTER_STEPS);
}

void tw_input_begin_tick(tw_sim *sim) {
    sim->input.pointer_before = pointer_of(sim);
    const tw_change *changes = (const tw_change *)(const void *)sim->changes.bytes;
    for (size_t i = 0; i < sim->changes.size / sizeof *changes; i++) {
        apply(sim, &changes[i]);
    }
    sim->input.pointer_motion = tw_vec2_sub(pointer_of(sim), sim->input.pointer_before);
}

void tw_input_end_tick(tw_sim *sim) {
    if (sim->changes.size > 0) {
        tw_buffer_clear(&sim->changes);
        tw_buffer_clear(&sim->typed);
        memset(&sim->input, 0, sizeof sim->input);
    }
}

int tw_sim_find_action(const tw_sim *sim, int player, const char *name, const char *caller) {
    int action = tw_actions_find(&sim->actions, tw_id_of(name));
    if (action < 0) {
        TW_MISUSE(caller, "there is no action \"%s\"; add it to the game's .actions",
                  name != NULL ? name : "(null)");
    } else if (player < TW_ANY_PLAYER || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(caller, "there is no player %d", player);
        return -1;
    }
    return action;
}

void tw_sim_send_action(tw_sim *sim, int player, const char *action, bool down) {
    int code = tw_sim_find_action(sim, player, action, __func__);
    if (code >= 0) {
        tw_sim_queue_change(sim, (tw_change){TW_CHANGE_ACTION, player > 0 ? player : 0, code, down});
    }
}

static const tw_player_state *controller_of(const tw_sim *sim, int player) {
    return tw_is_bot(sim, player) ? &sim->engine->bot_controllers[player]
                                  : &sim->engine->input.players[player];
}

static Button action_button(const tw_sim *sim, const tw_player_state *controller, int player, int action) {
    bool person = controller == &sim->engine->input.players[player];
    if (person) {
        note_read(sim, TW_CHANNEL_ACTIONS + action);
    }
    return (Button){tw_bit_at(controller->actions, action),
                    person ? sim->input.action_transitions[player][action]
                           : tw_bit_at(sim->bot_changes[player], action)};
}

static int is_down(Button button) {
    return button.down;
}

static int was_pressed(Button button) {
    return button.transitions > (button.down ? 0 : 1);
}

static int was_released(Button button) {
    return button.transitions > (button.down ? 1 : 0);
}

static int count_transitions(Button button) {
    return button.transitions;
}

/* For TW_ANY_PLAYER, the sum over all the people. */
static int ask_action(const tw_sim *sim, int player, const char *name, int (*ask)(Button),
                      const char *caller) {
    int action = tw_sim_find_action(sim, player, name, caller);
    if (action >= 0 && player != TW_ANY_PLAYER) {
        return ask(action_button(sim, controller_of(sim, player), player, action));
    }
    int sum = 0;
    for (int i = 0; action >= 0 && i < TW_MAX_PLAYERS; i++) {
        sum += ask(action_button(sim, &sim->engine->input.players[i], i, action));
    }
    return sum;
}

bool tw_down(const tw_sim *sim, int player, const char *action) {
    return ask_action(sim, player, action, is_down, __func__) > 0;
}

bool tw_pressed(const tw_sim *sim, int player, const char *action) {
    return ask_action(sim, player, action, was_pressed, __func__) > 0;
}

bool tw_released(const tw_sim *sim, int player, const char *action) {
    return ask_action(sim, player, action, was_released, __func__) > 0;
}

bool tw_repeated(const tw_sim *sim, int player, const char *action, int32_t *held_ticks) {
    const bool pressed = ask_action(sim, player, action, was_pressed, __func__) > 0;
    /* What was down before the first call, as on entering a scene, does not repeat. */
    const bool held = *held_ticks > 0 && tw_down(sim, player, action);
    *held_ticks = pressed ? 1 : held ? *held_ticks + 1 : 0;
    const int32_t repeating = *held_ticks - tw_ticks_in(sim, repeat_delay);
    return pressed || (repeating > 0 && repeating % (tw_ticks_in(sim, repeat_interval) + 1) == 0);
}

int tw_transitions(const tw_sim *sim, int player, const char *action) {
    return ask_action(sim, player, action, count_transitions, __func__);
}

static Button key_button(const tw_sim *sim, tw_control key, const char *caller) {
    if ((unsigned)key >= TW_KEY_COUNT) {
        TW_MISUSE(caller, "%d is no key or mouse button; read a pad through an action", (int)key);
        return (Button){0};
    }
    note_key_read(sim, key);
    return (Button){tw_bit_at(sim->engine->input.keys, (int)key), sim->input.key_transitions[key]};
}

bool tw_key_down(const tw_sim *sim, tw_control key) {
    return is_down(key_button(sim, key, __func__));
}

bool tw_key_pressed(const tw_sim *sim, tw_control key) {
    return was_pressed(key_button(sim, key, __func__));
}

bool tw_key_released(const tw_sim *sim, tw_control key) {
    return was_released(key_button(sim, key, __func__));
}

tw_vec2 tw_pointer(const tw_sim *sim) {
    note_read(sim, TW_CHANNEL_MOUSE);
    return pointer_of(sim);
}

bool tw_pointer_inside(const tw_sim *sim) {
    const tw_vec2 canvas = tw_canvas_size(sim);
    return tw_rect_contains((tw_rect){0, 0, canvas.x, canvas.y}, tw_pointer(sim)) &&
           tw_pointer_in_window(&sim->engine->input);
}

void tw_set_cursor(tw_sim *sim, tw_cursor_shape shape) {
    const bool exists = (unsigned)shape <= TW_CURSOR_HIDDEN;
    TW_ASSERT(exists, "there is no cursor %d", (int)shape);
    if (exists) {
        sim->engine->input.cursor = (uint8_t)(shape + 1);
    }
}

tw_vec2 tw_pointer_motion(const tw_sim *sim) {
    note_read(sim, TW_CHANNEL_MOUSE);
    return sim->input.pointer_motion;
}

bool tw_clicked(const tw_sim *sim, tw_control button, tw_rect area) {
    if (!was_pressed(key_button(sim, button, __func__))) {
        return false;
    }
    note_read(sim, TW_CHANNEL_MOUSE);
    tw_vec2 pointer = sim->input.pointer_before;
    const tw_change *changes = (const tw_change *)(const void *)sim->changes.bytes;
    for (size_t i = 0; i < sim->changes.size / sizeof *changes; i++) {
        const tw_change change = changes[i];
        if (change.kind == TW_CHANGE_POINTER) {
            pointer = tw_v2((float)change.x / TW_POINTER_STEPS, (float)change.y / TW_POINTER_STEPS);
        } else if (change.kind == TW_CHANGE_KEY && (tw_control)change.code == button && change.x != 0 &&
                   tw_rect_contains(area, pointer)) {
            return true;
        }
    }
    return false;
}

tw_vec2 tw_wheel(const tw_sim *sim) {
    note_read(sim, TW_CHANNEL_WHEEL);
    return sim->input.wheel;
}

const char *tw_typed(const tw_sim *sim) {
    note_read(sim, TW_CHANNEL_TEXT);
    return tw_buffer_text(&sim->typed);
}

bool tw_focused(const tw_sim *sim) {
    return sim->engine->input.unfocused == 0;
}

bool tw_focus_lost(const tw_sim *sim) {
    return sim->input.focus_lost;
}

bool tw_close_requested(const tw_sim *sim) {
    return sim->input.close;
}

typedef struct Seat {
    const tw_sim *sim;
    const tw_player_state *controller;
    int player;
} Seat;

/* One reading of a player's controller. Single values use `x`. */
typedef tw_vec2 Reading(Seat seat, tw_axis axis);

/* For TW_ANY_PLAYER, that of the first person who is not at rest. */
static tw_vec2 read_player(const tw_sim *sim, int player, tw_axis axis, Reading *read, const char *caller) {
    if (player >= 0 && player < TW_MAX_PLAYERS) {
        return read((Seat){sim, controller_of(sim, player), player}, axis);
    }
    if (player != TW_ANY_PLAYER) {
        TW_MISUSE(caller, "there is no player %d", player);
    }
    tw_vec2 value = {0};
    for (int i = 0; player == TW_ANY_PLAYER && i < TW_MAX_PLAYERS && value.x == 0 && value.y == 0; i++) {
        value = read((Seat){sim, &sim->engine->input.players[i], i}, axis);
    }
    return value;
}

static tw_vec2 read_axis(Seat seat, tw_axis axis) {
    note_read(seat.sim, TW_CHANNEL_AXES + (int)axis / 2);
    return tw_v2((float)seat.controller->axes[axis] / TW_AXIS_MAX, 0);
}

static tw_vec2 read_pair(Seat seat, tw_axis axis) {
    return tw_vec2_limit(tw_v2(read_axis(seat, axis).x, read_axis(seat, (tw_axis)(axis + 1)).x), 1);
}

/* A tap too short to be down at a tick still moves the stick for one. */
static float push(Seat seat, int action) {
    Button button = action_button(seat.sim, seat.controller, seat.player, action);
    return button.down || was_pressed(button) ? 1 : 0;
}

static tw_vec2 read_stick(Seat seat, tw_axis axis) {
    tw_vec2 stick = read_pair(seat, axis);
    if (stick.x != 0 || stick.y != 0) {
        return stick;
    }
    stick.x = push(seat, TW_ACTION_RIGHT) - push(seat, TW_ACTION_LEFT);
    stick.y = push(seat, TW_ACTION_DOWN) - push(seat, TW_ACTION_UP);
    return tw_vec2_limit(stick, 1);
}

static tw_vec2 read_connected(Seat seat, tw_axis axis) {
    (void)axis;
    return tw_v2(seat.controller->connected, 0);
}

static tw_vec2 read_has_pad(Seat seat, tw_axis axis) {
    (void)axis;
    return tw_v2(seat.controller->has_pad, 0);
}

/* A person's are options, and so part of state. What a bot does must not depend on those. */
static tw_bindings bindings_of(Seat seat, int action) {
    const tw_actions *actions = &seat.sim->actions;
    if (seat.controller == &seat.sim->engine->input.players[seat.player]) {
        return tw_action_bindings(seat.sim, seat.player, actions->rows[action]->name);
    }
    tw_bindings bindings;
    memcpy(bindings.controls, tw_usual_controls(actions, seat.player, action), sizeof bindings.controls);
    return bindings;
}

static float amount_of(Seat seat, int action) {
    static const int8_t at_rest[TW_AXIS_COUNT] = {0};
    for (int pair = 0; pair < TW_AXIS_COUNT / 2; pair++) {
        note_read(seat.sim, TW_CHANNEL_AXES + pair);
    }
    if (memcmp(seat.controller->axes, at_rest, sizeof at_rest) == 0) {
        return push(seat, action);
    }
    const tw_bindings bindings = bindings_of(seat, action);
    float farthest = 0;
    bool holds = false;
    for (int i = 0; i < TW_COUNT(tw_axis_buttons); i++) {
        const tw_axis axis = tw_axis_buttons[i].axis;
        const float pushed = read_axis(seat, axis).x * tw_axis_buttons[i].direction;
        const float dead_zone =
            axis >= TW_AXIS_LEFT_TRIGGER ? TW_TRIGGER_DEAD_ZONE : seat.sim->game.dead_zone;
        for (int slot = 0; slot < TW_MAX_BINDINGS && pushed > 0; slot++) {
            if (bindings.controls[slot] == tw_axis_buttons[i].control) {
                farthest = tw_max(farthest, pushed);
                holds = holds || pushed + 1.0f / TW_AXIS_MAX >= tw_beyond_dead_zone(TW_RELEASE_AT, dead_zone);
            }
        }
    }
    /* State does not say what holds an action down. If no axis is far enough out, it is a button. */
    return holds ? farthest : tw_max(farthest, push(seat, action));
}

float tw_amount(const tw_sim *sim, int player, const char *action) {
    const int code = tw_sim_find_action(sim, player, action, __func__);
    if (code >= 0 && player != TW_ANY_PLAYER) {
        return amount_of((Seat){sim, controller_of(sim, player), player}, code);
    }
    float largest = 0;
    for (int i = 0; code >= 0 && i < TW_MAX_PLAYERS; i++) {
        largest = tw_max(largest, amount_of((Seat){sim, &sim->engine->input.players[i], i}, code));
    }
    return largest;
}

tw_vec2 tw_stick(const tw_sim *sim, int player) {
    return read_player(sim, player, TW_AXIS_LEFT_X, read_stick, __func__);
}

tw_vec2 tw_aim(const tw_sim *sim, int player) {
    return read_player(sim, player, TW_AXIS_RIGHT_X, read_pair, __func__);
}

float tw_pad_axis(const tw_sim *sim, int player, tw_axis axis) {
    bool exists = (unsigned)axis < TW_AXIS_COUNT;
    TW_ASSERT(exists, "there is no axis %d", (int)axis);
    return exists ? read_player(sim, player, axis, read_axis, __func__).x : 0;
}

bool tw_analog(const tw_sim *sim, int player) {
    tw_vec2 stick = read_player(sim, player, TW_AXIS_LEFT_X, read_pair, __func__);
    return stick.x != 0 || stick.y != 0;
}

bool tw_connected(const tw_sim *sim, int player) {
    return read_player(sim, player, TW_AXIS_LEFT_X, read_connected, __func__).x != 0;
}

bool tw_has_pad(const tw_sim *sim, int player) {
    return read_player(sim, player, TW_AXIS_LEFT_X, read_has_pad, __func__).x != 0;
}

/* Reading a player's actions and sticks, which are a person's or a bot's. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/analog.h"
#include "sim/private.h"

/* Seconds; a menu's are the same. */
static const float repeat_delay = 0.35f;
static const float repeat_interval = 0.08f;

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
        tw_frame_add_change(&sim->inbox, (tw_change){TW_CHANGE_ACTION, player > 0 ? player : 0, code, down});
    }
}

const tw_actions *tw_sim_actions(const tw_sim *sim) {
    return &sim->actions;
}

static const tw_controller *person_at(const tw_sim *sim, int player) {
    return &sim->engine->received.input.players[player].controller;
}

static const tw_controller *controller_of(const tw_sim *sim, int player) {
    return tw_is_bot(sim, player) ? &sim->engine->bot_controllers[player] : person_at(sim, player);
}

static tw_button action_button(const tw_sim *sim, const tw_controller *controller, int player, int action) {
    bool person = controller == person_at(sim, player);
    if (person) {
        tw_sim_note_read(sim, TW_CHANNEL_ACTIONS + action);
        tw_sim_note_use(sim, action);
    }
    return (tw_button){tw_bit_at(controller->actions, action),
                       person ? sim->inputs[player].action_transitions[action]
                              : tw_bit_at(sim->bot_changes[player], action)};
}

static int is_down(tw_button button) {
    return button.down;
}

static int was_pressed(tw_button button) {
    return tw_was_pressed(button);
}

static int was_released(tw_button button) {
    return tw_was_released(button);
}

static int count_transitions(tw_button button) {
    return button.transitions;
}

/* For TW_ANY_PLAYER, the sum over all the people. */
static int ask_action(const tw_sim *sim, int player, const char *name, int (*ask)(tw_button),
                      const char *caller) {
    int action = tw_sim_find_action(sim, player, name, caller);
    if (action >= 0 && player != TW_ANY_PLAYER) {
        return ask(action_button(sim, controller_of(sim, player), player, action));
    }
    int sum = 0;
    for (int i = 0; action >= 0 && i < TW_MAX_PLAYERS; i++) {
        sum += ask(action_button(sim, person_at(sim, i), i, action));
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

typedef struct Seat {
    const tw_sim *sim;
    const tw_controller *controller;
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
        value = read((Seat){sim, person_at(sim, i), i}, axis);
    }
    return value;
}

static void note_use(Seat seat, int use) {
    if (seat.controller == person_at(seat.sim, seat.player)) {
        tw_sim_note_use(seat.sim, use);
    }
}

static tw_vec2 read_axis(Seat seat, tw_axis axis) {
    tw_sim_note_read(seat.sim, TW_CHANNEL_AXES + (int)axis / 2);
    if (axis < TW_AXIS_LEFT_TRIGGER) {
        note_use(seat, TW_USE_STICK + (int)axis / 2);
    }
    return tw_v2((float)seat.controller->axes[axis] / TW_AXIS_MAX, 0);
}

static tw_vec2 read_pair(Seat seat, tw_axis axis) {
    return tw_vec2_limit(tw_v2(read_axis(seat, axis).x, read_axis(seat, (tw_axis)(axis + 1)).x), 1);
}

/* A tap too short to be down at a tick still moves the stick for one. */
static float push(Seat seat, int action) {
    tw_button button = action_button(seat.sim, seat.controller, seat.player, action);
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

/* A person's are options. What a bot does must not depend on those. */
static tw_bindings bindings_of(Seat seat, int action) {
    const tw_actions *actions = &seat.sim->actions;
    if (seat.controller == person_at(seat.sim, seat.player)) {
        return tw_action_bindings(seat.sim, seat.player, actions->rows[action]->name);
    }
    tw_bindings bindings;
    memcpy(bindings.controls, tw_usual_controls(actions, seat.player, action), sizeof bindings.controls);
    return bindings;
}

static float amount_of(Seat seat, int action) {
    static const int8_t at_rest[TW_AXIS_COUNT] = {0};
    note_use(seat, action);
    for (int pair = 0; pair < TW_AXIS_COUNT / 2; pair++) {
        tw_sim_note_read(seat.sim, TW_CHANNEL_AXES + pair);
    }
    if (memcmp(seat.controller->axes, at_rest, sizeof at_rest) == 0) {
        return push(seat, action);
    }
    const tw_bindings bindings = bindings_of(seat, action);
    float farthest = 0;
    bool holds = false;
    for (int i = 0; i < TW_COUNT(tw_axis_buttons); i++) {
        const tw_axis axis = tw_axis_buttons[i].axis;
        const float pushed = (float)seat.controller->axes[axis] / TW_AXIS_MAX * tw_axis_buttons[i].direction;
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
        largest = tw_max(largest, amount_of((Seat){sim, person_at(sim, i), i}, code));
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

#include "local/mapper.h"

#include <string.h>

#include <tickwell/internal/menu_workings.h>
#include <tickwell/internal/warnings.h>

#include "sim/analog.h"
#include "sim/messages.h"

void tw_mapper_init(tw_mapper *mapper, tw_sim *sim) {
    *mapper = (tw_mapper){.sim = sim, .keyboard.connected = true, .queued = *tw_sim_input(sim)};

    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        mapper->pads[pad].player = pad;
    }
    tw_mapper_rebind(mapper);
}

static bool has_a_key(const tw_bindings *bindings) {
    bool found = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        found = found || tw_control_is_key(bindings->controls[i]);
    }
    return found;
}

static bool holds_any(const tw_device_state *device, const tw_control controls[TW_MAX_BINDINGS]) {
    bool held = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        held = held || device->held[controls[i]];
    }
    return held;
}

_Static_assert(TW_MAX_ACTIONS <= 64, "each has a bit of a word");

static bool has_thumbs(const tw_mapper *mapper, int player) {
    return !mapper->unfocused && mapper->keyboard.player == player;
}

static uint64_t actions_held(const tw_mapper *mapper, int player) {
    uint64_t actions = has_thumbs(mapper, player) ? mapper->thumbs.actions : 0;
    const int count = tw_sim_actions(mapper->sim)->count;
    for (int action = 0; action < count; action++) {
        const tw_control *own = mapper->bindings[player][action];
        bool held =
            mapper->keyboard.player == player && holds_any(&mapper->keyboard, mapper->bindings[0][action]);
        for (int owner = 0; owner < TW_MAX_PLAYERS; owner++) {
            held = held || (mapper->has_keys[owner] && tw_seated_as(mapper, owner) == player &&
                            holds_any(&mapper->keyboard, mapper->bindings[owner][action]));
        }
        for (int pad = 0; pad < TW_MAX_PADS; pad++) {
            held = held || (tw_pad_counts(mapper, pad, player) && holds_any(&mapper->pads[pad], own));
        }
        actions |= (uint64_t)held << action;
    }
    return actions;
}

static tw_meanings meanings_held(const tw_mapper *mapper) {
    tw_meanings held = {.menu_keys = tw_menu_keys_held(mapper)};
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        held.actions[player] = actions_held(mapper, player);
    }
    return held;
}

static void read_bindings(tw_mapper *mapper) {
    const tw_actions *actions = tw_sim_actions(mapper->sim);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        bool owns_bindings = player != 0 && player < actions->players;
        mapper->has_keys[player] = false;
        for (int action = 0; action < actions->count; action++) {
            tw_bindings bindings = tw_sim_own_bindings(mapper->sim, player, action);
            memcpy(mapper->bindings[player][action], bindings.controls, sizeof bindings.controls);
            mapper->has_keys[player] |= owns_bindings && has_a_key(&bindings);
        }
    }
    mapper->needs_menu_keys = tw_menu_keys_are_needed(mapper);
}

/* The press that chose other bindings is still held, and must not act again with its new meaning. */
void tw_mapper_rebind(tw_mapper *mapper) {
    const tw_meanings before = meanings_held(mapper);
    read_bindings(mapper);
    const tw_meanings after = meanings_held(mapper);
    mapper->unmeant.menu_keys |= after.menu_keys & ~before.menu_keys;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        mapper->unmeant.actions[player] |= after.actions[player] & ~before.actions[player];
    }
    mapper->moved = true;
}

static void queue(tw_mapper *mapper, tw_change_kind kind, int player, int code, int32_t x, int32_t y) {
    tw_frame_add_change(tw_sim_inbox(mapper->sim), (tw_change){kind, player, code, x, y});
}

/* Leaves out what is unmeant, and forgets that once it is let go. */
static uint64_t meant(uint64_t held, uint64_t *unmeant) {
    *unmeant &= held;
    return held & ~*unmeant;
}

static void queue_actions(tw_mapper *mapper, int player) {
    const uint64_t down = meant(actions_held(mapper, player), &mapper->unmeant.actions[player]);
    const bool has_keyboard = mapper->keyboard.player == player;
    bool has_pad = false;
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        has_pad = has_pad ||
                  (mapper->pads[pad].connected && tw_seated_as(mapper, mapper->pads[pad].player) == player);
    }

    tw_controller *queued = &mapper->queued.players[player].controller;
    bool connected = has_keyboard || mapper->has_keys[player] || has_pad;
    if (connected != (queued->connected != 0)) {
        queued->connected = connected;
        queue(mapper, TW_CHANGE_CONNECTED, player, 0, connected, 0);
    }
    if (has_pad != (queued->has_pad != 0)) {
        queued->has_pad = has_pad;
        queue(mapper, TW_CHANGE_PAD, player, 0, has_pad, 0);
    }
    const int count = tw_sim_actions(mapper->sim)->count;
    for (int action = 0; action < count; action++) {
        const bool is_down = (down >> action & 1) != 0;
        if (tw_bit_set(queued->actions, action, is_down)) {
            queue(mapper, TW_CHANGE_ACTION, player, action, is_down, 0);
        }
    }
}

static void queue_menu_keys(tw_mapper *mapper) {
    const uint64_t down = meant(tw_menu_keys_held(mapper), &mapper->unmeant.menu_keys);
    for (int key = 0; key < TW_MENU_KEY_COUNT; key++) {
        const bool is_down = (down >> key & 1) != 0;
        mapper->keyboard.held[TW_FIRST_MENU_KEY + key] = is_down;
        if (tw_bit_set(mapper->queued.players[0].keys, TW_FIRST_MENU_KEY + key, is_down)) {
            queue(mapper, TW_CHANGE_KEY, 0, TW_FIRST_MENU_KEY + key, is_down, 0);
        }
    }
}

static void queue_all_actions(tw_mapper *mapper) {
    queue_menu_keys(mapper);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        queue_actions(mapper, player);
    }
    mapper->moved = true;
}

/* A stick's dead zone is round, and what lies beyond it is stretched, so slow and diagonal moves survive. */
static tw_vec2 live_axes(const tw_mapper *mapper, tw_vec2 raw, int first_axis) {
    if (first_axis == TW_AXIS_LEFT_TRIGGER) {
        return tw_v2(tw_beyond_dead_zone(raw.x, TW_TRIGGER_DEAD_ZONE),
                     tw_beyond_dead_zone(raw.y, TW_TRIGGER_DEAD_ZONE));
    }
    return tw_vec2_scale(tw_vec2_normalize(raw),
                         tw_beyond_dead_zone(tw_vec2_length(raw), tw_game_of(mapper->sim)->dead_zone));
}

static void queue_axes(tw_mapper *mapper, int player, int first_axis) {
    tw_vec2 farthest = {0};
    if (has_thumbs(mapper, player) && first_axis < TW_AXIS_LEFT_TRIGGER) {
        farthest = live_axes(mapper, mapper->thumbs.sticks[first_axis / 2], first_axis);
    }
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        const float *raw = &mapper->pads[pad].axes[first_axis];
        tw_vec2 axes = tw_pad_counts(mapper, pad, player)
                           ? live_axes(mapper, tw_v2(raw[0], raw[1]), first_axis)
                           : farthest;
        farthest = tw_vec2_dot(axes, axes) > tw_vec2_dot(farthest, farthest) ? axes : farthest;
    }
    int8_t now[2] = {(int8_t)tw_quantise(farthest.x, TW_AXIS_MAX),
                     (int8_t)tw_quantise(farthest.y, TW_AXIS_MAX)};
    int8_t *queued = &mapper->queued.players[player].controller.axes[first_axis];
    if (memcmp(now, queued, sizeof now) != 0) {
        memcpy(queued, now, sizeof now);
        queue(mapper, TW_CHANGE_AXES, player, first_axis / 2, now[0], now[1]);
    }
}

static void queue_raw(tw_mapper *mapper, tw_change_kind kind, int code, int32_t x, int32_t y) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (tw_has_raw_input(mapper, player)) {
            queue(mapper, kind, player, code, x, y);
        }
    }
}

static void queue_typing(tw_mapper *mapper, const tw_device_event *event) {
    if (mapper->typed == TW_MAX_TYPED) {
        TW_WARN_ONCE("a paste was cut after %d characters", TW_MAX_TYPED);
        return;
    }
    mapper->typed++;
    if (event->kind == TW_DEVICE_TEXT) {
        queue_raw(mapper, TW_CHANGE_TEXT, 0, (int32_t)event->codepoint, 0);
    } else if (tw_change_is_in_range(&(tw_change){TW_CHANGE_EDIT, .code = (int)event->edit})) {
        queue_raw(mapper, TW_CHANGE_EDIT, (int)event->edit, event->selects, 0);
    }
}

static void set_key(tw_mapper *mapper, int key, bool down) {
    mapper->keyboard.held[key] = down;
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        const bool is_down =
            down && tw_has_raw_input(mapper, player) && (player == 0 || !tw_is_menu_key(key));
        if (tw_bit_set(mapper->queued.players[player].keys, key, is_down)) {
            /* A click happens where the pointer was at the time. */
            tw_mapper_queue_pointer(mapper, player);
            queue(mapper, TW_CHANGE_KEY, player, key, is_down, 0);
        }
    }
}

static void queue_all_keys(tw_mapper *mapper) {
    for (int key = 0; key < TW_KEY_COUNT; key++) {
        set_key(mapper, key, mapper->keyboard.held[key]);
    }
}

static void set_focus(tw_mapper *mapper, bool focused) {
    if (mapper->unfocused == focused) {
        mapper->unfocused = !focused;
        queue(mapper, TW_CHANGE_FOCUS, 0, 0, focused, 0);
    }
    if (focused) {
        return;
    }
    tw_mapper_cancel_fingers(mapper);
    for (int key = 0; key < TW_KEY_COUNT; key++) {
        set_key(mapper, key, false);
    }
}

/* Returns whether it took the press. */
static bool capture(tw_mapper *mapper, tw_control control) {
    bool taken = mapper->capturing && !mapper->unfocused && tw_control_name(control) != NULL;
    if (taken) {
        mapper->capturing = false;
        tw_sim_send_message(mapper->sim, TW_CAPTURE_MESSAGE, &(uint32_t){control}, sizeof(uint32_t));
    }
    return taken;
}

static void move_axis(tw_mapper *mapper, tw_device_state *pad, tw_axis axis, float value) {
    pad->axes[axis] = tw_clamp(value, -1, 1);
    for (int i = 0; i < TW_COUNT(tw_axis_buttons); i++) {
        tw_control control = tw_axis_buttons[i].control;
        bool was_pushed = pad->pushed[i];
        pad->pushed[i] = pad->axes[tw_axis_buttons[i].axis] * tw_axis_buttons[i].direction >=
                         (was_pushed ? TW_RELEASE_AT : TW_PRESS_AT);
        if (pad->pushed[i] != was_pushed) {
            pad->held[control] = pad->pushed[i] && !capture(mapper, control);
        }
    }
}

static void swap_players(tw_device_state *one, tw_device_state *other) {
    int player = one->player;
    one->player = other->player;
    other->player = player;
}

/* The two swap players, so that the pulled pad comes back as the spare. */
static void fall_back_from(tw_mapper *mapper, tw_device_state *pulled) {
    int players = tw_game_of(mapper->sim)->players;
    for (int pad = 0; pad < TW_MAX_PADS && pulled->player < players; pad++) {
        tw_device_state *spare = &mapper->pads[pad];
        if (spare->connected && !spare->assigned && spare->player >= players) {
            swap_players(pulled, spare);
        }
    }
}

/* A new pad has the lowest free number, which may be one that gave its player to a pad since pulled. */
static void take_vacant_player(tw_mapper *mapper, int number) {
    int players = tw_game_of(mapper->sim)->players;
    tw_device_state *pad = &mapper->pads[number];
    for (int later = number + 1; later < TW_MAX_PADS && pad->player >= players && !pad->assigned; later++) {
        tw_device_state *vacant = &mapper->pads[later];
        if (!vacant->connected && !vacant->assigned && vacant->player < players) {
            swap_players(pad, vacant);
        }
    }
}

static void feed_pad(tw_mapper *mapper, const tw_device_event *event) {
    if (event->pad < 0 || event->pad >= TW_MAX_PADS) {
        return;
    }
    tw_device_state *pad = &mapper->pads[event->pad];
    pad->connected = true;
    if (event->kind == TW_DEVICE_AXIS) {
        move_axis(mapper, pad, event->axis, event->x);
    } else if (event->kind == TW_DEVICE_PAD) {
        *pad = (tw_device_state){.connected = event->down, .player = pad->player, .assigned = pad->assigned};
        if (event->down) {
            take_vacant_player(mapper, event->pad);
        } else {
            fall_back_from(mapper, pad);
        }
    } else if (event->control == TW_PAD_Y && event->down && pad->held[TW_PAD_BACK]) {
        mapper->toggle_fullscreen = !mapper->unfocused;
    } else if ((int)event->control < TW_CONTROL_COUNT) {
        pad->held[event->control] = event->down;
    }
}

void tw_mapper_feed(tw_mapper *mapper, const tw_device_event *event) {
    float x = tw_clamp(event->x, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER);
    float y = tw_clamp(event->y, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER);
    if (event->by_finger && event->kind != TW_DEVICE_TOUCH) {
        return;
    }
    switch (event->kind) {
    case TW_DEVICE_BUTTON:
        if (event->down && capture(mapper, event->control)) {
            return;
        }
        if ((int)event->control >= TW_KEY_COUNT) {
            feed_pad(mapper, event);
        } else if (event->control != TW_CONTROL_NONE) {
            set_key(mapper, (int)event->control, event->down);
        }
        break;
    case TW_DEVICE_AXIS:
    case TW_DEVICE_PAD:
        feed_pad(mapper, event);
        break;
    case TW_DEVICE_FOCUS:
        set_focus(mapper, event->down);
        break;
    case TW_DEVICE_POINTER:
    case TW_DEVICE_POINTER_LEFT:
    case TW_DEVICE_TOUCH:
    case TW_DEVICE_MOTION:
    case TW_DEVICE_CAPTURE:
        tw_mapper_feed_pointer(mapper, event);
        return;
    case TW_DEVICE_WHEEL:
        queue_raw(mapper, TW_CHANGE_WHEEL, 0, tw_quantise(x, TW_WHEEL_STEPS), tw_quantise(y, TW_WHEEL_STEPS));
        return;
    case TW_DEVICE_TEXT:
    case TW_DEVICE_EDIT:
        queue_typing(mapper, event);
        return;
    case TW_DEVICE_CLOSE:
        queue(mapper, TW_CHANGE_CLOSE, 0, 0, 0, 0);
        return;
    default:
        return;
    }
    queue_all_actions(mapper);
}

void tw_mapper_set_language(tw_mapper *mapper, uint32_t id) {
    mapper->moved = mapper->moved || id != mapper->language;
    mapper->language = id;
}

void tw_mapper_set_thumbs(tw_mapper *mapper, tw_thumbs thumbs) {
    const tw_thumbs before = mapper->thumbs;
    mapper->thumbs = thumbs;
    for (int i = 0; i < TW_COUNT(thumbs.sticks); i++) {
        mapper->moved = mapper->moved || thumbs.sticks[i].x != before.sticks[i].x ||
                        thumbs.sticks[i].y != before.sticks[i].y;
    }
    if (thumbs.actions != before.actions) {
        queue_all_actions(mapper);
    }
}

static void watch_quit_chord(tw_mapper *mapper, tw_device_state *pad) {
    bool held = !mapper->unfocused && pad->held[TW_PAD_BACK] && pad->held[TW_PAD_START];
    pad->quit_chord_ticks = held ? pad->quit_chord_ticks + 1 : 0;
    if (pad->quit_chord_ticks == tw_game_of(mapper->sim)->tick_rate) {
        queue(mapper, TW_CHANGE_CLOSE, 0, 0, 0, 0);
    }
}

void tw_mapper_flush(tw_mapper *mapper) {
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        watch_quit_chord(mapper, &mapper->pads[pad]);
    }
    mapper->typed = 0;
    if (!mapper->moved) {
        return;
    }
    queue_all_actions(mapper);
    tw_mapper_flush_places(mapper);
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        if (mapper->queued.players[player].language != mapper->language) {
            mapper->queued.players[player].language = mapper->language;
            queue(mapper, TW_CHANGE_LANGUAGE, player, 0, (int32_t)mapper->language, 0);
        }
        for (int axis = 0; axis < TW_AXIS_COUNT; axis += 2) {
            queue_axes(mapper, player, axis);
        }
    }
    mapper->moved = false;
}

void tw_mapper_resume(tw_mapper *mapper) {
    tw_mapper_resume_from(mapper, tw_sim_input(mapper->sim));
}

void tw_mapper_resume_from(tw_mapper *mapper, const tw_input_state *input) {
    mapper->queued = *input;
    mapper->motion = (tw_vec2){0};
    mapper->typed = 0;
    if (mapper->unfocused != (mapper->queued.players[0].unfocused != 0)) {
        queue(mapper, TW_CHANGE_FOCUS, 0, 0, !mapper->unfocused, 0);
    }
    queue_all_keys(mapper);
    tw_mapper_rebind(mapper);
}

void tw_mapper_assign(tw_mapper *mapper, int device, int player) {
    tw_device_state *state = device == TW_KEYBOARD ? &mapper->keyboard : &mapper->pads[device];
    if (player < 0 && !state->assigned) {
        return;
    }
    const int before = state->player;
    state->assigned = player >= 0;
    state->player = state->assigned ? player : device == TW_KEYBOARD ? 0 : device;
    if (device == TW_KEYBOARD && state->player != before) {
        queue_all_keys(mapper);
    }
    queue_all_actions(mapper);
}

#include "local/monkey.h"

/* Chances in a tick. */
static const float button_chance = 0.3f;
static const float pointer_chance = 0.1f;
static const float finger_chance = 0.08f;
static const float axis_chance = 0.05f;
static const float oddity_chance = 0.015f;

static int pick(tw_random *random, int count) {
    return tw_random_int(random, 0, count - 1);
}

/* Mostly the first, since most games have one player. */
static int pick_pad(tw_random *random) {
    return tw_random_chance(random, 0.8f) ? 0 : pick(random, TW_MAX_PADS);
}

static void press(tw_mapper *mapper, tw_control control, int pad, bool down) {
    tw_mapper_feed(mapper,
                   &(tw_device_event){TW_DEVICE_BUTTON, .control = control, .pad = pad, .down = down});
}

static tw_control pick_control(tw_random *random, const tw_mapper *mapper) {
    if (tw_random_chance(random, 0.1f)) {
        bool mouse = tw_random_chance(random, 0.5f);
        return (tw_control)(mouse ? TW_MOUSE_LEFT + pick(random, 3)
                                  : tw_random_int(random, TW_KEY_A, TW_KEY_UP));
    }
    int action = pick(random, tw_sim_actions(mapper->sim)->count);
    /* These pause most games, so they come seldom. */
    bool pauses = action == TW_ACTION_START || action == TW_ACTION_BACK;
    if (pauses && tw_random_chance(random, 0.85f)) {
        return TW_CONTROL_NONE;
    }
    int players = tw_sim_actions(mapper->sim)->players;
    int player = players > 1 ? pick(random, players) : 0;
    return mapper->bindings[player][action][pick(random, 3)];
}

static void play_button(tw_random *random, tw_mapper *mapper) {
    tw_control control = pick_control(random, mapper);
    if (tw_control_name(control) == NULL || control > TW_PAD_RIGHT) {
        return;
    }
    int pad = pick_pad(random);
    const tw_device_state *device = control >= TW_PAD_A ? &mapper->pads[pad] : &mapper->keyboard;
    if (!device->held[control]) {
        press(mapper, control, pad, true);
        if (control != TW_PAD_BACK && tw_random_chance(random, 0.5f)) {
            return;
        }
    }
    press(mapper, control, pad, false);
}

static void play_axis(tw_random *random, tw_mapper *mapper) {
    tw_device_event event = {TW_DEVICE_AXIS};
    event.pad = pick_pad(random);
    event.axis = (tw_axis)pick(random, TW_AXIS_COUNT);
    if (tw_random_chance(random, 0.5f)) {
        event.x = tw_random_float(random, event.axis < TW_AXIS_LEFT_TRIGGER ? -1.0f : 0.0f, 1);
    }
    tw_mapper_feed(mapper, &event);
}

static tw_vec2 pick_place(tw_random *random, const tw_mapper *mapper) {
    tw_vec2 canvas = tw_canvas_size(mapper->sim);
    return tw_random_point(random, tw_rect_around(tw_vec2_scale(canvas, 0.5f), tw_vec2_scale(canvas, 1.1f)));
}

static void play_pointer(tw_random *random, tw_mapper *mapper) {
    tw_vec2 at = pick_place(random, mapper);
    tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_POINTER, .x = at.x, .y = at.y});
}

/* A finger that is down moves or is lifted. Few land, since the first is a click. */
static void play_finger(tw_random *random, tw_mapper *mapper) {
    tw_device_event event = {TW_DEVICE_TOUCH, .finger = pick(random, 2), .down = true};
    const tw_finger_input *finger = &mapper->fingers[event.finger];
    const bool is_down = finger->ticks > 0;
    const int choice = pick(random, 10);
    tw_vec2 at = pick_place(random, mapper);
    if (is_down) {
        at = tw_vec2_lerp(tw_pointer_place(finger->x, finger->y), at, choice < 4 ? 0 : 0.2f);
        event.down = choice >= 4;
        event.cancelled = choice == 0;
    }
    event.x = at.x;
    event.y = at.y;
    if (is_down || choice < 2) {
        tw_mapper_feed(mapper, &event);
    }
    if (!is_down && choice == 0) {
        event.down = false;
        tw_mapper_feed(mapper, &event);
    }
}

/* The language may be one that the game lacks, as a stranger's may. */
static void play_machine(tw_random *random, tw_mapper *mapper) {
    static const char *const languages[] = {"en", "ja", "ar", "de"};
    const tw_vec2 canvas = tw_canvas_size(mapper->sim);
    const tw_vec2 size = {canvas.x * tw_random_float(random, 0.9f, 1.3f), canvas.y};
    tw_mapper_set_safe_area(mapper, tw_rect_around(tw_vec2_scale(canvas, 0.5f), size));
    tw_mapper_set_language(mapper, tw_id_of(languages[pick(random, TW_COUNT(languages))]));
    tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_CAPTURE, .down = tw_random_chance(random, 0.5f)});
}

static void play_oddity(tw_random *random, tw_mapper *mapper) {
    static const uint32_t characters[] = {'a', 'Z', '7', ' ', '%', 0xE9, 0x5730, 0x1F680};
    tw_device_event event = {TW_DEVICE_TEXT};
    int kind = pick(random, 30);
    if (kind == 0) {
        event.kind = TW_DEVICE_FOCUS;
    } else if (kind <= 2) {
        event.kind = TW_DEVICE_PAD;
        event.pad = pick_pad(random);
    } else if (kind <= 10) {
        event.kind = TW_DEVICE_WHEEL;
        event.y = (float)tw_random_int(random, -2, 2);
    } else if (kind == 20) {
        play_machine(random, mapper);
        return;
    } else if (kind > 25) {
        event.kind = TW_DEVICE_EDIT;
        event.edit = (tw_edit_key)tw_random_int(random, TW_EDIT_LEFT, TW_EDIT_ENTER);
        event.selects = event.edit <= TW_EDIT_END && tw_random_chance(random, 0.3f);
    } else if (kind > 20) {
        event.kind = TW_DEVICE_MOTION;
        event.x = tw_random_float(random, -40, 40);
        event.y = tw_random_float(random, -40, 40);
    } else {
        event.codepoint = characters[pick(random, TW_COUNT(characters))];
    }
    tw_mapper_feed(mapper, &event);
}

void tw_monkey_play(tw_random *random, tw_mapper *mapper) {
    if (mapper->unfocused && tw_random_chance(random, 0.2f)) {
        tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_FOCUS, .down = true});
    }
    if (tw_random_chance(random, button_chance)) {
        play_button(random, mapper);
    }
    if (tw_random_chance(random, pointer_chance)) {
        play_pointer(random, mapper);
    }
    if (tw_random_chance(random, finger_chance)) {
        play_finger(random, mapper);
    }
    if (tw_random_chance(random, axis_chance)) {
        play_axis(random, mapper);
    }
    if (tw_random_chance(random, oddity_chance)) {
        play_oddity(random, mapper);
    }
}

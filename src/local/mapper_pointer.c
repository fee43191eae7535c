/* The mapper's part for all that has a place: the pointer, fingers and the safe area. */
#include "local/mapper.h"

static int32_t steps_of(float units) {
    return tw_quantise(tw_clamp(units, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER), TW_POINTER_STEPS);
}

/* For a change that only says how something stands. */
static void queue_state(tw_mapper *mapper, tw_change change) {
    tw_input_state_apply(&mapper->queued, &change);
    tw_frame_add_change(tw_sim_inbox(mapper->sim), change);
}

void tw_mapper_queue_pointer(tw_mapper *mapper, int player) {
    const tw_player_input *queued = &mapper->queued.players[player];
    const bool is_theirs = tw_has_raw_input(mapper, player);
    if (is_theirs && (mapper->pointer_x != queued->pointer_x || mapper->pointer_y != queued->pointer_y)) {
        queue_state(mapper, (tw_change){TW_CHANGE_POINTER, player, 0, mapper->pointer_x, mapper->pointer_y});
    }
    const bool in_window = is_theirs && mapper->pointer_in_window;
    if (in_window != tw_pointer_in_window(queued)) {
        queue_state(mapper, (tw_change){TW_CHANGE_CROSSING, player, .x = in_window});
    }
    for (int kind = TW_POINTER_IS_FINGER; kind <= TW_POINTER_IS_CAPTURED; kind++) {
        const bool holds = is_theirs && tw_bit_at(&mapper->pointer_kinds, kind);
        if (holds != tw_bit_at(&queued->pointer_kinds, kind)) {
            queue_state(mapper, (tw_change){TW_CHANGE_POINTER_KIND, player, kind, holds});
        }
    }
}

/* After a jump in time, the finger that state has may be another than the one that is down. */
static void queue_finger(tw_mapper *mapper, int player, int id) {
    const tw_player_input *queued = &mapper->queued.players[player];
    const tw_finger_input *then = &queued->fingers[id];
    const tw_finger_input *now = &mapper->fingers[id];
    const bool is_down = now->ticks > 0 && tw_has_raw_input(mapper, player);
    if (tw_finger_is_down(queued, id) &&
        (!is_down || then->start_x != now->start_x || then->start_y != now->start_y)) {
        queue_state(mapper, (tw_change){TW_CHANGE_LIFT, player, id, true});
    }
    if (is_down && !tw_finger_is_down(queued, id)) {
        queue_state(mapper, (tw_change){TW_CHANGE_FINGER, player, id, now->start_x, now->start_y});
    }
    if (is_down && (then->x != now->x || then->y != now->y)) {
        queue_state(mapper, (tw_change){TW_CHANGE_FINGER, player, id, now->x, now->y});
    }
}

static void move_pointer(tw_mapper *mapper, int32_t x, int32_t y, bool by_finger) {
    mapper->pointer_x = x;
    mapper->pointer_y = y;
    mapper->pointer_in_window = true;
    tw_bit_set(&mapper->pointer_kinds, TW_POINTER_IS_FINGER, by_finger);
}

static void add_motion(tw_mapper *mapper, tw_vec2 motion) {
    mapper->motion.x = tw_clamp(mapper->motion.x + motion.x, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER);
    mapper->motion.y = tw_clamp(mapper->motion.y + motion.y, -TW_FARTHEST_POINTER, TW_FARTHEST_POINTER);
}

static void set_left_button(tw_mapper *mapper, bool down) {
    tw_mapper_feed(mapper, &(tw_device_event){TW_DEVICE_BUTTON, .control = TW_MOUSE_LEFT, .down = down});
}

static bool has_a_finger(const tw_mapper *mapper) {
    bool found = false;
    for (int id = 0; id < TW_MAX_FINGERS; id++) {
        found = found || mapper->fingers[id].ticks > 0;
    }
    return found;
}

/* A back end's own first finger may be on a control, so the pointer follows the first that arrives here. */
static void place_finger(tw_mapper *mapper, int id, int32_t x, int32_t y, bool down, bool cancelled) {
    tw_finger_input *finger = &mapper->fingers[id];
    const bool lands = finger->ticks == 0;
    if (lands && !down) {
        return;
    }
    if (lands) {
        mapper->pointing_finger = has_a_finger(mapper) ? mapper->pointing_finger : id + 1;
        *finger = (tw_finger_input){.start_x = x, .start_y = y, .ticks = 1};
    }
    finger->x = x;
    finger->y = y;
    for (int player = 0; player < TW_MAX_PLAYERS && (lands || !down); player++) {
        queue_finger(mapper, player, id);
        if (!down && tw_has_raw_input(mapper, player)) {
            queue_state(mapper, (tw_change){TW_CHANGE_LIFT, player, id, cancelled});
        }
    }
    finger->ticks = down;
    if (mapper->pointing_finger != id + 1) {
        return;
    }
    /* The way from the last finger to this one is no motion, or what is dragged would jump as it is taken. */
    if (lands) {
        add_motion(mapper, tw_pointer_place(mapper->pointer_x - x, mapper->pointer_y - y));
    }
    move_pointer(mapper, x, y, true);
    if (lands || !down) {
        set_left_button(mapper, down);
    }
    mapper->pointer_in_window = down;
    mapper->pointing_finger = down ? id + 1 : 0;
}

static void cancel_finger(tw_mapper *mapper, int id) {
    place_finger(mapper, id, mapper->fingers[id].x, mapper->fingers[id].y, false, true);
}

void tw_mapper_cancel_fingers(tw_mapper *mapper) {
    for (int id = 0; id < TW_MAX_FINGERS; id++) {
        cancel_finger(mapper, id);
    }
}

void tw_mapper_feed_pointer(tw_mapper *mapper, const tw_device_event *event) {
    const bool names_finger = event->finger >= 0 && event->finger < TW_MAX_FINGERS;
    mapper->moved = true;
    if (event->kind == TW_DEVICE_POINTER) {
        move_pointer(mapper, steps_of(event->x), steps_of(event->y), false);
    } else if (event->kind == TW_DEVICE_POINTER_LEFT) {
        mapper->pointer_in_window = false;
    } else if (event->kind == TW_DEVICE_CAPTURE) {
        tw_bit_set(&mapper->pointer_kinds, TW_POINTER_IS_CAPTURED, event->down);
    } else if (event->kind == TW_DEVICE_MOTION) {
        add_motion(mapper, tw_v2(event->x, event->y));
        tw_bit_set(&mapper->pointer_kinds, TW_POINTER_IS_FINGER, false);
    } else if (names_finger && event->cancelled) {
        cancel_finger(mapper, event->finger);
    } else if (names_finger) {
        place_finger(mapper, event->finger, steps_of(event->x), steps_of(event->y), event->down, false);
    }
}

void tw_mapper_set_safe_area(tw_mapper *mapper, tw_rect area) {
    const tw_vec2 canvas = tw_canvas_size(mapper->sim);
    const float offsets[2][2] = {{area.x, area.y},
                                 {area.x + area.width - canvas.x, area.y + area.height - canvas.y}};
    for (int i = 0; i < 4; i++) {
        const int32_t steps = steps_of(offsets[i / 2][i % 2]);
        mapper->moved = mapper->moved || steps != mapper->area[i / 2][i % 2];
        mapper->area[i / 2][i % 2] = steps;
    }
}

void tw_mapper_flush_places(tw_mapper *mapper) {
    /* What is too little for a step is kept, so that slow motion adds up. */
    const int32_t x = steps_of(mapper->motion.x);
    const int32_t y = steps_of(mapper->motion.y);
    mapper->motion = tw_vec2_sub(mapper->motion, tw_pointer_place(x, y));
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_mapper_queue_pointer(mapper, player);
        if ((x != 0 || y != 0) && tw_has_raw_input(mapper, player)) {
            queue_state(mapper, (tw_change){TW_CHANGE_MOTION, player, 0, x, y});
        }
        for (int id = 0; id < TW_MAX_FINGERS; id++) {
            queue_finger(mapper, player, id);
        }
        for (int corner = 0; corner < 2; corner++) {
            const int32_t *now = mapper->area[corner];
            const int32_t *then = mapper->queued.players[player].area[corner];
            if (now[0] != then[0] || now[1] != then[1]) {
                queue_state(mapper, (tw_change){TW_CHANGE_AREA, player, corner, now[0], now[1]});
            }
        }
    }
}

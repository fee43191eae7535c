#include "platform/pads.h"

#include <math.h>

#include "base/log.h"

/* A worn stick rests within the first, and its jitter never reaches the second. */
#define AT_REST 0.35F
#define PUSHED 0.5F

static float clamp_axis(int axis, float value) {
    return isnan(value) ? 0 : fminf(fmaxf(value, axis >= TW_AXIS_LEFT_TRIGGER ? 0.0F : -1.0F), 1);
}

static tw_pad_state without_stuck_controls(tw_pad *pad, const tw_pad_state *state) {
    pad->stuck = (pad->seen ? pad->stuck : UINT32_MAX) & state->buttons;
    pad->seen = true;
    tw_pad_state live = {.buttons = state->buttons & ~pad->stuck};
    for (int axis = 0; axis < TW_PAD_AXIS_COUNT; axis++) {
        float value = clamp_axis(axis, state->axes[axis]);
        pad->centred |= fabsf(value) < AT_REST ? 1U << axis : 0;
        live.axes[axis] = (pad->centred >> axis & 1) != 0 ? value : 0;
    }
    return live;
}

static bool has_new_press(const tw_pad_state *before, const tw_pad_state *now) {
    bool pressed = (now->buttons & ~before->buttons) != 0;
    for (int axis = 0; axis < TW_PAD_AXIS_COUNT; axis++) {
        pressed |= fabsf(now->axes[axis]) >= PUSHED && fabsf(before->axes[axis]) < PUSHED;
    }
    return pressed;
}

static bool join(tw_pad *pad, tw_pad_numbers *numbers, tw_event_queue *queue) {
    for (int number = 0; number < TW_MAX_PADS; number++) {
        if (!numbers->taken[number]) {
            numbers->taken[number] = pad->joined = true;
            pad->number = number;
            pad->reported = (tw_pad_state){0};
            tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_PAD, .pad = number, .down = true});
            return true;
        }
    }
    TW_WARN_ONCE("a gamepad is ignored: %d are in use, which is the most; unplug one of those first",
                 TW_MAX_PADS);
    return false;
}

static void push_changes(tw_pad *pad, const tw_pad_state *state, tw_event_queue *queue) {
    for (int button = TW_PAD_A; button <= TW_PAD_RIGHT; button++) {
        uint32_t bit = TW_PAD_BIT(button);
        if (((state->buttons ^ pad->reported.buttons) & bit) != 0) {
            tw_events_push(queue, (tw_device_event){TW_DEVICE_BUTTON, (tw_control)button, .pad = pad->number,
                                                    .down = (state->buttons & bit) != 0});
        }
    }
    for (int axis = 0; axis < TW_PAD_AXIS_COUNT; axis++) {
        if (state->axes[axis] != pad->reported.axes[axis]) {
            tw_events_push(queue, (tw_device_event){TW_DEVICE_AXIS, .axis = (tw_axis)axis, .pad = pad->number,
                                                    .x = state->axes[axis]});
        }
    }
    pad->reported = *state;
}

void tw_pad_report(tw_pad *pad, const tw_pad_state *state, tw_pad_numbers *numbers, tw_event_queue *queue) {
    /* A browser shows a pad only once a button is down. That was a press after all if it is let go. */
    const uint32_t let_go = pad->stuck & ~state->buttons;
    const tw_pad_state live = without_stuck_controls(pad, state);
    if (!pad->joined) {
        if ((let_go == 0 && !has_new_press(&pad->reported, &live)) || !join(pad, numbers, queue)) {
            pad->reported = live;
            return;
        }
        push_changes(pad, &(tw_pad_state){.buttons = let_go}, queue);
    }
    push_changes(pad, &live, queue);
}

void tw_pad_unplug(tw_pad *pad, tw_pad_numbers *numbers, tw_event_queue *queue) {
    if (pad->joined) {
        push_changes(pad, &(tw_pad_state){0}, queue);
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_PAD, .pad = pad->number});
        numbers->taken[pad->number] = false;
    }
    *pad = (tw_pad){0};
}

float tw_rumble_seconds(float seconds, float longest) {
    if (seconds > longest) {
        TW_WARN_ONCE("a rumble is cut to %d seconds, the longest on this system; ask again to go on",
                     (int)longest);
    }
    return fminf(fmaxf(seconds, 0), longest);
}

#include "platform/events.h"

#include <math.h>

static tw_device_event *event_at(tw_event_queue *queue, int index) {
    return &queue->events[(queue->first + index) % TW_EVENT_QUEUE_SIZE];
}

bool tw_events_push(tw_event_queue *queue, tw_device_event event) {
    bool only_last_matters = event.kind == TW_DEVICE_POINTER || event.kind == TW_DEVICE_RESIZE;
    if (only_last_matters && queue->count > 0 && event_at(queue, queue->count - 1)->kind == event.kind) {
        queue->count--;
    }
    if (queue->count == TW_EVENT_QUEUE_SIZE) {
        return false;
    }
    *event_at(queue, queue->count++) = event;
    return true;
}

bool tw_events_take(tw_event_queue *queue, tw_device_event *event) {
    if (queue->count == 0) {
        return false;
    }
    *event = *event_at(queue, 0);
    queue->first = (queue->first + 1) % TW_EVENT_QUEUE_SIZE;
    queue->count--;
    return true;
}

int tw_events_room(const tw_event_queue *queue) {
    return TW_EVENT_QUEUE_SIZE - queue->count;
}

int tw_pads_connect(tw_pad_slots *slots, tw_event_queue *queue) {
    for (int pad = 0; pad < TW_MAX_PADS; pad++) {
        if (!slots->taken[pad] &&
            tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_PAD, .pad = pad, .down = true})) {
            slots->taken[pad] = true;
            slots->reported[pad] = (tw_pad_state){0};
            return pad;
        }
    }
    return -1;
}

static float clamp_axis(int axis, float value) {
    return isnan(value) ? 0 : fminf(fmaxf(value, axis >= TW_AXIS_LEFT_TRIGGER ? 0.0F : -1.0F), 1);
}

void tw_pads_report(tw_pad_slots *slots, int pad, const tw_pad_state *state, tw_event_queue *queue) {
    tw_pad_state *reported = &slots->reported[pad];
    for (int button = TW_PAD_A; button <= TW_PAD_RIGHT; button++) {
        uint32_t bit = TW_PAD_BIT(button);
        tw_device_event event = {.kind = TW_DEVICE_BUTTON, .control = (tw_control)button, .pad = pad};
        event.down = (state->buttons & bit) != 0;
        if (((state->buttons ^ reported->buttons) & bit) != 0 && tw_events_push(queue, event)) {
            reported->buttons ^= bit;
        }
    }
    for (int axis = 0; axis < TW_PAD_AXIS_COUNT; axis++) {
        tw_device_event event = {.kind = TW_DEVICE_AXIS, .axis = (tw_axis)axis, .pad = pad};
        event.x = clamp_axis(axis, state->axes[axis]);
        if (event.x != reported->axes[axis] && tw_events_push(queue, event)) {
            reported->axes[axis] = event.x;
        }
    }
}

void tw_pads_disconnect(tw_pad_slots *slots, int pad, tw_event_queue *queue) {
    tw_pads_report(slots, pad, &(tw_pad_state){0}, queue);
    tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_PAD, .pad = pad});
    slots->taken[pad] = false;
}

tw_window_info tw_window_first_size(const tw_window_desc *desc, int screen_width, int screen_height) {
    if (desc->window_width > 0 && desc->window_height > 0) {
        return (tw_window_info){.width = desc->window_width, .height = desc->window_height};
    }
    double width = fmax(desc->width, 1);
    double height = fmax(desc->height, 1);
    double fit = fmin(screen_width / width, screen_height / height);
    double scale = fit >= 1 ? fmax(floor(fit * 0.75), 1) : fit * 0.875;
    return (tw_window_info){.width = (int)fmax(width * scale, 1), .height = (int)fmax(height * scale, 1)};
}

int tw_backend_run(tw_backend *backend, tw_loop_callbacks loop) {
    for (bool going = true; going;) {
        going = backend->begin_frame == NULL || backend->begin_frame(backend);
        going &= loop.frame(loop.user);
    }
    return loop.finish(loop.user);
}

#include "platform/events.h"

#include <math.h>
#include <string.h>

#include "base/log.h"

static tw_device_event *event_at(tw_event_queue *queue, int index) {
    return &queue->events[(queue->first + index) % TW_EVENT_QUEUE_SIZE];
}

static tw_device_event *last_event(tw_event_queue *queue) {
    if (queue->overflow.size > 0) {
        return (tw_device_event *)(void *)(queue->overflow.bytes + queue->overflow.size) - 1;
    }
    return event_at(queue, queue->count - 1);
}

void tw_events_push(tw_event_queue *queue, tw_device_event event) {
    bool only_last_matters = event.kind == TW_DEVICE_POINTER || event.kind == TW_DEVICE_RESIZE;
    size_t waiting = (size_t)queue->count + (queue->overflow.size - queue->overflow_taken) / sizeof event;
    if (only_last_matters && waiting > 0 && last_event(queue)->kind == event.kind) {
        *last_event(queue) = event;
    } else if (waiting < TW_EVENT_QUEUE_SIZE) {
        *event_at(queue, queue->count++) = event;
    } else if (waiting == TW_MAX_WAITING_EVENTS ||
               !tw_buffer_append(&queue->overflow, &event, sizeof event)) {
        TW_WARN_ONCE("input is being lost: %zu events are waiting for the program to take them", waiting);
    }
}

static void free_overflow(tw_event_queue *queue) {
    tw_buffer_free(&queue->overflow);
    queue->overflow_taken = 0;
}

bool tw_events_take(tw_event_queue *queue, tw_device_event *event) {
    if (queue->count == 0) {
        return false;
    }
    *event = *event_at(queue, 0);
    queue->first = (queue->first + 1) % TW_EVENT_QUEUE_SIZE;
    queue->count--;
    if (queue->overflow.size > 0) {
        memcpy(event_at(queue, queue->count++), queue->overflow.bytes + queue->overflow_taken, sizeof *event);
        queue->overflow_taken += sizeof *event;
        if (queue->overflow_taken == queue->overflow.size) {
            free_overflow(queue);
        }
    }
    return true;
}

int tw_events_room(const tw_event_queue *queue) {
    return TW_EVENT_QUEUE_SIZE - queue->count;
}

void tw_events_clear(tw_event_queue *queue) {
    queue->count = 0;
    free_overflow(queue);
}

tw_screen_part tw_window_tile(const tw_window_desc *desc, tw_screen_part screen) {
    if (desc->tiles <= 1) {
        return screen;
    }
    const int columns = (int)ceil(sqrt(desc->tiles));
    const int width = screen.width / columns;
    const int height = screen.height / ((desc->tiles + columns - 1) / columns);
    return (tw_screen_part){screen.x + desc->tile % columns * width, screen.y + desc->tile / columns * height,
                            width, height};
}

tw_window_info tw_window_first_size(const tw_window_desc *desc, int screen_width, int screen_height) {
    if (desc->window_width > 0 && desc->window_height > 0) {
        return (tw_window_info){.width = desc->window_width, .height = desc->window_height};
    }
    double width = fmax(desc->width, 1);
    double height = fmax(desc->height, 1);
    double fit = fmin(screen_width / width, screen_height / height);
    double scale = fit >= 1 ? fmax(floor(fit * 0.75), 1) : fit * 0.875;
    if (desc->tiles > 1) {
        /* The rest is for its frame and its title. */
        scale = fmin(screen_width * 0.98 / width, screen_height * 0.88 / height);
        scale = desc->pixel_perfect && scale >= 1 ? floor(scale) : scale;
    }
    return (tw_window_info){.width = (int)fmax(width * scale, 1), .height = (int)fmax(height * scale, 1)};
}

int tw_backend_run(tw_backend *backend, tw_loop_callbacks loop) {
    for (bool going = true; going;) {
        going = backend->begin_frame == NULL || backend->begin_frame(backend);
        going &= loop.frame(loop.user);
    }
    return loop.finish(loop.user);
}

#include "platform/events.h"

#include <math.h>
#include <string.h>

#include <tickwell/memory.h>

#include "base/log.h"
#include "base/unicode.h"

static tw_device_event *event_at(tw_event_queue *queue, int index) {
    return &queue->events[(queue->first + index) % TW_EVENT_QUEUE_SIZE];
}

static tw_device_event *last_event(tw_event_queue *queue) {
    if (queue->overflow.size > 0) {
        return (tw_device_event *)(void *)(queue->overflow.bytes + queue->overflow.size) - 1;
    }
    return event_at(queue, queue->count - 1);
}

static const char *copy_text(const char *text) {
    char *copy = tw_alloc(strlen(text) + 1);
    return copy != NULL ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static void free_text(const char *text) {
    if (text != NULL) {
        tw_free((char *)text, strlen(text) + 1);
    }
}

static bool merge(tw_device_event *last, const tw_device_event *event) {
    if (last->kind != event->kind || last->by_finger != event->by_finger) {
        return false;
    }
    if (event->kind == TW_DEVICE_MOTION) {
        last->x += event->x;
        last->y += event->y;
        return true;
    }
    const bool only_last_matters = event->kind == TW_DEVICE_POINTER || event->kind == TW_DEVICE_RESIZE;
    if (only_last_matters) {
        *last = *event;
    }
    return only_last_matters;
}

void tw_events_push(tw_event_queue *queue, tw_device_event event) {
    size_t waiting = (size_t)queue->count + (queue->overflow.size - queue->overflow_taken) / sizeof event;
    if (event.text != NULL) {
        event.text = copy_text(event.text);
        if (event.text == NULL) {
            tw_warn("input was lost: there is not enough memory for its text");
            return;
        }
    } else if (waiting > 0 && merge(last_event(queue), &event)) {
        return;
    }
    if (waiting < TW_EVENT_QUEUE_SIZE) {
        *event_at(queue, queue->count++) = event;
    } else if (waiting == TW_MAX_WAITING_EVENTS ||
               !tw_buffer_append(&queue->overflow, &event, sizeof event)) {
        free_text(event.text);
        TW_WARN_ONCE("input is being lost: %zu events are waiting for the program to take them", waiting);
    }
}

void tw_events_type(tw_event_queue *queue, const char *text) {
    while (*text != '\0') {
        const uint32_t codepoint = tw_utf8_next(&text);
        if (tw_events_is_text(codepoint)) {
            tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_TEXT, .codepoint = codepoint});
        }
    }
}

bool tw_clipboard_takes(size_t size) {
    if (size > TW_MAX_CLIPBOARD) {
        tw_warn("text of more than %d bytes can't be pasted or copied", TW_MAX_CLIPBOARD);
    }
    return size <= TW_MAX_CLIPBOARD;
}

/* Skips what gives no event in a paste, such as the carriage return before a line feed. */
static const char *next_pasted(const char *text) {
    const uint32_t byte_order_mark = 0xFEFF;
    for (const char *after = text; *text != '\0'; text = after) {
        const uint32_t codepoint = tw_utf8_next(&after);
        if ((tw_events_is_text(codepoint) && codepoint != byte_order_mark) || codepoint == '\t' ||
            codepoint == '\n' || (codepoint == '\r' && *after != '\n')) {
            break;
        }
    }
    return text;
}

void tw_events_paste(tw_event_queue *queue, const char *text) {
    if (tw_clipboard_takes(strlen(text)) && *next_pasted(text) != '\0') {
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_TEXT, .text = next_pasted(text)});
    }
}

/* Turns a paste into its next character, and returns whether there are more. */
static bool take_pasted(tw_event_queue *queue, tw_device_event *event) {
    const char *rest = event->text + queue->paste_taken;
    const uint32_t codepoint = tw_utf8_next(&rest);
    rest = next_pasted(rest);
    queue->paste_taken = *rest != '\0' ? (size_t)(rest - event->text) : 0;
    if (codepoint == '\n' || codepoint == '\r') {
        *event = (tw_device_event){.kind = TW_DEVICE_EDIT, .edit = TW_EDIT_ENTER};
    } else {
        *event = (tw_device_event){.kind = TW_DEVICE_TEXT, .codepoint = codepoint == '\t' ? ' ' : codepoint};
    }
    return *rest != '\0';
}

static void free_overflow(tw_event_queue *queue) {
    tw_buffer_free(&queue->overflow);
    queue->overflow_taken = 0;
}

static void remove_first(tw_event_queue *queue) {
    free_text(queue->taken_text);
    queue->taken_text = event_at(queue, 0)->text;
    queue->first = (queue->first + 1) % TW_EVENT_QUEUE_SIZE;
    queue->count--;
    if (queue->overflow.size > 0) {
        memcpy(event_at(queue, queue->count++), queue->overflow.bytes + queue->overflow_taken,
               sizeof(tw_device_event));
        queue->overflow_taken += sizeof(tw_device_event);
        if (queue->overflow_taken == queue->overflow.size) {
            free_overflow(queue);
        }
    }
}

bool tw_events_take(tw_event_queue *queue, tw_device_event *event) {
    if (queue->count == 0) {
        return false;
    }
    *event = *event_at(queue, 0);
    const bool is_paste = event->kind == TW_DEVICE_TEXT && event->text != NULL;
    if (!is_paste || !take_pasted(queue, event)) {
        remove_first(queue);
    }
    return true;
}

int tw_events_room(const tw_event_queue *queue) {
    return TW_EVENT_QUEUE_SIZE - queue->count;
}

void tw_events_clear(tw_event_queue *queue) {
    while (queue->count > 0) {
        remove_first(queue);
    }
    free_text(queue->taken_text);
    queue->taken_text = NULL;
    queue->paste_taken = 0;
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

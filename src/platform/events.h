/* What back ends have in common: a queue for `poll` to take from, the size at which a window opens, and a
 * plain loop. */
#ifndef TW_PLATFORM_EVENTS_H
#define TW_PLATFORM_EVENTS_H

#include "base/buffer.h"
#include "platform/platform.h"

enum { TW_EVENT_QUEUE_SIZE = 512, TW_MAX_WAITING_EVENTS = 1 << 16 };
/* In bytes of UTF-8, for pasting and for copying. */
enum { TW_MAX_CLIPBOARD = 1 << 20 };

/* Zeroed, it is empty. It takes memory only for text, and while it holds more than TW_EVENT_QUEUE_SIZE
 * events. */
typedef struct tw_event_queue {
    tw_device_event events[TW_EVENT_QUEUE_SIZE];
    int first, count;
    tw_buffer overflow; /* The events after those. */
    size_t overflow_taken;
    size_t paste_taken;     /* Bytes of the first event's text, if that is a paste. */
    const char *taken_text; /* Of the event that was taken last. */
} tw_event_queue;

/* Copies the event's `text`. A pointer move or a resize replaces one that was the last to be pushed, and
 * motion adds to one. Past TW_MAX_WAITING_EVENTS it warns, and drops the event. */
void tw_events_push(tw_event_queue *queue, tw_device_event event);
/* Pushes each character that is not a control character. */
void tw_events_type(tw_event_queue *queue, const char *text);
/* The same, but a line end of any system becomes TW_EDIT_ENTER and a tab a space. However long, it waits as
 * one event. */
void tw_events_paste(tw_event_queue *queue, const char *text);
/* Warns if text of that many bytes is too long to paste or copy. */
bool tw_clipboard_takes(size_t size);
bool tw_events_take(tw_event_queue *queue, tw_device_event *event);
/* How many more fit without taking memory. A source that can wait leaves the rest for later. */
int tw_events_room(const tw_event_queue *queue);
/* Also frees all its memory. */
void tw_events_clear(tw_event_queue *queue);

/* Systems type control characters too, for such keys as Enter and Backspace. */
static inline bool tw_events_is_text(uint32_t codepoint) {
    return codepoint >= 0x20 && (codepoint < 0x7F || codepoint >= 0xA0);
}

/* Systems refuse a cursor whose hot spot is outside its picture. */
static inline int tw_cursor_hot_spot(int wanted, int side) {
    return wanted < 0 ? 0 : wanted < side ? wanted : side - 1;
}

typedef struct tw_screen_part {
    int x, y, width, height;
} tw_screen_part;

/* The part of a screen that a new window is sized for and centred in: its tile, or else all of it. */
tw_screen_part tw_window_tile(const tw_window_desc *desc, tw_screen_part screen);
/* Fills `width` and `height` of the result: the size asked for, or else the largest whole multiple of the
 * canvas within three quarters of the screen. A canvas too large for the screen shrinks to fit. A
 * window nearly fills its tile. */
tw_window_info tw_window_first_size(const tw_window_desc *desc, int screen_width, int screen_height);

/* `run` for a back end that is free to loop. A frame for which `begin_frame` returns false is the last. */
int tw_backend_run(tw_backend *backend, tw_loop_callbacks loop);

#endif

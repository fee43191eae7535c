/* What back ends have in common: a queue for `poll` to take from, pads as snapshots whose differences become
 * events, the size at which a window opens, and a plain loop. Zeroed, each struct is ready. */
#ifndef TW_PLATFORM_EVENTS_H
#define TW_PLATFORM_EVENTS_H

#include <tickwell/input.h>

#include "platform/platform.h"

#define TW_EVENT_QUEUE_SIZE 512

typedef struct tw_event_queue {
    tw_device_event events[TW_EVENT_QUEUE_SIZE];
    int first, count;
} tw_event_queue;

/* A pointer move or a resize replaces one that was the last to be pushed. False if the queue is full. */
bool tw_events_push(tw_event_queue *queue, tw_device_event event);
bool tw_events_take(tw_event_queue *queue, tw_device_event *event);
int tw_events_room(const tw_event_queue *queue);

/* Systems type control characters too, for such keys as Enter and Backspace. */
static inline bool tw_events_is_text(uint32_t codepoint) {
    return codepoint >= 0x20 && (codepoint < 0x7F || codepoint >= 0xA0);
}

#define TW_PAD_BUTTON_COUNT (TW_PAD_RIGHT - TW_PAD_A + 1)
#define TW_PAD_AXIS_COUNT (TW_AXIS_RIGHT_TRIGGER + 1)
#define TW_PAD_BIT(button) (1U << ((button)-TW_PAD_A))
/* The most events that one call of tw_pads_report pushes. */
#define TW_PAD_MAX_EVENTS (TW_PAD_BUTTON_COUNT + TW_PAD_AXIS_COUNT + 1)

typedef struct tw_pad_state {
    uint32_t buttons; /* TW_PAD_BIT of TW_PAD_A to TW_PAD_RIGHT. */
    float axes[TW_PAD_AXIS_COUNT];
} tw_pad_state;

typedef struct tw_pad_slots {
    bool taken[TW_MAX_PADS];
    tw_pad_state reported[TW_MAX_PADS];
} tw_pad_slots;

/* Takes the lowest free number and announces it. Returns -1 if there is none, or the queue is full. */
int tw_pads_connect(tw_pad_slots *slots, tw_event_queue *queue);
/* Pushes what differs from the last report, with axes clamped. What does not fit goes with the next one. */
void tw_pads_report(tw_pad_slots *slots, int pad, const tw_pad_state *state, tw_event_queue *queue);
/* Releases what the pad held, announces its going, and frees its number. */
void tw_pads_disconnect(tw_pad_slots *slots, int pad, tw_event_queue *queue);

/* Fills `width` and `height` of the result: the size asked for, or else the largest whole multiple of the
 * canvas within three quarters of the screen. A canvas too large for the screen shrinks to fit. */
tw_window_info tw_window_first_size(const tw_window_desc *desc, int screen_width, int screen_height);

/* `run` for a back end that is free to loop. A frame for which `begin_frame` returns false is the last. */
int tw_backend_run(tw_backend *backend, tw_loop_callbacks loop);

#endif

#ifndef TEST_PAD_EVENTS_H
#define TEST_PAD_EVENTS_H

#include "platform/events.h"

/* Empties the queue into words that each follow a space: "+0" for a pad that joined, "0:a" and "0:!a" for a
 * button, "0:1=0.50" for an axis. */
static inline void describe_pad_events(tw_event_queue *queue, tw_buffer *text) {
    static const char *const names[] = {"a",     "b",  "x",  "y",  "ls",   "rs",   "back", "start",
                                        "guide", "l3", "r3", "up", "down", "left", "right"};
    tw_device_event event;
    while (tw_events_take(queue, &event)) {
        if (event.kind == TW_DEVICE_PAD) {
            tw_buffer_print(text, " %c%d", event.down ? '+' : '-', event.pad);
        } else if (event.kind == TW_DEVICE_BUTTON) {
            tw_buffer_print(text, " %d:%s%s", event.pad, event.down ? "" : "!",
                            names[event.control - TW_PAD_A]);
        } else {
            tw_buffer_print(text, " %d:%d=%.2f", event.pad, (int)event.axis, (double)event.x);
        }
    }
}

#endif

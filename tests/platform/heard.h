/* Events as one line of text with bars between them, so that a test can state a whole sequence at once. */
#ifndef TEST_PLATFORM_HEARD_H
#define TEST_PLATFORM_HEARD_H

#include "support/support.h"

#include <stdio.h>

#include "base/text.h"
#include "platform/events.h"

/* Leaves out what only tells of the window. */
static inline void describe_event(const tw_device_event *event, tw_buffer *line) {
    const char *state = event->cancelled ? "cancelled" : event->down ? "down" : "up";
    const double x = event->x;
    const double y = event->y;
    char one[1200] = "";
    if (event->kind == TW_DEVICE_TEXT) {
        tw_utf8_encode(event->codepoint, one);
    } else if (event->kind == TW_DEVICE_BUTTON) {
        snprintf(one, sizeof one, "%s %d", state, (int)event->control);
    } else if (event->kind == TW_DEVICE_POINTER || event->kind == TW_DEVICE_MOTION) {
        snprintf(one, sizeof one, "%s %g %g", event->kind == TW_DEVICE_MOTION ? "motion" : "pointer", x, y);
    } else if (event->kind == TW_DEVICE_TOUCH) {
        snprintf(one, sizeof one, "touch %d %s %g %g", event->finger, state, x, y);
    } else if (event->kind == TW_DEVICE_EDIT) {
        snprintf(one, sizeof one, "edit %d%s", (int)event->edit, event->selects ? " selects" : "");
    } else if (event->kind == TW_DEVICE_COMPOSITION) {
        snprintf(one, sizeof one, "[%.*s^%s]", (int)x, event->text, event->text + (int)x);
    } else if (event->kind == TW_DEVICE_DROP) {
        snprintf(one, sizeof one, "drop %g %g %s", x, y, event->text);
    }
    if (one[0] != '\0') {
        tw_buffer_print(line, "%s%s%s", line->size > 0 ? "|" : "", event->by_finger ? "finger " : "", one);
    }
}

/* Each takes all the events that are waiting. */
#define assert_heard(queue, expected)                  \
    do {                                               \
        ASSERT_TAKEN(tw_events_take, queue, expected); \
        tw_events_clear(queue);                        \
    } while (0)
#define assert_polled(backend, expected) ASSERT_TAKEN((backend)->poll, backend, expected)

#define ASSERT_TAKEN(take, source, expected)                   \
    do {                                                       \
        tw_buffer line = {0};                                  \
        for (tw_device_event event; take((source), &event);) { \
            describe_event(&event, &line);                     \
        }                                                      \
        assert_string_equal(tw_buffer_text(&line), expected);  \
        tw_buffer_free(&line);                                 \
    } while (0)

#endif

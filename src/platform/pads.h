/* Turns snapshots of devices into the events of numbered pads. Much that is no pad calls itself one, such as
 * a motherboard's LED controller or a keyboard, with axes that rest off centre and buttons that stick. So a
 * device gets its number only when somebody works it. Zeroed, each struct is ready. */
#ifndef TW_PLATFORM_PADS_H
#define TW_PLATFORM_PADS_H

#include <tickwell/input.h>

#include "platform/events.h"

#define TW_PAD_BUTTON_COUNT (TW_PAD_RIGHT - TW_PAD_A + 1)
#define TW_PAD_AXIS_COUNT (TW_AXIS_RIGHT_TRIGGER + 1)
#define TW_PAD_BIT(button) (1U << ((button)-TW_PAD_A))
/* The most events that one call for a pad pushes. */
#define TW_PAD_MAX_EVENTS (2 * TW_PAD_BUTTON_COUNT + TW_PAD_AXIS_COUNT + 1)

/* Window systems don't see pads, so back ends keep the screen on for this long after one was used. */
#define TW_PAD_AWAKE_SECONDS 300

typedef struct tw_pad_state {
    uint32_t buttons; /* TW_PAD_BIT of TW_PAD_A to TW_PAD_RIGHT. */
    float axes[TW_PAD_AXIS_COUNT];
} tw_pad_state;

/* One for each device that is plugged in. */
typedef struct tw_pad {
    bool seen, joined;
    int number;            /* Once it has joined. */
    uint32_t stuck;        /* The buttons that have been down since it was first seen. */
    uint32_t centred;      /* A bit for each axis that has ever been at rest. */
    tw_pad_state reported; /* Until it has joined, what would have been. */
} tw_pad;

typedef struct tw_pad_numbers {
    bool taken[TW_MAX_PADS];
} tw_pad_numbers;

static inline bool tw_pad_is(const tw_pad *pad, int number) {
    return pad->joined && pad->number == number;
}

/* Pushes what differs from the last report. At its first press, or push of a stick or trigger, the pad joins:
 * it takes the lowest free number and is announced. What is stuck, or has never been at rest, is left out. */
void tw_pad_report(tw_pad *pad, const tw_pad_state *state, tw_pad_numbers *numbers, tw_event_queue *queue);
/* Releases what the pad held, announces its going, frees its number, and leaves it zeroed. */
void tw_pad_unplug(tw_pad *pad, tw_pad_numbers *numbers, tw_event_queue *queue);

/* The length of a rumble, from zero to the system's `longest`, with a warning if it is cut short. */
float tw_rumble_seconds(float seconds, float longest);

#endif

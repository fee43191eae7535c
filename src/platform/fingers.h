/* Numbers the system's touches from zero, and has the first finger work the pointer. */
#ifndef TW_PLATFORM_FINGERS_H
#define TW_PLATFORM_FINGERS_H

#include "platform/events.h"

typedef struct tw_system_finger {
    uint64_t id;
    float x, y;
    bool down;
    bool points; /* It landed on an empty screen. No other takes over when it lifts, which would be a jump. */
} tw_system_finger;

/* Zeroed, none is down. */
typedef struct tw_fingers {
    tw_system_finger all[TW_MAX_FINGERS];
} tw_fingers;

typedef enum tw_finger_change {
    TW_FINGER_LANDED,
    TW_FINGER_MOVED,
    TW_FINGER_LIFTED,
    TW_FINGER_CANCELLED /* Where it last was: the place that is given is ignored. */
} tw_finger_change;

/* `id` is the system's. Returns false, and pushes nothing, for a touch that was not seen to land, or that
 * landed when TW_MAX_FINGERS were down. */
bool tw_fingers_report(tw_fingers *fingers, uint64_t id, tw_finger_change change, float x, float y,
                       tw_event_queue *queue);
void tw_fingers_cancel_all(tw_fingers *fingers, tw_event_queue *queue);
bool tw_fingers_any(const tw_fingers *fingers);

#endif

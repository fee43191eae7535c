#include "platform/fingers.h"

bool tw_fingers_any(const tw_fingers *fingers) {
    bool any = false;
    for (int number = 0; number < TW_MAX_FINGERS; number++) {
        any |= fingers->all[number].down;
    }
    return any;
}

static void push_change(tw_fingers *fingers, int number, tw_finger_change change, tw_event_queue *queue) {
    tw_system_finger *finger = &fingers->all[number];
    finger->down = change == TW_FINGER_LANDED || change == TW_FINGER_MOVED;
    const bool cancelled = change == TW_FINGER_CANCELLED;
    tw_events_push(queue, (tw_device_event){TW_DEVICE_TOUCH, .down = finger->down, .x = finger->x,
                                            .y = finger->y, .finger = number, .cancelled = cancelled});
    if (finger->points && !cancelled) {
        tw_events_push(
            queue, (tw_device_event){TW_DEVICE_POINTER, .x = finger->x, .y = finger->y, .by_finger = true});
    }
    if (finger->points && change != TW_FINGER_MOVED) {
        tw_events_push(queue, (tw_device_event){TW_DEVICE_BUTTON, TW_MOUSE_LEFT, .down = finger->down,
                                                .cancelled = cancelled, .by_finger = true});
    }
}

static bool land(tw_fingers *fingers, uint64_t id, float x, float y, tw_event_queue *queue) {
    for (int number = 0; number < TW_MAX_FINGERS; number++) {
        if (!fingers->all[number].down) {
            fingers->all[number] = (tw_system_finger){id, x, y, .points = !tw_fingers_any(fingers)};
            push_change(fingers, number, TW_FINGER_LANDED, queue);
            return true;
        }
    }
    return false;
}

bool tw_fingers_report(tw_fingers *fingers, uint64_t id, tw_finger_change change, float x, float y,
                       tw_event_queue *queue) {
    for (int number = 0; number < TW_MAX_FINGERS; number++) {
        tw_system_finger *finger = &fingers->all[number];
        if (!finger->down || finger->id != id) {
            continue;
        }
        if (change == TW_FINGER_LANDED) {
            /* The system never said that it had lifted. */
            push_change(fingers, number, TW_FINGER_CANCELLED, queue);
            break;
        }
        /* Systems also report a change of pressure. */
        const bool is_news = change != TW_FINGER_MOVED || x != finger->x || y != finger->y;
        if (change != TW_FINGER_CANCELLED) {
            finger->x = x;
            finger->y = y;
        }
        if (is_news) {
            push_change(fingers, number, change, queue);
        }
        return true;
    }
    return change == TW_FINGER_LANDED && land(fingers, id, x, y, queue);
}

void tw_fingers_cancel_all(tw_fingers *fingers, tw_event_queue *queue) {
    for (int number = 0; number < TW_MAX_FINGERS; number++) {
        if (fingers->all[number].down) {
            push_change(fingers, number, TW_FINGER_CANCELLED, queue);
        }
    }
}

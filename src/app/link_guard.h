/* Opens a link only for a user who has just done something, as a browser does, so that a program which asks
 * in every frame can't bury them in windows. */
#ifndef TW_APP_LINK_GUARD_H
#define TW_APP_LINK_GUARD_H

#include "platform/platform.h"

/* Zeroed, it has seen no press. */
typedef struct tw_link_guard {
    bool has_press;               /* Since the last link. */
    bool fingers[TW_MAX_FINGERS]; /* Those that are down, whose moves are no press. */
    uint64_t not_until;           /* By tw_os_now. */
} tw_link_guard;

static inline void tw_link_guard_watch(tw_link_guard *guard, const tw_device_event *event) {
    if (event->kind == TW_DEVICE_TOUCH && (unsigned)event->finger < TW_MAX_FINGERS) {
        guard->has_press |= event->down && !guard->fingers[event->finger];
        guard->fingers[event->finger] = event->down;
    } else {
        guard->has_press |= event->down && event->kind == TW_DEVICE_BUTTON;
    }
}

/* `url` is from tw_link_encode. If it is not opened there is a warning. */
bool tw_link_guard_open(tw_link_guard *guard, tw_backend *backend, const char *url, uint64_t now);

#endif

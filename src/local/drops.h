/* What TW_DROPS links into a game. */
#ifndef TW_LOCAL_DROPS_H
#define TW_LOCAL_DROPS_H

#include "local/local.h"

typedef struct tw_drop_reader {
    /* Reads the file of a TW_DEVICE_DROP, whose place is in canvas units, and queues it for the next tick. */
    void (*read)(tw_local *local, const tw_device_event *drop);
} tw_drop_reader;

/* tw_mapper_feed, which also takes dropped files if the game does. */
static inline void tw_local_feed(tw_local *local, const tw_device_event *event) {
    const tw_drops *drops = &tw_game_of(local->sim)->drops;
    if (event->kind != TW_DEVICE_DROP) {
        tw_mapper_feed(&local->mapper, event);
    } else if (drops->internal != NULL) {
        drops->internal()->read(local, event);
    }
}

#endif

/* What a player's fingers did in one tick, from which input_touch.c tells gestures. */
#ifndef TW_SIM_FINGERS_H
#define TW_SIM_FINGERS_H

#include "sim/input_state.h"

typedef struct tw_finger_news {
    int32_t moved_x, moved_y;
    int32_t reached; /* How much its reach grew. */
    bool landed;
} tw_finger_news;

typedef struct tw_lifted_finger {
    tw_finger_input finger;
    tw_finger_news news;
    int id;
    bool cancelled;
} tw_lifted_finger;

/* Zeroed, they did nothing. */
typedef struct tw_tick_fingers {
    tw_finger_news down[TW_MAX_FINGERS];
    tw_lifted_finger lifted[TW_MAX_FINGERS]; /* In order. Any more are only let go. */
    int lifted_count;
    bool have_aged; /* By this tick. */
} tw_tick_fingers;

#endif

/* Keeps a machine's ticks in step with its room's clock, so that its input for a tick reaches the relay just
 * before that tick is due. It leans on the pacer by up to 2%, and jumps only after a stall. */
#ifndef TW_ONLINE_PACE_H
#define TW_ONLINE_PACE_H

#include "app/pacer.h"
#include "net/client.h"

/* Zeroed, it has yet to find the clock. */
typedef struct tw_pace {
    tw_pacer pacer;
    bool is_in_step;
    int delay;           /* How many ticks ahead this machine's input is sent for. */
    uint32_t first_open; /* The earliest tick that input sent in this frame can still be in time for. */
} tw_pace;

/* At the start of a frame: how many ticks are due after the run's `tick`. */
uint32_t tw_pace_ticks(tw_pace *pace, const tw_client *client, int tick_rate, uint32_t tick, uint64_t now);
/* For smoothing. A run that waits is shown as it stands. */
float tw_pace_blend(const tw_pace *pace);

#endif

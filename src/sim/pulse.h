/* Lets another thread tell one long tick or `draw` from many short ones. */
#ifndef TW_SIM_PULSE_H
#define TW_SIM_PULSE_H

#include <stdatomic.h>
#include <stdbool.h>

enum {
    TW_PULSE_BUSY = 1,  /* One is running. */
    TW_PULSE_FIRST = 2, /* It is `start`, or the tick after. */
    TW_PULSE_BEAT = 4   /* The rest of the bits count beats. */
};

/* The calling thread's, which changes as each begins and ends. Those inside another don't count. */
const atomic_uint *tw_pulse(void);
/* For a tool that slows a tick down on purpose: while held, the calling thread never counts as busy. */
void tw_pulse_hold(bool held);

#endif

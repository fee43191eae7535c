/* Keeps from a match the raw keys, the pointer and the text that the game is not reading, since what a match
 * is sent reaches strangers. A frame leaves before its tick runs, so a channel opens once the game has read
 * it. It stays open, for a game that looks only now and then, but text shuts a second after the last read.
 * Actions and sticks always pass. */
#ifndef TW_LOCAL_INPUT_FILTER_H
#define TW_LOCAL_INPUT_FILTER_H

#include "sim/sim.h"

/* Zeroed, every channel is shut. It must stay where it is. */
typedef struct tw_input_filter {
    tw_input_reads reads;
    int frames_left_open[TW_CHANNEL_WINDOW];
    tw_input_state actual, passed; /* How input stands, and how the match has been told that it does. */
} tw_input_filter;

/* Calls `add` with those of a frame's changes that pass, after any that tell how a newly opened channel
 * stands. */
void tw_input_filter_apply(tw_input_filter *filter, tw_sim *sim, const tw_frame *frame,
                           void (*add)(void *user, const tw_change *change), void *user);

#endif

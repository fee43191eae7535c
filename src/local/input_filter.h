/* Keeps from a match the raw keys, the pointer, the fingers and the text that the game is not reading, since
 * what a match is sent reaches strangers. A frame leaves before its tick runs, so a channel opens once the
 * game has read it. It stays open, for a game that looks only now and then, but text shuts a second after the
 * last read. Actions, sticks, the pointer's kind, the language and the safe area always pass. */
#ifndef TW_LOCAL_INPUT_FILTER_H
#define TW_LOCAL_INPUT_FILTER_H

#include "sim/sim.h"

/* Zeroed, every channel is shut. It must stay where it is. */
typedef struct tw_input_filter {
    tw_input_reads reads;
    int frames_left_open[TW_CHANNEL_WINDOW];
    tw_input_state actual, passed; /* How input stands, and how the match has been told that it does. */
} tw_input_filter;

typedef void tw_change_taker(void *user, const tw_change *change);

/* Before a frame's changes: calls `add` with any that tell how a newly opened channel stands. */
void tw_input_filter_begin(tw_input_filter *filter, tw_sim *sim, tw_change_taker *add, void *user);
/* Calls `add` with the change if it passes. */
void tw_input_filter_pass(tw_input_filter *filter, const tw_change *change, tw_change_taker *add, void *user);

#endif

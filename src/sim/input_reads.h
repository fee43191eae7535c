/* Which input a game asks for, so that a recording can leave out the rest, such as a password that was meant
 * for another window. Input is divided into channels, and a game that reads one may depend on all of it. */
#ifndef TW_SIM_INPUT_READS_H
#define TW_SIM_INPUT_READS_H

#include <tickwell/event.h>

#include "sim/change.h"
#include "sim/state.h"

/* Each key of the keyboard is a channel too, with the number of its control. */
enum {
    TW_CHANNEL_MOUSE = TW_MOUSE_LEFT, /* The pointer and its buttons, since a click has a place. */
    TW_CHANNEL_WHEEL,
    TW_CHANNEL_TEXT,
    TW_CHANNEL_WINDOW, /* Focus, closing and devices, which the engine itself reads. */
    TW_CHANNEL_AXES,   /* One for each pair. */
    TW_CHANNEL_ACTIONS = TW_CHANNEL_AXES + TW_AXIS_COUNT / 2,
    TW_CHANNEL_COUNT = TW_CHANNEL_ACTIONS + TW_MAX_ACTIONS
};

typedef struct tw_channel_set {
    uint8_t bits[(TW_CHANNEL_COUNT + 7) / 8];
} tw_channel_set;

typedef struct tw_input_reads {
    tw_channel_set read;
    /* Called as a channel joins that set, before the game has its answer. */
    void (*on_first_read)(void *user, int channel);
    void *user;
} tw_input_reads;

int tw_channel_of(const tw_change *change);
/* Before a listener is given an event, which may be one of input. */
void tw_input_note_event(const tw_sim *sim, const tw_event *event);

/* How things stand after a change. */
void tw_input_state_apply(tw_input_state *state, const tw_change *change);
/* Calls `add` with each change that takes `from` to `to`, in all channels but the window's. The changes are
 * marked `earlier`. */
void tw_input_state_compare(const tw_input_state *from, const tw_input_state *to,
                            void (*add)(void *user, const tw_change *change), void *user);
/* Makes those channels of `state` stand as they do in `model`. */
void tw_input_state_follow(tw_input_state *state, const tw_input_state *model);

#endif

/* Which input a game asks for, so that a recording can leave out the rest, such as a password that was meant
 * for another window. Input is divided into channels, and a game that reads one may depend on all of it,
 * whichever player's it is. */
#ifndef TW_SIM_INPUT_READS_H
#define TW_SIM_INPUT_READS_H

#include "sim/input_state.h"

/* Each key of the keyboard is a channel too, with the number of its control. */
enum {
    TW_CHANNEL_MOUSE = TW_MOUSE_LEFT, /* The pointer and its buttons, since a click has a place. */
    TW_CHANNEL_WHEEL,
    TW_CHANNEL_FINGERS,
    TW_CHANNEL_TEXT,
    TW_CHANNEL_EDITS,
    /* Focus, closing and devices, which the engine itself reads. A match is sent those after it unasked. */
    TW_CHANNEL_WINDOW,
    TW_CHANNEL_POINTER_KIND,
    TW_CHANNEL_LANGUAGE,
    TW_CHANNEL_AREA,
    TW_CHANNEL_AXES, /* One for each pair. */
    TW_CHANNEL_ACTIONS = TW_CHANNEL_AXES + TW_AXIS_COUNT / 2,
    TW_CHANNEL_COUNT = TW_CHANNEL_ACTIONS + TW_MAX_ACTIONS
};

typedef struct tw_channel_set {
    uint8_t bits[(TW_CHANNEL_COUNT + 7) / 8];
} tw_channel_set;

typedef struct tw_input_reads {
    tw_channel_set read;
    /* Unless NULL, called as a channel joins that set, before the game has its answer. */
    void (*on_first_read)(void *user, int channel);
    void *user;
} tw_input_reads;

/* What a game uses, beside its actions, for choosing the controls on screen. tw_amount reads every axis, but
 * uses only its action. */
enum { TW_USE_STICK = TW_MAX_ACTIONS, TW_USE_AIM, TW_USE_POINTER, TW_USE_COUNT };

int tw_channel_of(const tw_change *change);

#endif

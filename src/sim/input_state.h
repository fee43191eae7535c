/* How each player's input stands, as the sum of its changes. */
#ifndef TW_SIM_INPUT_STATE_H
#define TW_SIM_INPUT_STATE_H

#include <tickwell/device.h>
#include <tickwell/input.h>

#include "sim/change.h"

enum { TW_AXIS_COUNT = 6, TW_AXIS_MAX = 127, TW_KEY_COUNT = TW_MOUSE_FORWARD + 1 };

/* The pointer and the wheel move in steps of one part in this many. */
enum { TW_POINTER_STEPS = 8, TW_WHEEL_STEPS = 120 };
enum { TW_FARTHEST_POINTER = 1000000 };

enum { TW_NOT_CROSSED, TW_CROSSED_IN, TW_CROSSED_OUT };

/* The part that a bot has too. */
typedef struct tw_controller {
    uint8_t actions[TW_MAX_ACTIONS / 8]; /* A bit for each that is down. */
    int8_t axes[TW_AXIS_COUNT];
    uint8_t connected;
    uint8_t has_pad;
    uint8_t unused[2];
} tw_controller;

/* It has all that a gesture needs to know of its past, so a recording can take it up in the middle. */
typedef struct tw_finger_input {
    int32_t x, y, start_x, start_y;
    int32_t ticks;
    int32_t reach; /* The farthest that it has been from its start, along either axis. */
} tw_finger_input;

typedef struct tw_player_input {
    tw_controller controller;
    int32_t pointer_x, pointer_y;
    uint8_t keys[(TW_KEY_COUNT + 7) / 8];
    uint8_t crossing; /* The pointer's last, over the window's edge. */
    uint8_t unfocused;
    uint8_t pointer_kinds; /* A bit for each tw_pointer_kind. */
    uint32_t language;
    int32_t area[2][2];                      /* As TW_CHANGE_AREA has it. */
    uint32_t fingers_down;                   /* A bit for each. */
    tw_finger_input fingers[TW_MAX_FINGERS]; /* Zeroed unless it is down. */
} tw_player_input;

_Static_assert(offsetof(tw_player_input, language) == sizeof(tw_controller) + 11 + (TW_KEY_COUNT + 7) / 8,
               "it is part of state, so it may have no padding");

typedef struct tw_input_state {
    tw_player_input players[TW_MAX_PLAYERS];
} tw_input_state;

/* For a change from TW_CHANGE_FINGER on, which may have come from a stranger; false for any other kind. */
bool tw_change_is_in_range(const tw_change *change);
void tw_input_state_apply(tw_input_state *state, const tw_change *change);
/* After a tick's changes: counts it for each finger that is down. Returns whether there is any. */
bool tw_input_state_count_tick(tw_input_state *state);
/* Calls `add` with each change that takes `from` to `to`, but for those of focus and of devices coming and
 * going. The changes are marked `earlier`. */
void tw_input_state_compare(const tw_input_state *from, const tw_input_state *to,
                            void (*add)(void *user, const tw_change *change), void *user);
/* Applies those changes, with `model` as their goal. */
void tw_input_state_follow(tw_input_state *state, const tw_input_state *model);

/* Halves round away from zero, so that left and right are mirror images. */
static inline int32_t tw_quantise(float value, float steps) {
    return tw_to_int(value * steps + (value < 0 ? -0.5f : 0.5f));
}

static inline tw_vec2 tw_pointer_place(int32_t x, int32_t y) {
    return tw_v2((float)x / TW_POINTER_STEPS, (float)y / TW_POINTER_STEPS);
}

/* Its first move shows that it is there, and needs no crossing. */
static inline bool tw_pointer_in_window(const tw_player_input *input) {
    return input->crossing == TW_NOT_CROSSED ? (input->pointer_x | input->pointer_y) != 0
                                             : input->crossing == TW_CROSSED_IN;
}

static inline bool tw_is_within_reach(const tw_change *change, int steps) {
    const int32_t most = TW_FARTHEST_POINTER * steps;
    return change->x >= -most && change->x <= most && change->y >= -most && change->y <= most;
}

static inline bool tw_finger_is_down(const tw_player_input *input, int finger) {
    return (input->fingers_down >> finger & 1) != 0;
}

static inline bool tw_bit_at(const uint8_t *bits, int index) {
    return ((bits[index / 8] >> (index % 8)) & 1) != 0;
}

/* Returns whether that changed it. */
static inline bool tw_bit_set(uint8_t *bits, int index, bool value) {
    bool differs = tw_bit_at(bits, index) != value;
    bits[index / 8] ^= (uint8_t)((unsigned)differs << (index % 8));
    return differs;
}

#endif

/* How each player's input stands, as the sum of its changes. */
#ifndef TW_SIM_INPUT_STATE_H
#define TW_SIM_INPUT_STATE_H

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

typedef struct tw_player_input {
    tw_controller controller;
    int32_t pointer_x, pointer_y;
    uint8_t keys[(TW_KEY_COUNT + 7) / 8];
    uint8_t crossing; /* The pointer's last, over the window's edge. */
    uint8_t unfocused;
    uint8_t unused;
} tw_player_input;

_Static_assert(sizeof(tw_player_input) == sizeof(tw_controller) + 11 + (TW_KEY_COUNT + 7) / 8,
               "it is part of state, so it may have no padding");

typedef struct tw_input_state {
    tw_player_input players[TW_MAX_PLAYERS];
} tw_input_state;

void tw_input_state_apply(tw_input_state *state, const tw_change *change);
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

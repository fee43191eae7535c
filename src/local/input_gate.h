/* Keeps from the game the input that its local interface has used. */
#ifndef TW_LOCAL_INPUT_GATE_H
#define TW_LOCAL_INPUT_GATE_H

#include "sim/frame.h"
#include "sim/input_state.h"

/* Zeroed, it is open. */
typedef struct tw_input_gate {
    bool is_shut;
    uint16_t hidden_fingers[TW_MAX_PLAYERS]; /* A bit for each whose landing was withheld. */
} tw_input_gate;

/* `withheld` has bits of tw_withheld, and `before` is how input stood before `frame`. A gate that shuts
 * releases all that is held. What is still held when it opens must be pressed again, but for the sticks. */
void tw_input_gate_pass(tw_input_gate *gate, tw_frame *frame, unsigned withheld,
                        const tw_input_state *before);

#endif

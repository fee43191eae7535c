/* Keeps from the game the input that its local interface has used. */
#ifndef TW_LOCAL_INPUT_GATE_H
#define TW_LOCAL_INPUT_GATE_H

#include "local/mapper.h"

/* Zeroed, it is open. */
typedef struct tw_input_gate {
    uint32_t shut;                           /* A bit for each player. */
    uint16_t hidden_fingers[TW_MAX_PLAYERS]; /* A bit for each whose landing was withheld. */
} tw_input_gate;

/* Filters what the mapper has queued since input stood as `before`. A gate that shuts releases all that is
 * held. When it opens, the directions and sticks count at once, and buttons from their next press. */
void tw_input_gate_pass(tw_input_gate *gate, const tw_mapper *mapper, tw_withholding withheld,
                        const tw_input_state *before);

#endif

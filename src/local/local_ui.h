/* The door to a game's local interface, so that a game with none links none of it. */
#ifndef TW_LOCAL_LOCAL_UI_H
#define TW_LOCAL_LOCAL_UI_H

#include "local/input_gate.h"
#include "sim/sim.h"

struct tw_local;

/* Zeroed, it is not open. */
typedef struct tw_local_ui_side {
    const struct tw_local_ui_hooks *hooks;
    tw_sim *sim;
    tw_input_gate gate;
    bool is_covered;  /* By a modal scene of the game's, such as its pause menu. */
    tw_outlet outlet; /* For its sounds, links and quitting. It outlasts the rest. */
} tw_local_ui_side;

typedef struct tw_local_ui_hooks {
    /* When the game's inbox has this tick's input. It opens the interface if need be. */
    void (*step)(struct tw_local *local);
    void (*close)(tw_local_ui_side *side);
} tw_local_ui_hooks;

static inline void tw_local_ui_close(tw_local_ui_side *side) {
    if (side->hooks != NULL) {
        side->hooks->close(side);
    }
}

#endif

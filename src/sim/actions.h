/* A game's actions by number: the standard ones, then its own in the order of its table. */
#ifndef TW_SIM_ACTIONS_H
#define TW_SIM_ACTIONS_H

#include <tickwell/input.h>

enum {
    TW_ACTION_UP,
    TW_ACTION_DOWN,
    TW_ACTION_LEFT,
    TW_ACTION_RIGHT,
    TW_ACTION_START = 10,
    TW_ACTION_BACK,
    TW_STANDARD_ACTIONS = 12
};

typedef struct tw_actions {
    int count;
    tw_id ids[TW_MAX_ACTIONS];
    const tw_action *rows[TW_MAX_ACTIONS]; /* The name, and the row for no player in particular, if any. */
    int players;
    tw_control controls[TW_MAX_PLAYERS][TW_MAX_ACTIONS][TW_MAX_BINDINGS]; /* Before any rebinding. */
} tw_actions;

/* `actions` must be zeroed. It gets more than `players` if the table names more. */
bool tw_actions_gather(tw_actions *actions, tw_action_table declared, int players, tw_error *error);
/* Minus one if there is none. */
int tw_actions_find(const tw_actions *actions, tw_id name);

bool tw_controls_include(const tw_control controls[TW_MAX_BINDINGS], tw_control control);

/* Before any rebinding. One beyond the game's players has player 0's. */
static inline const tw_control *tw_usual_controls(const tw_actions *actions, int player, int action) {
    return actions->controls[player < actions->players ? player : 0][action];
}

static inline bool tw_control_is_on_pad(tw_control control) {
    return control >= TW_PAD_A;
}

/* A mouse button counts as one. */
static inline bool tw_control_is_key(tw_control control) {
    return control != TW_CONTROL_NONE && control < TW_PAD_A;
}

#endif

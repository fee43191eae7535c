/* A game's actions by number: the standard ones, then its own in the order of its table. */
#ifndef TW_SIM_ACTIONS_H
#define TW_SIM_ACTIONS_H

#include <tickwell/input.h>

enum { TW_ACTION_UP, TW_ACTION_DOWN, TW_ACTION_LEFT, TW_ACTION_RIGHT, TW_STANDARD_ACTIONS = 12 };

typedef struct tw_actions {
    int count;
    tw_id ids[TW_MAX_ACTIONS];
    const tw_action *rows[TW_MAX_ACTIONS]; /* The name, and the controls of whoever holds the device. */
} tw_actions;

bool tw_actions_gather(tw_actions *actions, tw_action_table declared, tw_error *error);
/* Minus one if there is none. */
int tw_actions_find(const tw_actions *actions, tw_id name);

#endif

/* A game's options by number: the standard ones, its own, and then one for the bindings of each action of
 * each player. Their values are kept apart, in a tw_values that holds only those which differ from their
 * defaults. */
#ifndef TW_SIM_OPTIONS_H
#define TW_SIM_OPTIONS_H

#include <tickwell/options.h>

#include "base/values.h"

typedef struct tw_option_slot {
    char name[TW_MAX_OPTION_TEXT];
    char initial[TW_MAX_OPTION_TEXT];
    const tw_option *row; /* NULL for bindings. */
} tw_option_slot;

typedef struct tw_option_slots {
    tw_option_slot *items;
    int count;
    int capacity;
    int players, actions; /* Whose bindings end the list. */
} tw_option_slots;

/* The name of the option that holds a player's bindings for an action, as local/options_file.h has it. */
void tw_name_bindings(char name[TW_MAX_OPTION_TEXT], int player, const char *action);
/* NULL if there is none by that name. */
const tw_option_slot *tw_option_slot_named(const tw_option_slots *slots, const char *name);
/* One beyond the game's players has player 0's. */
const tw_option_slot *tw_option_slot_of_action(const tw_option_slots *slots, int player, int action);

/* Gives a text the one spelling that is kept. False if the slot does not allow it. */
bool tw_option_slot_clean(const tw_option_slot *slot, const char *text, char clean[TW_MAX_OPTION_TEXT],
                          tw_error *error);
const char *tw_option_slot_text(const tw_option_slot *slot, const tw_values *values);
/* The text must be clean. */
tw_values_result tw_option_slot_set(const tw_option_slot *slot, tw_values *values, const char *text);

#endif

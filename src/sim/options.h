/* A game's options by number: the standard ones, its own, and then one for the bindings of each action
 * of each player. State holds only those that differ from their defaults. */
#ifndef TW_SIM_OPTIONS_H
#define TW_SIM_OPTIONS_H

#include <tickwell/options.h>

/* A message of this name holds an option's name, a zero, and its new value. */
#define TW_OPTION_MESSAGE "tickwell.option"
/* One of this name holds a captured control as four bytes. */
#define TW_CAPTURE_MESSAGE "tickwell.control"

typedef struct tw_option_slot {
    char name[TW_MAX_OPTION_TEXT];
    char initial[TW_MAX_OPTION_TEXT];
    const tw_option *row; /* NULL for bindings. */
} tw_option_slot;

typedef struct tw_option_slots {
    tw_option_slot *items;
    int count;
    int capacity;
} tw_option_slots;

bool tw_options_prepare(tw_sim *sim, tw_error *error);
void tw_options_free(tw_sim *sim);

const char *tw_option_slot_text(const tw_sim *sim, const tw_option_slot *slot);
bool tw_option_slot_clean(const tw_option_slot *slot, const char *text, char clean[TW_MAX_OPTION_TEXT],
                          tw_error *error);

/* For the next tick, or for `start`. False if memory is short. */
bool tw_options_queue(tw_sim *sim, const char *name, const char *text);
void tw_options_receive(tw_sim *sim, const char *name, const char *text);

#endif

/* Gives a machine options, bindings and a save that are not the usual ones. */
#ifndef TW_PROBE_UNLIKE_SETTINGS_H
#define TW_PROBE_UNLIKE_SETTINGS_H

#include "local/local.h"

/* Each option gets a value that it allows, and the actions trade their controls. */
void tw_scramble_options(tw_local *local, tw_random *dice);
/* It gets the keys that `model` has saved, with other numbers. */
void tw_scramble_save(tw_local *local, const tw_sim *model, tw_random *dice);

#endif

/* Moves a game's options between a table of values and the player's file. */
#ifndef TW_LOCAL_PLAYER_OPTIONS_H
#define TW_LOCAL_PLAYER_OPTIONS_H

#include <stdio.h>

#include "sim/options.h"

/* Sets the values that the file has. What is wrong in it gets a warning. False if none of it can be read. */
bool tw_player_options_read(const char *path, const tw_option_slots *slots, tw_values *values);
/* Puts into the file each of `values` that differs from `filed`, and leaves the rest of its text as it is. */
bool tw_player_options_write(const char *path, const tw_option_slots *slots, const tw_values *values,
                             const tw_values *filed, tw_error *error);
/* Prints a file that has every option. */
bool tw_player_options_print(const tw_option_slots *slots, const tw_values *values, FILE *out,
                             tw_error *error);

#endif

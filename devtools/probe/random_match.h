/* A match with no network. Several sessions, each with a monkey and settings of its own, write a room's log
 * and run it, while players join and leave and the host changes. What comes of it is a recording.
 *
 * The sessions share this process's statics, so their states prove nothing; see match_machine.h. */
#ifndef TW_PROBE_RANDOM_MATCH_H
#define TW_PROBE_RANDOM_MATCH_H

#include <stdio.h>

#include "app/flags.h"

/* The flags give its seed, its length and its recording. `progress` gets eight bytes for `start`, and for
 * each tick. */
bool tw_random_match_play(const tw_game *game, const tw_flags *flags, FILE *progress, tw_error *error);

#endif

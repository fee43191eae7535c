/* What the reference build's probe says of fields. It has the game's field table, and the command does not.
 */
#ifndef TW_TOOLS_CHECK_FIELDS_H
#define TW_TOOLS_CHECK_FIELDS_H

#include "plays.h"

/* Reports pointers, padding and the like, and finds the examination's `game_place`. False if one of them
 * makes it pointless to compare runs. */
bool tw_check_layout(tw_examination *exam);
/* Reports what the leader of a play noted: NaN, and numbers in chars. */
void tw_report_bad_values(tw_examination *exam, const tw_playthrough *play);

typedef struct tw_difference {
    const char *path;
    tw_place place;
    const char *values[2];
} tw_difference;

typedef struct tw_differences {
    tw_difference first[TW_PROBE_SHOWN_DIFFERENCES];
    int count; /* It is above that if there are more. */
} tw_differences;

/* A file of state that a trial wrote. */
typedef struct tw_state_file {
    const tw_trial *trial;
    const char *ending;
} tw_state_file;

/* None if either can't be read. */
tw_differences tw_compare_states(tw_examination *exam, tw_state_file a, tw_state_file b);

#endif

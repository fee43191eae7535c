/* What the reference build's probe says of fields. It has the game's field table, and the command does not.
 */
#ifndef TW_TOOLS_CHECK_FIELDS_H
#define TW_TOOLS_CHECK_FIELDS_H

#include "plays.h"

typedef TW_GROWING(tw_probe_note) tw_probe_notes;

/* From one of a trial's files. */
tw_probe_notes tw_read_notes(const tw_examination *exam, const tw_trial *trial, const char *ending);

/* Finds the examination's `game` and `game_place`. */
void tw_describe_game(tw_examination *exam);
/* The same, and reports pointers, padding and the like. False if one of them makes it pointless to compare
 * runs. */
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
    int count;           /* It is above that if there are more. */
    const char *failure; /* Why a state could not be read, or NULL. */
} tw_differences;

/* A file of state that a trial wrote. */
typedef struct tw_state_file {
    const tw_trial *trial;
    const char *ending;
} tw_state_file;

/* None if either can't be read. */
tw_differences tw_compare_states(tw_examination *exam, tw_state_file a, tw_state_file b);
/* A line for each, in which `first` and `second` say where it has those values. */
void tw_list_differences(tw_buffer *lines, const tw_differences *differences, const char *first,
                         const char *second);

#endif

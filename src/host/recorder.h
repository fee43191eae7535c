/* Writes a run to a file as it goes. A tick's input is in the file before the tick runs, so a run that
 * crashes replays up to and into its crash. Zeroed, a recorder records nothing. */
#ifndef TW_HOST_RECORDER_H
#define TW_HOST_RECORDER_H

#include <stdio.h>

#include "host/journal.h"

typedef struct tw_recorder {
    FILE *file;
    const char *path;
    tw_buffer bytes;
    tw_buffer *copy; /* Gets all that the file does, even if there is no file. */
    tw_journal_context context;
    int failure; /* The errno of the first write that failed. Nothing is written after it. */
} tw_recorder;

/* `path` must outlive the recorder. */
bool tw_recorder_open(tw_recorder *recorder, const char *path, const tw_sim *sim, uint64_t seed,
                      tw_error *error);
/* Just before tw_sim_start and tw_sim_step: each writes what is queued for it. */
void tw_recorder_start(tw_recorder *recorder, const tw_sim *sim);
void tw_recorder_tick(tw_recorder *recorder, const tw_sim *sim);
/* Notes a file that `update` reads, so that a replay can say when it differs. */
void tw_recorder_data(tw_recorder *recorder, const char *path, uint64_t hash);
/* Marks that the game's code or data has changed. */
void tw_recorder_reload(tw_recorder *recorder);
/* Makes `copy` the recording so far, in the file too, and adds to both from now on. `context` is its end's.
 */
void tw_recorder_continue(tw_recorder *recorder, tw_buffer *copy, tw_journal_context context);
/* `sim` is the state after the last tick, or NULL if that is not to hand. False if any write failed. */
bool tw_recorder_close(tw_recorder *recorder, const tw_sim *sim, tw_error *error);

#endif

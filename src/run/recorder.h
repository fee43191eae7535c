/* Writes a run to a file as it goes. Input is in the file before the game acts on it, so a run that crashes
 * replays up to and into its crash. Zeroed, a recorder records nothing.
 *
 * What a tick will read is not known before it runs. So the tick is first written with next to no input, and
 * is written again, in place, whenever the game asks for a channel in which something has changed. */
#ifndef TW_RUN_RECORDER_H
#define TW_RUN_RECORDER_H

#include "run/journal.h"
#include "run/recording_file.h"

/* The tick that is running, or `start`. */
typedef struct tw_open_tick {
    bool running;
    tw_entry mark;
    tw_buffer changes;          /* All of them, after those that bring a replay's input up to date. */
    tw_channel_set changed;     /* Their channels. */
    size_t at;                  /* Where they go in the recorder's `bytes`. */
    tw_journal_context context; /* At that place. */
} tw_open_tick;

typedef struct tw_recorder {
    tw_recording_file file;
    tw_buffer *copy; /* Gets the whole recording, even if there is no file. */
    tw_journal_context context;
    tw_buffer bytes; /* The end of the recording, which may still change. */
    tw_buffer notes; /* Of tw_entry: data that was read since the last tick began. */
    tw_open_tick tick;

    bool selective; /* It leaves out the input that the game does not read. */
    tw_input_reads reads;
    tw_channel_set drawn; /* What was read between ticks, by `draw`. */
} tw_recorder;

/* `path` must outlive the recorder. */
bool tw_recorder_open(tw_recorder *recorder, const char *path, const tw_sim *sim, uint64_t seed,
                      tw_error *error);
bool tw_recorder_is_on(const tw_recorder *recorder);
/* For tw_sim_watch_reads; NULL unless it is selective. The recorder must then stay where it is. */
tw_input_reads *tw_recorder_reads(tw_recorder *recorder);

/* Just before `start` and each tick, if it is on. `input` is how input stands before the frame, or NULL if
 * all of it has been recorded; `hash` is the state's. */
void tw_recorder_start(tw_recorder *recorder, const tw_frame *frame, const tw_input_state *input);
void tw_recorder_tick(tw_recorder *recorder, const tw_frame *frame, const tw_input_state *input,
                      uint32_t tick, uint64_t hash);
/* Just after either. What is read from then on is recorded in the following ticks, until the next picture is
 * begun. */
void tw_recorder_end_tick(tw_recorder *recorder);
void tw_recorder_begin_picture(tw_recorder *recorder);
/* Ends the file with a mark that the next tick replaces, so that a copy of it is a whole recording. */
void tw_recorder_mark_end(tw_recorder *recorder);

/* Notes a file that `update` reads, so that a replay can say when it differs. */
void tw_recorder_data(tw_recorder *recorder, const char *path, uint64_t hash);
/* Marks that the game's code or data has changed. */
void tw_recorder_reload(tw_recorder *recorder);
/* Makes `copy` the recording so far, in the file too, and adds to both from now on. `context` is its end's.
 */
void tw_recorder_continue(tw_recorder *recorder, tw_buffer *copy, tw_journal_context context);
/* Between ticks, with a `copy`: replaces all from byte `at` on with `ending`, whose end has that context.
 * False, with no change, if memory is short. */
bool tw_recorder_replace_ending(tw_recorder *recorder, size_t at, tw_bytes ending,
                                tw_journal_context context);
/* `hash` is the state's after the last tick, or NULL if that is not to hand. False if the file lacks any of
 * the run. */
bool tw_recorder_close(tw_recorder *recorder, const uint64_t *hash, tw_error *error);

#endif

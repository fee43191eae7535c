/* Reads the frames of a recording, and checks that the state goes as it went. The whole file is
 * checked for damage when it is opened, so that damage is never taken for a divergence. */
#ifndef TW_RUN_PLAYBACK_H
#define TW_RUN_PLAYBACK_H

#include "base/index.h"
#include "run/journal.h"

typedef struct tw_playback {
    const char *name; /* NULL unless it is from a file. */
    tw_buffer file;
    tw_journal_header header;
    uint32_t length; /* In ticks. */
    bool reloaded;
    tw_buffer data_hashes; /* Of its TW_ENTRY_DATA entries. A live edit gives a path more than one. */
    tw_index data_by_path;
    tw_buffer edits; /* Of tw_recorded_edit, in order. */
    uint32_t
        crash_tick; /* If the file has no end mark, the tick that a crash may have kept it from reaching. */

    tw_journal_reader reader;
    int actions[TW_MAX_ACTIONS]; /* The game's number for each recorded action, or minus one. */
    bool compares;
    tw_error difference; /* The first known way in which this game is not the recorded one. */
    tw_error divergence; /* Set if that difference changed the state. The input then plays on, unchecked. */
} tw_playback;

/* Takes over the file's bytes, also when it fails. `name` must outlive the playback. */
bool tw_playback_open(tw_playback *playback, const char *name, tw_buffer file, tw_error *error);
void tw_playback_close(tw_playback *playback);

/* Once, with a simulation prepared from the header's seed. */
void tw_playback_bind(tw_playback *playback, const tw_sim *sim);
/* Replaces the frame with that of `start` or the next tick, and compares the state before it, unless `sim` is
 * NULL. After the last tick it only compares. False if the replay has diverged with no known cause. */
bool tw_playback_read(tw_playback *playback, tw_frame *frame, const tw_sim *sim, tw_error *error);
/* False if it has diverged with one. */
bool tw_playback_has_held(const tw_playback *playback, tw_error *error);
/* Goes to the place where a reader or a writer of these bytes had that context. */
void tw_playback_go_to(tw_playback *playback, const tw_journal_context *place);
/* Goes to the entries of `start`. */
void tw_playback_rewind(tw_playback *playback);
/* Ends the recording at the reader's place, which is that of `tick`. */
void tw_playback_cut(tw_playback *playback, uint32_t tick);
/* Rewrites the recording with this simulation's header and numbers for actions, and with no end mark, and
 * goes to its start. An empty playback gets just the header. `end` is for writing on. */
bool tw_playback_rewrite(tw_playback *playback, const tw_sim *sim, uint64_t seed, tw_journal_context *end);
/* Warns if the recorded run read other bytes from this file. */
void tw_playback_data(tw_playback *playback, const char *path, uint64_t hash);

#endif

/* A run is one simulation and its progress through time. It alone steps the simulation: it takes a frame from
 * a source or from its recording, records it, runs the tick, and passes on the effects that are due.
 *
 * A tick is *confirmed* once its input can no longer change and its lasting effects have been carried out.
 * Alone, that is as soon as it has run. A source that predicts is followed by rollback.h, and confirms later.
 * past.h goes back to earlier ticks. */
#ifndef TW_RUN_RUN_H
#define TW_RUN_RUN_H

#include "run/playback.h"
#include "run/recorder.h"

/* Why a tick is being run. */
typedef enum tw_pass {
    TW_PASS_LIVE,      /* Its frame is new and final. It is recorded, heard and confirmed. */
    TW_PASS_PREDICTED, /* Its frame may yet change, so rollback.h holds its effects. */
    TW_PASS_REPLAYED, /* Its frame is from the recording. It is heard, and compared with what was recorded. */
    TW_PASS_SKIPPED   /* The same, on the way to a later tick: it is neither heard nor compared. */
} tw_pass;

/* What a source that predicts has learnt since it was last asked. */
typedef struct tw_source_review {
    uint32_t final_ticks;     /* The frames of all ticks before this will not change again. */
    uint32_t first_corrected; /* The earliest tick whose frame is not what it gave, or UINT32_MAX. */
} tw_source_review;

/* Where the frames of new ticks come from. */
typedef struct tw_source {
    /* The frame lasts until the next call. NULL if memory is short. */
    const tw_frame *(*read)(void *user, uint32_t tick);
    /* Unless NULL, hears that the run is paused or in its past, so that what it gathers meanwhile is for no
     * tick. */
    void (*rest)(void *user);
    /* Only a source that predicts has this. Frames before `confirmed` won't be read again. */
    tw_source_review (*review)(void *user, uint32_t confirmed);
    void *user;
} tw_source;

/* It must stay where it is once it has started. */
typedef struct tw_game_run {
    tw_sim *sim;
    uint64_t seed;
    bool ignores_quit;
    tw_source
        source; /* With none, the last input is held for ever, as in a replay that is run past its end. */
    tw_outlet outlet; /* With none, effects are dropped. */

    uint32_t tick;        /* How many have ended, which a crash in the next does not change. */
    uint32_t confirmed;   /* How many are. In the past, it is more than `tick`. */
    bool start_confirmed; /* The same for `start`. */
    tw_pass pass;         /* Of the last tick. It is not live after a rest or a jump. */
    bool torn;            /* Game code is running, or crashed and left the state unfit to use. */

    tw_playback playback; /* The ticks that come before any of the source's. Zeroed, there are none. */
    tw_frame recorded;    /* The last frame that was read from it. */
    tw_recorder recorder;

    uint32_t version; /* Of its code, from zero. Each snapshot is marked with it. */

    /* NULL until past.h or rollback.h needs them. */
    struct tw_snapshots *snapshots;
    struct tw_rollback *rollback;
    struct tw_versions *versions; /* NULL until there is new code; see versions.h. */
} tw_game_run;

typedef struct tw_run_desc {
    const char *replay; /* A recording to play first, whose seed takes the place of `seed`; or NULL. */
    const char *record; /* Where to record, or NULL. */
    uint64_t seed;
    bool ignores_quit;   /* A monkey plays on. */
    bool records_unread; /* All input is recorded, and not only what the game reads. */
} tw_run_desc;

/* Prepares the simulation. The paths must outlive the run, which must be closed even if this fails. */
bool tw_run_open(tw_game_run *run, const tw_game *game, tw_run_desc desc, tw_error *error);
/* Runs `start`. A NULL frame takes the recording's. */
bool tw_run_start(tw_game_run *run, const tw_frame *frame, tw_error *error);
/* Runs a tick: the recording's next, or after its last the source's. False if a replay has diverged, or
 * memory is short. */
bool tw_run_advance(tw_game_run *run, tw_error *error);
/* On each frame in which a paused run takes no tick. */
void tw_run_rest(tw_game_run *run);
/* Notes a file that `update` reads, so that a replay can say when it differs. */
void tw_run_note_data(tw_game_run *run, const char *path, uint64_t hash);
/* Compares a replay's last state, or ends the recording. */
bool tw_run_finish(tw_game_run *run, tw_error *error);
void tw_run_close(tw_game_run *run);

/* For this folder: runs one tick with that frame. */
void tw_run_step(tw_game_run *run, const tw_frame *frame, tw_pass pass);
/* And for when its snapshots go. */
void tw_run_forget_versions(tw_game_run *run);

#endif

/* One run of a game, tick by tick: its simulation and assets, where its input comes from, and its
 * recording. It knows nothing of windows, sound or real time. */
#ifndef TW_HOST_RUN_H
#define TW_HOST_RUN_H

#include "assets/store.h"
#include "host/flags.h"
#include "host/jobs.h"
#include "host/loading.h"
#include "host/mapper.h"
#include "host/playback.h"
#include "host/profile.h"
#include "host/recorder.h"
#include "host/script.h"

typedef struct tw_game_run {
    const tw_flags *flags;
    uint64_t seed;
    bool replaying; /* Input comes from the playback. The timeline switches this. */
    bool steered;   /* Someone has used the timeline, so the playback's end does not end the run. */
    tw_sim *sim;
    tw_store *store;
    const tw_scene *held_scenes[TW_MAX_SCENE_DEPTH]; /* Whose assets the store keeps. */
    const tw_scene *preloading;

    tw_mapper mapper; /* Idle in a replay. */
    tw_script script;
    tw_random monkey;
    tw_playback playback;
    tw_recorder recorder;
    tw_profile profile;
    tw_jobs jobs;
} tw_game_run;

/* Loads everything and runs `start`. `flags` must outlive the run, which must be closed even if this fails.
 */
bool tw_game_run_open(tw_game_run *run, const tw_game *game, const tw_flags *flags, tw_error *error);
/* The same in two halves, between which the timeline takes charge of the recording. */
bool tw_game_run_prepare(tw_game_run *run, const tw_game *game, const tw_flags *flags, tw_error *error);
bool tw_game_run_start(tw_game_run *run, tw_error *error);
/* False if a replay has diverged. */
bool tw_game_run_tick(tw_game_run *run, tw_error *error);
/* Whether the game quit, or the flags ask for no more ticks. */
bool tw_game_run_over(const tw_game_run *run);
/* Ends the recording, or compares a replay's last state. */
bool tw_game_run_finish(tw_game_run *run, tw_error *error);
void tw_game_run_close(tw_game_run *run);

/* Makes the store keep the assets of the scenes that state is in. Each tick does. */
void tw_game_run_hold_assets(tw_game_run *run);
/* Records the hashes of the data that has been read, and that will be. */
void tw_game_run_watch_data(tw_game_run *run);

#endif

/* One run of a game, tick by tick: its simulation and assets, where its input comes from, and its
 * recording. It knows nothing of windows, sound or real time. */
#ifndef TW_APP_SESSION_H
#define TW_APP_SESSION_H

#include "app/flags.h"
#include "assets/store.h"
#include "local/jobs.h"
#include "local/loading.h"
#include "local/mapper.h"
#include "local/profile.h"
#include "local/script.h"
#include "run/playback.h"
#include "run/recorder.h"

typedef struct tw_session {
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
} tw_session;

/* Loads everything and runs `start`. `flags` must outlive the run, which must be closed even if this fails.
 */
bool tw_session_open(tw_session *run, const tw_game *game, const tw_flags *flags, tw_error *error);
/* The same in two halves, between which the timeline takes charge of the recording. */
bool tw_session_prepare(tw_session *run, const tw_game *game, const tw_flags *flags, tw_error *error);
bool tw_session_start(tw_session *run, tw_error *error);
/* False if a replay has diverged. */
bool tw_session_tick(tw_session *run, tw_error *error);
/* Whether the game quit, or the flags ask for no more ticks. */
bool tw_session_over(const tw_session *run);
/* Ends the recording, or compares a replay's last state. */
bool tw_session_finish(tw_session *run, tw_error *error);
void tw_session_close(tw_session *run);

/* Makes the store keep the assets of the scenes that state is in. Each tick does. */
void tw_session_hold_assets(tw_session *run);
/* Records the hashes of the data that has been read, and that will be. */
void tw_session_watch_data(tw_session *run);

#endif

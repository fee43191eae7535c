/* A session is a run on this machine, as its flags describe it: it joins the run to the assets and to all
 * that is local, and says when it is over. It knows nothing of windows, sound devices or real time. */
#ifndef TW_APP_SESSION_H
#define TW_APP_SESSION_H

#include "app/flags.h"
#include "local/local.h"

typedef struct tw_data_watcher {
    tw_data_note *note;
    void *user;
} tw_data_watcher;

/* It must stay where it is. */
typedef struct tw_session {
    const tw_flags *flags;
    tw_game_run run;
    tw_store *store;
    tw_local local;
    tw_outlet senses; /* Takes the sounds, rumbles and links. Zeroed, they are dropped. */
    bool steered;     /* Someone has used the timeline, so the end of a replay does not end the session. */
    bool has_quit;
    bool awaits_match;            /* The flags are for a match, and this run only stands behind the lobby. */
    tw_data_watcher data_watcher; /* Unless zeroed, it too hears of the data that is read. */
} tw_session;

/* Loads everything and runs `start`. `flags` must outlive the session, which must be closed even if this
 * fails.
 */
bool tw_session_open(tw_session *session, const tw_game *game, const tw_flags *flags, tw_error *error);
/* The same in two halves, between which it can be given senses, a past or seats. */
bool tw_session_prepare(tw_session *session, const tw_game *game, const tw_flags *flags, tw_error *error);
bool tw_session_start(tw_session *session, tw_error *error);
/* The second half for a match, with its maker's first frame; tw_run_predict follows. NULL is the recording's.
 */
bool tw_session_start_with(tw_session *session, const tw_frame *frame, tw_error *error);

/* Ends the run, and leaves the session as if prepared for one of `game`, with the same assets and devices and
 * no recording. After a failure nothing has changed. */
bool tw_session_renew(tw_session *session, const tw_game *game, uint64_t seed, tw_error *error);

/* False if a replay has diverged. */
bool tw_session_tick(tw_session *session, tw_error *error);
/* Whether the game quit, or the flags ask for no more ticks. */
bool tw_session_over(const tw_session *session);
/* Ends the recording, or compares a replay's last state. */
bool tw_session_finish(tw_session *session, tw_error *error);
void tw_session_close(tw_session *session);

/* Records the hashes of the data that has been read, and that will be. */
void tw_session_watch_data(tw_session *session);
/* And those of the sources, which tw_session_start does by itself. */
void tw_session_note_sources(tw_session *session);

#endif

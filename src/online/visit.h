/* One machine's visit to a room: it joins a session to a client. When the room's match begins it gives the
 * session a new run, and from then on sends its input, feeds it the log and keeps it in time. It knows
 * nothing of windows or of the clock, so tests run many in one process. */
#ifndef TW_ONLINE_VISIT_H
#define TW_ONLINE_VISIT_H

#include "app/session.h"
#include "online/log_frames.h"
#include "online/pace.h"
#include "online/version.h"
#include "run/match.h"

/* Whoever shows the session. Each may be NULL. */
typedef struct tw_visit_calls {
    /* Around the change to a new run. The second comes before its `start`, and may open its recording. */
    void (*before_new_run)(void *user);
    bool (*after_new_run)(void *user, tw_error *error);
    /* After each tick that is heard, and after ticks that were passed over in a hurry. */
    void (*after_tick)(void *user);
    void (*after_hurry)(void *user);
    void *user;
} tw_visit_calls;

typedef struct tw_visit_desc {
    tw_client_desc client; /* The visit fills in what comes from the game. */
    uint64_t seed;         /* For a room that it makes. */
    tw_visit_calls calls;
    bool made_room; /* The token is that of the room's maker. A relay's word is not enough to write a save on.
                     */
    bool follows_edits; /* The machines are one author's, under `tickwell run`. */
} tw_visit_desc;

/* A note's first byte. */
enum { TW_NOTE_OF_DATA = 1, TW_NOTE_OF_EDIT };

/* The code or an asset has changed, and the run waits at `tick` until devtools/live has dealt with that. */
typedef struct tw_edit_note {
    uint32_t tick;
    uint32_t at, size; /* Of the rest of the note, in the log. */
} tw_edit_note;

typedef struct tw_visit_counts {
    uint32_t stalls; /* Times that a tick was due, and the run could not predict any further. */
    int longest_delay;
} tw_visit_counts;

/* It must stay where it is. */
typedef struct tw_visit {
    tw_session *session;
    tw_visit_desc desc;
    tw_client client;
    bool is_maker;

    /* What the log says, as far as it has arrived. */
    uint32_t scanned, closed_ticks;
    int scanned_host;
    tw_buffer start; /* The maker's description of its game, its seed, and its frame. */
    size_t start_frame;
    uint64_t seed;
    bool is_checked, is_begun;
    tw_data_versions data;
    tw_buffer edits; /* Of tw_edit_note. */

    bool is_playing; /* The session's run is this room's match. */
    tw_log_frames frames;
    tw_match match;
    tw_pace pace;
    uint32_t visits; /* The client's, when `own` was set. */
    tw_own_records own;
    bool has_sat_down;
    tw_journal_context sending;
    tw_buffer sent;
    tw_frame admitted;
    uint32_t next_input_tick;
    uint32_t next_hash_batch;
    uint32_t first_compared_tick; /* No hash before it is reported. */
    bool is_behind;               /* It is catching up, and not fit to be seen. */
    tw_visit_counts counts;
} tw_visit;

/* The session has started, and goes on playing alone until the match begins. A failure is the client's. */
void tw_visit_open(tw_visit *visit, tw_session *session, const tw_visit_desc *desc, uint64_t now);
/* Leaves the room. A match's run stays the session's, at its last confirmed tick, and takes no more. */
void tw_visit_close(tw_visit *visit, uint64_t now);

/* Once a frame, and again at once for as long as it returns true and there is time. */
bool tw_visit_frame(tw_visit *visit, uint64_t now);
/* How much of the match it has run, from 0 to 1. */
float tw_visit_progress(const tw_visit *visit);

/* For an edit: starts the match again with that game, and runs the log so far. */
bool tw_visit_run_again(tw_visit *visit, const tw_game *game, tw_error *error);

static inline bool tw_visit_has_ended(const tw_visit *visit) {
    return visit->client.phase == TW_CLIENT_ENDED;
}

static inline bool tw_visit_is_host(const tw_visit *visit) {
    return visit->client.phase == TW_CLIENT_IN_ROOM && visit->client.roster.host == visit->client.id;
}

static inline bool tw_visit_short_of_memory(tw_error *error) {
    return tw_fail(error, TW_TRANSLATABLE("There is not enough memory to play online."));
}

/* In visit_play.c, for visit.c. */
bool tw_visit_play(tw_visit *visit, uint64_t now, tw_error *error);

#endif

/* How the windows of one `tickwell run` agree on when an edit takes effect. The room's host puts a note of it
 * in the log. Every window stops at that note's tick, once it is confirmed, and takes the edit there, so
 * their states stay alike.
 *
 * A window that has crashed can't get to that tick. It answers with a note that makes all of them take the
 * edit at once, and run the match again from its start. */
#ifndef TW_LIVE_MATCH_EDITS_H
#define TW_LIVE_MATCH_EDITS_H

#include "online/visit.h"

typedef enum tw_edit_kind { TW_EDIT_OF_CODE, TW_EDIT_OF_ASSET, TW_EDIT_REPLAY } tw_edit_kind;

typedef struct tw_match_edit {
    tw_edit_kind kind;
    uint32_t library; /* Its number in the feed, which all the windows read. */
    char path[TW_MAX_PIECE];
    bool replays; /* The match is to be run again, so there is no state to carry. */
} tw_match_edit;

/* Zeroed, it has seen none. */
typedef struct tw_match_edits {
    bool has_news; /* There has been an edit since the last replay, so another would not be in vain. */
    bool has_asked_for_replay;
} tw_match_edits;

/* The visit must be in its room. */
void tw_match_edit_send_code(tw_visit *visit, uint32_t library);
void tw_match_edit_send_asset(tw_visit *visit, const char *path);

/* Takes the next edit, if it is due. `is_halted` says that the run has crashed. */
bool tw_match_edits_take(tw_match_edits *edits, tw_visit *visit, bool is_halted, tw_match_edit *edit);

#endif

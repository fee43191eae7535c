/* A match is a run that several machines share. This is its source of frames: it takes each player's as they
 * arrive, predicts those that have not, and joins them in the order of the players, so that every machine
 * comes to run the same ticks. It knows nothing of how frames travel. */
#ifndef TW_RUN_MATCH_H
#define TW_RUN_MATCH_H

#include "run/run.h"

/* How many ticks of each player's it holds, from the first unconfirmed one on. */
enum { TW_MATCH_WINDOW = 64 };

typedef struct tw_match {
    tw_roles players;
    int maker;                         /* The first player at the machine that made it. */
    uint32_t received[TW_MAX_PLAYERS]; /* How many frames of each. */
    tw_frame frames[TW_MAX_PLAYERS][TW_MATCH_WINDOW];

    /* What the run has been given and told. */
    uint32_t ticks_read, first_corrected, confirmed;
    tw_frame joined;
} tw_match;

void tw_match_open(tw_match *match, tw_roles players, int maker);
void tw_match_close(tw_match *match);
/* For tw_run_predict. */
tw_source tw_match_source(tw_match *match);

/* False while that player is a whole window ahead of the run. */
bool tw_match_has_room(const tw_match *match, int player);
/* Takes a player's frame for their next tick. Whatever in it belongs to another player or to none, or is not
 * theirs to say, is left out. There must be room. False if memory is short. */
bool tw_match_add(tw_match *match, int player, const tw_frame *frame);

#endif

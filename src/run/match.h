/* A match is a run that several machines share. This is its source of frames. A *final* frame has every
 * player's input for its tick, and is the same on all machines. Beyond the last of those it predicts: the
 * others go on as they were, and this machine's players do what it has sent, at the tick that it *guesses*.
 * It knows nothing of how frames travel. */
#ifndef TW_RUN_MATCH_H
#define TW_RUN_MATCH_H

#include "run/run.h"

/* How many final frames it holds, from the first unconfirmed one on; and how many guesses. */
enum { TW_MATCH_WINDOW = 64 };

/* Zeroed, it is at tick zero. */
typedef struct tw_match {
    tw_frame finals[TW_MATCH_WINDOW];
    uint32_t final_ticks;

    struct {
        uint32_t tick;
        tw_frame frame;
    } guesses[TW_MATCH_WINDOW]; /* A ring, oldest first. */
    uint32_t guesses_settled, guesses_made;

    /* What the run has been given and told. */
    uint64_t given[TW_MATCH_WINDOW];
    uint32_t ticks_read, confirmed;
    tw_frame predicted;
} tw_match;

/* It is then as if zeroed. */
void tw_match_close(tw_match *match);
/* For tw_run_predict. */
tw_source tw_match_source(tw_match *match);

/* False while the final frames are a whole window ahead of the run. */
bool tw_match_has_room(const tw_match *match);
/* Takes the next tick's, which holds the input of the oldest `guesses`. There must be room. False if memory
 * is short. */
bool tw_match_add_final(tw_match *match, const tw_frame *frame, uint32_t guesses);

bool tw_match_can_guess(const tw_match *match);
/* Takes the changes of a frame that has been sent for that tick. If they miss it, they are expected in the
 * first that is still open. False if memory is short. */
bool tw_match_add_guess(tw_match *match, uint32_t tick, const tw_frame *frame);
/* When there is no telling which of them arrived. */
void tw_match_forget_guesses(tw_match *match);

#endif

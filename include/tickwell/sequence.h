/* A sequence plays a table of timed steps, for a countdown, a cut scene or an attack pattern. The table is
 * constant, and the tw_sequence that walks it lives in state.
 *
 *     static const tw_step rows[] = {{READY, .duration = 1}, {GO, .delay = 0.5f, .duration = 1}};
 *     static const tw_step_table countdown = TW_TABLE(rows);
 *
 *     tw_sequence_update(sim, &state->countdown, countdown);
 *     if (tw_sequence_began(&state->countdown, GO)) tw_play(sim, "go.wav"); */
#ifndef TICKWELL_SEQUENCE_H
#define TICKWELL_SEQUENCE_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

typedef struct tw_step {
    int32_t id;     /**< Yours, but not zero, which means that no step is on. */
    float delay;    /**< Seconds from the end of the step before. */
    float duration; /**< Seconds; a step is on for at least one tick. */
} tw_step;

typedef struct tw_step_table {
    const tw_step *rows;
    int count;
} tw_step_table;

/** Zeroed, it is stopped. Read it through the calls below. */
typedef struct tw_sequence {
    struct {
        int32_t row, elapsed, step, step_ticks, step_length, phase;
    } internal;
} tw_sequence;

/** Plays from the beginning, once, starting with the next tw_sequence_update. */
void tw_sequence_start(tw_sequence *sequence);
/** The same, over and over. */
void tw_sequence_loop(tw_sequence *sequence);
void tw_sequence_stop(tw_sequence *sequence);
/** Moves on by one tick. */
void tw_sequence_update(const tw_sim *sim, tw_sequence *sequence, tw_step_table steps);

/** The id of the step that is on, or zero. */
int32_t tw_sequence_step(const tw_sequence *sequence);
/** Whether step `id` came on in the last update. */
bool tw_sequence_began(const tw_sequence *sequence, int32_t id);
/** How far through its duration the step is: above 0 on its first tick, 1 on its last, 0 if none is on. */
float tw_sequence_progress(const tw_sequence *sequence);
bool tw_sequence_running(const tw_sequence *sequence);
/** Whether it played to its end. A stopped or looping sequence is not complete. */
bool tw_sequence_complete(const tw_sequence *sequence);

TW_END_DECLS

#endif

/* The best scores, which are kept in the player's save. */
#ifndef SHOOTER_SCORES_H
#define SHOOTER_SCORES_H

#include <tickwell/tickwell.h>

enum { HIGH_SCORES = 5 };

typedef struct {
    int32_t score, level;
} HighScore;

/** `place` counts from zero, the best. An empty place has no score. */
HighScore high_score(const tw_sim *sim, int place);
void enter_high_score(tw_sim *sim, HighScore entry);

#endif

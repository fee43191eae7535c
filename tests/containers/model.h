/* A game that makes random changes to containers, and the same ones to plain arrays. Both are in its state,
 * so they rewind together. A change that is refused is left out of the arrays. */
#ifndef CONTAINERS_MODEL_H
#define CONTAINERS_MODEL_H

#include "support/support.h"

extern const tw_game model_game;

/* Fails the test unless the two agree. */
void model_compare(const tw_sim *sim);

#endif

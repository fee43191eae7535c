/* --monkey: seeded random device events, most of them on the controls that the game has bound. */
#ifndef TW_LOCAL_MONKEY_H
#define TW_LOCAL_MONKEY_H

#include "local/mapper.h"

/* Feeds one tick's events. It never closes the window, and never makes a pad's chords. */
void tw_monkey_play(tw_random *random, tw_mapper *mapper);

#endif

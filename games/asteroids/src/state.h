/* Everything that the game remembers. */
#ifndef STATE_H
#define STATE_H

#include "world.h"

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

enum { MAX_PARTICLES = 1500 };

/** The steps between two levels. A count's id is its number. */
enum { COUNT_ONE = 1, COUNT_TWO, COUNT_THREE, CHEER };

typedef struct {
    World world;
    tw_rig rigs[MAX_SHIPS]; /* Each as if it had the whole canvas; views.c fits them to their shares. */
    TW_PARTICLES(MAX_PARTICLES) particles;
    tw_menu menu;
    tw_sequence countdown;
    float banner; /* How far the screen's heading has faded in. */
    int32_t best_before;
    bool is_demo;
    bool is_pad_lent; /* The first pad has been given to another player. */
    bool is_pad_new;  /* That was in the last tick. */
    uint8_t unused[5];
} State;

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif

/* A library of the game's own, outside its folder. */
#ifndef PALETTE_H
#define PALETTE_H

#include <tickwell/tickwell.h>

/* Black, red, green and blue, and round again. */
tw_color numbered_color(uint32_t number);

#endif

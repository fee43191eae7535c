/* Seeded scenes that use everything there is to draw, for comparing one renderer with another. */
#ifndef TEST_SCENES_H
#define TEST_SCENES_H

#include "draw/studio.h"

/* A canvas and a window, which differ with the seed. */
studio_desc scene_desc(uint64_t seed);
/* Draws `count` things, and hands over the picture. With `is_wild`, some numbers are huge, tiny or NaN. */
tw_bitmap scene_picture(studio_desc desc, uint64_t seed, int count, bool is_wild);

#endif

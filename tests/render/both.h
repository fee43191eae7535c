/* For a test that holds in both renderers. */
#ifndef TEST_BOTH_H
#define TEST_BOTH_H

#include "draw/studio.h"

/* The two rows of a table of tests. The test reads which it is with IS_GL. */
#define IN_BOTH(name)                        \
    {#name " in software", name}, {          \
#name " in GL", name, NULL, NULL, "" \
    }
#define IS_GL (*cmocka_state != NULL)

/* Draws a scene in each renderer, and holds them to the tolerance that docs/drawing.md states for llvmpipe.
 */
static inline void assert_renderers_agree(studio_desc desc, void (*draw)(studio *room, uint64_t seed),
                                          uint64_t seed) {
    tw_bitmap pictures[2];
    for (int i = 0; i < 2; i++) {
        desc.gl = i == 0;
        studio *room = studio_open(desc);
        draw(room, seed);
        studio_shoot(room);
        pictures[i] = room->picture;
        room->picture = (tw_bitmap){0};
        studio_close(room);
    }
    const int count = pictures[0].width * pictures[0].height;
    int others = 0;
    int painted = 0;
    for (int i = 0; i < count; i++) {
        others += color_distance(pictures[0].pixels[i], pictures[1].pixels[i]) > 4;
        painted += color_distance(pictures[0].pixels[i], pictures[0].pixels[0]) > 4;
    }
    assert_in_range(others, 0, count / 1000);
    assert_in_range(painted, count / 10, count);
    tw_bitmap_destroy(&pictures[1]);
    tw_bitmap_destroy(&pictures[0]);
}

/* From 0 to 1. */
static inline float next_chance(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(*seed >> 40) / (1 << 24);
}

static inline tw_vec2 next_point(uint64_t *seed, float low, float high) {
    const float x = tw_lerp(low, high, next_chance(seed));
    return tw_v2(x, tw_lerp(low, high, next_chance(seed)));
}

static inline tw_color next_color(uint64_t *seed) {
    const tw_vec2 red_green = next_point(seed, 0, 255);
    const tw_vec2 blue_alpha = next_point(seed, 60, 255);
    return TW_RGBA(red_green.x, red_green.y, blue_alpha.x, blue_alpha.y);
}

#endif

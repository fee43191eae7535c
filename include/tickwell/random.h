/* Seeded random numbers. Every simulation has a generator in its state, `tw_rng(sim)`; keep more in your own
 * state, or make one on the stack in `draw` for scenery.
 *
 * Make one call per statement. Compilers evaluate arguments and initialisers in different orders, so
 * `tw_v2(tw_random_float(...), tw_random_float(...))` differs between them: use tw_random_point. */
#ifndef TICKWELL_RANDOM_H
#define TICKWELL_RANDOM_H

#include <tickwell/math.h>

TW_BEGIN_DECLS

/** A zeroed one is valid. */
typedef struct tw_random {
    uint32_t words[2];
} tw_random;

tw_random tw_random_seeded(uint64_t seed);
uint32_t tw_random_bits(tw_random *random);
/** From `low` to `high`, both included, without bias. */
int32_t tw_random_int(tw_random *random, int32_t low, int32_t high);
/** From `low` up to `high`. */
float tw_random_float(tw_random *random, float low, float high);
bool tw_random_chance(tw_random *random, float probability);
float tw_random_angle(tw_random *random);
tw_vec2 tw_random_point(tw_random *random, tw_rect area);
/** Evenly spread over a disc around the origin. */
tw_vec2 tw_random_in_circle(tw_random *random, float radius);
/** Puts `count` items of `size` bytes in any order, each as likely. */
void tw_random_shuffle(tw_random *random, void *items, size_t count, size_t size);

TW_END_DECLS

#endif

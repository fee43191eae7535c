/* Arithmetic on whole numbers that the engine and its modules share. No part of the interface. */
#ifndef TICKWELL_INTERNAL_INTEGERS_H
#define TICKWELL_INTERNAL_INTEGERS_H

#include <stdint.h>

/* The place of the lowest bit that is set. There must be one. */
static inline int tw_lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return __builtin_ctz(bits);
#else
    int place = 0;
    for (; (bits & 1) == 0; bits >>= 1) {
        place++;
    }
    return place;
#endif
}

/* The finaliser of SplitMix64. Recordings and noise depend on its bits. */
static inline uint64_t tw_mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

#endif

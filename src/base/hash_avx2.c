/* A recording hashes all state at every tick, which is the largest cost of most replays. */
#include "base/cpu.h"

#ifdef TW_CPU_SSE2

#include <assert.h>
#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

/* The library's functions have no attribute of their own for this. */
#if defined(__clang__)
#pragma clang attribute push(TW_TARGET_AVX2, apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#define XXH_VECTOR XXH_AVX2
#include "base/xxh3.h"

uint64_t tw_xxh3_avx2(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

#if defined(__clang__)
#pragma clang attribute pop
#endif

#endif

/* xxHash, all inline, so that it can be compiled once for each instruction set. */
#ifndef TW_BASE_XXH3_H
#define TW_BASE_XXH3_H

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Only for a processor that has AVX2. It gives the same hashes, twice as fast. */
uint64_t tw_xxh3_avx2(const void *bytes, size_t size, uint64_t seed);

#endif

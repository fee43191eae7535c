/* xxHash, all inline, so that it can be compiled once for each instruction set. */
#ifndef TW_BASE_XXH3_H
#define TW_BASE_XXH3_H

#include <stdint.h>

/* A processor's own prefetching stops at the end of each page, and a large state is hashed a page at a time.
 */
#define XXH_PREFETCH_DIST 4096
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Only for a processor that has AVX2. It gives the same hashes, twice as fast. */
uint64_t tw_xxh3_avx2(const void *bytes, size_t size, uint64_t seed);

#endif

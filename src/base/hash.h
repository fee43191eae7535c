/* The hash of state and of data files. */
#ifndef TW_BASE_HASH_H
#define TW_BASE_HASH_H

#include <tickwell/core.h>

/* XXH3, 64 bits. To hash several pieces, pass each result as the next seed. */
uint64_t tw_hash(const void *bytes, size_t size, uint64_t seed);

#endif

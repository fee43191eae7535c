#include "base/hash.h"

#include "base/cpu.h"
#include "base/xxh3.h"

uint64_t tw_hash(const void *bytes, size_t size, uint64_t seed) {
#ifdef TW_CPU_SSE2
    if (bytes != NULL && size > XXH3_MIDSIZE_MAX && tw_cpu_has_avx2()) {
        return tw_xxh3_avx2(bytes, size, seed);
    }
#endif
    return XXH3_64bits_withSeed(bytes != NULL ? bytes : "", bytes != NULL ? size : 0, seed);
}

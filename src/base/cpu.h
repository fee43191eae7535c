/* Which vector instructions the build may use, and which this processor has. */
#ifndef TW_BASE_CPU_H
#define TW_BASE_CPU_H

#include <stdbool.h>
#include <stdint.h>

#include <tickwell/internal/compiler.h>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define TW_CPU_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#define TW_CPU_NEON
#elif defined(__wasm_simd128__)
#define TW_CPU_WASM_SIMD
#endif

#if defined(TW_CPU_SSE2) || defined(TW_CPU_NEON) || defined(TW_CPU_WASM_SIMD)
#define TW_CPU_VECTORS
#endif

/* Marks a function that uses AVX2, and so may be called only if tw_cpu_has_avx2. No compiler flag is needed.
 */
#if defined(TW_CPU_SSE2) && defined(__GNUC__)
#define TW_TARGET_AVX2 __attribute__((target("avx2")))
#else
#define TW_TARGET_AVX2
#endif

/* Starts to bring what is `bytes` past an address into the cache. That may be outside any object, which a
 * prefetch allows and a pointer does not. */
static TW_ALWAYS_INLINE void tw_prefetch(const void *address, intptr_t bytes) {
#if defined(__GNUC__)
    __builtin_prefetch((const void *)((intptr_t)address + bytes)); /* NOLINT(performance-no-int-to-ptr) */
#else
    (void)address;
    (void)bytes;
#endif
}

/* True only if the operating system saves the wide registers too. */
bool tw_cpu_has_avx2(void);

#endif

#include "base/cpu.h"

#if defined(TW_CPU_SSE2) && defined(_MSC_VER)
#include <intrin.h>
#endif

bool tw_cpu_has_avx2(void) {
#if defined(TW_CPU_SSE2) && defined(_MSC_VER)
    enum { SAVES_STATE = 1 << 27, WIDE_REGISTERS = 6, AVX2 = 1 << 5 };
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & SAVES_STATE) != 0 && (_xgetbv(0) & WIDE_REGISTERS) == WIDE_REGISTERS &&
           (extended[1] & AVX2) != 0;
#elif defined(TW_CPU_SSE2)
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

#include "base/cpu.h"

#include <stdatomic.h>

#if defined(TW_CPU_SSE2) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(TW_CPU_SSE2)
#include <cpuid.h>
#endif

enum { SAVES_STATE = 1 << 27, WIDE_REGISTERS = 6, AVX2 = 1 << 5 };

static bool ask_for_avx2(void) {
#if defined(TW_CPU_SSE2) && defined(_MSC_VER)
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & SAVES_STATE) != 0 && (_xgetbv(0) & WIDE_REGISTERS) == WIDE_REGISTERS &&
           (extended[1] & AVX2) != 0;
#elif defined(TW_CPU_SSE2)
    /* Not __builtin_cpu_supports, whose table zig's runtime lacks. */
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & SAVES_STATE) == 0) {
        return false;
    }
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & WIDE_REGISTERS) == WIDE_REGISTERS && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
           (ebx & AVX2) != 0;
#else
    return false;
#endif
}

/* Remembered, since asking takes microseconds in a virtual machine. */
bool tw_cpu_has_avx2(void) {
    enum { UNKNOWN, ABSENT, PRESENT };
    static atomic_int known;
    int answer = atomic_load_explicit(&known, memory_order_relaxed);
    if (answer == UNKNOWN) {
        answer = ask_for_avx2() ? PRESENT : ABSENT;
        atomic_store_explicit(&known, answer, memory_order_relaxed);
    }
    return answer == PRESENT;
}

#include "base/cpu.h"
#include "render/soft/kernels.h"

#ifdef TW_CPU_SSE2
#define TW_SIMD_AVX2
#include "render/soft/kernels_simd.h"
#endif

const tw_kernels *tw_avx2_kernels(void) {
#ifdef TW_CPU_SSE2
    static const tw_kernels kernels = TW_SIMD_KERNELS("AVX2");
    return tw_cpu_has_avx2() ? &kernels : NULL;
#else
    return NULL;
#endif
}

#include "render/soft/kernels_simd.h"

const tw_kernels *tw_vector_kernels(void) {
#ifdef TW_LANES
    static const tw_kernels kernels = TW_SIMD_KERNELS("128-bit");
    return &kernels;
#else
    return NULL;
#endif
}

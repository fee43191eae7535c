#include "platform/memcheck.h"

#if defined(__linux__) && defined(__has_include)
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define HAS_MEMCHECK
#endif
#endif

void tw_memcheck_find_unwritten(const void *bytes, void *mask, size_t size) {
    (void)bytes, (void)mask, (void)size;
#ifdef HAS_MEMCHECK
    (void)VALGRIND_GET_VBITS(bytes, mask, size);
#endif
}

void tw_memcheck_require_written(const void *bytes, size_t size) {
    (void)bytes, (void)size;
#ifdef HAS_MEMCHECK
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size);
#endif
}

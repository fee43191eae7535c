/* Asks Valgrind's memcheck about memory, for `tickwell check`. Outside it, or in an engine that was compiled
 * without its header, everything counts as written. */
#ifndef TW_PLATFORM_MEMCHECK_H
#define TW_PLATFORM_MEMCHECK_H

#include <tickwell/core.h>

/* Sets each bit of `mask` whose bit in `bytes` has never been written, and leaves the mask alone if it can't
 * tell. */
void tw_memcheck_find_unwritten(const void *bytes, void *mask, size_t size);
/* Makes it an error, with the memory's origin, if there is such a bit. */
void tw_memcheck_require_written(const void *bytes, size_t size);

#endif

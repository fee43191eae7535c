/* The heap of debug builds: it fences each block, finds misuse, and writes memory.log. */
#ifndef TW_BASE_GUARDED_HEAP_H
#define TW_BASE_GUARDED_HEAP_H

#include <tickwell/core.h>

/* Returns zeroed bytes, or NULL. */
void *tw_guarded_alloc(size_t size, const char *file, int line);
/* Returns the block's true size, or zero if it was not allocated. */
size_t tw_guarded_free(void *block, size_t size, const char *file, int line);

#endif

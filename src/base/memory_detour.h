/* Lets a tool serve some of tw_alloc's blocks itself. They are not counted, fenced or logged. */
#ifndef TW_BASE_MEMORY_DETOUR_H
#define TW_BASE_MEMORY_DETOUR_H

#include <tickwell/core.h>

/* Both are called on any thread. */
typedef struct tw_memory_detour {
    void *(*take)(size_t size);     /* Zeroed bytes, or NULL to leave it to the heap. */
    bool (*give_back)(void *block); /* False if that is none of its own. */
} tw_memory_detour;

/* For good, since its blocks may be freed at any time. */
void tw_memory_set_detour(const tw_memory_detour *detour);

#endif

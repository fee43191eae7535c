/* The part of tw_pool_take that knows nothing of smoothing. */
#ifndef TW_BASE_SLOTS_H
#define TW_BASE_SLOTS_H

#include <tickwell/pool.h>

void *tw_slots_take(tw_slots *slots, int capacity, void *items, size_t item_size, const char *name);

#endif

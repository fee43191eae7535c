/* Finds things by a hash, for a table that keeps the things themselves. It gives the places that were added
 * under that hash, and the caller compares what is there. */
#ifndef TW_BASE_INDEX_H
#define TW_BASE_INDEX_H

#include "base/array.h"

/* Zeroed, it is empty. */
typedef struct tw_index {
    tw_array entries;
    uint32_t count, bucket_count;
} tw_index;

/* Makes room for `count` places in all. */
bool tw_index_reserve(tw_index *index, size_t count);
/* There must be room. */
void tw_index_add(tw_index *index, uint32_t hash, uint32_t place);
/* The next place with that hash, which may be changed, or NULL. `cursor` starts at zero. */
uint32_t *tw_index_next(const tw_index *index, uint32_t hash, uint32_t *cursor);
/* Keeps its room, and takes no time. */
void tw_index_clear(tw_index *index);
void tw_index_free(tw_index *index);

#endif

/* Numbers by id, for a list that is made once and searched often. Its rows are kept in a buffer. */
#ifndef TW_BASE_ID_INDEX_H
#define TW_BASE_ID_INDEX_H

#include "base/buffer.h"

typedef struct tw_id_row {
    uint64_t value;
    tw_id id;
} tw_id_row;

bool tw_id_index_add(tw_buffer *index, tw_id id, uint64_t value);
/* After the last is added, and before any is looked for. */
void tw_id_index_sort(tw_buffer *index);
/* Returns how many rows have that id. They follow each other from `*first`, in order of value. */
size_t tw_id_index_find(const tw_buffer *index, tw_id id, const tw_id_row **first);

#endif

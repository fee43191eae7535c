/* A dictionary's block holds its items as a vector's does, and after them a key and a link for each row, and
 * as many buckets and one more. Its capacity is a power of two. Only the items are ever split. */
#ifndef TW_SIM_CONTAINERS_KEYS_H
#define TW_SIM_CONTAINERS_KEYS_H

#include "sim/containers/heap.h"

/* A bucket and `next` hold one more than a row, or zero at the end of their chain. */
typedef struct tw_key_link {
    /* A key's has TW_KEY_BIT. A hole at either end of a run of holes has the row at the other end, and one
     * inside it has some row of the run. */
    uint32_t hash;
    uint32_t next;
} tw_key_link;

#define TW_KEY_BIT 0x80000000U

static inline uint64_t tw_keys_room(const tw_heap_block *block) {
    return tw_piece_size((uint64_t)block->capacity * block->key_size) +
           tw_piece_size((uint64_t)block->capacity * (sizeof(tw_key_link) + sizeof(uint32_t)) +
                         sizeof(uint32_t));
}

static inline uint8_t *tw_key_at(const tw_heap_block *block, uint32_t row) {
    return tw_heap_body(block) + (size_t)tw_piece_size((uint64_t)block->capacity * block->item_size) +
           (size_t)row * block->key_size;
}

static inline tw_key_link *tw_key_links(const tw_heap_block *block) {
    return (void *)(tw_key_at(block, 0) + (size_t)tw_piece_size((uint64_t)block->capacity * block->key_size));
}

static inline bool tw_row_is_hole(const tw_heap_block *block, uint32_t row) {
    return block->form == TW_FORM_DICTIONARY && tw_key_links(block)[row].hash < TW_KEY_BIT;
}

/* The row after that hole, and after as many more as it knows of. */
static inline uint32_t tw_row_after_holes(const tw_heap_block *block, uint32_t row) {
    const uint32_t other_end = tw_key_links(block)[row].hash;
    return (other_end > row ? other_end : row) + 1;
}

/* A key here is its bytes, or with text keys its text. */
uint32_t tw_key_hash(tw_bytes key);
bool tw_keys_find(const tw_sim *sim, const tw_heap_block *block, tw_bytes key, uint32_t hash, uint32_t *row);
/* Adds a row for a key that it does not have, and returns its item. `block` is as for tw_rows_reserve. */
uint8_t *tw_keys_add(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, tw_heap_block *block, tw_bytes key,
                     uint32_t hash);
void tw_keys_remove(tw_sim *sim, tw_heap_block *block, uint32_t row);
void tw_keys_clear(tw_sim *sim, tw_heap_block *block);

/* Fills in all that follows the items, from the keys and links of its rows. Those may lie in the same block,
 * as long as they are not before their new places. */
void tw_keys_fill(tw_heap_block *block, const uint8_t *keys, const tw_key_link *links);
/* The same from another block with as many rows. */
void tw_keys_copy(tw_heap_block *block, const tw_heap_block *source);
/* Zeroes the rows that were removed in this tick, and closes the holes if they are many. */
void tw_keys_settle(tw_sim *sim, tw_heap_block *block);

#endif

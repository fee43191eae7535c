#include "sim/containers/keys.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"

static uint32_t *bucket_for(const tw_heap_block *block, uint32_t hash) {
    return (uint32_t *)(tw_key_links(block) + block->capacity) + (hash & (block->capacity - 1));
}

/* The start of the chain of the rows that were removed in this tick. */
static uint32_t *last_removed(const tw_heap_block *block) {
    return (uint32_t *)(tw_key_links(block) + block->capacity) + block->capacity;
}

uint32_t tw_key_hash(tw_bytes key) {
    return (uint32_t)tw_hash(key.bytes, key.size, 0) | TW_KEY_BIT;
}

static bool has_key(const tw_sim *sim, const tw_heap_block *block, uint32_t row, tw_bytes key) {
    tw_bytes own = {tw_key_at(block, row), block->key_size};
    if ((block->flags & TW_BLOCK_TEXT_KEYS) != 0) {
        own = tw_string_bytes(sim, *(const tw_string *)(const void *)own.bytes);
    }
    return own.size == key.size && (key.size == 0 || memcmp(own.bytes, key.bytes, key.size) == 0);
}

bool tw_keys_find(const tw_sim *sim, const tw_heap_block *block, tw_bytes key, uint32_t hash, uint32_t *row) {
    const tw_key_link *links = tw_key_links(block);
    for (uint32_t next = *bucket_for(block, hash); next != 0; next = links[next - 1].next) {
        if (links[next - 1].hash == hash && has_key(sim, block, next - 1, key)) {
            *row = next - 1;
            return true;
        }
    }
    return false;
}

static void link_row(tw_heap_block *block, uint32_t row, uint32_t hash) {
    uint32_t *bucket = bucket_for(block, hash);
    tw_key_links(block)[row] = (tw_key_link){hash, *bucket};
    *bucket = row + 1;
}

uint8_t *tw_keys_add(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, tw_heap_block *block, tw_bytes key,
                     uint32_t hash) {
    const char *call = "tw_dictionary_put";
    tw_string text = {0};
    if (shape.has_text_keys && key.size > 0) {
        const tw_heap_block *copy = tw_heap_warn_if_refused(sim, tw_string_make(sim, key.size, 0), call);
        if (copy == NULL) {
            return NULL;
        }
        memcpy(tw_heap_body(copy), key.bytes, key.size);
        text = (tw_string){tw_heap_name_of(copy), copy->rows};
    }
    const uint32_t row = block != NULL ? block->rows : 0;
    block = tw_rows_reserve(sim, name, shape, block, row + 1, call);
    if (block == NULL) {
        return NULL;
    }
    tw_rows_resize(sim, block, row + 1);
    memcpy(tw_key_at(block, row), shape.has_text_keys ? (const void *)&text : key.bytes, block->key_size);
    link_row(block, row, hash);
    return tw_heap_row(sim, block, row);
}

/* The key and the item stay until the tick ends, so that a loop can go on using the one that it removed. */
void tw_keys_remove(tw_sim *sim, tw_heap_block *block, uint32_t row) {
    tw_key_link *links = tw_key_links(block);
    uint32_t *next = bucket_for(block, links[row].hash);
    while (*next != row + 1) {
        TW_ASSERT(*next != 0, "a row is missing from its chain");
        next = &links[*next - 1].next;
    }
    *next = links[row].next;
    const uint32_t first = row > 0 && tw_row_is_hole(block, row - 1) ? links[row - 1].hash : row;
    const uint32_t last = row + 1 < block->rows && tw_row_is_hole(block, row + 1) ? links[row + 1].hash : row;
    links[row] = (tw_key_link){last, *last_removed(block)};
    links[first].hash = last;
    links[last].hash = first;
    *last_removed(block) = row + 1;
    block->holes++;
    tw_heap_unsettle(sim, block);
}

void tw_keys_clear(tw_sim *sim, tw_heap_block *block) {
    tw_key_link *links = tw_key_links(block);
    for (uint32_t row = 0; row < block->rows; row++) {
        *bucket_for(block, links[row].hash) = 0;
        links[row] = (tw_key_link){0};
    }
    memset(tw_key_at(block, 0), 0, (size_t)block->rows * block->key_size);
    block->holes = *last_removed(block) = 0;
    tw_rows_resize(sim, block, 0);
}

void tw_keys_fill(tw_heap_block *block, const uint8_t *keys, const tw_key_link *links) {
    tw_key_link *own_links = tw_key_links(block);
    uint8_t *keys_end = tw_key_at(block, block->rows);
    uint8_t *links_end = (uint8_t *)(own_links + block->rows);
    memmove(tw_key_at(block, 0), keys, (size_t)block->rows * block->key_size);
    memmove(own_links, links, block->rows * sizeof *links);
    memset(keys_end, 0, (size_t)((uint8_t *)own_links - keys_end));
    memset(links_end, 0, (size_t)((uint8_t *)block + tw_heap_room(block) - links_end));
    for (uint32_t row = 0; row < block->rows; row++) {
        if (!tw_row_is_hole(block, row)) {
            link_row(block, row, own_links[row].hash);
        }
    }
}

void tw_keys_copy(tw_heap_block *block, const tw_heap_block *source) {
    tw_keys_fill(block, tw_key_at(source, 0), tw_key_links(source));
    *last_removed(block) = *last_removed(source);
}

static void close_holes(tw_sim *sim, tw_heap_block *block) {
    tw_key_link *links = tw_key_links(block);
    uint32_t count = 0;
    for (uint32_t row = 0; row < block->rows; row++) {
        *bucket_for(block, links[row].hash) = 0;
        if (!tw_row_is_hole(block, row)) {
            tw_rows_move(sim, block, count, row, 1);
            memmove(tw_key_at(block, count), tw_key_at(block, row), block->key_size);
            links[count++] = links[row];
        }
    }
    memset(tw_key_at(block, count), 0, (size_t)block->holes * block->key_size);
    memset(links + count, 0, block->holes * sizeof *links);
    block->holes = 0;
    tw_rows_resize(sim, block, count);
    for (uint32_t row = 0; row < count; row++) {
        link_row(block, row, links[row].hash);
    }
}

void tw_keys_settle(tw_sim *sim, tw_heap_block *block) {
    tw_key_link *links = tw_key_links(block);
    while (*last_removed(block) != 0) {
        const uint32_t row = *last_removed(block) - 1;
        *last_removed(block) = links[row].next;
        links[row].next = 0;
        memset(tw_key_at(block, row), 0, block->key_size);
        memset(tw_heap_row(sim, block, row), 0, block->item_size);
    }
    if (block->holes > block->rows / 4) {
        close_holes(sim, block);
    }
}

/* A row of bytes that grows at its end without moving what has been handed out. When its memory is full it
 * goes on in a larger block, at the same offset, and leaves the earlier pieces where they are. Offsets and
 * the limit therefore don't depend on how it grew. */
#ifndef TW_BASE_REGION_H
#define TW_BASE_REGION_H

#include <tickwell/core.h>

/* Pieces start at multiples of this. */
enum { TW_PIECE_ALIGNMENT = 16 };

typedef struct tw_region_block {
    uint8_t *bytes;
    uint32_t capacity;
    uint32_t end; /* It holds the offsets from the end of the block before it up to this. */
} tw_region_block;

/* Zeroed but for `limit`, it is empty. */
typedef struct tw_region {
    uint32_t limit;
    uint32_t size;
    tw_region_block newest;
    tw_region_block outgrown[24]; /* Each is at least twice the one before. */
    int outgrown_count;
} tw_region;

static inline uint64_t tw_piece_size(uint64_t size) {
    return (size + TW_PIECE_ALIGNMENT - 1) / TW_PIECE_ALIGNMENT * TW_PIECE_ALIGNMENT;
}

/* Whether a piece of this size is within the limit. */
bool tw_region_fits(const tw_region *region, size_t size);
/* Makes room for that piece. False past the limit, and if memory is short. */
bool tw_region_reserve(tw_region *region, size_t size);
/* A zeroed piece at the offset `size`, or NULL where tw_region_reserve fails. */
void *tw_region_take(tw_region *region, size_t size);
/* Releases everything from that offset on. */
void tw_region_cut(tw_region *region, uint32_t size);
void tw_region_free(tw_region *region);

static inline void *tw_region_at(const tw_region *region, uint32_t offset) {
    for (int i = 0; i < region->outgrown_count; i++) {
        if (offset < region->outgrown[i].end) {
            return region->outgrown[i].bytes + offset;
        }
    }
    return region->newest.bytes + offset;
}

/* False unless all `size` bytes are in the region. */
bool tw_region_find(const tw_region *region, const void *start, size_t size, uint32_t *offset);

/* All of it in one row, to be read before the next change. No piece moves. */
const uint8_t *tw_region_read(const tw_region *region);
/* Moves every piece into one row, which it returns. */
uint8_t *tw_region_join(tw_region *region);
/* Replaces the contents. A tw_region_reserve_all of that size must have succeeded. */
void tw_region_load(tw_region *region, const uint8_t *bytes, uint32_t size);
/* Makes room for `size` bytes in all. */
bool tw_region_reserve_all(tw_region *region, uint32_t size);

#endif

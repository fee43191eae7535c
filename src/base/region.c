#include "base/region.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

enum { LEAST_CAPACITY = 1024 };

bool tw_region_fits(const tw_region *region, size_t size) {
    return size <= region->limit && region->size + tw_piece_size(size) <= region->limit;
}

bool tw_region_reserve_all(tw_region *region, uint32_t size) {
    if (size <= region->newest.capacity && region->newest.bytes != NULL) {
        return true;
    }
    uint64_t capacity = region->newest.bytes != NULL ? 2 * (uint64_t)region->newest.capacity : LEAST_CAPACITY;
    capacity = capacity < region->limit ? capacity : region->limit;
    capacity = capacity > size ? capacity : size;
    uint8_t *bytes = region->outgrown_count < TW_COUNT(region->outgrown) ? tw_alloc((size_t)capacity) : NULL;
    if (bytes == NULL) {
        return false;
    }
    if (region->newest.bytes != NULL) {
        region->newest.end = region->size;
        region->outgrown[region->outgrown_count++] = region->newest;
    }
    region->newest = (tw_region_block){bytes, (uint32_t)capacity};
    return true;
}

bool tw_region_reserve(tw_region *region, size_t size) {
    return tw_region_fits(region, size) &&
           tw_region_reserve_all(region, region->size + (uint32_t)tw_piece_size(size));
}

void *tw_region_take(tw_region *region, size_t size) {
    if (!tw_region_reserve(region, size)) {
        return NULL;
    }
    uint8_t *piece = region->newest.bytes + region->size;
    region->size += (uint32_t)tw_piece_size(size);
    return memset(piece, 0, (size_t)tw_piece_size(size));
}

void tw_region_cut(tw_region *region, uint32_t size) {
    TW_ASSERT(size <= region->size, "a cut can't lengthen a region");
    region->size = size;
    for (int i = 0; i < region->outgrown_count; i++) {
        region->outgrown[i].end = region->outgrown[i].end < size ? region->outgrown[i].end : size;
    }
}

bool tw_region_find(const tw_region *region, const void *start, size_t size, uint32_t *offset) {
    uint32_t first = 0;
    for (int i = 0; i <= region->outgrown_count; i++) {
        const bool is_newest = i == region->outgrown_count;
        const uint32_t end = is_newest ? region->size : region->outgrown[i].end;
        const uintptr_t at =
            (uintptr_t)start - (uintptr_t)(is_newest ? region->newest : region->outgrown[i]).bytes;
        if (at >= first && at <= end && size <= end - at) {
            *offset = (uint32_t)at;
            return true;
        }
        first = end;
    }
    return false;
}

/* The newest block has room for the earlier pieces too, which nothing else uses. */
const uint8_t *tw_region_read(const tw_region *region) {
    uint32_t first = 0;
    for (int i = 0; i < region->outgrown_count; i++) {
        const tw_region_block *block = &region->outgrown[i];
        TW_ASSERT(first <= block->end && block->end <= block->capacity, "the blocks' ends are out of order");
        memcpy(region->newest.bytes + first, block->bytes + first, block->end - first);
        first = block->end;
    }
    return region->newest.bytes;
}

uint8_t *tw_region_join(tw_region *region) {
    tw_region_read(region);
    while (region->outgrown_count > 0) {
        const tw_region_block *block = &region->outgrown[--region->outgrown_count];
        tw_free(block->bytes, block->capacity);
    }
    return region->newest.bytes;
}

void tw_region_load(tw_region *region, const uint8_t *bytes, uint32_t size) {
    TW_ASSERT(size <= region->newest.capacity, "no room was reserved");
    tw_region_cut(region, 0);
    uint8_t *row = tw_region_join(region);
    if (size > 0) {
        memcpy(row, bytes, size);
    }
    region->size = size;
}

void tw_region_free(tw_region *region) {
    tw_region_load(region, NULL, 0);
    tw_free(region->newest.bytes, region->newest.capacity);
    region->newest = (tw_region_block){0};
}

#include "sim/library/allocator.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/integers.h>

enum { GRAIN = 16, TAG_SIZE = 8, IS_FREE = 1 };

/* It starts TAG_SIZE before a multiple of GRAIN, which is where its memory starts. */
typedef struct Block {
    uint32_t size_before;    /* Zero for the first. */
    uint32_t size;           /* A multiple of GRAIN, with its tag; plus IS_FREE. */
    uint32_t next, previous; /* In its list, while it is free. */
} Block;

typedef struct List {
    int level, index;
} List;

static Block *block_at(const tw_allocator *allocator, uint32_t place) {
    return (Block *)(void *)((uint8_t *)allocator + place);
}

static uint8_t *memory_at(tw_allocator *allocator, uint32_t place) {
    return (uint8_t *)allocator + place + TAG_SIZE;
}

static uint32_t place_of(const tw_allocator *allocator, const void *memory) {
    return (uint32_t)((uintptr_t)memory - (uintptr_t)allocator) - TAG_SIZE;
}

static uint32_t size_for(size_t wanted) {
    return (uint32_t)(wanted + TAG_SIZE + GRAIN - 1) / GRAIN * GRAIN;
}

/* A double holds any such value exactly, and its exponent is the answer. */
static int highest_bit(uint32_t value) {
    const double real = value;
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return (int)(bits >> 52) - 1023;
}

/* Level zero has a list for each size; each after it splits a power of two evenly. */
static List list_of(uint32_t size) {
    const uint32_t grains = size / GRAIN;
    if (grains < TW_LISTS_PER_LEVEL) {
        return (List){0, (int)grains};
    }
    const int level = highest_bit(grains / TW_LISTS_PER_LEVEL) + 1;
    return (List){level, (int)(grains >> (level - 1)) - TW_LISTS_PER_LEVEL};
}

static void set_size(tw_allocator *allocator, uint32_t place, uint32_t size) {
    block_at(allocator, place)->size = size;
    if (place + size == allocator->end) {
        allocator->last_size = size;
    } else {
        block_at(allocator, place + size)->size_before = size;
    }
}

static void enlist(tw_allocator *allocator, uint32_t place) {
    Block *block = block_at(allocator, place);
    const List list = list_of(block->size);
    uint32_t *first = &allocator->lists[list.level][list.index];
    block->size |= IS_FREE;
    block->next = *first;
    block->previous = 0;
    if (*first != 0) {
        block_at(allocator, *first)->previous = place;
    }
    *first = place;
    allocator->lists_in_use[list.level] |= (uint16_t)(1U << list.index);
    allocator->levels_in_use |= 1U << list.level;
}

/* Returns its size. */
static uint32_t unlist(tw_allocator *allocator, uint32_t place) {
    Block *block = block_at(allocator, place);
    TW_ASSERT(block->size & IS_FREE, "the library heap is damaged; was a block written past its end?");
    block->size -= IS_FREE;
    const List list = list_of(block->size);
    uint32_t *first = &allocator->lists[list.level][list.index];
    *(block->previous != 0 ? &block_at(allocator, block->previous)->next : first) = block->next;
    if (block->next != 0) {
        block_at(allocator, block->next)->previous = block->previous;
    }
    if (*first == 0) {
        allocator->lists_in_use[list.level] &= (uint16_t) ~(1U << list.index);
    }
    if (allocator->lists_in_use[list.level] == 0) {
        allocator->levels_in_use &= ~(1U << list.level);
    }
    return block->size;
}

static bool is_free(const tw_allocator *allocator, uint32_t place) {
    return place < allocator->end && (block_at(allocator, place)->size & IS_FREE) != 0;
}

static void release(tw_allocator *allocator, uint32_t place) {
    Block *block = block_at(allocator, place);
    uint32_t size = block->size;
    /* A tag that is swallowed must not pass for a block's any more. */
    block->size = 0;
    if (is_free(allocator, place + size)) {
        Block *after = block_at(allocator, place + size);
        size += unlist(allocator, place + size);
        after->size = 0;
    }
    if (block->size_before != 0 && is_free(allocator, place - block->size_before)) {
        place -= block->size_before;
        size += unlist(allocator, place);
    }
    if (place + size == allocator->end) {
        allocator->end = place;
        allocator->last_size = block_at(allocator, place)->size_before;
    } else {
        set_size(allocator, place, size);
        enlist(allocator, place);
    }
}

static void trim(tw_allocator *allocator, uint32_t place, uint32_t size) {
    const uint32_t spare = block_at(allocator, place)->size - size;
    if (spare > 0) {
        set_size(allocator, place, size);
        set_size(allocator, place + size, spare);
        release(allocator, place + size);
    }
}

/* The first of its own list if that will do, and else the first of the next list that has any. Zero if none.
 */
static uint32_t find_free(const tw_allocator *allocator, uint32_t size) {
    const List own = list_of(size);
    const uint32_t first = allocator->lists[own.level][own.index];
    if (first != 0 && block_at(allocator, first)->size >= size) {
        return first;
    }
    int level = own.level;
    uint32_t lists = allocator->lists_in_use[level] & (UINT32_MAX << (own.index + 1));
    if (lists == 0) {
        const uint32_t levels = allocator->levels_in_use & (UINT32_MAX << (level + 1));
        if (levels == 0) {
            return 0;
        }
        level = tw_lowest_bit(levels);
        lists = allocator->lists_in_use[level];
    }
    return allocator->lists[level][tw_lowest_bit(lists)];
}

void tw_allocator_open(tw_allocator *allocator, uint32_t header_size) {
    allocator->end = size_for(header_size) - TAG_SIZE;
}

/* No larger than anything that may_grow allows, and small enough for the sums here. */
static size_t clamped(size_t size) {
    return size < TW_ALLOCATOR_LIMIT ? size : TW_ALLOCATOR_LIMIT;
}

void *tw_allocator_take(tw_allocator *allocator, size_t size, tw_may_grow *may_grow) {
    const uint32_t needed = size_for(clamped(size));
    uint32_t place = find_free(allocator, needed);
    if (place != 0) {
        unlist(allocator, place);
        trim(allocator, place, needed);
    } else if (may_grow(allocator->end + needed)) {
        place = allocator->end;
        allocator->end += needed;
        block_at(allocator, place)->size_before = allocator->last_size;
        set_size(allocator, place, needed);
    } else {
        return NULL;
    }
    return memset(memory_at(allocator, place), 0, needed - TAG_SIZE);
}

/* Where it stands, into the free block or the end that follows it. */
static bool extend(tw_allocator *allocator, uint32_t place, uint32_t size, tw_may_grow *may_grow) {
    const uint32_t after = place + block_at(allocator, place)->size;
    if (after == allocator->end && may_grow(place + size)) {
        allocator->end = place + size;
        set_size(allocator, place, size);
        return true;
    }
    if (is_free(allocator, after) && after + block_at(allocator, after)->size >= place + size) {
        set_size(allocator, place, after - place + unlist(allocator, after));
        return true;
    }
    return false;
}

void *tw_allocator_resize(tw_allocator *allocator, void *memory, size_t size, tw_may_grow *may_grow) {
    const uint32_t place = place_of(allocator, memory);
    const uint32_t old = block_at(allocator, place)->size;
    const uint32_t needed = size_for(clamped(size));
    if (needed <= old || extend(allocator, place, needed, may_grow)) {
        trim(allocator, place, needed);
        /* Also what is left over of a smaller block, which it may gain again. */
        const size_t kept = size < old - TAG_SIZE ? size : old - TAG_SIZE;
        memset((uint8_t *)memory + kept, 0, needed - TAG_SIZE - kept);
        return memory;
    }
    void *moved = tw_allocator_take(allocator, size, may_grow);
    if (moved != NULL) {
        memcpy(moved, memory, old - TAG_SIZE);
        release(allocator, place);
    }
    return moved;
}

void tw_allocator_release(tw_allocator *allocator, void *memory) {
    release(allocator, place_of(allocator, memory));
}

bool tw_allocator_holds(const tw_allocator *allocator, const void *memory) {
    const uintptr_t offset = (uintptr_t)memory - (uintptr_t)allocator;
    if (offset < sizeof *allocator || offset >= allocator->end || offset % GRAIN != 0) {
        return false;
    }
    const uint32_t place = place_of(allocator, memory);
    const uint32_t size = block_at(allocator, place)->size;
    if (size == 0 || size % GRAIN != 0 || size > allocator->end - place) {
        return false;
    }
    return size == (place + size == allocator->end ? allocator->last_size
                                                   : block_at(allocator, place + size)->size_before);
}

/* An allocator that lies wholly inside the bytes that it hands out, so that a copy of those is a copy of it.
 * Free blocks are joined with their neighbours and listed by size in two levels, as in TLSF, so that each
 * call takes constant time. Places are offsets from the allocator's own start, which must be a multiple
 * of 16. */
#ifndef TW_SIM_LIBRARY_ALLOCATOR_H
#define TW_SIM_LIBRARY_ALLOCATOR_H

#include <tickwell/core.h>

enum { TW_ALLOCATOR_LIMIT = 1 << 30, TW_SIZE_LEVELS = 24, TW_LISTS_PER_LEVEL = 16 };

typedef struct tw_allocator {
    uint32_t end;       /* Of the last block, which is never a free one. */
    uint32_t last_size; /* Of that block, or zero. */
    uint32_t levels_in_use;
    uint16_t lists_in_use[TW_SIZE_LEVELS];
    uint32_t lists[TW_SIZE_LEVELS][TW_LISTS_PER_LEVEL];
} tw_allocator;

/* Asked before `end` goes up to that. */
typedef bool tw_may_grow(uint32_t end);

/* The first `header_size` bytes, which start with the allocator, must be zero, and are left to the caller. */
void tw_allocator_open(tw_allocator *allocator, uint32_t header_size);
/* Zeroed, since what lay there could depend on a future that was rewound. NULL if it may not grow. */
void *tw_allocator_take(tw_allocator *allocator, size_t size, tw_may_grow *may_grow);
/* Zeroes what it gains. NULL, with no change, if it may not grow. */
void *tw_allocator_resize(tw_allocator *allocator, void *memory, size_t size, tw_may_grow *may_grow);
void tw_allocator_release(tw_allocator *allocator, void *memory);
/* Whether that was taken and not released, as far as the bytes around it can tell. */
bool tw_allocator_holds(const tw_allocator *allocator, const void *memory);

#endif

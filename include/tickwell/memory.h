/* Memory outside the simulation: the heap, and arenas. What `update` keeps belongs in state; see sim.h.
 *
 * A debug build lists every allocation and release in memory.log, and reports a double free, a wrong size,
 * a write before or after a block, and leaks. */
#ifndef TICKWELL_MEMORY_H
#define TICKWELL_MEMORY_H

#include <tickwell/core.h>
#include <tickwell/internal/macros.h>

TW_BEGIN_DECLS

/** Returns `size` zeroed bytes, aligned for any standard type, or NULL. */
#define tw_alloc(size) tw_alloc_at((size), TW_HERE)

/** Moves a block, which may be NULL, to a new size and zeroes what it gains. On failure returns NULL and
 * leaves the block as it was. */
#define tw_resize(block, size, new_size) tw_resize_at((block), (size), (new_size), TW_HERE)

/** `size` is what was asked for. A NULL block is ignored. */
#define tw_free(block, size) tw_free_at((block), (size), TW_HERE)

typedef struct tw_memory_use {
    uint64_t allocations; /**< Made since the program started. */
    size_t bytes;         /**< Held now. */
    size_t peak_bytes;
} tw_memory_use;

/** Counted in every build, over all threads. */
tw_memory_use tw_memory_used(void);

/** Hands out pieces of one block that you own: `tw_arena arena = {block, size}`. To release everything
 * taken since some moment, set `used` back to what it was then. */
typedef struct tw_arena {
    void *block;
    size_t size;
    size_t used;
} tw_arena;

/** Returns `size` zeroed bytes at a multiple of 16 from the block's start, or NULL if they don't fit. */
void *tw_arena_take(tw_arena *arena, size_t size);

TW_END_DECLS

#endif

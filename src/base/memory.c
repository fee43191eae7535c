#include <tickwell/memory.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <tickwell/debug.h>

#include "base/guarded_heap.h"
#include "base/memory_detour.h"

static struct {
    _Atomic uint64_t allocations;
    atomic_size_t bytes;
    atomic_size_t peak_bytes;
    atomic_bool refused;
} use;

static void count_taken(size_t size) {
    atomic_fetch_add_explicit(&use.allocations, 1, memory_order_relaxed);
    size_t bytes = atomic_fetch_add_explicit(&use.bytes, size, memory_order_relaxed) + size;
    size_t peak = atomic_load_explicit(&use.peak_bytes, memory_order_relaxed);
    while (bytes > peak && !atomic_compare_exchange_weak(&use.peak_bytes, &peak, bytes)) {
    }
}

static _Atomic(const tw_memory_detour *) present_detour;

void tw_memory_set_detour(const tw_memory_detour *detour) {
    present_detour = detour;
}

void *tw_alloc_at(size_t size, const char *file, int line) {
    const tw_memory_detour *detour = present_detour;
    void *block = detour != NULL ? detour->take(size) : NULL;
    if (block != NULL) {
        return block;
    }
#ifdef TW_DEBUG
    block = tw_guarded_alloc(size, file != NULL ? file : "?", line);
#else
    (void)file;
    (void)line;
    block = calloc(1, size > 0 ? size : 1);
#endif
    if (block != NULL) {
        count_taken(size);
    }
    /* Some callers can only go on without, as for a glyph. One that asks again each frame is told of once. */
    if (!atomic_exchange_explicit(&use.refused, block == NULL, memory_order_relaxed) && block == NULL) {
        tw_warn("the system refused %zu bytes of memory", size);
    }
    return block;
}

void tw_free_at(void *block, size_t size, const char *file, int line) {
    const tw_memory_detour *detour = present_detour;
    if (block == NULL || (detour != NULL && detour->give_back(block))) {
        return;
    }
#ifdef TW_DEBUG
    size = tw_guarded_free(block, size, file != NULL ? file : "?", line);
#else
    (void)file;
    (void)line;
    free(block);
#endif
    atomic_fetch_sub_explicit(&use.bytes, size, memory_order_relaxed);
}

void *tw_resize_at(void *block, size_t size, size_t new_size, const char *file, int line) {
    void *moved = tw_alloc_at(new_size, file, line);
    if (moved != NULL && block != NULL) {
        memcpy(moved, block, size < new_size ? size : new_size);
        tw_free_at(block, size, file, line);
    }
    return moved;
}

tw_memory_use tw_memory_used(void) {
    return (tw_memory_use){atomic_load(&use.allocations), atomic_load(&use.bytes),
                           atomic_load(&use.peak_bytes)};
}

void *tw_arena_take(tw_arena *arena, size_t size) {
    size_t start = (arena->used + 15) / 16 * 16;
    if (arena->block == NULL || start > arena->size || size > arena->size - start) {
        return NULL;
    }
    arena->used = start + size;
    return memset((uint8_t *)arena->block + start, 0, size);
}

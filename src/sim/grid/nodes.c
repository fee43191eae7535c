/* Nodes of one size are cut from *slabs*. Those are listed by address, which is how tw_smooth gets from a
 * cell to its chunk. */
#include "sim/grid/nodes.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/array.h"
#include "base/cpu.h"
#include "base/spin_lock.h"

enum { SLAB_BYTES = 1 << 17, CACHE_LINE = 64, LEAST_SPARE_BYTES = 1 << 24 };

_Static_assert(sizeof(tw_node_header) <= TW_GRID_NODE_SIZE, "a node's contents would overlap its header");

typedef struct tw_slab {
    struct tw_slab *previous, *next; /* Among those of its size that have room. */
    tw_node_header *first_free;
    uint8_t *nodes;
    size_t bytes;
    uint32_t units;
    uint32_t capacity, used;
    uint32_t touched; /* The rest have never been handed out. */
} Slab;

static struct {
    atomic_flag lock;
    Slab *with_room[TW_MAX_CELL_SIZE + 1];
    tw_array slabs;
    size_t slab_count;
    size_t busy_bytes, spare_bytes; /* Of the slabs that have nodes in use, and of the others. */
    size_t users;
} supply = {ATOMIC_FLAG_INIT};

static size_t stride_of(uint32_t units) {
    return TW_GRID_NODE_SIZE + tw_contents_size(units);
}

static size_t slabs_up_to(const void *address) {
    Slab *const *slabs = supply.slabs.items;
    size_t low = 0;
    for (size_t high = supply.slab_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)slabs[middle] <= (uintptr_t)address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void list(Slab *slab) {
    slab->previous = NULL;
    slab->next = supply.with_room[slab->units];
    if (slab->next != NULL) {
        slab->next->previous = slab;
    }
    supply.with_room[slab->units] = slab;
}

static void unlist(const Slab *slab) {
    *(slab->previous != NULL ? &slab->previous->next : &supply.with_room[slab->units]) = slab->next;
    if (slab->next != NULL) {
        slab->next->previous = slab->previous;
    }
}

static Slab *add_slab(uint32_t units) {
    const size_t capacity = SLAB_BYTES / stride_of(units) + 1;
    const size_t bytes = sizeof(Slab) + CACHE_LINE + capacity * stride_of(units);
    Slab *slab =
        tw_array_reserve(&supply.slabs, supply.slab_count + 1, sizeof(Slab *)) ? tw_alloc(bytes) : NULL;
    if (slab == NULL) {
        return NULL;
    }
    uint8_t *room = (uint8_t *)(slab + 1);
    *slab = (Slab){.nodes = room + CACHE_LINE - (uintptr_t)room % CACHE_LINE,
                   .bytes = bytes,
                   .units = units,
                   .capacity = (uint32_t)capacity};
    Slab **slabs = supply.slabs.items;
    const size_t index = slabs_up_to(slab);
    memmove((void *)&slabs[index + 1], (void *)&slabs[index], (supply.slab_count++ - index) * sizeof(Slab *));
    slabs[index] = slab;
    supply.spare_bytes += bytes;
    list(slab);
    return slab;
}

static void free_slab(Slab *slab) {
    TW_ASSERT(slab->used == 0, "a slab is freed with nodes in use");
    Slab **slabs = supply.slabs.items;
    const size_t index = slabs_up_to(slab) - 1;
    memmove((void *)&slabs[index], (void *)&slabs[index + 1], (--supply.slab_count - index) * sizeof(Slab *));
    supply.spare_bytes -= slab->bytes;
    unlist(slab);
    tw_free(slab, slab->bytes);
}

/* A tick that rewrites a whole world needs as much again. Past that, half of what is spare goes at once, so
 * that the search for it is rare. */
static void trim(void) {
    const bool is_unused = supply.users == 0 && supply.busy_bytes == 0;
    const size_t most = is_unused ? 0 : LEAST_SPARE_BYTES + supply.busy_bytes;
    if (supply.spare_bytes <= most && !is_unused) {
        return;
    }
    for (size_t index = supply.slab_count; index > 0 && supply.spare_bytes > most / 2; index--) {
        Slab *slab = ((Slab **)supply.slabs.items)[index - 1];
        if (slab->used == 0) {
            free_slab(slab);
        }
    }
    if (is_unused) {
        tw_array_free(&supply.slabs);
    }
}

static tw_node_header *take_from(Slab *slab) {
    tw_node_header *header = slab->first_free;
    if (header != NULL) {
        slab->first_free = header->next_free;
        tw_prefetch(slab->first_free, 0);
    } else {
        header = (tw_node_header *)(void *)(slab->nodes + slab->touched++ * stride_of(slab->units));
    }
    if (slab->used++ == 0) {
        supply.spare_bytes -= slab->bytes;
        supply.busy_bytes += slab->bytes;
    }
    if (slab->used == slab->capacity) {
        unlist(slab);
    }
    return header;
}

tw_grid_node *tw_grid_node_take(uint32_t units) {
    TW_ASSERT(units <= TW_MAX_CELL_SIZE, "no node is that large");
    tw_spin_lock(&supply.lock);
    Slab *slab = supply.with_room[units] != NULL ? supply.with_room[units] : add_slab(units);
    tw_node_header *header = slab != NULL ? take_from(slab) : NULL;
    tw_spin_unlock(&supply.lock);
    if (header == NULL) {
        return NULL;
    }
    header->node = (tw_grid_node){.cell_size = units};
    header->hash = 0;
    header->writer = UINT32_MAX;
    header->slab = slab;
    atomic_store_explicit(&header->references, 1, memory_order_relaxed);
    atomic_store_explicit(&header->clean_of, 0, memory_order_relaxed);
    return &header->node;
}

void tw_grid_node_give_back(tw_grid_node *node) {
    tw_node_header *header = tw_header_of(node);
    Slab *slab = header->slab;
    tw_spin_lock(&supply.lock);
    header->next_free = slab->first_free;
    slab->first_free = header;
    if (slab->used-- == slab->capacity) {
        list(slab);
    }
    if (slab->used == 0) {
        supply.busy_bytes -= slab->bytes;
        supply.spare_bytes += slab->bytes;
        trim();
    }
    tw_spin_unlock(&supply.lock);
}

tw_grid_node *tw_chunk_at_address(const void *start, size_t size) {
    tw_grid_node *chunk = NULL;
    tw_spin_lock(&supply.lock);
    const size_t count = slabs_up_to(start);
    const Slab *slab = count > 0 ? ((Slab **)supply.slabs.items)[count - 1] : NULL;
    if (slab != NULL && slab->units > 0) {
        const size_t stride = stride_of(slab->units);
        const uintptr_t at = (uintptr_t)start - (uintptr_t)slab->nodes;
        if (at / stride < slab->touched && at % stride >= TW_GRID_NODE_SIZE && size <= stride - at % stride) {
            chunk = (tw_grid_node *)(void *)(slab->nodes + at / stride * stride);
        }
    }
    tw_spin_unlock(&supply.lock);
    return chunk;
}

void tw_grid_nodes_join(void) {
    tw_spin_lock(&supply.lock);
    supply.users++;
    tw_spin_unlock(&supply.lock);
}

void tw_grid_nodes_leave(void) {
    tw_spin_lock(&supply.lock);
    supply.users--;
    trim();
    tw_spin_unlock(&supply.lock);
}

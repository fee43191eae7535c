/* What the macros of grid.h expand to. A grid is a tree whose leaves are chunks; src/sim/grid/tree.h says how
 * trees are shared. Reaching the chunk that was used last is inline. No part of the interface. */
#ifndef TICKWELL_INTERNAL_GRID_TREE_H
#define TICKWELL_INTERNAL_GRID_TREE_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

/* With the first, a grid is aligned as an int is, whatever the width of a pointer, and brings no padding. The
 * other two are for a pointer that threads may race to set, in C and C++ alike. */
#ifdef __GNUC__
#define TW_GRID_TYPE_ONLY __attribute__((packed))
#define TW_LOAD_WHOLE(pointer) __atomic_load_n(&(pointer), __ATOMIC_RELAXED)
#define TW_STORE_WHOLE(pointer, value) __atomic_store_n(&(pointer), (value), __ATOMIC_RELAXED)
#else
#define TW_GRID_TYPE_ONLY
#define TW_LOAD_WHOLE(pointer) (pointer)
#define TW_STORE_WHOLE(pointer, value) ((pointer) = (value))
#endif

#define TW_CELL_OF(grid) __typeof__(*(grid)->item)
#define TW_CELLS_TO_READ(grid, bytes) ((const TW_CELL_OF(grid) *)(bytes))
#define TW_CELLS_TO_EDIT(grid, bytes) ((TW_CELL_OF(grid) *)(bytes))
/* Two arguments: its head, and the size of a cell. An error here means that a cell is too large. */
#define TW_GRID_OF(grid) \
    &(grid)->internal,   \
        (uint32_t)sizeof(char[sizeof *(grid)->item <= TW_MAX_CELL_SIZE ? (int)sizeof *(grid)->item : -1])

enum {
    TW_CHUNK_SHIFT = 5,
    TW_BRANCH_SHIFT = 2,    /* A branch has four children each way. More would make a lone write dearer. */
    TW_GRID_NODE_SIZE = 64, /* Its children or its cells start this far into a node. */
    TW_MAX_CELL_SIZE = 1024
};

/* What state holds of a grid. It names one only if all of it equals the head in that slot's entry. */
typedef struct tw_grid_head {
    uint32_t mark; /* A constant, by which the collector finds it among bytes of unknown types. */
    uint32_t slot;
    uint32_t serial; /* Counts the grids that the simulation has made. */
    uint32_t unused;
} tw_grid_head;

/* How each node of a tree starts. */
typedef struct tw_grid_node {
    uint32_t x, y;  /* Of its first cell. */
    uint32_t shift; /* Each child is 1 << shift cells wide. Zero in a chunk. */
    uint32_t cell_size;
    uint64_t stamp; /* If it is the entry's, the node may be written as it is. */
} tw_grid_node;

typedef struct tw_grid_entry {
    tw_grid_head head;
    uint64_t stamp;
    tw_grid_node *root;
    tw_grid_node *last_chunk; /* Or NULL. Readers on several threads may set it at once. */
    uint32_t cell_size;       /* Zero in a free slot. */
    uint32_t chunk_count;
} tw_grid_entry;

/* A tw_sim starts with one. */
typedef struct tw_grid_table {
    tw_grid_entry *entries;
    uint32_t count;
} tw_grid_table;

typedef struct tw_chunk_cursor {
    int32_t x, y;
    bool has_begun;
} tw_chunk_cursor;

/* A chunk of zeroes, for the largest cells. */
const void *tw_grid_blank(void);
/* The cells of the chunk that has that cell, or else those zeroes. */
const void *tw_grid_look_up(tw_grid_entry *entry, int32_t x, int32_t y);
/* Those cells, made ready for writing; or NULL. A head that names no grid gets a new one. */
void *tw_grid_open(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y);
void tw_grid_remove(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y);
void tw_grid_release(tw_sim *sim, tw_grid_head *head);
bool tw_grid_duplicate(tw_sim *sim, tw_grid_head *to, uint32_t cell_size, const tw_grid_head *from);
int32_t tw_grid_count(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size);
uint64_t tw_grid_hash_at(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, int32_t x,
                         int32_t y);
bool tw_grid_next(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, tw_chunk_cursor *cursor);

/* NULL unless the head names a grid with cells of that size. */
static inline tw_grid_entry *tw_grid_entry_of(const tw_sim *sim, const tw_grid_head *head,
                                              uint32_t cell_size) {
    const tw_grid_table *table = (const tw_grid_table *)(const void *)sim;
    if (head->slot >= table->count) {
        return NULL;
    }
    tw_grid_entry *entry = &table->entries[head->slot];
    return entry->head.serial == head->serial && entry->head.mark == head->mark &&
                   entry->cell_size == cell_size
               ? entry
               : NULL;
}

static inline void *tw_grid_contents(tw_grid_node *node) {
    return (char *)node + TW_GRID_NODE_SIZE;
}

/* Counts row by row through a square that is 1 << bits each way. */
static inline uint32_t tw_grid_index(uint32_t x, uint32_t y, int bits) {
    const uint32_t mask = (1U << bits) - 1;
    return (y & mask) << bits | (x & mask);
}

static inline bool tw_chunk_has(const tw_grid_node *chunk, uint32_t x, uint32_t y) {
    return chunk != NULL && ((x ^ chunk->x) | (y ^ chunk->y)) < 1U << TW_CHUNK_SHIFT;
}

static inline tw_grid_node *tw_grid_last_chunk(const tw_grid_entry *entry) {
    return entry != NULL ? TW_LOAD_WHOLE(entry->last_chunk) : NULL;
}

static inline size_t tw_cell_offset(uint32_t cell_size, int32_t x, int32_t y) {
    return (size_t)tw_grid_index((uint32_t)x, (uint32_t)y, TW_CHUNK_SHIFT) * cell_size;
}

static inline void *tw_grid_cell_in(void *cells, uint32_t cell_size, int32_t x, int32_t y) {
    return (char *)cells + tw_cell_offset(cell_size, x, y);
}

static inline const void *tw_grid_read(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size,
                                       int32_t x, int32_t y) {
    tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    tw_grid_node *chunk = tw_grid_last_chunk(entry);
    const void *cells = tw_chunk_has(chunk, (uint32_t)x, (uint32_t)y) ? tw_grid_contents(chunk)
                                                                      : tw_grid_look_up(entry, x, y);
    return (const char *)cells + tw_cell_offset(cell_size, x, y);
}

static inline void *tw_grid_write(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y) {
    const tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    tw_grid_node *chunk = tw_grid_last_chunk(entry);
    if (tw_chunk_has(chunk, (uint32_t)x, (uint32_t)y) && chunk->stamp == entry->stamp) {
        return tw_grid_cell_in(tw_grid_contents(chunk), cell_size, x, y);
    }
    void *cells = tw_grid_open(sim, head, cell_size, x, y);
    return cells != NULL ? tw_grid_cell_in(cells, cell_size, x, y) : NULL;
}

TW_END_DECLS

#endif

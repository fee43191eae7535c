/* Memory for the nodes of trees. Nodes pass between simulations and snapshots, on any thread, so the process
 * has one supply of them. It keeps some that were given back, so that steady ticks allocate nothing. */
#ifndef TW_SIM_GRID_NODES_H
#define TW_SIM_GRID_NODES_H

#include <stdatomic.h>

#include <tickwell/grid.h>

typedef struct tw_node_header {
    tw_grid_node node;
    uint64_t hash; /* Zero until it is known. */
    struct tw_slab *slab;
    struct tw_node_header *next_free;
    uint32_t chunk_count;
    uint32_t writer; /* The slot of the grid that last opened it. */
    atomic_uint references;
    atomic_uint clean_of; /* A bit for each tw_name_kind of which it is known to hold no mark. */
} tw_node_header;

static inline tw_node_header *tw_header_of(tw_grid_node *node) {
    return (tw_node_header *)node;
}

/* A node's contents are a whole number of these, up to TW_MAX_CELL_SIZE. With zero, they are a branch's. */
enum { TW_NODE_UNIT = TW_CHUNK_CELLS, TW_BRANCH_CHILDREN = 1 << (2 * TW_BRANCH_SHIFT) };

static inline size_t tw_contents_size(uint32_t units) {
    return units > 0 ? (size_t)units * TW_NODE_UNIT : TW_BRANCH_CHILDREN * sizeof(tw_grid_node *);
}

/* It has one reference, `units` as its cell_size, and contents that are not set. NULL if memory is short. */
tw_grid_node *tw_grid_node_take(uint32_t units);
void tw_grid_node_give_back(tw_grid_node *node);
/* The chunk whose cells hold all those bytes, or NULL. */
tw_grid_node *tw_chunk_at_address(const void *start, size_t size);

/* Each simulation with grids is a user. With no user and no node left, all memory is freed. */
void tw_grid_nodes_join(void);
void tw_grid_nodes_leave(void);

#endif

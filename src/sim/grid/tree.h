/* One grid's chunks, as a tree. A branch exists only where the tree forks, so its shape depends on nothing
 * but which chunks there are.
 *
 * Nodes count their references, so a copy of a tree is one more reference to its root. To write to a chunk,
 * the nodes on the way to it are first *opened*: each that is shared is replaced by a copy, and all get the
 * writer's *stamp*, by which the next write knows that it has nothing to do. Stamps rise, and none is used
 * twice in a process. A node with a stamp below `open_from` is *sealed*: no pointer that may write to it is
 * left, so what is learnt about it can be kept. Every function accepts an empty tree, which is NULL. */
#ifndef TW_SIM_GRID_TREE_H
#define TW_SIM_GRID_TREE_H

#include "sim/grid/hooks.h"
#include "sim/grid/nodes.h"

uint64_t tw_new_stamp(void);

tw_grid_node *tw_tree_retain(tw_grid_node *root);
void tw_tree_release(tw_grid_node *root);

/* The chunk that has that cell, or NULL. */
tw_grid_node *tw_tree_find(tw_grid_node *root, uint32_t x, uint32_t y);
/* Opens the chunk that has that cell, or adds a zeroed one. NULL if memory is short. */
tw_grid_node *tw_tree_open(tw_grid_node **root, uint32_t cell_size, uint32_t x, uint32_t y, uint64_t stamp);
/* False if memory is short. */
bool tw_tree_remove(tw_grid_node **root, uint32_t x, uint32_t y, uint64_t stamp);

tw_grid_node *tw_tree_first(tw_grid_node *root);
/* The chunk after the one that has, or would have, that cell. */
tw_grid_node *tw_tree_next(tw_grid_node *root, uint32_t x, uint32_t y);
/* There must be more than `n`. */
tw_grid_node *tw_tree_nth(tw_grid_node *root, uint32_t n);

/* The sum of its chunks' hashes. A tree must be sealed and hashed before another thread may see it. */
uint64_t tw_tree_hash(tw_grid_node *root, uint64_t open_from);
/* As tw_grids_visit_cells. Returns whether any mark was seen. */
bool tw_tree_visit(tw_grid_node *root, uint64_t open_from, tw_name_kind kind, tw_cell_visitor *visit,
                   void *user);
size_t tw_tree_bytes_only_in(tw_grid_node *root, tw_grid_node *other);

#endif

/* Grids for code that has no C type for their cells: the inspector, slots and live conversion. It also has
 * the functions of internal/grid_tree.h, which all take a head and a cell size:
 *
 *     for (tw_chunk_cursor at = {0}; tw_grid_next(sim, &head, cell_size, &at);) {
 *         const void *cells = tw_grid_read(sim, &head, cell_size, at.x, at.y);   TW_CHUNK_CELLS of them
 *         void *room = tw_grid_open(other, &new_head, new_size, at.x, at.y);     zeroed, or NULL
 *     }
 *
 * All of them work during a tick and between ticks. Put a new head in state before the next tick begins, or
 * its grid may be collected. */
#ifndef TW_SIM_GRID_TOOLS_H
#define TW_SIM_GRID_TOOLS_H

#include <tickwell/asset.h>
#include <tickwell/grid.h>

/* Zero if the head names no grid. One that does has a `slot` that no other grid of its simulation has. */
uint32_t tw_grid_cell_size(const tw_sim *sim, const tw_grid_head *head);
/* Of its chunks' cells and places. Zero if it has none. */
uint64_t tw_grid_hash(const tw_sim *sim, const tw_grid_head *head);
/* The first cell of the chunk that tw_grid_next comes to after `n` others, found without visiting those.
 * False past the last. */
bool tw_grid_nth(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, uint32_t n, int32_t *x,
                 int32_t *y);

/* Finds the next head in `bytes` that names a grid, at any alignment. The search starts at `*at`, which is
 * left at the head's first byte, so add one before the next call. */
bool tw_grid_find_head(const tw_sim *sim, tw_bytes bytes, size_t *at, tw_grid_head *head);

/* Makes a new grid in `to`, which shares its chunks with one of `from`, and sets `to_head`. That is zeroed if
 * `from_head` names none. False past the limits, or if memory is short. */
bool tw_grid_share(tw_sim *to, tw_grid_head *to_head, const tw_sim *from, const tw_grid_head *from_head);
/* Replaces all the grids of `to` with those of `from`, under the same heads. False if memory is short. */
bool tw_grid_share_all(tw_sim *to, const tw_sim *from);
/* Empties a grid and gives it cells of another size, under the same head. */
void tw_grid_retype(tw_sim *sim, const tw_grid_head *head, uint32_t cell_size);

#endif

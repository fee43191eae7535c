/* A grid holds a big world in state: one cell for each pair of 32-bit coordinates, negative ones too. A tick
 * costs only what it changes, however large the world is. docs/worlds.md has more.
 *
 *     typedef struct { TW_GRID(Tile) tiles; } State;
 *
 *     tw_grid_set(sim, &state->tiles, x, y, (Tile){.kind = ROCK});
 *     if (tw_grid_get(sim, &state->tiles, x, y + 1)->kind == AIR) ...
 *
 * Zeroed, a grid is empty, and every cell reads as zero. Memory is taken a *chunk* at a time, which is a
 * square of TW_CHUNK_SIDE cells each way, at the first write to it. Zeroing or releasing whatever holds a
 * grid gives that back a little later. Assigning one grid to another makes a second name for the same cells.
 *
 * A pointer to cells lasts until the tick ends, or until that grid is cleared, copied or loses the chunk.
 * The first write to a chunk in a tick moves it, so a pointer that was got for reading before that still
 * shows the cells as the tick found them. The macros evaluate `grid` more than once. */
#ifndef TICKWELL_GRID_H
#define TICKWELL_GRID_H

#include <tickwell/internal/grid_tree.h>

TW_BEGIN_DECLS

/** A member of a struct in state. A cell has at most 1,024 bytes. */
#define TW_GRID(Cell)                 \
    union {                           \
        tw_grid_head internal;        \
        Cell *item TW_GRID_TYPE_ONLY; \
    }

/** A const pointer to the cell, never NULL. In `draw`, pass tw_sim_of(gfx). */
#define tw_grid_get(sim, grid, x, y) TW_CELLS_TO_READ(grid, tw_grid_read((sim), TW_GRID_OF(grid), (x), (y)))
/** A pointer through which to change the cell. NULL, with a warning, once all grids together have 1 GiB of
 * chunks, or if there would be more than 16,384 grids. */
#define tw_grid_edit(sim, grid, x, y) TW_CELLS_TO_EDIT(grid, tw_grid_write((sim), TW_GRID_OF(grid), (x), (y)))
/** A statement that stores a value in the cell, unless tw_grid_edit would give NULL. */
#define tw_grid_set(sim, grid, x, y, ...)                                \
    do {                                                                 \
        const TW_CELL_OF(grid) tw_new_cell = __VA_ARGS__;                \
        TW_CELL_OF(grid) *tw_old_cell = tw_grid_edit((sim), grid, x, y); \
        if (tw_old_cell != NULL) {                                       \
            *tw_old_cell = tw_new_cell;                                  \
        }                                                                \
    } while (0)

/** Empties it at once. */
#define tw_grid_clear(sim, grid) tw_grid_release((sim), &(grid)->internal)
/** Gives `to` the cells of `from`, which it then changes on its own. They share each chunk until one of them
 * writes to it, so this takes no time. False, with a warning, past the limits, where a copy counts in full.
 */
#define tw_grid_copy(sim, to, from) \
    ((void)sizeof((to)->item == (from)->item), tw_grid_duplicate((sim), TW_GRID_OF(to), &(from)->internal))

/* Whole chunks, for loops over many cells. Any cell's coordinates name the chunk that it is in. */

enum { TW_CHUNK_SIDE = 1 << TW_CHUNK_SHIFT, TW_CHUNK_CELLS = TW_CHUNK_SIDE * TW_CHUNK_SIDE };

/** The first coordinate of the chunk that has this one. */
static inline int32_t tw_chunk_start(int32_t coordinate) {
    return coordinate - (int32_t)((uint32_t)coordinate % TW_CHUNK_SIDE);
}

/** As tw_grid_get and tw_grid_edit, but for the chunk's first cell. The others follow it, row by row. */
#define tw_grid_get_chunk(sim, grid, x, y) tw_grid_get(sim, grid, tw_chunk_start(x), tw_chunk_start(y))
#define tw_grid_edit_chunk(sim, grid, x, y) tw_grid_edit(sim, grid, tw_chunk_start(x), tw_chunk_start(y))
/** Its cells read as zero again, and take no memory. */
#define tw_grid_remove_chunk(sim, grid, x, y) tw_grid_remove((sim), TW_GRID_OF(grid), (x), (y))
#define tw_grid_chunk_count(sim, grid) tw_grid_count((sim), TW_GRID_OF(grid))

/** A 64-bit hash of the chunk's cells and place, which is zero only if there is no such chunk. It is worked
 * out once for each change. Keep it with a picture of the chunk, and `draw` knows when to make a new one. */
#define tw_grid_chunk_hash(sim, grid, x, y) tw_grid_hash_at((sim), TW_GRID_OF(grid), (x), (y))

/** Visits the chunks that exist, in an order that depends only on where they are. `name.x` and `name.y` are
 * the coordinates of each one's first cell. The loop may change the grid. */
#define TW_GRID_EACH_CHUNK(name, sim, grid) \
    for (tw_chunk_cursor name = {0, 0, false}; tw_grid_next((sim), TW_GRID_OF(grid), &name);)

TW_END_DECLS

#endif

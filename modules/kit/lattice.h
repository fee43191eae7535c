/* Every kind of map is a lattice with two axes, u and v. On an orthogonal or isometric map they are the
 * cells' x and y. On a staggered or hexagonal one they slant, so that each neighbour is the same offset from
 * any cell. The diamonds of a staggered map are then squares, and a hexagon is a square that also has sides
 * toward two of its corners. */
#ifndef TW_KIT_LATTICE_H
#define TW_KIT_LATTICE_H

#include <stdlib.h>

#include <tickwell/navigation.h>

typedef struct tw_lattice_offset {
    int32_t u, v;
} tw_lattice_offset;

enum { TW_SIDES = 4, TW_HEXAGON_SIDES = 6, TW_DIRECTIONS = 8 };

/* The four sides, a hexagon's other two, and the rest. Direction `i ^ 1` is the opposite of `i`. */
static const tw_lattice_offset TW_STEPS[TW_DIRECTIONS] = {{1, 0},  {-1, 0}, {0, 1}, {0, -1},
                                                          {1, -1}, {-1, 1}, {1, 1}, {-1, -1}};

/* The two sides that a diagonal passes between. */
static inline int tw_side_along_u(int diagonal) {
    return diagonal & 1;
}
static inline int tw_side_along_v(int diagonal) {
    return 2 + (TW_STEPS[diagonal].v < 0);
}

static inline int tw_lattice_sides(const tw_lattice *lattice) {
    return lattice->is_hexagonal ? TW_HEXAGON_SIDES : TW_SIDES;
}

static inline int64_t tw_lattice_cell_count(const tw_lattice *lattice) {
    return (int64_t)lattice->area.width * lattice->area.height;
}

/* Of a cell that is in the area. */
static inline size_t tw_lattice_index(const tw_lattice *lattice, tw_cell cell) {
    return (size_t)(cell.y - lattice->area.y) * (size_t)lattice->area.width +
           (size_t)(cell.x - lattice->area.x);
}

/* It has no cells if the description is wrong, which is reported as a misuse of `call`. */
tw_lattice tw_lattice_of(const char *call, const tw_nav_desc *nav);
/* Whether an array of `capacity` has room for every cell. If not, that is a misuse of `call`. */
bool tw_lattice_fits(const char *call, const tw_lattice *lattice, int capacity);

bool tw_lattice_wrap(const tw_lattice *lattice, tw_cell *cell);
/* Brings a cell into the area if it wraps, and says whether it is then inside. */
static inline bool tw_lattice_locate(const tw_lattice *lattice, tw_cell *cell) {
    return ((uint32_t)cell->x - (uint32_t)lattice->area.x < (uint32_t)lattice->area.width &&
            (uint32_t)cell->y - (uint32_t)lattice->area.y < (uint32_t)lattice->area.height) ||
           tw_lattice_wrap(lattice, cell);
}

tw_cell tw_lattice_move_staggered(const tw_lattice *lattice, tw_cell cell, tw_lattice_offset offset);
/* It does not wrap. */
static inline tw_cell tw_lattice_move(const tw_lattice *lattice, tw_cell cell, tw_lattice_offset offset) {
    return lattice->is_staggered ? tw_lattice_move_staggered(lattice, cell, offset)
                                 : (tw_cell){(int32_t)((uint32_t)cell.x + (uint32_t)offset.u),
                                             (int32_t)((uint32_t)cell.y + (uint32_t)offset.v)};
}

/* Straight from one cell to another, up to 2^29 cells each way. */
tw_lattice_offset tw_lattice_between(const tw_lattice *lattice, tw_cell from, tw_cell to);
/* The same for cells in the area, by the shorter way round. Swapping the cells gives just the opposite. */
tw_lattice_offset tw_lattice_shortest(const tw_lattice *lattice, tw_cell from, tw_cell to);

static inline int32_t tw_hexagon_steps(tw_lattice_offset offset) {
    return tw_max_int(tw_max_int(abs(offset.u), abs(offset.v)), abs(offset.u + offset.v));
}

tw_placement tw_placement_of(const tw_nav_desc *nav, const tw_lattice *lattice);
tw_cell tw_placement_cell_at(const tw_placement *placement, tw_vec2 point);
tw_vec2 tw_placement_center(const tw_placement *placement, tw_cell cell);

#endif

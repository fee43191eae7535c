/* Shadowcasting, in exact fractions. The cells round the eye form wedges: four on squares, and six on
 * hexagons. A wedge is scanned outward a row at a time, with a list of the beams that nothing has stopped
 * yet. A line of sight is the same scan, with a beam that starts only as wide as its target, so the two
 * agree. */
#include <tickwell/internal/warnings.h>
#include <tickwell/sight.h>

#include "nav_cells.h"

/* Between two beams is a shadow at least a cell wide, so a row has fewer beams than this. */
enum { MOST_BEAMS = TW_MAX_SIGHT_RADIUS + 3, LONGEST_LINE = 1 << 16 };

/* Columns for each row. `under` is positive. */
typedef struct slope {
    int32_t over, under;
} slope;

typedef struct beam {
    slope low, high;
} beam;

/* The cell in a row and a column is that many times `out`, and that many times `across`, from the eye. */
typedef struct wedge {
    tw_lattice_offset out, across;
} wedge;

static const wedge SQUARE_WEDGES[] = {
    {{1, 0}, {0, 1}}, {{-1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{0, -1}, {1, 0}}};
static const wedge HEXAGON_WEDGES[] = {{{1, 0}, {-1, 1}},  {{0, 1}, {-1, 0}}, {{-1, 1}, {0, -1}},
                                       {{-1, 0}, {1, -1}}, {{0, -1}, {1, 0}}, {{1, -1}, {0, 1}}};

typedef struct scan {
    tw_nav_cells cells;
    tw_cell eye;
    wedge wedge;
    tw_sight *sight; /* If NULL, only the target is looked for. */
    tw_lattice_offset target;
    bool sees_target;
    beam beams[2][MOST_BEAMS]; /* Those that leave the even rows, and the odd. */
    int counts[2];
} scan;

static bool is_less(slope a, slope b) {
    return (int64_t)a.over * b.under < (int64_t)b.over * a.under;
}

static beam overlap(beam a, beam b) {
    return (beam){is_less(a.low, b.low) ? b.low : a.low, is_less(a.high, b.high) ? a.high : b.high};
}

static bool has_width(beam light) {
    return is_less(light.low, light.high);
}

/* A square casts the shadow of its whole outline, and a hexagon that of its width along the row. */
static beam shadow_of(const scan *all, int32_t row, int32_t column) {
    const int32_t depth = all->cells.lattice.is_hexagonal ? 0 : 1;
    return (beam){{2 * column - 1, 2 * row + (column > 0 ? depth : -depth)},
                  {2 * column + 1, 2 * row + (column < 0 ? depth : -depth)}};
}

static int32_t first_column(const scan *all, int32_t row) {
    return all->cells.lattice.is_hexagonal ? 0 : -row;
}

static tw_lattice_offset offset_of(const scan *all, int32_t row, int32_t column) {
    return (tw_lattice_offset){row * all->wedge.out.u + column * all->wedge.across.u,
                               row * all->wedge.out.v + column * all->wedge.across.v};
}

static bool is_within(const tw_sight *sight, tw_lattice_offset offset) {
    const int64_t radius = tw_min_int(sight->radius, TW_MAX_SIGHT_RADIUS);
    return sight->internal.lattice.is_hexagonal
               ? tw_hexagon_steps(offset) <= radius
               : radius >= 0 &&
                     (int64_t)offset.u * offset.u + (int64_t)offset.v * offset.v <= radius * (radius + 1);
}

static void reveal(scan *all, tw_lattice_offset offset) {
    if (all->sight == NULL) {
        all->sees_target = all->sees_target || (offset.u == all->target.u && offset.v == all->target.v);
    } else if (is_within(all->sight, offset)) {
        const int bit = offset.u + TW_MAX_SIGHT_RADIUS;
        all->sight->internal.seen[offset.v + TW_MAX_SIGHT_RADIUS][bit / 32] |= 1U << bit % 32;
    }
}

/* Lets light through a row, where it shows the cells whose middles it covers or touches. */
static void pass(scan *all, int32_t row, beam light) {
    if (!has_width(light)) {
        return;
    }
    TW_ASSERT(all->counts[row % 2] < MOST_BEAMS, "a row has more beams than it has room for shadows");
    all->beams[row % 2][all->counts[row % 2]++] = light;
    for (int32_t column = (int32_t)((int64_t)light.low.over * row / light.low.under);
         !is_less(light.high, (slope){column, row}); column++) {
        if (!is_less((slope){column, row}, light.low)) {
            reveal(all, offset_of(all, row, column));
        }
    }
}

static void shine_on_row(scan *all, int32_t row, beam light) {
    const int32_t first = (int32_t)((int64_t)light.low.over * row / light.low.under) - 1;
    const int32_t last = tw_min_int((int32_t)((int64_t)light.high.over * row / light.high.under) + 1, row);
    beam rest = light;
    for (int32_t column = tw_max_int(first, first_column(all, row)); column <= last; column++) {
        const beam shadow = shadow_of(all, row, column);
        const tw_lattice_offset offset = offset_of(all, row, column);
        if (has_width(overlap(shadow, light)) &&
            tw_nav_cells_hide(&all->cells, tw_lattice_move(&all->cells.lattice, all->eye, offset))) {
            reveal(all, offset);
            pass(all, row, (beam){rest.low, shadow.low});
            rest.low = shadow.high;
        }
    }
    pass(all, row, rest);
}

static void scan_wedge(scan *all, int32_t rows, beam light) {
    all->beams[0][0] = overlap(light, (beam){{first_column(all, 1), 1}, {1, 1}});
    all->counts[0] = 1;
    for (int32_t row = 1; row <= rows && all->counts[1 - row % 2] > 0; row++) {
        all->counts[row % 2] = 0;
        for (int i = 0; i < all->counts[1 - row % 2]; i++) {
            shine_on_row(all, row, all->beams[1 - row % 2][i]);
        }
    }
}

/* False if the eye is outside the area. */
static bool begin(scan *all, const char *call, const tw_nav_desc *nav, tw_cell eye, tw_sight *sight) {
    tw_nav_cells_open(&all->cells, call, nav);
    all->eye = eye;
    all->sight = sight;
    all->sees_target = false;
    return tw_lattice_locate(&all->cells.lattice, &all->eye);
}

static wedge wedge_at(const scan *all, int index) {
    return all->cells.lattice.is_hexagonal ? HEXAGON_WEDGES[index] : SQUARE_WEDGES[index];
}

static int32_t cross(tw_lattice_offset a, tw_lattice_offset b) {
    return a.u * b.v - a.v * b.u;
}

bool tw_can_see(const tw_nav_desc *nav, tw_cell from, tw_cell to) {
    scan all;
    const tw_lattice *lattice = &all.cells.lattice;
    if (!begin(&all, __func__, nav, from, NULL) || !tw_lattice_locate(lattice, &to)) {
        return false;
    }
    all.target = tw_lattice_shortest(lattice, all.eye, to);
    if (abs(all.target.u) > LONGEST_LINE || abs(all.target.v) > LONGEST_LINE) {
        TW_WARN_ONCE("nothing is seen from more than %d cells away", LONGEST_LINE);
        return false;
    }
    all.sees_target = all.target.u == 0 && all.target.v == 0;
    /* A cell on the edge of a wedge is in two. */
    for (int i = 0; i < tw_lattice_sides(lattice) && !all.sees_target; i++) {
        all.wedge = wedge_at(&all, i);
        const int32_t sign = cross(all.wedge.out, all.wedge.across);
        const int32_t row = cross(all.target, all.wedge.across) * sign;
        const int32_t column = cross(all.wedge.out, all.target) * sign;
        if (row > 0 && column >= first_column(&all, row) && column <= row) {
            scan_wedge(&all, row, shadow_of(&all, row, column));
        }
    }
    return all.sees_target;
}

tw_sight tw_look(const tw_nav_desc *nav, tw_cell eye, int radius) {
    tw_sight sight = {.eye = eye, .radius = tw_clamp_int(radius, 0, TW_MAX_SIGHT_RADIUS)};
    if (radius < 0) {
        TW_MISUSE(__func__, "the radius is %d; it must not be negative", radius);
    } else if (radius > TW_MAX_SIGHT_RADIUS) {
        TW_WARN_ONCE("a field of view reaches %d cells, not %d; tw_can_see goes farther", TW_MAX_SIGHT_RADIUS,
                     radius);
    }
    scan all;
    if (begin(&all, __func__, nav, eye, &sight)) {
        sight.internal.lattice = all.cells.lattice;
        reveal(&all, (tw_lattice_offset){0, 0});
        for (int i = 0; i < tw_lattice_sides(&all.cells.lattice); i++) {
            all.wedge = wedge_at(&all, i);
            scan_wedge(&all, sight.radius, (beam){{-1, 1}, {1, 1}});
        }
    }
    return sight;
}

bool tw_sees(const tw_sight *sight, tw_cell cell) {
    const tw_lattice *lattice = &sight->internal.lattice;
    tw_cell eye = sight->eye;
    if (!tw_lattice_locate(lattice, &cell) || !tw_lattice_locate(lattice, &eye)) {
        return false;
    }
    const tw_lattice_offset offset = tw_lattice_shortest(lattice, eye, cell);
    const int bit = offset.u + TW_MAX_SIGHT_RADIUS;
    return is_within(sight, offset) &&
           (sight->internal.seen[offset.v + TW_MAX_SIGHT_RADIUS][bit / 32] >> bit % 32 & 1) != 0;
}

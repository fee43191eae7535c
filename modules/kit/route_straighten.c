/* Replaces runs of a route's steps with straight lines. */
#include <tickwell/internal/warnings.h>

#include "movement_blocks.h"
#include "nav_cells.h"

/* Lengths are in these parts of a cell. */
enum { WHOLE = 256, HALF = WHOLE / 2, LONGEST_LINE = 1 << 16 };

typedef struct walker {
    tw_nav_cells cells;
    /* How near, along each axis, a line may not come to the middle of a cell that it must avoid. */
    int64_t reach_u, reach_v;
} walker;

/* Whether all the cells that the walker passes over are open, and cost no more than `dearest`. */
static bool is_clear(walker *who, tw_cell from, tw_cell to, int dearest) {
    const tw_lattice_offset line = tw_lattice_between(&who->cells.lattice, from, to);
    /* Mirrored so that it runs toward larger u and v. */
    const int64_t across = abs(line.u);
    const int64_t down = abs(line.v);
    if (across > LONGEST_LINE || down > LONGEST_LINE) {
        return false;
    }
    const int64_t scale = down > 0 ? down : 1;
    const int64_t margin = (who->reach_v - 1) / WHOLE;
    for (int64_t v = -margin; v <= down + margin; v++) {
        /* The part of the line that is within reach of this row, in units of 1 / (WHOLE * scale) of it. */
        const int64_t begin = v * WHOLE > who->reach_v ? v * WHOLE - who->reach_v : 0;
        const int64_t end = (down - v) * WHOLE > who->reach_v ? v * WHOLE + who->reach_v : scale * WHOLE;
        const int64_t first = tw_divide_down(begin * across - who->reach_u * scale, WHOLE * scale) + 1;
        const int64_t last = tw_divide_down(end * across + who->reach_u * scale - 1, WHOLE * scale);
        for (int64_t u = first; u <= last; u++) {
            const tw_lattice_offset offset = {(int32_t)(line.u < 0 ? -u : u), (int32_t)(line.v < 0 ? -v : v)};
            const int cost =
                tw_nav_cells_cost(&who->cells, tw_lattice_move(&who->cells.lattice, from, offset));
            if ((u != 0 || v != 0) && (cost == TW_BLOCKED || cost > dearest)) {
                return false;
            }
        }
    }
    return true;
}

static bool can_skip_to(walker *who, tw_cell from, const tw_cell *steps, int last) {
    int cheapest = UINT8_MAX;
    for (int i = 0; i <= last; i++) {
        cheapest = tw_min_int(cheapest, tw_nav_cells_cost(&who->cells, steps[i]));
    }
    return is_clear(who, from, steps[last], cheapest);
}

/* Doubles the stride and then halves it, since trying each step would take the square of a line's length. */
static int farthest_step(walker *who, tw_cell from, const tw_cell *steps, int count) {
    int good = 0;
    int bad = count;
    while (good + 1 < bad) {
        const int trial =
            bad == count ? good + tw_min_int(good + 1, count - 1 - good) : good + (bad - good) / 2;
        *(can_skip_to(who, from, steps, trial) ? &good : &bad) = trial;
    }
    return good;
}

static int64_t reach_along(const tw_lattice *lattice, tw_vec2 inverse, float radius) {
    /* Never zero, so that a line that touches a corner counts as cutting it. */
    const int32_t own = tw_clamp_int(tw_to_int(tw_ceil(radius * tw_vec2_length(inverse) * WHOLE)), 1, HALF);
    /* A hexagon's corners are two thirds of a step from its middle. */
    return own + (lattice->is_hexagonal ? 2 * WHOLE / 3 + 1 : HALF);
}

int tw_straighten_route(const tw_nav_desc *nav, tw_cell from, tw_cell *steps, int count, float radius) {
    if (count < 0 || !(radius >= 0)) {
        TW_MISUSE(__func__, "the count and the radius must not be negative");
        return tw_max_int(count, 0);
    }
    walker who;
    tw_nav_cells_open(&who.cells, __func__, nav);
    const tw_placement placement = tw_placement_of(nav, &who.cells.lattice);
    who.reach_u = reach_along(&who.cells.lattice, placement.inverse[0], radius);
    who.reach_v = reach_along(&who.cells.lattice, placement.inverse[1], radius);
    int kept = 0;
    for (int next = 0; next < count; next++) {
        next += farthest_step(&who, from, steps + next, count - next);
        from = steps[kept++] = steps[next];
    }
    return kept;
}

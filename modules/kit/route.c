/* A*, with Dial's buckets for a queue. What it knows of cells is kept in small square pages, which are found
 * through a hash table, so its cost has nothing to do with the size of the map. */
#include <string.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/internal/workspace.h>

#include "nav_cells.h"

enum {
    PAGE_SIDE = 8,
    PAGE_NODES = PAGE_SIDE * PAGE_SIDE,
    FIRST_PAGES = 32,
    MOST_CELLS = 1 << 22,
    FARTHEST_GOAL = 1 << 29,
    TOO_DEAR = 2 * TW_MAX_WAY_COST,
    /* A ring, with a bucket for each even cost that a whole route might have. It spans more than the dearest
     * step away from the goal. */
    BUCKETS = 2048,
    NONE = -1
};

/* Zeroed, it has not been looked at. */
typedef struct node {
    int32_t spent;          /* On the cheapest way here that is known. */
    int32_t earlier, later; /* The nodes that joined its bucket before and after it. */
    uint16_t bucket;        /* Plus one, or zero if it is in none. */
    uint8_t cost;
    uint8_t arrival; /* UNREAD, UNREACHED, or FROM plus the direction of that way's last step. */
} node;

enum { UNREAD, UNREACHED, FROM };

typedef struct search {
    const tw_sim *sim;
    tw_nav_cells cells;
    tw_cell goal;
    int directions;
    bool is_plain; /* The cells are squares, and don't wrap. */
    /* All three are in the workspace, in this order. */
    node *nodes;
    tw_cell *corners; /* Each page's first cell. */
    int32_t *table;   /* Twice the capacity of slots, each with a page's index, or NONE. */
    int32_t page_count, page_capacity;
    int32_t cell_count, waiting_count;
    int32_t latest[BUCKETS];
} search;

static int32_t *slot_of(const search *all, tw_cell corner) {
    const uint32_t mask = 2 * (uint32_t)all->page_capacity - 1;
    const uint64_t key = (uint64_t)(uint32_t)corner.y << 29 ^ (uint32_t)corner.x >> 3;
    for (uint32_t at = (uint32_t)(key * 0x9e3779b97f4a7c15U >> 40);; at++) {
        int32_t *slot = &all->table[at & mask];
        if (*slot == NONE || (all->corners[*slot].x == corner.x && all->corners[*slot].y == corner.y)) {
            return slot;
        }
    }
}

/* Makes sure of room for a page for each of a cell's neighbours. */
static bool reserve_pages(search *all) {
    if (all->page_count + TW_DIRECTIONS <= all->page_capacity) {
        return true;
    }
    const size_t before = (size_t)all->page_capacity;
    const size_t capacity = before > 0 ? 2 * before : FIRST_PAGES;
    node *nodes = tw_workspace(
        all->sim, capacity * (PAGE_NODES * sizeof(node) + sizeof(tw_cell) + 2 * sizeof(int32_t)));
    if (nodes == NULL) {
        return false;
    }
    all->nodes = nodes;
    all->corners =
        memcpy(nodes + capacity * PAGE_NODES, nodes + before * PAGE_NODES, before * sizeof(tw_cell));
    all->table = memset(all->corners + capacity, 0xff, 2 * capacity * sizeof(int32_t));
    all->page_capacity = (int32_t)capacity;
    for (int32_t page = 0; page < all->page_count; page++) {
        *slot_of(all, all->corners[page]) = page;
    }
    return true;
}

static int32_t page_at(search *all, tw_cell corner) {
    int32_t *slot = slot_of(all, corner);
    if (*slot == NONE) {
        *slot = all->page_count++;
        all->corners[*slot] = corner;
        memset(all->nodes + (size_t)*slot * PAGE_NODES, 0, PAGE_NODES * sizeof(node));
    }
    return *slot;
}

/* The node of a cell in the area. It is likely to be in the same page as the node `beside`, unless that is
 * NONE. */
static inline int32_t node_at(search *all, tw_cell cell, int32_t beside) {
    const int32_t x = (int32_t)((uint32_t)cell.x % PAGE_SIDE);
    const int32_t y = (int32_t)((uint32_t)cell.y % PAGE_SIDE);
    const tw_cell corner = {cell.x - x, cell.y - y};
    int32_t page = beside / PAGE_NODES;
    if (beside == NONE || all->corners[page].x != corner.x || all->corners[page].y != corner.y) {
        page = page_at(all, corner);
    }
    const int32_t index = page * PAGE_NODES + y * PAGE_SIDE + x;
    if (all->nodes[index].arrival == UNREAD) {
        all->nodes[index] =
            (node){INT32_MAX, .cost = tw_nav_cells_cost(&all->cells, cell), .arrival = UNREACHED};
        all->cell_count++;
    }
    return index;
}

static tw_cell cell_of(const search *all, int32_t index) {
    const tw_cell corner = all->corners[index / PAGE_NODES];
    return (tw_cell){corner.x + index % PAGE_SIDE, corner.y + index % PAGE_NODES / PAGE_SIDE};
}

static void leave_bucket(search *all, node *leaver) {
    if (leaver->earlier != NONE) {
        all->nodes[leaver->earlier].later = leaver->later;
    }
    *(leaver->later != NONE ? &all->nodes[leaver->later].earlier : &all->latest[leaver->bucket - 1]) =
        leaver->earlier;
    leaver->bucket = 0;
    all->waiting_count--;
}

static void join_bucket(search *all, int32_t index, uint32_t whole_cost) {
    const uint32_t bucket = whole_cost / 2 % BUCKETS;
    node *joiner = &all->nodes[index];
    if (joiner->bucket != 0) {
        leave_bucket(all, joiner);
    }
    joiner->bucket = (uint16_t)(bucket + 1);
    joiner->earlier = all->latest[bucket];
    joiner->later = NONE;
    if (joiner->earlier != NONE) {
        all->nodes[joiner->earlier].later = index;
    }
    all->latest[bucket] = index;
    all->waiting_count++;
}

/* What the way to the goal would cost over open ground of cost 1. */
static inline uint32_t estimate(const search *all, tw_cell cell) {
    const tw_lattice_offset offset = all->is_plain
                                         ? (tw_lattice_offset){all->goal.x - cell.x, all->goal.y - cell.y}
                                         : tw_lattice_shortest(&all->cells.lattice, cell, all->goal);
    const int32_t most = tw_max_int(abs(offset.u), abs(offset.v));
    const int64_t least = tw_min_int(abs(offset.u), abs(offset.v));
    const int64_t corner = all->directions == TW_DIRECTIONS ? TW_DIAGONAL_COST - TW_STEP_COST : TW_STEP_COST;
    const int64_t cost = all->cells.lattice.is_hexagonal ? (int64_t)TW_STEP_COST * tw_hexagon_steps(offset)
                                                         : (int64_t)TW_STEP_COST * most + corner * least;
    return (uint32_t)(cost < TOO_DEAR ? cost : TOO_DEAR);
}

static void visit_neighbors(search *all, int32_t index, tw_cell from) {
    const tw_lattice *lattice = &all->cells.lattice;
    const int32_t before = all->nodes[index].spent;
    const int sides = tw_lattice_sides(lattice);
    bool is_open[TW_DIRECTIONS] = {false};
    for (int step = 0; step < all->directions; step++) {
        tw_cell cell = tw_lattice_move(lattice, from, TW_STEPS[step]);
        if ((step >= sides && !(is_open[tw_side_along_u(step)] && is_open[tw_side_along_v(step)])) ||
            !tw_lattice_locate(lattice, &cell)) {
            continue;
        }
        const int32_t found = node_at(all, cell, index);
        node *next = &all->nodes[found];
        const int32_t spent = before + next->cost * (step < sides ? TW_STEP_COST : TW_DIAGONAL_COST);
        is_open[step] = next->cost != TW_BLOCKED;
        if (is_open[step] && spent < next->spent && spent <= all->cells.nav->max_cost) {
            next->spent = spent;
            next->arrival = (uint8_t)(FROM + step);
            join_bucket(all, found, (uint32_t)spent + estimate(all, cell));
        }
    }
}

/* Returns the node that is nearest the goal. Of those that promise the same cost, the latest is tried first,
 * so on open ground the search makes straight for the goal. */
static int32_t run(search *all, tw_cell start, tw_route *route) {
    /* Nothing gets nearer to a blocked goal than its side, so there is no need to try the whole map. */
    const uint32_t near_enough = tw_nav_cells_cost(&all->cells, all->goal) == TW_BLOCKED ? TW_STEP_COST : 0;
    const int32_t most_cells = tw_min_int(all->cells.nav->max_cells, MOST_CELLS);
    int32_t nearest = node_at(all, start, NONE);
    uint32_t least_left = estimate(all, start);
    all->nodes[nearest].spent = 0;
    join_bucket(all, nearest, least_left);
    for (uint32_t bucket = least_left / 2 % BUCKETS; all->waiting_count > 0;) {
        const int32_t index = all->latest[bucket];
        if (index == NONE) {
            bucket = (bucket + 1) % BUCKETS;
            continue;
        }
        leave_bucket(all, &all->nodes[index]);
        const tw_cell cell = cell_of(all, index);
        const uint32_t left = estimate(all, cell);
        if (left < least_left) {
            least_left = left;
            nearest = index;
        }
        if (least_left <= near_enough) {
            break;
        }
        if (all->cell_count > most_cells || !reserve_pages(all)) {
            route->gave_up = true;
            break;
        }
        visit_neighbors(all, index, cell);
    }
    route->arrives = least_left == 0;
    return nearest;
}

/* Moves `index` one step back along its way, and returns that step as it goes forward. */
static tw_lattice_offset step_back(search *all, int32_t *index) {
    const int step = all->nodes[*index].arrival - FROM;
    tw_cell cell = tw_lattice_move(&all->cells.lattice, cell_of(all, *index), TW_STEPS[step ^ 1]);
    (void)tw_lattice_locate(&all->cells.lattice, &cell);
    *index = node_at(all, cell, *index);
    return TW_STEPS[step];
}

static void write_steps(search *all, int32_t last, tw_cell from, tw_route *route, tw_cell *steps,
                        int capacity) {
    tw_lattice_offset offset = {0, 0};
    for (int32_t at = last; all->nodes[at].spent > 0; route->length++) {
        const tw_lattice_offset step = step_back(all, &at);
        offset = (tw_lattice_offset){offset.u + step.u, offset.v + step.v};
    }
    route->cost = all->nodes[last].spent;
    route->count = tw_min_int(route->length, capacity);
    for (int32_t at = last, i = route->length - 1; i >= 0 && capacity > 0; i--) {
        if (i < capacity) {
            steps[i] = tw_lattice_move(&all->cells.lattice, from, offset);
        }
        const tw_lattice_offset step = step_back(all, &at);
        offset = (tw_lattice_offset){offset.u - step.u, offset.v - step.v};
    }
}

tw_route tw_find_route(const tw_sim *sim, const tw_nav_desc *nav, tw_cell from, tw_cell to, tw_cell *steps,
                       int capacity) {
    tw_route route = {0};
    if (capacity < 0 || (capacity > 0 && steps == NULL)) {
        TW_MISUSE(__func__, "there is no room for %d steps; pass a capacity of 0 to get only the cost",
                  capacity);
        return route;
    }
    search all = {.sim = sim, .goal = to};
    tw_nav_cells_open(&all.cells, __func__, nav);
    const tw_lattice *lattice = &all.cells.lattice;
    all.directions = tw_nav_cells_directions(&all.cells);
    all.is_plain = !lattice->is_staggered && lattice->period_x == 0 && lattice->period_y == 0;
    tw_cell start = from;
    if (!tw_lattice_locate(lattice, &start)) {
        return route;
    }
    if (!reserve_pages(&all)) {
        route.gave_up = true;
        return route;
    }
    (void)tw_lattice_locate(lattice, &all.goal);
    /* Any goal beyond this is outside the area, and its distance from a cell might not fit. */
    all.goal = (tw_cell){tw_clamp_int(all.goal.x, -FARTHEST_GOAL, FARTHEST_GOAL),
                         tw_clamp_int(all.goal.y, -FARTHEST_GOAL, FARTHEST_GOAL)};
    memset(all.latest, 0xff, sizeof all.latest);
    write_steps(&all, run(&all, start, &route), from, &route, steps, capacity);
    return route;
}

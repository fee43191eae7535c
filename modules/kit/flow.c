/* Dijkstra's search from the goals, with Dial's buckets for a queue. A bucket spans less than the cheapest
 * step, so its cells can't improve each other and need no order. Whether a neighbour is improved can't be
 * predicted, so that takes no branch. */
#include "flow.h"

#include <string.h>

#include <tickwell/internal/integers.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/internal/workspace.h>
#include <tickwell/sim.h>

#include "nav_cells.h"

enum {
    MOST_CELLS = 1 << 24,
    BUCKET_SHIFT = TW_FLOW_COST_SHIFT + 3,
    BUCKETS = 512, /* A ring, which spans more than the dearest step. */
    /* A bucket is a chain of chunks. Each starts with the tail of the one before, and goes on with cells. */
    CHUNK = 32,
    NO_TAIL = CHUNK - 1, /* The first chunk is never used, and looks full. */
    FIRST_CHUNKS = 256
};

/* A cell's note has its cost, until it has been expanded, and above that where its neighbours are. */
enum { COST_MASK = 0xff, ODD_LINE = 0x100, AT_EDGE = 0x200 };

typedef struct search {
    const tw_sim *sim;
    tw_lattice lattice;
    uint32_t *words; /* With one more at the end, which is blocked and stands for all that is outside. */
    uint32_t cell_count;
    uint32_t dearest; /* The word of the dearest way that is allowed. */
    int directions;
    bool passed_limit;                   /* Whether a way was left out for being dearer. */
    ptrdiff_t offsets[2][TW_DIRECTIONS]; /* To the neighbours, on even and odd lines. */

    /* Both are in the workspace, in this order. */
    uint16_t *notes;
    uint32_t *chunks;
    size_t note_bytes;
    uint32_t used, capacity; /* Of the chunks' words. */
    uint32_t free_chunk;     /* The first of a chain, or zero. */
    uint32_t tails[BUCKETS]; /* Where each bucket's next cell goes. */
    uint32_t filled[BUCKETS / 32];
} search;

/* Makes sure of room for expanding a whole chunk of cells, each of which may start two more. */
static bool reserve_chunks(search *all) {
    if (all->used + 2 * CHUNK * CHUNK <= all->capacity) {
        return true;
    }
    all->capacity = all->capacity > 0 ? 2 * all->capacity : FIRST_CHUNKS * CHUNK;
    all->notes = tw_workspace(all->sim, all->note_bytes + all->capacity * sizeof(uint32_t));
    if (all->notes == NULL) {
        return false;
    }
    all->chunks = (uint32_t *)(void *)all->notes + all->note_bytes / sizeof(uint32_t);
    return true;
}

static uint32_t add_chunk(search *all, uint32_t bucket) {
    uint32_t chunk = all->free_chunk;
    if (chunk != 0) {
        all->free_chunk = all->chunks[chunk];
    } else {
        chunk = all->used;
        all->used += CHUNK;
    }
    all->chunks[chunk] = all->tails[bucket];
    all->filled[bucket / 32] |= 1U << bucket % 32;
    return chunk + 1;
}

static inline uint32_t bucket_of(uint32_t word) {
    return (word >> BUCKET_SHIFT) % BUCKETS;
}

/* Where cells are being added to a bucket. It has room for four. */
typedef struct writer {
    uint32_t *words;
    uint32_t *chunks;
    size_t tail;
    uint32_t way; /* That they are offered, with all the bits of its step set, so that a tie is no better. */
} writer;

static inline void open_bucket(search *all, writer *out, uint32_t way) {
    const uint32_t tail = all->tails[bucket_of(way)];
    out->tail = tail % CHUNK < CHUNK - 4 ? tail : add_chunk(all, bucket_of(way));
    out->way = way;
}

static inline void close_bucket(search *all, const writer *out) {
    all->tails[bucket_of(out->way)] = (uint32_t)out->tail;
}

/* Offers the way to the neighbour that lies in `direction`, unless `passable` is zero. Returns all ones if
 * that cell is open, and otherwise zero. */
static inline uint32_t offer(writer *out, ptrdiff_t cell, uint32_t direction, uint32_t passable) {
    const uint32_t old = out->words[cell];
    const bool is_better = out->way < (old & passable);
    out->words[cell] = is_better ? out->way - (TW_FLOW_STEP_MASK - (direction ^ 1)) : old;
    out->chunks[out->tail] = (uint32_t)cell;
    out->tail += is_better;
    return 0 - (old >> 31);
}

static void find_edge_offsets(const search *all, uint32_t index, ptrdiff_t *offsets) {
    const tw_lattice *lattice = &all->lattice;
    const uint32_t width = (uint32_t)lattice->area.width;
    const tw_cell cell = {lattice->area.x + (int32_t)(index % width),
                          lattice->area.y + (int32_t)(index / width)};
    for (int step = 0; step < TW_DIRECTIONS; step++) {
        tw_cell next = tw_lattice_move(lattice, cell, TW_STEPS[step]);
        const size_t place =
            tw_lattice_locate(lattice, &next) ? tw_lattice_index(lattice, next) : all->cell_count;
        offsets[step] = (ptrdiff_t)place - (ptrdiff_t)index;
    }
}

/* Offers a cell's way to its neighbours, which are at the offsets `to`. */
static TW_ALWAYS_INLINE void expand(search *all, writer out, ptrdiff_t cell, uint32_t cost,
                                    const ptrdiff_t *to, int directions) {
    const uint32_t own = out.words[cell] | TW_FLOW_STEP_MASK;
    const uint32_t straight = own + cost * (TW_STEP_COST << TW_FLOW_COST_SHIFT);
    const uint32_t diagonal = own + cost * (TW_DIAGONAL_COST << TW_FLOW_COST_SHIFT);
    if (straight > all->dearest) {
        all->passed_limit = true;
        return;
    }
    open_bucket(all, &out, straight);
    const uint32_t right = offer(&out, cell + to[0], 0, UINT32_MAX);
    const uint32_t left = offer(&out, cell + to[1], 1, UINT32_MAX);
    const uint32_t below = offer(&out, cell + to[2], 2, UINT32_MAX);
    const uint32_t above = offer(&out, cell + to[3], 3, UINT32_MAX);
    close_bucket(all, &out);
    if (directions == TW_HEXAGON_SIDES) {
        open_bucket(all, &out, straight);
        offer(&out, cell + to[4], 4, UINT32_MAX);
        offer(&out, cell + to[5], 5, UINT32_MAX);
        close_bucket(all, &out);
    } else if (directions == TW_DIRECTIONS && diagonal <= all->dearest) {
        open_bucket(all, &out, diagonal);
        offer(&out, cell + to[4], 4, right & above);
        offer(&out, cell + to[5], 5, left & below);
        offer(&out, cell + to[6], 6, right & below);
        offer(&out, cell + to[7], 7, left & above);
        close_bucket(all, &out);
    }
}

static void expand_any(search *all, uint32_t cell, uint32_t note) {
    ptrdiff_t at_edge[TW_DIRECTIONS];
    if (note & AT_EDGE) {
        find_edge_offsets(all, cell, at_edge);
    }
    expand(all, (writer){all->words, all->chunks}, (ptrdiff_t)cell, note & COST_MASK,
           note & AT_EDGE ? at_edge : all->offsets[note / ODD_LINE % 2], all->directions);
}

/* The usual cell, a square in the middle with eight neighbours, gets a copy of `expand` to itself. */
static void expand_all(search *all, const uint32_t *cells, const uint16_t *notes, size_t count) {
    const writer out = {all->words, all->chunks};
    const ptrdiff_t row = all->lattice.area.width;
    const ptrdiff_t to[TW_DIRECTIONS] = {1, -1, row, -row, 1 - row, row - 1, row + 1, -row - 1};
    const uint32_t last_usual =
        all->directions == TW_DIRECTIONS && !all->lattice.is_staggered ? COST_MASK : 0;
    for (size_t i = 0; i < count; i++) {
        if (notes[i] <= last_usual) {
            expand(all, out, (ptrdiff_t)cells[i], notes[i], to, TW_DIRECTIONS);
        } else {
            expand_any(all, cells[i], notes[i]);
        }
    }
}

static bool empty_bucket(search *all, uint32_t bucket) {
    uint32_t tail = all->tails[bucket];
    all->tails[bucket] = NO_TAIL;
    all->filled[bucket / 32] &= ~(1U << bucket % 32);
    while (tail != NO_TAIL) {
        if (!reserve_chunks(all)) {
            return false;
        }
        const uint32_t chunk = tail - tail % CHUNK;
        /* A cell that was improved after it was queued is here twice, and the second is dropped. */
        uint32_t cells[CHUNK];
        uint16_t notes[CHUNK];
        size_t count = 0;
        for (const uint32_t *at = &all->chunks[chunk + 1], *end = &all->chunks[tail]; at < end; at++) {
            const uint32_t cell = *at;
            const uint16_t note = all->notes[cell];
            all->notes[cell] = 0;
            cells[count] = cell;
            notes[count] = note;
            count += note != 0;
        }
        tail = all->chunks[chunk];
        all->chunks[chunk] = all->free_chunk;
        all->free_chunk = chunk;
        expand_all(all, cells, notes, count);
    }
    return true;
}

static bool spread(search *all) {
    enum { GROUPS = BUCKETS / 32 };
    uint32_t bucket = bucket_of(TW_FLOW_GOAL);
    for (uint32_t idle = 0; idle <= GROUPS;) {
        const uint32_t ahead = all->filled[bucket / 32] >> bucket % 32;
        if (ahead == 0) {
            bucket = (bucket / 32 + 1) % GROUPS * 32;
            idle++;
            continue;
        }
        bucket += (uint32_t)tw_lowest_bit(ahead);
        idle = 0;
        if (!empty_bucket(all, bucket)) {
            return false;
        }
    }
    return true;
}

static inline void note_run(const uint8_t *restrict costs, uint16_t *restrict notes, uint32_t *restrict words,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        notes[i] = costs[i];
        words[i] = costs[i] != TW_BLOCKED ? TW_FLOW_NO_WAY : 0;
    }
}

static void note_cells(search *all, const uint8_t *costs) {
    /* GCC vectorises at -O2 only what has a fixed length. */
    enum { RUN = 64 };
    size_t done = 0;
    for (; done + RUN <= all->cell_count; done += RUN) {
        note_run(costs + done, all->notes + done, all->words + done, RUN);
    }
    note_run(costs + done, all->notes + done, all->words + done, all->cell_count - done);
}

static void note_neighbors(search *all) {
    const tw_lattice *lattice = &all->lattice;
    const tw_area area = lattice->area;
    for (int odd = 0; odd < 2; odd++) {
        const tw_cell cell = {area.x + odd, area.y + odd};
        for (int step = 0; step < TW_DIRECTIONS; step++) {
            const tw_cell next = tw_lattice_move(lattice, cell, TW_STEPS[step]);
            all->offsets[odd][step] = (next.y - cell.y) * area.width + next.x - cell.x;
        }
    }
    /* A diamond's corner touches a cell that is two lines away. */
    const int margin = lattice->is_staggered ? 2 : 1;
    for (int y = 0; y < area.height; y++) {
        uint16_t *row = all->notes + (size_t)y * (size_t)area.width;
        const int edge =
            y < margin || y >= area.height - margin ? area.width : tw_min_int(margin, area.width);
        for (int x = 0; x < edge; x++) {
            row[x] |= AT_EDGE;
            row[area.width - 1 - x] |= AT_EDGE;
        }
        for (int x = 0; lattice->is_staggered && x < area.width; x++) {
            row[x] |= (lattice->staggers_x ? x : y) % 2 != 0 ? ODD_LINE : 0;
        }
    }
}

/* False if the cell is blocked. There must be room for a chunk. */
static bool start_from(search *all, tw_cell cell) {
    if (!tw_lattice_locate(&all->lattice, &cell) || all->words[tw_lattice_index(&all->lattice, cell)] == 0) {
        return false;
    }
    writer out = {all->words, all->chunks};
    open_bucket(all, &out, TW_FLOW_GOAL | TW_FLOW_STEP_MASK);
    /* The opposite of direction 1 is 0, so the word is just TW_FLOW_GOAL. */
    offer(&out, (ptrdiff_t)tw_lattice_index(&all->lattice, cell), 1, UINT32_MAX);
    close_bucket(all, &out);
    return true;
}

static bool start_from_goals(search *all, const tw_cell *goals, int count) {
    for (int i = 0; i < count; i++) {
        if (!reserve_chunks(all)) {
            return false;
        }
        const bool is_open = start_from(all, goals[i]);
        for (int side = 0; !is_open && side < tw_lattice_sides(&all->lattice); side++) {
            (void)start_from(all, tw_lattice_move(&all->lattice, goals[i], TW_STEPS[side]));
        }
    }
    return true;
}

static const uint32_t *find_ways(tw_sim *sim, tw_nav_cells *cells, const tw_cell *goals, int goal_count) {
    const tw_nav_desc *nav = cells->nav;
    const size_t count = (size_t)tw_lattice_cell_count(&cells->lattice);
    /* The workspace holds the notes, and then the costs if they have to be read from tiles. */
    const size_t note_bytes = (3 * count + 63) / 64 * 64;
    search all = {.sim = sim,
                  .lattice = cells->lattice,
                  .words = tw_scratch(sim, (count + 1) * sizeof(uint32_t)),
                  .cell_count = (uint32_t)count,
                  .dearest = TW_FLOW_GOAL | (uint32_t)nav->max_cost << TW_FLOW_COST_SHIFT | TW_FLOW_STEP_MASK,
                  .directions = tw_nav_cells_directions(cells),
                  .note_bytes = note_bytes,
                  .used = CHUNK};
    if (all.words == NULL || !reserve_chunks(&all)) {
        return NULL;
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        all.tails[bucket] = NO_TAIL;
    }
    uint8_t *costs = (uint8_t *)(all.notes + count);
    tw_nav_cells_read(cells, costs);
    note_cells(&all, costs);
    note_neighbors(&all);
    if (!start_from_goals(&all, goals, goal_count) || !spread(&all)) {
        return NULL;
    }
    if (all.passed_limit && nav->max_cost == TW_MAX_WAY_COST) {
        TW_WARN_ONCE("a flow leaves out the cells whose way would cost more than %d", TW_MAX_WAY_COST);
    }
    return all.words;
}

static tw_flow flow_without_ways(const tw_nav_desc *nav, tw_lattice lattice) {
    return (tw_flow){{NULL, lattice, tw_placement_of(nav, &lattice)}};
}

tw_flow tw_find_flow(tw_sim *sim, const tw_nav_desc *nav, const tw_cell *goals, int count) {
    tw_nav_cells cells;
    tw_nav_cells_open(&cells, __func__, nav);
    tw_flow flow = flow_without_ways(nav, cells.lattice);
    if (count < 0 || (count > 0 && goals == NULL)) {
        TW_MISUSE(__func__, "there is no list of %d goals", count);
    } else if (tw_lattice_cell_count(&cells.lattice) > MOST_CELLS) {
        TW_WARN_ONCE("a flow over %dx%d cells is refused: it may have %d, so give TW_NAV a smaller .area",
                     cells.lattice.area.width, cells.lattice.area.height, MOST_CELLS);
    } else if (tw_lattice_cell_count(&cells.lattice) > 0) {
        flow.internal.cells = find_ways(sim, &cells, goals, count);
    }
    return flow;
}

bool tw_keep_flow(const tw_flow *flow, uint32_t *cells, int capacity) {
    if (!tw_lattice_fits(__func__, &flow->internal.lattice, capacity)) {
        return false;
    }
    const size_t bytes = (size_t)tw_lattice_cell_count(&flow->internal.lattice) * sizeof *cells;
    if (flow->internal.cells != NULL) {
        memmove(cells, flow->internal.cells, bytes);
    } else {
        memset(cells, 0, bytes);
    }
    return true;
}

tw_flow tw_kept_flow(const tw_nav_desc *nav, const uint32_t *cells, int capacity) {
    tw_flow flow = flow_without_ways(nav, tw_lattice_of(__func__, nav));
    flow.internal.cells = tw_lattice_fits(__func__, &flow.internal.lattice, capacity) ? cells : NULL;
    return flow;
}

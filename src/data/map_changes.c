/* A tw_tile_changes is a sorted list of cells. When that is full it moves out, as a run of kept bytes, and
 * the list starts again. Runs never change, so a copy of the struct shares them and is still a copy. Each is
 * at least twice as long as the next newer one, and is merged with it otherwise, so there are few to search,
 * and a cell is copied only a few times. */
#include "data/map_changes.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

#include "data/kept.h"
#include "data/view.h"

enum {
    MAX_CHANGES = 1 << 22,
    MAX_RUNS = 15,
    HAS_RUNS = -1,
    RESTORED = 1 << 30 /* In the layer of a cell that hides an older run's. */
};

/* Stands in place of the list's first cells, once there are runs. */
typedef struct Runs {
    int32_t mark; /* HAS_RUNS, which is no layer. */
    int32_t listed;
    int32_t count;
    tw_kept runs[MAX_RUNS]; /* Oldest first. */
} Runs;

enum { CELLS_FOR_RUNS = sizeof(Runs) / sizeof(tw_listed_tile) };
_Static_assert(sizeof(Runs) % sizeof(tw_listed_tile) == 0, "it takes the place of whole cells");

typedef struct Cells {
    const tw_listed_tile *items;
    int32_t count;
} Cells;

/* The list, and then the runs from the newest. The first that has a cell decides it. */
typedef struct Sources {
    Cells each[1 + MAX_RUNS];
    int count;
} Sources;

static bool has_runs(const tw_tile_changes *changes) {
    return changes->count > 0 && changes->internal.cells[0].layer == HAS_RUNS;
}

static Runs runs_of(const tw_tile_changes *changes) {
    Runs runs = {HAS_RUNS};
    if (has_runs(changes)) {
        memcpy(&runs, changes->internal.cells, sizeof runs);
        runs.count = tw_max_int(tw_min_int(runs.count, MAX_RUNS), 0);
    }
    return runs;
}

static Cells list_of(const tw_tile_changes *changes) {
    const tw_listed_tile *cells = changes->internal.cells;
    const int first = has_runs(changes) ? CELLS_FOR_RUNS : 0;
    const int count = has_runs(changes) ? runs_of(changes).listed : changes->count;
    return (Cells){cells + first,
                   tw_max_int(tw_min_int(count, TW_COUNT(changes->internal.cells) - first), 0)};
}

static Cells cells_of(const tw_sim *sim, tw_kept run) {
    const tw_bytes bytes = tw_kept_bytes(sim, run);
    if (bytes.size < sizeof(tw_listed_tile)) {
        TW_WARN_ONCE("a tw_tile_changes has lost cells: one with more than 1,024 must be in state, the save "
                     "or a user file; "
                     "to keep it elsewhere, list it with tw_next_tile_change");
        return (Cells){0};
    }
    return (Cells){(const void *)bytes.bytes, (int32_t)(bytes.size / sizeof(tw_listed_tile))};
}

static Sources sources_of(const tw_sim *sim, const tw_tile_changes *changes) {
    const Runs runs = runs_of(changes);
    Sources sources = {{list_of(changes)}, 1};
    for (int i = runs.count - 1; i >= 0; i--) {
        sources.each[sources.count++] = cells_of(sim, runs.runs[i]);
    }
    return sources;
}

static bool is_restored(const tw_listed_tile *cell) {
    return (cell->layer & RESTORED) != 0;
}

static int64_t compare(const tw_listed_tile *a, const tw_listed_tile *b) {
    const int64_t layers = (int64_t)(a->layer & ~RESTORED) - (b->layer & ~RESTORED);
    return layers != 0 ? layers : a->y != b->y ? (int64_t)a->y - b->y : (int64_t)a->x - b->x;
}

/* Sets where the cell is, or where it would go. */
static bool search(Cells cells, const tw_listed_tile *cell, int32_t *index) {
    *index = 0;
    for (int32_t high = cells.count; *index < high;) {
        const int32_t middle = (*index + high) / 2;
        const int64_t order = compare(&cells.items[middle], cell);
        if (order == 0) {
            *index = middle;
            return true;
        }
        if (order < 0) {
            *index = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

static const tw_listed_tile *find_in(Cells cells, const tw_listed_tile *cell) {
    int32_t index;
    return search(cells, cell, &index) ? &cells.items[index] : NULL;
}

bool tw_changes_find(const tw_sim *sim, const tw_tile_changes *changes, tw_listed_tile *cell) {
    const tw_listed_tile *found = find_in(list_of(changes), cell);
    if (found == NULL && has_runs(changes)) {
        const Runs runs = runs_of(changes);
        for (int i = runs.count - 1; i >= 0 && found == NULL; i--) {
            found = find_in(cells_of(sim, runs.runs[i]), cell);
        }
    }
    if (found == NULL || is_restored(found)) {
        return false;
    }
    cell->tile = found->tile;
    return true;
}

/* Takes the first cell of all the sources, from each that has it. NULL when they are empty. */
static const tw_listed_tile *take_first(Sources *sources) {
    const tw_listed_tile *first = NULL;
    for (const Cells *cells = sources->each; cells < sources->each + sources->count; cells++) {
        first =
            cells->count > 0 && (first == NULL || compare(cells->items, first) < 0) ? cells->items : first;
    }
    for (Cells *cells = sources->each; cells < sources->each + sources->count; cells++) {
        if (cells->count > 0 && compare(cells->items, first) == 0) {
            *cells = (Cells){cells->items + 1, cells->count - 1};
        }
    }
    return first;
}

static bool move_list_out(tw_sim *sim, tw_tile_changes *changes) {
    Sources sources = sources_of(sim, changes);
    Runs runs = runs_of(changes);
    size_t most = (size_t)sources.each[0].count;
    int merged = 1;
    for (;
         merged < sources.count && ((size_t)sources.each[merged].count < 2 * most || runs.count == MAX_RUNS);
         merged++) {
        most += (size_t)sources.each[merged].count;
        runs.runs[--runs.count] = (tw_kept){0};
    }
    sources.count = merged;
    tw_keeper *keeper = tw_sim_view_of(sim)->keeper;
    tw_listed_tile *run = tw_keeper_begin(keeper, most * sizeof *run);
    if (run == NULL) {
        return false;
    }
    size_t count = 0;
    for (const tw_listed_tile *cell; (cell = take_first(&sources)) != NULL;) {
        if (runs.count > 0 || !is_restored(cell)) {
            run[count++] = *cell;
        }
    }
    TW_ASSERT(runs.count < MAX_RUNS && count <= most, "the merge left no room for its result");
    runs.runs[runs.count++] = tw_keeper_end(keeper, run, count * sizeof *run);
    runs.listed = 0;
    memset(&changes->internal, 0, sizeof changes->internal);
    memcpy(changes->internal.cells, &runs, sizeof runs);
    return true;
}

/* The list must have room. A restored cell stays in it only if there are runs, which may have that cell. */
static void put_in_list(tw_tile_changes *changes, tw_listed_tile cell) {
    const Cells list = list_of(changes);
    tw_listed_tile *cells = changes->internal.cells + (list.items - changes->internal.cells);
    int32_t index;
    const bool is_listed = search(list, &cell, &index);
    if (is_restored(&cell) && !has_runs(changes)) {
        memmove(cells + index, cells + index + 1, (size_t)(list.count - index - 1) * sizeof cell);
        cells[list.count - 1] = (tw_listed_tile){0};
        return;
    }
    if (!is_listed && has_runs(changes)) {
        Runs runs = runs_of(changes);
        runs.listed = list.count + 1;
        memcpy(changes->internal.cells, &runs, sizeof runs);
    }
    if (!is_listed) {
        memmove(cells + index + 1, cells + index, (size_t)(list.count - index) * sizeof cell);
    }
    cells[index] = cell;
}

bool tw_changes_put(tw_sim *sim, tw_tile_changes *changes, tw_listed_tile cell, bool restores) {
    tw_listed_tile old = cell;
    const bool was_changed = tw_changes_find(sim, changes, &old);
    if (restores ? !was_changed : was_changed && old.tile == cell.tile) {
        return true;
    }
    if (!was_changed && changes->count >= MAX_CHANGES) {
        TW_WARN_ONCE("tw_set_tile was refused: a tw_tile_changes holds %d changed cells", MAX_CHANGES);
        return false;
    }
    if (restores && changes->count == 1) {
        memset(changes, 0, sizeof *changes);
        return true;
    }
    const Cells list = list_of(changes);
    const bool is_full =
        list.items + list.count == changes->internal.cells + TW_COUNT(changes->internal.cells);
    if (is_full && find_in(list, &cell) == NULL && !move_list_out(sim, changes)) {
        return false;
    }
    cell.layer |= restores ? RESTORED : 0;
    put_in_list(changes, cell);
    changes->count += restores ? -1 : !was_changed;
    return true;
}

bool tw_next_tile_change(const tw_map *map, tw_tile_change *change) {
    if (map->changes == NULL) {
        return false;
    }
    Sources sources = sources_of(map->internal.sim, map->changes);
    const tw_listed_tile last = {change->layer, change->y, change->x};
    for (Cells *cells = sources.each; change->internal.has_begun && cells < sources.each + sources.count;
         cells++) {
        int32_t index;
        const int32_t passed = search(*cells, &last, &index) ? index + 1 : index;
        *cells = passed > 0 ? (Cells){cells->items + passed, cells->count - passed} : *cells;
    }
    const tw_listed_tile *next;
    do {
        next = take_first(&sources);
    } while (next != NULL && is_restored(next));
    if (next != NULL) {
        *change = (tw_tile_change){next->layer, next->x, next->y, next->tile, {true}};
    }
    return next != NULL;
}

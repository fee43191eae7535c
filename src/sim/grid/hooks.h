/* How the rest of the engine reaches a simulation's grids: only through pointers that the first grid sets, so
 * that a game with none links none of this folder. */
#ifndef TW_SIM_GRID_HOOKS_H
#define TW_SIM_GRID_HOOKS_H

#include "data/view.h"

#include <tickwell/asset.h>

/* All of a simulation's grids as they once were. It never changes, shares its chunks, and may outlive the
 * simulation. NULL stands for one that has never had a grid. */
typedef struct tw_saved_grids {
    const struct tw_grid_hooks *hooks;
    size_t bytes; /* Of its cells. */
} tw_saved_grids;

/* What cells may name, each of which has its collector. */
typedef enum tw_name_kind { TW_NAMES_OF_GRIDS, TW_NAMES_OF_KEPT, TW_NAMES_OF_CONTAINERS } tw_name_kind;
/* Returns whether it saw a mark of its kind, whether or not that names anything. */
typedef bool tw_cell_visitor(void *user, tw_bytes cells);

typedef struct tw_grid_hooks {
    void (*begin_tick)(tw_sim *sim);
    void (*end_tick)(tw_sim *sim);
    void (*close)(tw_sim *sim);
    uint64_t (*hash)(const tw_sim *sim, uint64_t seed);
    size_t (*bytes)(const tw_sim *sim);
    void (*visit_cells)(tw_sim *sim, tw_name_kind kind, tw_cell_visitor *visit, void *user);

    /* False unless those bytes are in a chunk. */
    bool (*snap)(tw_sim *sim, const void *start, size_t size);
    /* Nothing that has happened so far is smoothed. */
    void (*keep_previous)(tw_sim *sim);
    /* tw_grid_write, for a recorded edit. */
    void *(*cell_to_write)(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y);

    /* These two are false if memory is short. After the second, `load` can't fail. */
    bool (*save)(const tw_sim *sim, tw_saved_grids **saved);
    bool (*prepare_load)(tw_sim *sim, const tw_saved_grids *saved);
    void (*load)(tw_sim *sim, const tw_saved_grids *saved);
    void (*release)(tw_saved_grids *saved);
    size_t (*bytes_only_in)(const tw_saved_grids *saved, const tw_saved_grids *other);
} tw_grid_hooks;

static inline const tw_grid_hooks *tw_grid_hooks_of(const tw_sim *sim) {
    return tw_sim_view_of(sim)->grid_hooks;
}

/* Whether the functions of tools.h could find any. */
static inline bool tw_sim_has_grids(const tw_sim *sim) {
    return tw_sim_view_of(sim)->grids.count > 0;
}

static inline void tw_grids_begin_tick(tw_sim *sim) {
    if (tw_grid_hooks_of(sim) != NULL) {
        tw_grid_hooks_of(sim)->begin_tick(sim);
    }
}

static inline void tw_grids_end_tick(tw_sim *sim) {
    if (tw_grid_hooks_of(sim) != NULL) {
        tw_grid_hooks_of(sim)->end_tick(sim);
    }
}

static inline void tw_grids_close(tw_sim *sim) {
    if (tw_grid_hooks_of(sim) != NULL) {
        tw_grid_hooks_of(sim)->close(sim);
    }
}

/* Gives `visit` each chunk, but for those in which it has seen no mark and which have not changed since. */
static inline void tw_grids_visit_cells(tw_sim *sim, tw_name_kind kind, tw_cell_visitor *visit, void *user) {
    if (tw_grid_hooks_of(sim) != NULL) {
        tw_grid_hooks_of(sim)->visit_cells(sim, kind, visit, user);
    }
}

/* False if memory is short. */
static inline bool tw_grids_save(const tw_sim *sim, tw_saved_grids **saved) {
    *saved = NULL;
    return tw_grid_hooks_of(sim) == NULL || tw_grid_hooks_of(sim)->save(sim, saved);
}

static inline void tw_saved_grids_release(tw_saved_grids *saved) {
    if (saved != NULL) {
        saved->hooks->release(saved);
    }
}

/* The memory that `saved` holds and `other` does not. It takes time by how much they differ. */
static inline size_t tw_saved_grids_bytes_only_in(const tw_saved_grids *saved, const tw_saved_grids *other) {
    return saved != NULL ? saved->hooks->bytes_only_in(saved, other) : 0;
}

#endif

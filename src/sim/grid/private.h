/* All the grids of one simulation. */
#ifndef TW_SIM_GRID_PRIVATE_H
#define TW_SIM_GRID_PRIVATE_H

#include "base/array.h"
#include "base/buffer.h"
#include "sim/grid/tools.h"
#include "sim/grid/tree.h"
#include "sim/private.h"

enum { TW_MAX_GRIDS = 1 << 14, TW_MAX_GRID_BYTES = 1 << 30 };

/* Its first byte is in no UTF-8 text, and it is no likely number. */
#define TW_GRID_MARK UINT32_C(0xD1C4E5FA)

/* What is state besides the entries. All is zero until the first grid is made. */
typedef struct tw_grid_ledger {
    uint32_t last_serial;
    uint32_t bytes;           /* Of all chunks, with a shared one counted in each grid. */
    uint32_t next_collection; /* When the grids weigh more than this, */
    uint32_t ticks_to_wait;   /* or else after this long. */
} tw_grid_ledger;

typedef struct tw_grid_store {
    tw_grid_ledger ledger;
    tw_array entries;     /* The view's table points at them. */
    uint32_t lowest_free; /* No slot below it is free. */
    uint64_t open_from;   /* See tree.h. */

    /* The entries as the tick found them. They are held with no window too, so that whether a write moves a
     * chunk, which a game can tell from an earlier pointer, is the same in every run. */
    tw_array previous;
    uint32_t previous_count;
    uint64_t previous_stamp; /* What has a later one was written since. */
    tw_array spared;         /* For the collector. Like `previous`, it has room for every entry. */

    tw_buffer snaps; /* Of this tick. */
} tw_grid_store;

static inline tw_grid_store *tw_grid_store_of(const tw_sim *sim) {
    return sim->view.grid_store;
}

static inline uint32_t tw_grid_bytes(const tw_grid_entry *entry) {
    return entry->chunk_count * entry->cell_size * TW_CHUNK_CELLS;
}

extern const tw_grid_hooks tw_the_grid_hooks;

/* Makes the store if there is none, and room for `count` entries. False if memory is short. */
bool tw_grids_reserve(tw_sim *sim, uint32_t count);
/* NULL if the head names no grid. */
tw_grid_entry *tw_grids_find(const tw_sim *sim, const tw_grid_head *head);
/* An empty grid. NULL, after a warning, if there is no room. It may move the other entries. */
tw_grid_entry *tw_grids_add(tw_sim *sim, uint32_t cell_size);
void tw_grids_empty(tw_sim *sim, tw_grid_entry *entry);
void tw_grids_remove(tw_sim *sim, tw_grid_entry *entry);
/* Puts those in the place of all that it has, and takes references of its own. There must be room. */
void tw_grids_replace(tw_sim *sim, tw_grid_ledger ledger, const tw_grid_entry *entries, uint32_t count);
/* Ends all pointers for writing, and hashes every tree, which may then be shared with any thread. */
void tw_grids_make_shareable(const tw_sim *sim);
/* Makes `previous` the same as the present. */
void tw_grids_keep_previous(tw_sim *sim);

/* collect.c */
void tw_grids_collect(tw_sim *sim);
void tw_grids_visit_all_cells(tw_sim *sim, tw_name_kind kind, tw_cell_visitor *visit, void *user);

/* smoothing.c */
bool tw_grids_read_previous(const tw_sim *sim, const void *field, void *before, size_t size);
bool tw_grids_snap(tw_sim *sim, const void *start, size_t size);
void tw_grids_apply_snaps(tw_sim *sim);

/* saved.c */
bool tw_grids_save_all(const tw_sim *sim, tw_saved_grids **saved);
/* Takes references of its own to the trees, which must be shareable. NULL if memory is short. */
tw_saved_grids *tw_saved_grids_make(tw_grid_ledger ledger, const tw_grid_entry *entries, uint32_t count);
bool tw_grids_prepare_load(tw_sim *sim, const tw_saved_grids *saved);
void tw_grids_load(tw_sim *sim, const tw_saved_grids *saved);
void tw_saved_grids_free(tw_saved_grids *saved);
size_t tw_saved_grids_subtract(const tw_saved_grids *saved, const tw_saved_grids *other);

#endif

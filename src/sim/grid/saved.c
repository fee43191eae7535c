/* Grids in snapshots: a copy of the table, with a reference to each root. It lies in a node, so that taking
 * one each tick allocates nothing. */
#include <string.h>

#include <tickwell/debug.h>

#include "sim/grid/private.h"

typedef struct Saved {
    tw_saved_grids base;
    tw_grid_node *node;
    tw_grid_ledger ledger;
    uint32_t count;
    tw_grid_entry entries[];
} Saved;

_Static_assert(sizeof(Saved) + TW_MAX_GRIDS * sizeof(tw_grid_entry) <=
                   (size_t)TW_MAX_CELL_SIZE * TW_NODE_UNIT,
               "the largest node must hold a full table");

tw_saved_grids *tw_saved_grids_make(tw_grid_ledger ledger, const tw_grid_entry *entries, uint32_t count) {
    uint32_t units = 1;
    while (tw_contents_size(units) < sizeof(Saved) + count * sizeof *entries) {
        units *= 2;
    }
    tw_grid_node *node = tw_grid_node_take(units);
    if (node == NULL) {
        return NULL;
    }
    Saved *saved = tw_grid_contents(node);
    *saved = (Saved){{&tw_the_grid_hooks, ledger.bytes}, node, ledger, count};
    for (uint32_t slot = 0; slot < count; slot++) {
        saved->entries[slot] = entries[slot];
        tw_tree_retain(entries[slot].root);
    }
    return &saved->base;
}

bool tw_grids_save_all(const tw_sim *sim, tw_saved_grids **saved) {
    const tw_grid_ledger ledger = tw_grid_store_of(sim)->ledger;
    tw_grids_make_shareable(sim);
    *saved = ledger.last_serial != 0
                 ? tw_saved_grids_make(ledger, sim->view.grids.entries, sim->view.grids.count)
                 : NULL;
    return *saved != NULL || ledger.last_serial == 0;
}

static const Saved *or_none(const tw_saved_grids *saved) {
    static const Saved none = {{NULL}};
    return saved != NULL ? (const Saved *)saved : &none;
}

bool tw_grids_prepare_load(tw_sim *sim, const tw_saved_grids *saved) {
    return tw_grids_reserve(sim, or_none(saved)->count);
}

void tw_grids_load(tw_sim *sim, const tw_saved_grids *saved) {
    const Saved *from = or_none(saved);
    tw_grids_replace(sim, from->ledger, from->entries, from->count);
}

void tw_saved_grids_free(tw_saved_grids *saved) {
    const Saved *from = or_none(saved);
    for (uint32_t slot = 0; slot < from->count; slot++) {
        tw_tree_release(from->entries[slot].root);
    }
    tw_grid_node_give_back(from->node);
}

size_t tw_saved_grids_subtract(const tw_saved_grids *saved, const tw_saved_grids *other) {
    const Saved *from = or_none(saved);
    const Saved *rest = or_none(other);
    size_t bytes = from->node != NULL ? tw_contents_size(from->node->cell_size) : 0;
    for (uint32_t slot = 0; slot < from->count; slot++) {
        bytes += tw_tree_bytes_only_in(from->entries[slot].root,
                                       slot < rest->count ? rest->entries[slot].root : NULL);
    }
    return bytes;
}

bool tw_grid_share_all(tw_sim *to, const tw_sim *from) {
    tw_saved_grids *saved;
    const bool shared = tw_grids_save(from, &saved) && tw_grids_prepare_load(to, saved);
    if (shared) {
        tw_grids_load(to, saved);
    }
    tw_saved_grids_release(saved);
    return shared;
}

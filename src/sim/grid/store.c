/* A simulation's table of grids, and their part in a tick. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/hash.h"
#include "sim/grid/private.h"

enum { USUAL_SNAP_BYTES = 4096 };

bool tw_grids_reserve(tw_sim *sim, uint32_t count) {
    tw_grid_store *store = tw_grid_store_of(sim);
    if (store == NULL) {
        store = tw_alloc(sizeof *store);
        if (store == NULL || !tw_buffer_reserve(&store->snaps, USUAL_SNAP_BYTES)) {
            tw_free(store, sizeof *store);
            return false;
        }
        tw_grid_nodes_join();
        store->open_from = tw_new_stamp();
        sim->view.grid_store = store;
        sim->view.grid_hooks = &tw_the_grid_hooks;
        sim->view.read_previous_cell = tw_grids_read_previous;
    }
    const bool reserved = tw_array_reserve(&store->previous, count, sizeof(tw_grid_entry)) &&
                          tw_array_reserve(&store->spared, count, sizeof(uint32_t)) &&
                          tw_array_reserve(&store->entries, count, sizeof(tw_grid_entry));
    sim->view.grids.entries = store->entries.items;
    return reserved;
}

tw_grid_entry *tw_grids_find(const tw_sim *sim, const tw_grid_head *head) {
    const tw_grid_table *table = &sim->view.grids;
    const uint32_t cell_size = head->slot < table->count ? table->entries[head->slot].cell_size : 0;
    return cell_size != 0 ? tw_grid_entry_of(sim, head, cell_size) : NULL;
}

tw_grid_entry *tw_grids_add(tw_sim *sim, uint32_t cell_size) {
    tw_grid_table *table = &sim->view.grids;
    uint32_t slot = table->count > 0 ? tw_grid_store_of(sim)->lowest_free : 0;
    while (slot < table->count && table->entries[slot].cell_size != 0) {
        slot++;
    }
    if (slot == TW_MAX_GRIDS) {
        tw_grid_store_of(sim)->lowest_free = slot;
        TW_WARN_ONCE("a grid was refused: state may hold %d at once", TW_MAX_GRIDS);
        return NULL;
    }
    if (!tw_grids_reserve(sim, slot + 1)) {
        return NULL;
    }
    tw_grid_store *store = tw_grid_store_of(sim);
    store->lowest_free = slot + 1;
    store->ledger.last_serial = store->ledger.last_serial % UINT32_MAX + 1;
    table->count += slot == table->count;
    table->entries[slot] =
        (tw_grid_entry){{TW_GRID_MARK, slot, store->ledger.last_serial}, .cell_size = cell_size};
    return &table->entries[slot];
}

void tw_grids_empty(tw_sim *sim, tw_grid_entry *entry) {
    tw_grid_store_of(sim)->ledger.bytes -= tw_grid_bytes(entry);
    tw_tree_release(entry->root);
    entry->root = entry->last_chunk = NULL;
    entry->chunk_count = 0;
}

void tw_grids_remove(tw_sim *sim, tw_grid_entry *entry) {
    tw_grid_store *store = tw_grid_store_of(sim);
    tw_grid_table *table = &sim->view.grids;
    store->lowest_free = entry->head.slot < store->lowest_free ? entry->head.slot : store->lowest_free;
    tw_grids_empty(sim, entry);
    *entry = (tw_grid_entry){0};
    while (table->count > 0 && table->entries[table->count - 1].cell_size == 0) {
        table->count--;
    }
}

/* Retains first, since the two often have the same roots. */
static void assign(tw_grid_entry *to, uint32_t *to_count, const tw_grid_entry *from, uint32_t count) {
    for (uint32_t slot = 0; slot < count; slot++) {
        tw_tree_retain(from[slot].root);
    }
    for (uint32_t slot = 0; slot < *to_count; slot++) {
        tw_tree_release(to[slot].root);
    }
    if (count > 0) {
        memmove(to, from, count * sizeof *to);
    }
    *to_count = count;
}

static void seal(const tw_sim *sim) {
    for (uint32_t slot = 0; slot < sim->view.grids.count; slot++) {
        sim->view.grids.entries[slot].stamp = 0;
    }
    tw_grid_store_of(sim)->open_from = tw_new_stamp();
}

void tw_grids_make_shareable(const tw_sim *sim) {
    seal(sim);
    for (uint32_t slot = 0; slot < sim->view.grids.count; slot++) {
        tw_tree_hash(sim->view.grids.entries[slot].root, tw_grid_store_of(sim)->open_from);
    }
}

void tw_grids_keep_previous(tw_sim *sim) {
    tw_grid_store *store = tw_grid_store_of(sim);
    seal(sim);
    assign(store->previous.items, &store->previous_count, sim->view.grids.entries, sim->view.grids.count);
    store->previous_stamp = store->open_from;
    tw_buffer_clear(&store->snaps);
}

void tw_grids_replace(tw_sim *sim, tw_grid_ledger ledger, const tw_grid_entry *entries, uint32_t count) {
    tw_grid_store *store = tw_grid_store_of(sim);
    TW_ASSERT(count * sizeof *entries <= store->entries.bytes, "no room was reserved");
    assign(sim->view.grids.entries, &sim->view.grids.count, entries, count);
    store->ledger = ledger;
    store->lowest_free = 0;
    tw_grids_keep_previous(sim);
}

static void begin_tick(tw_sim *sim) {
    seal(sim);
    tw_grids_collect(sim);
    tw_grids_keep_previous(sim);
}

static void end_tick(tw_sim *sim) {
    tw_grids_apply_snaps(sim);
    seal(sim);
}

static void close_store(tw_sim *sim) {
    tw_grid_store *store = tw_grid_store_of(sim);
    tw_grids_replace(sim, (tw_grid_ledger){0}, NULL, 0);
    tw_array_free(&store->entries);
    tw_array_free(&store->previous);
    tw_array_free(&store->spared);
    tw_buffer_free(&store->snaps);
    tw_free(store, sizeof *store);
    tw_grid_nodes_leave();
}

/* A state from before its first grid hashes the same whether or not the store has been made since. */
static uint64_t add_hash(const tw_sim *sim, uint64_t hash) {
    const tw_grid_store *store = tw_grid_store_of(sim);
    for (uint32_t slot = 0; slot < sim->view.grids.count; slot++) {
        const tw_grid_entry *entry = &sim->view.grids.entries[slot];
        const uint64_t parts[] = {entry->head.serial, entry->cell_size,
                                  tw_tree_hash(entry->root, store->open_from)};
        hash = tw_hash(parts, sizeof parts, hash);
    }
    return hash;
}

static size_t count_bytes(const tw_sim *sim) {
    return tw_grid_store_of(sim)->ledger.bytes;
}

const tw_grid_hooks tw_the_grid_hooks = {.begin_tick = begin_tick,
                                         .end_tick = end_tick,
                                         .close = close_store,
                                         .hash = add_hash,
                                         .bytes = count_bytes,
                                         .visit_cells = tw_grids_visit_all_cells,
                                         .snap = tw_grids_snap,
                                         .keep_previous = tw_grids_keep_previous,
                                         .cell_to_write = tw_grid_write,
                                         .save = tw_grids_save_all,
                                         .prepare_load = tw_grids_prepare_load,
                                         .load = tw_grids_load,
                                         .release = tw_saved_grids_free,
                                         .bytes_only_in = tw_saved_grids_subtract};

/* tw_smooth and tw_snap for cells. The past that they need is the trees as the tick found them, which share
 * every chunk that it left alone. */
#include <string.h>

#include "sim/grid/private.h"

typedef struct Place {
    uint32_t slot;
    uint32_t x, y; /* Of the chunk. */
    uint32_t offset, size;
} Place;

static bool is_blank(const void *start) {
    return (uintptr_t)start - (uintptr_t)tw_grid_blank() < (size_t)TW_MAX_CELL_SIZE * TW_CHUNK_CELLS;
}

static Place place_in(tw_grid_node *chunk, const void *start, size_t size) {
    const uintptr_t offset = (uintptr_t)start - (uintptr_t)tw_grid_contents(chunk);
    return (Place){tw_header_of(chunk)->writer, chunk->x, chunk->y, (uint32_t)offset, (uint32_t)size};
}

/* NULL if the grid in that slot is not the one that the tick found there. */
static tw_grid_entry *previous_entry(const tw_sim *sim, uint32_t slot) {
    const tw_grid_store *store = tw_grid_store_of(sim);
    if (slot >= store->previous_count || slot >= sim->view.grids.count) {
        return NULL;
    }
    tw_grid_entry *before = (tw_grid_entry *)store->previous.items + slot;
    const tw_grid_entry *now = &sim->view.grids.entries[slot];
    return before->head.serial == now->head.serial && before->cell_size == now->cell_size ? before : NULL;
}

bool tw_grids_read_previous(const tw_sim *sim, const void *field, void *before, size_t size) {
    tw_grid_node *chunk = tw_chunk_at_address(field, size);
    if (chunk == NULL) {
        return is_blank(field);
    }
    const Place place = place_in(chunk, field, size);
    const tw_grid_entry *entry = previous_entry(sim, place.slot);
    if (sim->history.is_kept && chunk->stamp > tw_grid_store_of(sim)->previous_stamp && entry != NULL &&
        entry->cell_size == chunk->cell_size) {
        tw_grid_node *old = tw_tree_find(entry->root, place.x, place.y);
        memcpy(before,
               (const uint8_t *)(old != NULL ? tw_grid_contents(old) : tw_grid_blank()) + place.offset, size);
    }
    return true;
}

bool tw_grids_snap(tw_sim *sim, const void *start, size_t size) {
    tw_grid_node *chunk = tw_chunk_at_address(start, size);
    if (chunk == NULL) {
        return is_blank(start);
    }
    const Place place = place_in(chunk, start, size);
    tw_grid_store *store = tw_grid_store_of(sim);
    if (sim->history.is_kept && !tw_buffer_append(&store->snaps, &place, sizeof place)) {
        tw_history_snap_all(sim);
    }
    return true;
}

/* False if memory is short. */
static bool apply(tw_sim *sim, Place place, uint64_t stamp) {
    tw_grid_entry *before = previous_entry(sim, place.slot);
    tw_grid_node *now =
        before != NULL ? tw_tree_find(sim->view.grids.entries[place.slot].root, place.x, place.y) : NULL;
    if (now == NULL || place.offset + place.size > tw_contents_size(now->cell_size)) {
        return true;
    }
    tw_grid_node *old = tw_tree_open(&before->root, before->cell_size, place.x, place.y, stamp);
    if (old != NULL) {
        memcpy((uint8_t *)tw_grid_contents(old) + place.offset,
               (uint8_t *)tw_grid_contents(now) + place.offset, place.size);
    }
    return old != NULL;
}

void tw_grids_apply_snaps(tw_sim *sim) {
    tw_grid_store *store = tw_grid_store_of(sim);
    const uint64_t stamp = tw_new_stamp();
    for (size_t at = 0; at < store->snaps.size && !sim->history.snaps_all; at += sizeof(Place)) {
        Place place;
        memcpy(&place, store->snaps.bytes + at, sizeof place);
        sim->history.snaps_all = !apply(sim, place, stamp);
    }
}

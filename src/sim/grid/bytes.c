/* The bytes are the ledger and the number of slots. Then each slot has a Slot, and for each of its chunks the
 * two coordinates and the cells. */
#include "sim/grid/bytes.h"

#include <string.h>

#include "sim/grid/private.h"

typedef struct Slot {
    uint32_t serial, cell_size, chunk_count;
} Slot;

bool tw_grids_write(const tw_sim *sim, tw_buffer *bytes) {
    const tw_grid_store *store = tw_grid_store_of(sim);
    const tw_grid_table *table = &sim->view.grids;
    if (store == NULL || store->ledger.last_serial == 0) {
        return true;
    }
    bool written = tw_buffer_append(bytes, &store->ledger, sizeof store->ledger) &&
                   tw_buffer_append(bytes, &table->count, sizeof table->count);
    for (uint32_t slot = 0; written && slot < table->count; slot++) {
        const tw_grid_entry *entry = &table->entries[slot];
        written = tw_buffer_append(bytes, &(Slot){entry->head.serial, entry->cell_size, entry->chunk_count},
                                   sizeof(Slot));
        for (tw_grid_node *chunk = tw_tree_first(entry->root); written && chunk != NULL;
             chunk = tw_tree_next(entry->root, chunk->x, chunk->y)) {
            const uint32_t place[] = {chunk->x, chunk->y};
            written = tw_buffer_append(bytes, place, sizeof place) &&
                      tw_buffer_append(bytes, tw_grid_contents(chunk), tw_contents_size(chunk->cell_size));
        }
    }
    return written;
}

static bool take(tw_bytes *rest, void *to, size_t size) {
    if (size > rest->size) {
        return false;
    }
    memcpy(to, rest->bytes, size);
    *rest = (tw_bytes){rest->bytes + size, rest->size - size};
    return true;
}

static bool damaged(tw_error *error) {
    return tw_fail(error, "the snapshot's grids are damaged or cut short");
}

static bool short_of_memory(tw_error *error) {
    return tw_fail(error, "not enough memory for the game's grids");
}

/* Takes its bytes from `room`. */
static bool parse_slot(tw_bytes *rest, uint32_t index, uint32_t *room, tw_grid_entry *entry,
                       tw_error *error) {
    Slot slot;
    if (!take(rest, &slot, sizeof slot) || slot.cell_size > TW_MAX_CELL_SIZE ||
        (slot.cell_size == 0 && slot.chunk_count > 0) ||
        (uint64_t)slot.chunk_count * slot.cell_size * TW_CHUNK_CELLS > *room) {
        return damaged(error);
    }
    if (slot.cell_size > 0) {
        *entry = (tw_grid_entry){
            {TW_GRID_MARK, index, slot.serial}, .cell_size = slot.cell_size, .chunk_count = slot.chunk_count};
    }
    *room -= tw_grid_bytes(entry);
    const uint64_t stamp = tw_new_stamp();
    for (uint32_t i = 0; i < slot.chunk_count; i++) {
        uint32_t place[2];
        if (!take(rest, place, sizeof place) || tw_tree_find(entry->root, place[0], place[1]) != NULL) {
            return damaged(error);
        }
        tw_grid_node *chunk = tw_tree_open(&entry->root, slot.cell_size, place[0], place[1], stamp);
        if (chunk == NULL) {
            return short_of_memory(error);
        }
        if (!take(rest, tw_grid_contents(chunk), tw_contents_size(slot.cell_size))) {
            return damaged(error);
        }
    }
    tw_tree_hash(entry->root, UINT64_MAX);
    return true;
}

bool tw_grids_parse(tw_bytes bytes, tw_saved_grids **saved, tw_error *error) {
    tw_grid_ledger ledger;
    uint32_t count;
    *saved = NULL;
    if (bytes.size == 0) {
        return true;
    }
    if (!take(&bytes, &ledger, sizeof ledger) || !take(&bytes, &count, sizeof count) ||
        count > TW_MAX_GRIDS || ledger.bytes > TW_MAX_GRID_BYTES) {
        return damaged(error);
    }
    tw_grid_entry *entries = tw_alloc(count * sizeof *entries);
    if (entries == NULL) {
        return short_of_memory(error);
    }
    uint32_t room = ledger.bytes;
    bool parsed = true;
    for (uint32_t slot = 0; parsed && slot < count; slot++) {
        parsed = parse_slot(&bytes, slot, &room, &entries[slot], error);
    }
    if (parsed && ((room == 0 && bytes.size == 0) || damaged(error))) {
        *saved = tw_saved_grids_make(ledger, entries, count);
        if (*saved == NULL) {
            short_of_memory(error);
        }
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        tw_tree_release(entries[slot].root);
    }
    tw_free(entries, count * sizeof *entries);
    return *saved != NULL;
}

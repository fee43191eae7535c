/* What a game or a tool does to one grid. */
#include <tickwell/internal/warnings.h>

#include "sim/grid/private.h"

const void *tw_grid_blank(void) {
    /* Not const, so that it takes no room in the program's file. */
    static _Alignas(TW_GRID_NODE_SIZE) uint8_t zeroes[TW_MAX_CELL_SIZE * TW_CHUNK_CELLS];
    return zeroes;
}

static bool has_room(const tw_sim *sim, uint32_t gained, uint32_t lost) {
    const tw_grid_store *store = tw_grid_store_of(sim);
    if (store != NULL && (uint64_t)store->ledger.bytes - lost + gained > TW_MAX_GRID_BYTES) {
        TW_WARN_ONCE("a write to a grid was refused: all grids together may hold %d MiB of chunks",
                     TW_MAX_GRID_BYTES >> 20);
        return false;
    }
    return true;
}

static tw_grid_entry *make_grid(tw_sim *sim, tw_grid_head *head, uint32_t cell_size) {
    tw_grid_entry *entry = tw_grids_add(sim, cell_size);
    if (entry != NULL) {
        *head = entry->head;
    }
    return entry;
}

static uint64_t stamp_of(tw_grid_entry *entry) {
    entry->stamp = entry->stamp != 0 ? entry->stamp : tw_new_stamp();
    return entry->stamp;
}

static tw_grid_node *find_chunk(const tw_grid_entry *entry, int32_t x, int32_t y) {
    return entry != NULL ? tw_tree_find(entry->root, (uint32_t)x, (uint32_t)y) : NULL;
}

const void *tw_grid_look_up(tw_grid_entry *entry, int32_t x, int32_t y) {
    tw_grid_node *chunk = find_chunk(entry, x, y);
    if (chunk == NULL) {
        return tw_grid_blank();
    }
    TW_STORE_WHOLE(entry->last_chunk, chunk);
    return tw_grid_contents(chunk);
}

void *tw_grid_open(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y) {
    if (cell_size == 0 || cell_size > TW_MAX_CELL_SIZE) {
        return NULL;
    }
    tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    tw_grid_node *chunk = find_chunk(entry, x, y);
    if (chunk != NULL && chunk->stamp == entry->stamp) {
        entry->last_chunk = chunk;
        return tw_grid_contents(chunk);
    }
    const uint32_t gained = chunk == NULL ? cell_size * TW_CHUNK_CELLS : 0;
    if (!has_room(sim, gained, 0)) {
        return NULL;
    }
    entry = entry != NULL ? entry : make_grid(sim, head, cell_size);
    chunk = entry != NULL ? tw_tree_open(&entry->root, cell_size, (uint32_t)x, (uint32_t)y, stamp_of(entry))
                          : NULL;
    if (chunk == NULL) {
        return NULL;
    }
    tw_header_of(chunk)->writer = entry->head.slot;
    entry->last_chunk = chunk;
    entry->chunk_count += gained > 0;
    tw_grid_store_of(sim)->ledger.bytes += gained;
    return tw_grid_contents(chunk);
}

void tw_grid_remove(tw_sim *sim, tw_grid_head *head, uint32_t cell_size, int32_t x, int32_t y) {
    tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    if (find_chunk(entry, x, y) != NULL &&
        tw_tree_remove(&entry->root, (uint32_t)x, (uint32_t)y, stamp_of(entry))) {
        entry->last_chunk = NULL;
        entry->chunk_count--;
        tw_grid_store_of(sim)->ledger.bytes -= cell_size * TW_CHUNK_CELLS;
    }
}

void tw_grid_release(tw_sim *sim, tw_grid_head *head) {
    tw_grid_entry *entry = tw_grids_find(sim, head);
    /* First, since the head may be in one of that grid's own cells. */
    *head = (tw_grid_head){0};
    if (entry != NULL) {
        tw_grids_remove(sim, entry);
    }
}

/* `to` may be NULL, for a new grid. `source` is a copy, since making one moves the entries. */
static bool fill(tw_sim *sim, tw_grid_entry *to, tw_grid_head *to_head, tw_grid_entry source) {
    if (!has_room(sim, tw_grid_bytes(&source), to != NULL ? tw_grid_bytes(to) : 0)) {
        return false;
    }
    to = to != NULL ? to : make_grid(sim, to_head, source.cell_size);
    if (to == NULL) {
        return false;
    }
    tw_grids_empty(sim, to);
    to->root = tw_tree_retain(source.root);
    to->chunk_count = source.chunk_count;
    to->stamp = 0;
    tw_grid_store_of(sim)->ledger.bytes += tw_grid_bytes(to);
    return true;
}

bool tw_grid_duplicate(tw_sim *sim, tw_grid_head *to, uint32_t cell_size, const tw_grid_head *from) {
    tw_grid_entry *source = tw_grid_entry_of(sim, from, cell_size);
    tw_grid_entry *target = tw_grid_entry_of(sim, to, cell_size);
    if (source == NULL) {
        tw_grid_release(sim, to);
        return true;
    }
    /* Its open nodes are about to be shared. */
    source->stamp = 0;
    return to == from || fill(sim, target != source ? target : NULL, to, *source);
}

bool tw_grid_share(tw_sim *to, tw_grid_head *to_head, const tw_sim *from, const tw_grid_head *from_head) {
    tw_grid_entry *source = tw_grids_find(from, from_head);
    *to_head = (tw_grid_head){0};
    if (source == NULL) {
        return true;
    }
    source->stamp = 0;
    tw_tree_hash(source->root, UINT64_MAX);
    return fill(to, NULL, to_head, *source);
}

void tw_grid_retype(tw_sim *sim, const tw_grid_head *head, uint32_t cell_size) {
    TW_ASSERT(cell_size > 0 && cell_size <= TW_MAX_CELL_SIZE, "no cell has %u bytes", cell_size);
    tw_grid_entry *entry = tw_grids_find(sim, head);
    if (entry != NULL) {
        tw_grids_empty(sim, entry);
        entry->cell_size = cell_size;
    }
}

uint32_t tw_grid_cell_size(const tw_sim *sim, const tw_grid_head *head) {
    const tw_grid_entry *entry = tw_grids_find(sim, head);
    return entry != NULL ? entry->cell_size : 0;
}

int32_t tw_grid_count(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size) {
    const tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    return entry != NULL ? (int32_t)entry->chunk_count : 0;
}

uint64_t tw_grid_hash(const tw_sim *sim, const tw_grid_head *head) {
    const tw_grid_entry *entry = tw_grids_find(sim, head);
    return entry != NULL ? tw_tree_hash(entry->root, tw_grid_store_of(sim)->open_from) : 0;
}

uint64_t tw_grid_hash_at(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, int32_t x,
                         int32_t y) {
    tw_grid_node *chunk = find_chunk(tw_grid_entry_of(sim, head, cell_size), x, y);
    return chunk != NULL ? tw_tree_hash(chunk, tw_grid_store_of(sim)->open_from) : 0;
}

bool tw_grid_next(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, tw_chunk_cursor *cursor) {
    const tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    tw_grid_node *root = entry != NULL ? entry->root : NULL;
    const tw_grid_node *chunk = cursor->has_begun
                                    ? tw_tree_next(root, (uint32_t)cursor->x, (uint32_t)cursor->y)
                                    : tw_tree_first(root);
    if (chunk != NULL) {
        *cursor = (tw_chunk_cursor){(int32_t)chunk->x, (int32_t)chunk->y, true};
    }
    return chunk != NULL;
}

bool tw_grid_nth(const tw_sim *sim, const tw_grid_head *head, uint32_t cell_size, uint32_t n, int32_t *x,
                 int32_t *y) {
    const tw_grid_entry *entry = tw_grid_entry_of(sim, head, cell_size);
    if (entry == NULL || n >= entry->chunk_count) {
        return false;
    }
    const tw_grid_node *chunk = tw_tree_nth(entry->root, n);
    *x = (int32_t)chunk->x;
    *y = (int32_t)chunk->y;
    return true;
}

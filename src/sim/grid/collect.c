/* Frees the grids that state no longer names. Games zero and assign the structs that hold them, which the
 * engine can't see, so it looks through state for heads. When it looks depends on nothing but state. */
#include <string.h>

#include "sim/grid/private.h"

enum {
    LEAST_NAME_SIZE = 8, /* A smaller cell can name nothing. */
    WEIGHT_OF_A_GRID = 1 << 14,
    LEAST_GARBAGE = 1 << 18,
    LEAST_WAIT = 32,
    BYTES_READ_A_TICK = 1 << 14 /* On average, by the collections that growth does not call for. */
};

static bool find_mark(tw_bytes bytes, size_t *at, tw_grid_head *head) {
    while (*at < bytes.size && bytes.size - *at >= sizeof *head) {
        const uint8_t *found =
            memchr(bytes.bytes + *at, (uint8_t)TW_GRID_MARK, bytes.size - *at - sizeof *head + 1);
        if (found == NULL) {
            break;
        }
        *at = (size_t)(found - bytes.bytes);
        memcpy(head, found, sizeof *head);
        if (head->mark == TW_GRID_MARK) {
            return true;
        }
        ++*at;
    }
    return false;
}

bool tw_grid_find_head(const tw_sim *sim, tw_bytes bytes, size_t *at, tw_grid_head *head) {
    for (; find_mark(bytes, at, head); ++*at) {
        if (tw_grids_find(sim, head) != NULL) {
            return true;
        }
    }
    return false;
}

static void visit_cells(const tw_sim *sim, const tw_grid_entry *entry, tw_name_kind kind,
                        tw_cell_visitor *visit, void *user) {
    if (entry->cell_size >= LEAST_NAME_SIZE) {
        tw_tree_visit(entry->root, tw_grid_store_of(sim)->open_from, kind, visit, user);
    }
}

void tw_grids_visit_all_cells(tw_sim *sim, tw_name_kind kind, tw_cell_visitor *visit, void *user) {
    for (uint32_t slot = 0; slot < sim->view.grids.count; slot++) {
        visit_cells(sim, &sim->view.grids.entries[slot], kind, visit, user);
    }
}

/* The grids that have been found are a chain, through which those whose cells are unread are reached. */
#define NOT_FOUND UINT32_MAX
#define END_OF_CHAIN (UINT32_MAX - 1)

typedef struct Search {
    const tw_sim *sim;
    uint32_t *links; /* By slot. */
    uint32_t first_unread;
} Search;

static bool spare(void *untyped_search, tw_bytes holder) {
    Search *search = untyped_search;
    bool has_marks = false;
    tw_grid_head head;
    for (size_t at = 0; find_mark(holder, &at, &head); at++) {
        has_marks = true;
        if (tw_grids_find(search->sim, &head) != NULL && search->links[head.slot] == NOT_FOUND) {
            search->links[head.slot] = search->first_unread;
            search->first_unread = head.slot;
        }
    }
    return has_marks;
}

/* Returns how much it read. That is only what is hashed, since the rest differs between machines. */
static uint64_t spare_all_that_is_named(Search *search) {
    const tw_sim *sim = search->sim;
    uint64_t read = sim->engine->used - sim->view.game_offset;
    spare(search, (tw_bytes){sim->block + sim->view.game_offset, (size_t)read});
    for (int table = 0; table < TW_HASHED_TABLES; table++) {
        const tw_bytes holder = tw_sim_table(sim, table);
        spare(search, holder);
        read += holder.size;
    }
    while (search->first_unread != END_OF_CHAIN) {
        const uint32_t slot = search->first_unread;
        search->first_unread = search->links[slot];
        visit_cells(sim, &sim->view.grids.entries[slot], TW_NAMES_OF_GRIDS, spare, search);
    }
    return read;
}

static uint32_t count_grids(const tw_grid_table *table) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < table->count; slot++) {
        count += table->entries[slot].cell_size != 0;
    }
    return count;
}

static uint32_t weigh(const tw_sim *sim) {
    return tw_grid_store_of(sim)->ledger.bytes + count_grids(&sim->view.grids) * WEIGHT_OF_A_GRID;
}

static uint64_t least_of(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* A collection reads all of plain state, so it waits in proportion, and for less as either limit nears. */
void tw_grids_collect(tw_sim *sim) {
    tw_grid_store *store = tw_grid_store_of(sim);
    tw_grid_ledger *ledger = &store->ledger;
    const tw_grid_table *table = &sim->view.grids;
    if (table->count == 0) {
        ledger->next_collection = 0;
        return;
    }
    if (ledger->ticks_to_wait > 0 && weigh(sim) <= ledger->next_collection) {
        ledger->ticks_to_wait--;
        return;
    }
    Search search = {sim, store->spared.items, END_OF_CHAIN};
    memset(search.links, 0xFF, table->count * sizeof *search.links);
    const uint64_t read = spare_all_that_is_named(&search);
    for (uint32_t slot = 0; slot < table->count; slot++) {
        if (search.links[slot] == NOT_FOUND && table->entries[slot].cell_size != 0) {
            tw_grids_remove(sim, &table->entries[slot]);
        }
    }
    const uint64_t room = least_of(TW_MAX_GRID_BYTES - ledger->bytes,
                                   (uint64_t)(TW_MAX_GRIDS - count_grids(table)) * WEIGHT_OF_A_GRID);
    ledger->next_collection =
        weigh(sim) + (uint32_t)least_of(LEAST_GARBAGE + weigh(sim) / 4 + read / 4, room / 2);
    ledger->ticks_to_wait = LEAST_WAIT + (uint32_t)(read / BYTES_READ_A_TICK);
}

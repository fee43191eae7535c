/* The collector. It reaches blocks by the marks of their holders, so it needs no types, and slides those down
 * over the rest. It reads only hashed bytes, so it does the same on every platform and after any rewind. */
#include <string.h>

#include <tickwell/debug.h>

#include "sim/containers/keys.h"
#include "sim/grid/hooks.h"

/* Zeroing a holder costs no allowance, so time alone brings a collection too. */
enum { MOST_TICKS_BETWEEN = 256, LEAST_ALLOWANCE = 1 << 14 };

/* `waiting` is the first of the blocks that were reached and have yet to be read. */
static void reach_from(tw_sim *sim, tw_bytes bytes, uint32_t *waiting) {
    tw_heap_block *block;
    for (size_t at = 0; (block = tw_heap_next_named(sim, bytes, &at)) != NULL;) {
        if ((block->flags & TW_BLOCK_REACHED) == 0 && block->form != TW_FORM_STRING) {
            block->next = *waiting;
            *waiting = (uint32_t)((uint8_t *)block - (uint8_t *)tw_heap_head_of(sim));
        }
        block->flags |= TW_BLOCK_REACHED;
    }
}

typedef struct Search {
    tw_sim *sim;
    uint32_t *waiting;
} Search;

static bool reach_from_cells(void *untyped, tw_bytes cells) {
    const Search *search = untyped;
    reach_from(search->sim, cells, search->waiting);
    return tw_holder_find(cells, &(size_t){0}, &(tw_type_form){0});
}

/* Returns how many bytes it read outside the heap, but for cells: how many of those it must read is no part
 * of state. */
static uint64_t reach_all(tw_sim *sim) {
    static const int tables[] = {TW_TABLE_EVENTS, TW_TABLE_PROCESSES, TW_TABLE_PROCESS_DATA, TW_TABLE_ANNEX};
    uint32_t waiting = 0;
    uint64_t read = sim->engine->used - sim->view.game_offset;
    reach_from(sim, (tw_bytes){tw_state(sim), (size_t)read}, &waiting);
    for (int i = 0; i < TW_COUNT(tables); i++) {
        const tw_bytes table = tw_sim_table(sim, tables[i]);
        reach_from(sim, table, &waiting);
        read += table.size;
    }
    tw_grids_visit_cells(sim, TW_NAMES_OF_CONTAINERS, reach_from_cells, &(Search){sim, &waiting});
    while (waiting != 0) {
        tw_heap_block *block = tw_heap_block_at(sim, waiting);
        waiting = block->next;
        block->next = 0;
        reach_from(sim, (tw_bytes){tw_heap_body(block), (size_t)block->rows * block->item_size}, &waiting);
        reach_from(sim, (tw_bytes){tw_key_at(block, 0), (size_t)block->rows * block->key_size}, &waiting);
    }
    return read;
}

/* One that is filled and emptied over and over keeps its room. */
static uint32_t capacity_to_keep(const tw_heap_block *block) {
    uint32_t capacity = block->capacity;
    while ((block->flags & TW_BLOCK_BUSY) == 0 && block->form != TW_FORM_STRING && capacity > 4 &&
           block->rows <= capacity / 4) {
        capacity /= 2;
    }
    return capacity;
}

static void slide(tw_heap_block *to, const tw_heap_block *from) {
    tw_heap_block header = *from;
    header.capacity = capacity_to_keep(from);
    header.flags &= (uint8_t) ~(TW_BLOCK_REACHED | TW_BLOCK_BUSY);
    if (header.capacity == from->capacity) {
        if (to != from) {
            memmove(to, from, (size_t)tw_heap_room(from));
        }
        *to = header;
        return;
    }
    const uint8_t *keys = tw_key_at(from, 0);
    const tw_key_link *links = tw_key_links(from);
    const size_t used = (size_t)header.rows * header.item_size;
    memmove(to, from, sizeof header + used);
    *to = header;
    memset(tw_heap_body(to) + used, 0, (size_t)(tw_key_at(to, 0) - tw_heap_body(to)) - used);
    if (header.form == TW_FORM_DICTIONARY) {
        tw_keys_fill(to, keys, links);
    }
}

/* The index goes with the dead, and is made again at the top. */
static void compact(tw_sim *sim) {
    tw_heap_head *head = tw_heap_head_of(sim);
    tw_id *sites = (tw_id *)(void *)sim->heap_sites.bytes;
    uint32_t site_count = 0;
    uint32_t size = sizeof *head;
    head->blocks = head->index = 0;
    for (uint32_t at = size, room; at < sim->heap.size; at += room) {
        tw_heap_block *block = tw_heap_block_at(sim, at);
        TW_ASSERT(tw_heap_room(block) <= sim->heap.size - at,
                  "a container's header has been written over, perhaps from past the last item of another");
        room = (uint32_t)tw_heap_room(block);
        if ((block->flags & TW_BLOCK_REACHED) == 0) {
            continue;
        }
        if (block->form == TW_FORM_REF) {
            sites[site_count] = *tw_ref_site(sim, block);
            block->site_row = site_count++;
        }
        slide(tw_heap_block_at(sim, size), block);
        size += (uint32_t)tw_heap_room(tw_heap_block_at(sim, size));
        head->blocks++;
    }
    sim->heap_sites.size = site_count * sizeof *sites;
    tw_region_cut(&sim->heap, size);
    if (head->blocks > 0) {
        tw_heap_index_again(sim, head->index_bits);
    }
}

void tw_heap_collect_if_due(tw_sim *sim) {
    /* A program that steps its own simulation may have changed containers since the last tick. */
    tw_heap_settle(sim);
    if (sim->heap.size <= sizeof(tw_heap_head)) {
        return;
    }
    tw_heap_head *head = (tw_heap_head *)(void *)tw_region_join(&sim->heap);
    if (head->allowance > 0 && sim->engine->tick - head->collected_at < MOST_TICKS_BETWEEN) {
        return;
    }
    const uint64_t read = reach_all(sim);
    compact(sim);
    tw_history_outdate_heap(sim);
    /* In proportion to the work that it took, and less as the limit nears. */
    const uint64_t allowance = LEAST_ALLOWANCE + sim->heap.size / 2 + read / 16;
    const uint32_t most = (sim->heap.limit - sim->heap.size) / 2;
    head->allowance = allowance < most ? (uint32_t)allowance : most;
    head->collected_at = sim->engine->tick;
}

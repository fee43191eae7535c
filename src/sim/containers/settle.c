/* The end of a tick, after which no game points into the heap. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/containers/keys.h"

static void report_lost_write(const tw_heap_block *block) {
    if (block->form == TW_FORM_REF) {
        TW_MISUSE("tw_ref_resize", "a write was lost, since it went through a pointer from before the block "
                                   "moved; call tw_ref_at again after a resize");
    } else {
        TW_MISUSE("tw_vector_items",
                  "a write to an item of %u bytes was lost, since it went through a pointer from before this "
                  "call moved the items; ask for the item again after it",
                  block->item_size);
    }
}

/* What is left in a dead block would keep kept bytes alive. Its size stays, for the collector to step over.
 */
static void clear_dead(tw_heap_block *block) {
    if ((block->flags & TW_BLOCK_WATCHED) != 0 && !tw_rows_are_untouched(block)) {
        report_lost_write(block);
    }
    memset(tw_heap_body(block), 0, (size_t)tw_heap_room(block) - sizeof *block);
    *block = (tw_heap_block){.capacity = block->capacity,
                             .item_size = block->item_size,
                             .key_size = block->key_size,
                             .form = block->form};
}

void tw_heap_settle(tw_sim *sim) {
    sim->loops.open = 0;
    tw_buffer_clear(&sim->loops.shifts);
    if (sim->heap.size == 0) {
        return;
    }
    tw_heap_head *head = tw_heap_head_of(sim);
    if (head->unsettled != 0) {
        tw_history_outdate_heap(sim);
    }
    /* The living first, since some of their rows are in the dead. */
    for (uint32_t at = head->unsettled; at != 0; at = tw_heap_block_at(sim, at)->next) {
        tw_heap_block *block = tw_heap_block_at(sim, at);
        if (block->id != 0 && (block->flags & TW_BLOCK_SPLIT) != 0) {
            tw_rows_join(sim, block);
        }
        if (block->id != 0 && block->form == TW_FORM_DICTIONARY) {
            tw_keys_settle(sim, block);
        }
    }
    while (head->unsettled != 0) {
        tw_heap_block *block = tw_heap_block_at(sim, head->unsettled);
        head->unsettled = block->next;
        block->next = 0;
        if (block->id == 0) {
            clear_dead(block);
        }
        block->flags &= (uint8_t)~TW_BLOCK_UNSETTLED;
    }
}

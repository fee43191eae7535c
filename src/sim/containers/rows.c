/* The rows of a block, which may be split among the blocks that it has outgrown in this tick. */
#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "sim/containers/keys.h"
#include "sim/history.h"

enum { USUAL_FIRST_ROWS = 4, LARGE_ITEM = 256 };

/* The rows from `first` up to `end`, which lie in one block. */
typedef struct Run {
    tw_heap_block *block;
    uint32_t first, end;
} Run;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static tw_heap_block *outgrown_by(const tw_sim *sim, const tw_heap_block *block) {
    return (block->flags & TW_BLOCK_SPLIT) != 0 ? tw_heap_block_at(sim, block->outgrown) : NULL;
}

static Run run_of(const tw_sim *sim, tw_heap_block *block, uint32_t row) {
    tw_heap_block *older;
    while ((older = outgrown_by(sim, block)) != NULL && row < older->capacity) {
        block = older;
    }
    return (Run){block, older != NULL ? older->capacity : 0, block->capacity};
}

static uint8_t *row_in(const tw_heap_block *block, uint32_t row) {
    return tw_heap_body(block) + (size_t)row * block->item_size;
}

tw_heap_block *tw_rows_reserve(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, tw_heap_block *block,
                               uint64_t rows, const char *call) {
    if (block != NULL && rows <= block->capacity) {
        return block;
    }
    const uint64_t first = shape.item_size > LARGE_ITEM ? 1 : USUAL_FIRST_ROWS;
    const uint64_t usual = block != NULL ? 2 * (uint64_t)block->capacity : first;
    const uint64_t capacity = rows > usual ? rows : usual;
    tw_heap_block *larger =
        block != NULL ? tw_heap_outgrow(sim, block, capacity) : tw_heap_make(sim, shape, capacity, 0);
    if (larger != NULL && block == NULL) {
        *name = tw_heap_name_of(larger);
    } else if (larger != NULL && shape.form == TW_FORM_DICTIONARY) {
        tw_keys_copy(larger, block);
    }
    return tw_heap_warn_if_refused(sim, larger, call);
}

/* Rows that it gains are zeroed too, since a pointer to one that it lost may have been written through. */
void tw_rows_resize(tw_sim *sim, tw_heap_block *block, uint32_t rows) {
    TW_ASSERT(rows <= block->capacity, "no room was reserved");
    const bool gains = rows > block->rows;
    const uint32_t end = gains ? rows : block->rows;
    for (uint32_t row = least(rows, block->rows), count; row < end; row += count) {
        const Run run = run_of(sim, block, row);
        count = least(run.end, end) - row;
        const size_t size = (size_t)count * block->item_size;
        memset(row_in(run.block, row), 0, size);
        if (gains && sim->history.is_kept) {
            tw_snap_bytes(sim, row_in(run.block, row), size);
        }
    }
    block->rows = rows;
    block->flags |= rows > block->capacity / 4 ? TW_BLOCK_BUSY : 0;
}

static void move_bytes(tw_sim *sim, uint8_t *to, const uint8_t *from, size_t size) {
    memmove(to, from, size);
    uint32_t to_offset, from_offset;
    if (sim->history.is_kept && tw_region_find(&sim->heap, to, size, &to_offset) &&
        tw_region_find(&sim->heap, from, size, &from_offset)) {
        tw_history_move_in_heap(sim, to_offset, from_offset, (uint32_t)size);
    }
}

void tw_rows_move(tw_sim *sim, tw_heap_block *block, uint32_t to, uint32_t from, uint32_t count) {
    while (count > 0 && to != from) {
        /* From the end that does not overwrite what is yet to move. */
        const uint32_t lead = to < from ? 0 : count - 1;
        const Run target = run_of(sim, block, to + lead);
        const Run source = run_of(sim, block, from + lead);
        const uint32_t step =
            least(count, to < from ? least(target.end - to, source.end - from)
                                   : least(to + count - target.first, from + count - source.first));
        count -= step;
        const uint32_t skipped = to < from ? 0 : count;
        move_bytes(sim, row_in(target.block, to + skipped), row_in(source.block, from + skipped),
                   (size_t)step * block->item_size);
        if (to < from) {
            to += step;
            from += step;
        }
    }
}

bool tw_rows_find(const tw_sim *sim, const tw_heap_block *block, const void *item, uint32_t *row) {
    for (const tw_heap_block *part = block; part != NULL; part = outgrown_by(sim, part)) {
        const uintptr_t at = (uintptr_t)item - (uintptr_t)tw_heap_body(part);
        if (at < (uintptr_t)least(part->capacity, block->rows) * block->item_size) {
            *row = (uint32_t)at / block->item_size;
            return tw_heap_row(sim, block, *row) == item;
        }
    }
    return false;
}

void tw_rows_join(tw_sim *sim, tw_heap_block *block) {
    for (uint32_t row = 0; row < block->rows;) {
        const Run run = run_of(sim, block, row);
        const uint32_t end = least(run.end, block->rows);
        if (run.block != block) {
            move_bytes(sim, row_in(block, row), row_in(run.block, row),
                       (size_t)(end - row) * block->item_size);
        }
        row = end;
    }
    block->flags &= (uint8_t)~TW_BLOCK_SPLIT;
    block->outgrown = 0;
}

static uint32_t checksum_of(const tw_heap_block *block) {
    return (uint32_t)tw_hash(tw_heap_body(block), (size_t)block->capacity * block->item_size, 0);
}

void tw_rows_join_early(tw_sim *sim, tw_heap_block *block) {
    if ((block->flags & TW_BLOCK_SPLIT) == 0) {
        return;
    }
    for (tw_heap_block *part = outgrown_by(sim, block); part != NULL; part = outgrown_by(sim, part)) {
        part->flags |= TW_BLOCK_WATCHED;
        part->checksum = checksum_of(part);
    }
    tw_rows_join(sim, block);
}

bool tw_rows_are_untouched(const tw_heap_block *block) {
    return block->checksum == checksum_of(block);
}

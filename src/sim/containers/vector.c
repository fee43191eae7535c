#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/containers/heap.h"

static uint32_t count_of(const tw_heap_block *block) {
    return block != NULL ? block->rows : 0;
}

void *tw_untyped_vector_at(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, int index) {
    const tw_heap_block *block = tw_heap_open(sim, name, shape, "tw_vector_at");
    if (block == NULL || index < 0 || (uint32_t)index >= block->rows) {
        TW_MISUSE("tw_vector_at", "there is no item %d in a vector of %u", index, count_of(block));
        return NULL;
    }
    return tw_heap_row(sim, block, (uint32_t)index);
}

int tw_untyped_vector_index(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *item) {
    const tw_heap_block *block = tw_heap_open(sim, name, shape, "tw_vector_index");
    uint32_t row;
    return block != NULL && tw_rows_find(sim, block, item, &row) ? (int)row : -1;
}

/* The end of the tick would join the rows anyway, so this changes nothing that the hash will see. */
void *tw_untyped_vector_items(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape) {
    tw_heap_block *block = tw_heap_open(sim, name, shape, "tw_vector_items");
    if (count_of(block) == 0) {
        return NULL;
    }
    tw_rows_join_early((tw_sim *)sim, block);
    return tw_heap_body(block);
}

void *tw_untyped_vector_add(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_vector_add");
    const uint32_t row = count_of(block);
    block = tw_rows_reserve(sim, name, shape, block, row + 1, "tw_vector_add");
    if (block == NULL) {
        return NULL;
    }
    tw_rows_resize(sim, block, row + 1);
    return tw_heap_row(sim, block, row);
}

void *tw_untyped_vector_insert(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, int index) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_vector_insert");
    const uint32_t count = count_of(block);
    const uint32_t row = (uint32_t)index;
    if (index < 0 || row > count) {
        TW_MISUSE("tw_vector_insert", "there is no place %d in a vector of %u", index, count);
        return NULL;
    }
    block = tw_rows_reserve(sim, name, shape, block, count + 1, "tw_vector_insert");
    if (block == NULL || !tw_loops_tell(sim, block, TW_SHIFT_INSERT, row)) {
        return NULL;
    }
    tw_rows_resize(sim, block, count + 1);
    tw_rows_move(sim, block, row + 1, row, count - row);
    void *item = memset(tw_heap_row(sim, block, row), 0, shape.item_size);
    tw_snap_bytes(sim, item, shape.item_size);
    return item;
}

static void remove_item(tw_sim *sim, tw_heap_name name, tw_heap_shape shape, const void *item,
                        tw_shift_kind kind) {
    const char *call = kind == TW_SHIFT_SWAP ? "tw_vector_swap_remove" : "tw_vector_remove";
    tw_heap_block *block = tw_heap_open(sim, name, shape, call);
    uint32_t row;
    if (block == NULL || !tw_rows_find(sim, block, item, &row)) {
        TW_MISUSE(call, "the item is not in this vector");
        return;
    }
    if (!tw_loops_tell(sim, block, kind, row)) {
        return;
    }
    const uint32_t last = block->rows - 1;
    if (kind == TW_SHIFT_SWAP) {
        tw_rows_move(sim, block, row, last, 1);
    } else {
        tw_rows_move(sim, block, row, row + 1, last - row);
    }
    tw_rows_resize(sim, block, last);
}

void tw_untyped_vector_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *item) {
    remove_item(sim, *name, shape, item, TW_SHIFT_REMOVE);
}

void tw_untyped_vector_swap_remove(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *item) {
    remove_item(sim, *name, shape, item, TW_SHIFT_SWAP);
}

bool tw_untyped_vector_pop(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, void *last) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_vector_pop");
    if (count_of(block) == 0 || !tw_loops_tell(sim, block, TW_SHIFT_CUT, block->rows - 1)) {
        return false;
    }
    if (last != NULL) {
        memmove(last, tw_heap_row(sim, block, block->rows - 1), shape.item_size);
    }
    tw_rows_resize(sim, block, block->rows - 1);
    return true;
}

bool tw_untyped_vector_resize(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, int count) {
    if (count < 0) {
        TW_MISUSE("tw_vector_resize", "a vector can't have %d items", count);
        return false;
    }
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_vector_resize");
    const uint32_t rows = (uint32_t)count;
    if (rows == count_of(block)) {
        return true;
    }
    block = tw_rows_reserve(sim, name, shape, block, rows, "tw_vector_resize");
    if (block == NULL || !tw_loops_tell(sim, block, TW_SHIFT_CUT, rows)) {
        return false;
    }
    tw_rows_resize(sim, block, rows);
    return true;
}

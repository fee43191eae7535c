/* TW_VECTOR_EACH and TW_DICTIONARY_EACH. While any loop is open, each change that shifts rows is logged, and
 * a loop catches up with the log before its next step. So loops can nest, and any of them can remove. */
#include <tickwell/internal/warnings.h>

#include "sim/containers/keys.h"

typedef struct Shift {
    uint32_t id;
    tw_shift_kind kind;
    uint32_t row;
    uint32_t last; /* The last row, before the change. */
} Shift;

/* They are no part of state, so `draw` may change them. */
static tw_heap_loops *loops_of(const tw_sim *sim) {
    return &((tw_sim *)sim)->loops;
}

bool tw_loops_tell(tw_sim *sim, const tw_heap_block *block, tw_shift_kind kind, uint32_t row) {
    if (sim->loops.open > 0 &&
        !tw_buffer_append(&sim->loops.shifts, &(Shift){block->id, kind, row, block->rows - 1},
                          sizeof(Shift))) {
        TW_WARN_ONCE("a change to a container inside a loop was refused: memory is short");
        return false;
    }
    return true;
}

tw_heap_loop tw_heap_loop_open(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape) {
    const tw_heap_block *block = tw_heap_open(
        sim, name, shape, shape.form == TW_FORM_VECTOR ? "TW_VECTOR_EACH" : "TW_DICTIONARY_EACH");
    if (block == NULL) {
        return (tw_heap_loop){0};
    }
    loops_of(sim)->open++;
    return (tw_heap_loop){sim, block->id, 0, block->rows, sim->loops.shifts.size, true};
}

void tw_heap_loop_close(tw_heap_loop *loop) {
    tw_heap_loops *loops = loops_of(loop->sim);
    loop->is_open = false;
    if (loops->open > 0 && --loops->open == 0) {
        tw_buffer_clear(&loops->shifts);
    }
}

static void follow_swap(tw_heap_loop *loop, Shift shift) {
    const bool was_to_be_visited = shift.last >= loop->next && shift.last < loop->end;
    if (was_to_be_visited && shift.row + 1 == loop->next) {
        loop->next--;
    } else if (was_to_be_visited && shift.row < loop->next) {
        TW_MISUSE("tw_vector_swap_remove", "TW_VECTOR_EACH has passed that item, and so would miss the one "
                                           "that took its place; use tw_vector_remove");
    }
}

static void cut(tw_heap_loop *loop, uint32_t rows) {
    loop->next = loop->next < rows ? loop->next : rows;
    loop->end = loop->end < rows ? loop->end : rows;
}

static void follow(tw_heap_loop *loop, Shift shift) {
    switch (shift.kind) {
    case TW_SHIFT_INSERT:
        loop->end += shift.row < loop->end || shift.row <= loop->next;
        loop->next += shift.row <= loop->next;
        break;
    case TW_SHIFT_REMOVE:
        loop->end -= shift.row < loop->end;
        loop->next -= shift.row < loop->next;
        break;
    case TW_SHIFT_SWAP:
        follow_swap(loop, shift);
        cut(loop, shift.last);
        break;
    case TW_SHIFT_CUT:
        cut(loop, shift.row);
        break;
    }
}

void *tw_heap_loop_next(tw_heap_loop *loop) {
    const tw_buffer *shifts = &loop->sim->loops.shifts;
    for (; loop->shifts_seen < shifts->size; loop->shifts_seen += sizeof(Shift)) {
        const Shift *shift = (const Shift *)(const void *)(shifts->bytes + loop->shifts_seen);
        if (shift->id == loop->id) {
            follow(loop, *shift);
        }
    }
    const tw_heap_block *block = tw_heap_find_id(loop->sim, loop->id);
    cut(loop, block != NULL ? block->rows : 0);
    while (block != NULL && loop->next < loop->end) {
        const uint32_t row = loop->next++;
        if (!tw_row_is_hole(block, row)) {
            return tw_heap_row(loop->sim, block, row);
        }
        loop->next = tw_row_after_holes(block, row);
    }
    return NULL;
}

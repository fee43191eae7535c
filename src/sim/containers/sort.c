/* Sorting a vector. It sorts the numbers of the rows and then moves each item once, so that an item takes its
 * smoothing with it, as it must in a game that sorts its sprites by depth on every tick. */
#include <tickwell/internal/warnings.h>

#include "sim/containers/heap.h"

typedef struct Order {
    const tw_sim *sim;
    const tw_heap_block *block;
    int (*compare)(const void *, const void *, void *);
    void *user;
} Order;

static int compare_rows(const void *a, const void *b, void *untyped) {
    const Order *order = untyped;
    return order->compare(tw_heap_row(order->sim, order->block, *(const uint32_t *)a),
                          tw_heap_row(order->sim, order->block, *(const uint32_t *)b), order->user);
}

/* `sources[row]` is the row whose item belongs at `row`. Each cycle goes round through the spare row. */
static void permute(tw_sim *sim, tw_heap_block *block, uint32_t *sources, uint32_t spare) {
    for (uint32_t start = 0; start < spare; start++) {
        if (sources[start] == start) {
            continue;
        }
        tw_rows_move(sim, block, spare, start, 1);
        for (uint32_t row = start, source; sources[row] != row; row = source) {
            source = sources[row];
            sources[row] = row;
            tw_rows_move(sim, block, row, source == start ? spare : source, 1);
        }
    }
}

bool tw_untyped_vector_sort(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape,
                            int (*compare)(const void *, const void *, void *), void *user) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, "tw_vector_sort");
    if (block == NULL || block->rows < 2) {
        return true;
    }
    const uint32_t count = block->rows;
    block = tw_rows_reserve(sim, name, shape, block, count + 1, "tw_vector_sort");
    const uint32_t scratch_size = sim->scratch.size;
    uint32_t *sources = block != NULL ? tw_scratch(sim, count * sizeof *sources) : NULL;
    if (sources == NULL) {
        return false;
    }
    const uint32_t scratch_end = sim->scratch.size;
    for (uint32_t row = 0; row < count; row++) {
        sources[row] = row;
    }
    tw_sort(sources, count, sizeof *sources, compare_rows, &(Order){sim, block, compare, user});
    const bool is_as_it_was = block->id != 0 && block->rows == count;
    if (is_as_it_was) {
        tw_rows_resize(sim, block, count + 1);
        permute(sim, block, sources, count);
        tw_rows_resize(sim, block, count);
    } else {
        TW_MISUSE("tw_vector_sort", "`compare` changed the vector");
    }
    if (sim->scratch.size == scratch_end) {
        tw_region_cut(&sim->scratch, scratch_size);
    }
    return is_as_it_was;
}

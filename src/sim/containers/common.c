/* The calls that vectors and dictionaries share. */
#include <string.h>

#include "sim/containers/keys.h"

#define CALL(shape, verb) ((shape).form == TW_FORM_VECTOR ? "tw_vector_" verb : "tw_dictionary_" verb)

_Static_assert(TW_FORM_VECTOR == 8 && TW_FORM_DICTIONARY == 9, "container_calls.h has these as numbers");

int tw_untyped_count(const tw_sim *sim, tw_heap_name name, tw_heap_shape shape) {
    const tw_heap_block *block = tw_heap_open(sim, name, shape, CALL(shape, "count"));
    return block != NULL ? (int)(block->rows - block->holes) : 0;
}

bool tw_untyped_copy(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape, const void *source) {
    const tw_heap_block *original =
        tw_heap_open(sim, *(const tw_heap_name *)source, shape, CALL(shape, "copy"));
    if (original == NULL || original->rows == 0) {
        *name = (tw_heap_name){0};
        return true;
    }
    const bool has_keys = shape.form == TW_FORM_DICTIONARY;
    tw_heap_block *copy = tw_heap_make(sim, shape, has_keys ? original->capacity : original->rows, 0);
    if (tw_heap_warn_if_refused(sim, copy, CALL(shape, "copy")) == NULL) {
        return false;
    }
    tw_rows_resize(sim, copy, original->rows);
    for (uint32_t row = 0; row < original->rows; row++) {
        memcpy(tw_heap_row(sim, copy, row), tw_heap_row(sim, original, row), shape.item_size);
    }
    if (has_keys) {
        copy->holes = original->holes;
        tw_keys_copy(copy, original);
        tw_heap_unsettle(sim, copy);
    }
    *name = tw_heap_name_of(copy);
    return true;
}

void tw_untyped_free(tw_sim *sim, tw_heap_name *name, tw_heap_shape shape) {
    tw_heap_block *block = tw_heap_open(sim, *name, shape, CALL(shape, "free"));
    if (block != NULL) {
        tw_heap_release(sim, block);
    }
    *name = (tw_heap_name){0};
}

size_t tw_containers_size(const tw_sim *sim) {
    return sim->heap.size;
}

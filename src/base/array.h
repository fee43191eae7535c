/* Growth for an array that is reused from frame to frame, so that it soon stops allocating. */
#ifndef TW_BASE_ARRAY_H
#define TW_BASE_ARRAY_H

#include <tickwell/memory.h>

/* Zeroed, it is empty. */
typedef struct tw_array {
    void *items;
    size_t bytes;
} tw_array;

/* Makes room for `count` items of `size` bytes; it keeps the old ones and zeroes the new. */
static inline bool tw_array_reserve(tw_array *array, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) {
        return false;
    }
    if (count * size <= array->bytes) {
        return true;
    }
    const size_t bytes = count * size > array->bytes * 2 ? count * size : array->bytes * 2;
    void *items = tw_resize(array->items, array->bytes, bytes);
    if (items == NULL) {
        return false;
    }
    *array = (tw_array){items, bytes};
    return true;
}

static inline void tw_array_free(tw_array *array) {
    tw_free(array->items, array->bytes);
    *array = (tw_array){0};
}

#endif

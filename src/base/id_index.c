#include "base/id_index.h"

#include <tickwell/math.h>

bool tw_id_index_add(tw_buffer *index, tw_id id, uint64_t value) {
    return tw_buffer_append(index, &(tw_id_row){value, id}, sizeof(tw_id_row));
}

static int compare_rows(const void *a, const void *b, void *user) {
    (void)user;
    const tw_id_row *first = a;
    const tw_id_row *second = b;
    if (first->id != second->id) {
        return first->id < second->id ? -1 : 1;
    }
    return (first->value > second->value) - (first->value < second->value);
}

void tw_id_index_sort(tw_buffer *index) {
    tw_sort(index->bytes, index->size / sizeof(tw_id_row), sizeof(tw_id_row), compare_rows, NULL);
}

static size_t count_below(const tw_id_row *rows, size_t count, uint64_t id) {
    size_t below = 0;
    while (below < count) {
        const size_t middle = below + (count - below) / 2;
        if (rows[middle].id < id) {
            below = middle + 1;
        } else {
            count = middle;
        }
    }
    return below;
}

size_t tw_id_index_find(const tw_buffer *index, tw_id id, const tw_id_row **first) {
    const tw_id_row *rows = (const tw_id_row *)(const void *)index->bytes;
    const size_t count = index->size / sizeof *rows;
    const size_t start = count_below(rows, count, id);
    *first = start < count ? &rows[start] : NULL;
    return count_below(rows, count, (uint64_t)id + 1) - start;
}

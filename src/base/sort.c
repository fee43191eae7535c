/* A merge sort that merges in place by rotation, since `update` may not allocate. */
#include <tickwell/math.h>

#include <string.h>

enum { INSERTION_RUN = 12 };

typedef struct Sort {
    uint8_t *items;
    size_t size;
    int (*compare)(const void *, const void *, void *);
    void *user;
} Sort;

static bool precedes(const Sort *sort, size_t a, size_t b) {
    return sort->compare(sort->items + a * sort->size, sort->items + b * sort->size, sort->user) < 0;
}

static void swap(const Sort *sort, size_t a, size_t b) {
    uint8_t *first = sort->items + a * sort->size;
    uint8_t *second = sort->items + b * sort->size;
    size_t done = 0;
    for (uint32_t word; done + sizeof word <= sort->size; done += sizeof word) {
        memcpy(&word, first + done, sizeof word);
        memcpy(first + done, second + done, sizeof word);
        memcpy(second + done, &word, sizeof word);
    }
    for (; done < sort->size; done++) {
        uint8_t byte = first[done];
        first[done] = second[done];
        second[done] = byte;
    }
}

static void reverse(const Sort *sort, size_t start, size_t end) {
    for (; start + 1 < end; start++, end--) {
        swap(sort, start, end - 1);
    }
}

/* The first item of [start, end) that belongs after `pivot`, which stands before them if it is `left`. */
static size_t find_place(const Sort *sort, size_t start, size_t end, size_t pivot, bool left) {
    while (start < end) {
        size_t middle = start + (end - start) / 2;
        if (left ? precedes(sort, middle, pivot) : !precedes(sort, pivot, middle)) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    return start;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the longer run. */
static void merge(const Sort *sort, size_t start, size_t middle, size_t end) {
    if (start == middle || middle == end || !precedes(sort, middle, middle - 1)) {
        return;
    }
    if (end - start == 2) {
        swap(sort, start, middle);
        return;
    }
    size_t left_cut = start + (middle - start) / 2;
    size_t right_cut = middle + (end - middle) / 2;
    if (middle - start > end - middle) {
        right_cut = find_place(sort, middle, end, left_cut, true);
    } else {
        left_cut = find_place(sort, start, middle, right_cut, false);
    }
    reverse(sort, left_cut, middle);
    reverse(sort, middle, right_cut);
    reverse(sort, left_cut, right_cut);
    size_t joint = left_cut + (right_cut - middle);
    merge(sort, start, left_cut, joint);
    merge(sort, joint, right_cut, end);
}

void tw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
             void *user) {
    const Sort sort = {items, size, compare, user};
    for (size_t next = 1; next < count; next++) {
        for (size_t i = next; i % INSERTION_RUN != 0 && precedes(&sort, i, i - 1); i--) {
            swap(&sort, i, i - 1);
        }
    }
    for (size_t run = INSERTION_RUN; run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run) {
            merge(&sort, start, start + run, count - start > 2 * run ? start + 2 * run : count);
        }
    }
}

#include "render/stretch.h"

#include <string.h>

#include <tickwell/math.h>

enum { WHOLE = 256 };

/* The neighbouring pixels of the picture that one of the window covers. Their weights add up to WHOLE. */
typedef struct taps {
    int32_t first, count;
    uint16_t weights[TW_MOST_TAPS];
} taps;

/* Lengths are in parts of which a pixel of the picture has `shown_size`, and one of the window `size`. */
static taps taps_of(int shown, int shown_size, int size) {
    const int64_t length = tw_min_int(size, (TW_MOST_TAPS - 1) * shown_size);
    const int64_t start = (int64_t)shown * size + (size - length) / 2;
    taps result = {(int32_t)(start / shown_size)};
    for (int64_t given = 0; given < WHOLE; result.count++) {
        const int64_t covered = ((int64_t)result.first + result.count + 1) * shown_size - start;
        const int64_t so_far = covered < length ? (covered * WHOLE + length / 2) / length : WHOLE;
        result.weights[result.count] = (uint16_t)(so_far - given);
        given = so_far;
    }
    return result;
}

static uint32_t mean_of(const uint32_t *pixels, ptrdiff_t step, const taps *of) {
    if (of->count == 1) {
        return *pixels;
    }
    uint32_t even = 0x00800080;
    uint32_t odd = 0x00800080;
    for (int i = 0; i < of->count; i++, pixels += step) {
        even += (*pixels & 0x00FF00FF) * of->weights[i];
        odd += (*pixels >> 8 & 0x00FF00FF) * of->weights[i];
    }
    return (even >> 8 & 0x00FF00FF) | (odd & 0xFF00FF00);
}

bool tw_stretch_picture(const tw_surface *to, tw_area box, const tw_surface *from, tw_array *scratch) {
    const int left = tw_max_int(box.x, 0);
    const int width = tw_max_int(tw_min_int(box.x + box.width, to->width) - left, 0);
    const size_t bytes = (size_t)width * sizeof(taps) + (size_t)from->width * sizeof(uint32_t);
    if (!tw_array_reserve(scratch, bytes, 1)) {
        return false;
    }
    taps *columns = scratch->items;
    uint32_t *line = (uint32_t *)(void *)(columns + width);
    for (int x = 0; x < width; x++) {
        columns[x] = taps_of(left + x - box.x, box.width, from->width);
    }
    const size_t row_bytes = (size_t)to->width * sizeof *to->pixels;
    taps above = {0};
    for (int y = 0; y < to->height; y++) {
        uint32_t *row = to->pixels + (ptrdiff_t)y * to->stride;
        const bool in_box = y >= box.y && y < box.y + box.height;
        const taps rows = in_box ? taps_of(y - box.y, box.height, from->height) : (taps){0};
        if (in_box && memcmp(&rows, &above, sizeof rows) == 0) {
            memcpy(row, row - to->stride, row_bytes);
            continue;
        }
        above = rows;
        memset(row, 0, row_bytes);
        for (int x = 0; in_box && x < from->width; x++) {
            line[x] = mean_of(from->pixels + (ptrdiff_t)rows.first * from->stride + x, from->stride, &rows);
        }
        for (int x = 0; in_box && x < width; x++) {
            row[left + x] = mean_of(line + columns[x].first, 1, &columns[x]);
        }
    }
    return true;
}

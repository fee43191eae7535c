#include <string.h>

#include "formats/deflate.h"
#include "formats/picture.h"
#include "formats/png.h"

static void set_u32(uint8_t *bytes, size_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

/* Returns where the chunk starts, for end_chunk. */
static size_t start_chunk(tw_buffer *png, const char *name) {
    const size_t start = png->size;
    tw_buffer_print(png, "size%s", name);
    return start;
}

static void end_chunk(tw_buffer *png, size_t start) {
    if (!png->failed) {
        uint8_t crc[4];
        set_u32(png->bytes + start, png->size - start - 8);
        set_u32(crc, tw_crc32(png->bytes + start + 4, png->size - start - 4));
        tw_buffer_append(png, crc, sizeof crc);
    }
}

/* Writes the filter and the filtered bytes, and returns the sum of their sizes. `above` may be NULL. */
static size_t filter_row(uint8_t filter, const uint8_t *row, const uint8_t *above, size_t size,
                         uint8_t *out) {
    const size_t step = sizeof(tw_color);
    size_t sum = 0;
    *out++ = filter;
    for (size_t i = 0; i < size; i++) {
        const int left = i >= step ? row[i - step] : 0;
        const int up = above != NULL ? above[i] : 0;
        const int predicted = filter == TW_PNG_LEFT ? left
                              : filter == TW_PNG_UP
                                  ? up
                                  : tw_png_paeth(left, up, above != NULL && i >= step ? above[i - step] : 0);
        out[i] = (uint8_t)(row[i] - predicted);
        sum += out[i] < 128 ? out[i] : 256U - out[i];
    }
    return sum;
}

/* Each row gets the filter that leaves the smallest bytes, which tends to pack best. */
static bool filter_rows(const tw_bitmap *bitmap, tw_buffer *rows) {
    static const uint8_t filters[] = {TW_PNG_UP, TW_PNG_LEFT, TW_PNG_PAETH};
    const size_t size = (size_t)bitmap->width * sizeof(tw_color);
    /* With one more, to try filters in. */
    if (!tw_buffer_reserve(rows, (size + 1) * ((size_t)bitmap->height + 1))) {
        return false;
    }
    for (size_t y = 0; y < (size_t)bitmap->height; y++) {
        const uint8_t *row = (const uint8_t *)bitmap->pixels + y * size;
        uint8_t *best = rows->bytes + rows->size;
        rows->size += size + 1;
        uint8_t *trial = rows->bytes + rows->size;
        size_t least = SIZE_MAX;
        for (int i = 0; i < TW_COUNT(filters) && least > 0; i++) {
            const size_t sum = filter_row(filters[i], row, y > 0 ? row - size : NULL, size, trial);
            if (sum < least) {
                least = sum;
                memcpy(best, trial, size + 1);
            }
        }
    }
    return true;
}

bool tw_png_encode(const tw_bitmap *bitmap, tw_buffer *png, tw_error *error) {
    if (!tw_bitmap_check(bitmap, (tw_area){0, 0, 1, 1}, error)) {
        return false;
    }
    uint8_t header[13] = {[8] = 8, [9] = TW_PNG_RGBA};
    set_u32(header, (size_t)bitmap->width);
    set_u32(header + 4, (size_t)bitmap->height);
    tw_buffer_append(png, TW_PNG_SIGNATURE, strlen(TW_PNG_SIGNATURE));
    size_t chunk = start_chunk(png, "IHDR");
    tw_buffer_append(png, header, sizeof header);
    end_chunk(png, chunk);

    tw_buffer rows = {0};
    chunk = start_chunk(png, "IDAT");
    const bool packed =
        filter_rows(bitmap, &rows) && tw_deflate((tw_bytes){rows.bytes, rows.size}, TW_DEFLATE_WELL, png);
    tw_buffer_free(&rows);
    end_chunk(png, chunk);
    end_chunk(png, start_chunk(png, "IEND"));
    return (packed && !png->failed) || tw_fail(error, "not enough memory to encode a picture of %dx%d pixels",
                                               bitmap->width, bitmap->height);
}

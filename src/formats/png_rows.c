/* Undoes PNG's filters and interlacing, and widens each kind of pixel to RGBA. */
#include <string.h>

#include <tickwell/debug.h>

#include "base/cpu.h"
#include "formats/png.h"

/* The pixels that one pass of an interlaced picture holds. */
typedef struct pass {
    int x, y, across, down;
} pass;

static const pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

static int pass_count(const tw_png *png) {
    return png->interlaced ? TW_COUNT(adam7) : 1;
}

static pass pass_at(const tw_png *png, int index) {
    return png->interlaced ? adam7[index] : (pass){0, 0, 1, 1};
}

static size_t count_from(int first, int step, int end) {
    return (size_t)((end - first + step - 1) / step);
}

static size_t row_size(const tw_png *png, size_t columns) {
    return (columns * (size_t)(png->channels * png->depth) + 7) / 8;
}

uint64_t tw_png_rows_size(const tw_png *png) {
    uint64_t size = 0;
    for (int i = 0; i < pass_count(png); i++) {
        const pass at = pass_at(png, i);
        const size_t columns = count_from(at.x, at.across, png->width);
        if (columns > 0) {
            size += (uint64_t)(1 + row_size(png, columns)) * count_from(at.y, at.down, png->height);
        }
    }
    return size;
}

/* With `filter` and `step` constant, the pixel to the left stays in registers. */
static TW_ALWAYS_INLINE void add_predictions(int filter, size_t step, uint8_t *restrict row,
                                             const uint8_t *restrict above, size_t size) {
    int left[8] = {0};
    int corner[8] = {0};
    for (size_t at = 0; at < size; at += step) {
#ifdef __GNUC__
#pragma GCC unroll 8
#endif
        for (size_t i = 0; i < step; i++) {
            const int up = filter != TW_PNG_LEFT ? above[at + i] : 0;
            const int predicted = filter == TW_PNG_LEFT      ? left[i]
                                  : filter == TW_PNG_AVERAGE ? (left[i] + up) / 2
                                                             : tw_png_paeth(left[i], up, corner[i]);
            left[i] = row[at + i] = (uint8_t)(row[at + i] + predicted);
            corner[i] = up;
        }
    }
}

static TW_ALWAYS_INLINE void unfilter_across(int filter, size_t step, uint8_t *row, const uint8_t *above,
                                             size_t size) {
    if (step == 4) {
        add_predictions(filter, 4, row, above, size);
    } else if (step == 3) {
        add_predictions(filter, 3, row, above, size);
    } else {
        add_predictions(filter, step, row, above, size);
    }
}

/* In pieces of a fixed size, which a compiler turns into vector instructions. */
static void unfilter_down(uint8_t *restrict row, const uint8_t *restrict above, size_t size) {
    enum { PIECE = 16 };
    size_t at = 0;
    for (; at + PIECE <= size; at += PIECE) {
        for (size_t i = 0; i < PIECE; i++) {
            row[at + i] = (uint8_t)(row[at + i] + above[at + i]);
        }
    }
    for (; at < size; at++) {
        row[at] = (uint8_t)(row[at] + above[at]);
    }
}

/* `step` is the bytes in a pixel, and at least one. */
static bool unfilter(int filter, size_t step, uint8_t *row, const uint8_t *above, size_t size) {
    TW_ASSERT(step >= 1 && step <= 8 && size % step == 0, "a row is whole pixels");
    if (filter == TW_PNG_LEFT) {
        unfilter_across(TW_PNG_LEFT, step, row, above, size);
    } else if (filter == TW_PNG_UP) {
        unfilter_down(row, above, size);
    } else if (filter == TW_PNG_AVERAGE) {
        unfilter_across(TW_PNG_AVERAGE, step, row, above, size);
    } else if (filter == TW_PNG_PAETH) {
        unfilter_across(TW_PNG_PAETH, step, row, above, size);
    }
    return filter <= TW_PNG_PAETH;
}

/* How a row's samples become colours. */
typedef struct coloring {
    tw_color table[256]; /* For a pixel that is one sample of up to 8 bits. */
    uint8_t key[6];      /* The pixel that is transparent, as a row holds it. */
    bool has_key;
} coloring;

static void choose_colors(const tw_png *png, coloring *colors) {
    const tw_bytes alpha = png->transparency;
    colors->has_key = (png->color_type == TW_PNG_GRAY || png->color_type == TW_PNG_RGB) &&
                      alpha.size == 2 * (size_t)png->channels;
    for (size_t i = 0; colors->has_key && i < alpha.size; i++) {
        colors->key[png->depth == 16 ? i : i / 2] = alpha.bytes[i];
    }
    const size_t levels = png->channels == 1 && png->depth <= 8 ? (size_t)1 << png->depth : 0;
    for (size_t i = 0; i < levels; i++) {
        if (png->color_type == TW_PNG_GRAY) {
            const uint8_t gray = (uint8_t)(i * 255 / (levels - 1));
            colors->table[i] = (tw_color){gray, gray, gray, colors->has_key && i == colors->key[0] ? 0 : 255};
        } else {
            /* An index past the palette is black, as in browsers. */
            const uint8_t *rgb =
                i < png->palette.size / 3 ? png->palette.bytes + 3 * i : (const uint8_t *)"\0\0";
            colors->table[i] = (tw_color){rgb[0], rgb[1], rgb[2], i < alpha.size ? alpha.bytes[i] : 255};
        }
    }
}

/* Writes `count` pixels, `across` apart. Of a 16-bit sample it keeps the first byte, which is the high one.
 */
static void widen(const tw_png *png, const coloring *colors, const uint8_t *row, size_t count,
                  tw_color *pixels, size_t across) {
    const size_t depth = (size_t)png->depth;
    if (png->color_type == TW_PNG_RGBA && depth == 8 && across == 1) {
        memcpy(pixels, row, count * sizeof *pixels);
    } else if (png->color_type == TW_PNG_RGB && depth == 8 && !colors->has_key) {
        for (size_t x = 0; x < count; x++, row += 3) {
            pixels[x * across] = (tw_color){row[0], row[1], row[2], 255};
        }
    } else if (png->channels == 1 && depth <= 8) {
        for (size_t x = 0, bit = 0; x < count; x++, bit += depth) {
            pixels[x * across] = colors->table[row[bit / 8] >> (8 - depth - bit % 8) & ((1 << depth) - 1)];
        }
    } else {
        const size_t sample = depth / 8;
        const size_t step = sample * (size_t)png->channels;
        const size_t green = png->channels >= 3 ? sample : 0;
        for (size_t x = 0; x < count; x++, row += step) {
            const bool is_key = colors->has_key && memcmp(row, colors->key, step) == 0;
            const uint8_t alpha = png->channels % 2 == 0 ? row[step - sample] : is_key ? 0 : 255;
            pixels[x * across] = (tw_color){row[0], row[green], row[2 * green], alpha};
        }
    }
}

bool tw_png_read_rows(const tw_png *png, uint8_t *rows, tw_bitmap *bitmap) {
    TW_ASSERT(bitmap->width == png->width && bitmap->height == png->height,
              "the bitmap is the size of the picture");
    static uint8_t zeros[TW_MAX_BITMAP_SIDE * 8]; /* Not const, which would put it in the program's file. */
    coloring colors = {0};
    choose_colors(png, &colors);
    for (int i = 0; i < pass_count(png); i++) {
        const pass at = pass_at(png, i);
        const size_t columns = count_from(at.x, at.across, png->width);
        const size_t size = row_size(png, columns);
        const uint8_t *above = zeros;
        for (int y = at.y; columns > 0 && y < png->height; y += at.down) {
            const int filter = *rows++;
            if (!unfilter(filter, row_size(png, 1), rows, above, size)) {
                return false;
            }
            widen(png, &colors, rows, columns, bitmap->pixels + (size_t)y * (size_t)png->width + at.x,
                  (size_t)at.across);
            above = rows;
            rows += size;
        }
    }
    return true;
}

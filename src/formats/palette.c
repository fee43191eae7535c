/* The box of colours with the most squared error is split at its mean, until there are enough boxes. */
#include "formats/palette.h"

#include <math.h>
#include <string.h>

typedef struct Box {
    int first, count; /* Of the used cells. */
    float mean[3];
    int widest; /* The channel with the most error. */
    double error;
} Box;

static uint32_t cell_of(tw_color color) {
    return (uint32_t)(color.r >> 2 << 12 | color.g >> 2 << 6 | color.b >> 2);
}

static uint32_t slot_of(const tw_palette *palette, tw_color color) {
    uint32_t slot = (uint32_t)(color.r << 16 | color.g << 8 | color.b) * 2654435761U >> 22;
    while (palette->slots[slot] != 0 && !tw_same_rgb(palette->colors[palette->slots[slot] - 1], color)) {
        slot = (slot + 1) % TW_PALETTE_SLOTS;
    }
    return slot;
}

void tw_palette_count(tw_palette *palette, tw_color color) {
    struct tw_palette_cell *cell = &palette->cells[cell_of(color)];
    if (cell->count++ == 0) {
        palette->used[palette->used_count++] = cell_of(color);
    }
    cell->extra[0] += color.r & 3U;
    cell->extra[1] += color.g & 3U;
    cell->extra[2] += color.b & 3U;
    uint8_t *slot = palette->overflowed ? NULL : &palette->slots[slot_of(palette, color)];
    if (slot != NULL && *slot == 0) {
        palette->overflowed = palette->count == TW_PALETTE_SIZE;
        if (!palette->overflowed) {
            palette->colors[palette->count++] = color;
            *slot = (uint8_t)palette->count;
        }
    }
}

static float level_of(const tw_palette *palette, uint32_t cell, int channel) {
    return (float)((cell >> (12 - 6 * channel) & 63) << 2) +
           (float)palette->cells[cell].extra[channel] / (float)palette->cells[cell].count;
}

/* A colour weighs the root of its count, so that a small bright sprite is not lost to a wide sky. */
static Box measure(const tw_palette *palette, int first, int count) {
    static const double seen[3] = {3, 4, 2};
    double weight = 0;
    double sums[3] = {0};
    double squares[3] = {0};
    for (int i = first; i < first + count; i++) {
        double share = sqrt(palette->cells[palette->used[i]].count);
        weight += share;
        for (int channel = 0; channel < 3; channel++) {
            double level = level_of(palette, palette->used[i], channel);
            sums[channel] += share * level;
            squares[channel] += share * level * level;
        }
    }
    Box box = {first, count};
    for (int channel = 0; channel < 3 && count > 0; channel++) {
        box.mean[channel] = (float)(sums[channel] / weight);
        double error = seen[channel] * (squares[channel] - sums[channel] * sums[channel] / weight);
        if (count > 1 && error > box.error) {
            box.error = error;
            box.widest = channel;
        }
    }
    return box;
}

/* Returns how many cells go to the first half. */
static int partition(tw_palette *palette, const Box *box) {
    uint32_t *cells = palette->used + box->first;
    int low = 0;
    for (int i = 0; i < box->count; i++) {
        uint32_t cell = cells[i];
        if (level_of(palette, cell, box->widest) < box->mean[box->widest]) {
            cells[i] = cells[low];
            cells[low++] = cell;
        }
    }
    return low > 0 && low < box->count ? low : box->count / 2;
}

void tw_palette_choose(tw_palette *palette) {
    if (!palette->overflowed) {
        return;
    }
    Box boxes[TW_PALETTE_SIZE] = {measure(palette, 0, palette->used_count)};
    for (palette->count = 1; palette->count < TW_PALETTE_SIZE; palette->count++) {
        Box *worst = boxes;
        for (int i = 1; i < palette->count; i++) {
            worst = boxes[i].error > worst->error ? &boxes[i] : worst;
        }
        if (worst->error <= 0) {
            break;
        }
        int low = partition(palette, worst);
        boxes[palette->count] = measure(palette, worst->first + low, worst->count - low);
        *worst = measure(palette, worst->first, low);
    }
    for (int place = 0; place < palette->count; place++) {
        const Box *box = &boxes[place];
        palette->colors[place] =
            TW_RGBA(lroundf(box->mean[0]), lroundf(box->mean[1]), lroundf(box->mean[2]), 255);
        for (int i = box->first; i < box->first + box->count; i++) {
            palette->places[palette->used[i]] = (uint8_t)place;
        }
    }
}

int tw_palette_find(const tw_palette *palette, tw_color color) {
    return palette->overflowed ? palette->places[cell_of(color)]
                               : palette->slots[slot_of(palette, color)] - 1;
}

void tw_palette_clear(tw_palette *palette) {
    for (int i = 0; i < palette->used_count; i++) {
        palette->cells[palette->used[i]] = (struct tw_palette_cell){0};
    }
    memset(palette->slots, 0, sizeof palette->slots);
    palette->count = palette->used_count = 0;
    palette->overflowed = false;
}

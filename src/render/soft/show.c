#include "render/soft/show.h"

#include <string.h>

static uint32_t *row_of(const tw_surface *surface, int y) {
    return surface->pixels + (ptrdiff_t)y * surface->stride;
}

static void blacken(uint32_t *pixels, int count) {
    memset(pixels, 0, (size_t)count * sizeof *pixels);
}

static void stretch_row(uint32_t *to, int to_width, const uint32_t *from, int from_width) {
    if (to_width == from_width) {
        memcpy(to, from, (size_t)to_width * sizeof *to);
        return;
    }
    /* Four at a time is one store. The last four of a pixel's copies go first, since they may spill over into
     * the next pixel's. The long loop is the inner one, as a loop of two turns is slow. */
    const int times = to_width / from_width;
    const int count = (to_width - 3) / times;
    for (int x = (times - 1) / 4 * 4; x >= 0; x -= 4) {
        for (ptrdiff_t i = 0; i < count; i++) {
            const uint32_t four[4] = {from[i], from[i], from[i], from[i]};
            memcpy(to + i * times + x, four, sizeof four);
        }
    }
    for (int x = count * times; x < to_width; x++) {
        to[x] = from[x / times];
    }
}

void tw_show_band(const tw_band *band, const tw_stage *stage, const tw_surface *surface) {
    const tw_area box = stage->box;
    const int times = box.height / stage->height;
    const int end = tw_min_int((band->top + TW_BAND_ROWS) * times, box.height);
    for (int y = band->top * times; y < end; y++) {
        uint32_t *pixels = row_of(surface, box.y + y);
        if (y % times != 0) {
            memcpy(pixels, pixels - surface->stride, (size_t)surface->width * sizeof *pixels);
        } else {
            blacken(pixels, box.x);
            stretch_row(pixels + box.x, box.width, band->pixels + (y / times - band->top) * band->stride,
                        band->width);
            blacken(pixels + box.x + box.width, surface->width - box.x - box.width);
        }
    }
}

void tw_show_bars(const tw_stage *stage, const tw_surface *surface) {
    for (int y = 0; y < surface->height; y++) {
        if (y < stage->box.y || y >= stage->box.y + stage->box.height) {
            blacken(row_of(surface, y), surface->width);
        }
    }
}

bool tw_show_capture(const tw_surface *surface, tw_bitmap *capture, tw_error *error) {
    if (!tw_bitmap_create(capture, surface->width, surface->height, error)) {
        return false;
    }
    tw_color *to = capture->pixels;
    for (int y = 0; y < surface->height; y++) {
        const uint32_t *row = row_of(surface, y);
        for (int x = 0; x < surface->width; x++) {
            *to++ = TW_RGB(row[x]);
        }
    }
    return true;
}

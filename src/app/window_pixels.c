/* Putting a bitmap in a window, with no renderer. */
#include <string.h>

#include <tickwell/debug.h>

#include "app/window.h"
#include "render/stretch.h"

static uint32_t word_of(tw_color color) {
    return 0xFF000000U | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* Takes the pixel that lies under the middle of each of the window's, in steps of 32.32 bits. */
static void stretch_row(uint32_t *to, int to_width, const tw_color *from, int from_width) {
    const uint64_t step = (((uint64_t)from_width << 32) + (uint64_t)to_width - 1) / (uint64_t)to_width;
    uint64_t place = (step + 1) / 2;
    for (int x = 0; x < to_width; x++, place += step) {
        to[x] = word_of(from[place >> 32]);
    }
}

static void fit(const tw_surface *surface, const tw_bitmap *bitmap, tw_area box) {
    const size_t row_bytes = (size_t)surface->width * sizeof *surface->pixels;
    int64_t previous = -1;
    for (int y = 0; y < surface->height; y++) {
        uint32_t *row = surface->pixels + (ptrdiff_t)y * surface->stride;
        const bool in_box = y >= box.y && y < box.y + box.height;
        const int64_t source = in_box ? (2 * (int64_t)(y - box.y) + 1) * bitmap->height / box.height / 2 : -1;
        if (in_box && source == previous) {
            memcpy(row, row - surface->stride, row_bytes);
        } else {
            memset(row, 0, row_bytes);
            if (in_box) {
                stretch_row(row + box.x, box.width, bitmap->pixels + source * bitmap->width, bitmap->width);
            }
        }
        previous = source;
    }
}

static bool fit_evenly(const tw_surface *surface, const tw_bitmap *bitmap, tw_area box, tw_array *scratch) {
    const tw_surface colors = {(void *)bitmap->pixels, bitmap->width, bitmap->height, bitmap->width};
    if (!tw_stretch_picture(surface, box, &colors, scratch)) {
        return false;
    }
    for (int y = box.y; y < box.y + box.height; y++) {
        uint32_t *row = surface->pixels + (ptrdiff_t)y * surface->stride + box.x;
        for (int x = 0; x < box.width; x++) {
            tw_color color;
            memcpy(&color, &row[x], sizeof color);
            row[x] = word_of(color);
        }
    }
    return true;
}

void tw_window_put_pixels(tw_window *window, const tw_bitmap *bitmap) {
    TW_ASSERT(window->config.kind == TW_WINDOW_PIXELS, "the window's kind is not TW_WINDOW_PIXELS");
    TW_ASSERT(window->in_frame, "call it after tw_window_next_frame has returned true");
    if (window->config.kind != TW_WINDOW_PIXELS || !window->in_frame || bitmap->pixels == NULL) {
        return;
    }
    tw_surface *surface = &window->surface;
    tw_error error;
    if (surface->pixels == NULL && !window->backend->lock_pixels(window->backend, surface, &error)) {
        *surface = (tw_surface){0};
        tw_window_fail(window, &error);
        return;
    }
    tw_window_shape shape = tw_window_shape_now(window);
    shape.width = surface->width;
    shape.height = surface->height;
    const tw_canvas_rules rules = {{(float)bitmap->width, (float)bitmap->height},
                                   window->config.pixel_perfect};
    const tw_area box = tw_fit_canvas(rules, shape).box;
    if (!rules.pixel_perfect || (box.width % bitmap->width == 0 && box.height % bitmap->height == 0)) {
        fit(surface, bitmap, box);
    } else if (!fit_evenly(surface, bitmap, box, &window->scratch)) {
        tw_fail(&error, "not enough memory to show the picture");
        tw_window_fail(window, &error);
    }
}

#include "formats/fonts/scaling.h"

#include <string.h>

bool tw_glyph_canvas(tw_buffer *pixels, tw_area box, tw_glyph_image *image, tw_error *error) {
    const size_t size = (size_t)box.width * (size_t)box.height * sizeof(tw_color);
    if (!tw_buffer_reserve(pixels, size)) {
        return tw_fail(error, "not enough memory to draw it");
    }
    *image = (tw_glyph_image){NULL, memset(pixels->bytes, 0, size), box.width, box.height, box.width, box.x,
                              box.y};
    return true;
}

static float overlap(int pixel, float from, float to) {
    return tw_min((float)pixel + 1, to) - tw_max((float)pixel, from);
}

/* The mean of the picture over `window`, where all that is outside `part` is clear. */
static tw_color mean_of(const tw_bitmap *picture, tw_area part, tw_rect window) {
    const float right = tw_min(window.x + window.width, (float)part.width);
    const float bottom = tw_min(window.y + window.height, (float)part.height);
    float sums[4] = {0};
    for (int y = tw_to_int(tw_max(window.y, 0)); (float)y < bottom; y++) {
        const tw_color *row = &picture->pixels[(ptrdiff_t)(part.y + y) * picture->width + part.x];
        for (int x = tw_to_int(tw_max(window.x, 0)); (float)x < right; x++) {
            const float weight = overlap(x, window.x, right) * overlap(y, window.y, bottom) * (float)row[x].a;
            sums[0] += weight * (float)row[x].r;
            sums[1] += weight * (float)row[x].g;
            sums[2] += weight * (float)row[x].b;
            sums[3] += weight;
        }
    }
    if (!(sums[3] > 0)) {
        return TW_RGBA(255, 255, 255, 0);
    }
    return TW_RGBA(sums[0] / sums[3] + 0.5f, sums[1] / sums[3] + 0.5f, sums[2] / sums[3] + 0.5f,
                   tw_min(sums[3] / (window.width * window.height) + 0.5f, 255));
}

bool tw_scale_glyph(const tw_bitmap *picture, tw_area part, tw_rect box, bool is_sharp, int limit,
                    tw_buffer *pixels, tw_glyph_image *image, tw_error *error) {
    *image = (tw_glyph_image){0};
    if (!(box.width > 0 && box.height > 0) || part.width == 0 || part.height == 0) {
        return true;
    }
    const tw_vec2 step = {(float)part.width / box.width, (float)part.height / box.height};
    /* A window of a whole pixel of the picture blends its neighbours. */
    const tw_vec2 window = is_sharp ? step : tw_v2(tw_max(step.x, 1), tw_max(step.y, 1));
    const tw_vec2 spill = {(window.x / step.x - 1) / 2, (window.y / step.y - 1) / 2};
    const tw_vec2 low = {tw_floor(box.x - spill.x), tw_floor(box.y - spill.y)};
    const tw_vec2 size = {tw_ceil(box.x + box.width + spill.x) - low.x,
                          tw_ceil(box.y + box.height + spill.y) - low.y};
    const tw_area area = {tw_to_int(low.x), tw_to_int(low.y), tw_to_int(size.x), tw_to_int(size.y)};
    if (area.width > limit || area.height > limit || !tw_glyph_canvas(pixels, area, image, error)) {
        return false;
    }
    tw_color *out = (tw_color *)(void *)pixels->bytes;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const tw_vec2 middle = {(low.x + (float)x + 0.5f - box.x) * step.x,
                                    (low.y + (float)y + 0.5f - box.y) * step.y};
            *out++ = mean_of(picture, part, tw_rect_around(middle, window));
        }
    }
    return true;
}

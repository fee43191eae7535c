#include "draw/raw_pixels.h"

#include "base/simd.h"

#define OPAQUE 0xFF000000U

static size_t pixel_count(const tw_bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

void tw_raw_pixels_make_opaque(const tw_bitmap *bitmap) {
    tw_color *pixels = bitmap->pixels;
    const size_t count = pixel_count(bitmap);
    size_t i = 0;
#ifdef TW_LANES
    for (; i + TW_LANES <= count; i += TW_LANES) {
        uint32_t *words = (void *)(pixels + i);
        tw_store(words, tw_or(tw_load(words), tw_splat32(OPAQUE)));
    }
#endif
    for (; i < count; i++) {
        pixels[i].a = 255;
    }
}

void tw_raw_pixels_to_words(const tw_bitmap *bitmap, uint32_t *words) {
    const tw_color *pixels = bitmap->pixels;
    const size_t count = pixel_count(bitmap);
    size_t i = 0;
#ifdef TW_LANES
    for (; i + TW_LANES <= count; i += TW_LANES) {
        const tw_lanes colors = tw_load((const uint32_t *)(const void *)(pixels + i));
        const tw_lanes red_blue = tw_and(colors, tw_splat32(0x00FF00FF));
        const tw_lanes green_alpha = tw_or(tw_xor(colors, red_blue), tw_splat32(OPAQUE));
        tw_store(words + i, tw_or(green_alpha, tw_or(tw_left32(red_blue, 16), tw_right32(red_blue, 16))));
    }
#endif
    for (; i < count; i++) {
        words[i] = OPAQUE | (uint32_t)pixels[i].r << 16 | (uint32_t)pixels[i].g << 8 | pixels[i].b;
    }
}

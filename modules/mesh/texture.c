#include "mesh/texture.h"

#include <stdatomic.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/math.h>
#include <tickwell/memory.h>

uint32_t tw_next_serial(void) {
    static atomic_uint last;
    return atomic_fetch_add(&last, 1) + 1;
}

/* Colours count by their alpha, so that what is clear leaves no fringe; but a little without, for a material
 * that ignores alpha. */
typedef struct weighted_sum {
    float red, green, blue, color_weight, alpha, weight;
} weighted_sum;

static void mix_in(weighted_sum *mix, uint32_t texel, float weight) {
    const float alpha = (float)(texel >> 24);
    const float color_weight = weight * (alpha + 1);
    mix->red += (float)(texel >> 16 & 255) * color_weight;
    mix->green += (float)(texel >> 8 & 255) * color_weight;
    mix->blue += (float)(texel & 255) * color_weight;
    mix->color_weight += color_weight;
    mix->alpha += alpha * weight;
    mix->weight += weight;
}

static uint32_t rounded(float value) {
    return (uint32_t)(value + 0.499f);
}

static uint32_t mixed(const weighted_sum *mix) {
    return rounded(mix->alpha / mix->weight) << 24 | rounded(mix->red / mix->color_weight) << 16 |
           rounded(mix->green / mix->color_weight) << 8 | rounded(mix->blue / mix->color_weight);
}

static uint32_t texel_of(tw_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* A picture that is to stay crisp gets twice the room, so that its texels stay of nearly one size. */
static int bits_for(int side, bool nearest) {
    int bits = 0;
    while (1 << bits < side && bits < TW_MAX_TEXTURE_BITS) {
        bits++;
    }
    return bits + (nearest && 1 << bits > side && bits < TW_MAX_TEXTURE_BITS);
}

static float overlap(int texel, float middle, float half) {
    return tw_min((float)texel + 1, middle + half) - tw_max((float)texel, middle - half);
}

/* The mean of a box no smaller than a texel, which is the linear filter when enlarging. */
static uint32_t resampled(const tw_bitmap *bitmap, tw_vec2 middle, tw_vec2 step) {
    const tw_vec2 half = {tw_max(step.x, 1) / 2, tw_max(step.y, 1) / 2};
    weighted_sum mix = {0};
    for (int y = (int)tw_max(middle.y - half.y, 0); y < bitmap->height && (float)y < middle.y + half.y; y++) {
        for (int x = (int)tw_max(middle.x - half.x, 0); x < bitmap->width && (float)x < middle.x + half.x;
             x++) {
            mix_in(&mix, texel_of(bitmap->pixels[y * bitmap->width + x]),
                   overlap(x, middle.x, half.x) * overlap(y, middle.y, half.y));
        }
    }
    return mixed(&mix);
}

static void fill_first_level(tw_model_texture *texture, const tw_bitmap *bitmap) {
    const int width = 1 << texture->width_bits;
    const int height = 1 << texture->height_bits;
    const tw_vec2 step = {(float)bitmap->width / (float)width, (float)bitmap->height / (float)height};
    const bool picks =
        (step.x == 1 && step.y == 1) || (texture->sampling.nearest && step.x <= 1 && step.y <= 1);
    uint32_t *texel = texture->texels;
    uint32_t common = ~0U;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, texel++) {
            const tw_vec2 middle = {((float)x + 0.5f) * step.x, ((float)y + 0.5f) * step.y};
            *texel = picks ? texel_of(bitmap->pixels[(int)middle.y * bitmap->width + (int)middle.x])
                           : resampled(bitmap, middle, step);
            common &= *texel;
        }
    }
    texture->has_holes = common >> 31 == 0;
}

static uint32_t mean_of_four(const uint32_t texels[4]) {
    uint32_t even = 0x00020002, odd = 0x00020002, common = ~0U;
    for (int i = 0; i < 4; i++) {
        even += texels[i] & 0x00ff00ff;
        odd += texels[i] >> 8 & 0x00ff00ff;
        common &= texels[i];
    }
    if (common >> 24 == 255) {
        return (even >> 2 & 0x00ff00ff) | (odd << 6 & 0xff00ff00);
    }
    weighted_sum mix = {0};
    for (int i = 0; i < 4; i++) {
        mix_in(&mix, texels[i], 1);
    }
    return mixed(&mix);
}

static void fill_level(tw_model_texture *texture, int level) {
    const int width = 1 << tw_level_bits(texture->width_bits, level - 1);
    const int height = 1 << tw_level_bits(texture->height_bits, level - 1);
    const int right = width > 1;
    const int below = height > 1 ? width : 0;
    uint32_t *to = texture->texels + texture->level_starts[level];
    for (int y = 0; y < height; y += 2) {
        const uint32_t *from = texture->texels + texture->level_starts[level - 1] + (ptrdiff_t)y * width;
        for (int x = 0; x < width; x += 2) {
            *to++ = mean_of_four(
                (uint32_t[]){from[x], from[x + right], from[x + below], from[x + below + right]});
        }
    }
}

bool tw_model_texture_fill(tw_model_texture *texture, const tw_bitmap *bitmap, tw_sampling sampling) {
    const int width_bits = bits_for(bitmap->width, sampling.nearest);
    const int height_bits = bits_for(bitmap->height, sampling.nearest);
    if (tw_max_int(bitmap->width, bitmap->height) > 1 << TW_MAX_TEXTURE_BITS) {
        TW_WARN_ONCE("a model's texture of %dx%d is reduced to at most %d pixels a side", bitmap->width,
                     bitmap->height, 1 << TW_MAX_TEXTURE_BITS);
    }
    if (texture->texels == NULL || texture->width_bits != width_bits || texture->height_bits != height_bits) {
        tw_model_texture_free(texture);
        texture->width_bits = width_bits;
        texture->height_bits = height_bits;
        texture->level_count = tw_max_int(width_bits, height_bits) + 1;
        for (int level = 0; level < texture->level_count; level++) {
            texture->level_starts[level] = (uint32_t)texture->count;
            texture->count += (size_t)1
                              << (tw_level_bits(width_bits, level) + tw_level_bits(height_bits, level));
        }
        texture->texels = tw_alloc(texture->count * sizeof(uint32_t));
        texture->serial = tw_next_serial();
    }
    if (texture->texels == NULL) {
        return false;
    }
    texture->sampling = sampling;
    texture->revision++;
    fill_first_level(texture, bitmap);
    for (int level = 1; level < texture->level_count; level++) {
        fill_level(texture, level);
    }
    return true;
}

void tw_model_texture_free(tw_model_texture *texture) {
    tw_free(texture->texels, texture->count * sizeof(uint32_t));
    *texture = (tw_model_texture){0};
}

/* The reference: one pixel and one byte at a time. */
#include "render/soft/kernels.h"

static uint32_t byte_of(uint32_t pixel, int shift) {
    return pixel >> shift & 255;
}

static uint32_t painted(uint32_t texel, tw_paint paint) {
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const uint32_t flash = shift < 24 ? paint.flash * (texel >> 24) : 0;
        result |= (byte_of(texel, shift) * byte_of(paint.tint, shift) + flash + 127) / 255 << shift;
    }
    return result;
}

static void fill(const tw_pixel_block *block, uint32_t color) {
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        uint32_t *pixels = block->pixels + tw_lowest_bit(rows) * block->stride;
        for (int x = 0; x < block->width; x++) {
            pixels[x] = tw_pixel_over(color, pixels[x]);
        }
    }
}

static void blit(const tw_pixel_block *block, const uint32_t *texels, ptrdiff_t offset, ptrdiff_t stride,
                 tw_paint paint) {
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        uint32_t *pixels = block->pixels + row * block->stride;
        for (int x = 0; x < block->width; x++) {
            pixels[x] = tw_pixel_over(painted(texels[offset + row * stride + x], paint), pixels[x]);
        }
    }
}

static uint32_t texel_at(const tw_sampler *sampler, int x, int y) {
    return sampler
        ->texels[tw_texel_within(y, sampler->height) * sampler->stride + tw_texel_within(x, sampler->width)];
}

static uint32_t mixed(uint32_t from, uint32_t to, uint32_t fixed) {
    const uint32_t weight = byte_of(fixed, 8);
    uint32_t result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        result |= (byte_of(from, shift) * (256 - weight) + byte_of(to, shift) * weight + 128) / 256 << shift;
    }
    return result;
}

static uint32_t sample_at(const tw_sampler *sampler, uint32_t u, uint32_t v) {
    const int x = tw_whole_texels(u);
    const int y = tw_whole_texels(v);
    if (!sampler->linear) {
        return texel_at(sampler, x, y);
    }
    return mixed(mixed(texel_at(sampler, x, y), texel_at(sampler, x + 1, y), u),
                 mixed(texel_at(sampler, x, y + 1), texel_at(sampler, x + 1, y + 1), u), v);
}

static void sample(const tw_span *spans, int count, const tw_sampler *sampler, tw_paint paint) {
    for (const tw_span *span = spans; span < spans + count; span++) {
        for (uint32_t x = 0; x < (uint32_t)span->width; x++) {
            const uint32_t texel =
                sample_at(sampler, span->u + x * sampler->u_step, span->v + x * sampler->v_step);
            span->pixels[x] = tw_pixel_over(painted(texel, paint), span->pixels[x]);
        }
    }
}

static void stretch(const tw_pixel_block *block, const tw_stretch *places, const tw_sampler *sampler,
                    tw_paint paint) {
    tw_sampler level = *sampler;
    level.v_step = 0;
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        sample(&(tw_span){block->pixels + row * block->stride, block->width, places->u, places->v[row]}, 1,
               &level, paint);
    }
}

const tw_kernels tw_scalar_kernels = {
    .name = "scalar", .fill = fill, .blit = blit, .sample = sample, .stretch = stretch};

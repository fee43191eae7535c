/* The vector kernels, written once over base/simd.h and compiled for each instruction set by a file that
 * includes this one.
 *
 * A clear colour changes nothing, so the end of a row needs no loop of its own: the spare lanes are cleared.
 */
#ifndef TW_RENDER_SOFT_KERNELS_SIMD_H
#define TW_RENDER_SOFT_KERNELS_SIMD_H

#include "render/soft/samplers_simd.h"

#ifdef TW_LANES

/* Where a row's last vector starts. */
static inline int last_vector(int width) {
    return (width - 1) & -TW_LANES;
}

TW_SIMD_TARGET static void fill(const tw_pixel_block *block, uint32_t color) {
    const int last = last_vector(block->width);
    const tw_lanes colors = tw_splat32(color);
    const tw_lanes last_colors = tw_and(colors, tw_first_lanes(block->width - last));
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        uint32_t *pixels = block->pixels + tw_lowest_bit(rows) * block->stride;
        if (color >> 24 == 255) {
            for (int x = 0; x < last; x += TW_LANES) {
                tw_store(pixels + x, colors);
            }
        } else {
            for (int x = 0; x < last; x += TW_LANES) {
                put_over(pixels + x, colors);
            }
        }
        put_over(pixels + last, last_colors);
    }
}

/* Always passed as a constant, so that each gets a loop of its own with no tests in it. */
typedef enum blit_kind { COPY, OVER, ADD, TINT, ANY } blit_kind;

TW_SIMD_INLINE void blit_vector(uint32_t *pixels, tw_lanes texels, const brush *with, blit_kind kind) {
    if (kind == COPY) {
        tw_store(pixels, texels);
    } else if (kind == OVER) {
        put_over(pixels, texels);
    } else if (kind == ADD) {
        tw_store(pixels, tw_saturated_add8(tw_and(texels, tw_splat32(0xffffff)), tw_load(pixels)));
    } else {
        put_texels(pixels, texels, kind == TINT ? &(brush){.tint = with->tint, .tints = true} : with);
    }
}

TW_SIMD_INLINE void blit_with(tw_pixel_block block, const uint32_t *texels, ptrdiff_t offset,
                              ptrdiff_t stride, tw_paint paint, blit_kind kind) {
    const brush with = brush_of(paint);
    const int last = last_vector(block.width);
    const tw_lanes last_lanes = tw_first_lanes(block.width - last);
    for (uint32_t rows = block.rows; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        const uint32_t *from = texels + (offset + row * stride);
        uint32_t *pixels = block.pixels + row * block.stride;
        for (int x = 0; x < last; x += TW_LANES) {
            blit_vector(pixels + x, tw_load(from + x), &with, kind);
        }
        const tw_lanes kept = kind == COPY ? tw_and_not(tw_load(pixels + last), last_lanes) : tw_splat32(0);
        blit_vector(pixels + last, tw_or(tw_and(tw_load(from + last), last_lanes), kept), &with, kind);
    }
}

TW_SIMD_TARGET static void blit(const tw_pixel_block *block, const uint32_t *texels, ptrdiff_t offset,
                                ptrdiff_t stride, tw_paint paint) {
    const bool is_white = (paint.tint & 0xffffff) == 0xffffff;
    const uint32_t alpha = paint.tint >> 24;
    if (is_white && paint.covers) {
        blit_with(*block, texels, offset, stride, paint, COPY);
    } else if (is_white && alpha == 255) {
        blit_with(*block, texels, offset, stride, paint, OVER);
    } else if (is_white && alpha == 0) {
        blit_with(*block, texels, offset, stride, paint, ADD);
    } else if (paint.flash == 0 && alpha != 0) {
        blit_with(*block, texels, offset, stride, paint, TINT);
    } else {
        blit_with(*block, texels, offset, stride, paint, ANY);
    }
}

TW_SIMD_TARGET static uint32_t hide_box(uint32_t *hidden, int width, uint32_t rows, uint32_t solid_rows) {
    tw_lanes seen = tw_splat32(0);
    for (int left = width; left > 0; left -= TW_LANES, hidden += TW_LANES) {
        const tw_lanes wanted = tw_first_lanes(left < TW_LANES ? left : TW_LANES);
        const tw_lanes before = tw_load(hidden);
        seen = tw_or(seen, tw_and_not(wanted, before));
        if (solid_rows != 0) {
            tw_store(hidden, tw_or(before, tw_and(wanted, tw_splat32(solid_rows))));
        }
    }
    return tw_any32(seen) & rows;
}

TW_SIMD_INLINE tw_lanes stencil_rows(const uint32_t *words, ptrdiff_t stride, int shift) {
    /* Two shifts, because one by 32 means something different on each processor. */
    return tw_or(tw_right32(tw_load(words), shift),
                 tw_left32(tw_left32(tw_load(words + stride), 1), 31 - shift));
}

TW_SIMD_TARGET static uint32_t hide_stencil(uint32_t *hidden, int width, uint32_t rows,
                                            const tw_stencil *stencil) {
    const tw_stencil of = *stencil;
    tw_lanes seen = tw_splat32(0);
    for (int x = 0; x < width; x += TW_LANES) {
        const tw_lanes wanted =
            tw_and(tw_splat32(rows), tw_first_lanes(width - x < TW_LANES ? width - x : TW_LANES));
        const tw_lanes before = tw_load(hidden + x);
        const tw_lanes open = tw_and_not(wanted, before);
        seen = tw_or(seen, tw_and(open, stencil_rows(of.ink + x, of.stride, of.shift)));
        if (of.solid != NULL) {
            tw_store(hidden + x,
                     tw_or(before, tw_and(open, stencil_rows(of.solid + x, of.stride, of.shift))));
        }
    }
    return tw_any32(seen);
}

#define TW_SIMD_KERNELS(name) \
    { name, fill, blit, sample, stretch, hide_box, hide_stencil }

#endif

#endif

/* The vector kernels, written once over base/simd.h and compiled for each instruction set by a file that
 * includes this one. Bytes are worked on as two vectors of 16-bit lanes: blue and red, then green and alpha.
 *
 * A clear colour changes nothing, so the end of a row needs no loop of its own: the spare lanes are cleared.
 */
#ifndef TW_RENDER_SOFT_KERNELS_SIMD_H
#define TW_RENDER_SOFT_KERNELS_SIMD_H

#include "base/simd.h"
#include "render/soft/kernels.h"

#ifdef TW_LANES

/* Always passed as a constant, so that each gets a loop of its own. */
typedef enum brush_kind { PLAIN, TINTED, FLASHED } brush_kind;

typedef struct brush {
    tw_lanes even, odd, even_flash, odd_flash;
} brush;

TW_SIMD_INLINE tw_lanes even_bytes(tw_lanes pixels) {
    return tw_and(pixels, tw_splat32(0x00ff00ff));
}

TW_SIMD_INLINE tw_lanes odd_bytes(tw_lanes pixels) {
    return tw_right16(pixels, 8);
}

TW_SIMD_INLINE tw_lanes in_both_halves(tw_lanes low) {
    return tw_or(low, tw_left32(low, 16));
}

TW_SIMD_INLINE tw_lanes from_products(tw_lanes even, tw_lanes odd) {
    return tw_or(tw_div255_16(even), tw_left16(tw_div255_16(odd), 8));
}

TW_SIMD_INLINE void put_over(uint32_t *pixels, tw_lanes color) {
    const tw_lanes under = tw_load(pixels);
    const tw_lanes rest = tw_xor(in_both_halves(tw_right32(color, 24)), tw_splat32(0x00ff00ff));
    tw_store(pixels, tw_saturated_add8(color, from_products(tw_mul16(even_bytes(under), rest),
                                                            tw_mul16(odd_bytes(under), rest))));
}

TW_SIMD_INLINE brush brush_of(tw_paint paint) {
    const tw_lanes tint = tw_splat32(paint.tint);
    return (brush){even_bytes(tint), odd_bytes(tint), tw_splat32(paint.flash * 0x10001),
                   tw_splat32(paint.flash)};
}

TW_SIMD_INLINE tw_lanes painted(tw_lanes texels, const brush *with, brush_kind kind) {
    if (kind == PLAIN) {
        return texels;
    }
    tw_lanes even = tw_mul16(even_bytes(texels), with->even);
    tw_lanes odd = tw_mul16(odd_bytes(texels), with->odd);
    if (kind == FLASHED) {
        const tw_lanes alpha = in_both_halves(tw_right32(texels, 24));
        even = tw_add16(even, tw_mul16(alpha, with->even_flash));
        odd = tw_add16(odd, tw_mul16(alpha, with->odd_flash));
    }
    return from_products(even, odd);
}

/* Where a row's last vector starts. */
static inline int last_vector(int width) {
    return (width - 1) & -TW_LANES;
}

TW_SIMD_TARGET static void fill(const tw_block *block, uint32_t color) {
    const int last = last_vector(block->width);
    const tw_lanes colors = tw_splat32(color);
    const tw_lanes last_colors = tw_and(colors, tw_first_lanes(block->width - last));
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        uint32_t *pixels = block->pixels + tw_first_row(rows) * block->stride;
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

TW_SIMD_INLINE void blit_with(tw_block block, const uint32_t *texels, ptrdiff_t offset, ptrdiff_t stride,
                              tw_paint paint, brush_kind kind) {
    const brush with = brush_of(paint);
    const int last = last_vector(block.width);
    const tw_lanes last_lanes = tw_first_lanes(block.width - last);
    for (uint32_t rows = block.rows; rows != 0; rows &= rows - 1) {
        const int row = tw_first_row(rows);
        const uint32_t *from = texels + (offset + row * stride);
        uint32_t *pixels = block.pixels + row * block.stride;
        for (int x = 0; x < last; x += TW_LANES) {
            put_over(pixels + x, painted(tw_load(from + x), &with, kind));
        }
        put_over(pixels + last, painted(tw_and(tw_load(from + last), last_lanes), &with, kind));
    }
}

TW_SIMD_TARGET static void blit(const tw_block *block, const uint32_t *texels, ptrdiff_t offset,
                                ptrdiff_t stride, tw_paint paint) {
    if (paint.flash != 0) {
        blit_with(*block, texels, offset, stride, paint, FLASHED);
    } else if (paint.tint != TW_PLAIN_TINT) {
        blit_with(*block, texels, offset, stride, paint, TINTED);
    } else {
        blit_with(*block, texels, offset, stride, paint, PLAIN);
    }
}

/* A texel's place is its column in the low half of a word, and its row in the high half. */
typedef struct grid {
    tw_lanes last_place;
    tw_lanes steps;
    const uint32_t *texels;
    bool creeps;
} grid;

TW_SIMD_INLINE tw_lanes texels_at(const grid *frame, tw_lanes places) {
    places = tw_signed_min16(tw_signed_max16(places, tw_splat32(0)), frame->last_place);
    const tw_lanes indices = tw_dot16(places, frame->steps);
    return frame->creeps ? tw_gather_near32(frame->texels, indices) : tw_gather32(frame->texels, indices);
}

/* from * (256 - weight) + to * weight, with one product. It may wrap on the way, but not in the end. */
TW_SIMD_INLINE tw_lanes mixed(tw_lanes from, tw_lanes to, tw_lanes weight) {
    const tw_lanes sum = tw_add16(tw_left16(from, 8), tw_mul16(tw_sub16(to, from), weight));
    return tw_right16(tw_add16(sum, tw_splat32(0x00800080)), 8);
}

TW_SIMD_INLINE tw_lanes samples_at(const grid *frame, tw_lanes u, tw_lanes v, bool linear) {
    const tw_lanes places = tw_or(tw_right32(u, 16), tw_and(v, tw_splat32(0xffff0000)));
    const tw_lanes a = texels_at(frame, places);
    if (!linear) {
        return a;
    }
    const tw_lanes b = texels_at(frame, tw_add16(places, tw_splat32(0x00000001)));
    const tw_lanes c = texels_at(frame, tw_add16(places, tw_splat32(0x00010000)));
    const tw_lanes d = texels_at(frame, tw_add16(places, tw_splat32(0x00010001)));
    const tw_lanes across = in_both_halves(tw_right32(tw_left32(u, 16), 24));
    const tw_lanes down = in_both_halves(tw_right32(tw_left32(v, 16), 24));
    const tw_lanes even =
        mixed(mixed(even_bytes(a), even_bytes(b), across), mixed(even_bytes(c), even_bytes(d), across), down);
    const tw_lanes odd =
        mixed(mixed(odd_bytes(a), odd_bytes(b), across), mixed(odd_bytes(c), odd_bytes(d), across), down);
    return tw_or(even, tw_left16(odd, 8));
}

TW_SIMD_INLINE tw_lanes ramp_of(uint32_t step) {
    uint32_t words[TW_LANES];
    for (uint32_t i = 0; i < TW_LANES; i++) {
        words[i] = i * step;
    }
    return tw_load(words);
}

TW_SIMD_INLINE void sample_with(const tw_span *spans, int count, const tw_sampler *sampler, tw_paint paint,
                                brush_kind kind, bool linear) {
    const brush with = brush_of(paint);
    const grid frame = {tw_splat32((sampler->height - 1) << 16 | (sampler->width - 1)),
                        tw_splat32(sampler->stride << 16 | 1), sampler->texels, sampler->creeps};
    const tw_lanes u_ramp = ramp_of(sampler->u_step);
    const tw_lanes v_ramp = ramp_of(sampler->v_step);
    const tw_lanes u_step = tw_splat32(sampler->u_step * TW_LANES);
    const tw_lanes v_step = tw_splat32(sampler->v_step * TW_LANES);
    for (int i = 0; i < count; i++) {
        uint32_t *pixels = spans[i].pixels;
        tw_lanes u = tw_add32(tw_splat32(spans[i].u), u_ramp);
        tw_lanes v = tw_add32(tw_splat32(spans[i].v), v_ramp);
        for (int left = spans[i].width; left > 0; left -= TW_LANES, pixels += TW_LANES) {
            const tw_lanes wanted = tw_first_lanes(left < TW_LANES ? left : TW_LANES);
            put_over(pixels, painted(tw_and(samples_at(&frame, u, v, linear), wanted), &with, kind));
            u = tw_add32(u, u_step);
            v = tw_add32(v, v_step);
        }
    }
}

TW_SIMD_TARGET static void sample(const tw_span *spans, int count, const tw_sampler *sampler,
                                  tw_paint paint) {
    const bool is_plain = paint.flash == 0 && paint.tint == TW_PLAIN_TINT;
    if (sampler->linear && is_plain) {
        sample_with(spans, count, sampler, paint, PLAIN, true);
    } else if (sampler->linear) {
        sample_with(spans, count, sampler, paint, FLASHED, true);
    } else if (is_plain) {
        sample_with(spans, count, sampler, paint, PLAIN, false);
    } else {
        sample_with(spans, count, sampler, paint, FLASHED, false);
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
    { name, fill, blit, sample, hide_box, hide_stencil }

#endif

#endif

/* The vector kernels for stretched and turned frames, for kernels_simd.h. */
#ifndef TW_RENDER_SOFT_SAMPLERS_SIMD_H
#define TW_RENDER_SOFT_SAMPLERS_SIMD_H

#include "render/soft/brush_simd.h"

#ifdef TW_LANES

/* The top byte of a 16-bit fraction, in the 32,768ths that tw_part16 takes. */
enum { WEIGHT_BITS = 0x7f80 };

TW_SIMD_INLINE tw_lanes ramp_of(uint32_t step) {
    uint32_t words[TW_LANES];
    for (uint32_t i = 0; i < TW_LANES; i++) {
        words[i] = i * step;
    }
    return tw_load(words);
}

TW_SIMD_INLINE tw_lanes kept_within(tw_lanes places, tw_lanes last) {
    return tw_signed_min16(tw_signed_max16(places, tw_splat32(0)), last);
}

/* Beyond an edge the weight is zero, so that the next texel may be read without being seen. */
TW_SIMD_INLINE tw_lanes weights_of(tw_lanes fractions, tw_lanes places, tw_lanes last) {
    const tw_lanes inside =
        tw_and_not(tw_signed_greater16(last, places), tw_signed_greater16(tw_splat32(0), places));
    return tw_and(tw_and(tw_right16(fractions, 1), tw_splat32(WEIGHT_BITS * 0x10001)), inside);
}

TW_SIMD_INLINE wide change_from(wide from, wide to) {
    return (wide){tw_sub16(to.even, from.even), tw_sub16(to.odd, from.odd)};
}

TW_SIMD_INLINE wide changed(wide from, wide change, tw_lanes weight) {
    return (wide){tw_add16(from.even, tw_part16(change.even, weight)),
                  tw_add16(from.odd, tw_part16(change.odd, weight))};
}

TW_SIMD_INLINE wide mixed(wide from, wide to, tw_lanes weight) {
    return changed(from, change_from(from, to), weight);
}

TW_SIMD_INLINE wide between(tw_lanes_pair texels, tw_lanes weight) {
    return mixed(widened(texels.first), widened(texels.second), weight);
}

TW_SIMD_INLINE wide only(wide pixels, tw_lanes wanted) {
    return (wide){tw_and(pixels.even, wanted), tw_and(pixels.odd, wanted)};
}

/* A turned frame is drawn in two passes over a batch of vectors. With every texel's index known beforehand,
 * the processor can fetch many at once. */
enum { BATCH = TW_LONGEST_SPAN / TW_LANES * 2 };

typedef struct lookup {
    tw_lanes weights, wanted;
    uint32_t at[TW_LANES];
    uint32_t *pixels;
} lookup;

TW_SIMD_TARGET static void draw_batch(const lookup *batch, const lookup *end, const tw_sampler *sampler,
                                      tw_paint paint) {
    const brush with = brush_of(paint);
    const uint32_t *texels = sampler->texels;
    const uint32_t *below = texels + sampler->stride;
    if (!sampler->linear) {
        for (const lookup *next = batch; next < end; next++) {
            put_texels(next->pixels, tw_and(tw_gather32(texels, next->at), next->wanted), &with);
        }
        return;
    }
    for (const lookup *next = batch; next < end; next++) {
        const tw_lanes across = tw_low_twice16(next->weights);
        const wide found =
            mixed(between(tw_gather_pairs32(texels, next->at), across),
                  between(tw_gather_pairs32(below, next->at), across), tw_high_twice16(next->weights));
        put_painted(next->pixels, painted(only(found, next->wanted), &with), &with);
    }
}

/* A texel's place is its column in the low half of a word, and its row in the high half. */
TW_SIMD_TARGET static void sample(const tw_span *spans, int count, const tw_sampler *sampler,
                                  tw_paint paint) {
    const tw_sampler of = *sampler;
    const tw_lanes last = tw_splat32((of.height - 1) << 16 | (of.width - 1));
    const tw_lanes strides = tw_splat32(of.stride << 16 | 1);
    const tw_lanes u_ramp = ramp_of(of.u_step);
    const tw_lanes v_ramp = ramp_of(of.v_step);
    const tw_lanes u_step = tw_splat32(of.u_step * TW_LANES);
    const tw_lanes v_step = tw_splat32(of.v_step * TW_LANES);
    lookup batch[BATCH];
    lookup *next = batch;
    for (int i = 0; i < count; i++) {
        uint32_t *pixels = spans[i].pixels;
        tw_lanes u = tw_add32(tw_splat32(spans[i].u), u_ramp);
        tw_lanes v = tw_add32(tw_splat32(spans[i].v), v_ramp);
        if (spans[i].width > (batch + BATCH - next) * TW_LANES) {
            draw_batch(batch, next, sampler, paint);
            next = batch;
        }
        int left = spans[i].width;
        for (; left > 0; left -= TW_LANES, pixels += TW_LANES, next++) {
            const tw_lanes places = tw_or(tw_right32(u, 16), tw_and(v, tw_splat32(0xffff0000)));
            tw_store(next->at, tw_dot16(kept_within(places, last), strides));
            next->pixels = pixels;
            next->wanted = tw_first_lanes(left < TW_LANES ? left : TW_LANES);
            if (of.linear) {
                next->weights =
                    weights_of(tw_or(tw_and(u, tw_splat32(0xffff)), tw_left32(v, 16)), places, last);
                tw_prefetch(of.texels + next->at[0], 0);
            }
            u = tw_add32(u, u_step);
            v = tw_add32(v, v_step);
        }
    }
    draw_batch(batch, next, sampler, paint);
}

/* An upright frame is drawn in strips one vector wide. Each row of texels is stretched across a strip once,
 * and stays in registers for all the rows of pixels that fall on it. */
typedef struct strip_row {
    ptrdiff_t offset; /* In the block. */
    uint32_t weight;  /* Of the texels below. */
} strip_row;

typedef struct row_group {
    const uint32_t *texels, *below;
    const strip_row *end; /* Its rows start where those of the group before end. */
} row_group;

typedef struct strip {
    strip_row rows[TW_BAND_ROWS];
    row_group groups[TW_BAND_ROWS];
    int group_count;
} strip;

static inline void group_rows(strip *plan, const tw_pixel_block *block, const tw_stretch *places,
                              const tw_sampler *sampler) {
    strip_row *next = plan->rows;
    int count = 0;
    int previous = -1;
    for (uint32_t rows = block->rows; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        const int wanted = tw_whole_texels(places->v[row]);
        const int y = tw_texel_within(wanted, sampler->height);
        const uint32_t weight = y == wanted ? places->v[row] >> 1 & WEIGHT_BITS : 0;
        const uint32_t *texels = sampler->texels + (ptrdiff_t)y * sampler->stride;
        *next++ = (strip_row){row * block->stride, weight * 0x10001};
        count += y != previous;
        plan->groups[count - 1] =
            (row_group){texels, y + 1 < sampler->height ? texels + sampler->stride : texels, next};
        previous = y;
    }
    plan->group_count = count;
}

typedef struct columns {
    tw_picks picks;
    tw_lanes weight, wanted;
    intptr_t ahead; /* Bytes into a row. The processor can't foresee so many rows by itself. */
} columns;

TW_SIMD_INLINE void draw_nearest_strip(uint32_t *pixels, const strip *plan, const columns *at,
                                       const brush *with, bool covers) {
    const strip_row *row = plan->rows;
    for (const row_group *group = plan->groups, *end = group + plan->group_count; group < end; group++) {
        tw_prefetch(group->texels, at->ahead);
        const wide color = painted(widened(tw_and(tw_pick32(group->texels, &at->picks), at->wanted)), with);
        for (const strip_row *last = group->end; row < last; row++) {
            if (covers) {
                tw_store(pixels + row->offset, narrowed(color));
            } else {
                put_painted(pixels + row->offset, color, with);
            }
        }
    }
}

TW_SIMD_INLINE wide stretched(const uint32_t *texels, const columns *at, bool covers) {
    tw_prefetch(texels, at->ahead);
    const wide found = between(tw_pick_pairs32(texels, &at->picks), at->weight);
    return covers ? found : only(found, at->wanted);
}

TW_SIMD_INLINE void draw_linear_strip(uint32_t *pixels, const strip *plan, const columns *at,
                                      const brush *with, bool covers) {
    const strip_row *row = plan->rows;
    const uint32_t *in_hand = NULL;
    wide lower = {tw_splat32(0), tw_splat32(0)};
    for (const row_group *group = plan->groups, *end = group + plan->group_count; group < end; group++) {
        const wide upper = group->texels == in_hand ? lower : stretched(group->texels, at, covers);
        in_hand = group->below;
        lower = stretched(in_hand, at, covers);
        const wide change = change_from(upper, lower);
        const tw_lanes ink = tw_or(upper.odd, lower.odd);
        const strip_row *last = group->end;
        if (!covers && tw_is_zero(tw_or(ink, tw_or(upper.even, lower.even)))) {
            row = last;
        }
        for (; row < last; row++) {
            const wide color = painted(changed(upper, change, tw_splat32(row->weight)), with);
            if (covers) {
                tw_store(pixels + row->offset, narrowed(color));
            } else {
                put_painted(pixels + row->offset, color, with);
            }
        }
    }
}

TW_SIMD_TARGET static void stretch(const tw_pixel_block *block, const tw_stretch *places,
                                   const tw_sampler *sampler, tw_paint paint) {
    strip plan;
    group_rows(&plan, block, places, sampler);
    const brush with = brush_of(paint);
    const bool is_solid = paint.covers && !with.flashes;
    const tw_lanes last = tw_splat32(sampler->width - 1);
    tw_lanes u = tw_add32(tw_splat32(places->u), ramp_of(sampler->u_step));
    const int lead = tw_whole_texels(sampler->u_step * 64);
    uint32_t *pixels = block->pixels;
    for (int left = block->width; left > 0; left -= TW_LANES, pixels += TW_LANES) {
        const bool covers = is_solid && left >= TW_LANES;
        const tw_lanes wholes = tw_right32(u, 16);
        columns at;
        tw_picks_set(&at.picks, kept_within(wholes, last));
        at.ahead = (intptr_t)sizeof(uint32_t) * ((intptr_t)at.picks.at[0] + lead);
        at.weight = tw_low_twice16(weights_of(u, wholes, last));
        at.wanted = tw_first_lanes(left < TW_LANES ? left : TW_LANES);
        if (!sampler->linear) {
            draw_nearest_strip(pixels, &plan, &at, &with, covers);
        } else if (covers) {
            draw_linear_strip(pixels, &plan, &at, &(brush){.tint = with.tint, .tints = with.tints}, true);
        } else {
            draw_linear_strip(pixels, &plan, &at, &with, false);
        }
        u = tw_add32(u, tw_splat32(sampler->u_step * TW_LANES));
    }
}

#endif

#endif

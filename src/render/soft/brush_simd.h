/* Tinting and blending in vectors, for kernels_simd.h. */
#ifndef TW_RENDER_SOFT_BRUSH_SIMD_H
#define TW_RENDER_SOFT_BRUSH_SIMD_H

#include "base/simd.h"
#include "render/soft/kernels.h"

#ifdef TW_LANES

/* Pixels with 16 bits for each byte: blue and red, then green and alpha. */
typedef struct wide {
    tw_lanes even, odd;
} wide;

typedef struct brush {
    wide tint, flash;
    bool tints, flashes, adds;
} brush;

TW_SIMD_INLINE wide widened(tw_lanes pixels) {
    return (wide){tw_and(pixels, tw_splat32(0x00ff00ff)), tw_right16(pixels, 8)};
}

TW_SIMD_INLINE tw_lanes narrowed(wide pixels) {
    return tw_or(pixels.even, tw_left16(pixels.odd, 8));
}

TW_SIMD_INLINE brush brush_of(tw_paint paint) {
    return (brush){.tint = widened(tw_splat32(paint.tint)),
                   .flash = widened(tw_splat32(paint.flash * 0x010101)),
                   .tints = paint.tint != TW_PLAIN_TINT || paint.flash != 0,
                   .flashes = paint.flash != 0,
                   .adds = paint.tint >> 24 == 0};
}

TW_SIMD_INLINE wide painted(wide texels, const brush *with) {
    if (!with->tints) {
        return texels;
    }
    tw_lanes even = tw_mul16(texels.even, with->tint.even);
    tw_lanes odd = tw_mul16(texels.odd, with->tint.odd);
    if (with->flashes) {
        const tw_lanes alpha = tw_high_twice16(texels.odd);
        even = tw_add16(even, tw_mul16(alpha, with->flash.even));
        odd = tw_add16(odd, tw_mul16(alpha, with->flash.odd));
    }
    return (wide){tw_div255_16(even), tw_div255_16(odd)};
}

/* `odd` is that half of the colour. */
TW_SIMD_INLINE void blend(uint32_t *pixels, tw_lanes color, tw_lanes odd) {
    const wide under = widened(tw_load(pixels));
    const tw_lanes rest = tw_xor(tw_high_twice16(odd), tw_splat32(0x00ff00ff));
    const wide kept = {tw_div255_16(tw_mul16(under.even, rest)), tw_div255_16(tw_mul16(under.odd, rest))};
    tw_store(pixels, tw_saturated_add8(color, narrowed(kept)));
}

TW_SIMD_INLINE void put_over(uint32_t *pixels, tw_lanes color) {
    blend(pixels, color, tw_right16(color, 8));
}

TW_SIMD_INLINE void put_painted(uint32_t *pixels, wide color, const brush *with) {
    if (with->adds) {
        tw_store(pixels, tw_saturated_add8(narrowed(color), tw_load(pixels)));
    } else {
        blend(pixels, narrowed(color), color.odd);
    }
}

TW_SIMD_INLINE void put_texels(uint32_t *pixels, tw_lanes texels, const brush *with) {
    if (with->tints) {
        put_painted(pixels, painted(widened(texels), with), with);
    } else {
        put_over(pixels, texels);
    }
}

#endif

#endif

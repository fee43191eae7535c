/* One set of integer vector operations over SSE2, NEON and wasm SIMD, or AVX2 if TW_SIMD_AVX2 is defined
 * first. TW_LANES, the number of 32-bit words in a vector, is left undefined where there is none of them.
 *
 * A name ends with the width of the lanes that it works on. Shifts are logical, by less than that width. */
#ifndef TW_BASE_SIMD_H
#define TW_BASE_SIMD_H

#include <stdint.h>

#include "base/cpu.h"

#if defined(TW_CPU_SSE2)

#ifdef TW_SIMD_AVX2
#include <immintrin.h>
#define TW_LANES 8
#define TW_SIMD_TARGET TW_TARGET_AVX2
#define TW_X86(name) _mm256_##name
#define TW_X86_WHOLE(name) _mm256_##name##_si256
typedef __m256i tw_lanes;
#else
#include <emmintrin.h>
#define TW_LANES 4
#define TW_X86(name) _mm_##name
#define TW_X86_WHOLE(name) _mm_##name##_si128
typedef __m128i tw_lanes;
#endif

#define tw_load(from) TW_X86_WHOLE(loadu)((const tw_lanes *)(const void *)(from))
#define tw_store(to, a) TW_X86_WHOLE(storeu)((tw_lanes *)(void *)(to), a)
#define tw_splat32(word) TW_X86(set1_epi32)((int)(word))
#define tw_and TW_X86_WHOLE(and)
#define tw_or TW_X86_WHOLE(or)
#define tw_xor TW_X86_WHOLE(xor)
#define tw_and_not(a, b) TW_X86_WHOLE(andnot)(b, a)
#define tw_add32 TW_X86(add_epi32)
#define tw_left32 TW_X86(slli_epi32)
#define tw_right32 TW_X86(srli_epi32)
#define tw_add16 TW_X86(add_epi16)
#define tw_sub16 TW_X86(sub_epi16)
#define tw_mul16 TW_X86(mullo_epi16)
#define tw_left16 TW_X86(slli_epi16)
#define tw_right16 TW_X86(srli_epi16)
#define tw_signed_min16 TW_X86(min_epi16)
#define tw_signed_max16 TW_X86(max_epi16)
#define tw_dot16 TW_X86(madd_epi16)
#define tw_div255_16(a) TW_X86(mulhi_epu16)(tw_add16(a, tw_splat32(0x00800080)), tw_splat32(0x01010101))
#define tw_saturated_add8 TW_X86(adds_epu8)

#elif defined(TW_CPU_NEON)

#include <arm_neon.h>
#define TW_LANES 4
typedef uint32x4_t tw_lanes;

#define TW_NEON(name, type, a, b) \
    vreinterpretq_u32_##type(name##_##type(vreinterpretq_##type##_u32(a), vreinterpretq_##type##_u32(b)))

#define tw_load vld1q_u32
#define tw_store vst1q_u32
#define tw_splat32(word) vdupq_n_u32((uint32_t)(word))
#define tw_and vandq_u32
#define tw_or vorrq_u32
#define tw_xor veorq_u32
#define tw_and_not vbicq_u32
#define tw_add32 vaddq_u32
#define tw_left32(a, bits) vshlq_u32(a, vdupq_n_s32(bits))
#define tw_right32(a, bits) vshlq_u32(a, vdupq_n_s32(-(bits)))
#define tw_add16(a, b) TW_NEON(vaddq, u16, a, b)
#define tw_sub16(a, b) TW_NEON(vsubq, u16, a, b)
#define tw_mul16(a, b) TW_NEON(vmulq, u16, a, b)
#define tw_left16(a, bits) vreinterpretq_u32_u16(vshlq_n_u16(vreinterpretq_u16_u32(a), bits))
#define tw_right16(a, bits) vreinterpretq_u32_u16(vshrq_n_u16(vreinterpretq_u16_u32(a), bits))
#define tw_signed_min16(a, b) TW_NEON(vminq, s16, a, b)
#define tw_signed_max16(a, b) TW_NEON(vmaxq, s16, a, b)
#define tw_saturated_add8(a, b) TW_NEON(vqaddq, u8, a, b)

static inline tw_lanes tw_dot16(tw_lanes a, tw_lanes b) {
    const int16x8_t x = vreinterpretq_s16_u32(a);
    const int16x8_t y = vreinterpretq_s16_u32(b);
    return vreinterpretq_u32_s32(
        vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
}

static inline tw_lanes tw_div255_16(tw_lanes a) {
    const uint16x8_t x = vreinterpretq_u16_u32(a);
    return vreinterpretq_u32_u16(vrshrq_n_u16(vrsraq_n_u16(x, x, 8), 8));
}

#elif defined(TW_CPU_WASM_SIMD)

#include <wasm_simd128.h>
#define TW_LANES 4
typedef v128_t tw_lanes;

#define tw_load wasm_v128_load
#define tw_store wasm_v128_store
#define tw_splat32(word) wasm_u32x4_splat((uint32_t)(word))
#define tw_and wasm_v128_and
#define tw_or wasm_v128_or
#define tw_xor wasm_v128_xor
#define tw_and_not wasm_v128_andnot
#define tw_add32 wasm_i32x4_add
#define tw_left32(a, bits) wasm_i32x4_shl(a, (uint32_t)(bits))
#define tw_right32(a, bits) wasm_u32x4_shr(a, (uint32_t)(bits))
#define tw_add16 wasm_i16x8_add
#define tw_sub16 wasm_i16x8_sub
#define tw_mul16 wasm_i16x8_mul
#define tw_left16 wasm_i16x8_shl
#define tw_right16 wasm_u16x8_shr
#define tw_signed_min16 wasm_i16x8_min
#define tw_signed_max16 wasm_i16x8_max
#define tw_dot16 wasm_i32x4_dot_i16x8
#define tw_saturated_add8 wasm_u8x16_add_sat

static inline tw_lanes tw_div255_16(tw_lanes a) {
    a = tw_add16(a, tw_splat32(0x00800080));
    return tw_right16(tw_add16(a, tw_right16(a, 8)), 8);
}

#endif

#ifdef TW_LANES

#ifndef TW_SIMD_TARGET
#define TW_SIMD_TARGET
#endif

/* Every function that takes or returns a vector must be one of these. */
#define TW_SIMD_INLINE TW_SIMD_TARGET static TW_ALWAYS_INLINE

TW_SIMD_INLINE tw_lanes tw_gather32(const uint32_t *words, tw_lanes indices) {
#if TW_LANES == 8
    return _mm256_i32gather_epi32((const int *)words, indices, 4);
#else
    uint32_t at[TW_LANES];
    tw_store(at, indices);
#ifdef TW_CPU_SSE2
    return _mm_setr_epi32((int)words[at[0]], (int)words[at[1]], (int)words[at[2]], (int)words[at[3]]);
#else
    const uint32_t found[TW_LANES] = {words[at[0]], words[at[1]], words[at[2]], words[at[3]]};
    return tw_load(found);
#endif
#endif
}

/* The same, for indices within TW_LANES after the first; all of those words may be read. */
TW_SIMD_INLINE tw_lanes tw_gather_near32(const uint32_t *words, tw_lanes indices) {
#if TW_LANES == 8
    const __m128i first = _mm256_castsi256_si128(indices);
    return _mm256_permutevar8x32_epi32(tw_load(words + _mm_cvtsi128_si32(first)),
                                       _mm256_sub_epi32(indices, _mm256_broadcastd_epi32(first)));
#else
    return tw_gather32(words, indices);
#endif
}

/* The bits that are set in any lane. */
TW_SIMD_INLINE uint32_t tw_any32(tw_lanes a) {
    uint32_t words[TW_LANES];
    tw_store(words, a);
    uint32_t bits = 0;
    for (int i = 0; i < TW_LANES; i++) {
        bits |= words[i];
    }
    return bits;
}

/* All ones in the first `count` lanes, which is from 0 to TW_LANES. */
TW_SIMD_INLINE tw_lanes tw_first_lanes(int count) {
    static const uint32_t edge[16] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    return tw_load(edge + 8 - count);
}

#endif

#endif

/* One set of integer vector operations over SSE2, NEON and wasm SIMD, or AVX2 if TW_SIMD_AVX2 is defined
 * first. TW_LANES, the number of 32-bit words in a vector, is left undefined where there is none of them.
 *
 * A name ends with the width of the lanes that it works on. Shifts are logical, by less than that width.
 * tw_part16(a, fraction) is a * fraction / 32,768, rounded half up, for a signed `a` of at most 14 bits.
 * tw_low_twice16 and tw_high_twice16 put one half of each word in both. */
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
#define tw_signed_greater16 TW_X86(cmpgt_epi16)
#define tw_dot16 TW_X86(madd_epi16)
#define tw_div255_16(a) TW_X86(mulhi_epu16)(tw_add16(a, tw_splat32(0x00800080)), tw_splat32(0x01010101))
#define tw_saturated_add8 TW_X86(adds_epu8)

#ifdef TW_SIMD_AVX2
#define TW_HALF_TWICE(a, first) \
    _mm256_shuffle_epi8(a, _mm256_setr_epi32(TW_FOUR_ORDERS(first), TW_FOUR_ORDERS(first)))
#define TW_FOUR_ORDERS(first) (first), (first) + 0x04040404, (first) + 0x08080808, (first) + 0x0c0c0c0c
#define tw_low_twice16(a) TW_HALF_TWICE(a, 0x01000100)
#define tw_high_twice16(a) TW_HALF_TWICE(a, 0x03020302)
#define tw_part16 _mm256_mulhrs_epi16
#define tw_is_zero(a) _mm256_testz_si256(a, a)
#else
#define tw_low_twice16(a) _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xa0), 0xa0)
#define tw_high_twice16(a) _mm_shufflehi_epi16(_mm_shufflelo_epi16(a, 0xf5), 0xf5)
#define tw_is_zero(a) (_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xffff)

static inline tw_lanes tw_part16(tw_lanes a, tw_lanes fraction) {
    const tw_lanes halves = _mm_mulhi_epi16(tw_left16(a, 2), fraction);
    return _mm_srai_epi16(tw_add16(halves, tw_splat32(0x00010001)), 1);
}
#endif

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
#define tw_signed_greater16(a, b) \
    vreinterpretq_u32_u16(vcgtq_s16(vreinterpretq_s16_u32(a), vreinterpretq_s16_u32(b)))
#define tw_low_twice16(a) TW_NEON(vtrn1q, u16, a, a)
#define tw_high_twice16(a) TW_NEON(vtrn2q, u16, a, a)
#define tw_part16(a, fraction) TW_NEON(vqrdmulhq, s16, a, fraction)
#define tw_is_zero(a) (vmaxvq_u32(a) == 0)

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
#define tw_signed_greater16 wasm_i16x8_gt
#define tw_low_twice16(a) wasm_i16x8_shuffle(a, a, 0, 0, 2, 2, 4, 4, 6, 6)
#define tw_high_twice16(a) wasm_i16x8_shuffle(a, a, 1, 1, 3, 3, 5, 5, 7, 7)
#define tw_part16 wasm_i16x8_q15mulr_sat
#define tw_is_zero(a) (!wasm_v128_any_true(a))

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

/* Indices of words to read from many rows. Those that lie within one vector are read by a load and a shuffle.
 */
typedef struct tw_picks {
    tw_lanes order;
    uint32_t at[TW_LANES];
    uint32_t least;
    bool are_near;
} tw_picks;

typedef struct tw_lanes_pair {
    tw_lanes first, second;
} tw_lanes_pair;

#if TW_LANES == 8
/* Plain loads, since the gather instruction is slower than they are on many processors. */
#define TW_EVERYWHERE32(lane) _mm256_set1_epi32((int)words[at[lane]])
#define TW_TWO32(lane) _mm256_blend_epi32(TW_EVERYWHERE32(lane), TW_EVERYWHERE32((lane) + 1), 0xaa)
#define TW_FOUR32(lane) _mm256_blend_epi32(TW_TWO32(lane), TW_TWO32((lane) + 2), 0xcc)
#define TW_EVERYWHERE64(lane) _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)(words + at[lane])))
#define TW_TWO64(lane) _mm256_blend_epi32(TW_EVERYWHERE64(lane), TW_EVERYWHERE64((lane) + 1), 0xcc)
#define TW_FOUR64(lane) _mm256_castsi256_ps(_mm256_blend_epi32(TW_TWO64(lane), TW_TWO64((lane) + 4), 0xf0))
#endif

TW_SIMD_INLINE tw_lanes tw_gather32(const uint32_t *words, const uint32_t at[TW_LANES]) {
#if TW_LANES == 8
    return _mm256_blend_epi32(TW_FOUR32(0), TW_FOUR32(4), 0xf0);
#elif defined(TW_CPU_SSE2)
    return _mm_setr_epi32((int)words[at[0]], (int)words[at[1]], (int)words[at[2]], (int)words[at[3]]);
#else
    const uint32_t found[TW_LANES] = {words[at[0]], words[at[1]], words[at[2]], words[at[3]]};
    return tw_load(found);
#endif
}

/* The words at those indices, and the ones after them. */
TW_SIMD_INLINE tw_lanes_pair tw_gather_pairs32(const uint32_t *words, const uint32_t at[TW_LANES]) {
#if TW_LANES == 8
    const __m256 early = TW_FOUR64(0);
    const __m256 late = TW_FOUR64(2);
    return (tw_lanes_pair){_mm256_castps_si256(_mm256_shuffle_ps(early, late, 0x88)),
                           _mm256_castps_si256(_mm256_shuffle_ps(early, late, 0xdd))};
#else
    return (tw_lanes_pair){tw_gather32(words, at), tw_gather32(words + 1, at)};
#endif
}

TW_SIMD_INLINE void tw_picks_set(tw_picks *picks, tw_lanes indices) {
    tw_store(picks->at, indices);
#if TW_LANES == 8
    picks->least = picks->at[0] < picks->at[7] ? picks->at[0] : picks->at[7];
    picks->order = _mm256_sub_epi32(indices, tw_splat32(picks->least));
    picks->are_near = _mm256_testz_si256(picks->order, tw_splat32(~7U));
#endif
}

/* It may read TW_LANES words from any that it picks. */
TW_SIMD_INLINE tw_lanes tw_pick32(const uint32_t *words, const tw_picks *picks) {
#if TW_LANES == 8
    if (picks->are_near) {
        return _mm256_permutevar8x32_epi32(tw_load(words + picks->least), picks->order);
    }
#endif
    return tw_gather32(words, picks->at);
}

TW_SIMD_INLINE tw_lanes_pair tw_pick_pairs32(const uint32_t *words, const tw_picks *picks) {
#if TW_LANES == 8
    if (picks->are_near) {
        return (tw_lanes_pair){tw_pick32(words, picks), tw_pick32(words + 1, picks)};
    }
#endif
    return tw_gather_pairs32(words, picks->at);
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

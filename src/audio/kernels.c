#include "audio/kernels.h"

#include <string.h>

#include "base/cpu.h"

/* A fraction's top 24 bits convert to float exactly. */
#define FRACTION_SCALE (1.0f / 16777216.0f)

/* The Catmull-Rom curve from p1 to p2, for floats and for vectors of them. Unlike a straight line, it keeps
 * the error of a 1 kHz tone below -85 dB. */
#define CUBIC(p0, p1, p2, p3, t)                                        \
    ((p1) + 0.5f * (t) *                                                \
                (((p2) - (p0)) + (t) * (((p0) - (p1)) + ((p2) - (p1)) + \
                                        ((t)-1.0f) * (((p3) - (p0)) - 3.0f * ((p2) - (p1))))))

#if defined(__has_builtin) && defined(TW_CPU_VECTORS)
#if __has_builtin(__builtin_shufflevector) && __has_builtin(__builtin_convertvector)
#define HAS_VECTORS
#endif
#endif

#ifdef HAS_VECTORS
/* A voice reads too little at a time for the processor to see the pattern. */
static TW_ALWAYS_INLINE void prefetch_ahead(const float *samples) {
    tw_prefetch(samples, 4096);
}

#define SAME(lane) (lane)
#define FIRST_HALF(lane) ((lane) >> 1)
#define SECOND_HALF(lane) (((lane) + LANES) >> 1)

#define LANES 4
#define NAME(name) name##_4
#define TARGET
#define BY_LANE(f) f(0), f(1), f(2), f(3)
#define PICK(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l)
#define QUADS(f, first, apart) load_4(f(first))
#include "audio/kernels_vector.h"
#endif

#if defined(HAS_VECTORS) && defined(TW_CPU_SSE2)
#define HAS_AVX2
#include <immintrin.h>

#define LANES 8
#define NAME(name) name##_8
#define TARGET TW_TARGET_AVX2
#define BY_LANE(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#define LOW(lane) ((lane) + ((lane)&4))
#define HIGH(lane) (LOW(lane) + 4)
#define PICK(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, LOW(i), LOW(j), LOW(k), LOW(l), HIGH(i), HIGH(j), HIGH(k), HIGH(l))
#define QUADS(f, first, apart) _mm256_loadu2_m128(f((first) + (apart)), f(first))
#include "audio/kernels_vector.h"
#endif

static float sample_at(const tw_mix_run *run, uint64_t position, int32_t channel) {
    const ptrdiff_t stride = run->channels;
    const float *at = run->samples + (ptrdiff_t)(position >> 32) * stride + channel;
    if (tw_mix_is_straight(run->position, run->step)) {
        return *at;
    }
    const float t = (float)((uint32_t)position >> 8) * FRACTION_SCALE;
    return CUBIC(at[-stride], at[0], at[stride], at[2 * stride], t);
}

static void mix_scalar(float *out, const tw_mix_run *run, size_t first, size_t frames) {
    for (size_t i = first; i < frames; i++) {
        const uint64_t position = run->position + run->step * i;
        const float left = sample_at(run, position, 0);
        const float right = run->channels == 1 ? left : sample_at(run, position, 1);
        out[2 * i] += left * (run->gain[0] + run->slope[0] * (float)i);
        out[2 * i + 1] += right * (run->gain[1] + run->slope[1] * (float)i);
    }
}

tw_mix_path tw_mix_best_path(void) {
#if defined(HAS_AVX2)
    return tw_cpu_has_avx2() ? TW_MIX_AVX2 : TW_MIX_VECTOR;
#elif defined(HAS_VECTORS)
    return TW_MIX_VECTOR;
#else
    return TW_MIX_SCALAR;
#endif
}

void tw_mix_add(tw_mix_path path, float *out, const tw_mix_run *run, size_t frames) {
    size_t done = 0;
    switch (path) {
#ifdef HAS_AVX2
    case TW_MIX_AVX2:
        done = mix_8(out, run, frames);
        break;
#endif
#ifdef HAS_VECTORS
    case TW_MIX_VECTOR:
        done = mix_4(out, run, frames);
        break;
#endif
    default:
        break;
    }
    mix_scalar(out, run, done, frames);
}

static void mix_full_group(const tw_mix_group *group) {
    size_t done = 0;
#ifdef HAS_AVX2
    done = group->path == TW_MIX_AVX2 ? mix_group_8(group) : done;
#endif
#ifdef HAS_VECTORS
    done = group->path == TW_MIX_VECTOR ? mix_group_4(group) : done;
#endif
    for (int i = 0; i < TW_MIX_GROUP; i++) {
        mix_scalar(group->out, &group->runs[i], done, group->frames);
    }
}

void tw_mix_group_flush(tw_mix_group *group) {
    for (int i = 0; i < group->count; i++) {
        tw_mix_add(group->path, group->out, &group->runs[i], group->frames);
    }
    group->count = 0;
}

void tw_mix_group_add(tw_mix_group *group, float *out, const tw_mix_run *run, size_t frames) {
    const bool is_straight = tw_mix_is_straight(run->position, run->step);
    if (!is_straight || out != group->out || frames != group->frames ||
        run->channels != group->runs[0].channels) {
        tw_mix_group_flush(group);
    }
    group->out = out;
    group->frames = frames;
    group->runs[group->count++] = *run;
    if (!is_straight) {
        tw_mix_group_flush(group);
    } else if (group->count == TW_MIX_GROUP) {
        mix_full_group(group);
        group->count = 0;
    }
}

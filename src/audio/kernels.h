/* The mixer's inner loops: each adds a run of one voice to a stereo block. The vector loops do the same
 * arithmetic in the same order as the scalar ones, so every processor gives the same samples. */
#ifndef TW_AUDIO_KERNELS_H
#define TW_AUDIO_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One frame, in the 32.32 fixed point of positions and steps. */
#define TW_MIX_UNIT (UINT64_C(1) << 32)

typedef struct {
    /* Interleaved. Between frames, the loops also read one frame before a position and two after it. */
    const float *samples;
    int32_t channels; /* 1 or 2 */
    uint64_t position, step;
    float gain[2];  /* left and right, at the run's first frame */
    float slope[2]; /* change of gain per frame */
} tw_mix_run;

/* Whether every frame falls on one of the sound's own, so that nothing is interpolated. */
static inline bool tw_mix_is_straight(uint64_t position, uint64_t step) {
    return step == TW_MIX_UNIT && (uint32_t)position == 0;
}

typedef enum { TW_MIX_SCALAR, TW_MIX_VECTOR, TW_MIX_AVX2 } tw_mix_path;

/* The widest path that this build and this processor have. TW_MIX_VECTOR is SSE2, NEON or wasm SIMD. */
tw_mix_path tw_mix_best_path(void);

/* Adds `frames` frames of `run` to `out`. `path` must be no wider than the best. */
void tw_mix_add(tw_mix_path path, float *out, const tw_mix_run *run, size_t frames);

enum { TW_MIX_GROUP = 4 };

/* Mixing is bound by memory, which gives several streams at once much faster than one after another. So
 * straight runs over the same frames wait here for each other. The samples are those of adding each in its
 * turn. */
typedef struct {
    tw_mix_path path;
    int count;
    float *out;
    size_t frames;
    tw_mix_run runs[TW_MIX_GROUP];
} tw_mix_group;

/* Like tw_mix_add, but it may not read the run's samples until the group is flushed. */
void tw_mix_group_add(tw_mix_group *group, float *out, const tw_mix_run *run, size_t frames);
void tw_mix_group_flush(tw_mix_group *group);

#endif

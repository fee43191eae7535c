/* The vector loops, written once in the vector extension of gcc and clang. kernels.c includes this file for
 * each width, having defined:
 *
 *   LANES                          floats in a vector
 *   NAME(x), TARGET                the name and the attributes of a function at this width
 *   BY_LANE(f)                     f(0), f(1) and so on, for each lane
 *   PICK(a, b, i, j, k, l)         a shuffle of two vectors within each group of four lanes
 *   QUADS(f, first, apart)         four floats from f(first), and in the next group from f(first + apart) */

#define FLOATS NAME(floats)
#define WORDS NAME(words)
#define INTS NAME(ints)
#define RAMP NAME(ramp)
#define INLINE static TW_ALWAYS_INLINE TARGET

typedef float FLOATS __attribute__((vector_size(LANES * 4)));
typedef uint32_t WORDS __attribute__((vector_size(LANES * 4)));
typedef int32_t INTS __attribute__((vector_size(LANES * 4)));

typedef struct {
    FLOATS gain, slope, frame;
} RAMP;

INLINE FLOATS NAME(load)(const float *from) {
    FLOATS value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE RAMP NAME(start_ramp)(const tw_mix_run *run) {
#define GAIN(lane) run->gain[(lane) % 2]
#define SLOPE(lane) run->slope[(lane) % 2]
    return (RAMP){{BY_LANE(GAIN)}, {BY_LANE(SLOPE)}, {BY_LANE(FIRST_HALF)}};
#undef GAIN
#undef SLOPE
}

INLINE void NAME(add_stereo)(float *out, FLOATS frames, RAMP *ramp) {
    const FLOATS sum = NAME(load)(out) + frames * (ramp->gain + ramp->slope * ramp->frame);
    memcpy(out, &sum, sizeof sum);
    ramp->frame += LANES * 0.5f;
}

INLINE void NAME(add_mono)(float *out, FLOATS frames, RAMP *ramp) {
    NAME(add_stereo)(out, __builtin_shufflevector(frames, frames, BY_LANE(FIRST_HALF)), ramp);
    NAME(add_stereo)(out + LANES, __builtin_shufflevector(frames, frames, BY_LANE(SECOND_HALF)), ramp);
}

INLINE FLOATS NAME(interpolate)(FLOATS p0, FLOATS p1, FLOATS p2, FLOATS p3, WORDS fraction) {
    const FLOATS t = __builtin_convertvector((INTS)(fraction >> 8), FLOATS) * FRACTION_SCALE;
    return CUBIC(p0, p1, p2, p3, t);
}

static TARGET size_t NAME(mix_straight)(float *out, const tw_mix_run *run, size_t frames) {
    const float *in = run->samples + (size_t)(run->position >> 32) * (size_t)run->channels;
    RAMP ramp = NAME(start_ramp)(run);
    frames -= frames % LANES;
    if (run->channels == 1) {
        for (size_t i = 0; i < frames; i += LANES) {
            prefetch_ahead(in + i);
            NAME(add_mono)(out + 2 * i, NAME(load)(in + i), &ramp);
        }
    } else {
        for (size_t i = 0; i < 2 * frames; i += (size_t)2 * LANES) {
            prefetch_ahead(in + i);
            NAME(add_stereo)(out + i, NAME(load)(in + i), &ramp);
            NAME(add_stereo)(out + i + LANES, NAME(load)(in + i + LANES), &ramp);
        }
    }
    return frames;
}

typedef struct {
    FLOATS early, late;
} NAME(sums);

/* Adds LANES frames of a straight run, of which `frame` numbers the first half. */
INLINE NAME(sums)
    NAME(add_straight)(NAME(sums) to, const float *in, const RAMP *ramp, FLOATS frame, bool is_mono) {
    prefetch_ahead(in);
    const FLOATS first = NAME(load)(in);
    const FLOATS early = is_mono ? __builtin_shufflevector(first, first, BY_LANE(FIRST_HALF)) : first;
    const FLOATS late =
        is_mono ? __builtin_shufflevector(first, first, BY_LANE(SECOND_HALF)) : NAME(load)(in + LANES);
    return (NAME(sums)){to.early + early * (ramp->gain + ramp->slope * frame),
                        to.late + late * (ramp->gain + ramp->slope * (frame + LANES * 0.5f))};
}

INLINE size_t NAME(mix_four)(const tw_mix_group *group, size_t channels) {
    const float *in[TW_MIX_GROUP];
    RAMP ramps[TW_MIX_GROUP];
    for (int i = 0; i < TW_MIX_GROUP; i++) {
        in[i] = group->runs[i].samples + (size_t)(group->runs[i].position >> 32) * channels;
        ramps[i] = NAME(start_ramp)(&group->runs[i]);
    }
    const size_t frames = group->frames - group->frames % LANES;
    float *out = group->out;
    FLOATS frame = ramps[0].frame;
    for (size_t i = 0; i < frames * channels;
         i += LANES * channels, out += (size_t)2 * LANES, frame += LANES) {
        NAME(sums) sums = {NAME(load)(out), NAME(load)(out + LANES)};
        sums = NAME(add_straight)(sums, in[0] + i, &ramps[0], frame, channels == 1);
        sums = NAME(add_straight)(sums, in[1] + i, &ramps[1], frame, channels == 1);
        sums = NAME(add_straight)(sums, in[2] + i, &ramps[2], frame, channels == 1);
        sums = NAME(add_straight)(sums, in[3] + i, &ramps[3], frame, channels == 1);
        memcpy(out, &sums.early, sizeof sums.early);
        memcpy(out + LANES, &sums.late, sizeof sums.late);
    }
    return frames;
}

static TARGET size_t NAME(mix_group)(const tw_mix_group *group) {
    return group->runs[0].channels == 1 ? NAME(mix_four)(group, 1) : NAME(mix_four)(group, 2);
}

/* The four taps of a frame lie side by side, so plain loads and a transposition do the work of gathers. */
static TARGET size_t NAME(mix_pitched_mono)(float *out, const tw_mix_run *run, size_t frames) {
    const float *in = run->samples;
    const uint64_t step = run->step;
    uint64_t position = run->position;
    WORDS fraction = (WORDS){BY_LANE(SAME)} * (uint32_t)step + (uint32_t)position;
    RAMP ramp = NAME(start_ramp)(run);
    frames -= frames % LANES;
    for (size_t i = 0; i < frames; i += LANES) {
#define TAPS(frame) (in + ((position + step * (frame)) >> 32) - 1)
        prefetch_ahead(TAPS(0));
        const FLOATS a = QUADS(TAPS, 0, 4);
        const FLOATS b = QUADS(TAPS, 1, 4);
        const FLOATS c = QUADS(TAPS, 2, 4);
        const FLOATS d = QUADS(TAPS, 3, 4);
#undef TAPS
        const FLOATS early_ab = PICK(a, b, 0, 4, 1, 5);
        const FLOATS early_cd = PICK(c, d, 0, 4, 1, 5);
        const FLOATS late_ab = PICK(a, b, 2, 6, 3, 7);
        const FLOATS late_cd = PICK(c, d, 2, 6, 3, 7);
        const FLOATS value = NAME(interpolate)(
            PICK(early_ab, early_cd, 0, 1, 4, 5), PICK(early_ab, early_cd, 2, 3, 6, 7),
            PICK(late_ab, late_cd, 0, 1, 4, 5), PICK(late_ab, late_cd, 2, 3, 6, 7), fraction);
        NAME(add_mono)(out + 2 * i, value, &ramp);
        position += step * LANES;
        fraction += (uint32_t)step * LANES;
    }
    return frames;
}

static TARGET size_t NAME(mix_pitched_stereo)(float *out, const tw_mix_run *run, size_t frames) {
    const float *in = run->samples;
    const uint64_t step = run->step;
    uint64_t position = run->position;
    WORDS fraction = (WORDS){BY_LANE(FIRST_HALF)} * (uint32_t)step + (uint32_t)position;
    RAMP ramp = NAME(start_ramp)(run);
    frames -= frames % LANES;
    for (size_t i = 0; i < 2 * frames; i += LANES) {
#define LATE(frame) (in + 2 * ((position + step * (frame)) >> 32) + 2)
#define EARLY(frame) (LATE(frame) - 4)
        prefetch_ahead(LATE(0));
        const FLOATS early_a = QUADS(EARLY, 0, 2);
        const FLOATS early_b = QUADS(EARLY, 1, 2);
        const FLOATS late_a = QUADS(LATE, 0, 2);
        const FLOATS late_b = QUADS(LATE, 1, 2);
#undef EARLY
#undef LATE
        const FLOATS value =
            NAME(interpolate)(PICK(early_a, early_b, 0, 1, 4, 5), PICK(early_a, early_b, 2, 3, 6, 7),
                              PICK(late_a, late_b, 0, 1, 4, 5), PICK(late_a, late_b, 2, 3, 6, 7), fraction);
        NAME(add_stereo)(out + i, value, &ramp);
        position += step * (LANES / 2);
        fraction += (uint32_t)step * (LANES / 2);
    }
    return frames;
}

static size_t NAME(mix)(float *out, const tw_mix_run *run, size_t frames) {
    if (tw_mix_is_straight(run->position, run->step)) {
        return NAME(mix_straight)(out, run, frames);
    }
    return (run->channels == 1 ? NAME(mix_pitched_mono) : NAME(mix_pitched_stereo))(out, run, frames);
}

#undef FLOATS
#undef WORDS
#undef INTS
#undef RAMP
#undef INLINE
#undef LANES
#undef NAME
#undef TARGET
#undef BY_LANE
#undef PICK
#undef QUADS

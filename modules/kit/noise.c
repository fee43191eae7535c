/* Perlin's gradient noise, with a hash in place of his table, so that it never repeats by itself. */
#include <tickwell/internal/integers.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/noise.h>

enum { MAX_OCTAVES = 16 };

/* Up to here a double's whole part fits 64 bits, with room for a neighbour. */
#define FARTHEST 4e18

/* Where a coordinate lies between two of an octave's lattice points. */
typedef struct span {
    uint64_t keys[2]; /* The points' shares of a corner's hash. */
    float part;       /* From 0 at the first to 1 at the second. */
    float eased;
} span;

static const uint64_t AXIS_KEYS[3] = {0x9e3779b97f4a7c15U, 0xc2b2ae3d27d4eb4fU, 0xd6e8feb86659fd93U};

uint32_t tw_noise_bits(uint32_t seed, int32_t x, int32_t y) {
    const uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    return (uint32_t)(tw_mix_bits(tw_mix_bits(seed + AXIS_KEYS[0]) + place * AXIS_KEYS[1]) >> 32);
}

static span span_at(double place, int64_t period, int axis) {
    place = place > -FARTHEST && place < FARTHEST ? place : 0;
    int64_t first = (int64_t)place;
    first -= (double)first > place;
    const float t = (float)(place - (double)first);
    int64_t second = first + 1;
    if (period > 0) {
        first = (first % period + period) % period;
        second = first + 1 < period ? first + 1 : 0;
    }
    return (span){{(uint64_t)first * AXIS_KEYS[axis], (uint64_t)second * AXIS_KEYS[axis]},
                  t,
                  t * t * t * (t * (t * 6 - 15) + 10)};
}

static float octave_1d(uint64_t key, const span *x) {
    float heights[2];
    for (int i = 0; i < 2; i++) {
        const float slope = (float)(tw_mix_bits(key + x->keys[i]) >> 48) / 16384 - 2;
        heights[i] = slope * (x->part - (float)i);
    }
    return tw_lerp(heights[0], heights[1], x->eased);
}

static float octave_2d(uint64_t key, const span *x, const span *y) {
    /* The cosines of 16 angles, none along an axis, times the root of two, which makes the highest peak 1. */
    static const float COSINES[16] = {1.387040f,  1.175876f,  0.785695f,  0.275899f,  -0.275899f, -0.785695f,
                                      -1.175876f, -1.387040f, -1.387040f, -1.175876f, -0.785695f, -0.275899f,
                                      0.275899f,  0.785695f,  1.175876f,  1.387040f};
    float rows[2];
    for (int j = 0; j < 2; j++) {
        float heights[2];
        for (int i = 0; i < 2; i++) {
            const uint64_t angle = tw_mix_bits(key + x->keys[i] + y->keys[j]) >> 60;
            heights[i] =
                COSINES[angle] * (x->part - (float)i) + COSINES[(angle + 12) % 16] * (y->part - (float)j);
        }
        rows[j] = tw_lerp(heights[0], heights[1], x->eased);
    }
    return tw_lerp(rows[0], rows[1], y->eased);
}

static float octave_3d(uint64_t key, const span *x, const span *y, const span *z) {
    /* Toward the middles of a cube's edges. */
    static const float SLOPES[12][3] = {{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
                                        {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
                                        {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}};
    float rows[2][2];
    for (int k = 0; k < 2; k++) {
        for (int j = 0; j < 2; j++) {
            float heights[2];
            for (int i = 0; i < 2; i++) {
                const float *slope =
                    SLOPES[(tw_mix_bits(key + x->keys[i] + y->keys[j] + z->keys[k]) >> 32) * 12 >> 32];
                heights[i] = slope[0] * (x->part - (float)i) + slope[1] * (y->part - (float)j) +
                             slope[2] * (z->part - (float)k);
            }
            rows[k][j] = tw_lerp(heights[0], heights[1], x->eased);
        }
    }
    return tw_lerp(tw_lerp(rows[0][0], rows[0][1], y->eased), tw_lerp(rows[1][0], rows[1][1], y->eased),
                   z->eased);
}

static float sum_octaves(const char *call, const tw_noise_desc *noise, const double *place, int axes) {
    TW_EXPECT_MADE_BY(noise, TW_NOISE);
    if (!(noise->size > 0) || noise->octaves < 1 || noise->octaves > MAX_OCTAVES ||
        !(noise->roughness >= 0 && noise->roughness <= 16)) {
        TW_MISUSE(call, ".size must be positive, .octaves from 1 to %d, and .roughness from 0 to 16",
                  MAX_OCTAVES);
        return 0;
    }
    const float lengths[3] = {noise->period.x, noise->period.y, 0};
    double scaled[3];
    int64_t periods[3];
    for (int axis = 0; axis < axes; axis++) {
        const float length = lengths[axis];
        periods[axis] = length > 0 ? tw_max_int(tw_to_int(length / noise->size + 0.5f), 1) : 0;
        scaled[axis] = length > 0 ? place[axis] * (double)periods[axis] / length : place[axis] / noise->size;
    }
    uint64_t key = noise->seed;
    float sum = 0;
    float strengths = 0;
    float strength = 1;
    for (int octave = 0; octave < noise->octaves; octave++) {
        key = tw_mix_bits(key + AXIS_KEYS[0]);
        span spans[3];
        for (int axis = 0; axis < axes; axis++) {
            /* The noise is zero at lattice points, so those are kept from lying on whole numbers or on each
             * other. */
            const double shift = 0.25 + (double)(key >> (16 * axis) & 0xffff) / 131072;
            spans[axis] = span_at(scaled[axis] + shift, periods[axis], axis);
            scaled[axis] *= 2;
            periods[axis] *= 2;
        }
        sum += strength * (axes == 1   ? octave_1d(key, &spans[0])
                           : axes == 2 ? octave_2d(key, &spans[0], &spans[1])
                                       : octave_3d(key, &spans[0], &spans[1], &spans[2]));
        strengths += strength;
        strength *= noise->roughness;
    }
    return tw_clamp(sum / strengths, -1, 1);
}

float tw_noise_1d(const tw_noise_desc *noise, double x) {
    return sum_octaves(__func__, noise, &x, 1);
}

float tw_noise_2d(const tw_noise_desc *noise, double x, double y) {
    return sum_octaves(__func__, noise, (const double[]){x, y}, 2);
}

float tw_noise_3d(const tw_noise_desc *noise, double x, double y, double z) {
    return sum_octaves(__func__, noise, (const double[]){x, y, z}, 3);
}

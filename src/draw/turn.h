/* Rotation for drawing. It is several times as fast as tw_sin, and good to a millionth, which no picture can
 * tell apart. */
#ifndef TW_DRAW_TURN_H
#define TW_DRAW_TURN_H

#include <math.h>

#include <tickwell/math.h>

/* Angles beyond this have lost their fraction, and count as zero. */
#define TW_MAX_ANGLE 1e7f

/* The cosine and the sine: exactly {1, 0} for zero. */
static inline tw_vec2 tw_axis_at(float angle) {
    if (angle == 0 || !(fabsf(angle) < TW_MAX_ANGLE)) {
        return tw_v2(1, 0);
    }
    const float turns = angle * (1 / TW_TAU);
    const int32_t halves = (int32_t)(turns * 2 + copysignf(0.5f, turns));
    const float x = (turns - (float)halves / 2) * TW_TAU;
    const float sign = (float)(1 - 2 * (halves & 1));
    /* Taylor's series, over a quarter of a turn each way. */
    const float q = x * x;
    const float sine =
        1 +
        q * (-1.0f / 6 + q * (1.0f / 120 + q * (-1.0f / 5040 + q * (1.0f / 362880 - q * (1 / 39916800.0f)))));
    const float cosine =
        1 + q * (-0.5f + q * (1.0f / 24 + q * (-1.0f / 720 + q * (1.0f / 40320 - q * (1.0f / 3628800)))));
    return tw_v2(sign * cosine, sign * x * sine);
}

/* Turns `v` by the angle of `axis`, and scales it by its length. */
static inline tw_vec2 tw_turn(tw_vec2 v, tw_vec2 axis) {
    return tw_v2(v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x);
}

#endif

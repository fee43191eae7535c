#include <tickwell/math.h>

float tw_floor(float x) {
    /* From 2^23 on, every float is whole. */
    if (!(tw_abs(x) < 8388608.0f)) {
        return x;
    }
    float whole = (float)(int32_t)x;
    return whole > x ? whole - 1 : whole;
}

float tw_ceil(float x) {
    const float below = tw_floor(x);
    return below < x ? below + 1 : below;
}

float tw_round(float x) {
    float below = tw_floor(x);
    return x - below >= 0.5f ? below + 1 : below;
}

float tw_wrap(float x, float low, float high) {
    if (x >= low && x < high) {
        return x;
    }
    float length = high - low;
    if (!(length > 0)) {
        return low;
    }
    float wrapped = x - length * tw_floor((x - low) / length);
    /* Rounding can land on either side of the range. */
    return wrapped >= low && wrapped < high ? wrapped : low;
}

int32_t tw_to_int(float x) {
    if (tw_abs(x) < 2147483648.0f) {
        return (int32_t)x;
    }
    if (x > 0) {
        return INT32_MAX;
    }
    return x < 0 ? INT32_MIN : 0;
}

float tw_angle_between(float from, float to) {
    return tw_wrap(to - from, -TW_PI, TW_PI);
}

tw_vec2 tw_vec2_normalize(tw_vec2 v) {
    float length = tw_vec2_length(v);
    return length > 0 ? tw_v2(v.x / length, v.y / length) : tw_v2(0, 0);
}

tw_vec2 tw_vec2_limit(tw_vec2 v, float length) {
    return tw_vec2_length(v) > length ? tw_vec2_scale(tw_vec2_normalize(v), length) : v;
}

tw_vec2 tw_vec2_rotate(tw_vec2 v, float angle) {
    tw_vec2 turn = tw_vec2_polar(angle, 1);
    return tw_v2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

tw_vec2 tw_vec2_polar(float angle, float length) {
    return tw_v2(tw_cos(angle) * length, tw_sin(angle) * length);
}

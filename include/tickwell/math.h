/* Vectors, rectangles, and functions that give the same bits on every platform. The C library's `sinf` and
 * its kin don't, so `update` must use these. y points down and angles are radians: zero points right, and a
 * positive angle turns clockwise on screen. */
#ifndef TICKWELL_MATH_H
#define TICKWELL_MATH_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

#define TW_PI 3.14159265358979323846f
#define TW_TAU 6.28318530717958647692f

typedef struct tw_vec2 {
    float x, y;
} tw_vec2;

/** `x` and `y` are the top left corner. */
typedef struct tw_rect {
    float x, y, width, height;
} tw_rect;

/* Each is within one unit in the last place; tw_sin, tw_cos and tw_tan for angles up to a million. */
float tw_sin(float angle);
float tw_cos(float angle);
float tw_tan(float angle);
/** From -pi to pi, and zero at the origin. */
float tw_atan2(float y, float x);
/** Clamps `x` to the range from -1 to 1, as tw_acos does. */
float tw_asin(float x);
float tw_acos(float x);
float tw_exp(float x);
/** The natural logarithm. Minus infinity for zero and below, so that no NaN enters state. */
float tw_ln(float x);
/** Zero for a base of zero and below. */
float tw_pow(float base, float exponent);
/** Zero for a negative number. */
float tw_sqrt(float x);
float tw_floor(float x);
float tw_ceil(float x);
/** Halves round up. */
float tw_round(float x);
/** Brings `x` into [low, high) by adding a multiple of the range's length. */
float tw_wrap(float x, float low, float high);
/** Drops the fraction and stops at the ends of the range. A plain cast that overflows differs on ARM64. */
int32_t tw_to_int(float x);
/** The shortest turn from one angle to another, from -pi to pi. */
float tw_angle_between(float from, float to);

/** A stable sort, unlike `qsort`, whose order of equal items differs between platforms. It allocates
 * nothing. `compare` gets `user` as its last argument. */
void tw_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
             void *user);

static inline float tw_abs(float x) {
    return x < 0 ? -x : x;
}
static inline float tw_min(float a, float b) {
    return a < b ? a : b;
}
static inline float tw_max(float a, float b) {
    return a > b ? a : b;
}
static inline float tw_clamp(float x, float low, float high) {
    return tw_min(tw_max(x, low), high);
}
static inline float tw_lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

/** -1, 0 or 1. */
static inline float tw_sign(float x) {
    return (float)((x > 0) - (x < 0));
}

static inline int32_t tw_min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}
static inline int32_t tw_max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}
/** `low` if the range is empty, as that of the indices of an empty list is. */
static inline int32_t tw_clamp_int(int32_t x, int32_t low, int32_t high) {
    return tw_max_int(tw_min_int(x, high), low);
}

/** Moves `from` toward `to` by at most `step`. */
static inline float tw_approach(float from, float to, float step) {
    return from < to ? tw_min(from + step, to) : tw_max(from - step, to);
}

static inline tw_vec2 tw_v2(float x, float y) {
    tw_vec2 v = {x, y};
    return v;
}

static inline tw_vec2 tw_vec2_add(tw_vec2 a, tw_vec2 b) {
    return tw_v2(a.x + b.x, a.y + b.y);
}
static inline tw_vec2 tw_vec2_sub(tw_vec2 a, tw_vec2 b) {
    return tw_v2(a.x - b.x, a.y - b.y);
}
static inline tw_vec2 tw_vec2_scale(tw_vec2 v, float factor) {
    return tw_v2(v.x * factor, v.y * factor);
}
static inline float tw_vec2_dot(tw_vec2 a, tw_vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float tw_vec2_cross(tw_vec2 a, tw_vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline float tw_vec2_length(tw_vec2 v) {
    return tw_sqrt(tw_vec2_dot(v, v));
}
static inline float tw_vec2_distance(tw_vec2 a, tw_vec2 b) {
    return tw_vec2_length(tw_vec2_sub(a, b));
}
static inline float tw_vec2_angle(tw_vec2 v) {
    return tw_atan2(v.y, v.x);
}

static inline tw_vec2 tw_vec2_lerp(tw_vec2 from, tw_vec2 to, float t) {
    return tw_v2(tw_lerp(from.x, to.x, t), tw_lerp(from.y, to.y, t));
}

/** The zero vector stays zero. */
tw_vec2 tw_vec2_normalize(tw_vec2 v);
/** Shortens `v` to `length` if it is longer. */
tw_vec2 tw_vec2_limit(tw_vec2 v, float length);
tw_vec2 tw_vec2_rotate(tw_vec2 v, float angle);
tw_vec2 tw_vec2_polar(float angle, float length);

static inline tw_rect tw_rect_around(tw_vec2 center, tw_vec2 size) {
    tw_rect rect = {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
    return rect;
}

static inline tw_vec2 tw_rect_center(tw_rect rect) {
    return tw_v2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static inline tw_vec2 tw_rect_size(tw_rect rect) {
    return tw_v2(rect.width, rect.height);
}

/** Moves each edge out by `margin`, or in if it is negative. */
static inline tw_rect tw_rect_grow(tw_rect rect, float margin) {
    tw_rect grown = {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
    return grown;
}

/** The top and left edges are inside; the bottom and right ones are not. */
static inline bool tw_rect_contains(tw_rect rect, tw_vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/** Rectangles that only touch do not overlap. */
static inline bool tw_rect_overlaps(tw_rect a, tw_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

TW_END_DECLS

#endif

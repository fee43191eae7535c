/* Sine, arctangent, exponential and logarithm from + - * / alone, which IEEE 754 fixes to the bit. Each
 * reduces its argument and sums a Taylor series in doubles, so that rounding to a float is all the error. */
#include <tickwell/math.h>

#include <float.h>
#include <math.h>
#include <string.h>

#if FLT_EVAL_METHOD != 0
#error "Replay needs floats without excess precision. On 32-bit x86, use -msse2 -mfpmath=sse."
#endif

static const double pi = 3.14159265358979323846;
static const double ln2 = 0.69314718055994530942;

/* terms[0] + terms[1] * x + terms[2] * x * x + ... */
static double polynomial(const double *terms, int count, double x) {
    double sum = terms[count - 1];
    for (int i = count - 2; i >= 0; i--) {
        sum = sum * x + terms[i];
    }
    return sum;
}

static int64_t nearest(double x) {
    return (int64_t)(x < 0 ? x - 0.5 : x + 0.5);
}

/* The sine of `angle` plus some quarter turns. */
static double sine(double angle, int quarters) {
    static const double odd[] = {1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800};
    static const double even[] = {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800};
    /* Pi/2 in two parts. The first has 33 bits, so its product with a million turns is exact. */
    static const double half_pi_head = 0x1.921fb544p+0;
    static const double half_pi_tail = 0x1.0b4611a626331p-34;

    /* Beyond this, floats are many turns apart. It also keeps NaN and infinity out of the cast. */
    if (!(angle > -1e12 && angle < 1e12)) {
        angle = 0;
    }
    int64_t whole = nearest(angle * (2 / pi));
    double rest = (angle - (double)whole * half_pi_head) - (double)whole * half_pi_tail;
    uint64_t quadrant = (uint64_t)(whole + quarters);
    double value = (quadrant & 1U) != 0 ? polynomial(even, TW_COUNT(even), rest * rest)
                                        : rest * polynomial(odd, TW_COUNT(odd), rest * rest);
    return (quadrant & 2U) != 0 ? -value : value;
}

float tw_sin(float angle) {
    return (float)sine(angle, 0);
}

float tw_cos(float angle) {
    return (float)sine(angle, 1);
}

float tw_tan(float angle) {
    return (float)(sine(angle, 0) / sine(angle, 1));
}

/* For `ratio` from 0 to 1. */
static double arctangent(double ratio) {
    static const double odd[] = {1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15};
    static const double root3 = 1.73205080756887729353;

    /* Taking off 30 degrees leaves at most tan(15 degrees), where the series is quick. */
    bool steep = ratio > 2 - root3;
    double small = steep ? (ratio * root3 - 1) / (ratio + root3) : ratio;
    return (steep ? pi / 6 : 0) + small * polynomial(odd, TW_COUNT(odd), small * small);
}

static float angle_of(double y, double x) {
    double across = x < 0 ? -x : x;
    double down = y < 0 ? -y : y;
    double angle = 0;
    if (down > across) {
        angle = pi / 2 - arctangent(across / down);
    } else if (down < across) {
        angle = arctangent(down / across);
    } else if (down > 0) {
        angle = pi / 4;
    }
    angle = x < 0 ? pi - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

float tw_atan2(float y, float x) {
    return angle_of(y, x);
}

float tw_asin(float x) {
    const double sine = tw_clamp(x, -1, 1);
    return angle_of(sine, sqrt((1 - sine) * (1 + sine)));
}

float tw_acos(float x) {
    const double cosine = tw_clamp(x, -1, 1);
    return angle_of(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

static float exponential(double x) {
    static const double terms[] = {1,         1,         1.0 / 2,    1.0 / 6,     1.0 / 24,
                                   1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880};
    if (!(x > -110)) {
        return 0;
    }
    if (x > 90) {
        return INFINITY;
    }
    int64_t doublings = nearest(x / ln2);
    uint64_t bits = (uint64_t)(doublings + 1023) << 52;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return (float)(power_of_two * polynomial(terms, TW_COUNT(terms), x - (double)doublings * ln2));
}

/* For a positive float, which is never subnormal as a double. */
static double logarithm(double x) {
    static const double odd[] = {1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15};
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int doublings = (int)(bits >> 52) - 1023;
    bits = (bits & ((UINT64_C(1) << 52) - 1)) | (UINT64_C(1023) << 52);
    double mantissa;
    memcpy(&mantissa, &bits, sizeof bits);
    if (mantissa > 1.4142) {
        mantissa /= 2;
        doublings++;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    return doublings * ln2 + 2 * ratio * polynomial(odd, TW_COUNT(odd), ratio * ratio);
}

float tw_exp(float x) {
    return exponential(x);
}

float tw_ln(float x) {
    if (x > FLT_MAX) {
        return x;
    }
    return x > 0 ? (float)logarithm(x) : -INFINITY;
}

float tw_pow(float base, float exponent) {
    return base > 0 ? exponential((double)exponent * logarithm(base)) : 0;
}

float tw_sqrt(float x) {
    return x > 0 ? sqrtf(x) : 0;
}

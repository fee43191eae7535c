#include <tickwell/ease.h>

#include <tickwell/debug.h>
#include <tickwell/math.h>

enum { QUAD, CUBIC, SINE, EXPO, BACK, ELASTIC, BOUNCE };
enum { IN, OUT, IN_OUT, SHAPES };

/* A ball dropped at time 0 that lands at 1, and then rises each time to a quarter of its height. */
static float height_of_bounce(float time) {
    float top = 0;
    float half = 1;
    while (time > top + half && half > 0.125f) {
        top += 1.5f * half;
        half /= 2;
    }
    return half * half - (time - top) * (time - top);
}

static float expo_in(float t) {
    return (tw_pow(1024, t) - 1) / 1023;
}

static float ease_in(int curve, float t) {
    switch (curve) {
    case QUAD:
        return t * t;
    case CUBIC:
        return t * t * t;
    case SINE:
        return 1 - tw_cos(t * TW_PI / 2);
    case EXPO:
        return expo_in(t);
    case BACK:
        /* It dips by a tenth. */
        return t * t * (2.7f * t - 1.7f);
    case ELASTIC:
        return expo_in(t) * tw_cos((1 - t) * TW_TAU / 0.3f);
    default:
        return height_of_bounce((1 - t) * 2.75f);
    }
}

float tw_ease(tw_easing easing, float t) {
    TW_ASSERT((unsigned)easing <= TW_EASE_BOUNCE_IN_OUT, "there is no easing %d", (int)easing);
    if (easing == TW_EASE_LINEAR || !(t > 0 && t < 1)) {
        return tw_clamp(t, 0, 1);
    }
    int curve = ((int)easing - 1) / SHAPES;
    switch (((int)easing - 1) % SHAPES) {
    case IN:
        return ease_in(curve, t);
    case OUT:
        return 1 - ease_in(curve, 1 - t);
    default:
        return t < 0.5f ? ease_in(curve, 2 * t) / 2 : 1 - ease_in(curve, 2 - 2 * t) / 2;
    }
}

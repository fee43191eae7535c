/* Easing curves, which give the same bits on every platform. */
#ifndef TICKWELL_EASE_H
#define TICKWELL_EASE_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

/** "In" starts slowly and "out" ends slowly. Back and elastic overshoot. */
typedef enum tw_easing {
    TW_EASE_LINEAR = 0,
    TW_EASE_QUAD_IN = 1,
    TW_EASE_QUAD_OUT = 2,
    TW_EASE_QUAD_IN_OUT = 3,
    TW_EASE_CUBIC_IN = 4,
    TW_EASE_CUBIC_OUT = 5,
    TW_EASE_CUBIC_IN_OUT = 6,
    TW_EASE_SINE_IN = 7,
    TW_EASE_SINE_OUT = 8,
    TW_EASE_SINE_IN_OUT = 9,
    TW_EASE_EXPO_IN = 10,
    TW_EASE_EXPO_OUT = 11,
    TW_EASE_EXPO_IN_OUT = 12,
    TW_EASE_BACK_IN = 13,
    TW_EASE_BACK_OUT = 14,
    TW_EASE_BACK_IN_OUT = 15,
    TW_EASE_ELASTIC_IN = 16,
    TW_EASE_ELASTIC_OUT = 17,
    TW_EASE_ELASTIC_IN_OUT = 18,
    TW_EASE_BOUNCE_IN = 19,
    TW_EASE_BOUNCE_OUT = 20,
    TW_EASE_BOUNCE_IN_OUT = 21
} tw_easing;

/** Exactly 0 up to `t` = 0, and exactly 1 from `t` = 1 on. */
float tw_ease(tw_easing easing, float t);

TW_END_DECLS

#endif

/* isnan and isfinite for a double. MinGW's own narrow it to a float in a branch that is never taken, and
 * warn. */
#ifndef TW_BASE_DOUBLES_H
#define TW_BASE_DOUBLES_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

static inline bool tw_is_nan(double x) {
    return isunordered(x, x);
}

static inline bool tw_is_finite(double x) {
    return fabs(x) <= DBL_MAX;
}

#endif

/* Limits a rate: so much at once, and then so much each second. */
#ifndef TW_NET_ALLOWANCE_H
#define TW_NET_ALLOWANCE_H

#include "net/wire.h"

typedef struct tw_rate {
    double burst, per_second;
} tw_rate;

/* Zeroed, none of it is spent. */
typedef struct tw_allowance {
    double spent;
    uint64_t since;
} tw_allowance;

static inline bool tw_allowance_has(tw_allowance *allowance, tw_rate rate, double amount, uint64_t now) {
    const double regained = (double)(now - allowance->since) * rate.per_second / (double)TW_SECOND;
    *allowance = (tw_allowance){allowance->spent > regained ? allowance->spent - regained : 0, now};
    return allowance->spent + amount <= rate.burst;
}

/* All of it, or none. */
static inline bool tw_allowance_spend(tw_allowance *allowance, tw_rate rate, double amount, uint64_t now) {
    const bool has = tw_allowance_has(allowance, rate, amount, now);
    allowance->spent += has ? amount : 0;
    return has;
}

#endif

/* The relay's command line. */
#ifndef TW_RELAY_FLAGS_H
#define TW_RELAY_FLAGS_H

#include "platform/address.h"

typedef struct tw_relay_flags {
    tw_address listen, advertise, metrics;
    bool advertises, has_metrics, wants_help;
    const char *keys; /* Or NULL. */
    uint64_t drain_seconds;
} tw_relay_flags;

bool tw_relay_flags_read(int count, char **arguments, tw_relay_flags *flags, tw_error *error);

#endif

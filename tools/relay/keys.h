/* A relay's secrets. They are in one file, so that a crash can't leave half of them. */
#ifndef TW_RELAY_KEYS_H
#define TW_RELAY_KEYS_H

#include "certificate.h"

typedef struct tw_relay_keys {
    tw_key secret;
    tw_certificate *certificate;
    tw_relay_name name; /* With no address. */
} tw_relay_keys;

/* Makes them if the folder has none, and never replaces any. Close them even after a failure. */
bool tw_relay_keys_open(tw_relay_keys *keys, const char *folder, tw_error *error);
void tw_relay_keys_close(tw_relay_keys *keys);

#endif

/* All that a game needs to reach a relay and to know it: "ADDRESS:PORT/KEY". KEY is in hexadecimal. It is the
 * public key of the handshake, and then the fingerprint of the certificate that browsers see. */
#ifndef TW_NET_RELAY_NAME_H
#define TW_NET_RELAY_NAME_H

#include "platform/address.h"

enum { TW_KEY_SIZE = 32, TW_MAX_RELAYS = 16 };

typedef struct tw_relay_name {
    tw_address address;
    uint8_t key[TW_KEY_SIZE];
    uint8_t fingerprint[TW_KEY_SIZE]; /* Zeroes for a relay that takes no browsers. */
} tw_relay_name;

typedef struct tw_relay_list {
    int count;
    tw_relay_name names[TW_MAX_RELAYS];
} tw_relay_list;

typedef struct tw_relay_name_text {
    char text[sizeof(tw_address_text) + 4 * (size_t)TW_KEY_SIZE + 1];
} tw_relay_name_text;

/* Adds the relays of a text that has bars between them. */
bool tw_relay_list_read(tw_relay_list *list, const char *text, tw_error *error);
tw_relay_name_text tw_relay_name_write(const tw_relay_name *name);
/* The first character of its codes. */
char tw_relay_letter(const uint8_t key[TW_KEY_SIZE]);

#endif

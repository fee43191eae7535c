/* The first step of DTLS (RFC 6347, 4.2.1), in which a stranger is asked to say hello again with a cookie.
 * OpenSSL allocates for that, so it sees only a hello whose cookie is good. */
#ifndef TW_RELAY_CLIENT_HELLO_H
#define TW_RELAY_CLIENT_HELLO_H

#include "net/sealed.h"

typedef struct tw_client_hello {
    const uint8_t *record_number;
    tw_bytes cookie;
} tw_client_hello;

/* A browser's hello comes in several pieces. This takes only the first, which has the cookie. */
bool tw_client_hello_read(tw_bytes datagram, tw_client_hello *hello);
/* Writes a HelloVerifyRequest, which is smaller than any hello. */
void tw_client_hello_ask_again(const tw_client_hello *hello, const uint8_t cookie[TW_COOKIE_SIZE],
                               tw_writer *request);

#endif

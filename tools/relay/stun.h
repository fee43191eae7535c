/* Answers a browser's checks that the relay can be reached, as an ICE-lite agent does (RFC 8445 and 8489). It
 * remembers nothing. */
#ifndef TW_RELAY_STUN_H
#define TW_RELAY_STUN_H

#include "net/wire.h"
#include "platform/address.h"

enum { TW_STUN_CODE_SIZE = 20 };

/* HMAC-SHA-1, which STUN demands. It guards nothing here, since the password is public. It is passed in so
 * that a fuzzer's changed checks can get past it. */
typedef bool tw_stun_signer(const char *password, tw_bytes message, uint8_t code[TW_STUN_CODE_SIZE]);

/* False unless the datagram is a sound check, and no smaller than its answer. */
bool tw_stun_answer(tw_bytes request, const tw_address *from, tw_stun_signer *signer, tw_writer *answer);

#endif

/* Answers a browser's checks that the relay can be reached, as an ICE-lite agent does (RFC 8445 and 8489). It
 * remembers nothing. */
#ifndef TW_RELAY_STUN_H
#define TW_RELAY_STUN_H

#include "net/wire.h"
#include "platform/address.h"

/* False unless the datagram is a sound check, and no smaller than its answer. */
bool tw_stun_answer(tw_bytes request, const tw_address *from, tw_writer *answer);

#endif

/* The handshake Noise_NK_25519_ChaChaPoly_SHA256, from revision 34 of the Noise Protocol Framework. The
 * initiator knows the responder's public key, and is itself anonymous:
 *
 *     <- s
 *     ...
 *     -> e, es
 *     <- e, ee */
#ifndef TW_NET_NOISE_H
#define TW_NET_NOISE_H

#include "net/crypto.h"

/* How much longer each message is than its payload. */
enum { TW_NOISE_OVERHEAD = TW_KEY_SIZE + TW_TAG_SIZE };

typedef struct tw_noise {
    tw_key hash, chain;
} tw_noise;

tw_noise tw_noise_begin(tw_bytes prologue, const tw_key *responder);
/* Either message: a new `ephemeral` secret is agreed with `theirs`, which is first the responder's key and
 * then the initiator's ephemeral one. */
bool tw_noise_write(tw_noise *noise, const tw_key *ephemeral, const tw_key *theirs, tw_bytes payload,
                    uint8_t *message);
/* With the secret that it was written to. The message starts with the writer's ephemeral key. After a failure
 * nothing has changed. */
bool tw_noise_read(tw_noise *noise, const tw_key *secret, tw_bytes message, uint8_t *payload);
/* After both. It wipes the handshake. */
void tw_noise_split(tw_noise *noise, tw_key *initiators, tw_key *responders);

#endif

/* The primitives of the handshake and of sealed packets, all from libsodium. */
#ifndef TW_NET_CRYPTO_H
#define TW_NET_CRYPTO_H

#include <tickwell/asset.h>

#include "net/relay_name.h"

enum { TW_TAG_SIZE = 16 };

typedef struct tw_key {
    uint8_t bytes[TW_KEY_SIZE];
} tw_key;

/* Before any of the rest, as often as you like. */
bool tw_crypto_start(tw_error *error);
void tw_crypto_random(void *bytes, size_t size);
void tw_crypto_wipe(void *bytes, size_t size);
/* In a time that does not depend on where they differ. */
bool tw_crypto_equal(const void *a, const void *b, size_t size);

/* X25519. The second is false for a public key that would make the result known. */
tw_key tw_public_key(const tw_key *secret);
bool tw_agree_on_key(const tw_key *secret, const tw_key *theirs, tw_key *shared);

/* SHA-256, and its HMAC, of two pieces end to end. */
tw_key tw_digest(tw_bytes first, tw_bytes second);
tw_key tw_authenticate(const tw_key *key, tw_bytes first, tw_bytes second);

/* ChaCha20-Poly1305, with the nonce as Noise lays it out. What is sealed is a tag longer than what is plain.
 */
void tw_encrypt(const tw_key *key, uint64_t nonce, tw_bytes associated, tw_bytes plain, uint8_t *sealed);
bool tw_decrypt(const tw_key *key, uint64_t nonce, tw_bytes associated, tw_bytes sealed, uint8_t *plain);

static inline tw_bytes tw_bytes_of_key(const tw_key *key) {
    return (tw_bytes){key->bytes, sizeof key->bytes};
}

#endif

#include "net/crypto.h"

#include <sodium.h>

#include <tickwell/language.h>

/* libsodium's declarations forbid NULL, even for no bytes. */
static const uint8_t *start_of(tw_bytes bytes) {
    return bytes.size > 0 ? bytes.bytes : (const uint8_t *)"";
}

bool tw_crypto_start(tw_error *error) {
    return sodium_init() >= 0 ||
           tw_fail(error, TW_TRANSLATABLE("This system gives no random numbers to encrypt with."));
}

void tw_crypto_random(void *bytes, size_t size) {
    randombytes_buf(bytes, size);
}

void tw_crypto_wipe(void *bytes, size_t size) {
    sodium_memzero(bytes, size);
}

bool tw_crypto_equal(const void *a, const void *b, size_t size) {
    return sodium_memcmp(a, b, size) == 0;
}

tw_key tw_public_key(const tw_key *secret) {
    tw_key key;
    crypto_scalarmult_base(key.bytes, secret->bytes);
    return key;
}

bool tw_agree_on_key(const tw_key *secret, const tw_key *theirs, tw_key *shared) {
    return crypto_scalarmult(shared->bytes, secret->bytes, theirs->bytes) == 0;
}

tw_key tw_digest(tw_bytes first, tw_bytes second) {
    tw_key digest;
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, start_of(first), first.size);
    crypto_hash_sha256_update(&state, start_of(second), second.size);
    crypto_hash_sha256_final(&state, digest.bytes);
    return digest;
}

tw_key tw_authenticate(const tw_key *key, tw_bytes first, tw_bytes second) {
    tw_key code;
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, sizeof key->bytes);
    crypto_auth_hmacsha256_update(&state, start_of(first), first.size);
    crypto_auth_hmacsha256_update(&state, start_of(second), second.size);
    crypto_auth_hmacsha256_final(&state, code.bytes);
    return code;
}

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint64_t number) {
    Nonce nonce = {{0}};
    for (int i = 0; i < 8; i++) {
        nonce.bytes[4 + i] = (uint8_t)(number >> (8 * i));
    }
    return nonce;
}

void tw_encrypt(const tw_key *key, uint64_t nonce, tw_bytes associated, tw_bytes plain, uint8_t *sealed) {
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, start_of(plain), plain.size, start_of(associated),
                                              associated.size, NULL, nonce_of(nonce).bytes, key->bytes);
}

bool tw_decrypt(const tw_key *key, uint64_t nonce, tw_bytes associated, tw_bytes sealed, uint8_t *plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, start_of(sealed), sealed.size,
                                                     start_of(associated), associated.size,
                                                     nonce_of(nonce).bytes, key->bytes) == 0;
}

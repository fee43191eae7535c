#include "net/noise.h"

static const tw_bytes nothing = {0};

static void mix_hash(tw_noise *noise, tw_bytes bytes) {
    noise->hash = tw_digest(tw_bytes_of_key(&noise->hash), bytes);
}

/* HKDF, with two outputs. */
static void derive(const tw_key *chain, tw_bytes material, tw_key *first, tw_key *second) {
    tw_key key = tw_authenticate(chain, material, nothing);
    *first = tw_authenticate(&key, (tw_bytes){(const uint8_t[]){1}, 1}, nothing);
    *second = tw_authenticate(&key, tw_bytes_of_key(first), (tw_bytes){(const uint8_t[]){2}, 1});
    tw_crypto_wipe(&key, sizeof key);
}

/* Gives the key of the message's payload. */
static bool mix_agreement(tw_noise *noise, const tw_key *secret, const tw_key *theirs, tw_key *key) {
    tw_key shared;
    const bool agreed = tw_agree_on_key(secret, theirs, &shared);
    derive(&noise->chain, tw_bytes_of_key(&shared), &noise->chain, key);
    tw_crypto_wipe(&shared, sizeof shared);
    return agreed;
}

tw_noise tw_noise_begin(tw_bytes prologue, const tw_key *responder) {
    static const char name[] = "Noise_NK_25519_ChaChaPoly_SHA256";
    _Static_assert(sizeof name - 1 == TW_KEY_SIZE, "a name of just that length is its own hash");
    tw_noise noise;
    memcpy(noise.hash.bytes, name, TW_KEY_SIZE);
    noise.chain = noise.hash;
    mix_hash(&noise, prologue);
    mix_hash(&noise, tw_bytes_of_key(responder));
    return noise;
}

bool tw_noise_write(tw_noise *noise, const tw_key *ephemeral, const tw_key *theirs, tw_bytes payload,
                    uint8_t *message) {
    tw_key key;
    memcpy(message, tw_public_key(ephemeral).bytes, TW_KEY_SIZE);
    mix_hash(noise, (tw_bytes){message, TW_KEY_SIZE});
    const bool agreed = mix_agreement(noise, ephemeral, theirs, &key);
    tw_encrypt(&key, 0, tw_bytes_of_key(&noise->hash), payload, message + TW_KEY_SIZE);
    mix_hash(noise, (tw_bytes){message + TW_KEY_SIZE, payload.size + TW_TAG_SIZE});
    tw_crypto_wipe(&key, sizeof key);
    return agreed;
}

bool tw_noise_read(tw_noise *noise, const tw_key *secret, tw_bytes message, uint8_t *payload) {
    if (message.size < TW_NOISE_OVERHEAD) {
        return false;
    }
    const tw_bytes sealed = {message.bytes + TW_KEY_SIZE, message.size - TW_KEY_SIZE};
    tw_noise next = *noise;
    tw_key theirs;
    tw_key key;
    memcpy(theirs.bytes, message.bytes, TW_KEY_SIZE);
    mix_hash(&next, tw_bytes_of_key(&theirs));
    const bool is_genuine = mix_agreement(&next, secret, &theirs, &key) &&
                            tw_decrypt(&key, 0, tw_bytes_of_key(&next.hash), sealed, payload);
    if (is_genuine) {
        mix_hash(&next, sealed);
        *noise = next;
    }
    tw_crypto_wipe(&key, sizeof key);
    tw_crypto_wipe(&next, sizeof next);
    return is_genuine;
}

void tw_noise_split(tw_noise *noise, tw_key *initiators, tw_key *responders) {
    derive(&noise->chain, nothing, initiators, responders);
    tw_crypto_wipe(noise, sizeof *noise);
}

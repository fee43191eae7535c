/* After FIPS 180-4 and RFC 2104. */
#include "sha1.h"

#include "formats/reader.h"

enum { BLOCK = 64, LENGTH_SIZE = 8, ROUNDS = 80 };

typedef struct Sha1 {
    uint32_t words[5];
    uint8_t block[BLOCK];
    uint64_t size;
} Sha1;

static uint32_t rotate(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static uint32_t round_term(size_t round, uint32_t b, uint32_t c, uint32_t d) {
    switch (round / 20) {
    case 0:
        return ((b & c) | (~b & d)) + 0x5A827999;
    case 1:
        return (b ^ c ^ d) + 0x6ED9EBA1;
    case 2:
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
    default:
        return (b ^ c ^ d) + 0xCA62C1D6;
    }
}

static void take_block(Sha1 *sha) {
    uint32_t schedule[ROUNDS];
    uint32_t a = sha->words[0];
    uint32_t b = sha->words[1];
    uint32_t c = sha->words[2];
    uint32_t d = sha->words[3];
    uint32_t e = sha->words[4];
    for (size_t i = 0; i < ROUNDS; i++) {
        schedule[i] =
            i < 16 ? (uint32_t)tw_unpack(sha->block + 4 * i, 4, true)
                   : rotate(schedule[i - 3] ^ schedule[i - 8] ^ schedule[i - 14] ^ schedule[i - 16], 1);
        const uint32_t next = rotate(a, 5) + round_term(i, b, c, d) + e + schedule[i];
        e = d;
        d = c;
        c = rotate(b, 30);
        b = a;
        a = next;
    }
    const uint32_t sums[] = {a, b, c, d, e};
    for (int i = 0; i < TW_COUNT(sums); i++) {
        sha->words[i] += sums[i];
    }
}

static void add_byte(Sha1 *sha, uint8_t byte) {
    sha->block[sha->size++ % BLOCK] = byte;
    if (sha->size % BLOCK == 0) {
        take_block(sha);
    }
}

static void digest(const char *password, uint8_t pad, tw_bytes first, tw_bytes second, uint8_t *result) {
    Sha1 sha = {{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}};
    for (int i = 0; i < BLOCK; i++, password += *password != '\0') {
        add_byte(&sha, (uint8_t)*password ^ pad);
    }
    for (size_t i = 0; i < first.size + second.size; i++) {
        add_byte(&sha, i < first.size ? first.bytes[i] : second.bytes[i - first.size]);
    }
    const uint64_t bits = 8 * sha.size;
    add_byte(&sha, 0x80);
    while (sha.size % BLOCK != BLOCK - LENGTH_SIZE) {
        add_byte(&sha, 0);
    }
    for (int shift = 56; shift >= 0; shift -= 8) {
        add_byte(&sha, (uint8_t)(bits >> shift));
    }
    for (int i = 0; i < TW_SHA1_SIZE; i++) {
        result[i] = (uint8_t)(sha.words[i / 4] >> (24 - i % 4 * 8));
    }
}

void tw_hmac_sha1(const char *password, tw_bytes first, tw_bytes second, uint8_t code[TW_SHA1_SIZE]) {
    uint8_t inner[TW_SHA1_SIZE];
    digest(password, 0x36, first, second, inner);
    digest(password, 0x5C, (tw_bytes){inner, sizeof inner}, (tw_bytes){0}, code);
}

/* Sealed UDP, between a desktop and a relay: what its two ends share. docs/protocol.md has the packets. */
#ifndef TW_NET_SEALED_H
#define TW_NET_SEALED_H

#include "net/noise.h"
#include "net/pipe.h"

/* A packet's first byte. STUN and DTLS, which come to the same port, start below 64. */
enum {
    TW_PACKET_HELLO = 0xE0,
    TW_PACKET_RETRY,
    TW_PACKET_REFUSAL,
    TW_PACKET_ACCEPT,
    TW_PACKET_DATA,
    TW_PACKET_MOVED,
    TW_PACKET_PROOF,
    TW_PACKET_SEEK,
    TW_PACKET_FOUND
};

/* A retry and a refusal quote the start of the hello's key, so that only someone who saw it can forge them.
 */
enum { TW_COOKIE_SIZE = 16, TW_QUOTE_SIZE = 8, TW_HELLO_SIZE = 2 + TW_COOKIE_SIZE + TW_NOISE_OVERHEAD };
/* What sealing adds to a game's packet. The relay's have no connection id, and are four bytes shorter. */
enum { TW_SEALING = 9 + TW_TAG_SIZE };

#define TW_PROLOGUE ((tw_bytes){(const uint8_t *)"tickwell 1", 10})

typedef struct tw_sealer {
    tw_key sending, receiving;
    uint32_t sent;
    uint32_t expected; /* One more than the highest number that has been opened. */
    uint64_t opened;   /* A bit for that one, and for each before it. */
} tw_sealer;

/* Adds a number and the sealed bytes to a packet's head, which is authenticated too. False when the numbers
 * have run out. */
bool tw_seal(tw_sealer *sealer, tw_writer *packet, tw_bytes plain);
/* Returns the size of what was sealed, or zero if it is forged, or is old, or has been opened before. */
size_t tw_unseal(tw_sealer *sealer, tw_bytes packet, size_t head_size, uint8_t plain[TW_MAX_DATAGRAM]);

/* A game's end. It takes over `datagrams`, which may be NULL, also when it returns NULL for want of memory.
 */
tw_pipe *tw_pipe_seal(tw_pipe *datagrams, const uint8_t relay_key[TW_KEY_SIZE]);

#endif

/* A game's end of a way to a relay, for packets that may be lost, repeated or reordered. One pipe may be
 * built on another. */
#ifndef TW_NET_PIPE_H
#define TW_NET_PIPE_H

#include "net/protocol.h"

typedef struct tw_pipe tw_pipe;

/* Each kind's own struct starts with one of these. */
struct tw_pipe {
    void (*send)(tw_pipe *pipe, tw_bytes packet, uint64_t now);
    /* Returns the next packet's size, or zero. It also does whatever is due, so call it often. */
    size_t (*receive)(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now);
    void (*close)(tw_pipe *pipe);
    bool is_open;      /* Until then, nothing is sent. */
    tw_reason failure; /* It will never open, or no longer is. */
};

/* For each way: --net. */
typedef struct tw_bad_network {
    uint32_t delay, jitter; /* In milliseconds. A packet takes up to `jitter` more or less than `delay`. */
    float loss;             /* From 0 to 1. */
} tw_bad_network;

/* Takes over `inner`, which may be NULL, also when it returns NULL for want of memory. */
tw_pipe *tw_pipe_worsen(tw_pipe *inner, tw_bad_network network, uint64_t seed);

#endif

/* A pipe that delays and loses packets, to try a game as it will be played. */
#include <tickwell/memory.h>
#include <tickwell/random.h>

#include "base/buffer.h"
#include "net/pipe.h"

typedef struct Held {
    uint64_t due;
    size_t size;
    uint8_t bytes[TW_MAX_DATAGRAM];
} Held;

/* As a router's, each queue drops what it has no room for. */
enum { MOST_HELD = 1024 };

typedef struct BadPipe {
    tw_pipe pipe;
    tw_pipe *inner;
    tw_bad_network network;
    tw_random random;
    tw_buffer outgoing, incoming;
    uint64_t now;
} BadPipe;

static void hold(BadPipe *bad, tw_buffer *queue, tw_bytes packet, uint64_t now) {
    const float spread = (float)bad->network.jitter;
    const float milliseconds = (float)bad->network.delay + tw_random_float(&bad->random, -spread, spread);
    if (!tw_random_chance(&bad->random, bad->network.loss) && queue->size < MOST_HELD * sizeof(Held)) {
        Held held = {now + (uint64_t)(tw_max(milliseconds, 0) * (float)TW_MILLISECOND), packet.size};
        memcpy(held.bytes, packet.bytes, packet.size);
        tw_buffer_append(queue, &held, sizeof held);
    }
}

/* Takes the earliest that is due, and returns its size or zero. */
static size_t release(tw_buffer *queue, uint64_t now, uint8_t bytes[TW_MAX_DATAGRAM]) {
    Held *all = (Held *)(void *)queue->bytes;
    const size_t count = queue->size / sizeof(Held);
    size_t first = 0;
    for (size_t i = 1; i < count; i++) {
        first = all[i].due < all[first].due ? i : first;
    }
    if (count == 0 || all[first].due > now) {
        return 0;
    }
    const size_t size = all[first].size;
    memcpy(bytes, all[first].bytes, size);
    memmove(&all[first], &all[first + 1], (count - first - 1) * sizeof(Held));
    queue->size -= sizeof(Held);
    return size;
}

static void send_until(BadPipe *bad, uint64_t time) {
    uint8_t bytes[TW_MAX_DATAGRAM];
    for (size_t size; (size = release(&bad->outgoing, time, bytes)) > 0;) {
        bad->inner->send(bad->inner, (tw_bytes){bytes, size}, bad->now);
    }
}

static void send_packet(tw_pipe *pipe, tw_bytes packet, uint64_t now) {
    BadPipe *bad = (BadPipe *)pipe;
    bad->now = now;
    hold(bad, &bad->outgoing, packet, now);
    send_until(bad, now);
}

static size_t receive_packet(tw_pipe *pipe, uint8_t bytes[TW_MAX_DATAGRAM], uint64_t now) {
    BadPipe *bad = (BadPipe *)pipe;
    bad->now = now;
    send_until(bad, now);
    for (size_t size; (size = bad->inner->receive(bad->inner, bytes, now)) > 0;) {
        hold(bad, &bad->incoming, (tw_bytes){bytes, size}, now);
    }
    pipe->is_open = bad->inner->is_open;
    pipe->failure = bad->incoming.size == 0 ? bad->inner->failure : TW_NO_REASON;
    return release(&bad->incoming, now, bytes);
}

/* What is on its way would have arrived without us. */
static void close_pipe(tw_pipe *pipe) {
    BadPipe *bad = (BadPipe *)pipe;
    send_until(bad, UINT64_MAX);
    bad->inner->close(bad->inner);
    tw_buffer_free(&bad->incoming);
    tw_buffer_free(&bad->outgoing);
    tw_free(bad, sizeof *bad);
}

tw_pipe *tw_pipe_worsen(tw_pipe *inner, tw_bad_network network, uint64_t seed) {
    if (inner == NULL || (network.delay == 0 && network.jitter == 0 && network.loss == 0)) {
        return inner;
    }
    BadPipe *bad = tw_alloc(sizeof *bad);
    if (bad == NULL) {
        inner->close(inner);
        return NULL;
    }
    *bad = (BadPipe){{send_packet, receive_packet, close_pipe}, inner, network, tw_random_seeded(seed)};
    return &bad->pipe;
}

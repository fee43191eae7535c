/* What passes between a game and a relay, inside whatever seals it. Messages go reliably both ways, a room's
 * log goes reliably to the game, and each end learns the round trip and the other's clock. docs/protocol.md
 * has the bytes. */
#ifndef TW_NET_LINK_H
#define TW_NET_LINK_H

#include "net/stream.h"

enum { TW_TIMING_SAMPLES = 16 };

/* A *stamp* is a time in microseconds, which wraps. */
static inline uint32_t tw_stamp_of(uint64_t time) {
    return (uint32_t)(time / 1000);
}

/* Medians of the last samples, so that a stall at either end does not count. */
typedef struct tw_timing {
    uint32_t samples;
    uint64_t round_trip;
    uint32_t offset; /* What is sent at this end's stamp arrives at that much more by the other's. */
    uint64_t jitter; /* How much later than that it often does. */
    int32_t round_trips[TW_TIMING_SAMPLES], offsets[TW_TIMING_SAMPLES];
    uint32_t first_offset; /* Those are from this. */
} tw_timing;

/* What a relay's link sends the log from. */
typedef struct tw_log_source {
    uint32_t size;
    void (*read)(struct tw_log_source *source, tw_stream_span span, uint8_t *bytes);
} tw_log_source;

typedef struct tw_link {
    tw_buffer outbox; /* Messages, from the first byte that is unacknowledged. */
    uint32_t outbox_start;
    tw_outflow talk_out;
    tw_inflow talk_in;
    tw_log_source *log_source; /* At most one of these two is set. */
    tw_inflow *log_in;
    tw_outflow log_out;

    bool has_heard, has_heard_goodbye;
    uint64_t last_heard, last_sent, last_stamped;
    uint32_t their_stamp;
    uint64_t their_stamp_came; /* Zero once it has been echoed. */
    tw_timing timing;
} tw_link;

/* A game's link repeats its messages, which are its input. It then counts as heard from at `now`. */
void tw_link_open(tw_link *link, bool is_game, uint64_t now);
void tw_link_close(tw_link *link);
void tw_link_send_log(tw_link *link, tw_log_source *source, uint32_t start);

void tw_link_receive(tw_link *link, tw_bytes packet, uint64_t now);
/* Writes the next packet, if one is due. */
bool tw_link_next_packet(tw_link *link, uint64_t now, tw_writer *packet);
/* A packet that says that no more will come. */
tw_bytes tw_link_goodbye(void);

/* Queues a message of up to TW_MAX_MESSAGE bytes. If memory is short, `outbox.failed` says so. */
void tw_link_say(tw_link *link, int kind, tw_bytes body);
/* The next message, if it has arrived whole. It stays until it is taken. */
bool tw_link_peek(const tw_link *link, int *kind, tw_reader *body);
void tw_link_take(tw_link *link);

#endif

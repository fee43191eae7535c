/* The two ends of a stream of bytes that arrives whole and in order, over packets that may not. Each packet
 * carries a span of it, and the other way go *receipts* for what has arrived. */
#ifndef TW_NET_STREAM_H
#define TW_NET_STREAM_H

#include "base/buffer.h"
#include "net/wire.h"

enum { TW_MAX_ISLANDS = 32, TW_LEAST_REPEATS = 3 };

typedef struct tw_stream_span {
    uint32_t start, end;
} tw_stream_span;

typedef struct tw_receipt {
    uint32_t whole; /* All before this has arrived. */
    int island_count;
    tw_stream_span islands[TW_MAX_ISLANDS]; /* So have these, which are in order, with a gap before each. */
} tw_receipt;

/* Zeroed but for its limit, it is at the stream's start. */
typedef struct tw_inflow {
    uint32_t limit; /* On the bytes that it holds. */
    tw_receipt receipt;
    uint32_t taken;
    tw_buffer bytes; /* From `taken` on. */
    uint32_t
        unacknowledged; /* Bytes that have come since the last receipt was written, repeats among them. */
} tw_inflow;

/* What there is no room for is dropped, and will be sent again. */
void tw_inflow_receive(tw_inflow *flow, uint32_t start, tw_bytes bytes);
void tw_inflow_write_receipt(tw_inflow *flow, tw_writer *packet);
/* What has arrived and is not yet taken. It lasts until the next change. */
tw_bytes tw_inflow_bytes(const tw_inflow *flow);
void tw_inflow_take(tw_inflow *flow, size_t size);

/* It holds no bytes: it only says which to send. */
typedef struct tw_outflow {
    /* Small sends repeat what is unacknowledged, so that a loss costs one packet's time and not a round trip.
     */
    bool repeats;
    uint32_t most_in_flight;

    tw_receipt receipt;
    uint32_t sent;
    uint32_t recent[TW_LEAST_REPEATS]; /* What `sent` was before each of the last packets, oldest first. */
    uint32_t window;
    bool has_overrun;

    /* Once in each *round*, a little over a round trip, it sends again what the last should have delivered.
     */
    uint64_t round_began;
    uint32_t sent_as_round_began, overdue, repaired_to;
    uint32_t new_in_round, repaired_in_round;
} tw_outflow;

tw_outflow tw_outflow_from(uint32_t start, uint32_t most_in_flight, bool repeats);
/* One that is out of date, or claims what was never sent, is ignored. */
void tw_outflow_read_receipt(tw_outflow *flow, tw_reader *packet);
/* Whether there is something new to send, or to send again, of a stream that now has `size` bytes. */
bool tw_outflow_is_due(tw_outflow *flow, uint32_t size, uint64_t now, uint64_t round_trip);
/* The span for a packet with that much room, which then counts as sent. It may be empty. */
tw_stream_span tw_outflow_next(tw_outflow *flow, uint32_t size, uint32_t room, uint64_t now);

#endif

#include "net/stream.h"

enum { FIRST_WINDOW = 48 << 10, LEAST_WINDOW = 4 << 10 };
/* All that is unacknowledged is repeated, up to the first of these. Beyond it only the last few packets are,
 * which keeps four busy players under 10 KB a second. Beyond the second it is a download, and repeats
 * nothing. */
enum { USUAL_REPEAT = 80, LONGEST_REPEAT = 400 };

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t most(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* False if that would take one island too many. */
static bool add_span(tw_receipt *receipt, tw_stream_span span) {
    tw_stream_span *islands = receipt->islands;
    int first = 0;
    while (first < receipt->island_count && islands[first].end < span.start) {
        first++;
    }
    int after = first;
    for (; after < receipt->island_count && islands[after].start <= span.end; after++) {
        span = (tw_stream_span){least(span.start, islands[after].start), most(span.end, islands[after].end)};
    }
    const int added = span.start > receipt->whole;
    if (receipt->island_count - (after - first) + added > TW_MAX_ISLANDS) {
        return false;
    }
    memmove(islands + first + added, islands + after, (size_t)(receipt->island_count - after) * sizeof span);
    receipt->island_count += added - (after - first);
    if (added) {
        islands[first] = span;
    } else {
        receipt->whole = span.end;
    }
    return true;
}

void tw_inflow_receive(tw_inflow *flow, uint32_t start, tw_bytes bytes) {
    const uint64_t end = (uint64_t)start + bytes.size;
    flow->unacknowledged += (uint32_t)bytes.size;
    if (bytes.size == 0 || end <= flow->receipt.whole || end > INT32_MAX || end - flow->taken > flow->limit) {
        return;
    }
    const tw_stream_span span = {most(start, flow->receipt.whole), (uint32_t)end};
    const size_t size = most(span.end - flow->taken, (uint32_t)flow->bytes.size);
    if (tw_buffer_reserve(&flow->bytes, size - flow->bytes.size) && add_span(&flow->receipt, span)) {
        memcpy(flow->bytes.bytes + (span.start - flow->taken), bytes.bytes + (span.start - start),
               span.end - span.start);
        flow->bytes.size = size;
    }
}

void tw_inflow_write_receipt(tw_inflow *flow, tw_writer *packet) {
    const tw_receipt *receipt = &flow->receipt;
    tw_write_count(packet, receipt->whole << 1 | (receipt->island_count > 0));
    if (receipt->island_count > 0) {
        tw_write_count(packet, (uint32_t)receipt->island_count);
    }
    for (int i = 0; i < receipt->island_count; i++) {
        const tw_stream_span island = receipt->islands[i];
        tw_write_count(packet, island.start - (i > 0 ? receipt->islands[i - 1].end : receipt->whole));
        tw_write_count(packet, island.end - island.start);
    }
    flow->unacknowledged = 0;
}

tw_bytes tw_inflow_bytes(const tw_inflow *flow) {
    return (tw_bytes){flow->bytes.bytes, flow->receipt.whole - flow->taken};
}

void tw_inflow_take(tw_inflow *flow, size_t size) {
    TW_ASSERT(size > 0 && size <= flow->receipt.whole - flow->taken, "%zu bytes have not arrived", size);
    memmove(flow->bytes.bytes, flow->bytes.bytes + size, flow->bytes.size - size);
    flow->bytes.size -= size;
    flow->taken += (uint32_t)size;
}

tw_outflow tw_outflow_from(uint32_t start, uint32_t most_in_flight, bool repeats) {
    return (tw_outflow){repeats, most_in_flight, .receipt.whole = start, .sent = start,
                        .window = least(FIRST_WINDOW, most_in_flight)};
}

static uint32_t delivered(const tw_receipt *receipt) {
    uint32_t sum = receipt->whole;
    for (int i = 0; i < receipt->island_count; i++) {
        sum += receipt->islands[i].end - receipt->islands[i].start;
    }
    return sum;
}

void tw_outflow_read_receipt(tw_outflow *flow, tw_reader *packet) {
    const uint32_t head = tw_read_count(packet);
    const uint32_t count = (head & 1) != 0 ? tw_read_count(packet) : 0;
    packet->overrun = packet->overrun || count > TW_MAX_ISLANDS;
    tw_receipt receipt;
    receipt.whole = head >> 1;
    receipt.island_count = packet->overrun ? 0 : (int)count;
    uint64_t end = receipt.whole;
    for (int i = 0; i < receipt.island_count; i++) {
        end += tw_read_count(packet);
        receipt.islands[i].start = (uint32_t)end;
        end += tw_read_count(packet);
        receipt.islands[i].end = (uint32_t)end;
    }
    const uint32_t before = delivered(&flow->receipt);
    if (packet->overrun || end > flow->sent || receipt.whole < flow->receipt.whole ||
        delivered(&receipt) <= before) {
        return;
    }
    const uint32_t gained = delivered(&receipt) - before;
    flow->window = least(flow->window + (flow->has_overrun ? gained / 8 : gained), flow->most_in_flight);
    memcpy(&flow->receipt, &receipt, offsetof(tw_receipt, islands) + count * sizeof(tw_stream_span));
}

static void begin_round(tw_outflow *flow, uint64_t now) {
    /* A radio loses a few packets at any speed. A quarter of them is a sign of sending too fast. */
    if (flow->repaired_in_round >= LEAST_WINDOW && flow->repaired_in_round > flow->new_in_round / 4) {
        flow->window = most(flow->window / 2, least(LEAST_WINDOW, flow->most_in_flight));
        flow->has_overrun = true;
    }
    flow->round_began = now;
    flow->overdue = flow->sent_as_round_began;
    flow->sent_as_round_began = flow->sent;
    flow->repaired_to = flow->new_in_round = flow->repaired_in_round = 0;
}

/* The next gap that this round has yet to fill: one that is overdue, or that later bytes have overtaken. */
static tw_stream_span next_gap(const tw_outflow *flow) {
    const tw_receipt *receipt = &flow->receipt;
    uint32_t start = most(flow->repaired_to, receipt->whole);
    for (int i = 0; i < receipt->island_count; i++) {
        if (start < receipt->islands[i].start) {
            return (tw_stream_span){start, receipt->islands[i].start};
        }
        start = most(start, receipt->islands[i].end);
    }
    return (tw_stream_span){start, most(start, flow->overdue)};
}

static bool may_send_more(const tw_outflow *flow) {
    return flow->sent - delivered(&flow->receipt) < flow->window &&
           flow->sent - flow->receipt.whole < flow->most_in_flight;
}

static bool may_repair(const tw_outflow *flow, tw_stream_span gap) {
    return gap.start < gap.end && flow->repaired_in_round < flow->window;
}

bool tw_outflow_is_due(tw_outflow *flow, uint32_t size, uint64_t now, uint64_t round_trip) {
    if (flow->receipt.whole == flow->sent) {
        return flow->sent < size;
    }
    if (now - flow->round_began >= round_trip + round_trip / 4 + 40 * TW_MILLISECOND) {
        begin_round(flow, now);
    }
    return may_repair(flow, next_gap(flow)) || (flow->sent < size && may_send_more(flow));
}

static uint32_t start_of_repeat(const tw_outflow *flow, uint32_t size) {
    const uint32_t wanted = least(flow->recent[0], size - least(size, USUAL_REPEAT));
    const uint32_t start = least(most(wanted, flow->receipt.whole), flow->sent);
    return flow->repeats && size - start <= LONGEST_REPEAT ? start : flow->sent;
}

tw_stream_span tw_outflow_next(tw_outflow *flow, uint32_t size, uint32_t room, uint64_t now) {
    if (flow->receipt.whole == flow->sent) {
        begin_round(flow, now);
    }
    tw_stream_span span = next_gap(flow);
    const bool repairs = may_repair(flow, span);
    /* A small repair takes the new bytes along, which would otherwise need a packet of their own. */
    if (repairs && size - span.start > least(room, LONGEST_REPEAT)) {
        span.end = flow->repaired_to = least(span.end, span.start + room);
        flow->repaired_in_round += span.end - span.start;
        return span;
    }
    span.start = repairs ? span.start : start_of_repeat(flow, size);
    span.end = least(may_send_more(flow) ? size : flow->sent, span.start + room);
    flow->repaired_to = repairs ? span.end : flow->repaired_to;
    memmove(flow->recent, flow->recent + 1, sizeof flow->recent - sizeof flow->recent[0]);
    flow->recent[TW_LEAST_REPEATS - 1] = flow->sent;
    flow->new_in_round += most(span.end, flow->sent) - flow->sent;
    flow->sent = most(span.end, flow->sent);
    flow->sent_as_round_began = now == flow->round_began ? flow->sent : flow->sent_as_round_began;
    return span;
}

#include "net/link.h"

#include <stdlib.h>

/* The bits of a packet's first byte, which say what follows, in this order. */
enum { STAMP = 1, ECHO = 2, TALK_RECEIPT = 4, LOG_RECEIPT = 8, TALK = 16, LOG = 32, GOODBYE = 64 };

enum { TALK_IN_FLIGHT = 56 << 10, TALK_HELD = 64 << 10, LOG_IN_FLIGHT = 1 << 20 };
enum { SPAN_HEAD = 8, PROMPTLY_ACKNOWLEDGED = 2 * TW_MAX_PACKET, FIRST_SAMPLES = 8 };

/* Repeats and receipts wait a little longer than a usual tick, since the next tick's packet would take them.
 */
static const uint64_t repeat_interval = 21 * TW_MILLISECOND;
static const uint64_t quiet_interval = 100 * TW_MILLISECOND;
static const uint64_t first_round_trip = 150 * TW_MILLISECOND;
static const int32_t longest_round_trip = 5000000; /* In stamps. */

void tw_link_open(tw_link *link, bool is_game, uint64_t now) {
    *link = (tw_link){.talk_out = tw_outflow_from(0, TALK_IN_FLIGHT, is_game),
                      .talk_in.limit = TALK_HELD,
                      .last_heard = now,
                      .timing.round_trip = first_round_trip};
}

void tw_link_close(tw_link *link) {
    tw_buffer_free(&link->talk_in.bytes);
    tw_buffer_free(&link->outbox);
}

void tw_link_send_log(tw_link *link, tw_log_source *source, uint32_t start) {
    link->log_source = source;
    link->log_out = tw_outflow_from(start, LOG_IN_FLIGHT, true);
}

static int compare_samples(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) - (*(const int32_t *)a < *(const int32_t *)b);
}

static void sort_samples(const int32_t *samples, size_t count, int32_t *sorted) {
    qsort(memcpy(sorted, samples, count * sizeof *samples), count, sizeof *samples, compare_samples);
}

/* An echo is a stamp of ours, plus the time for which they held it. */
static void take_sample(tw_timing *timing, uint32_t stamp, uint32_t echo, uint64_t now) {
    const int32_t round_trip = (int32_t)(tw_stamp_of(now) - echo);
    if (round_trip < -1000 || round_trip > longest_round_trip) {
        return;
    }
    timing->first_offset = timing->samples == 0 ? stamp - echo : timing->first_offset;
    const uint32_t slot = timing->samples++ % TW_TIMING_SAMPLES;
    timing->round_trips[slot] = round_trip > 0 ? round_trip : 0;
    timing->offsets[slot] = (int32_t)(stamp - echo - timing->first_offset);

    const size_t count = timing->samples < TW_TIMING_SAMPLES ? timing->samples : TW_TIMING_SAMPLES;
    int32_t sorted[TW_TIMING_SAMPLES];
    sort_samples(timing->round_trips, count, sorted);
    timing->round_trip = (uint64_t)sorted[(count - 1) / 2] * 1000;
    sort_samples(timing->offsets, count, sorted);
    timing->offset = timing->first_offset + (uint32_t)sorted[(count - 1) / 2];
    timing->jitter = (uint64_t)((int64_t)sorted[(count - 1) * 7 / 8] - sorted[(count - 1) / 2]) * 1000;
}

static void receive_span(tw_inflow *flow, tw_reader *packet) {
    const uint32_t start = tw_read_count(packet);
    const tw_bytes bytes = tw_read_counted(packet);
    if (flow != NULL && !packet->overrun) {
        tw_inflow_receive(flow, start, bytes);
    }
}

static void drop_acknowledged(tw_link *link) {
    const uint32_t done = link->talk_out.receipt.whole - link->outbox_start;
    if (done > 0) {
        memmove(link->outbox.bytes, link->outbox.bytes + done, link->outbox.size - done);
        link->outbox.size -= done;
        link->outbox_start += done;
    }
}

void tw_link_receive(tw_link *link, tw_bytes packet, uint64_t now) {
    tw_reader reader = tw_reader_of(packet);
    const int parts = tw_read_u8(&reader);
    link->has_heard = true;
    link->last_heard = now;
    link->has_heard_goodbye = link->has_heard_goodbye || parts == GOODBYE;
    if ((parts & STAMP) != 0) {
        link->their_stamp = tw_read_u32(&reader);
        link->their_stamp_came = now;
    }
    if ((parts & ECHO) != 0) {
        take_sample(&link->timing, link->their_stamp, tw_read_u32(&reader), now);
    }
    if ((parts & TALK_RECEIPT) != 0) {
        tw_outflow_read_receipt(&link->talk_out, &reader);
        drop_acknowledged(link);
    }
    if ((parts & LOG_RECEIPT) != 0) {
        tw_outflow_read_receipt(&link->log_out, &reader);
    }
    if ((parts & TALK) != 0) {
        receive_span(&link->talk_in, &reader);
    }
    if ((parts & LOG) != 0) {
        receive_span(link->log_in, &reader);
    }
}

static uint32_t talk_size(const tw_link *link) {
    return link->outbox_start + (uint32_t)link->outbox.size;
}

static bool has_repeats(const tw_outflow *flow) {
    return flow->repeats && flow->receipt.whole < flow->sent;
}

static bool is_due(tw_link *link, uint64_t now) {
    const uint64_t round_trip = link->timing.round_trip;
    const bool talks = tw_outflow_is_due(&link->talk_out, talk_size(link), now, round_trip);
    const bool logs = link->log_source != NULL &&
                      tw_outflow_is_due(&link->log_out, link->log_source->size, now, round_trip);
    const uint32_t owed =
        link->talk_in.unacknowledged + (link->log_in != NULL ? link->log_in->unacknowledged : 0);
    const bool has_little = owed > 0 || has_repeats(&link->talk_out) || has_repeats(&link->log_out) ||
                            link->timing.samples < FIRST_SAMPLES;
    return talks || logs || owed >= PROMPTLY_ACKNOWLEDGED ||
           now - link->last_sent >= (has_little ? repeat_interval : quiet_interval);
}

static int write_stamps(tw_link *link, uint64_t now, tw_writer *packet) {
    if (link->timing.samples >= FIRST_SAMPLES && now - link->last_stamped < quiet_interval) {
        return 0;
    }
    link->last_stamped = now;
    tw_write_number(packet, tw_stamp_of(now), 4);
    if (link->their_stamp_came == 0) {
        return STAMP;
    }
    tw_write_number(packet, link->their_stamp + tw_stamp_of(now - link->their_stamp_came), 4);
    link->their_stamp_came = 0;
    return STAMP | ECHO;
}

/* Returns where its bytes go, or NULL if there is none. */
static uint8_t *write_span(tw_outflow *flow, uint32_t size, uint64_t now, tw_writer *packet,
                           tw_stream_span *span) {
    if (packet->size + SPAN_HEAD >= TW_MAX_PACKET || flow->receipt.whole == size) {
        return NULL;
    }
    *span = tw_outflow_next(flow, size, (uint32_t)(TW_MAX_PACKET - SPAN_HEAD - packet->size), now);
    if (span->start == span->end) {
        return NULL;
    }
    tw_write_count(packet, span->start);
    tw_write_count(packet, span->end - span->start);
    return tw_write_room(packet, span->end - span->start);
}

bool tw_link_next_packet(tw_link *link, uint64_t now, tw_writer *packet) {
    if (!is_due(link, now)) {
        return false;
    }
    link->last_sent = now;
    packet->size = 1;
    int parts = write_stamps(link, now, packet);
    if (link->talk_in.unacknowledged > 0) {
        tw_inflow_write_receipt(&link->talk_in, packet);
        parts |= TALK_RECEIPT;
    }
    if (link->log_in != NULL && link->log_in->unacknowledged > 0) {
        tw_inflow_write_receipt(link->log_in, packet);
        parts |= LOG_RECEIPT;
    }
    tw_stream_span span;
    uint8_t *bytes = write_span(&link->talk_out, talk_size(link), now, packet, &span);
    if (bytes != NULL) {
        memcpy(bytes, link->outbox.bytes + (span.start - link->outbox_start), span.end - span.start);
        parts |= TALK;
    }
    tw_log_source *log = link->log_source;
    if (log != NULL && (bytes = write_span(&link->log_out, log->size, now, packet, &span)) != NULL) {
        log->read(log, span, bytes);
        parts |= LOG;
    }
    packet->bytes[0] = (uint8_t)parts;
    return true;
}

tw_bytes tw_link_goodbye(void) {
    static const uint8_t packet[] = {GOODBYE};
    return (tw_bytes){packet, sizeof packet};
}

void tw_link_say(tw_link *link, int kind, tw_bytes body) {
    TW_ASSERT(body.size <= TW_MAX_MESSAGE, "a message of %zu bytes is too long", body.size);
    tw_writer message;
    message.size = 0;
    tw_write_number(&message, (uint32_t)kind, 1);
    tw_write_count(&message, (uint32_t)body.size);
    tw_write_bytes(&message, body.bytes, body.size);
    tw_buffer_append(&link->outbox, message.bytes, message.size);
}

bool tw_link_peek(const tw_link *link, int *kind, tw_reader *body) {
    tw_reader reader = tw_reader_of(tw_inflow_bytes(&link->talk_in));
    if (reader.size == 0) {
        return false;
    }
    *kind = tw_read_u8(&reader);
    *body = tw_reader_of(tw_read_counted(&reader));
    return !reader.overrun;
}

void tw_link_take(tw_link *link) {
    int kind;
    tw_reader body;
    if (tw_link_peek(link, &kind, &body)) {
        tw_inflow_take(&link->talk_in, (size_t)(body.bytes - link->talk_in.bytes.bytes) + body.size);
    }
}

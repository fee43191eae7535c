#include "metrics.h"

#include <inttypes.h>

typedef struct Row {
    const char *name; /* A counter's ends in "_total". */
    uint64_t value;
    const char *help;
} Row;

static void write_head(tw_buffer *text, const char *prefix, const char *name, const char *help) {
    tw_buffer_print(text, "# HELP %s%s %s\n# TYPE %s%s %s\n%s%s ", prefix, name, help, prefix, name,
                    strstr(name, "_total") != NULL ? "counter" : "gauge", prefix, name);
}

void tw_metrics_write(const tw_metrics *metrics, tw_buffer *text) {
    const tw_relay_counts *relay = &metrics->relay;
    const tw_udp_counts *udp = &metrics->udp;
    const Row rows[] = {
        {"connections", relay->peers, "Machines that are connected."},
        {"browsers", metrics->browsers.browsers, "Connections that are from browsers."},
        {"rooms", relay->rooms, "Rooms that are open."},
        {"players", relay->players, "Seats whose machines are connected."},
        {"watchers", relay->watchers, "Machines that are watching."},
        {"log_bytes", relay->log_bytes, "The size of all rooms' logs."},
        {"draining", metrics->is_draining, "1 once it has been asked to stop."},
        {"rooms_made_total", relay->rooms_made, "Rooms that were made."},
        {"joins_total", relay->joins, "Machines that were let into a room."},
        {"refusals_total", relay->refusals, "Connections and requests that were refused."},
        {"wrong_codes_total", relay->wrong_codes, "Requests for a room that does not exist."},
        {"drops_total", relay->drops, "Machines that were dropped from a room."},
        {"desyncs_total", relay->desyncs, "Disagreements about a match's state."},
        {"ticks_total", relay->ticks, "Ticks that were closed, in all rooms."},
        {"late_inputs_total", relay->late_inputs, "Inputs that missed their tick."},
        {"throttled_packets_total", relay->throttled_packets, "Packets over a connection's limit."},
        {"failed_browser_handshakes_total", metrics->browsers.failed_handshakes,
         "Browsers that proved their address and got no further."},
        {"received_datagrams_total", udp->received, "Datagrams that were read."},
        {"received_bytes_total", udp->received_bytes, "Bytes that were read, without UDP and IP headers."},
        {"sent_datagrams_total", udp->sent, "Datagrams that were sent."},
        {"sent_bytes_total", udp->sent_bytes, "Bytes that were sent, without UDP and IP headers."},
        {"ignored_datagrams_total", metrics->ignored_datagrams, "Datagrams that were of no use."},
        {"overflowed_datagrams_total", udp->overflowed, "Datagrams that the system dropped unread."},
        {"unsent_datagrams_total", udp->unsent, "Datagrams that the system would not send."},
    };
    for (int i = 0; i < TW_COUNT(rows); i++) {
        write_head(text, "tickwell_relay_", rows[i].name, rows[i].help);
        tw_buffer_print(text, "%" PRIu64 "\n", rows[i].value);
    }
    write_head(text, "process_", "cpu_seconds_total", "Time on a core, with the system's on its behalf.");
    tw_buffer_print(text, "%.3f\n", metrics->process.cpu_seconds);
    write_head(text, "process_", "resident_memory_bytes", "Memory in use.");
    tw_buffer_print(text, "%" PRIu64 "\n", metrics->process.resident_bytes);
}

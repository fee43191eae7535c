#include "server.h"

#include <inttypes.h>

#include "metrics.h"
#include "platform/os.h"

static const uint64_t between_rounds = 2 * TW_MILLISECOND;
/* So that a flood can't keep the rooms' clocks waiting. */
enum { BATCHES_AT_ONCE = 16 };

static void post(void *port, const tw_address *to, tw_bytes datagram) {
    tw_udp_port_send(port, to, datagram);
}

static void write_metrics(void *user, tw_buffer *text) {
    const tw_server *server = user;
    const tw_metrics metrics = {tw_relay_count(server->relay),   tw_browser_door_count(server->browsers),
                                tw_udp_port_count(server->port), tw_service_used(),
                                server->ignored_datagrams,       server->is_draining};
    tw_metrics_write(&metrics, text);
}

static bool open_ports(tw_server *server, const tw_relay_flags *flags, tw_error *error) {
    tw_error cause;
    server->port = tw_udp_port_open(flags->listen, &cause);
    if (server->port == NULL) {
        return tw_fail(error, "--listen: %.400s", cause.message);
    }
    if (flags->has_metrics) {
        server->metrics = tw_metrics_port_open(flags->metrics, write_metrics, server, error);
    }
    return !flags->has_metrics || server->metrics != NULL;
}

bool tw_server_open(tw_server *server, const tw_relay_flags *flags, const tw_relay_keys *keys,
                    tw_error *error) {
    *server = (tw_server){.archive = tw_service_temporary_file(error)};
    if (server->archive == NULL || !open_ports(server, flags, error)) {
        return false;
    }
    const tw_relay_desc desc = {TW_USUAL_RELAY_LIMITS, tw_relay_letter(keys->name.key), server->archive,
                                tw_crypto_random};
    const tw_postbox postbox = {post, server->port};
    server->relay = tw_relay_create(desc);
    if (server->relay != NULL) {
        server->desktops = tw_door_create(server->relay, &keys->secret, desc.limits.peers, postbox);
    }
    if (server->desktops == NULL) {
        return tw_fail(error, "there is not enough memory to start");
    }
    server->browsers =
        tw_browser_door_create(server->relay, server->desktops, keys->certificate, postbox, error);
    return server->browsers != NULL;
}

void tw_server_close(tw_server *server) {
    tw_relay_destroy(server->relay, tw_os_now());
    tw_browser_door_destroy(server->browsers);
    tw_door_destroy(server->desktops);
    tw_metrics_port_close(server->metrics);
    tw_udp_port_close(server->port);
    if (server->archive != NULL) {
        fclose(server->archive);
    }
}

/* True if more may be waiting. */
static bool receive(tw_server *server) {
    tw_datagram datagrams[TW_UDP_BATCH];
    int count = TW_UDP_BATCH;
    for (int batch = 0; batch < BATCHES_AT_ONCE && count == TW_UDP_BATCH; batch++) {
        count = tw_udp_port_receive(server->port, datagrams);
        const uint64_t now = tw_os_now();
        for (const tw_datagram *each = datagrams; each < datagrams + count; each++) {
            server->ignored_datagrams +=
                !tw_door_receive(server->desktops, &each->from, each->bytes, now) &&
                !tw_browser_door_receive(server->browsers, &each->from, each->bytes, now);
        }
    }
    return count == TW_UDP_BATCH;
}

/* With peers it sleeps through their datagrams, which cost far less in batches than one by one. */
static void wait_for_work(tw_server *server, bool has_peers, uint64_t until) {
    const tw_socket *sockets[2 + TW_MAX_SCRAPERS];
    int count = server->metrics != NULL ? tw_metrics_port_sockets(server->metrics, sockets) : 0;
    if (!has_peers) {
        sockets[count++] = tw_udp_port_socket(server->port);
    }
    if (tw_service_wait(sockets, count, until) && server->metrics != NULL) {
        tw_metrics_port_work(server->metrics);
    }
}

static void start_draining(tw_server *server, uint64_t seconds) {
    server->is_draining = true;
    tw_relay_drain(server->relay);
    const uint64_t rooms = tw_relay_count(server->relay).rooms;
    if (rooms > 0 && seconds > 0) {
        fprintf(stderr,
                "Stopping once %" PRIu64 " %s ended, or in %" PRIu64 " seconds. Ask again to stop now.\n",
                rooms, rooms == 1 ? "room has" : "rooms have", seconds);
    }
}

void tw_server_run(tw_server *server, uint64_t drain_seconds) {
    uint64_t next_round = 0;
    uint64_t end = UINT64_MAX;
    tw_relay_counts counts = {0};
    while (tw_service_stop_requests() < 2) {
        const bool is_behind = receive(server);
        const uint64_t now = tw_os_now();
        if (!server->is_draining && tw_service_stop_requests() > 0) {
            start_draining(server, drain_seconds);
            end = now + drain_seconds * TW_SECOND;
        }
        /* Before a long sleep too, since the last datagram may have brought a peer. */
        if (now >= next_round || counts.peers == 0) {
            next_round = now + between_rounds;
            tw_browser_door_work(server->browsers, now);
            tw_relay_work(server->relay, now);
            counts = tw_relay_count(server->relay);
        }
        tw_udp_port_flush(server->port);
        if (server->is_draining && (counts.rooms == 0 || now >= end)) {
            return;
        }
        /* A room that has nobody has only its own end to wait for. */
        const uint64_t until = is_behind          ? now
                               : counts.peers > 0 ? next_round
                               : counts.rooms > 0 ? now + TW_SECOND / 4
                                                  : UINT64_MAX;
        wait_for_work(server, counts.peers > 0, until);
    }
}

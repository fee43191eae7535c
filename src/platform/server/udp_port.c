#define _GNU_SOURCE
#include "platform/server/udp_port.h"

#include <errno.h>
#include <linux/sock_diag.h>
#include <stdalign.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "platform/server/return_addresses.h"
#include "platform/system_sockets.h"

typedef struct Slot {
    alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct in6_pktinfo))];
    tw_system_address address;
    struct iovec data;
    uint8_t bytes[TW_UDP_LONGEST];
} Slot;

typedef struct Batch {
    struct mmsghdr messages[TW_UDP_BATCH];
    Slot slots[TW_UDP_BATCH];
    unsigned count;
} Batch;

struct tw_udp_port {
    tw_socket socket;
    bool is_ipv4;
    tw_return_addresses *returns; /* Only where there is a choice. */
    tw_udp_counts counts;
    Batch in, out;
};

static int handle_of(const tw_udp_port *port) {
    return (int)port->socket.handle;
}

static void prepare_to_receive(tw_udp_port *port, unsigned i) {
    Slot *slot = &port->in.slots[i];
    slot->data = (struct iovec){slot->bytes, sizeof slot->bytes};
    port->in.messages[i].msg_hdr = (struct msghdr){.msg_name = &slot->address,
                                                   .msg_namelen = sizeof slot->address,
                                                   .msg_iov = &slot->data,
                                                   .msg_iovlen = 1,
                                                   .msg_control = slot->control,
                                                   .msg_controllen = sizeof slot->control};
}

tw_udp_port *tw_udp_port_open(tw_address address, tw_error *error) {
    tw_socket socket;
    if (!tw_socket_open(&socket, address, error)) {
        return NULL;
    }
    tw_udp_port *port = tw_alloc(sizeof *port);
    if (port == NULL ||
        (tw_address_is_any(&address) && (port->returns = tw_return_addresses_create()) == NULL)) {
        tw_fail(error, "there is not enough memory to use %s", tw_address_write(&address).text);
        tw_socket_close(&socket);
        tw_free(port, sizeof *port);
        return NULL;
    }
    port->socket = socket;
    port->is_ipv4 = tw_address_is_ipv4(&address);
    port->in.count = TW_UDP_BATCH;
    if (port->returns != NULL) {
        setsockopt(handle_of(port), port->is_ipv4 ? IPPROTO_IP : IPPROTO_IPV6,
                   port->is_ipv4 ? IP_PKTINFO : IPV6_RECVPKTINFO, &(int){1}, sizeof(int));
    }
    return port;
}

void tw_udp_port_close(tw_udp_port *port) {
    if (port != NULL) {
        tw_udp_port_flush(port);
        tw_socket_close(&port->socket);
        tw_return_addresses_destroy(port->returns);
        tw_free(port, sizeof *port);
    }
}

const tw_socket *tw_udp_port_socket(const tw_udp_port *port) {
    return &port->socket;
}

tw_udp_counts tw_udp_port_count(const tw_udp_port *port) {
    uint32_t memory[SK_MEMINFO_VARS] = {0};
    getsockopt(handle_of(port), SOL_SOCKET, SO_MEMINFO, memory, &(socklen_t){sizeof memory});
    tw_udp_counts counts = port->counts;
    counts.overflowed = memory[SK_MEMINFO_DROPS];
    return counts;
}

static void note_destination(tw_udp_port *port, struct msghdr *message, const tw_address *from) {
    const struct cmsghdr *control = CMSG_FIRSTHDR(message);
    if (control == NULL) {
        return;
    }
    tw_address own = tw_ipv4(0, 0, 0, 0, 0);
    if (port->is_ipv4) {
        memcpy(own.ip + 12, CMSG_DATA(control) + offsetof(struct in_pktinfo, ipi_spec_dst), 4);
    } else {
        memcpy(own.ip, CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr), sizeof own.ip);
    }
    tw_return_addresses_note(port->returns, from, &own);
}

int tw_udp_port_receive(tw_udp_port *port, tw_datagram datagrams[TW_UDP_BATCH]) {
    for (unsigned i = 0; i < port->in.count; i++) {
        prepare_to_receive(port, i);
    }
    const int count = recvmmsg(handle_of(port), port->in.messages, TW_UDP_BATCH, 0, NULL);
    port->in.count = count > 0 ? (unsigned)count : 0;
    for (int i = 0; i < count; i++) {
        struct mmsghdr *message = &port->in.messages[i];
        const size_t size = (message->msg_hdr.msg_flags & MSG_TRUNC) != 0 ? 0 : message->msg_len;
        datagrams[i] = (tw_datagram){tw_address_from_system(&port->in.slots[i].address),
                                     {port->in.slots[i].bytes, size}};
        port->counts.received++;
        port->counts.received_bytes += message->msg_len;
        if (port->returns != NULL) {
            note_destination(port, &message->msg_hdr, &datagrams[i].from);
        }
    }
    return (int)port->in.count;
}

static void choose_source(const tw_udp_port *port, const tw_address *own, Slot *slot,
                          struct msghdr *message) {
    const size_t size = port->is_ipv4 ? sizeof(struct in_pktinfo) : sizeof(struct in6_pktinfo);
    message->msg_control = memset(slot->control, 0, sizeof slot->control);
    message->msg_controllen = CMSG_SPACE(size);
    struct cmsghdr *control = message->msg_control;
    control->cmsg_len = CMSG_LEN(size);
    control->cmsg_level = port->is_ipv4 ? IPPROTO_IP : IPPROTO_IPV6;
    control->cmsg_type = port->is_ipv4 ? IP_PKTINFO : IPV6_PKTINFO;
    if (port->is_ipv4) {
        memcpy(CMSG_DATA(control) + offsetof(struct in_pktinfo, ipi_spec_dst), own->ip + 12, 4);
    } else {
        memcpy(CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr), own->ip, sizeof own->ip);
    }
}

void tw_udp_port_send(tw_udp_port *port, const tw_address *to, tw_bytes datagram) {
    TW_ASSERT(datagram.size <= TW_UDP_LONGEST, "a datagram of %zu bytes is too long", datagram.size);
    Slot *slot = &port->out.slots[port->out.count];
    struct msghdr *message = &port->out.messages[port->out.count].msg_hdr;
    slot->data = (struct iovec){memcpy(slot->bytes, datagram.bytes, datagram.size), datagram.size};
    *message = (struct msghdr){.msg_name = &slot->address,
                               .msg_namelen = tw_address_to_system(to, port->is_ipv4, &slot->address),
                               .msg_iov = &slot->data,
                               .msg_iovlen = 1};
    const tw_address *own = port->returns != NULL ? tw_return_addresses_find(port->returns, to) : NULL;
    if (own != NULL) {
        choose_source(port, own, slot, message);
    }
    if (++port->out.count == TW_UDP_BATCH) {
        tw_udp_port_flush(port);
    }
}

void tw_udp_port_flush(tw_udp_port *port) {
    for (unsigned at = 0; at < port->out.count;) {
        const int sent = sendmmsg(handle_of(port), port->out.messages + at, port->out.count - at, 0);
        for (int i = 0; i < sent; i++) {
            port->counts.sent++;
            port->counts.sent_bytes += port->out.messages[at++].msg_len;
        }
        if (sent <= 0) {
            /* One address that can't be reached must not cost the others their datagrams. */
            const unsigned lost = errno == EAGAIN ? port->out.count - at : 1;
            port->counts.unsent += lost;
            at += lost;
        }
    }
    port->out.count = 0;
}

/* A Linux server's UDP port. It moves many datagrams in each system call, and never waits. On 0.0.0.0 or ::,
 * what it sends to a machine leaves from the address that the machine last spoke to. */
#ifndef TW_PLATFORM_SERVER_UDP_PORT_H
#define TW_PLATFORM_SERVER_UDP_PORT_H

#include "platform/socket.h"

enum { TW_UDP_BATCH = 64, TW_UDP_LONGEST = 1600 };

typedef struct tw_udp_port tw_udp_port;

typedef struct tw_datagram {
    tw_address from;
    tw_bytes bytes; /* None, if it was too long. */
} tw_datagram;

typedef struct tw_udp_counts {
    uint64_t received, received_bytes, sent, sent_bytes;
    uint64_t overflowed; /* Dropped by the system before they could be read. */
    uint64_t unsent;
} tw_udp_counts;

tw_udp_port *tw_udp_port_open(tw_address address, tw_error *error);
void tw_udp_port_close(tw_udp_port *port);
const tw_socket *tw_udp_port_socket(const tw_udp_port *port);
tw_udp_counts tw_udp_port_count(const tw_udp_port *port);

/* Returns how many were waiting. Their bytes last until the next call. */
int tw_udp_port_receive(tw_udp_port *port, tw_datagram datagrams[TW_UDP_BATCH]);
/* It leaves with the next flush, or sooner. */
void tw_udp_port_send(tw_udp_port *port, const tw_address *to, tw_bytes datagram);
void tw_udp_port_flush(tw_udp_port *port);

#endif

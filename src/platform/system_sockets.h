/* The system's sockets, which differ between Windows and the rest in little but their headers. */
#ifndef TW_PLATFORM_SYSTEM_SOCKETS_H
#define TW_PLATFORM_SYSTEM_SOCKETS_H

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include "platform/address.h"

typedef union tw_system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} tw_system_address;

/* For a socket of that family. Returns its size. */
static inline socklen_t tw_address_to_system(const tw_address *address, bool is_ipv4,
                                             tw_system_address *system) {
    memset(system, 0, sizeof *system);
    if (is_ipv4) {
        system->v4.sin_family = AF_INET;
        system->v4.sin_port = htons(address->port);
        memcpy(&system->v4.sin_addr, address->ip + 12, 4);
        return sizeof system->v4;
    }
    system->v6.sin6_family = AF_INET6;
    system->v6.sin6_port = htons(address->port);
    memcpy(&system->v6.sin6_addr, address->ip, 16);
    return sizeof system->v6;
}

static inline tw_address tw_address_from_system(const tw_system_address *system) {
    tw_address address = tw_ipv4(0, 0, 0, 0, ntohs(system->v4.sin_port));
    if (system->any.sa_family == AF_INET) {
        memcpy(address.ip + 12, &system->v4.sin_addr, 4);
    } else {
        memcpy(address.ip, &system->v6.sin6_addr, 16);
    }
    return address;
}

#endif

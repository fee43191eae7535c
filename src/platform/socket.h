/* UDP, on a desktop. Only tw_socket_wait ever waits. */
#ifndef TW_PLATFORM_SOCKET_H
#define TW_PLATFORM_SOCKET_H

#include <tickwell/asset.h>

#include "platform/address.h"

typedef struct tw_socket {
    intptr_t handle;
    tw_address address; /* With the port that it got. */
} tw_socket;

/* A port of zero is any that is free. On failure there is nothing to close. */
bool tw_socket_open(tw_socket *socket, tw_address address, tw_error *error);
void tw_socket_close(tw_socket *socket);
bool tw_socket_allow_broadcast(const tw_socket *socket);

/* A datagram that can't be sent is lost, as it might have been on the way. */
void tw_socket_send(const tw_socket *socket, const tw_address *to, tw_bytes datagram);
/* Returns its size, or zero if none is waiting. One that is empty or does not fit is passed over. */
size_t tw_socket_receive(const tw_socket *socket, tw_address *from, uint8_t *bytes, size_t capacity);
/* Until one is waiting. */
void tw_socket_wait(const tw_socket *socket, int milliseconds);

#endif

/* As much of TCP as a Linux server needs to answer short requests. Nothing here waits. */
#ifndef TW_PLATFORM_SERVER_TCP_H
#define TW_PLATFORM_SERVER_TCP_H

#include "platform/socket.h"

enum { TW_TCP_LONGEST_ANSWER = 32 << 10 };

/* A port of zero is any that is free. tw_socket_close ends a listener or a connection. */
bool tw_tcp_listen(tw_socket *listener, tw_address address, tw_error *error);
/* False if nobody is waiting. */
bool tw_tcp_accept(const tw_socket *listener, tw_socket *connection);
/* Adds what has come to the `*size` bytes that are there. False once no more can come. */
bool tw_tcp_read(const tw_socket *connection, uint8_t *bytes, size_t capacity, size_t *size);
/* A connection's only answer. The system takes it whole, however slowly the other end reads. */
void tw_tcp_answer(const tw_socket *connection, tw_bytes answer);

#endif

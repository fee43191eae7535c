#define _GNU_SOURCE
#include "platform/server/tcp.h"

#include <errno.h>
#include <unistd.h>

#include <tickwell/debug.h>

#include "platform/system_sockets.h"

enum { BACKLOG = 32 };

static bool set_option(int handle, int level, int option, int value) {
    return setsockopt(handle, level, option, &value, sizeof value) == 0;
}

bool tw_tcp_listen(tw_socket *listener, tw_address address, tw_error *error) {
    tw_system_address system;
    socklen_t size = tw_address_to_system(&address, tw_address_is_ipv4(&address), &system);
    const int handle = socket(system.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (handle >= 0 && set_option(handle, SOL_SOCKET, SO_REUSEADDR, 1) &&
        set_option(handle, SOL_SOCKET, SO_SNDBUF, 2 * TW_TCP_LONGEST_ANSWER) &&
        bind(handle, &system.any, size) == 0 && listen(handle, BACKLOG) == 0 &&
        getsockname(handle, &system.any, &size) == 0) {
        *listener = (tw_socket){handle, tw_address_from_system(&system)};
        return true;
    }
    const int code = errno;
    if (handle >= 0) {
        close(handle);
    }
    return tw_fail(error, "can't use %s: %s", tw_address_write(&address).text, strerror(code));
}

bool tw_tcp_accept(const tw_socket *listener, tw_socket *connection) {
    *connection = (tw_socket){accept4((int)listener->handle, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC),
                              listener->address};
    return connection->handle >= 0;
}

bool tw_tcp_read(const tw_socket *connection, uint8_t *bytes, size_t capacity, size_t *size) {
    const ssize_t got = recv((int)connection->handle, bytes + *size, capacity - *size, 0);
    *size += got > 0 ? (size_t)got : 0;
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

void tw_tcp_answer(const tw_socket *connection, tw_bytes answer) {
    TW_ASSERT(answer.size <= TW_TCP_LONGEST_ANSWER, "an answer of %zu bytes is too long", answer.size);
    send((int)connection->handle, answer.bytes, answer.size, MSG_NOSIGNAL);
    shutdown((int)connection->handle, SHUT_WR);
}

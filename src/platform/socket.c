#define _POSIX_C_SOURCE 200809L

#include "platform/socket.h"

#include "platform/system_sockets.h"

#ifdef _WIN32
#include "platform/windows/win32.h"

typedef SOCKET Handle;
typedef int Size;
#define poll WSAPoll

static Handle open_handle(int family) {
    WSADATA version;
    const Handle handle =
        WSAStartup(MAKEWORD(2, 2), &version) == 0
            ? WSASocketW(family, SOCK_DGRAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT)
            : INVALID_SOCKET;
    if (handle != INVALID_SOCKET) {
        ioctlsocket(handle, (long)FIONBIO, &(u_long){1});
    }
    return handle;
}

static void close_handle(Handle handle) {
    closesocket(handle);
    WSACleanup();
}

static bool fail_to_open(const tw_address *address, tw_error *error) {
    const DWORD code = (DWORD)WSAGetLastError();
    return tw_fail(error, "can't use %s: %s", tw_address_write(address).text, tw_win32_explain(code).text);
}

/* Windows reports on the next read that an earlier send met a closed port. */
static bool may_read_on(void) {
    const int code = WSAGetLastError();
    return code == WSAECONNRESET || code == WSAENETRESET || code == WSAEMSGSIZE;
}
#else
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

typedef int Handle;
typedef size_t Size;
#define close_handle close

static Handle open_handle(int family) {
    const Handle handle = socket(family, SOCK_DGRAM, 0);
    if (handle >= 0) {
        fcntl(handle, F_SETFL, O_NONBLOCK);
        fcntl(handle, F_SETFD, FD_CLOEXEC);
    }
    return handle;
}

static bool fail_to_open(const tw_address *address, tw_error *error) {
    const int code = errno;
    return tw_fail(error, "can't use %s: %s", tw_address_write(address).text, strerror(code));
}

static bool may_read_on(void) {
    return errno == EINTR;
}
#endif

/* A late joiner gets a frame's worth of the log at once, and a relay that of all its players. */
enum { BUFFER_BYTES = 4 << 20 };

static bool set_option(Handle handle, int level, int option, int value) {
    return setsockopt(handle, level, option, (const void *)&value, sizeof value) == 0;
}

bool tw_socket_open(tw_socket *socket, tw_address address, tw_error *error) {
    tw_system_address system;
    socklen_t size = tw_address_to_system(&address, tw_address_is_ipv4(&address), &system);
    const Handle handle = open_handle(system.any.sa_family);
    if (handle == (Handle)-1) {
        return fail_to_open(&address, error);
    }
    set_option(handle, SOL_SOCKET, SO_RCVBUF, BUFFER_BYTES);
    set_option(handle, SOL_SOCKET, SO_SNDBUF, BUFFER_BYTES);
    if (!tw_address_is_ipv4(&address)) {
        set_option(handle, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    if (bind(handle, &system.any, size) != 0 || getsockname(handle, &system.any, &size) != 0) {
        fail_to_open(&address, error);
        close_handle(handle);
        return false;
    }
    *socket = (tw_socket){(intptr_t)handle, tw_address_from_system(&system)};
    return true;
}

void tw_socket_close(tw_socket *socket) {
    close_handle((Handle)socket->handle);
}

bool tw_socket_allow_broadcast(const tw_socket *socket) {
    return set_option((Handle)socket->handle, SOL_SOCKET, SO_BROADCAST, 1);
}

void tw_socket_send(const tw_socket *socket, const tw_address *to, tw_bytes datagram) {
    tw_system_address system;
    const socklen_t size = tw_address_to_system(to, tw_address_is_ipv4(&socket->address), &system);
    sendto((Handle)socket->handle, (const void *)datagram.bytes, (Size)datagram.size, 0, &system.any, size);
}

size_t tw_socket_receive(const tw_socket *socket, tw_address *from, uint8_t *bytes, size_t capacity) {
    for (;;) {
        tw_system_address system = {0};
        socklen_t size = sizeof system;
        const intptr_t got =
            recvfrom((Handle)socket->handle, (void *)bytes, (Size)capacity, 0, &system.any, &size);
        if (got > 0 && (size_t)got < capacity) {
            *from = tw_address_from_system(&system);
            return (size_t)got;
        }
        if (got < 0 && !may_read_on()) {
            return 0;
        }
    }
}

void tw_socket_wait(const tw_socket *socket, int milliseconds) {
    poll(&(struct pollfd){(Handle)socket->handle, POLLIN}, 1, milliseconds);
}

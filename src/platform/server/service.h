/* What a Linux server asks of the system, other than sockets. */
#ifndef TW_PLATFORM_SERVER_SERVICE_H
#define TW_PLATFORM_SERVER_SERVICE_H

#include <stdio.h>

#include "platform/socket.h"

enum { TW_MOST_AWAITED = 16 };

/* From now on SIGTERM, SIGINT and SIGHUP are counted, and a closed pipe or a full file is only an error. Call
 * it before any library starts a thread. */
void tw_service_start(void);
int tw_service_stop_requests(void);
/* Until a request to stop, or `until` by tw_os_now, which may be UINT64_MAX. True if it ended because one of
 * the sockets can be read. */
bool tw_service_wait(const tw_socket *const *sockets, int count, uint64_t until);

typedef struct tw_service_use {
    double cpu_seconds;
    uint64_t resident_bytes;
} tw_service_use;

tw_service_use tw_service_used(void);
/* The first address of that family, or of IPv4, at which other machines might reach this one; or loopback. */
tw_address tw_service_own_address(bool is_ipv4);

/* Has no name, and is gone when it is closed. It is in TMPDIR, or else on a disk if there is one. */
FILE *tw_service_temporary_file(tw_error *error);
/* False only if it is certain that nothing has that name, not even a broken link. */
bool tw_service_may_exist(const char *path);
bool tw_service_is_open_to_others(const char *path);

#endif

#define _GNU_SOURCE
#include "platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { POLL_NANOSECONDS = 2000000 };

tw_os_lock tw_os_lock_folder(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    uint64_t deadline = tw_os_now() + (uint64_t)TW_LOCK_PATIENCE_MS * 1000000;
    while (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           tw_os_now() < deadline) {
        tw_os_sleep_until(tw_os_now() + POLL_NANOSECONDS);
    }
    return (tw_os_lock){descriptor + 1};
}

void tw_os_unlock(tw_os_lock lock) {
    if (lock.handle != 0) {
        close((int)lock.handle - 1);
    }
}

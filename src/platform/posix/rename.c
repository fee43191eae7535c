#define _POSIX_C_SOURCE 200809L
#include "platform/os.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A new name is on the disk only once its folder is. Some file systems can't do this, and need not. */
static void sync_folder_of(const char *path) {
    char folder[TW_MAX_PATH] = ".";
    const char *slash = strrchr(path, '/');
    if (slash != NULL) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path) + 1, path);
    }
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool tw_os_rename(const char *from, const char *to, tw_error *error) {
    if (rename(from, to) != 0) {
        return tw_fail(error, "%s: can't rename it to %s: %s", from, to, strerror(errno));
    }
    sync_folder_of(to);
    return true;
}

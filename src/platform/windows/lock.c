#include "platform/windows/win32.h"

#include <inttypes.h>

/* A named mutex needs no file in the folder, and is given up if its process is killed. */
tw_os_lock tw_os_lock_folder(const char *path) {
    char name[32];
    snprintf(name, sizeof name, "Local\\tickwell-%08" PRIx32, tw_id_of(path));
    HANDLE mutex = CreateMutexA(NULL, FALSE, name);
    if (mutex != NULL) {
        WaitForSingleObject(mutex, TW_LOCK_PATIENCE_MS);
    }
    return (tw_os_lock){(intptr_t)mutex};
}

void tw_os_unlock(tw_os_lock lock) {
    HANDLE mutex = (HANDLE)lock.handle; /* NOLINT(performance-no-int-to-ptr) */
    if (mutex != NULL) {
        ReleaseMutex(mutex);
        CloseHandle(mutex);
    }
}

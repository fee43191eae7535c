#include "platform/change_notifier.h"

#include "platform/windows/win32.h"

/* A tw_change_notifier is the system's handle, under our name. */
tw_change_notifier *tw_change_notifier_create(const char *root) {
    const DWORD events = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                         FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    WCHAR wide[TW_MAX_PATH];
    if (!tw_win32_widen(root, wide, TW_MAX_PATH)) {
        return NULL;
    }
    HANDLE handle = FindFirstChangeNotificationW(wide, TRUE, events);
    return handle != INVALID_HANDLE_VALUE ? handle : NULL; /* NOLINT(performance-no-int-to-ptr) */
}

void tw_change_notifier_destroy(tw_change_notifier *notifier) {
    if (notifier != NULL) {
        FindCloseChangeNotification(notifier);
    }
}

/* One handle covers the whole tree. */
bool tw_change_notifier_watch(tw_change_notifier *notifier, const char *folder) {
    (void)notifier;
    (void)folder;
    return true;
}

bool tw_change_notifier_poll(tw_change_notifier *notifier) {
    bool changed = WaitForSingleObject(notifier, 0) == WAIT_OBJECT_0;
    if (changed) {
        FindNextChangeNotification(notifier);
    }
    return changed;
}

#include "platform/folder_bell.h"

#include "platform/windows/win32.h"

/* A tw_folder_bell is the system's handle, under our name. */
tw_folder_bell *tw_folder_bell_create(const char *root) {
    const DWORD events = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                         FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    WCHAR wide[TW_MAX_PATH];
    if (!tw_win32_widen(root, wide, TW_MAX_PATH)) {
        return NULL;
    }
    HANDLE handle = FindFirstChangeNotificationW(wide, TRUE, events);
    return handle != INVALID_HANDLE_VALUE ? handle : NULL; /* NOLINT(performance-no-int-to-ptr) */
}

void tw_folder_bell_destroy(tw_folder_bell *bell) {
    if (bell != NULL) {
        FindCloseChangeNotification(bell);
    }
}

/* One handle covers the whole tree. */
bool tw_folder_bell_cover(tw_folder_bell *bell, const char *folder) {
    (void)bell;
    (void)folder;
    return true;
}

bool tw_folder_bell_rang(tw_folder_bell *bell) {
    bool rang = WaitForSingleObject(bell, 0) == WAIT_OBJECT_0;
    if (rang) {
        FindNextChangeNotification(bell);
    }
    return rang;
}

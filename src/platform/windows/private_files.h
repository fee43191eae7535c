/* The security descriptor that closes a file or a folder to other users. */
#ifndef TW_PLATFORM_WINDOWS_PRIVATE_FILES_H
#define TW_PLATFORM_WINDOWS_PRIVATE_FILES_H

#include "platform/windows/win32.h"

/* It points into itself, so it must stay where it is. */
typedef struct tw_win32_privacy {
    SECURITY_ATTRIBUTES attributes;
    SECURITY_DESCRIPTOR descriptor;
    DWORD list[(sizeof(ACL) + 2 * (sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE)) / sizeof(DWORD)];
} tw_win32_privacy;

/* Only this user and the system get access, which a folder hands down. NULL if the user can't be found. */
SECURITY_ATTRIBUTES *tw_win32_make_privacy(tw_win32_privacy *privacy, bool for_folder);

#endif

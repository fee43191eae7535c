#include "platform/windows/private_files.h"

SECURITY_ATTRIBUTES *tw_win32_make_privacy(tw_win32_privacy *privacy, bool for_folder) {
    /* The user, and not the file's owner, who for a program run as administrator is a group. */
    union {
        TOKEN_USER token;
        BYTE room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    DWORD size = sizeof user;
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return NULL;
    }
    const bool known = GetTokenInformation(token, TokenUser, &user, size, &size);
    CloseHandle(token);

    SID system = {SID_REVISION, 1, {SECURITY_NT_AUTHORITY}, {SECURITY_LOCAL_SYSTEM_RID}};
    const DWORD inherits = for_folder ? OBJECT_INHERIT_ACE | CONTAINER_INHERIT_ACE : 0;
    ACL *list = (ACL *)(void *)privacy->list;
    privacy->attributes = (SECURITY_ATTRIBUTES){sizeof privacy->attributes, &privacy->descriptor};
    const bool made =
        known && InitializeAcl(list, sizeof privacy->list, ACL_REVISION) &&
        AddAccessAllowedAceEx(list, ACL_REVISION, inherits, FILE_ALL_ACCESS, user.token.User.Sid) &&
        AddAccessAllowedAceEx(list, ACL_REVISION, inherits, FILE_ALL_ACCESS, &system) &&
        InitializeSecurityDescriptor(&privacy->descriptor, SECURITY_DESCRIPTOR_REVISION) &&
        SetSecurityDescriptorDacl(&privacy->descriptor, TRUE, list, FALSE) &&
        SetSecurityDescriptorControl(&privacy->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
    return made ? &privacy->attributes : NULL;
}

#include "platform/windows/private_files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

/* Others may read, write, rename or delete a file that we hold open, as they may elsewhere. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef struct wide_path {
    WCHAR text[2 * TW_MAX_PATH];
} wide_path;

/* A path near MAX_PATH or beyond it works only when it is absolute, with backslashes, after "\\?\". */
static bool widen_path(const char *path, wide_path *wide) {
    enum { SHORT_PATH = MAX_PATH - 12, PREFIX_ROOM = 16 };
    if (!tw_win32_widen(path, wide->text, TW_MAX_PATH)) {
        return false;
    }
    WCHAR full[TW_COUNT(wide->text) - PREFIX_ROOM];
    DWORD length = GetFullPathNameW(wide->text, TW_COUNT(full), full, NULL);
    if (length >= SHORT_PATH && length < (DWORD)TW_COUNT(full) && full[2] != L'?') {
        bool share = full[0] == L'\\';
        const WCHAR *prefix = share ? L"\\\\?\\UNC" : L"\\\\?\\";
        wmemcpy(wide->text, prefix, wcslen(prefix));
        wmemcpy(wide->text + wcslen(prefix), full + share, length + 1 - share);
    }
    return true;
}

static bool fail(tw_error *error, const char *path, const char *action, DWORD cause) {
    tw_win32_reason reason = tw_win32_explain(cause);
    const char *more = strlen(path) > 300 ? "..." : "";
    return tw_fail(error, "%.300s%s: can't %s: %s", path, more, action, reason.text);
}

static HANDLE open_handle(const char *path, const char *mode, SECURITY_ATTRIBUTES *security) {
    DWORD access = mode[0] == 'r' ? GENERIC_READ : GENERIC_WRITE;
    DWORD creation = mode[0] == 'r' ? OPEN_EXISTING : mode[0] == 'a' ? OPEN_ALWAYS : CREATE_ALWAYS;
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(wide.text, strchr(mode, '+') != NULL ? GENERIC_READ | GENERIC_WRITE : access,
                       SHARE_ALL, security, strchr(mode, 'x') != NULL ? CREATE_NEW : creation,
                       FILE_ATTRIBUTE_NORMAL, NULL);
}

/* Always binary, whatever the mode says, so that a file has the same bytes on every platform. */
static FILE *stream_over(HANDLE handle, const char *mode) {
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | (mode[0] == 'a' ? _O_APPEND : 0));
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    const char binary[] = {mode[0], 'b', strchr(mode, '+') != NULL ? '+' : '\0', '\0'};
    FILE *file = _fdopen(descriptor, binary);
    if (file == NULL) {
        _close(descriptor);
    }
    return file;
}

static FILE *open_file(const char *path, const char *mode, SECURITY_ATTRIBUTES *security, tw_error *error) {
    HANDLE handle = open_handle(path, mode, security);
    bool opened = handle != INVALID_HANDLE_VALUE;
    DWORD cause = opened ? ERROR_TOO_MANY_OPEN_FILES : GetLastError();
    FILE *file = opened ? stream_over(handle, mode) : NULL;
    tw_os_file_info info;
    if (file == NULL && tw_os_stat(path, &info) && info.folder) {
        tw_fail(error, "%s: it is a folder, not a file", path);
    } else if (file == NULL) {
        fail(error, path, mode[0] == 'r' ? "open it" : "write it", cause);
    }
    return file;
}

FILE *tw_os_open(const char *path, const char *mode, tw_error *error) {
    return open_file(path, mode, NULL, error);
}

FILE *tw_os_open_private(const char *path, const char *mode, tw_error *error) {
    /* A file that is written over keeps its own descriptor. */
    tw_os_file_info info;
    if (tw_os_stat(path, &info) && !info.folder) {
        tw_os_make_private(path);
    }
    tw_win32_privacy privacy;
    return open_file(path, mode, tw_win32_make_privacy(&privacy, false), error);
}

/* What is in a user folder was made under APPDATA, and has taken its privacy from there. */
bool tw_os_make_private(const char *path) {
    wide_path wide;
    tw_win32_privacy privacy;
    const DWORD kind = widen_path(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
    if ((kind & FILE_ATTRIBUTE_REPARSE_POINT) == 0 &&
        tw_win32_make_privacy(&privacy, (kind & FILE_ATTRIBUTE_DIRECTORY) != 0) != NULL) {
        SetFileSecurityW(wide.text, DACL_SECURITY_INFORMATION, &privacy.descriptor);
    }
    return false;
}

/* Through a handle, which follows links; the folder's own entry can also lag while a file is written. */
bool tw_os_stat(const char *path, tw_os_file_info *info) {
    const uint64_t from_1601_to_1970 = 116444736000000000U;
    wide_path wide;
    if (!widen_path(path, &wide)) {
        return false;
    }
    HANDLE handle =
        CreateFileW(wide.text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION status = {0};
    bool known = GetFileInformationByHandle(handle, &status);
    CloseHandle(handle);
    uint64_t time =
        (uint64_t)status.ftLastWriteTime.dwHighDateTime << 32 | status.ftLastWriteTime.dwLowDateTime;
    info->folder = (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    info->size = info->folder ? 0 : (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow;
    info->modified = (int64_t)((time - from_1601_to_1970) * 100);
    return known;
}

bool tw_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user,
                tw_error *error) {
    char pattern[TW_MAX_PATH + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    wide_path wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = widen_path(pattern, &wide) ? FindFirstFileW(wide.text, &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return fail(error, folder, "list the folder", GetLastError());
    }
    do {
        char name[3 * MAX_PATH];
        if (tw_win32_narrow(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0) {
            visit(user, name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

static bool make_one_folder(const char *path, SECURITY_ATTRIBUTES *security, tw_error *error) {
    wide_path wide;
    if (widen_path(path, &wide) && CreateDirectoryW(wide.text, security)) {
        return true;
    }
    DWORD cause = GetLastError();
    tw_os_file_info info;
    if (!tw_os_stat(path, &info)) {
        return fail(error, path, "make the folder", cause);
    }
    return info.folder || tw_fail(error, "%s: can't make the folder: a file has that name", path);
}

/* The length of the part that no one can make: "C:/", "/" or "//server/share/". */
static size_t root_length(const char *path) {
    size_t length = strspn(path, "/\\");
    if (length != 2) {
        return path[0] != '\0' && path[1] == ':' ? 3 : length;
    }
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

static bool make_folders(const char *path, SECURITY_ATTRIBUTES *security, tw_error *error) {
    char part[TW_MAX_PATH];
    size_t length = strlen(path);
    if (length >= sizeof part) {
        return fail(error, path, "make the folder", ERROR_FILENAME_EXCED_RANGE);
    }
    for (size_t end = root_length(path); end < length; end++) {
        if (path[end] == '/' || path[end] == '\\') {
            snprintf(part, sizeof part, "%.*s", (int)end, path);
            if (!make_one_folder(part, security, error)) {
                return false;
            }
        }
    }
    return make_one_folder(path, security, error);
}

bool tw_os_make_folder(const char *path, tw_error *error) {
    return make_folders(path, NULL, error);
}

bool tw_os_make_private_folder(const char *path, tw_error *error) {
    tw_win32_privacy privacy;
    return make_folders(path, tw_win32_make_privacy(&privacy, true), error);
}

bool tw_os_sync(FILE *file, const char *path, tw_error *error) {
    if (fflush(file) != 0) {
        return tw_fail(error, "%s: can't write it: %s", path, strerror(errno));
    }
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file)); /* NOLINT(performance-no-int-to-ptr) */
    return GetFileType(handle) != FILE_TYPE_DISK || FlushFileBuffers(handle) ||
           fail(error, path, "write it", GetLastError());
}

/* Virus scanners and the search indexer open a new file for a moment, and nothing can replace it meanwhile.
 */
static bool move_patiently(const WCHAR *from, const WCHAR *to) {
    for (int attempt = 1; !MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         attempt++) {
        DWORD cause = GetLastError();
        if (attempt == 10 || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) {
            return false;
        }
        Sleep(20);
    }
    return true;
}

bool tw_os_rename(const char *from, const char *to, tw_error *error) {
    wide_path wide_from;
    wide_path wide_to;
    if (widen_path(from, &wide_from) && widen_path(to, &wide_to) &&
        move_patiently(wide_from.text, wide_to.text)) {
        return true;
    }
    tw_win32_reason reason = tw_win32_explain(GetLastError());
    return tw_fail(error, "%s: can't rename it to %s: %s", from, to, reason.text);
}

bool tw_os_remove(const char *path, tw_error *error) {
    tw_os_file_info info;
    bool folder = tw_os_stat(path, &info) && info.folder;
    wide_path wide;
    return (widen_path(path, &wide) && (folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text))) ||
           fail(error, path, "remove it", GetLastError());
}

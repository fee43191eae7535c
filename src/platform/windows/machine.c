#include "platform/machine.h"

#include <io.h>
#include <string.h>

#include "platform/windows/win32.h"

const char *tw_os_name(void) {
    return "windows";
}

bool tw_os_find_program(const char *name, char path[TW_MAX_PATH]) {
    WCHAR folders[32768];
    WCHAR wide[TW_MAX_PATH];
    WCHAR found[TW_MAX_PATH];
    /* With no list of folders, the system would look in the working folder first. */
    bool bare = strpbrk(name, "/\\") == NULL;
    if (!tw_win32_widen(name, wide, TW_MAX_PATH) ||
        (bare && GetEnvironmentVariableW(L"PATH", folders, TW_COUNT(folders)) == 0)) {
        return false;
    }
    DWORD length = SearchPathW(bare ? folders : L".", wide, L".exe", TW_MAX_PATH, found, NULL);
    tw_os_file_info info;
    return length > 0 && length < TW_MAX_PATH && tw_win32_narrow_path(found, path) &&
           tw_os_stat(path, &info) && !info.folder;
}

bool tw_os_full_path(const char *path, char full[TW_MAX_PATH], tw_error *error) {
    WCHAR wide[TW_MAX_PATH];
    WCHAR whole[TW_MAX_PATH];
    tw_os_file_info info;
    DWORD length = tw_os_stat(path, &info) && tw_win32_widen(path, wide, TW_MAX_PATH)
                       ? GetFullPathNameW(wide, TW_MAX_PATH, whole, NULL)
                       : 0;
    if (length == 0 || length >= TW_MAX_PATH || !tw_win32_narrow_path(whole, full)) {
        tw_win32_reason reason = tw_win32_explain(length == 0 ? GetLastError() : ERROR_INSUFFICIENT_BUFFER);
        return tw_fail(error, "%s: %s", path, reason.text);
    }
    size_t last = strlen(full) - 1;
    if (last > strlen("C:") && full[last] == '/') {
        full[last] = '\0';
    }
    return true;
}

static bool read_folder(const WCHAR *variable, char path[TW_MAX_PATH]) {
    WCHAR wide[TW_MAX_PATH];
    DWORD length = GetEnvironmentVariableW(variable, wide, TW_MAX_PATH);
    return length > 0 && length < TW_MAX_PATH && tw_win32_narrow_path(wide, path);
}

bool tw_os_cache_folder(char path[TW_MAX_PATH], tw_error *error) {
    char base[TW_MAX_PATH];
    if (!read_folder(L"XDG_CACHE_HOME", base) && !read_folder(L"LOCALAPPDATA", base)) {
        return tw_fail(error, "there is no folder for the cache: LOCALAPPDATA is not set");
    }
    return snprintf(path, TW_MAX_PATH, "%s/tickwell", base) < TW_MAX_PATH ||
           tw_fail(error, "%.200s...: the path of the cache is too long", base);
}

bool tw_os_link_folder(const char *folder, const char *link, tw_error *error) {
    return tw_fail(error, "%s: can't link it to %s: Windows lets few users make links", link, folder);
}

bool tw_os_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream)) != 0;
}

bool tw_os_become(const char *const *arguments, tw_error *error) {
    return tw_fail(error, "%s: on Windows, one program can't take another's place", arguments[0]);
}

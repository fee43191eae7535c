#include "platform/windows/win32.h"

#include <errno.h>
#include <string.h>

bool tw_win32_widen(const char *text, WCHAR *wide, int capacity) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, capacity) > 0;
}

void tw_win32_widen_loosely(const char *text, WCHAR *wide, int capacity) {
    /* No byte of UTF-8 makes more than one unit of UTF-16. */
    size_t length = strlen(text);
    int bytes = length < (size_t)capacity ? (int)length : capacity - 1;
    wide[MultiByteToWideChar(CP_UTF8, 0, text, bytes, wide, capacity - 1)] = L'\0';
}

bool tw_win32_narrow(const WCHAR *wide, char *text, int capacity) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, capacity, NULL, NULL) > 0;
}

bool tw_win32_narrow_append(const WCHAR *wide, int count, tw_buffer *text) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, count, NULL, 0, NULL, NULL);
    if (!tw_buffer_reserve(text, (size_t)size)) {
        return false;
    }
    WideCharToMultiByte(CP_UTF8, 0, wide, count, (char *)text->bytes + text->size, size, NULL, NULL);
    text->size += (size_t)size;
    text->bytes[text->size] = 0;
    return true;
}

bool tw_win32_narrow_path(const WCHAR *wide, char path[TW_MAX_PATH]) {
    if (!tw_win32_narrow(wide, path, TW_MAX_PATH)) {
        return false;
    }
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return true;
}

static const char *common_reason(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return strerror(ENOENT);
    case ERROR_ACCESS_DENIED:
        return strerror(EACCES);
    case ERROR_DIRECTORY:
        return strerror(ENOTDIR);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return "the path is too long";
    case ERROR_NO_UNICODE_TRANSLATION:
        return "the path is not UTF-8";
    default:
        return NULL;
    }
}

tw_win32_reason tw_win32_explain(DWORD code) {
    tw_win32_reason reason;
    if (common_reason(code) != NULL) {
        snprintf(reason.text, sizeof reason.text, "%s", common_reason(code));
        return reason;
    }
    WCHAR wide[sizeof reason.text];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, code, 0, wide, TW_COUNT(wide), NULL);
    while (length > 0 && (wide[length - 1] <= L' ' || wide[length - 1] == L'.')) {
        wide[--length] = L'\0';
    }
    if (length == 0 || !tw_win32_narrow(wide, reason.text, sizeof reason.text)) {
        snprintf(reason.text, sizeof reason.text, "Windows error 0x%08lX", code);
    }
    return reason;
}

HMODULE tw_win32_load(const WCHAR *name) {
    return LoadLibraryExW(name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

tw_win32_function tw_win32_find(HMODULE library, const char *name) {
    return library != NULL ? (tw_win32_function)GetProcAddress(library, name) : NULL;
}

/* What the game and the desktop hand each other: dropped files and links. */
#include "platform/windows/window.h"

#include <objbase.h>
#include <shellapi.h>

#include <tickwell/debug.h>

void tw_win32_take_drop(tw_win32_window *window, WPARAM drop) {
    HDROP files = (HDROP)drop; /* NOLINT(performance-no-int-to-ptr) */
    POINT place = {0};
    DragQueryPoint(files, &place);
    const UINT count = DragQueryFileW(files, (UINT)-1, NULL, 0);
    for (UINT index = 0; index < count; index++) {
        WCHAR wide[TW_MAX_PATH + 1] = L"";
        char path[TW_MAX_PATH];
        DragQueryFileW(files, index, wide, TW_COUNT(wide));
        if (tw_win32_narrow_path(wide, path)) {
            tw_win32_window_push(window, (tw_device_event){TW_DEVICE_DROP, .x = (float)place.x,
                                                           .y = (float)place.y, .text = path});
        } else {
            tw_warn("can't take what was dropped: the path is too long");
        }
    }
    DragFinish(files);
}

/* This can take seconds, or show a dialog, and may outlast the engine: its memory is the system's. */
static DWORD WINAPI open_address(void *address) {
    const HRESULT started = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOW request = {sizeof request, SEE_MASK_NOASYNC, .lpVerb = L"open", .lpFile = address,
                                 .nShow = SW_SHOWNORMAL};
    ShellExecuteExW(&request);
    if (SUCCEEDED(started)) {
        CoUninitialize();
    }
    LocalFree(address);
    return 0;
}

bool tw_win32_open_link(HANDLE *opener, const char *url, tw_error *error) {
    /* The address goes into the browser's command line, where these would end it and start an option. */
    tw_buffer escaped = {0};
    for (const char *at = url; *at != '\0'; at++) {
        tw_buffer_print(&escaped, (uint8_t)*at <= ' ' || *at == '"' || *at == '\\' ? "%%%02X" : "%c", *at);
    }
    WCHAR *address = escaped.failed ? NULL : LocalAlloc(LPTR, (escaped.size + 1) * sizeof(WCHAR));
    const bool ready =
        address != NULL && tw_win32_widen(tw_buffer_text(&escaped), address, (int)escaped.size + 1);
    HANDLE thread = ready ? CreateThread(NULL, 0, open_address, address, 0, NULL) : NULL;
    const DWORD failure = escaped.failed ? ERROR_NOT_ENOUGH_MEMORY : GetLastError();
    tw_buffer_free(&escaped);
    if (thread == NULL) {
        LocalFree(address);
        return tw_fail(error, "can't open a link: %s", tw_win32_explain(failure).text);
    }
    if (*opener != NULL) {
        CloseHandle(*opener);
    }
    *opener = thread;
    return true;
}

void tw_win32_finish_links(HANDLE opener) {
    if (opener != NULL) {
        WaitForSingleObject(opener, 3000);
        CloseHandle(opener);
    }
}

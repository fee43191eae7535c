#include <string.h>
#include <wchar.h>

#include <tickwell/debug.h>

#include "platform/windows/window.h"

HGLOBAL tw_win32_clipboard_text(const char *text) {
    if (!tw_clipboard_takes(strlen(text))) {
        return NULL;
    }
    /* Lines end with a carriage return there. */
    tw_buffer lines = {0};
    for (const char *at = text; *at != '\0'; at++) {
        const bool lacks_return = *at == '\n' && (at == text || at[-1] != '\r');
        tw_buffer_append(&lines, lacks_return ? "\r\n" : at, lacks_return ? 2 : 1);
    }
    const int capacity = (int)lines.size + 1;
    HGLOBAL memory = lines.failed ? NULL : GlobalAlloc(GHND, (size_t)capacity * sizeof(WCHAR));
    if (memory != NULL) {
        tw_win32_widen_loosely(tw_buffer_text(&lines), GlobalLock(memory), capacity);
        GlobalUnlock(memory);
    } else {
        tw_warn("text can't be copied: there is not enough memory");
    }
    tw_buffer_free(&lines);
    return memory;
}

/* One program at a time has it open, and those that watch it open it after every change. */
static bool open_clipboard(HWND handle) {
    for (int tries = 0; tries < 50; tries++) {
        if (OpenClipboard(handle)) {
            return true;
        }
        Sleep(10);
    }
    tw_warn("can't use the clipboard: another program is holding it");
    return false;
}

bool tw_win32_copy(const tw_win32_window *window, HGLOBAL text) {
    bool copied = false;
    if (text != NULL && open_clipboard(window->handle)) {
        copied = EmptyClipboard() && SetClipboardData(CF_UNICODETEXT, text) != NULL;
        CloseClipboard();
    }
    if (!copied) {
        GlobalFree(text);
    }
    return copied;
}

void tw_win32_paste(tw_win32_window *window) {
    if (!open_clipboard(window->handle)) {
        return;
    }
    tw_buffer text = {0};
    HGLOBAL memory = GetClipboardData(CF_UNICODETEXT);
    const WCHAR *wide = memory != NULL ? GlobalLock(memory) : NULL;
    if (wide != NULL) {
        const size_t count = wcsnlen(wide, GlobalSize(memory) / sizeof *wide);
        if (tw_clipboard_takes(count) && !tw_win32_narrow_append(wide, (int)count, &text)) {
            tw_warn("what was pasted is lost: there is not enough memory");
        }
        GlobalUnlock(memory);
    }
    CloseClipboard();
    tw_events_paste(tw_win32_window_lock(window), tw_buffer_text(&text));
    tw_win32_window_unlock(window);
    tw_buffer_free(&text);
}

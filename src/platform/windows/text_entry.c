/* An open text field: its editing keys, and the input method, through IMM32. */
#include "platform/windows/window.h"

#include <imm.h>

#include <tickwell/debug.h>

void tw_win32_set_text_entry(tw_win32_window *window, const tw_window_entry *entry) {
    tw_win32_window_lock(window);
    const bool changed = tw_entry_set(&window->entry, entry);
    tw_win32_window_unlock(window);
    if (changed) {
        tw_win32_window_ask(window, TW_MESSAGE_ENTRY, 0, 0);
    }
}

static void report_preedit(tw_win32_window *window, const char *text, size_t caret) {
    tw_preedit_set(&window->preedit, text, caret, tw_win32_window_lock(window));
    tw_win32_window_unlock(window);
}

void tw_win32_settle_composition(tw_win32_window *window, bool commit) {
    if (window->preedit.text.size == 0) {
        return;
    }
    if (commit) {
        tw_preedit_commit(&window->preedit, tw_win32_window_lock(window));
        tw_win32_window_unlock(window);
    } else {
        report_preedit(window, "", 0);
    }
    HIMC context = ImmGetContext(window->handle);
    window->settling = true;
    ImmNotifyIME(context, NI_COMPOSITIONSTR, CPS_CANCEL, 0);
    window->settling = false;
    ImmReleaseContext(window->handle, context);
}

/* Methods differ in which of the two they heed, and some follow only the system's caret. */
static void place_candidates(const tw_win32_window *window) {
    const tw_area *caret = &window->shown_entry.caret;
    const POINT corner = {caret->x, caret->y};
    const RECT line = {caret->x, caret->y, caret->x + caret->width, caret->y + caret->height};
    HIMC context = ImmGetContext(window->handle);
    if (context != NULL) {
        ImmSetCompositionWindow(context, &(COMPOSITIONFORM){CFS_POINT, corner});
        ImmSetCandidateWindow(context, &(CANDIDATEFORM){0, CFS_EXCLUDE, corner, line});
        ImmReleaseContext(window->handle, context);
    }
}

void tw_win32_update_entry(tw_win32_window *window) {
    const tw_entry before = window->shown_entry;
    tw_win32_window_lock(window);
    tw_entry entry = window->focused ? window->entry : (tw_entry){0};
    tw_win32_window_unlock(window);
    entry.selection = (tw_buffer){0};
    window->shown_entry = entry;
    if (tw_entry_uses_method(&entry) && !tw_entry_uses_method(&before)) {
        ImmAssociateContextEx(window->handle, NULL, IACE_DEFAULT);
    } else if (!tw_entry_uses_method(&entry) && tw_entry_uses_method(&before)) {
        tw_win32_settle_composition(window, false);
        ImmAssociateContext(window->handle, NULL);
    }
    if (entry.open) {
        /* It is never shown. A magnifier follows it too. */
        CreateCaret(window->handle, NULL, entry.caret.width, entry.caret.height);
        SetCaretPos(entry.caret.x, entry.caret.y);
        place_candidates(window);
    } else if (before.open) {
        DestroyCaret();
    }
    if (entry.open != before.open || entry.keyboard != before.keyboard) {
        tw_win32_show_screen_keyboard(window, entry.open);
    }
}

/* Appends that part of the composition, and returns how many bytes its first `units` of UTF-16 took. */
static size_t read_part(HIMC context, DWORD part, LONG units, tw_buffer *text) {
    tw_buffer wide = {0};
    size_t head_size = 0;
    const LONG size = ImmGetCompositionStringW(context, part, NULL, 0);
    if (size > 0 && tw_buffer_reserve(&wide, (size_t)size)) {
        const WCHAR *all = (const WCHAR *)(void *)wide.bytes;
        const LONG count = size / (LONG)sizeof *all;
        ImmGetCompositionStringW(context, part, wide.bytes, (DWORD)size);
        const LONG head = units >= 0 && units < count && !IS_LOW_SURROGATE(all[units]) ? units : count;
        tw_win32_narrow_append(all, head, text);
        head_size = text->size;
        tw_win32_narrow_append(all + head, count - head, text);
    }
    if (wide.failed || text->failed) {
        tw_warn("what was typed is lost: there is not enough memory");
    }
    tw_buffer_free(&wide);
    return head_size;
}

static void read_composition(tw_win32_window *window, LPARAM changed) {
    HIMC context = ImmGetContext(window->handle);
    tw_buffer text = {0};
    if ((changed & GCS_RESULTSTR) != 0) {
        read_part(context, GCS_RESULTSTR, -1, &text);
        report_preedit(window, "", 0);
        tw_events_type(tw_win32_window_lock(window), tw_buffer_text(&text));
        tw_win32_window_unlock(window);
        tw_buffer_clear(&text);
    }
    /* Korean methods keep their caret before the syllable, which they mean to be shown as a block. */
    const bool has_caret = (changed & GCS_CURSORPOS) != 0 && (changed & CS_NOMOVECARET) == 0;
    const LONG units = has_caret ? ImmGetCompositionStringW(context, GCS_CURSORPOS, NULL, 0) : -1;
    const size_t caret =
        (changed & (GCS_COMPSTR | GCS_CURSORPOS)) != 0 ? read_part(context, GCS_COMPSTR, units, &text) : 0;
    report_preedit(window, tw_buffer_text(&text), caret);
    tw_buffer_free(&text);
    ImmReleaseContext(window->handle, context);
}

/* Left to Windows, these would show its own box for the composition, and type the result a second time. */
bool tw_win32_handle_input_method(tw_win32_window *window, UINT message, LPARAM lparam) {
    if (!tw_entry_uses_method(&window->shown_entry) && !window->settling) {
        return false;
    }
    switch (message) {
    case WM_IME_STARTCOMPOSITION:
        place_candidates(window);
        return true;
    case WM_IME_COMPOSITION:
        if (!window->settling) {
            read_composition(window, lparam);
        }
        return true;
    case WM_IME_ENDCOMPOSITION:
        report_preedit(window, "", 0);
        return true;
    default:
        return false;
    }
}

/* A virtual key follows the layout, and is a Latin letter in every one. */
static tw_control key_in_layout(WPARAM virtual_key) {
    static const uint8_t named[][2] = {{VK_LEFT, TW_KEY_LEFT},     {VK_RIGHT, TW_KEY_RIGHT},
                                       {VK_UP, TW_KEY_UP},         {VK_DOWN, TW_KEY_DOWN},
                                       {VK_HOME, TW_KEY_HOME},     {VK_END, TW_KEY_END},
                                       {VK_INSERT, TW_KEY_INSERT}, {VK_DELETE, TW_KEY_DELETE},
                                       {VK_RETURN, TW_KEY_ENTER},  {VK_BACK, TW_KEY_BACKSPACE}};
    for (int index = 0; index < TW_COUNT(named); index++) {
        if (virtual_key == named[index][0]) {
            return (tw_control)named[index][1];
        }
    }
    return virtual_key >= 'A' && virtual_key <= 'Z' ? (tw_control)(TW_KEY_A + (virtual_key - 'A'))
                                                    : TW_CONTROL_NONE;
}

void tw_win32_edit(tw_win32_window *window, WPARAM virtual_key) {
    const tw_keystroke stroke = {key_in_layout(virtual_key), .shift = GetKeyState(VK_SHIFT) < 0,
                                 .ctrl = GetKeyState(VK_CONTROL) < 0, .alt = GetKeyState(VK_MENU) < 0,
                                 .super = GetKeyState(VK_LWIN) < 0 || GetKeyState(VK_RWIN) < 0};
    const tw_clipboard_request request = tw_entry_press(&window->entry, stroke, tw_win32_window_lock(window));
    const bool copies = request == TW_CLIPBOARD_COPY || request == TW_CLIPBOARD_CUT;
    HGLOBAL selection = copies ? tw_win32_clipboard_text(tw_buffer_text(&window->entry.selection)) : NULL;
    tw_win32_window_unlock(window);
    if (request == TW_CLIPBOARD_PASTE) {
        tw_win32_paste(window);
    } else if (copies && tw_win32_copy(window, selection) && request == TW_CLIPBOARD_CUT) {
        tw_entry_erase_selection(tw_win32_window_lock(window));
        tw_win32_window_unlock(window);
    }
}

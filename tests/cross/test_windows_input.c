/* Fingers, an input method, drops and links on Windows, by the messages that the system would send. The calls
 * that would ask a real device or start a browser are replaced by the linker. */
#include "platform/heard.h"

#include <windows.h>

#include <imm.h>
#include <shlobj.h>

#include "platform/wait_until.h"

#define NI "\xE3\x81\xAB"
#define ROCKET "\xF0\x9F\x9A\x80"

enum { PEN = 99 };

static tw_backend *backend;
static HWND window;
static struct {
    const WCHAR *unfinished, *result;
    LONG caret;
    int cancels;
} method;
static WCHAR opened[100];
static HANDLE may_open;

static BOOL WINAPI pointer_type(UINT32 id, POINTER_INPUT_TYPE *type) {
    *type = id == PEN ? PT_PEN : PT_TOUCH;
    return TRUE;
}

static BOOL WINAPI open_in_browser(SHELLEXECUTEINFOW *request) {
    WaitForSingleObject(may_open, INFINITE);
    lstrcpynW(opened, request->lpFile, TW_COUNT(opened));
    return TRUE;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__wrap___imp_GetPointerType = pointer_type;
void *__wrap___imp_ShellExecuteExW = open_in_browser;

LONG __wrap_ImmGetCompositionStringW(HIMC context, DWORD part, void *bytes, DWORD size) {
    (void)context;
    if (part == GCS_CURSORPOS) {
        return method.caret;
    }
    const WCHAR *text = part == GCS_RESULTSTR ? method.result : method.unfinished;
    if (bytes != NULL) {
        memcpy(bytes, text, size);
    }
    return lstrlenW(text) * (LONG)sizeof *text;
}

/* Some methods commit when they are told to cancel. */
BOOL __wrap_ImmNotifyIME(HIMC context, DWORD action, DWORD index, DWORD value) {
    (void)context;
    (void)value;
    method.cancels += action == NI_COMPOSITIONSTR && index == CPS_CANCEL;
    method.result = method.unfinished;
    SendMessageW(window, WM_IME_COMPOSITION, 0, GCS_RESULTSTR);
    return TRUE;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int open_window(void **state) {
    (void)state;
    SetCursorPos(0, 0);
    backend = tw_backend_create_native(NULL);
    assert_true(backend->open_window(backend, &(tw_window_desc){"Input", 320, 180}, NULL));
    window = backend->native_window(backend).handle;
    tw_device_event event;
    WAIT_UNTIL(backend->poll(backend, &event) && event.kind == TW_DEVICE_FOCUS && event.down);
    return 0;
}

static int close_window(void **state) {
    (void)state;
    backend->destroy(backend);
    return 0;
}

static void touch(UINT message, int id, WORD flags, int x, int y) {
    POINT place = {x, y};
    ClientToScreen(window, &place);
    SendMessageW(window, message, MAKEWPARAM(id, flags), MAKELPARAM(place.x, place.y));
}

TEST(fingers_land_lift_and_are_cancelled_and_a_pen_is_none) {
    touch(WM_POINTERDOWN, PEN, 0, 1, 1);
    touch(WM_POINTERDOWN, 12, 0, 10, 20);
    touch(WM_POINTERDOWN, 11, 0, 30, 40);
    touch(WM_POINTERDOWN, 13, 0, 50, 60);
    assert_polled(backend, "touch 0 down 10 20|finger pointer 10 20|finger down 256|"
                           "touch 1 down 30 40|touch 2 down 50 60");
    touch(WM_POINTERUPDATE, 11, 0, -5, 41);
    touch(WM_POINTERUP, 11, POINTER_MESSAGE_FLAG_CANCELED, 0, 0);
    SendMessageW(window, WM_POINTERCAPTURECHANGED, 13, 0);
    touch(WM_POINTERUP, 12, 0, 11, 21);
    assert_polled(backend, "touch 1 down -5 41|touch 1 cancelled -5 41|touch 2 cancelled 50 60|"
                           "touch 0 up 11 21|finger pointer 11 21|finger up 256");
}

/* It waits for the window's thread. */
static void set_entry(const tw_window_entry *entry) {
    backend->set_text_entry(backend, entry);
    SendMessageW(window, WM_NULL, 0, 0);
}

static void open_entry(tw_keyboard_kind keyboard) {
    set_entry(&(tw_window_entry){{20, 100, 200, 24}, {60, 102, 2, 20}, "", keyboard});
}

static void compose(const WCHAR *text, LONG caret) {
    method.unfinished = text;
    method.caret = caret;
    SendMessageW(window, WM_KEYDOWN, VK_PROCESSKEY, MAKELPARAM(1, 0x31));
    SendMessageW(window, WM_IME_COMPOSITION, 0, GCS_COMPSTR | GCS_CURSORPOS);
    SendMessageW(window, WM_KEYUP, 'N', MAKELPARAM(1, 0x31 | KF_UP));
}

TEST(the_method_is_on_only_for_text_and_is_told_where_the_caret_is) {
    assert_null(ImmGetContext(window));
    open_entry(TW_KEYBOARD_TEXT);
    CANDIDATEFORM place;
    assert_true(ImmGetCandidateWindow(ImmGetContext(window), 0, &place));
    assert_true(EqualRect(&place.rcArea, &(RECT){60, 102, 62, 122}));
    open_entry(TW_KEYBOARD_CODE);
    assert_null(ImmGetContext(window));
    open_entry(TW_KEYBOARD_TEXT);
    assert_non_null(ImmGetContext(window));
    set_entry(NULL);
    assert_null(ImmGetContext(window));
}

TEST(a_composition_keeps_its_keys_and_is_typed_once) {
    open_entry(TW_KEYBOARD_TEXT);
    compose(L"\xD83D\xDE80\x306B", 2);
    method.result = L"\x306B";
    method.unfinished = L"n";
    SendMessageW(window, WM_IME_COMPOSITION, 0, GCS_RESULTSTR | GCS_COMPSTR);
    SendMessageW(window, WM_IME_ENDCOMPOSITION, 0, 0);
    assert_polled(backend, "[" ROCKET "^" NI "]|[^]|" NI "|[n^]|[^]");
}

TEST(a_click_commits_a_composition_and_closing_the_entry_ends_one) {
    open_entry(TW_KEYBOARD_TEXT);
    compose(L"\x306B", 1);
    SendMessageW(window, WM_LBUTTONDOWN, MK_LBUTTON, 0);
    SendMessageW(window, WM_LBUTTONUP, 0, 0);
    assert_polled(backend, "[" NI "^]|[^]|" NI "|down 256|up 256");
    compose(L"\x306B", 1);
    set_entry(NULL);
    assert_polled(backend, "[" NI "^]|[^]");
    assert_int_equal(method.cancels, 2);
}

TEST(copied_lines_end_as_windows_ends_them) {
    backend->copy_text(backend, "a\nb\r\n" NI);
    SendMessageW(window, WM_NULL, 0, 0);
    WAIT_UNTIL(OpenClipboard(NULL));
    assert_memory_equal(GlobalLock(GetClipboardData(CF_UNICODETEXT)), L"a\r\nb\r\n\x306B", 16);
    CloseClipboard();
}

TEST(dropped_files_come_in_utf_8_with_forward_slashes) {
    static const WCHAR names[] = L"C:\\\x306B\\a b.png\0\\\\host\\c.tmx\0";
    HGLOBAL memory = GlobalAlloc(GHND, sizeof(DROPFILES) + sizeof names);
    DROPFILES *drop = GlobalLock(memory);
    *drop = (DROPFILES){sizeof *drop, {30, 40}, .fWide = TRUE};
    memcpy(drop + 1, names, sizeof names);
    GlobalUnlock(memory);
    assert_true(GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES);
    SendMessageW(window, WM_DROPFILES, (WPARAM)memory, 0);
    assert_polled(backend, "drop 30 40 C:/" NI "/a b.png|drop 30 40 //host/c.tmx");
}

TEST(a_link_is_not_waited_for_and_stays_one_argument) {
    may_open = CreateEventW(NULL, TRUE, FALSE, NULL);
    assert_true(backend->open_link(backend, "http://127.0.0.1:1/" NI "\" --flag", NULL));
    SetEvent(may_open);
    WAIT_UNTIL(lstrcmpW(opened, L"http://127.0.0.1:1/\x306B%22%20--flag") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fingers_land_lift_and_are_cancelled_and_a_pen_is_none),
        cmocka_unit_test(the_method_is_on_only_for_text_and_is_told_where_the_caret_is),
        cmocka_unit_test(a_composition_keeps_its_keys_and_is_typed_once),
        cmocka_unit_test(a_click_commits_a_composition_and_closing_the_entry_ends_one),
        cmocka_unit_test(copied_lines_end_as_windows_ends_them),
        cmocka_unit_test(dropped_files_come_in_utf_8_with_forward_slashes),
        cmocka_unit_test(a_link_is_not_waited_for_and_stays_one_argument),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}

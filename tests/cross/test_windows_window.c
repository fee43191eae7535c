/* What only a Win32 window does. The conformance suite covers what every window does. */
#include "support/support.h"

#include <windows.h>

#include "platform/platform.h"
#include "platform/wait_until.h"

static tw_backend *backend;
static HWND window;

static int open_window(void **state) {
    (void)state;
    tw_window_desc desc = {.title = "Fen\xC3\xAAtre", .width = 320, .height = 180, .hide_cursor = true};
    backend = tw_backend_create_native(NULL);
    assert_true(backend->open_window(backend, &desc, NULL));
    window = FindWindowW(NULL, L"Fen\x00EAtre");
    assert_non_null(window);
    return 0;
}

static int close_window(void **state) {
    (void)state;
    backend->destroy(backend);
    return 0;
}

static bool take(tw_device_event_kind kind, tw_device_event *event) {
    while (backend->poll(backend, event)) {
        if (event->kind == kind) {
            return true;
        }
    }
    return false;
}

static void assert_button(tw_control control, bool down) {
    tw_device_event event;
    WAIT_UNTIL(take(TW_DEVICE_BUTTON, &event));
    assert_int_equal(event.control, control);
    assert_int_equal(event.down, down);
}

static void send_key(WPARAM virtual_key, int scan_code_and_flags) {
    UINT message = (scan_code_and_flags & KF_UP) != 0 ? WM_KEYUP : WM_KEYDOWN;
    SendMessageW(window, message, virtual_key, MAKELPARAM(1, scan_code_and_flags));
}

/* A drag and the window's menu hold its thread in the same way. Wine leaves drags to the window manager, so
 * the menu is the one that can be tested. */
static bool is_held(void) {
    GUITHREADINFO info = {.cbSize = sizeof info};
    return GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &info) &&
           (info.flags & GUI_INMENUMODE) != 0;
}

static void open_menu(void) {
    WAIT_UNTIL(GetForegroundWindow() == window);
    PostMessageW(window, WM_SYSCOMMAND, SC_KEYMENU, ' ');
    WAIT_UNTIL(is_held());
}

static void count_block(void *user, float *samples, int frames) {
    ZeroMemory(samples, (size_t)frames * sizeof(float[2]));
    InterlockedIncrement(user);
}

static bool draw_until_a_second_of_sound_has_played(void *blocks) {
    tw_device_event event;
    tw_surface surface;
    take(TW_DEVICE_CLOSE, &event);
    assert_true(backend->lock_pixels(backend, &surface, NULL));
    backend->present_pixels(backend);
    Sleep(10);
    return InterlockedOr(blocks, 0) < 100;
}

static int say_whether_held(void *user) {
    (void)user;
    return is_held();
}

TEST(frames_and_sound_go_on_while_windows_holds_the_window_in_its_own_loop) {
    static LONG blocks;
    assert_true(backend->open_audio(backend, count_block, &blocks, NULL));
    open_menu();
    InterlockedExchange(&blocks, 0);
    tw_loop_callbacks loop = {draw_until_a_second_of_sound_has_played, say_whether_held, &blocks};
    assert_int_equal(backend->run(backend, loop), true);
}

TEST(the_window_can_close_while_it_is_held) {
    open_menu();
    backend->close_window(backend);
    assert_false(IsWindow(window));
}

static void end_session(void *answered) {
    SendMessageW(window, WM_ENDSESSION, TRUE, (LPARAM)ENDSESSION_LOGOFF);
    InterlockedExchange(answered, 1);
}

static bool refuse_to_close(void *user) {
    (void)user;
    Sleep(5);
    return true;
}

static int read_flag(void *flag) {
    return InterlockedOr(flag, 0);
}

TEST(signing_out_ends_the_loop_and_waits_for_the_window_to_close) {
    LONG answered = 0;
    tw_thread *system = tw_thread_start(end_session, &answered);
    assert_int_equal(backend->run(backend, (tw_loop_callbacks){refuse_to_close, read_flag, &answered}), 0);
    assert_true(take(TW_DEVICE_CLOSE, &(tw_device_event){0}));
    backend->close_window(backend);
    tw_thread_join(system);
}

static HCURSOR cursor_over(int area) {
    DWORD thread = GetWindowThreadProcessId(window, NULL);
    AttachThreadInput(GetCurrentThreadId(), thread, TRUE);
    SendMessageW(window, WM_SETCURSOR, (WPARAM)window, MAKELPARAM(area, WM_MOUSEMOVE));
    HCURSOR cursor = GetCursor();
    AttachThreadInput(GetCurrentThreadId(), thread, FALSE);
    return cursor;
}

TEST(the_cursor_is_hidden_over_the_picture_alone) {
    SetCursorPos(0, 0);
    assert_non_null(cursor_over(HTCAPTION));
    assert_null(cursor_over(HTCLIENT));
    assert_non_null(cursor_over(HTLEFT));
}

TEST(the_process_is_dpi_aware) {
    assert_true(IsProcessDPIAware());
}

TEST(fullscreen_has_no_border_and_gives_the_old_place_back) {
    RECT before;
    RECT now;
    const RECT screen = {0, 0, GetSystemMetrics(SM_CXSCREEN), GetSystemMetrics(SM_CYSCREEN)};
    GetClientRect(window, &before);
    backend->set_fullscreen(backend, true);
    WAIT_UNTIL(GetClientRect(window, &now) && EqualRect(&now, &screen));
    assert_int_equal(GetWindowLongW(window, GWL_STYLE) & WS_OVERLAPPEDWINDOW, 0);
    backend->set_fullscreen(backend, false);
    WAIT_UNTIL(GetClientRect(window, &now) && EqualRect(&now, &before));
}

TEST(a_key_is_its_position_whatever_the_layout_calls_it) {
    send_key('Z', 0x11); /* Where a French keyboard has Z. */
    assert_button(TW_KEY_W, true);
    send_key(VK_HOME, 0x47);
    assert_button(TW_KEY_KP_7, true);
    send_key(VK_HOME, 0x47 | KF_EXTENDED);
    assert_button(TW_KEY_HOME, true);
    send_key(VK_NUMLOCK, 0x45 | KF_EXTENDED);
    assert_button(TW_KEY_NUM_LOCK, true);
    send_key(VK_PAUSE, 0x45);
    assert_button(TW_KEY_PAUSE, true);
    send_key(VK_SPACE, 0);
    assert_button(TW_KEY_SPACE, true);
}

TEST(presses_and_releases_that_windows_swallows_are_made_up) {
    send_key(VK_SNAPSHOT, 0x37 | KF_EXTENDED | KF_UP);
    assert_button(TW_KEY_PRINT_SCREEN, true);
    assert_button(TW_KEY_PRINT_SCREEN, false);
    send_key(VK_SHIFT, 0x2A);
    send_key(VK_SHIFT, 0x36 | KF_REPEAT);
    send_key(VK_SHIFT, 0x36 | KF_UP);
    assert_button(TW_KEY_LEFT_SHIFT, true);
    assert_button(TW_KEY_RIGHT_SHIFT, true);
    assert_button(TW_KEY_RIGHT_SHIFT, false);
    assert_button(TW_KEY_LEFT_SHIFT, false);
}

TEST(a_release_after_a_long_stall_is_not_lost) {
    send_key('A', 0x1E);
    for (int count = 0; count < 600; count++) {
        SendMessageW(window, WM_CHAR, 'a', 0);
    }
    send_key('A', 0x1E | KF_UP);
    assert_button(TW_KEY_A, true);
    assert_button(TW_KEY_A, false);
}

TEST(a_surrogate_pair_is_one_character_and_half_of_one_is_none) {
    const WCHAR units[] = {0xDE80, '\b', 0xD83D, 0xDE80, 0xD83D, 'a'};
    for (int i = 0; i < TW_COUNT(units); i++) {
        SendMessageW(window, WM_CHAR, units[i], 0);
    }
    tw_device_event event;
    assert_true(take(TW_DEVICE_TEXT, &event));
    assert_int_equal(event.codepoint, 0x1F680);
    assert_true(take(TW_DEVICE_TEXT, &event));
    assert_int_equal(event.codepoint, 'a');
}

static void read_and_dismiss_box(void *text) {
    HWND box = NULL;
    while (box == NULL || !IsWindowVisible(box)) {
        Sleep(10);
        box = FindWindowW(NULL, L"Probl\x00E8me");
    }
    GetDlgItemTextW(box, 0xFFFF, text, 64);
    PostMessageW(box, WM_CLOSE, 0, 0);
}

TEST(an_error_is_shown_in_a_box_until_it_is_dismissed) {
    WCHAR text[64] = L"";
    tw_thread *player = tw_thread_start(read_and_dismiss_box, text);
    backend->show_error(backend, "Probl\xC3\xA8me", "\xE6\x97\xA5.png");
    assert_memory_equal(text, L"\x65E5.png", sizeof L"\x65E5.png");
    tw_thread_join(player);
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(frames_and_sound_go_on_while_windows_holds_the_window_in_its_own_loop),
        WINDOW_TEST(the_window_can_close_while_it_is_held),
        WINDOW_TEST(signing_out_ends_the_loop_and_waits_for_the_window_to_close),
        WINDOW_TEST(the_cursor_is_hidden_over_the_picture_alone),
        WINDOW_TEST(the_process_is_dpi_aware),
        WINDOW_TEST(fullscreen_has_no_border_and_gives_the_old_place_back),
        WINDOW_TEST(a_key_is_its_position_whatever_the_layout_calls_it),
        WINDOW_TEST(presses_and_releases_that_windows_swallows_are_made_up),
        WINDOW_TEST(a_release_after_a_long_stall_is_not_lost),
        WINDOW_TEST(a_surrogate_pair_is_one_character_and_half_of_one_is_none),
        WINDOW_TEST(an_error_is_shown_in_a_box_until_it_is_dismissed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

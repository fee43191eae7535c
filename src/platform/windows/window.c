#include "platform/windows/window.h"

#include <imm.h>
#include <objbase.h>
#include <shellapi.h>

#define WINDOW_CLASS L"Tickwell"

/* Newer than the headers that we ask for. */
#define MESSAGE_DPI_CHANGED 0x02E0

tw_event_queue *tw_win32_window_lock(tw_win32_window *window) {
    AcquireSRWLockExclusive(&window->lock);
    return &window->events;
}

void tw_win32_window_unlock(tw_win32_window *window) {
    ReleaseSRWLockExclusive(&window->lock);
}

void tw_win32_window_push(tw_win32_window *window, tw_device_event event) {
    tw_events_push(tw_win32_window_lock(window), event);
    tw_win32_window_unlock(window);
}

bool tw_win32_window_take(tw_win32_window *window, tw_device_event *event) {
    bool taken = tw_events_take(tw_win32_window_lock(window), event);
    tw_win32_window_unlock(window);
    return taken;
}

tw_window_info tw_win32_window_info(tw_win32_window *window) {
    AcquireSRWLockShared(&window->lock);
    tw_window_info info = window->info;
    ReleaseSRWLockShared(&window->lock);
    return info;
}

void tw_win32_window_publish(tw_win32_window *window, tw_window_info info) {
    AcquireSRWLockExclusive(&window->lock);
    window->info = info;
    ReleaseSRWLockExclusive(&window->lock);
}

void tw_win32_window_set_fullscreen(tw_win32_window *window, bool fullscreen) {
    if (window->handle != NULL) {
        SendMessageW(window->handle, TW_MESSAGE_FULLSCREEN, fullscreen, 0);
    }
}

bool tw_win32_window_ask(const tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam) {
    return window->handle != NULL && SendNotifyMessageW(window->handle, message, wparam, lparam);
}

/* A minimised window has no size; the game keeps its last. */
static void note_size(tw_win32_window *window, bool minimised, int width, int height) {
    if (minimised != window->minimised) {
        window->minimised = minimised;
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_VISIBLE, .down = !minimised});
    }
    tw_window_info info = window->info;
    if (minimised || width == 0 || height == 0 || (width == info.width && height == info.height)) {
        return;
    }
    info.width = width;
    info.height = height;
    tw_win32_window_publish(window, info);
    tw_win32_window_push(window,
                         (tw_device_event){.kind = TW_DEVICE_RESIZE, .x = (float)width, .y = (float)height});
}

/* Not with BeginPaint, which would clip the device context that the game's thread is drawing through. */
static void note_exposure(tw_win32_window *window) {
    ValidateRect(window->handle, NULL);
    tw_window_info info = window->info;
    info.exposures++;
    tw_win32_window_publish(window, info);
}

/* Windows may end the process as soon as this returns, and complains to the player after five seconds. */
static void end_with_session(tw_win32_window *window) {
    tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_CLOSE});
    InterlockedExchange(&window->session_is_ending, 1);
    for (uint64_t end = tw_os_now() + UINT64_C(4000000000); !window->closing && tw_os_now() < end; Sleep(5)) {
        /* This delivers what the game's thread has sent. */
        PeekMessageW(&(MSG){0}, NULL, 0, 0, PM_NOREMOVE);
    }
}

/* Alt alone would enter a menu that is not there, and a pad does not keep the screen saver away. */
static bool is_unwanted_command(tw_win32_window *window, WPARAM command, LPARAM key) {
    bool stays_awake =
        window->info.fullscreen || (LONG64)tw_os_now() < InterlockedOr64(&window->awake_until, 0);
    return (command == SC_KEYMENU && key != ' ') ||
           ((command == SC_SCREENSAVE || command == SC_MONITORPOWER) && stays_awake);
}

/* Windows passes pointers as integers. NOLINTBEGIN(performance-no-int-to-ptr) */

/* False if Windows should handle it too. */
static bool handle_message(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam) {
    switch (message) {
    case WM_CLOSE:
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_CLOSE});
        return true;
    case WM_ENDSESSION:
        if (wparam != FALSE) {
            end_with_session(window);
        }
        return true;
    case WM_SIZE:
        note_size(window, wparam == SIZE_MINIMIZED, LOWORD(lparam), HIWORD(lparam));
        return true;
    case WM_PAINT:
        note_exposure(window);
        return true;
    case MESSAGE_DPI_CHANGED:
        tw_win32_follow_display(window, (const RECT *)lparam);
        return true;
    case WM_DISPLAYCHANGE:
        tw_win32_follow_display(window, NULL);
        return true;
    case WM_MOVE:
        if (MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST) != window->monitor) {
            tw_win32_read_monitor(window);
        }
        return true;
    case WM_DROPFILES:
        tw_win32_take_drop(window, wparam);
        return true;
    case TW_MESSAGE_ENTRY:
        tw_win32_update_entry(window);
        return true;
    case TW_MESSAGE_COPY:
        tw_win32_copy(window, (HGLOBAL)lparam);
        return true;
    case WM_SYSCOMMAND:
        return is_unwanted_command(window, wparam & 0xFFF0, lparam);
    case WM_WINDOWPOSCHANGING:
        tw_win32_keep_cover(window, (WINDOWPOS *)lparam);
        return window->info.fullscreen;
    case TW_MESSAGE_FULLSCREEN:
        tw_win32_switch_fullscreen(window, wparam != 0);
        return true;
    case TW_MESSAGE_CLOSING:
        window->closing = true;
        return true;
    default:
        return tw_win32_handle_input_method(window, message, lparam) ||
               tw_win32_handle_input(window, message, wparam, lparam);
    }
}

static LRESULT CALLBACK receive(HWND handle, UINT message, WPARAM wparam, LPARAM lparam) {
    tw_win32_window *window = (tw_win32_window *)GetWindowLongPtrW(handle, GWLP_USERDATA);
    if (window != NULL && (tw_win32_handle_cursor(window, message, wparam, lparam) ||
                           handle_message(window, message, wparam, lparam))) {
        return message == WM_SETCURSOR || message == WM_XBUTTONDOWN || message == WM_XBUTTONUP;
    }
    /* The game draws what is being composed. */
    lparam &= message == WM_IME_SETCONTEXT ? ~(LPARAM)ISC_SHOWUICOMPOSITIONWINDOW : -1;
    return DefWindowProcW(handle, message, wparam, lparam);
}

static void register_class(void) {
    HINSTANCE program = GetModuleHandleW(NULL);
    /* It fails, harmlessly, for a second window. The icon is the program's first, if it has one. */
    RegisterClassW(&(WNDCLASSW){.style = CS_OWNDC,
                                .lpfnWndProc = receive,
                                .hInstance = program,
                                .hIcon = LoadIconW(program, MAKEINTRESOURCEW(1)),
                                .hCursor = LoadCursorW(NULL, IDC_ARROW),
                                .lpszClassName = WINDOW_CLASS});
}

/* NOLINTEND(performance-no-int-to-ptr) */

static bool create(tw_win32_window *window) {
    WCHAR title[256];
    tw_win32_widen_loosely(window->desc.title != NULL ? window->desc.title : "", title, TW_COUNT(title));
    register_class();
    window->handle =
        CreateWindowExW(0, WINDOW_CLASS, title, WS_OVERLAPPEDWINDOW | WS_CLIPCHILDREN | WS_CLIPSIBLINGS,
                        CW_USEDEFAULT, CW_USEDEFAULT, 320, 240, NULL, NULL, GetModuleHandleW(NULL), NULL);
    if (window->handle == NULL) {
        window->failure = GetLastError();
        return false;
    }
    /* An input method would start to compose a word from the keys that steer. */
    ImmAssociateContext(window->handle, NULL);
    DragAcceptFiles(window->handle, !window->desc.refuses_drops);
    tw_win32_fit_to_monitor(window);
    RECT inner;
    GetClientRect(window->handle, &inner);
    tw_win32_window_publish(window, (tw_window_info){.width = inner.right, .height = inner.bottom});
    SetWindowLongPtrW(window->handle, GWLP_USERDATA, (LONG_PTR)window);
    tw_win32_read_monitor(window);
    tw_win32_switch_fullscreen(window, window->desc.fullscreen);
    ShowWindow(window->handle, SW_SHOW);
    SetForegroundWindow(window->handle);
    return true;
}

static void run_window(void *user) {
    tw_win32_window *window = user;
    bool created = create(window);
    tw_semaphore_post(window->opened);
    if (!created) {
        return;
    }
    MSG message;
    while (!window->closing && GetMessageW(&message, NULL, 0, 0) > 0) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
    DestroyWindow(window->handle);
    if (window->has_com) {
        CoUninitialize();
    }
}

bool tw_win32_window_open(tw_win32_window *window, const tw_window_desc *desc, tw_error *error) {
    tw_win32_become_dpi_aware();
    window->desc = *desc;
    window->cursor = desc->hide_cursor ? TW_CURSOR_HIDDEN : TW_CURSOR_ARROW;
    window->failure = ERROR_NOT_ENOUGH_MEMORY;
    window->opened = tw_semaphore_create();
    window->thread = window->opened != NULL ? tw_thread_start(run_window, window) : NULL;
    if (window->thread != NULL) {
        tw_semaphore_wait(window->opened);
    }
    if (window->handle == NULL) {
        tw_win32_reason reason = tw_win32_explain(window->failure);
        tw_win32_window_close(window);
        return tw_fail(error, "can't open a window: %s", reason.text);
    }
    return true;
}

void tw_win32_window_close(tw_win32_window *window) {
    tw_win32_set_text_entry(window, NULL);
    if (window->handle != NULL) {
        SendMessageW(window->handle, TW_MESSAGE_CLOSING, 0, 0);
        /* This ends a drag or a menu. One that is only starting would miss a single request. */
        while (IsWindow(window->handle)) {
            PostMessageW(window->handle, WM_CANCELMODE, 0, 0);
            Sleep(5);
        }
    }
    tw_thread_join(window->thread);
    tw_semaphore_destroy(window->opened);
    tw_buffer_free(&window->preedit.text);
    tw_events_clear(&window->events);
    *window = (tw_win32_window){0};
}

#include "platform/windows/window.h"

#define WINDOW_CLASS L"Tickwell"

enum { MESSAGE_FULLSCREEN = WM_APP, MESSAGE_CLOSING };

/* Newer than the headers that we ask for. */
#define MESSAGE_DPI_CHANGED 0x02E0
#define AWARE_OF_EACH_MONITOR ((intptr_t)-4)

void tw_win32_window_push(tw_win32_window *window, tw_device_event event) {
    AcquireSRWLockExclusive(&window->lock);
    tw_events_push(&window->events, event);
    ReleaseSRWLockExclusive(&window->lock);
}

bool tw_win32_window_take(tw_win32_window *window, tw_device_event *event) {
    AcquireSRWLockExclusive(&window->lock);
    bool taken = tw_events_take(&window->events, event);
    ReleaseSRWLockExclusive(&window->lock);
    return taken;
}

tw_window_info tw_win32_window_info(tw_win32_window *window) {
    AcquireSRWLockShared(&window->lock);
    tw_window_info info = window->info;
    ReleaseSRWLockShared(&window->lock);
    return info;
}

static void publish(tw_win32_window *window, tw_window_info info) {
    AcquireSRWLockExclusive(&window->lock);
    window->info = info;
    ReleaseSRWLockExclusive(&window->lock);
}

static MONITORINFOEXW describe_monitor(HMONITOR monitor) {
    MONITORINFOEXW described = {0};
    MONITORINFO *base = (MONITORINFO *)&described;
    base->cbSize = sizeof described;
    GetMonitorInfoW(monitor, base);
    return described;
}

static void read_refresh_rate(tw_win32_window *window) {
    MONITORINFOEXW monitor = describe_monitor(MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST));
    DEVMODEW mode = {.dmSize = sizeof mode};
    /* Zero and one both stand for the hardware's default. */
    bool known =
        EnumDisplaySettingsW(monitor.szDevice, ENUM_CURRENT_SETTINGS, &mode) && mode.dmDisplayFrequency > 1;
    tw_window_info info = window->info;
    info.refresh_rate = known ? (float)mode.dmDisplayFrequency : 0;
    publish(window, info);
}

static void place(HWND handle, const RECT *area, UINT flags) {
    SetWindowPos(handle, HWND_TOP, area->left, area->top, area->right - area->left, area->bottom - area->top,
                 flags | SWP_NOOWNERZORDER);
}

static void cover_monitor(HWND handle) {
    MONITORINFOEXW monitor = describe_monitor(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST));
    place(handle, &monitor.rcMonitor, SWP_FRAMECHANGED);
}

enum { COVER_TIMER = 71, COVER_CHECKS = 10, COVER_CHECK_MILLISECONDS = 200 };

/* Under Wine, the window manager's late answer to the frame's removal can bring the old place back, and a
 * move made while that answer is handled is ignored. So it is looked for a few times afterwards. */
static void check_cover(tw_win32_window *window) {
    RECT area;
    MONITORINFOEXW monitor = describe_monitor(MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST));
    if (window->info.fullscreen && !window->minimised && GetWindowRect(window->handle, &area) &&
        !EqualRect(&area, &monitor.rcMonitor)) {
        cover_monitor(window->handle);
    }
    if (--window->cover_checks <= 0) {
        KillTimer(window->handle, COVER_TIMER);
    }
}

static void switch_fullscreen(tw_win32_window *window, bool fullscreen) {
    tw_window_info info = window->info;
    if (info.fullscreen == fullscreen) {
        return;
    }
    info.fullscreen = fullscreen;
    publish(window, info);

    HWND handle = window->handle;
    LONG style = GetWindowLongW(handle, GWL_STYLE);
    if (fullscreen) {
        window->before_fullscreen.length = sizeof window->before_fullscreen;
        GetWindowPlacement(handle, &window->before_fullscreen);
        SetWindowLongW(handle, GWL_STYLE, style & ~(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE));
        cover_monitor(handle);
        window->cover_checks = COVER_CHECKS;
        SetTimer(handle, COVER_TIMER, COVER_CHECK_MILLISECONDS, NULL);
    } else {
        SetWindowLongW(handle, GWL_STYLE, style | WS_OVERLAPPEDWINDOW);
        SetWindowPlacement(handle, &window->before_fullscreen);
        place(handle, &(RECT){0}, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
    }
    read_refresh_rate(window);
}

void tw_win32_window_set_fullscreen(tw_win32_window *window, bool fullscreen) {
    if (window->handle != NULL) {
        SendMessageW(window->handle, MESSAGE_FULLSCREEN, fullscreen, 0);
    }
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
    publish(window, info);
    tw_win32_window_push(window,
                         (tw_device_event){.kind = TW_DEVICE_RESIZE, .x = (float)width, .y = (float)height});
}

static void note_exposure(tw_win32_window *window) {
    tw_window_info info = window->info;
    info.exposures++;
    publish(window, info);
}

static void follow_display(tw_win32_window *window, const RECT *suggested) {
    if (window->info.fullscreen) {
        cover_monitor(window->handle);
    } else if (suggested != NULL) {
        place(window->handle, suggested, SWP_NOZORDER | SWP_NOACTIVATE);
    }
    read_refresh_rate(window);
}

/* Alt alone would enter a menu that is not there, and a pad does not keep the screen saver away. */
static bool is_unwanted_command(const tw_win32_window *window, WPARAM command, LPARAM key) {
    return (command == SC_KEYMENU && key != ' ') ||
           ((command == SC_SCREENSAVE || command == SC_MONITORPOWER) && window->info.fullscreen);
}

/* Windows passes pointers as integers. NOLINTBEGIN(performance-no-int-to-ptr) */

/* False if Windows should handle it too. */
static bool handle_message(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam) {
    switch (message) {
    case WM_CLOSE:
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_CLOSE});
        return true;
    case WM_SIZE:
        note_size(window, wparam == SIZE_MINIMIZED, LOWORD(lparam), HIWORD(lparam));
        return true;
    case WM_PAINT:
        note_exposure(window);
        return false;
    case MESSAGE_DPI_CHANGED:
        follow_display(window, (const RECT *)lparam);
        return true;
    case WM_DISPLAYCHANGE:
        follow_display(window, NULL);
        return true;
    case WM_EXITSIZEMOVE:
        read_refresh_rate(window);
        return true;
    case WM_SETCURSOR:
        if (window->desc.hide_cursor && LOWORD(lparam) == HTCLIENT) {
            SetCursor(NULL);
            return true;
        }
        return false;
    case WM_SYSCOMMAND:
        return is_unwanted_command(window, wparam & 0xFFF0, lparam);
    case WM_TIMER:
        if (wparam == COVER_TIMER) {
            check_cover(window);
        }
        return wparam == COVER_TIMER;
    case MESSAGE_FULLSCREEN:
        switch_fullscreen(window, wparam != 0);
        return true;
    case MESSAGE_CLOSING:
        window->closing = true;
        return true;
    default:
        return tw_win32_handle_input(window, message, wparam, lparam);
    }
}

static LRESULT CALLBACK receive(HWND handle, UINT message, WPARAM wparam, LPARAM lparam) {
    tw_win32_window *window = (tw_win32_window *)GetWindowLongPtrW(handle, GWLP_USERDATA);
    if (window != NULL && handle_message(window, message, wparam, lparam)) {
        return message == WM_SETCURSOR || message == WM_XBUTTONDOWN || message == WM_XBUTTONUP;
    }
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

/* The frame's thickness depends on the monitor's scale, so it is measured on the window itself. */
static void fit_to_monitor(const tw_win32_window *window) {
    RECT outer;
    RECT inner;
    GetWindowRect(window->handle, &outer);
    GetClientRect(window->handle, &inner);
    int frame_width = outer.right - outer.left - inner.right;
    int frame_height = outer.bottom - outer.top - inner.bottom;

    RECT work = describe_monitor(MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST)).rcWork;
    int room_width = work.right - work.left;
    int room_height = work.bottom - work.top;
    tw_window_info size = tw_window_first_size(&window->desc, room_width, room_height);
    int width = size.width + frame_width;
    int height = size.height + frame_height;
    int left = work.left + (width < room_width ? (room_width - width) / 2 : 0);
    int top = work.top + (height < room_height ? (room_height - height) / 2 : 0);
    place(window->handle, &(RECT){left, top, left + width, top + height}, SWP_NOACTIVATE);
}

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
    fit_to_monitor(window);
    RECT inner;
    GetClientRect(window->handle, &inner);
    publish(window, (tw_window_info){.width = inner.right, .height = inner.bottom});
    SetWindowLongPtrW(window->handle, GWLP_USERDATA, (LONG_PTR)window);
    read_refresh_rate(window);
    switch_fullscreen(window, window->desc.fullscreen);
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
}

/* Otherwise Windows reports a smaller screen than it has, and stretches the picture into a blur. */
static void become_dpi_aware(void) {
    typedef BOOL(WINAPI * set_awareness)(intptr_t context);
    set_awareness set =
        (set_awareness)tw_win32_find(GetModuleHandleW(L"user32"), "SetProcessDpiAwarenessContext");
    if (set == NULL || !set(AWARE_OF_EACH_MONITOR)) {
        SetProcessDPIAware();
    }
}

bool tw_win32_window_open(tw_win32_window *window, const tw_window_desc *desc, tw_error *error) {
    become_dpi_aware();
    window->desc = *desc;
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
    if (window->handle != NULL) {
        SendMessageW(window->handle, MESSAGE_CLOSING, 0, 0);
        /* This ends a drag or a menu. One that is only starting would miss a single request. */
        while (IsWindow(window->handle)) {
            PostMessageW(window->handle, WM_CANCELMODE, 0, 0);
            Sleep(5);
        }
    }
    tw_thread_join(window->thread);
    tw_semaphore_destroy(window->opened);
    *window = (tw_win32_window){0};
}

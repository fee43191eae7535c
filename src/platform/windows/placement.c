/* Where the window is: its monitor and that monitor's scale and rate, its first place, and fullscreen. */
#include "platform/windows/window.h"

/* Newer than the headers that we ask for. */
#define AWARE_OF_EACH_MONITOR ((intptr_t)-4)

/* Otherwise Windows reports a smaller screen than it has, and stretches the picture into a blur. */
void tw_win32_become_dpi_aware(void) {
    typedef BOOL(WINAPI * set_awareness)(intptr_t context);
    set_awareness set =
        (set_awareness)tw_win32_find(GetModuleHandleW(L"user32"), "SetProcessDpiAwarenessContext");
    if (set == NULL || !set(AWARE_OF_EACH_MONITOR)) {
        SetProcessDPIAware();
    }
}

static MONITORINFOEXW describe_monitor(HMONITOR monitor) {
    MONITORINFOEXW described = {0};
    MONITORINFO *base = (MONITORINFO *)&described;
    base->cbSize = sizeof described;
    GetMonitorInfoW(monitor, base);
    return described;
}

/* Windows drops the fraction, so television's rates, such as 59.94 and 119.88, come as 59 and 119. */
static float true_rate(DWORD listed) {
    return (listed + 1) % 6 == 0 ? (float)(listed + 1) / 1.001F : (float)listed;
}

static float density_of(HWND handle) {
    typedef UINT(WINAPI * get_dpi)(HWND window);
    get_dpi get = (get_dpi)tw_win32_find(GetModuleHandleW(L"user32"), "GetDpiForWindow");
    if (get != NULL) {
        return (float)get(handle) / USER_DEFAULT_SCREEN_DPI;
    }
    HDC screen = GetDC(NULL);
    const int dots = GetDeviceCaps(screen, LOGPIXELSX);
    ReleaseDC(NULL, screen);
    return (float)dots / USER_DEFAULT_SCREEN_DPI;
}

void tw_win32_read_monitor(tw_win32_window *window) {
    window->monitor = MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST);
    MONITORINFOEXW monitor = describe_monitor(window->monitor);
    DEVMODEW mode = {.dmSize = sizeof mode};
    /* Zero and one both stand for the hardware's default. */
    bool known =
        EnumDisplaySettingsW(monitor.szDevice, ENUM_CURRENT_SETTINGS, &mode) && mode.dmDisplayFrequency > 1;
    tw_window_info info = window->info;
    info.refresh_rate = known ? true_rate(mode.dmDisplayFrequency) : 0;
    info.density = density_of(window->handle);
    tw_win32_window_publish(window, info);
}

static void place(HWND handle, const RECT *area, UINT flags) {
    SetWindowPos(handle, HWND_TOP, area->left, area->top, area->right - area->left, area->bottom - area->top,
                 flags | SWP_NOOWNERZORDER);
}

static void cover_monitor(HWND handle) {
    MONITORINFOEXW monitor = describe_monitor(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST));
    place(handle, &monitor.rcMonitor, SWP_FRAMECHANGED);
}

/* Under Wine, the window manager's late answer to the frame's removal would bring the old place back. A move
 * to another monitor still works. */
void tw_win32_keep_cover(const tw_win32_window *window, WINDOWPOS *next) {
    const UINT stays = SWP_NOMOVE | SWP_NOSIZE;
    if (!window->info.fullscreen || IsIconic(window->handle) || (next->flags & stays) == stays) {
        return;
    }
    HMONITOR monitor =
        (next->flags & stays) != 0
            ? MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST)
            : MonitorFromRect(&(RECT){next->x, next->y, next->x + next->cx, next->y + next->cy},
                              MONITOR_DEFAULTTONEAREST);
    const RECT area = describe_monitor(monitor).rcMonitor;
    next->x = area.left;
    next->y = area.top;
    next->cx = area.right - area.left;
    next->cy = area.bottom - area.top;
    next->flags &= ~stays;
}

void tw_win32_switch_fullscreen(tw_win32_window *window, bool fullscreen) {
    tw_window_info info = window->info;
    if (info.fullscreen == fullscreen) {
        return;
    }
    info.fullscreen = fullscreen;
    tw_win32_window_publish(window, info);

    HWND handle = window->handle;
    LONG style = GetWindowLongW(handle, GWL_STYLE);
    if (fullscreen) {
        window->before_fullscreen.length = sizeof window->before_fullscreen;
        GetWindowPlacement(handle, &window->before_fullscreen);
        SetWindowLongW(handle, GWL_STYLE, style & ~(WS_OVERLAPPEDWINDOW | WS_MAXIMIZE));
        cover_monitor(handle);
    } else {
        SetWindowLongW(handle, GWL_STYLE, style | WS_OVERLAPPEDWINDOW);
        SetWindowPlacement(handle, &window->before_fullscreen);
        place(handle, &(RECT){0}, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
    }
    tw_win32_read_monitor(window);
}

void tw_win32_follow_display(tw_win32_window *window, const RECT *suggested) {
    if (window->info.fullscreen) {
        cover_monitor(window->handle);
    } else if (suggested != NULL) {
        place(window->handle, suggested, SWP_NOZORDER | SWP_NOACTIVATE);
    }
    tw_win32_read_monitor(window);
}

/* The frame's thickness depends on the monitor's scale, so it is measured on the window itself. */
void tw_win32_fit_to_monitor(const tw_win32_window *window) {
    RECT outer;
    RECT inner;
    GetWindowRect(window->handle, &outer);
    GetClientRect(window->handle, &inner);
    int frame_width = outer.right - outer.left - inner.right;
    int frame_height = outer.bottom - outer.top - inner.bottom;

    RECT work = describe_monitor(MonitorFromWindow(window->handle, MONITOR_DEFAULTTONEAREST)).rcWork;
    const tw_screen_part room = tw_window_tile(
        &window->desc, (tw_screen_part){work.left, work.top, work.right - work.left, work.bottom - work.top});
    tw_window_info size = tw_window_first_size(&window->desc, room.width, room.height);
    int width = size.width + frame_width;
    int height = size.height + frame_height;
    int left = room.x + (width < room.width ? (room.width - width) / 2 : 0);
    int top = room.y + (height < room.height ? (room.height - height) / 2 : 0);
    place(window->handle, &(RECT){left, top, left + width, top + height}, SWP_NOACTIVATE);
}

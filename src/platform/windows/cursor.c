/* The cursor's picture, and capturing the mouse. */
#include <tickwell/debug.h>

#include "platform/windows/window.h"

/* Windows passes pointers as integers. NOLINTBEGIN(performance-no-int-to-ptr) */

static HCURSOR create_cursor(const tw_bitmap *picture, int hot_x, int hot_y) {
    const BITMAPINFO format = {{sizeof format.bmiHeader, picture->width, -picture->height, 1, 32, BI_RGB}};
    void *bits = NULL;
    /* Windows uses the mask only if the picture has no alpha anywhere, and then it should hide it all. */
    ICONINFO parts = {.xHotspot = (DWORD)tw_cursor_hot_spot(hot_x, picture->width),
                      .yHotspot = (DWORD)tw_cursor_hot_spot(hot_y, picture->height),
                      .hbmMask = CreateBitmap(picture->width, picture->height, 1, 1, NULL),
                      .hbmColor = CreateDIBSection(NULL, &format, DIB_RGB_COLORS, &bits, NULL, 0)};
    HDC painter = CreateCompatibleDC(NULL);
    HGDIOBJ before = SelectObject(painter, parts.hbmMask);
    PatBlt(painter, 0, 0, picture->width, picture->height, WHITENESS);
    SelectObject(painter, before);
    DeleteDC(painter);
    for (int index = 0; bits != NULL && index < picture->width * picture->height; index++) {
        const tw_color color = picture->pixels[index];
        ((RGBQUAD *)bits)[index] = color.a > 0 ? (RGBQUAD){color.b, color.g, color.r, color.a} : (RGBQUAD){0};
    }
    HCURSOR cursor = bits != NULL ? CreateIconIndirect(&parts) : NULL;
    DeleteObject(parts.hbmMask);
    DeleteObject(parts.hbmColor);
    return cursor;
}

void tw_win32_set_cursor_picture(tw_win32_window *window, const tw_bitmap *picture, int hot_x, int hot_y) {
    HCURSOR cursor = create_cursor(picture, hot_x, hot_y);
    if (cursor == NULL) {
        tw_warn("the cursor is the system's arrow: %s", tw_win32_explain(GetLastError()).text);
    }
    if (!tw_win32_window_ask(window, TW_MESSAGE_CURSOR, TW_CURSOR_ARROW, (LPARAM)cursor)) {
        DestroyIcon(cursor);
    }
}

static void show_cursor(const tw_win32_window *window) {
    const LPCWSTR names[] = {[TW_CURSOR_ARROW] = IDC_ARROW,
                             [TW_CURSOR_HAND] = IDC_HAND,
                             [TW_CURSOR_TEXT] = IDC_IBEAM,
                             [TW_CURSOR_CROSSHAIR] = IDC_CROSS};
    if (window->capture.held || window->cursor == TW_CURSOR_HIDDEN) {
        SetCursor(NULL);
    } else {
        SetCursor(window->cursor_picture != NULL ? window->cursor_picture
                                                 : LoadCursorW(NULL, names[window->cursor]));
    }
}

static void change_cursor(tw_win32_window *window, tw_cursor_shape shape, HCURSOR picture) {
    HCURSOR old = window->cursor_picture;
    window->cursor = shape;
    window->cursor_picture = picture;
    /* Windows asks for it only when the mouse moves. */
    if (window->has_pointer || (old != NULL && GetCursor() == old)) {
        show_cursor(window);
    }
    if (old != NULL) {
        DestroyIcon(old);
    }
}

static void confine(HWND handle) {
    RECT area;
    GetClientRect(handle, &area);
    MapWindowPoints(handle, NULL, (POINT *)&area, 2);
    ClipCursor(&area);
}

static bool listen_to_motion(HWND handle, bool listen) {
    enum { GENERIC_DEVICES = 1, MOUSE = 2 };
    const RAWINPUTDEVICE mice = {GENERIC_DEVICES, MOUSE, listen ? 0 : RIDEV_REMOVE, listen ? handle : NULL};
    return RegisterRawInputDevices(&mice, 1, sizeof mice);
}

static void update_capture(tw_win32_window *window) {
    tw_win32_capture *capture = &window->capture;
    const bool due = capture->wanted && window->focused && !capture->frame_in_use && !window->minimised;
    if (due == capture->held || (!listen_to_motion(window->handle, due) && due)) {
        return;
    }
    capture->held = due;
    capture->has_place = false;
    if (due) {
        GetCursorPos(&capture->taken_at);
        confine(window->handle);
    } else {
        ClipCursor(NULL);
    }
    if (!capture->wanted) {
        SetCursorPos(capture->taken_at.x, capture->taken_at.y);
    }
    show_cursor(window);
    tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_CAPTURE, .down = due});
}

static void handle_motion(tw_win32_window *window, HRAWINPUT message) {
    tw_win32_capture *capture = &window->capture;
    RAWINPUT input;
    if (!capture->held ||
        GetRawInputData(message, RID_INPUT, &input, &(UINT){sizeof input}, sizeof input.header) == (UINT)-1 ||
        input.header.dwType != RIM_TYPEMOUSE) {
        return;
    }
    const RAWMOUSE *mouse = &input.data.mouse;
    tw_device_event motion = {TW_DEVICE_MOTION, .x = (float)mouse->lLastX, .y = (float)mouse->lLastY};
    if ((mouse->usFlags & MOUSE_MOVE_ABSOLUTE) != 0) {
        const bool all = (mouse->usFlags & MOUSE_VIRTUAL_DESKTOP) != 0;
        const float x = motion.x * (float)GetSystemMetrics(all ? SM_CXVIRTUALSCREEN : SM_CXSCREEN) / 65535;
        const float y = motion.y * (float)GetSystemMetrics(all ? SM_CYVIRTUALSCREEN : SM_CYSCREEN) / 65535;
        motion.x = capture->has_place ? x - capture->x : 0;
        motion.y = capture->has_place ? y - capture->y : 0;
        capture->has_place = true;
        capture->x = x;
        capture->y = y;
    }
    if (motion.x != 0 || motion.y != 0) {
        tw_win32_window_push(window, motion);
    }
}

bool tw_win32_handle_cursor(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam) {
    tw_win32_capture *capture = &window->capture;
    switch (message) {
    case WM_SETCURSOR:
        if (LOWORD(lparam) == HTCLIENT) {
            show_cursor(window);
        }
        return LOWORD(lparam) == HTCLIENT;
    case TW_MESSAGE_CURSOR:
        change_cursor(window, (tw_cursor_shape)wparam, (HCURSOR)lparam);
        return true;
    case TW_MESSAGE_CAPTURE:
        capture->wanted = wparam != 0;
        break;
    case WM_DESTROY:
        capture->wanted = false;
        change_cursor(window, TW_CURSOR_ARROW, NULL);
        break;
    case WM_INPUT:
        handle_motion(window, (HRAWINPUT)lparam);
        break;
    case WM_SETFOCUS:
    case WM_KILLFOCUS:
        window->focused = message == WM_SETFOCUS;
        break;
    case WM_MOUSEACTIVATE:
        /* Wine sends this whenever the window is activated. The buttons may be swapped. */
        capture->frame_in_use = LOWORD(lparam) != HTCLIENT &&
                                (GetAsyncKeyState(VK_LBUTTON) < 0 || GetAsyncKeyState(VK_RBUTTON) < 0);
        break;
    case WM_ENTERSIZEMOVE:
    case WM_ENTERMENULOOP:
        capture->frame_in_use = true;
        break;
    case WM_EXITSIZEMOVE:
    case WM_EXITMENULOOP:
    case WM_MOUSEMOVE:
    case WM_KEYDOWN:
        capture->frame_in_use = false;
        break;
    case WM_WINDOWPOSCHANGED:
    case WM_DISPLAYCHANGE:
        if (capture->held) {
            confine(window->handle);
        }
        break;
    default:
        return false;
    }
    update_capture(window);
    return false;
}

/* NOLINTEND(performance-no-int-to-ptr) */

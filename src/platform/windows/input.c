#include "platform/windows/window.h"

#include <windowsx.h>

static void set_button(tw_win32_window *window, int control, bool down) {
    if (control != TW_CONTROL_NONE && window->held[control] != down) {
        window->held[control] = down;
        tw_win32_window_push(
            window,
            (tw_device_event){.kind = TW_DEVICE_BUTTON, .control = (tw_control)control, .down = down});
    }
}

static void release_from(tw_win32_window *window, int first) {
    for (int control = first; control < TW_COUNT(window->held); control++) {
        set_button(window, control, false);
    }
}

/* AltGr arrives as a left Ctrl that nobody pressed and then a right Alt, with one time stamp. */
static bool is_start_of_alt_gr(const tw_win32_window *window) {
    MSG next;
    return PeekMessageW(&next, window->handle, WM_KEYFIRST, WM_KEYLAST, PM_NOREMOVE) &&
           next.wParam == VK_MENU && (HIWORD(next.lParam) & KF_EXTENDED) != 0 &&
           next.time == (DWORD)GetMessageTime();
}

static bool handle_key(tw_win32_window *window, WPARAM virtual_key, LPARAM details) {
    tw_control key = tw_win32_key(virtual_key, details);
    bool down = (HIWORD(details) & KF_UP) == 0;
    /* The first is a key that an input method has used. The second only carries a character. */
    if ((down && virtual_key == VK_PROCESSKEY) || virtual_key == VK_PACKET) {
        return false;
    }
    bool repeat = down && (HIWORD(details) & KF_REPEAT) != 0;
    bool alt_enter = (key == TW_KEY_ENTER || key == TW_KEY_KP_ENTER) && (HIWORD(details) & KF_ALTDOWN) != 0;
    if (down && (key == TW_KEY_F11 || alt_enter)) {
        if (!repeat) {
            tw_win32_window_set_fullscreen(window, !window->info.fullscreen);
        }
        return true;
    }
    if (down && key == TW_KEY_LEFT_CTRL && is_start_of_alt_gr(window)) {
        return true;
    }
    if (key == TW_KEY_PRINT_SCREEN && !down) {
        /* Windows keeps the press to itself. */
        set_button(window, key, true);
    }
    /* Enter that is still held after Alt+Enter, or a key held from another window, is no new press. */
    if (!repeat || virtual_key == VK_SHIFT) {
        set_button(window, key, down);
    }
    if (down) {
        tw_win32_edit(window, virtual_key);
    }
    if (virtual_key == VK_SHIFT && !down && GetKeyState(VK_SHIFT) >= 0) {
        /* When both are held, only the last to be released is reported. */
        set_button(window, TW_KEY_LEFT_SHIFT, false);
        set_button(window, TW_KEY_RIGHT_SHIFT, false);
    }
    return false;
}

static void handle_character(tw_win32_window *window, WCHAR unit) {
    uint32_t codepoint = unit;
    WCHAR high = window->high_surrogate;
    window->high_surrogate = IS_HIGH_SURROGATE(unit) ? unit : 0;
    if (IS_SURROGATE_PAIR(high, unit)) {
        codepoint = 0x10000U + ((high & 0x3FFU) << 10) + (unit & 0x3FFU);
    } else if (IS_HIGH_SURROGATE(unit) || IS_LOW_SURROGATE(unit)) {
        return;
    }
    if (tw_events_is_text(codepoint)) {
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_TEXT, .codepoint = codepoint});
    }
}

static void handle_pointer(tw_win32_window *window, LPARAM position) {
    if (!window->has_pointer) {
        /* Each request gives one WM_MOUSELEAVE. */
        window->has_pointer = TrackMouseEvent(&(TRACKMOUSEEVENT){sizeof(TRACKMOUSEEVENT), TME_LEAVE,
                                                                 window->handle, 0}) != FALSE;
    }
    if (!window->capture.held) {
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_POINTER,
                                                       .x = (float)GET_X_LPARAM(position),
                                                       .y = (float)GET_Y_LPARAM(position)});
    }
}

/* The mouse is captured while a button is down, so that a release outside the window is seen. */
static void handle_click(tw_win32_window *window, tw_control button, bool down, WPARAM state) {
    if (down) {
        tw_win32_settle_composition(window, true);
    }
    set_button(window, button, down);
    if (down) {
        SetCapture(window->handle);
    } else if ((state & (MK_LBUTTON | MK_RBUTTON | MK_MBUTTON | MK_XBUTTON1 | MK_XBUTTON2)) == 0) {
        ReleaseCapture();
    }
}

static void handle_wheel(tw_win32_window *window, bool sideways, WPARAM state) {
    float notches = (float)GET_WHEEL_DELTA_WPARAM(state) / WHEEL_DELTA;
    tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_WHEEL,
                                                   .x = sideways ? notches : 0,
                                                   .y = sideways ? 0 : -notches});
}

static bool handle_mouse(tw_win32_window *window, UINT message, WPARAM state, LPARAM position) {
    switch (message) {
    case WM_MOUSEMOVE:
        handle_pointer(window, position);
        return true;
    case WM_MOUSELEAVE:
        window->has_pointer = false;
        if (!window->capture.held && !tw_fingers_any(&window->fingers)) {
            tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_POINTER_LEFT});
        }
        return true;
    case WM_LBUTTONDOWN:
    case WM_LBUTTONUP:
        handle_click(window, TW_MOUSE_LEFT, message == WM_LBUTTONDOWN, state);
        return true;
    case WM_RBUTTONDOWN:
    case WM_RBUTTONUP:
        handle_click(window, TW_MOUSE_RIGHT, message == WM_RBUTTONDOWN, state);
        return true;
    case WM_MBUTTONDOWN:
    case WM_MBUTTONUP:
        handle_click(window, TW_MOUSE_MIDDLE, message == WM_MBUTTONDOWN, state);
        return true;
    case WM_XBUTTONDOWN:
    case WM_XBUTTONUP:
        handle_click(window, GET_XBUTTON_WPARAM(state) == XBUTTON1 ? TW_MOUSE_BACK : TW_MOUSE_FORWARD,
                     message == WM_XBUTTONDOWN, state);
        return true;
    case WM_MOUSEWHEEL:
    case WM_MOUSEHWHEEL:
        handle_wheel(window, message == WM_MOUSEHWHEEL, state);
        return true;
    default:
        return false;
    }
}

/* Windows imitates a mouse for what is left to it, which is how a pen comes. */
static bool handle_touch(tw_win32_window *window, tw_finger_change change, WPARAM details, LPARAM position) {
    POINTER_INPUT_TYPE type = PT_POINTER;
    const UINT32 id = GET_POINTERID_WPARAM(details);
    const bool is_finger = GetPointerType(id, &type) && type == PT_TOUCH;
    if (change == TW_FINGER_LANDED && !is_finger) {
        return false;
    }
    if (change == TW_FINGER_LANDED) {
        tw_win32_settle_composition(window, true);
    } else if (IS_POINTER_CANCELED_WPARAM(details)) {
        change = TW_FINGER_CANCELLED;
    }
    POINT place = {GET_X_LPARAM(position), GET_Y_LPARAM(position)};
    ScreenToClient(window->handle, &place);
    const bool known = tw_fingers_report(&window->fingers, id, change, (float)place.x, (float)place.y,
                                         tw_win32_window_lock(window));
    tw_win32_window_unlock(window);
    /* The player may have put it away. */
    if (known && change == TW_FINGER_LIFTED && tw_entry_holds(&window->shown_entry, place.x, place.y)) {
        tw_win32_show_screen_keyboard(window, true);
    }
    return known || is_finger;
}

/* Windows marks the mouse messages that it makes from a finger. */
static bool is_imitation(UINT message) {
    const uint32_t from_touch = 0xFF515780;
    return message >= WM_MOUSEFIRST && message <= WM_MOUSELAST &&
           ((uint32_t)GetMessageExtraInfo() & 0xFFFFFF80) == from_touch;
}

bool tw_win32_handle_input(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam) {
    switch (message) {
    case WM_KEYDOWN:
    case WM_KEYUP:
    case WM_SYSKEYDOWN:
    case WM_SYSKEYUP:
        return handle_key(window, wparam, lparam);
    case WM_CHAR:
        handle_character(window, (WCHAR)wparam);
        return true;
    case WM_POINTERDOWN:
        return handle_touch(window, TW_FINGER_LANDED, wparam, lparam);
    case WM_POINTERUPDATE:
        return handle_touch(window, TW_FINGER_MOVED, wparam, lparam);
    case WM_POINTERUP:
        return handle_touch(window, TW_FINGER_LIFTED, wparam, lparam);
    case WM_POINTERCAPTURECHANGED:
        return handle_touch(window, TW_FINGER_CANCELLED, wparam, 0);
    case WM_SETFOCUS:
        tw_win32_update_entry(window);
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_FOCUS, .down = true});
        return true;
    case WM_KILLFOCUS:
        /* The releases will go to another window. */
        release_from(window, TW_KEY_A);
        tw_win32_settle_composition(window, true);
        tw_win32_update_entry(window);
        tw_win32_window_push(window, (tw_device_event){.kind = TW_DEVICE_FOCUS});
        return true;
    case WM_CAPTURECHANGED:
        if (GetCapture() != window->handle) {
            release_from(window, TW_MOUSE_LEFT);
        }
        return true;
    default:
        return is_imitation(message) || handle_mouse(window, message, wparam, lparam);
    }
}

/* The game's window, on a thread of its own. Windows holds a window's thread inside a loop of its own for as
 * long as the player drags, sizes or opens a menu; with the game on another thread, no frame is lost to that.
 */
#ifndef TW_PLATFORM_WINDOWS_WINDOW_H
#define TW_PLATFORM_WINDOWS_WINDOW_H

#include "platform/events.h"
#include "platform/windows/win32.h"

typedef struct tw_win32_window {
    /* Fixed while it is open. */
    tw_window_desc desc;
    tw_thread *thread;
    tw_semaphore *opened;
    HWND handle;
    DWORD failure;

    /* Shared between the threads. */
    SRWLOCK lock;
    tw_event_queue events;
    tw_window_info info;
    LONG session_is_ending; /* Interlocked. */
    LONG64 awake_until;     /* Interlocked. The screen saver is refused until this time of tw_os_now. */

    /* The window thread's alone. */
    HMONITOR monitor;
    WINDOWPLACEMENT before_fullscreen;
    bool held[TW_MOUSE_FORWARD + 1];
    WCHAR high_surrogate;
    tw_cursor_shape cursor;
    bool minimised, closing, has_pointer;
} tw_win32_window;

bool tw_win32_window_open(tw_win32_window *window, const tw_window_desc *desc, tw_error *error);
/* Leaves it zeroed, as it must be before it is opened. */
void tw_win32_window_close(tw_win32_window *window);
tw_window_info tw_win32_window_info(tw_win32_window *window);
void tw_win32_window_set_fullscreen(tw_win32_window *window, bool fullscreen);
void tw_win32_window_set_cursor(tw_win32_window *window, tw_cursor_shape shape);
bool tw_win32_window_take(tw_win32_window *window, tw_device_event *event);
void tw_win32_window_push(tw_win32_window *window, tw_device_event event);
void tw_win32_window_publish(tw_win32_window *window, tw_window_info info);

/* placement.c; all but the first are for the window's thread. */
void tw_win32_become_dpi_aware(void);
void tw_win32_fit_to_monitor(const tw_win32_window *window);
void tw_win32_read_refresh_rate(tw_win32_window *window);
void tw_win32_switch_fullscreen(tw_win32_window *window, bool fullscreen);
/* Corrects a move or a resize that is about to happen, so that a fullscreen window still covers a monitor. */
void tw_win32_keep_cover(const tw_win32_window *window, WINDOWPOS *next);
/* After a change of scale, for which Windows suggests a place, or of mode. */
void tw_win32_follow_display(tw_win32_window *window, const RECT *suggested);

/* For the window's thread: turns a keyboard, mouse or focus message into events. False if Windows should
 * handle it too. */
bool tw_win32_handle_input(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam);

/* The key that a WM_KEYDOWN or WM_KEYUP is about, by its position. */
tw_control tw_win32_key(WPARAM virtual_key, LPARAM details);

#endif

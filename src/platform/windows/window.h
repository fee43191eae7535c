/* The game's window, on a thread of its own. Windows holds a window's thread inside a loop of its own for as
 * long as the player drags, sizes or opens a menu; with the game on another thread, no frame is lost to that.
 */
#ifndef TW_PLATFORM_WINDOWS_WINDOW_H
#define TW_PLATFORM_WINDOWS_WINDOW_H

#include "platform/entry.h"
#include "platform/fingers.h"
#include "platform/windows/win32.h"

/* What the game's thread asks of the window's. They are sent without waiting, and arrive in order. */
enum {
    TW_MESSAGE_FULLSCREEN = WM_APP,
    TW_MESSAGE_CLOSING,
    TW_MESSAGE_CURSOR,  /* A shape, or a picture's HCURSOR, which the window then owns. */
    TW_MESSAGE_CAPTURE, /* Whether it is wanted. */
    TW_MESSAGE_ENTRY,   /* `entry` has changed. */
    TW_MESSAGE_COPY     /* Global memory for the clipboard. */
};

typedef struct tw_win32_capture {
    bool wanted, held;
    bool frame_in_use; /* The player is at the title bar or the menu, and needs the mouse for that. */
    POINT taken_at;
    /* A remote desktop or a pen tells places, and not motion. */
    bool has_place;
    float x, y;
} tw_win32_capture;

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
    tw_entry entry;
    LONG session_is_ending; /* Interlocked. */
    LONG64 awake_until;     /* Interlocked. The screen saver is refused until this time of tw_os_now. */

    /* The window thread's alone. */
    HMONITOR monitor;
    WINDOWPLACEMENT before_fullscreen;
    bool held[TW_MOUSE_FORWARD + 1];
    WCHAR high_surrogate;
    tw_cursor_shape cursor;
    HCURSOR cursor_picture;
    bool minimised, closing, has_pointer, focused;
    tw_win32_capture capture;
    tw_fingers fingers;
    tw_entry shown_entry; /* As the system was last told, with no selection. */
    tw_preedit preedit;
    bool settling; /* What the input method says now is about a composition that we have ended. */
    bool has_com;
} tw_win32_window;

bool tw_win32_window_open(tw_win32_window *window, const tw_window_desc *desc, tw_error *error);
/* Leaves it zeroed, as it must be before it is opened. */
void tw_win32_window_close(tw_win32_window *window);
tw_window_info tw_win32_window_info(tw_win32_window *window);
void tw_win32_window_set_fullscreen(tw_win32_window *window, bool fullscreen);
/* False if there is no window. */
bool tw_win32_window_ask(const tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam);
/* For pushing to the queue and using `entry`. Call nothing of the system that may wait while it is held. */
tw_event_queue *tw_win32_window_lock(tw_win32_window *window);
void tw_win32_window_unlock(tw_win32_window *window);
bool tw_win32_window_take(tw_win32_window *window, tw_device_event *event);
void tw_win32_window_push(tw_win32_window *window, tw_device_event event);
void tw_win32_window_publish(tw_win32_window *window, tw_window_info info);

/* placement.c; all but the first are for the window's thread. */
void tw_win32_become_dpi_aware(void);
void tw_win32_fit_to_monitor(const tw_win32_window *window);
void tw_win32_read_monitor(tw_win32_window *window);
void tw_win32_switch_fullscreen(tw_win32_window *window, bool fullscreen);
/* Corrects a move or a resize that is about to happen, so that a fullscreen window still covers a monitor. */
void tw_win32_keep_cover(const tw_win32_window *window, WINDOWPOS *next);
/* After a change of scale, for which Windows suggests a place, or of mode. */
void tw_win32_follow_display(tw_win32_window *window, const RECT *suggested);

/* For the window's thread: turns a keyboard, mouse or focus message into events. False if Windows should
 * handle it too. */
bool tw_win32_handle_input(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam);

/* cursor.c; all but the first are for the window's thread. */
void tw_win32_set_cursor_picture(tw_win32_window *window, const tw_bitmap *picture, int hot_x, int hot_y);
/* Sees every message, and returns true for one that needs nothing more. */
bool tw_win32_handle_cursor(tw_win32_window *window, UINT message, WPARAM wparam, LPARAM lparam);

/* text_entry.c, likewise. */
void tw_win32_set_text_entry(tw_win32_window *window, const tw_window_entry *entry);
/* Brings the input method and the keyboard on screen into line with the entry and the focus. */
void tw_win32_update_entry(tw_win32_window *window);
bool tw_win32_handle_input_method(tw_win32_window *window, UINT message, LPARAM lparam);
/* For a press or a repeat. */
void tw_win32_edit(tw_win32_window *window, WPARAM virtual_key);
/* Ends any composition, and with `commit` types it. */
void tw_win32_settle_composition(tw_win32_window *window, bool commit);

/* screen_keyboard.c, for the window's thread. Windows shows it only where there is no other keyboard. */
void tw_win32_show_screen_keyboard(tw_win32_window *window, bool show);

/* clipboard.c; all but the first are for the window's thread. */
/* Text as the clipboard wants it. NULL, with a warning, if it can't be made. */
HGLOBAL tw_win32_clipboard_text(const char *text);
/* Takes over `text`, which may be NULL. */
bool tw_win32_copy(const tw_win32_window *window, HGLOBAL text);
void tw_win32_paste(tw_win32_window *window);

/* shell.c */
/* For the window's thread: answers WM_DROPFILES. */
void tw_win32_take_drop(tw_win32_window *window, WPARAM drop);
/* `opener` is the thread of the last link, or NULL, and becomes this one's. */
bool tw_win32_open_link(HANDLE *opener, const char *url, tw_error *error);
/* Gives that thread a moment, so that a link which is opened as the game ends is not lost. */
void tw_win32_finish_links(HANDLE opener);

/* The key that a WM_KEYDOWN or WM_KEYUP is about, by its position. */
tw_control tw_win32_key(WPARAM virtual_key, LPARAM details);

#endif

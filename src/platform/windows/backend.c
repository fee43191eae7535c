#include <tickwell/memory.h>

#include "platform/language_list.h"
#include "platform/windows/pads.h"
#include "platform/windows/picture.h"
#include "platform/windows/window.h"
#include "platform/windows/xaudio.h"

typedef struct windows_backend {
    tw_backend base;
    tw_win32_window window;
    /* As it was at the last poll. The window's own thread may change it at any time, and a frame needs one
     * size. */
    tw_window_info info;
    HDC target;
    tw_wgl gl;
    tw_dib dib;
    tw_xaudio *speaker;
    tw_xinput xinput;
    HANDLE link_opener;
    tw_language_list languages;
} windows_backend;

static windows_backend *self_of(tw_backend *backend) {
    return (windows_backend *)backend;
}

static void close_window(tw_backend *backend) {
    windows_backend *self = self_of(backend);
    tw_dib_close(&self->dib);
    tw_wgl_close(&self->gl);
    /* The device context is the window's own, and goes with it. */
    self->target = NULL;
    tw_win32_window_close(&self->window);
    self->info = (tw_window_info){0};
}

static bool open_window(tw_backend *backend, const tw_window_desc *desc, tw_error *error) {
    windows_backend *self = self_of(backend);
    if (!tw_win32_window_open(&self->window, desc, error)) {
        return false;
    }
    self->info = tw_win32_window_info(&self->window);
    self->target = GetDC(self->window.handle);
    if (desc->gl && !tw_wgl_open(&self->gl, self->target, desc->vsync, error)) {
        close_window(backend);
        return false;
    }
    return true;
}

static tw_window_info window_info(tw_backend *backend) {
    tw_window_info info = self_of(backend)->info;
    info.paced = self_of(backend)->gl.paced;
    return info;
}

static tw_native_window native_window(tw_backend *backend) {
    return (tw_native_window){TW_NATIVE_WIN32, .handle = self_of(backend)->window.handle};
}

static void set_cursor(tw_backend *backend, tw_cursor_shape shape) {
    tw_win32_window_ask(&self_of(backend)->window, TW_MESSAGE_CURSOR, shape, 0);
}

static void set_cursor_picture(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y) {
    tw_win32_set_cursor_picture(&self_of(backend)->window, picture, hot_x, hot_y);
}

static void capture_mouse(tw_backend *backend, bool wanted) {
    tw_win32_window_ask(&self_of(backend)->window, TW_MESSAGE_CAPTURE, wanted, 0);
}

static void set_text_entry(tw_backend *backend, const tw_window_entry *entry) {
    tw_win32_set_text_entry(&self_of(backend)->window, entry);
}

static void copy_text(tw_backend *backend, const char *text) {
    HGLOBAL memory = tw_win32_clipboard_text(text);
    if (memory != NULL &&
        !tw_win32_window_ask(&self_of(backend)->window, TW_MESSAGE_COPY, 0, (LPARAM)memory)) {
        GlobalFree(memory);
    }
}

static bool open_link(tw_backend *backend, const char *url, tw_error *error) {
    return tw_win32_open_link(&self_of(backend)->link_opener, url, error);
}

static const char *languages(tw_backend *backend) {
    tw_language_list *list = &self_of(backend)->languages;
    WCHAR names[1024];
    ULONG size = TW_COUNT(names);
    if (GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &(ULONG){0}, names, &size)) {
        for (const WCHAR *name = names; *name != L'\0'; name += lstrlenW(name) + 1) {
            char tag[LOCALE_NAME_MAX_LENGTH];
            tw_language_list_add(list, tw_win32_narrow(name, tag, sizeof tag) ? tag : "");
        }
    }
    return list->tags;
}

static void set_fullscreen(tw_backend *backend, bool fullscreen) {
    windows_backend *self = self_of(backend);
    tw_win32_window_set_fullscreen(&self->window, fullscreen);
    self->info = tw_win32_window_info(&self->window);
}

static bool take_event(tw_backend *backend, tw_device_event *event) {
    windows_backend *self = self_of(backend);
    bool taken = tw_win32_window_take(&self->window, event);
    self->info = tw_win32_window_info(&self->window);
    if (taken) {
        return true;
    }
    taken = tw_xinput_take(&self->xinput, event);
    /* Windows does not see pads, so it would switch the screen off under a player who uses nothing else.
     * The first call does not stop the screen saver, which the window refuses. */
    if (taken) {
        SetThreadExecutionState(ES_DISPLAY_REQUIRED);
        InterlockedExchange64(&self->window.awake_until,
                              (LONG64)tw_os_now() + TW_PAD_AWAKE_SECONDS * INT64_C(1000000000));
    }
    return taken;
}

/* Graphics drivers and overlays make hidden windows on the thread that draws. Unserved, as while nothing is
 * presented, they would hold up any program that sends a message to every window. */
static bool begin_frame(tw_backend *backend) {
    MSG message;
    while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
        DispatchMessageW(&message);
    }
    return InterlockedOr(&self_of(backend)->window.session_is_ending, 0) == 0;
}

static tw_gl_function gl_function(tw_backend *backend, const char *name) {
    (void)backend;
    return tw_wgl_function(name);
}

static void present_gl(tw_backend *backend) {
    SwapBuffers(self_of(backend)->target);
}

static bool lock_pixels(tw_backend *backend, tw_surface *surface, tw_error *error) {
    windows_backend *self = self_of(backend);
    tw_window_info info = window_info(backend);
    bool locked = tw_dib_lock(&self->dib, info.width, info.height, error);
    *surface = self->dib.surface;
    return locked;
}

static void present_pixels(tw_backend *backend) {
    tw_dib_present(&self_of(backend)->dib, self_of(backend)->target);
}

static bool open_audio(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error) {
    self_of(backend)->speaker = tw_xaudio_open(callback, user, error);
    return self_of(backend)->speaker != NULL;
}

static void close_audio(tw_backend *backend) {
    tw_xaudio_close(self_of(backend)->speaker);
    self_of(backend)->speaker = NULL;
}

static void rumble(tw_backend *backend, int pad, float heavy, float light, float seconds) {
    uint64_t duration = (uint64_t)(tw_rumble_seconds(seconds, 3600) * 1e9);
    tw_xinput_rumble(&self_of(backend)->xinput, pad, heavy, light, tw_os_now() + duration);
}

static void show_error(tw_backend *backend, const char *title, const char *message) {
    WCHAR wide_title[256];
    WCHAR wide_message[2048];
    tw_win32_widen_loosely(title, wide_title, TW_COUNT(wide_title));
    tw_win32_widen_loosely(message, wide_message, TW_COUNT(wide_message));
    MessageBoxW(self_of(backend)->window.handle, wide_message, wide_title,
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

static void destroy(tw_backend *backend) {
    close_audio(backend);
    close_window(backend);
    tw_xinput_close(&self_of(backend)->xinput);
    tw_win32_finish_links(self_of(backend)->link_opener);
    tw_free(backend, sizeof(windows_backend));
}

tw_backend *tw_backend_create_native(tw_error *error) {
    windows_backend *self = tw_alloc(sizeof *self);
    if (self == NULL) {
        tw_fail(error, "there is no memory for the window");
        return NULL;
    }
    self->base = (tw_backend){.name = "windows",
                              .destroy = destroy,
                              .open_window = open_window,
                              .close_window = close_window,
                              .window_info = window_info,
                              .native_window = native_window,
                              .set_fullscreen = set_fullscreen,
                              .set_cursor = set_cursor,
                              .set_cursor_picture = set_cursor_picture,
                              .capture_mouse = capture_mouse,
                              .set_text_entry = set_text_entry,
                              .copy_text = copy_text,
                              .open_link = open_link,
                              .languages = languages,
                              .poll = take_event,
                              .run = tw_backend_run,
                              .begin_frame = begin_frame,
                              .gl_function = gl_function,
                              .present_gl = present_gl,
                              .lock_pixels = lock_pixels,
                              .present_pixels = present_pixels,
                              .open_audio = open_audio,
                              .close_audio = close_audio,
                              .rumble = rumble,
                              .show_error = show_error};
    if (tw_xinput_load(&self->xinput)) {
        tw_xinput_start(&self->xinput);
    }
    return &self->base;
}

/* Everything that the engine asks of a window system, a sound device and gamepads. Each back end fills one
 * tw_backend; os.h has the clock, threads and files, which need no device. Calls come from the main thread.
 */
#ifndef TW_PLATFORM_PLATFORM_H
#define TW_PLATFORM_PLATFORM_H

#include <tickwell/bitmap.h>
#include <tickwell/device.h>

typedef struct tw_window_desc {
    const char *title;
    int width, height; /* The canvas. The window opens at a multiple of it that suits the screen. */
    int window_width, window_height; /* Unless this is not zero. */
    bool gl;                         /* A GL 3.3 core or WebGL 2 context; otherwise present_pixels is used. */
    bool fullscreen, vsync, hide_cursor;
    bool pixel_perfect; /* The canvas is shown at a whole multiple of its size. */
    bool widens;        /* The picture fills the window, with no bars. */
    bool refuses_drops; /* The program takes no dropped files. */
    bool depth;         /* The GL context has a depth and a stencil buffer. */
    int tile,
        tiles; /* With more than one, the screen is shared among that many windows, and this is which. */
} tw_window_desc;

typedef struct tw_window_info {
    int width, height;  /* In pixels. */
    float refresh_rate; /* In hertz; zero if unknown. */
    bool fullscreen;
    bool paced;         /* Presenting, or the loop itself, is meant to wait for the display. */
    uint32_t exposures; /* Goes up when the system has lost what was shown, and wants it again. */
    struct {
        int left, top, right, bottom;
    } unsafe;      /* Pixels at each edge that a notch or a rounded corner may hide. */
    float density; /* Pixels for each 96th of an inch, or a phone's CSS pixel; zero if unknown. */
} tw_window_info;

/* An open text field. */
typedef struct tw_window_entry {
    tw_area field, caret;  /* In the window's pixels. */
    const char *selection; /* What copying or cutting takes; empty if nothing. */
    tw_keyboard_kind keyboard;
} tw_window_entry;

/* Opaque pixels for the software renderer: 0xXXRRGGBB words, rows from the top. */
typedef struct tw_surface {
    uint32_t *pixels;
    int width, height;
    int stride; /* In pixels. */
} tw_surface;

#define TW_AUDIO_RATE 48000

/* Writes `frames` interleaved stereo frames at TW_AUDIO_RATE. It may be called on another thread. */
typedef void tw_audio_callback(void *user, float *samples, int frames);

typedef struct tw_loop_callbacks {
    bool (*frame)(void *user); /* Returns false to end the loop. */
    int (*finish)(void *user); /* Called once after that; returns the exit status. */
    void *user;
} tw_loop_callbacks;

typedef struct tw_translator {
    const char *language;
    bool right_to_left;
    /* Returns plain text, which need last only until the next call. */
    const char *(*translate)(void *user, const char *key);
    void *user;
} tw_translator;

typedef struct tw_backend tw_backend;

/* A back end's own struct starts with one of these. */
struct tw_backend {
    const char *name;
    /* If set, and the player named no other file, the app records to this one, and leaves it a whole
     * recording after every frame, so that the back end can hand out a copy at any moment. */
    const char *recording_path;
    /* `run` waits for the display between frames, and a frame must never sleep, as in a browser. */
    bool paces_loop;
    /* Closes whatever is still open. */
    void (*destroy)(tw_backend *backend);

    /* After a failure, as when there is no GL, or after close_window, it can be called again. */
    bool (*open_window)(tw_backend *backend, const tw_window_desc *desc, tw_error *error);
    void (*close_window)(tw_backend *backend);
    tw_window_info (*window_info)(tw_backend *backend);
    /* NULL in a back end that has none. */
    tw_native_window (*native_window)(tw_backend *backend);
    /* Back ends toggle fullscreen on F11 and Alt+Enter themselves, and send no event for those presses: a
     * browser allows it only inside its input handler. */
    void (*set_fullscreen)(tw_backend *backend, bool fullscreen);
    /* NULL in a back end that shows none. */
    void (*set_cursor)(tw_backend *backend, tw_cursor_shape shape);
    /* The next six are NULL in a back end that has no window. This one copies the picture, which is in the
     * window's pixels, and shows it until the next set_cursor. */
    void (*set_cursor_picture)(tw_backend *backend, const tw_bitmap *picture, int hot_x, int hot_y);
    /* A wish, which holds whenever the system allows it: with the focus, and in a browser after a click. */
    void (*capture_mouse)(tw_backend *backend, bool wanted);
    /* Copies `entry`; NULL ends it. A key that an input method uses gives no other event. */
    void (*set_text_entry)(tw_backend *backend, const tw_window_entry *entry);
    void (*copy_text)(tw_backend *backend, const char *text);
    /* The caller has checked that it is an http, https or mailto address. It does not wait. */
    bool (*open_link)(tw_backend *backend, const char *url, tw_error *error);
    /* The user's, best first, as tags with commas between them: "pt-BR,en". Needs no open window. */
    const char *(*languages)(tw_backend *backend);

    /* Takes the next event; false if there is none. It never waits. */
    bool (*poll)(tw_backend *backend, tw_device_event *event);
    /* Owns the loop, because the web must. Returns what `finish` does; on the web
     * it returns 0 at once and the callbacks run later, so nothing that they use may be on the stack. */
    int (*run)(tw_backend *backend, tw_loop_callbacks loop);
    /* Does for own_loop.h what `run` does before each frame, if that is anything. False if the frame must be
     * the last. */
    bool (*begin_frame)(tw_backend *backend);

    tw_gl_function (*gl_function)(tw_backend *backend, const char *name);
    void (*present_gl)(tw_backend *backend);
    /* The window's pixels, valid until present_pixels, with unspecified contents. */
    bool (*lock_pixels)(tw_backend *backend, tw_surface *surface, tw_error *error);
    void (*present_pixels)(tw_backend *backend);

    /* On failure the game runs silent. A back end that can wait for a device only warns if there is none yet.
     * The callback is not running, and never will, after close_audio. */
    bool (*open_audio)(tw_backend *backend, tw_audio_callback *callback, void *user, tw_error *error);
    void (*close_audio)(tw_backend *backend);
    /* While nobody is playing, sound may come later if that costs less. NULL in a back end that gains
     * nothing. */
    void (*rest_audio)(tw_backend *backend, bool resting);

    void (*rumble)(tw_backend *backend, int pad, float heavy, float light, float seconds);

    /* Where the player's files are stored some time after they are written, as in a browser: whether that has
     * failed for any of them, and why. NULL elsewhere. */
    bool (*storage_failed)(tw_backend *backend, tw_error *why);

    /* Where copies of a game can't take turns, as with a browser's tabs: whether, since the last call,
     * another copy has written the save without having seen this one's. NULL elsewhere. */
    bool (*save_was_overtaken)(tw_backend *backend);

    /* Where a page with words of its own is round the game: shows those in this language. NULL elsewhere. */
    void (*translate_page)(tw_backend *backend, const tw_translator *translator);

    /* Hands the user a file, where one that is written would be out of their reach. NULL elsewhere. */
    void (*offer_file)(tw_backend *backend, const char *name, const uint8_t *bytes, size_t size);

    /* Shows the player why the game can't go on, and waits until it is dismissed. Needs no open window. */
    void (*show_error)(tw_backend *backend, const char *title, const char *message);
};

static inline tw_native_window tw_backend_native_window(tw_backend *backend) {
    return backend->native_window != NULL ? backend->native_window(backend) : (tw_native_window){0};
}

/* The back end that this build was made with. Fails if there is no display. */
tw_backend *tw_backend_create_native(tw_error *error);
/* No devices: a surface in memory, no events, no sound, and a loop that never waits. Its window has exactly
 * the size asked for. With `gl` it makes an offscreen context where the system can, whose default framebuffer
 * has that size. */
tw_backend *tw_backend_create_headless(tw_error *error);

#endif

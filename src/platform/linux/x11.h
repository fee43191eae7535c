/* The X11 half of the Linux back end, shared by the x11_*.c files. Once the connection is `lost` every call
 * is still safe, and draws nothing. */
#ifndef TW_PLATFORM_LINUX_X11_H
#define TW_PLATFORM_LINUX_X11_H

#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <X11/extensions/Xrandr.h>
#include <stdatomic.h>

#include "platform/events.h"
#include "platform/posix/library.h"

/* clang-format off */
#define TW_XLIB_FUNCTIONS(F)                                                                                  \
    F(XChangeProperty) F(XClearWindow) F(XCloseDisplay) F(XCloseIM) F(XCreateBitmapFromData)                  \
    F(XCreateColormap) F(XCreateGC) F(XCreateIC) F(XCreatePixmapCursor) F(XCreateSimpleWindow)                \
    F(XCreateWindow) F(XDefineCursor) F(XDestroyIC) F(XDestroyWindow) F(XDrawRectangle) F(XDrawString16)      \
    F(XFilterEvent) F(XFlush) F(XFree) F(XFreeColormap) F(XFreeCursor) F(XFreeFont) F(XFreeGC) F(XFreePixmap) \
    F(XGetWindowProperty) F(XInitImage) F(XInitThreads) F(XInternAtoms) F(XLoadQueryFont) F(XMapRaised)       \
    F(XMatchVisualInfo) F(XNextEvent) F(XOpenDisplay) F(XOpenIM) F(XPending) F(XPutImage)                     \
    F(XRefreshKeyboardMapping) F(XResetScreenSaver) F(XSelectInput) F(XSendEvent) F(XSetErrorHandler)         \
    F(XSetICFocus) F(XSetIOErrorHandler) F(XSetLocaleModifiers) F(XSetTransientForHint) F(XSetWMProtocols)    \
    F(XSupportsLocale) F(XSync) F(XTextWidth16) F(XTranslateCoordinates) F(XkbFreeKeyboard) F(XkbGetMap)      \
    F(XkbGetNames) F(XkbSetDetectableAutoRepeat) F(Xutf8LookupString) F(Xutf8SetWMProperties) F(XLookupString) \
    F(XCreateFontCursor) F(XKeysymToKeycode)
#define TW_XSHM_FUNCTIONS(F) F(XShmAttach) F(XShmDetach) F(XShmPutImage) F(XShmQueryExtension)
#define TW_XRANDR_FUNCTIONS(F)                                                                    \
    F(XRRFreeCrtcInfo) F(XRRFreeScreenResources) F(XRRGetCrtcInfo) F(XRRGetOutputPrimary)         \
    F(XRRGetScreenResourcesCurrent) F(XRRQueryExtension) F(XRRQueryVersion) F(XRRSelectInput)
#define TW_X11_ATOMS(A)                                                                          \
    A(UTF8_STRING) A(WM_DELETE_WINDOW) A(WM_PROTOCOLS) A(_NET_WM_NAME) A(_NET_WM_PID)            \
    A(_NET_WM_PING) A(_NET_WM_STATE) A(_NET_WM_STATE_FULLSCREEN) A(_NET_WM_STATE_HIDDEN)         \
    A(_NET_WM_WINDOW_TYPE) A(_NET_WM_WINDOW_TYPE_DIALOG) A(_NET_WM_ICON)
/* clang-format on */

#define TW_X11_ATOM_ENUM(name) TW_ATOM_##name,
typedef enum tw_x11_atom { TW_X11_ATOMS(TW_X11_ATOM_ENUM) TW_X11_ATOM_COUNT } tw_x11_atom;

#define TW_X11_KEYCODES 256

typedef struct tw_xlib {
    TW_XLIB_FUNCTIONS(TW_LIBRARY_FIELD)
} tw_xlib;

typedef struct tw_xshm {
    TW_XSHM_FUNCTIONS(TW_LIBRARY_FIELD)
} tw_xshm;

typedef struct tw_xrandr {
    TW_XRANDR_FUNCTIONS(TW_LIBRARY_FIELD)
} tw_xrandr;

typedef struct tw_x11_gl tw_x11_gl;

typedef struct tw_x11_pixels {
    XImage image; /* It has no data until the first lock. */
    XShmSegmentInfo segment;
    bool shared;
    bool being_read;
    GC context;
} tw_x11_pixels;

/* An ignored key is down, but the game was not told, or has been told that it is up. */
typedef enum tw_x11_key_state { TW_X11_KEY_UP, TW_X11_KEY_DOWN, TW_X11_KEY_IGNORED } tw_x11_key_state;

typedef struct tw_x11_window {
    Window id;
    XVisualInfo visual;
    Colormap colormap;
    XIC text_context;
    bool has_had_a_key;
    tw_x11_gl *gl;
    tw_x11_pixels pixels;
    tw_window_info info;
    bool focused, mapped, minimised, visible;
    bool moved;     /* So it may be on another monitor. */
    bool destroyed; /* By another program. */
    tw_x11_key_state keys[TW_X11_KEYCODES];
} tw_x11_window;

typedef struct tw_x11 {
    tw_xlib lib;
    tw_xshm shm;
    tw_xrandr randr;
    bool has_shm, has_randr;
    int randr_first_event;
    Display *display;
    int screen;
    Window root;
    atomic_bool lost;
    const atomic_bool *interrupted; /* By a signal that asks the process to end. */
    Atom atoms[TW_X11_ATOM_COUNT];
    XIM text_method;
    tw_control controls[TW_X11_KEYCODES];
    tw_x11_window window;
} tw_x11;

typedef struct tw_x11_monitor {
    int x, y, width, height;
    float refresh_rate;
} tw_x11_monitor;

/* x11_display.c */
bool tw_x11_connect(tw_x11 *x11, tw_error *error);
void tw_x11_disconnect(tw_x11 *x11);
/* Waits for the server, and tells whether it refused any request since the last call. */
bool tw_x11_refused(tw_x11 *x11);
/* The one that holds the middle of the window, or else the primary one. */
tw_x11_monitor tw_x11_find_monitor(tw_x11 *x11);

/* x11_window.c */
bool tw_x11_open_window(tw_x11 *x11, const tw_window_desc *desc, tw_error *error);
void tw_x11_close_window(tw_x11 *x11);
void tw_x11_set_fullscreen(tw_x11 *x11, bool fullscreen);
void tw_x11_set_cursor(tw_x11 *x11, tw_cursor_shape shape);
/* Tells the window manager the title and sizes of a window, and that it can be asked to close. */
void tw_x11_describe(tw_x11 *x11, Window id, const char *title, XSizeHints *sizes);
/* Answers a ping, and returns true for a request to close. */
bool tw_x11_handle_message(tw_x11 *x11, const XClientMessageEvent *message);

/* x11_events.c */
void tw_x11_pump(tw_x11 *x11, tw_event_queue *queue);

/* x11_keys.c */
void tw_x11_read_key_positions(tw_x11 *x11);
void tw_x11_handle_key(tw_x11 *x11, XEvent *event, tw_event_queue *queue);
/* Releases the keys whose bits are not set in `still_down`; with NULL, all of them. */
void tw_x11_release_keys(tw_x11 *x11, const char still_down[32], tw_event_queue *queue);

/* x11_text.c */
void tw_x11_type(tw_x11 *x11, XEvent *event, tw_event_queue *queue);

/* x11_gl.c: the visual is chosen before the window is made, and the context after. */
bool tw_x11_gl_choose_visual(tw_x11 *x11, bool depth, tw_error *error);
bool tw_x11_gl_create_context(tw_x11 *x11, bool vsync, tw_error *error);
void tw_x11_gl_close(tw_x11 *x11);
tw_gl_function tw_x11_gl_function(tw_x11 *x11, const char *name);
void tw_x11_gl_present(tw_x11 *x11);

/* x11_pixels.c */
bool tw_x11_pixels_lock(tw_x11 *x11, tw_surface *surface, tw_error *error);
void tw_x11_pixels_present(tw_x11 *x11);
void tw_x11_pixels_close(tw_x11 *x11);

/* x11_error_window.c */
void tw_x11_show_error(tw_x11 *x11, const char *title, const char *message);

#endif

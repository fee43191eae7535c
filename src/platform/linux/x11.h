/* The X11 half of the Linux back end, shared by the x11_*.c files. Once the connection is `lost` every call
 * is still safe, and draws nothing. */
#ifndef TW_PLATFORM_LINUX_X11_H
#define TW_PLATFORM_LINUX_X11_H

#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XInput2.h>
#include <X11/extensions/XShm.h>
#include <X11/extensions/Xrandr.h>
#include <stdatomic.h>

#include "platform/entry.h"
#include "platform/fingers.h"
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
    F(XCreateFontCursor) F(XKeysymToKeycode) F(XCheckIfEvent) F(XConvertSelection) F(XFreeEventData)          \
    F(XGetEventData) F(XGetIMValues) F(XGetSelectionOwner) F(XGrabPointer) F(XQueryExtension)                 \
    F(XQueryPointer) F(XResourceManagerString) F(XSetICValues) F(XSetIMValues) F(XSetSelectionOwner)          \
    F(XUngrabPointer) F(XUnsetICFocus) F(XVaCreateNestedList) F(XWarpPointer) F(Xutf8ResetIC)         \
    F(XDeleteProperty)
#define TW_XINPUT_FUNCTIONS(F) F(XIFreeDeviceInfo) F(XIQueryDevice) F(XIQueryVersion) F(XISelectEvents)
#define TW_XSHM_FUNCTIONS(F) F(XShmAttach) F(XShmDetach) F(XShmPutImage) F(XShmQueryExtension)
#define TW_XRANDR_FUNCTIONS(F)                                                                    \
    F(XRRFreeCrtcInfo) F(XRRFreeScreenResources) F(XRRGetCrtcInfo) F(XRRGetOutputPrimary)         \
    F(XRRGetScreenResourcesCurrent) F(XRRQueryExtension) F(XRRQueryVersion) F(XRRSelectInput)
#define TW_X11_ATOMS(A)                                                                          \
    A(UTF8_STRING) A(WM_DELETE_WINDOW) A(WM_PROTOCOLS) A(_NET_WM_NAME) A(_NET_WM_PID)            \
    A(_NET_WM_PING) A(_NET_WM_STATE) A(_NET_WM_STATE_FULLSCREEN) A(_NET_WM_STATE_HIDDEN)         \
    A(_NET_WM_WINDOW_TYPE) A(_NET_WM_WINDOW_TYPE_DIALOG) A(_NET_WM_ICON) A(CLIPBOARD) A(INCR)    \
    A(TARGETS) A(XdndActionCopy) A(XdndAware) A(XdndDrop) A(XdndEnter) A(XdndFinished)           \
    A(XdndPosition) A(XdndSelection) A(XdndStatus) A(XdndTypeList)
/* clang-format on */

#define TW_X11_ATOM_ENUM(name) TW_ATOM_##name,
typedef enum tw_x11_atom {
    TW_X11_ATOMS(TW_X11_ATOM_ENUM) TW_ATOM_URI_LIST,
    TW_ATOM_PLAIN_TEXT,
    TW_X11_ATOM_COUNT
} tw_x11_atom;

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

typedef struct tw_xinput2 {
    TW_XINPUT_FUNCTIONS(TW_LIBRARY_FIELD)
} tw_xinput2;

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

/* A selection that is on its way from its owner, in the window's property of the same name. */
typedef struct tw_x11_transfer {
    Atom selection; /* None unless one is awaited. */
    bool in_pieces, refused;
    tw_buffer bytes;
    size_t offered; /* Bytes, until it is refused. */
} tw_x11_transfer;

typedef struct tw_x11_clipboard {
    tw_buffer copied;
    tw_x11_transfer paste;
    uint64_t awaited_until;
} tw_x11_clipboard;

typedef struct tw_x11_drag {
    Window source;
    bool has_files;
    int x, y; /* On the screen. */
    tw_x11_transfer list;
} tw_x11_drag;

/* The desktop's input method, such as IBus. It hears of keys only while it is `active`. */
typedef struct tw_x11_method {
    XIM method;
    XIC context;
    bool active;
    bool shows_preedit;   /* In a window of its own, and tells us nothing of it. */
    uint32_t last_key_at; /* The server's time, of the last that it was shown. */
    tw_preedit preedit;
    tw_id settled; /* The text of a composition that we have ended, until the next key. */
} tw_x11_method;

typedef struct tw_x11_capture {
    bool wanted, held;
    int x, y; /* Where on the screen the pointer was taken. */
    int device;
    /* For a device that tells places and not motion, as a pen or a virtual machine's mouse does. */
    struct {
        double scale, last;
        bool absolute, known;
    } axes[2];
} tw_x11_capture;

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
    uint32_t released_at[TW_X11_KEYCODES]; /* The server's time, of releases that the method was shown. */
    tw_entry entry;
    tw_x11_method method;
    tw_x11_clipboard clipboard;
    tw_x11_drag drag;
    tw_x11_capture capture;
    tw_fingers fingers;
} tw_x11_window;

typedef struct tw_x11 {
    tw_xlib lib;
    tw_xshm shm;
    tw_xrandr randr;
    tw_xinput2 input;
    bool has_shm, has_randr;
    int input_opcode; /* Zero without XInput 2.2. */
    int randr_first_event;
    Display *display;
    int screen;
    Window root;
    atomic_bool lost;
    const atomic_bool *interrupted; /* By a signal that asks the process to end. */
    Atom atoms[TW_X11_ATOM_COUNT];
    XIM text_method;   /* Xlib's own, for dead keys. */
    void *utf8_locale; /* A locale_t, from when the desktop's method is first opened. */
    tw_control controls[TW_X11_KEYCODES];
    tw_x11_window window;
    tw_event_queue queue;
} tw_x11;

typedef struct tw_x11_monitor {
    int x, y, width, height;
    float refresh_rate;
} tw_x11_monitor;

typedef struct tw_x11_property {
    Atom type;
    int format;
    unsigned long count;
    unsigned char *bytes;
} tw_x11_property;

/* False if `limit` is zero. The server's clock wraps, and IBus gives no time to a key that it makes. */
static inline bool tw_x11_is_no_later(Time time, uint32_t limit) {
    const uint32_t ten_minutes = 600000;
    return limit != 0 && (time == CurrentTime || limit - (uint32_t)time < ten_minutes);
}

/* x11_display.c */
bool tw_x11_connect(tw_x11 *x11, tw_error *error);
void tw_x11_disconnect(tw_x11 *x11);
/* Waits for the server, and tells whether it refused any request since the last call. */
bool tw_x11_refused(tw_x11 *x11);
/* The one that holds the middle of the window, or else the primary one. */
tw_x11_monitor tw_x11_find_monitor(tw_x11 *x11);
/* The desktop's scale, or zero. */
float tw_x11_density(tw_x11 *x11);
/* Reads a little more than TW_MAX_CLIPBOARD at most. With `take`, one that is read whole is deleted. */
tw_x11_property tw_x11_read_property(tw_x11 *x11, Window id, Atom name, bool take);
void tw_x11_free_property(tw_x11 *x11, tw_x11_property *property);
/* Whether a property that is a list of atoms has that one. */
bool tw_x11_lists_atom(const tw_x11_property *property, Atom atom);

/* x11_window.c */
bool tw_x11_open_window(tw_x11 *x11, const tw_window_desc *desc, tw_error *error);
void tw_x11_close_window(tw_x11 *x11);
void tw_x11_set_fullscreen(tw_x11 *x11, bool fullscreen);
/* Tells the window manager the title and sizes of a window, and that it can be asked to close. */
void tw_x11_describe(tw_x11 *x11, Window id, const char *title, XSizeHints *sizes);
/* Answers a ping, and returns true for a request to close. */
bool tw_x11_handle_message(tw_x11 *x11, const XClientMessageEvent *message);

/* x11_events.c */
void tw_x11_pump(tw_x11 *x11);

/* x11_keys.c */
void tw_x11_read_key_positions(tw_x11 *x11);
/* `filtered` is what XFilterEvent said of it. */
void tw_x11_handle_key(tw_x11 *x11, XKeyEvent *event, bool filtered);
/* Releases the keys whose bits are not set in `still_down`; with NULL, all of them. */
void tw_x11_release_keys(tw_x11 *x11, const char still_down[32]);

/* x11_text.c */
/* `modifiers` are XSetLocaleModifiers'. NULL if there is no such method. */
XIM tw_x11_open_text_method(tw_x11 *x11, const char *modifiers);
/* Before a press is filtered. */
void tw_x11_prepare_for_key(tw_x11 *x11, const XKeyEvent *event);
void tw_x11_type(tw_x11 *x11, XKeyEvent *event);
void tw_x11_set_text_entry(tw_x11 *x11, const tw_window_entry *entry);

/* x11_method.c */
/* Opens the method, turns it on or off and places it, as the entry and the focus now require. */
void tw_x11_update_method(tw_x11 *x11);
/* XFilterEvent, which every event must pass through. */
bool tw_x11_filter(tw_x11 *x11, XEvent *event);
/* Ends any composition, and with `commit` types it. */
void tw_x11_settle_composition(tw_x11 *x11, bool commit);
/* Whether the method is committing a composition that was settled already. */
bool tw_x11_is_settled(tw_x11 *x11, const char *text);
void tw_x11_close_method(tw_x11 *x11);

/* x11_transfer.c */
void tw_x11_start_transfer(tw_x11 *x11, tw_x11_transfer *transfer, Atom selection, Atom target, Time time);
/* Returns true if this event ends it. Its bytes are then all there, or none are. */
bool tw_x11_continue_transfer(tw_x11 *x11, tw_x11_transfer *transfer, const XEvent *event);

/* x11_clipboard.c */
bool tw_x11_copy(tw_x11 *x11, const char *text);
void tw_x11_paste(tw_x11 *x11, Time time);
void tw_x11_handle_clipboard(tw_x11 *x11, const XEvent *event);
/* Takes the next event, if there is one. While a paste is awaited, what was typed after it waits too. */
bool tw_x11_next_event(tw_x11 *x11, XEvent *event);

/* x11_drop.c */
void tw_x11_handle_drag(tw_x11 *x11, const XEvent *event);

/* x11_cursor.c */
void tw_x11_set_cursor(tw_x11 *x11, tw_cursor_shape shape);
void tw_x11_set_cursor_picture(tw_x11 *x11, const tw_bitmap *picture, int hot_x, int hot_y);
/* Takes the mouse or lets it go, as the wish and the focus now require. */
void tw_x11_update_capture(tw_x11 *x11);

/* x11_xinput.c */
void tw_x11_load_xinput(tw_x11 *x11);
void tw_x11_listen_to_touches(tw_x11 *x11);
void tw_x11_listen_to_motion(tw_x11 *x11, bool listen);
void tw_x11_handle_xinput(tw_x11 *x11, XGenericEventCookie *cookie);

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

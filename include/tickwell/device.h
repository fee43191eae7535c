/* What the window system and the pads say, before it is mapped to actions. A game never sees these events;
 * a program with a loop of its own gets them through host.h. */
#ifndef TICKWELL_DEVICE_H
#define TICKWELL_DEVICE_H

#include <tickwell/controls.h>

TW_BEGIN_DECLS

#define TW_MAX_FINGERS 10

/** Later releases may add kinds, so ignore those that you don't know. */
typedef enum tw_device_event_kind {
    /** `control` went `down` or up: a key, a mouse button, or a button of `pad`. It never repeats. */
    TW_DEVICE_BUTTON = 0,
    /** `axis` of `pad` is at `x`: -1 to 1 with down positive, or 0 to 1; there is no dead zone. */
    TW_DEVICE_AXIS = 1,
    TW_DEVICE_POINTER = 2, /**< At `x`, `y`, in the window's pixels. */
    TW_DEVICE_WHEEL = 3,   /**< By `x`, `y` notches; positive is right, and down the page. */
    TW_DEVICE_TEXT = 4,    /**< `codepoint` was typed, or repeated. Never a control character. */
    TW_DEVICE_PAD = 5,     /**< `pad` joined (`down`) at its first press, or was pulled out. */
    TW_DEVICE_FOCUS = 6,   /**< Gained (`down`) or lost. */
    TW_DEVICE_VISIBLE = 7, /**< Shown (`down`), or minimised or hidden. */
    TW_DEVICE_RESIZE = 8,  /**< To `x` by `y` pixels. */
    TW_DEVICE_GL = 9,      /**< The GL context was restored (`down`), empty, or lost. */
    TW_DEVICE_CLOSE = 10,
    TW_DEVICE_POINTER_LEFT = 11, /**< It left the window, and is back with the next TW_DEVICE_POINTER. */
    /** `finger` is `down` at `x`, `y`, in the window's pixels, or was lifted there, or was `cancelled`. The
     * first finger is also reported as the pointer and its left button, in events marked `by_finger`. */
    TW_DEVICE_TOUCH = 12,
    /** While text is being entered: the key `edit` was pressed, or repeated. What is pasted comes as
     * TW_DEVICE_TEXT, and a cut as TW_EDIT_BACKSPACE. */
    TW_DEVICE_EDIT = 13,
    /** An input method's unfinished `text` has changed, and its caret is `x` bytes in. Empty, it has ended.
     */
    TW_DEVICE_COMPOSITION = 14,
    TW_DEVICE_MOTION = 15,  /**< The captured mouse moved by `x`, `y` pixels. */
    TW_DEVICE_CAPTURE = 16, /**< The mouse was captured (`down`), or let go. */
    /** A file was dropped at `x`, `y`. `text` is a path at which to read it, which ends in its name. */
    TW_DEVICE_DROP = 17
} tw_device_event_kind;

/** Left and right are the arrow keys, whichever way the text runs. */
typedef enum tw_edit_key {
    TW_EDIT_NONE = 0,
    TW_EDIT_LEFT = 1,
    TW_EDIT_RIGHT = 2,
    TW_EDIT_UP = 3,
    TW_EDIT_DOWN = 4,
    TW_EDIT_WORD_LEFT = 5,
    TW_EDIT_WORD_RIGHT = 6,
    TW_EDIT_HOME = 7,
    TW_EDIT_END = 8,
    TW_EDIT_BACKSPACE = 9,
    TW_EDIT_DELETE = 10,
    TW_EDIT_WORD_BACKSPACE = 11,
    TW_EDIT_WORD_DELETE = 12,
    TW_EDIT_SELECT_ALL = 13,
    TW_EDIT_ENTER = 14 /**< Also a line end in what is pasted. */
} tw_edit_key;

/** Which keyboard a phone shows. */
typedef enum tw_keyboard_kind {
    TW_KEYBOARD_TEXT = 0,
    TW_KEYBOARD_NUMBER = 1,
    TW_KEYBOARD_CODE = 2 /**< Latin letters and digits, with no corrections and no input method. */
} tw_keyboard_kind;

typedef struct tw_device_event {
    tw_device_event_kind kind;
    tw_control control;
    tw_axis axis;
    int pad;
    bool down;
    float x, y;
    uint32_t codepoint;
    int finger; /**< From 0 to TW_MAX_FINGERS - 1: the lowest that was free when it landed. */
    bool cancelled, by_finger;
    tw_edit_key edit;
    bool selects;     /**< The `edit` is a move with Shift held. */
    const char *text; /**< It lasts until the next event is taken. */
} tw_device_event;

typedef enum tw_native_kind {
    TW_NATIVE_NONE = 0,   /**< There is no window, as in a headless run. */
    TW_NATIVE_X11 = 1,    /**< `display` is a `Display *`, and `id` a `Window`. */
    TW_NATIVE_WIN32 = 2,  /**< `handle` is an `HWND`. Its messages are handled on another thread. */
    TW_NATIVE_CANVAS = 3, /**< `selector` finds the canvas, in CSS and in Emscripten's calls. */
    TW_NATIVE_SDL = 4     /**< `handle` is SDL3's `SDL_Window *`. */
} tw_native_kind;

/** The system's own window. It stays the engine's: don't destroy it, or take its events. */
typedef struct tw_native_window {
    tw_native_kind kind;
    void *display;
    void *handle;
    uint64_t id;
    const char *selector;
} tw_native_window;

/** Cast it to the function's own type. */
typedef void (*tw_gl_function)(void);

TW_END_DECLS

#endif

/* The text that keys type and the edits that they make, in the player's layout. */
#define _POSIX_C_SOURCE 200809L
#include <X11/keysym.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "platform/linux/x11.h"

static bool use_utf8_locale(const tw_x11 *x11, const char *name) {
    return setlocale(LC_CTYPE, name) != NULL && strcmp(nl_langinfo(CODESET), "UTF-8") == 0 &&
           x11->lib.XSupportsLocale();
}

/* A method picks its tables and its encoding from the locale; the game's is put back afterwards. */
XIM tw_x11_open_text_method(tw_x11 *x11, const char *modifiers) {
    char previous[256];
    snprintf(previous, sizeof previous, "%s", setlocale(LC_CTYPE, NULL));
    if (!use_utf8_locale(x11, "") && !use_utf8_locale(x11, "C.UTF-8")) {
        setlocale(LC_CTYPE, "C");
    }
    x11->lib.XSetLocaleModifiers(modifiers);
    XIM method = x11->lib.XOpenIM(x11->display, NULL, NULL, NULL);
    setlocale(LC_CTYPE, previous);
    return method;
}

/* Xlib's own method composes dead keys. It is opened at the first key, since reading its table takes as long
 * as all the rest of a small game's start. */
static void prepare_for_text(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    window->has_had_a_key = true;
    if (x11->text_method == NULL) {
        x11->text_method = tw_x11_open_text_method(x11, "@im=none");
    }
    if (x11->text_method != NULL) {
        window->text_context =
            x11->lib.XCreateIC(x11->text_method, XNInputStyle, XIMPreeditNothing | XIMStatusNothing,
                               XNClientWindow, window->id, XNFocusWindow, window->id, NULL);
    }
    if (window->text_context != NULL) {
        x11->lib.XSetICFocus(window->text_context);
    }
}

void tw_x11_prepare_for_key(tw_x11 *x11, const XKeyEvent *event) {
    tw_x11_window *window = &x11->window;
    if (event->type != KeyPress || event->keycode == 0) {
        return;
    }
    window->method.settled = 0;
    /* The desktop's method may have started, or started again, since the last key. */
    if (window->method.context == NULL) {
        tw_x11_update_method(x11);
    }
    if (!window->has_had_a_key && !window->method.active) {
        prepare_for_text(x11);
    }
}

static tw_control key_in_layout(KeySym symbol, tw_control position) {
    static const struct {
        uint16_t main, keypad;
        uint8_t key;
    } named[] = {
        {XK_Left, XK_KP_Left, TW_KEY_LEFT},
        {XK_Right, XK_KP_Right, TW_KEY_RIGHT},
        {XK_Up, XK_KP_Up, TW_KEY_UP},
        {XK_Down, XK_KP_Down, TW_KEY_DOWN},
        {XK_Home, XK_KP_Home, TW_KEY_HOME},
        {XK_End, XK_KP_End, TW_KEY_END},
        {XK_Insert, XK_KP_Insert, TW_KEY_INSERT},
        {XK_Delete, XK_KP_Delete, TW_KEY_DELETE},
        {XK_Return, XK_KP_Enter, TW_KEY_ENTER},
        {XK_BackSpace, XK_BackSpace, TW_KEY_BACKSPACE},
    };
    for (int index = 0; index < TW_COUNT(named); index++) {
        if (symbol == named[index].main || symbol == named[index].keypad) {
            return (tw_control)named[index].key;
        }
    }
    return tw_letter_key((uint32_t)symbol, position);
}

static void edit(tw_x11 *x11, const XKeyEvent *event, KeySym symbol) {
    const tw_entry *entry = &x11->window.entry;
    const tw_keystroke stroke = {
        key_in_layout(symbol, x11->controls[event->keycode % TW_X11_KEYCODES]),
        .shift = (event->state & ShiftMask) != 0, .ctrl = (event->state & ControlMask) != 0,
        .alt = (event->state & Mod1Mask) != 0, .super = (event->state & Mod4Mask) != 0};
    const tw_clipboard_request request = tw_entry_press(entry, stroke, &x11->queue);
    if (request == TW_CLIPBOARD_PASTE) {
        tw_x11_paste(x11, event->time);
    } else if (request != TW_CLIPBOARD_NONE && tw_x11_copy(x11, tw_buffer_text(&entry->selection)) &&
               request == TW_CLIPBOARD_CUT) {
        tw_entry_erase_selection(&x11->queue);
    }
}

/* A method can commit a whole paragraph at once. */
static void look_up_text(tw_x11 *x11, XIC context, XKeyEvent *event) {
    char few[64] = {0};
    tw_buffer many = {0};
    char *text = few;
    Status status = 0;
    const int size = x11->lib.Xutf8LookupString(context, event, few, sizeof few - 1, &(KeySym){0}, &status);
    if (status == XBufferOverflow && tw_buffer_reserve(&many, (size_t)size)) {
        text = (char *)many.bytes;
        x11->lib.Xutf8LookupString(context, event, text, size, &(KeySym){0}, &status);
    }
    if ((status == XLookupChars || status == XLookupBoth) && !tw_x11_is_settled(x11, text)) {
        tw_events_type(&x11->queue, text);
    }
    tw_buffer_free(&many);
}

void tw_x11_type(tw_x11 *x11, XKeyEvent *event) {
    const tw_x11_window *window = &x11->window;
    XIC context = window->method.active ? window->method.context : window->text_context;
    KeySym symbol = NoSymbol;
    if (event->keycode != 0) {
        x11->lib.XLookupString(event, (char[8]){0}, 8, &symbol, NULL);
        edit(x11, event, symbol);
        if ((event->state & (ControlMask | Mod1Mask)) != 0) {
            return;
        }
    }
    if (context != NULL) {
        look_up_text(x11, context, event);
    } else if (symbol < 256 && tw_events_is_text((uint32_t)symbol)) {
        /* Symbols below 256 are Latin-1. */
        tw_events_push(&x11->queue, (tw_device_event){TW_DEVICE_TEXT, .codepoint = (uint32_t)symbol});
    }
}

void tw_x11_set_text_entry(tw_x11 *x11, const tw_window_entry *entry) {
    if (x11->window.id != None && tw_entry_set(&x11->window.entry, entry)) {
        tw_x11_update_method(x11);
    }
}

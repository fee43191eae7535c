/* The text that keys type, in the player's layout. */
#define _POSIX_C_SOURCE 200809L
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

/* Xlib's own method composes dead keys, by a table that it picks from the locale; the game's locale is put
 * back afterwards. The desktop's method is not used, because it would swallow the keys that steer. */
static void open_text_method(tw_x11 *x11) {
    char previous[256];
    snprintf(previous, sizeof previous, "%s", setlocale(LC_CTYPE, NULL));
    if (!use_utf8_locale(x11, "") && !use_utf8_locale(x11, "C.UTF-8")) {
        setlocale(LC_CTYPE, "C");
    }
    x11->lib.XSetLocaleModifiers("@im=none");
    x11->text_method = x11->lib.XOpenIM(x11->display, NULL, NULL, NULL);
    setlocale(LC_CTYPE, previous);
}

/* At the first key, since reading that table takes as long as all the rest of a small game's start. */
static void prepare_for_text(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    window->has_had_a_key = true;
    if (x11->text_method == NULL) {
        open_text_method(x11);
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

static void push_character(uint32_t codepoint, tw_event_queue *queue) {
    if (tw_events_is_text(codepoint)) {
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_TEXT, .codepoint = codepoint});
    }
}

static void push_text(tw_x11 *x11, XKeyEvent *event, tw_event_queue *queue) {
    char text[64] = {0};
    KeySym symbol = NoSymbol;
    if (x11->window.text_context == NULL) {
        /* Symbols below 256 are Latin-1. */
        x11->lib.XLookupString(event, text, sizeof text, &symbol, NULL);
        push_character(symbol < 256 ? (uint32_t)symbol : 0, queue);
        return;
    }
    Status status = 0;
    x11->lib.Xutf8LookupString(x11->window.text_context, event, text, sizeof text - 1, &symbol, &status);
    for (const char *at = text; (status == XLookupChars || status == XLookupBoth) && *at != '\0';) {
        push_character(tw_utf8_next(&at), queue);
    }
}

void tw_x11_type(tw_x11 *x11, XEvent *event, tw_event_queue *queue) {
    if (!x11->window.has_had_a_key && event->type == KeyPress) {
        prepare_for_text(x11);
    }
    bool shortcut = (event->xkey.state & (ControlMask | Mod1Mask)) != 0;
    if (!x11->lib.XFilterEvent(event, None) && event->type == KeyPress && !shortcut) {
        push_text(x11, &event->xkey, queue);
    }
}

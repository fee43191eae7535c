/* The desktop's input method, through XIM. It is used only while a text field is open, because it would
 * swallow the keys that steer. */
#define _POSIX_C_SOURCE 200809L
#include <locale.h>
#include <stdlib.h>

#include "base/text.h"
#include "platform/linux/x11.h"

/* Xlib counts a composition's characters with the C library, in any call that may hear from the method. This
 * gives it UTF-8 on our thread alone. Pass the result to uselocale afterwards. */
static locale_t use_utf8(const tw_x11 *x11) {
    return uselocale(x11->utf8_locale);
}

/* A key may come back from the method after its field has closed. Unless that passes the method's filter,
 * which is there only with the focus, Xlib takes the next field's first key for it, and does not send that.
 */
bool tw_x11_filter(tw_x11 *x11, XEvent *event) {
    const tw_x11_method *method = &x11->window.method;
    const bool is_late = (event->type == KeyPress || event->type == KeyRelease) && !method->active &&
                         tw_x11_is_no_later(event->xkey.time, method->last_key_at);
    const locale_t before = use_utf8(x11);
    if (is_late) {
        x11->lib.XSetICFocus(method->context);
    }
    const bool filtered = x11->lib.XFilterEvent(event, None);
    if (is_late && method->context != NULL) {
        x11->lib.XUnsetICFocus(method->context);
    }
    uselocale(before);
    return filtered;
}

static tw_x11 *x11_of(XPointer user) {
    return (tw_x11 *)(void *)user;
}

static int start_preedit(XIC context, XPointer user, XPointer unused) {
    (void)context;
    (void)unused;
    x11_of(user)->window.method.settled = 0;
    const int no_limit = -1;
    return no_limit;
}

static void end_preedit(XIM context, XPointer user, XPointer unused) {
    (void)context;
    (void)unused;
    tw_preedit_set(&x11_of(user)->window.method.preedit, "", 0, &x11_of(user)->queue);
}

static void draw_preedit(XIM context, XPointer user, XPointer details) {
    (void)context;
    const XIMPreeditDrawCallbackStruct *change = (const void *)details;
    tw_x11_method *method = &x11_of(user)->window.method;
    const char *old = tw_buffer_text(&method->preedit.text);
    /* With text but no string, only the underlining has changed. */
    const bool restyles =
        change->text != NULL && change->text->length > 0 && change->text->string.multi_byte == NULL;
    const bool adds =
        change->text != NULL && !change->text->encoding_is_wchar && change->text->string.multi_byte != NULL;
    const size_t first = tw_preedit_offset(old, change->chg_first);
    const size_t end = first + tw_preedit_offset(old + first, restyles ? 0 : change->chg_length);
    tw_buffer text = {0};
    tw_buffer_print(&text, "%.*s%s%s", (int)first, old, adds ? change->text->string.multi_byte : "",
                    old + end);
    if (method->active) {
        tw_preedit_set(&method->preedit, tw_buffer_text(&text),
                       tw_preedit_offset(tw_buffer_text(&text), change->caret), &x11_of(user)->queue);
    }
    tw_buffer_free(&text);
}

static void move_preedit_caret(XIM context, XPointer user, XPointer details) {
    (void)context;
    const XIMPreeditCaretCallbackStruct *move = (const void *)details;
    tw_preedit *preedit = &x11_of(user)->window.method.preedit;
    const char *text = tw_buffer_text(&preedit->text);
    if (move->direction == XIMAbsolutePosition) {
        tw_preedit_set(preedit, text, tw_preedit_offset(text, move->position), &x11_of(user)->queue);
    }
}

static void set_active(tw_x11 *x11, bool active) {
    XIC own = x11->window.text_context;
    x11->window.method.active = active;
    if (own != NULL) {
        (active ? x11->lib.XUnsetICFocus : x11->lib.XSetICFocus)(own);
    }
}

/* The method's program has ended, and Xlib frees both handles. What it was composing is kept. */
static void forget_method(XIM method, XPointer user, XPointer unused) {
    (void)method;
    (void)unused;
    tw_x11 *x11 = x11_of(user);
    tw_preedit_commit(&x11->window.method.preedit, &x11->queue);
    x11->window.method = (tw_x11_method){0};
    set_active(x11, false);
}

/* The best is for the game to draw the composition. Otherwise the method shows it in a window of its own. */
static XIMStyle choose_style(tw_x11 *x11, XIM method) {
    static const XIMStyle wanted[] = {
        XIMPreeditCallbacks | XIMStatusNothing, XIMPreeditCallbacks | XIMStatusNone,
        XIMPreeditNothing | XIMStatusNothing, XIMPreeditNothing | XIMStatusNone};
    XIMStyles *offered = NULL;
    XIMStyle best = 0;
    if (x11->lib.XGetIMValues(method, XNQueryInputStyle, &offered, NULL) != NULL || offered == NULL) {
        return 0;
    }
    for (int rank = 0; rank < TW_COUNT(wanted) && best == 0; rank++) {
        for (int index = 0; index < offered->count_styles; index++) {
            best = offered->supported_styles[index] == wanted[rank] ? wanted[rank] : best;
        }
    }
    x11->lib.XFree(offered);
    return best;
}

static XIC create_context(tw_x11 *x11, XIM method) {
    XPointer user = (XPointer)x11;
    XICCallback start = {user, start_preedit};
    XIMCallback end = {user, end_preedit};
    XIMCallback draw = {user, draw_preedit};
    XIMCallback caret = {user, move_preedit_caret};
    XVaNestedList callbacks =
        x11->lib.XVaCreateNestedList(0, XNPreeditStartCallback, &start, XNPreeditDoneCallback, &end,
                                     XNPreeditDrawCallback, &draw, XNPreeditCaretCallback, &caret, NULL);
    const XIMStyle style = callbacks != NULL ? choose_style(x11, method) : 0;
    const Window id = x11->window.id;
    x11->window.method.shows_preedit = (style & XIMPreeditCallbacks) == 0;
    XIC context = style == 0
                      ? NULL
                      : x11->lib.XCreateIC(method, XNInputStyle, style, XNClientWindow, id, XNFocusWindow, id,
                                           (style & XIMPreeditCallbacks) != 0 ? XNPreeditAttributes : NULL,
                                           callbacks, NULL);
    x11->lib.XFree(callbacks);
    return context;
}

static void open_method(tw_x11 *x11) {
    tw_x11_method *method = &x11->window.method;
    const char *modifiers = getenv("XMODIFIERS");
    const char *name = modifiers != NULL ? strstr(modifiers, "@im=") : NULL;
    /* These three mean Xlib's own. */
    if (name == NULL || strcmp(name, "@im=") == 0 || strcmp(name, "@im=none") == 0 ||
        strcmp(name, "@im=local") == 0) {
        return;
    }
    if (x11->utf8_locale == NULL) {
        x11->utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    }
    method->method = x11->utf8_locale != NULL ? tw_x11_open_text_method(x11, modifiers) : NULL;
    if (method->method == NULL) {
        return;
    }
    x11->lib.XSetIMValues(method->method, XNDestroyCallback, &(XIMCallback){(XPointer)x11, forget_method},
                          NULL);
    method->context = create_context(x11, method->method);
    if (method->context == NULL) {
        tw_x11_close_method(x11);
    }
}

static void place_candidates(tw_x11 *x11) {
    const tw_area *caret = &x11->window.entry.caret;
    XPoint spot = {(short)caret->x, (short)(caret->y + caret->height)};
    XVaNestedList place = x11->lib.XVaCreateNestedList(0, XNSpotLocation, &spot, NULL);
    if (place != NULL) {
        x11->lib.XSetICValues(x11->window.method.context, XNPreeditAttributes, place, NULL);
        x11->lib.XFree(place);
    }
}

void tw_x11_update_method(tw_x11 *x11) {
    tw_x11_method *method = &x11->window.method;
    const bool wanted = tw_entry_uses_method(&x11->window.entry) && x11->window.focused;
    if (x11->lost) {
        return;
    }
    if (wanted && method->method == NULL) {
        open_method(x11);
    }
    if (!wanted) {
        tw_x11_settle_composition(x11, false);
    }
    const locale_t before = use_utf8(x11);
    if (method->context != NULL && wanted != method->active) {
        set_active(x11, wanted);
        (wanted ? x11->lib.XSetICFocus : x11->lib.XUnsetICFocus)(method->context);
    }
    if (method->active) {
        place_candidates(x11);
    }
    uselocale(before);
}

void tw_x11_settle_composition(tw_x11 *x11, bool commit) {
    tw_x11_method *method = &x11->window.method;
    if (!method->active || (method->preedit.text.size == 0 && !method->shows_preedit)) {
        return;
    }
    const tw_id settled = tw_id_of(tw_buffer_text(&method->preedit.text));
    if (commit) {
        tw_preedit_commit(&method->preedit, &x11->queue);
    } else {
        tw_preedit_set(&method->preedit, "", 0, &x11->queue);
    }
    const locale_t before = use_utf8(x11);
    char *unfinished = x11->lost ? NULL : x11->lib.Xutf8ResetIC(method->context);
    uselocale(before);
    if (unfinished != NULL) {
        tw_events_type(&x11->queue, commit && method->shows_preedit ? unfinished : "");
        x11->lib.XFree(unfinished);
    }
    method->settled = settled;
}

bool tw_x11_is_settled(tw_x11 *x11, const char *text) {
    return x11->window.method.settled != 0 && x11->window.method.settled == tw_id_of(text);
}

void tw_x11_close_method(tw_x11 *x11) {
    tw_x11_method *method = &x11->window.method;
    /* Xlib would wait for an answer that can't come. */
    if (method->context != NULL && !x11->lost) {
        x11->lib.XDestroyIC(method->context);
    }
    if (method->method != NULL && !x11->lost) {
        x11->lib.XCloseIM(method->method);
    }
    tw_buffer_free(&method->preedit.text);
    *method = (tw_x11_method){0};
}

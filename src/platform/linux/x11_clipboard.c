/* X has no store for what is copied. The window that copied it hands it to whoever asks. */
#include <string.h>

#include <tickwell/debug.h>

#include "platform/linux/x11.h"
#include "platform/os.h"

/* How long later input waits for a paste, in nanoseconds. An answer after that is still pasted. */
#define PATIENCE UINT64_C(1000000000)

bool tw_x11_copy(tw_x11 *x11, const char *text) {
    tw_buffer copied = {0};
    if (x11->window.id == None || x11->lost || !tw_clipboard_takes(strlen(text))) {
        return false;
    }
    if (!tw_buffer_append(&copied, text, strlen(text))) {
        tw_warn("text can't be copied: there is not enough memory");
        return false;
    }
    tw_buffer_free(&x11->window.clipboard.copied);
    x11->window.clipboard.copied = copied;
    /* Not the time of the last key: a pad may have asked, and that may be older than another's copy. */
    x11->lib.XSetSelectionOwner(x11->display, x11->atoms[TW_ATOM_CLIPBOARD], x11->window.id, CurrentTime);
    return x11->lib.XGetSelectionOwner(x11->display, x11->atoms[TW_ATOM_CLIPBOARD]) == x11->window.id;
}

void tw_x11_paste(tw_x11 *x11, Time time) {
    tw_x11_clipboard *clipboard = &x11->window.clipboard;
    /* An owner that has yet to answer the last request is not waited for again. */
    if (clipboard->paste.selection == None) {
        clipboard->awaited_until = tw_os_now() + PATIENCE;
    }
    tw_x11_start_transfer(x11, &clipboard->paste, x11->atoms[TW_ATOM_CLIPBOARD],
                          x11->atoms[TW_ATOM_UTF8_STRING], time);
}

/* TW_MAX_CLIPBOARD is far less than a request can hold, so it goes in one piece. */
static void answer(tw_x11 *x11, const XSelectionRequestEvent *request) {
    const tw_buffer *copied = &x11->window.clipboard.copied;
    const Atom targets[] = {x11->atoms[TW_ATOM_TARGETS], x11->atoms[TW_ATOM_UTF8_STRING],
                            x11->atoms[TW_ATOM_PLAIN_TEXT]};
    Atom property = request->property != None ? request->property : request->target;
    if (request->target == targets[0]) {
        x11->lib.XChangeProperty(x11->display, request->requestor, property, XA_ATOM, 32, PropModeReplace,
                                 (const unsigned char *)targets, TW_COUNT(targets));
    } else if (request->target == targets[1] || request->target == targets[2]) {
        x11->lib.XChangeProperty(x11->display, request->requestor, property, request->target, 8,
                                 PropModeReplace, (const unsigned char *)tw_buffer_text(copied),
                                 (int)copied->size);
    } else {
        property = None;
    }
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = property,
                                   .time = request->time}};
    x11->lib.XSendEvent(x11->display, request->requestor, False, NoEventMask, &reply);
    x11->lib.XFlush(x11->display);
}

void tw_x11_handle_clipboard(tw_x11 *x11, const XEvent *event) {
    tw_x11_clipboard *clipboard = &x11->window.clipboard;
    if (event->type == SelectionRequest) {
        answer(x11, &event->xselectionrequest);
    } else if (tw_x11_continue_transfer(x11, &clipboard->paste, event)) {
        if (x11->window.entry.open) {
            tw_events_paste(&x11->queue, tw_buffer_text(&clipboard->paste.bytes));
        }
        tw_buffer_free(&clipboard->paste.bytes);
    }
}

static Bool may_be_part_of_paste(Display *display, XEvent *event, XPointer user) {
    (void)display;
    return event->type == SelectionRequest || event->type == SelectionNotify ||
           (event->type == PropertyNotify && event->xproperty.atom == *(const Atom *)(const void *)user);
}

bool tw_x11_next_event(tw_x11 *x11, XEvent *event) {
    tw_x11_clipboard *clipboard = &x11->window.clipboard;
    if (clipboard->paste.selection != None && tw_os_now() < clipboard->awaited_until) {
        return x11->lib.XCheckIfEvent(x11->display, event, may_be_part_of_paste,
                                      (XPointer)&clipboard->paste.selection);
    }
    if (x11->lib.XPending(x11->display) == 0) {
        return false;
    }
    x11->lib.XNextEvent(x11->display, event);
    return true;
}

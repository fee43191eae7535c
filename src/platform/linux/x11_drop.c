/* Files that are dropped on the window, by the XDND protocol. */
#define _POSIX_C_SOURCE 200809L
#include <unistd.h>

#include <tickwell/debug.h>

#include "platform/linux/x11.h"
#include "platform/uri_list.h"

/* Both answers start with our window and whether we accept. They differ in where the action goes. */
static void tell_source(tw_x11 *x11, tw_x11_atom what, bool accepted) {
    const Window source = x11->window.drag.source;
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = source,
                                .message_type = x11->atoms[what],
                                .format = 32,
                                .data.l = {(long)x11->window.id, accepted}}};
    event.xclient.data.l[what == TW_ATOM_XdndStatus ? 4 : 2] =
        accepted ? (long)x11->atoms[TW_ATOM_XdndActionCopy] : 0;
    x11->lib.XSendEvent(x11->display, source, False, NoEventMask, &event);
    x11->lib.XFlush(x11->display);
}

/* The message has room for three types. With more, they are in a property. */
static bool offers_files(tw_x11 *x11, const long *fields) {
    const Atom files = x11->atoms[TW_ATOM_URI_LIST];
    if ((fields[1] & 1) == 0) {
        return (Atom)fields[2] == files || (Atom)fields[3] == files || (Atom)fields[4] == files;
    }
    tw_x11_property types =
        tw_x11_read_property(x11, (Window)fields[0], x11->atoms[TW_ATOM_XdndTypeList], false);
    const bool offered = tw_x11_lists_atom(&types, files);
    tw_x11_free_property(x11, &types);
    return offered;
}

static void handle_message(tw_x11 *x11, Atom kind, const long *fields) {
    tw_x11_drag *drag = &x11->window.drag;
    if (kind == x11->atoms[TW_ATOM_XdndEnter]) {
        drag->source = (Window)fields[0];
        drag->has_files = offers_files(x11, fields);
    } else if ((Window)fields[0] != drag->source) {
        return;
    } else if (kind == x11->atoms[TW_ATOM_XdndPosition]) {
        drag->x = (int)(fields[2] >> 16 & 0xFFFF);
        drag->y = (int)(fields[2] & 0xFFFF);
        tell_source(x11, TW_ATOM_XdndStatus, drag->has_files);
    } else if (kind == x11->atoms[TW_ATOM_XdndDrop] && drag->has_files) {
        tw_x11_start_transfer(x11, &drag->list, x11->atoms[TW_ATOM_XdndSelection],
                              x11->atoms[TW_ATOM_URI_LIST], (Time)(uint32_t)fields[2]);
    } else if (kind == x11->atoms[TW_ATOM_XdndDrop]) {
        tell_source(x11, TW_ATOM_XdndFinished, false);
    }
}

static bool push_files(tw_x11 *x11, const char *list) {
    const tw_x11_drag *drag = &x11->window.drag;
    char host[256] = "";
    char path[TW_MAX_PATH];
    int x = 0;
    int y = 0;
    gethostname(host, sizeof host - 1);
    x11->lib.XTranslateCoordinates(x11->display, x11->root, x11->window.id, drag->x, drag->y, &x, &y,
                                   &(Window){0});
    bool any = false;
    for (tw_error error; tw_uri_list_has_more(&list);) {
        if (tw_uri_list_take(&list, host, path, &error)) {
            tw_events_push(&x11->queue,
                           (tw_device_event){TW_DEVICE_DROP, .x = (float)x, .y = (float)y, .text = path});
            any = true;
        } else {
            tw_warn("can't take what was dropped: %s", error.message);
        }
    }
    return any;
}

void tw_x11_handle_drag(tw_x11 *x11, const XEvent *event) {
    tw_x11_transfer *list = &x11->window.drag.list;
    if (event->type == ClientMessage) {
        handle_message(x11, event->xclient.message_type, event->xclient.data.l);
    } else if (tw_x11_continue_transfer(x11, list, event)) {
        tell_source(x11, TW_ATOM_XdndFinished, push_files(x11, tw_buffer_text(&list->bytes)));
        tw_buffer_free(&list->bytes);
    }
}

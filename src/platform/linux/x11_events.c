#include "platform/linux/x11.h"

/* One X event can release every key. */
#define ROOM_NEEDED (TW_X11_KEYCODES + 1)

static void push_pointer(tw_event_queue *queue, int x, int y) {
    tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_POINTER, .x = (float)x, .y = (float)y});
}

static void handle_button(const XButtonEvent *event, tw_event_queue *queue) {
    /* X reports each notch of a wheel as a click of button 4 to 7. */
    static const tw_device_event meanings[] = {
        [1] = {TW_DEVICE_BUTTON, TW_MOUSE_LEFT},
        [2] = {TW_DEVICE_BUTTON, TW_MOUSE_MIDDLE},
        [3] = {TW_DEVICE_BUTTON, TW_MOUSE_RIGHT},
        [4] = {TW_DEVICE_WHEEL, .y = -1},
        [5] = {TW_DEVICE_WHEEL, .y = 1},
        [6] = {TW_DEVICE_WHEEL, .x = -1},
        [7] = {TW_DEVICE_WHEEL, .x = 1},
        [8] = {TW_DEVICE_BUTTON, TW_MOUSE_BACK},
        [9] = {TW_DEVICE_BUTTON, TW_MOUSE_FORWARD},
    };
    if (event->button < 1 || event->button >= (unsigned)TW_COUNT(meanings)) {
        return;
    }
    tw_device_event meaning = meanings[event->button];
    meaning.down = event->type == ButtonPress;
    if (meaning.down || meaning.kind == TW_DEVICE_BUTTON) {
        tw_events_push(queue, meaning);
    }
}

/* A window manager grabs the keyboard for a drag or a volume key; the game has not lost the player then. */
static void handle_focus(tw_x11 *x11, const XFocusChangeEvent *event, tw_event_queue *queue) {
    bool focused = event->type == FocusIn;
    bool passing = event->mode == NotifyGrab || (event->mode == NotifyUngrab && !focused) ||
                   event->detail == NotifyInferior || event->detail == NotifyPointer;
    if (passing || focused == x11->window.focused) {
        return;
    }
    x11->window.focused = focused;
    if (!focused) {
        tw_x11_release_keys(x11, NULL, queue);
    }
    tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_FOCUS, .down = focused});
}

static void handle_configure(tw_x11_window *window, const XConfigureEvent *event, tw_event_queue *queue) {
    window->moved = true;
    if (event->width != window->info.width || event->height != window->info.height) {
        window->info.width = event->width;
        window->info.height = event->height;
        tw_events_push(
            queue, (tw_device_event){TW_DEVICE_RESIZE, .x = (float)event->width, .y = (float)event->height});
    }
}

static void read_window_state(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long unread = 0;
    unsigned char *bytes = NULL;
    x11->lib.XGetWindowProperty(x11->display, window->id, x11->atoms[TW_ATOM__NET_WM_STATE], 0, 64, False,
                                XA_ATOM, &type, &format, &count, &unread, &bytes);
    const Atom *states = (const Atom *)(const void *)bytes;
    window->info.fullscreen = window->minimised = false;
    for (unsigned long index = 0; states != NULL && format == 32 && index < count; index++) {
        window->info.fullscreen |= states[index] == x11->atoms[TW_ATOM__NET_WM_STATE_FULLSCREEN];
        window->minimised |= states[index] == x11->atoms[TW_ATOM__NET_WM_STATE_HIDDEN];
    }
    if (bytes != NULL) {
        x11->lib.XFree(bytes);
    }
}

static void handle_window_event(tw_x11 *x11, XEvent *event, tw_event_queue *queue) {
    tw_x11_window *window = &x11->window;
    switch (event->type) {
    case KeyPress:
    case KeyRelease:
        tw_x11_handle_key(x11, event, queue);
        break;
    case ButtonPress:
    case ButtonRelease:
        handle_button(&event->xbutton, queue);
        break;
    case MotionNotify:
        push_pointer(queue, event->xmotion.x, event->xmotion.y);
        break;
    case EnterNotify:
        push_pointer(queue, event->xcrossing.x, event->xcrossing.y);
        break;
    case LeaveNotify:
        /* A window manager grabs the pointer to see a click, and it has not moved then. */
        if (event->xcrossing.mode != NotifyGrab) {
            tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_POINTER_LEFT});
        }
        break;
    case FocusIn:
    case FocusOut:
        handle_focus(x11, &event->xfocus, queue);
        break;
    case ConfigureNotify:
        handle_configure(window, &event->xconfigure, queue);
        break;
    case Expose:
        window->info.exposures++;
        break;
    case MapNotify:
    case UnmapNotify:
        window->mapped = event->type == MapNotify;
        break;
    case PropertyNotify:
        if (event->xproperty.atom == x11->atoms[TW_ATOM__NET_WM_STATE]) {
            read_window_state(x11);
        }
        break;
    case ClientMessage:
        if (tw_x11_handle_message(x11, &event->xclient)) {
            tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_CLOSE});
        }
        break;
    case DestroyNotify:
        window->destroyed = true;
        break;
    default:
        break;
    }
    /* Some window managers leave a minimised window mapped, for its thumbnail. */
    if (window->visible != (window->mapped && !window->minimised)) {
        window->visible = !window->visible;
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_VISIBLE, .down = window->visible});
    }
}

void tw_x11_pump(tw_x11 *x11, tw_event_queue *queue) {
    tw_x11_window *window = &x11->window;
    while (!x11->lost && tw_events_room(queue) >= ROOM_NEEDED && x11->lib.XPending(x11->display) > 0) {
        XEvent event;
        x11->lib.XNextEvent(x11->display, &event);
        if (event.type == MappingNotify) {
            x11->lib.XRefreshKeyboardMapping(&event.xmapping);
            tw_x11_read_key_positions(x11);
        } else if (event.type == KeymapNotify) {
            tw_x11_release_keys(x11, event.xkeymap.key_vector, queue);
        } else if (x11->has_randr && event.type == x11->randr_first_event + RRNotify) {
            window->moved = true;
        } else if (window->id != None && event.xany.window == window->id) {
            handle_window_event(x11, &event, queue);
        }
    }
    if (window->moved) {
        window->moved = false;
        window->info.refresh_rate = tw_x11_find_monitor(x11).refresh_rate;
    }
}

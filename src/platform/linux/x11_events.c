#include "platform/linux/x11.h"

/* One X event can release every key. */
#define ROOM_NEEDED (TW_X11_KEYCODES + 1)

/* X moves the pointer with a finger, which has told of that already. */
static bool pointer_is_mouse(const tw_x11_window *window) {
    return !window->capture.held && !tw_fingers_any(&window->fingers);
}

static void push_pointer(tw_x11 *x11, int x, int y) {
    if (pointer_is_mouse(&x11->window)) {
        tw_events_push(&x11->queue, (tw_device_event){TW_DEVICE_POINTER, .x = (float)x, .y = (float)y});
    }
}

static void handle_button(tw_x11 *x11, const XButtonEvent *event) {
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
    if (meaning.down && meaning.kind == TW_DEVICE_BUTTON) {
        tw_x11_settle_composition(x11, true);
    }
    if (meaning.down || meaning.kind == TW_DEVICE_BUTTON) {
        tw_events_push(&x11->queue, meaning);
    }
}

/* A window manager grabs the keyboard for a drag or a volume key; the game has not lost the player then. */
static void handle_focus(tw_x11 *x11, const XFocusChangeEvent *event) {
    bool focused = event->type == FocusIn;
    bool passing = event->mode == NotifyGrab || (event->mode == NotifyUngrab && !focused) ||
                   event->detail == NotifyInferior || event->detail == NotifyPointer;
    if (passing || focused == x11->window.focused) {
        return;
    }
    x11->window.focused = focused;
    if (!focused) {
        tw_x11_release_keys(x11, NULL);
        tw_x11_settle_composition(x11, true);
    }
    tw_x11_update_method(x11);
    tw_events_push(&x11->queue, (tw_device_event){.kind = TW_DEVICE_FOCUS, .down = focused});
}

static void handle_configure(tw_x11 *x11, const XConfigureEvent *event) {
    tw_x11_window *window = &x11->window;
    window->moved = true;
    if (event->width != window->info.width || event->height != window->info.height) {
        window->info.width = event->width;
        window->info.height = event->height;
        tw_events_push(&x11->queue, (tw_device_event){TW_DEVICE_RESIZE, .x = (float)event->width,
                                                      .y = (float)event->height});
    }
}

static void read_window_state(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    tw_x11_property states = tw_x11_read_property(x11, window->id, x11->atoms[TW_ATOM__NET_WM_STATE], false);
    window->info.fullscreen = tw_x11_lists_atom(&states, x11->atoms[TW_ATOM__NET_WM_STATE_FULLSCREEN]);
    window->minimised = tw_x11_lists_atom(&states, x11->atoms[TW_ATOM__NET_WM_STATE_HIDDEN]);
    tw_x11_free_property(x11, &states);
}

static void handle_window_event(tw_x11 *x11, XEvent *event) {
    tw_x11_window *window = &x11->window;
    switch (event->type) {
    case ButtonPress:
    case ButtonRelease:
        handle_button(x11, &event->xbutton);
        break;
    case MotionNotify:
        push_pointer(x11, event->xmotion.x, event->xmotion.y);
        break;
    case EnterNotify:
        push_pointer(x11, event->xcrossing.x, event->xcrossing.y);
        break;
    case LeaveNotify:
        /* A window manager grabs the pointer to see a click, and it has not moved then. */
        if (event->xcrossing.mode != NotifyGrab && pointer_is_mouse(window)) {
            tw_events_push(&x11->queue, (tw_device_event){.kind = TW_DEVICE_POINTER_LEFT});
        }
        break;
    case FocusIn:
    case FocusOut:
        handle_focus(x11, &event->xfocus);
        break;
    case ConfigureNotify:
        handle_configure(x11, &event->xconfigure);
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
            tw_events_push(&x11->queue, (tw_device_event){.kind = TW_DEVICE_CLOSE});
        }
        break;
    case DestroyNotify:
        window->destroyed = true;
        break;
    default:
        break;
    }
    tw_x11_handle_clipboard(x11, event);
    tw_x11_handle_drag(x11, event);
    /* Some window managers leave a minimised window mapped, for its thumbnail. */
    if (window->visible != (window->mapped && !window->minimised)) {
        window->visible = !window->visible;
        tw_fingers_cancel_all(&window->fingers, &x11->queue);
        tw_events_push(&x11->queue, (tw_device_event){.kind = TW_DEVICE_VISIBLE, .down = window->visible});
    }
}

static void handle_event(tw_x11 *x11, XEvent *event) {
    tw_x11_window *window = &x11->window;
    const bool ours = window->id != None && event->xany.window == window->id;
    if (ours && (event->type == KeyPress || event->type == KeyRelease)) {
        tw_x11_prepare_for_key(x11, &event->xkey);
        /* A filter may change the event that it takes. */
        XKeyEvent key = event->xkey;
        const bool filtered = tw_x11_filter(x11, event);
        tw_x11_handle_key(x11, filtered ? &key : &event->xkey, filtered);
    } else if (event->type == GenericEvent) {
        tw_x11_handle_xinput(x11, &event->xcookie);
    } else if (tw_x11_filter(x11, event)) {
        /* It was part of Xlib's talk with the input method. */
    } else if (event->type == MappingNotify) {
        x11->lib.XRefreshKeyboardMapping(&event->xmapping);
        tw_x11_read_key_positions(x11);
    } else if (event->type == KeymapNotify) {
        tw_x11_release_keys(x11, event->xkeymap.key_vector);
    } else if (x11->has_randr && event->type == x11->randr_first_event + RRNotify) {
        window->moved = true;
    } else if (ours) {
        handle_window_event(x11, event);
    }
}

void tw_x11_pump(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    XEvent event;
    while (!x11->lost && tw_events_room(&x11->queue) >= ROOM_NEEDED && tw_x11_next_event(x11, &event)) {
        handle_event(x11, &event);
    }
    tw_x11_update_capture(x11);
    if (window->moved) {
        window->moved = false;
        window->info.refresh_rate = tw_x11_find_monitor(x11).refresh_rate;
    }
}

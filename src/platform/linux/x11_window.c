#define _GNU_SOURCE
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "platform/linux/x11.h"
#include <tickwell/internal/description.h>

#define MAX_SIDE 16384
#define SMALLEST_SIDE 32
#define XDND_VERSION 5

static void set_long_property(tw_x11 *x11, Window id, tw_x11_atom name, Atom type, unsigned long value) {
    x11->lib.XChangeProperty(x11->display, id, x11->atoms[name], type, 32, PropModeReplace,
                             (const unsigned char *)&value, 1);
}

static void set_icon(tw_x11 *x11, Window id, const uint32_t *pixels) {
    unsigned long icon[2 + TW_ICON_SIDE * TW_ICON_SIDE] = {TW_ICON_SIDE, TW_ICON_SIDE};
    for (int i = 2; i < TW_COUNT(icon); i++) {
        icon[i] = pixels[i - 2];
    }
    x11->lib.XChangeProperty(x11->display, id, x11->atoms[TW_ATOM__NET_WM_ICON], XA_CARDINAL, 32,
                             PropModeReplace, (const unsigned char *)icon, TW_COUNT(icon));
}

void tw_x11_describe(tw_x11 *x11, Window id, const char *title, XSizeHints *sizes) {
    XWMHints hints = {.flags = InputHint, .input = True};
    /* A desktop matches the class to the game's launcher, for its icon. */
    XClassHint class_hint = {program_invocation_short_name, program_invocation_short_name};
    x11->lib.Xutf8SetWMProperties(x11->display, id, title, title, NULL, 0, sizes, &hints, &class_hint);
    x11->lib.XChangeProperty(x11->display, id, x11->atoms[TW_ATOM__NET_WM_NAME],
                             x11->atoms[TW_ATOM_UTF8_STRING], 8, PropModeReplace,
                             (const unsigned char *)title, (int)strlen(title));
    set_long_property(x11, id, TW_ATOM__NET_WM_PID, XA_CARDINAL, (unsigned long)getpid());
    if (tw_this_executable.icon != NULL) {
        set_icon(x11, id, tw_this_executable.icon);
    }
    Atom protocols[] = {x11->atoms[TW_ATOM_WM_DELETE_WINDOW], x11->atoms[TW_ATOM__NET_WM_PING]};
    x11->lib.XSetWMProtocols(x11->display, id, protocols, TW_COUNT(protocols));
}

static void tell_window_manager(tw_x11 *x11, XClientMessageEvent message) {
    XEvent event = {.xclient = message};
    x11->lib.XSendEvent(x11->display, x11->root, False, SubstructureNotifyMask | SubstructureRedirectMask,
                        &event);
    x11->lib.XFlush(x11->display);
}

bool tw_x11_handle_message(tw_x11 *x11, const XClientMessageEvent *message) {
    Atom protocol =
        message->message_type == x11->atoms[TW_ATOM_WM_PROTOCOLS] ? (Atom)message->data.l[0] : None;
    if (protocol == x11->atoms[TW_ATOM__NET_WM_PING]) {
        XClientMessageEvent answer = *message;
        answer.window = x11->root;
        tell_window_manager(x11, answer);
    }
    return protocol == x11->atoms[TW_ATOM_WM_DELETE_WINDOW];
}

void tw_x11_set_fullscreen(tw_x11 *x11, bool fullscreen) {
    if (x11->window.id == None || x11->lost) {
        return;
    }
    const long from_application = 1;
    tell_window_manager(x11, (XClientMessageEvent){
                                 .type = ClientMessage,
                                 .window = x11->window.id,
                                 .message_type = x11->atoms[TW_ATOM__NET_WM_STATE],
                                 .format = 32,
                                 .data.l = {fullscreen, (long)x11->atoms[TW_ATOM__NET_WM_STATE_FULLSCREEN], 0,
                                            from_application},
                             });
}

static bool choose_pixel_visual(tw_x11 *x11, tw_error *error) {
    XVisualInfo *visual = &x11->window.visual;
    if (!x11->lib.XMatchVisualInfo(x11->display, x11->screen, 24, TrueColor, visual) ||
        visual->red_mask != 0xFF0000 || visual->blue_mask != 0xFF) {
        return tw_fail(error, "the display must be set to 24-bit colour");
    }
    return true;
}

static bool create_window(tw_x11 *x11, const tw_window_desc *desc, tw_error *error) {
    const tw_xlib *lib = &x11->lib;
    tw_x11_window *window = &x11->window;
    tw_x11_monitor monitor = tw_x11_find_monitor(x11);
    const tw_screen_part room =
        tw_window_tile(desc, (tw_screen_part){monitor.x, monitor.y, monitor.width, monitor.height});
    window->info = tw_window_first_size(desc, room.width, room.height);
    window->info.refresh_rate = monitor.refresh_rate;
    window->info.density = tw_x11_density(x11);
    int width = window->info.width;
    int height = window->info.height;
    if (width > MAX_SIDE || height > MAX_SIDE) {
        return tw_fail(error, "a window can't be %d by %d pixels; a side is at most %d", width, height,
                       MAX_SIDE);
    }
    window->colormap = lib->XCreateColormap(x11->display, x11->root, window->visual.visual, AllocNone);
    XSetWindowAttributes attributes = {
        .colormap = window->colormap,
        /* Keeping the old picture through a resize stops it from flickering. */
        .bit_gravity = NorthWestGravity,
        .event_mask = KeyPressMask | KeyReleaseMask | KeymapStateMask | ButtonPressMask | ButtonReleaseMask |
                      PointerMotionMask | EnterWindowMask | LeaveWindowMask | FocusChangeMask |
                      StructureNotifyMask | PropertyChangeMask | ExposureMask,
    };
    XSizeHints sizes = {
        .flags = PMinSize | PPosition, .min_width = SMALLEST_SIDE, .min_height = SMALLEST_SIDE};
    sizes.x = room.x + (room.width - width) / 2;
    sizes.y = room.y + (room.height - height) / 2;
    tw_x11_refused(x11);
    window->id = lib->XCreateWindow(
        x11->display, x11->root, sizes.x, sizes.y, (unsigned)width, (unsigned)height, 0, window->visual.depth,
        InputOutput, window->visual.visual,
        CWColormap | CWBitGravity | CWEventMask | CWBackPixel | CWBorderPixel, &attributes);
    if (tw_x11_refused(x11)) {
        return tw_fail(error, "the display refused to make a window of %d by %d pixels", width, height);
    }
    tw_x11_describe(x11, window->id, desc->title != NULL ? desc->title : "", &sizes);
    if (!desc->refuses_drops) {
        set_long_property(x11, window->id, TW_ATOM_XdndAware, XA_ATOM, XDND_VERSION);
    }
    tw_x11_listen_to_touches(x11);
    return true;
}

static void show_window(tw_x11 *x11, const tw_window_desc *desc) {
    tw_x11_window *window = &x11->window;
    if (desc->hide_cursor) {
        tw_x11_set_cursor(x11, TW_CURSOR_HIDDEN);
    }
    if (desc->fullscreen) {
        set_long_property(x11, window->id, TW_ATOM__NET_WM_STATE, XA_ATOM,
                          x11->atoms[TW_ATOM__NET_WM_STATE_FULLSCREEN]);
    }
    x11->lib.XMapRaised(x11->display, window->id);
    x11->lib.XFlush(x11->display);
}

/* The window is shown last, so that a failed try at GL does not flash one on the screen. */
bool tw_x11_open_window(tw_x11 *x11, const tw_window_desc *desc, tw_error *error) {
    tw_x11_close_window(x11);
    if (x11->lost) {
        return tw_fail(error, "the connection to the display was lost");
    }
    bool made =
        (desc->gl ? tw_x11_gl_choose_visual(x11, desc->depth, error) : choose_pixel_visual(x11, error)) &&
        create_window(x11, desc, error) && (!desc->gl || tw_x11_gl_create_context(x11, desc->vsync, error));
    if (made) {
        show_window(x11, desc);
    } else {
        tw_x11_close_window(x11);
    }
    return made;
}

void tw_x11_close_window(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    tw_x11_set_text_entry(x11, NULL);
    tw_x11_close_method(x11);
    window->capture.wanted = false;
    tw_x11_update_capture(x11);
    tw_fingers_cancel_all(&window->fingers, &x11->queue);
    tw_buffer_free(&window->clipboard.copied);
    tw_buffer_free(&window->clipboard.paste.bytes);
    tw_buffer_free(&window->drag.list.bytes);
    tw_x11_gl_close(x11);
    tw_x11_pixels_close(x11);
    if (window->text_context != NULL) {
        x11->lib.XDestroyIC(window->text_context);
    }
    if (window->id != None && !x11->lost) {
        x11->lib.XDestroyWindow(x11->display, window->id);
        x11->lib.XFreeColormap(x11->display, window->colormap);
        x11->lib.XFlush(x11->display);
    }
    *window = (tw_x11_window){0};
}

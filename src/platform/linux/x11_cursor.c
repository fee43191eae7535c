/* The cursor's picture, and capturing the mouse. */
#include <X11/Xcursor/Xcursor.h>
#include <X11/cursorfont.h>

#include "base/log.h"
#include "platform/linux/x11.h"

#define XCURSOR_FUNCTIONS(F) F(XcursorImageCreate) F(XcursorImageDestroy) F(XcursorImageLoadCursor)

static Cursor create_blank_cursor(tw_x11 *x11) {
    Pixmap blank = x11->lib.XCreateBitmapFromData(x11->display, x11->window.id, "", 1, 1);
    XColor black = {0};
    Cursor cursor = x11->lib.XCreatePixmapCursor(x11->display, blank, blank, &black, &black, 0, 0);
    x11->lib.XFreePixmap(x11->display, blank);
    return cursor;
}

static void show_cursor(tw_x11 *x11, Cursor cursor) {
    x11->lib.XDefineCursor(x11->display, x11->window.id, cursor);
    x11->lib.XFreeCursor(x11->display, cursor);
    x11->lib.XFlush(x11->display);
}

void tw_x11_set_cursor(tw_x11 *x11, tw_cursor_shape shape) {
    static const uint8_t glyphs[] = {[TW_CURSOR_ARROW] = XC_left_ptr,
                                     [TW_CURSOR_HAND] = XC_hand2,
                                     [TW_CURSOR_TEXT] = XC_xterm,
                                     [TW_CURSOR_CROSSHAIR] = XC_crosshair};
    if (x11->window.id != None && !x11->lost) {
        show_cursor(x11, shape == TW_CURSOR_HIDDEN ? create_blank_cursor(x11)
                                                   : x11->lib.XCreateFontCursor(x11->display, glyphs[shape]));
    }
}

static XcursorPixel premultiplied(tw_color color) {
    const uint32_t alpha = color.a;
    return alpha << 24 | (color.r * alpha + 127) / 255 << 16 | (color.g * alpha + 127) / 255 << 8 |
           (color.b * alpha + 127) / 255;
}

void tw_x11_set_cursor_picture(tw_x11 *x11, const tw_bitmap *picture, int hot_x, int hot_y) {
    struct {
        XCURSOR_FUNCTIONS(TW_LIBRARY_FIELD)
    } lib;
    if (x11->window.id == None || x11->lost) {
        return;
    }
    tw_error error = {"there is not enough memory"};
    XcursorImage *image = TW_LIBRARY_LOAD("libXcursor.so.1", XCURSOR_FUNCTIONS, &lib, &error)
                              ? lib.XcursorImageCreate(picture->width, picture->height)
                              : NULL;
    if (image == NULL) {
        TW_WARN_ONCE("the cursor is the system's arrow: %s", error.message);
        tw_x11_set_cursor(x11, TW_CURSOR_ARROW);
        return;
    }
    image->xhot = (XcursorDim)tw_cursor_hot_spot(hot_x, picture->width);
    image->yhot = (XcursorDim)tw_cursor_hot_spot(hot_y, picture->height);
    for (int index = 0; index < picture->width * picture->height; index++) {
        image->pixels[index] = premultiplied(picture->pixels[index]);
    }
    show_cursor(x11, lib.XcursorImageLoadCursor(x11->display, image));
    lib.XcursorImageDestroy(image);
}

/* It fails while another program has the pointer, as a window manager does for a drag. */
static bool grab(tw_x11 *x11) {
    tw_x11_capture *capture = &x11->window.capture;
    const Window id = x11->window.id;
    if (x11->input_opcode == 0) {
        TW_WARN_ONCE("the mouse can't be captured without XInput 2.2, and its library libXi.so.6");
        return false;
    }
    *capture = (tw_x11_capture){.wanted = true};
    x11->lib.XQueryPointer(x11->display, id, &(Window){0}, &(Window){0}, &capture->x, &capture->y, &(int){0},
                           &(int){0}, &(unsigned){0});
    const Cursor blank = create_blank_cursor(x11);
    const bool grabbed =
        x11->lib.XGrabPointer(x11->display, id, False, ButtonPressMask | ButtonReleaseMask, GrabModeAsync,
                              GrabModeAsync, id, blank, CurrentTime) == GrabSuccess;
    x11->lib.XFreeCursor(x11->display, blank);
    return grabbed;
}

static void ungrab(tw_x11 *x11) {
    const tw_x11_capture *capture = &x11->window.capture;
    /* While it is still hidden, since Xwayland moves no cursor that shows. */
    x11->lib.XWarpPointer(x11->display, None, x11->root, 0, 0, 0, 0, capture->x, capture->y);
    x11->lib.XUngrabPointer(x11->display, CurrentTime);
}

void tw_x11_update_capture(tw_x11 *x11) {
    tw_x11_window *window = &x11->window;
    const bool due = window->capture.wanted && window->focused && window->visible;
    if (due == window->capture.held || x11->lost || (due && !grab(x11))) {
        return;
    }
    if (!due) {
        ungrab(x11);
    }
    window->capture.held = due;
    tw_x11_listen_to_motion(x11, due);
    /* So that it is true by the time that anyone hears of it. */
    x11->lib.XSync(x11->display, False);
    tw_events_push(&x11->queue, (tw_device_event){.kind = TW_DEVICE_CAPTURE, .down = due});
}

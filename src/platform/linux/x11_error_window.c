/* A message box drawn with the server's own fonts, so that it needs nothing that may be what has failed. */
#define _POSIX_C_SOURCE 200809L
#include <poll.h>

#include "base/text.h"
#include "platform/linux/x11.h"

#define MAX_COLUMNS 72
#define MAX_LINES 32

typedef struct text_line {
    XChar2b characters[MAX_COLUMNS];
    int length;
} text_line;

typedef struct message_box {
    Window id;
    GC context;
    XFontStruct *font;
    text_line lines[MAX_LINES];
    int line_count;
    int unit; /* The height of a line, which sets every other measure. */
    int width, height;
    XRectangle button;
} message_box;

static XFontStruct *load_font(tw_x11 *x11) {
    static const char *const names[] = {"-*-helvetica-medium-r-normal--18-*-*-*-*-*-iso10646-1",
                                        "-misc-fixed-medium-r-normal--18-*-*-*-*-*-iso10646-1", "fixed"};
    XFontStruct *font = NULL;
    for (int index = 0; index < TW_COUNT(names) && font == NULL; index++) {
        font = x11->lib.XLoadQueryFont(x11->display, names[index]);
    }
    return font;
}

/* Breaks at the last space that fits, or within a word too long for a line. Returns the rest. */
static const char *take_line(const char *text, const XFontStruct *font, text_line *line) {
    const char *after_space = NULL;
    int length_at_space = 0;
    while (*text != '\0' && line->length < MAX_COLUMNS) {
        uint32_t codepoint = tw_utf8_next(&text);
        if (codepoint == '\n') {
            return text;
        }
        if (codepoint == ' ') {
            after_space = text;
            length_at_space = line->length;
        }
        codepoint = codepoint >> 8 > font->max_byte1 ? '?' : codepoint;
        line->characters[line->length++] = (XChar2b){(uint8_t)(codepoint >> 8), (uint8_t)codepoint};
    }
    if (*text == '\0' || after_space == NULL) {
        return text;
    }
    line->length = length_at_space;
    return after_space;
}

static void lay_out(tw_x11 *x11, message_box *box, const char *message) {
    int unit = box->unit = box->font->ascent + box->font->descent + 4;
    int widest = 12 * unit;
    while (*message != '\0' && box->line_count < MAX_LINES) {
        text_line *line = &box->lines[box->line_count++];
        message = take_line(message, box->font, line);
        int width = x11->lib.XTextWidth16(box->font, line->characters, line->length);
        widest = width > widest ? width : widest;
    }
    box->width = widest + 3 * unit;
    box->height = (box->line_count + 5) * unit;
    box->button = (XRectangle){(short)(box->width - 13 * unit / 2), (short)(box->height - 5 * unit / 2),
                               (unsigned short)(5 * unit), (unsigned short)(3 * unit / 2)};
}

static void open_box(tw_x11 *x11, message_box *box, const char *title) {
    const tw_xlib *lib = &x11->lib;
    Display *display = x11->display;
    tw_x11_monitor monitor = tw_x11_find_monitor(x11);
    XSizeHints sizes = {.flags = PPosition | PMinSize | PMaxSize};
    sizes.x = monitor.x + (monitor.width - box->width) / 2;
    sizes.y = monitor.y + (monitor.height - box->height) / 2;
    sizes.min_width = sizes.max_width = box->width;
    sizes.min_height = sizes.max_height = box->height;
    box->id = lib->XCreateSimpleWindow(display, x11->root, sizes.x, sizes.y, (unsigned)box->width,
                                       (unsigned)box->height, 0, 0, WhitePixel(display, x11->screen));
    tw_x11_describe(x11, box->id, title, &sizes);
    lib->XChangeProperty(display, box->id, x11->atoms[TW_ATOM__NET_WM_WINDOW_TYPE], XA_ATOM, 32,
                         PropModeReplace,
                         (const unsigned char *)&x11->atoms[TW_ATOM__NET_WM_WINDOW_TYPE_DIALOG], 1);
    if (x11->window.id != None) {
        lib->XSetTransientForHint(display, box->id, x11->window.id);
    }
    lib->XSelectInput(display, box->id, ExposureMask | KeyPressMask | ButtonPressMask | StructureNotifyMask);
    XGCValues style = {.foreground = BlackPixel(display, x11->screen), .font = box->font->fid};
    box->context = lib->XCreateGC(display, box->id, GCForeground | GCFont, &style);
    lib->XMapRaised(display, box->id);
}

static void draw_box(tw_x11 *x11, const message_box *box) {
    static const XChar2b label[] = {{0, 'O'}, {0, 'K'}};
    const tw_xlib *lib = &x11->lib;
    const XRectangle *button = &box->button;
    lib->XClearWindow(x11->display, box->id);
    for (int index = 0; index < box->line_count; index++) {
        lib->XDrawString16(x11->display, box->id, box->context, 3 * box->unit / 2, (index + 2) * box->unit,
                           box->lines[index].characters, box->lines[index].length);
    }
    lib->XDrawRectangle(x11->display, box->id, box->context, button->x, button->y, button->width,
                        button->height);
    int x = button->x + (button->width - lib->XTextWidth16(box->font, label, TW_COUNT(label))) / 2;
    int y = button->y + (button->height + box->font->ascent - box->font->descent) / 2;
    lib->XDrawString16(x11->display, box->id, box->context, x, y + 1, label, TW_COUNT(label));
}

/* Space does not, because the player may still be firing. */
static bool dismisses(tw_x11 *x11, const message_box *box, const XEvent *event) {
    if (event->type == KeyPress) {
        tw_control key = x11->controls[event->xkey.keycode % TW_X11_KEYCODES];
        return key == TW_KEY_ENTER || key == TW_KEY_KP_ENTER || key == TW_KEY_ESCAPE;
    }
    if (event->type == ButtonPress) {
        int x = event->xbutton.x - box->button.x;
        int y = event->xbutton.y - box->button.y;
        return event->xbutton.button == Button1 && x >= 0 && y >= 0 && x <= box->button.width &&
               y <= box->button.height;
    }
    return event->type == DestroyNotify;
}

static void wait_until_dismissed(tw_x11 *x11, const message_box *box) {
    while (!x11->lost && !*x11->interrupted) {
        if (x11->lib.XPending(x11->display) == 0) {
            /* With a limit, because a signal may go to another thread. */
            poll(&(struct pollfd){.fd = ConnectionNumber(x11->display), .events = POLLIN}, 1, 200);
            continue;
        }
        XEvent event;
        x11->lib.XNextEvent(x11->display, &event);
        if ((event.type == ClientMessage && tw_x11_handle_message(x11, &event.xclient)) ||
            (event.xany.window == box->id && dismisses(x11, box, &event))) {
            return;
        }
        if (event.type == Expose && event.xexpose.count == 0) {
            draw_box(x11, box);
        }
    }
}

void tw_x11_show_error(tw_x11 *x11, const char *title, const char *message) {
    message_box box = {.font = x11->lost ? NULL : load_font(x11)};
    if (box.font == NULL) {
        return;
    }
    lay_out(x11, &box, message);
    open_box(x11, &box, title);
    if (box.context != NULL) {
        wait_until_dismissed(x11, &box);
        x11->lib.XFreeGC(x11->display, box.context);
    }
    x11->lib.XDestroyWindow(x11->display, box.id);
    x11->lib.XFreeFont(x11->display, box.font);
    x11->lib.XFlush(x11->display);
}

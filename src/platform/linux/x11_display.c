#define _POSIX_C_SOURCE 200809L
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "platform/linux/x11.h"

#define XLIB "libX11.so.6"

/* Xlib has one error handler for the whole process, and gives it no pointer of ours. */
static atomic_bool request_refused;

static int note_refusal(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    atomic_store(&request_refused, true);
    return 0;
}

static int keep_quiet(Display *display) {
    (void)display;
    return 0;
}

static void note_lost_connection(Display *display, void *user) {
    (void)display;
    atomic_store(&((tw_x11 *)user)->lost, true);
}

/* Xlib before 1.7 insists on calling exit, which at least flushes open files. */
static void survive_lost_connection(tw_x11 *x11) {
    void (*set_exit_handler)(Display *, void (*)(Display *, void *), void *) = NULL;
    tw_library_try(XLIB, "XSetIOErrorExitHandler", &set_exit_handler);
    if (set_exit_handler != NULL) {
        x11->lib.XSetIOErrorHandler(keep_quiet);
        set_exit_handler(x11->display, note_lost_connection, x11);
    }
}

static void load_extensions(tw_x11 *x11) {
    x11->has_shm = TW_LIBRARY_LOAD("libXext.so.6", TW_XSHM_FUNCTIONS, &x11->shm, NULL) &&
                   x11->shm.XShmQueryExtension(x11->display);
    int first_error = 0;
    int major = 0;
    int minor = 0;
    x11->has_randr = TW_LIBRARY_LOAD("libXrandr.so.2", TW_XRANDR_FUNCTIONS, &x11->randr, NULL) &&
                     x11->randr.XRRQueryExtension(x11->display, &x11->randr_first_event, &first_error) &&
                     x11->randr.XRRQueryVersion(x11->display, &major, &minor) && (major > 1 || minor >= 3);
    if (x11->has_randr) {
        x11->randr.XRRSelectInput(x11->display, x11->root, RRCrtcChangeNotifyMask);
    }
    tw_x11_load_xinput(x11);
}

bool tw_x11_connect(tw_x11 *x11, tw_error *error) {
    const char *name = getenv("DISPLAY");
    if (name == NULL || name[0] == '\0') {
        return tw_fail(error, "there is no display to open a window on: DISPLAY is not set");
    }
    if (!TW_LIBRARY_LOAD(XLIB, TW_XLIB_FUNCTIONS, &x11->lib, error)) {
        return false;
    }
    /* GL drivers use the connection from their own threads. */
    x11->lib.XInitThreads();
    x11->display = x11->lib.XOpenDisplay(name);
    if (x11->display == NULL) {
        return tw_fail(error, "there is no display to open a window on: can't connect to \"%s\"", name);
    }
    x11->screen = DefaultScreen(x11->display);
    x11->root = RootWindow(x11->display, x11->screen);
    x11->lib.XSetErrorHandler(note_refusal);
    survive_lost_connection(x11);
    const char *atom_names[] = {TW_X11_ATOMS(TW_LIBRARY_NAME) "text/uri-list", "text/plain;charset=utf-8"};
    x11->lib.XInternAtoms(x11->display, (char **)atom_names, TW_X11_ATOM_COUNT, False, x11->atoms);
    load_extensions(x11);
    /* Xlib reads the layout at its first look-up, and only then asks to hear of changes, so one that falls
     * between is missed for good. Left to the first key, that could be the very key that changes the layout.
     */
    x11->lib.XKeysymToKeycode(x11->display, ' ');
    tw_x11_read_key_positions(x11);
    return true;
}

void tw_x11_disconnect(tw_x11 *x11) {
    if (x11->display == NULL) {
        return;
    }
    tw_x11_close_window(x11);
    if (x11->text_method != NULL) {
        x11->lib.XCloseIM(x11->text_method);
    }
    x11->lib.XCloseDisplay(x11->display);
    x11->display = NULL;
    if (x11->utf8_locale != NULL) {
        freelocale(x11->utf8_locale);
    }
    tw_events_clear(&x11->queue);
}

bool tw_x11_refused(tw_x11 *x11) {
    x11->lib.XSync(x11->display, False);
    return atomic_exchange(&request_refused, false) || x11->lost;
}

float tw_x11_density(tw_x11 *x11) {
    const char *resources = x11->lib.XResourceManagerString(x11->display);
    const char *line = resources != NULL ? strstr(resources, "Xft.dpi:") : NULL;
    const long dots = line != NULL ? strtol(line + strlen("Xft.dpi:"), NULL, 10) : 0;
    return dots > 0 && dots < 2000 ? (float)dots / 96 : 0;
}

tw_x11_property tw_x11_read_property(tw_x11 *x11, Window id, Atom name, bool take) {
    tw_x11_property property = {0};
    unsigned long unread = 0;
    x11->lib.XGetWindowProperty(x11->display, id, name, 0, TW_MAX_CLIPBOARD / 4 + 1, take, AnyPropertyType,
                                &property.type, &property.format, &property.count, &unread, &property.bytes);
    return property.bytes != NULL ? property : (tw_x11_property){0};
}

void tw_x11_free_property(tw_x11 *x11, tw_x11_property *property) {
    if (property->bytes != NULL) {
        x11->lib.XFree(property->bytes);
    }
}

bool tw_x11_lists_atom(const tw_x11_property *property, Atom atom) {
    bool found = false;
    for (unsigned long index = 0; property->format == 32 && index < property->count; index++) {
        found |= ((const Atom *)(const void *)property->bytes)[index] == atom;
    }
    return found;
}

static float refresh_rate_of(const XRRScreenResources *resources, RRMode id) {
    for (int index = 0; index < resources->nmode; index++) {
        const XRRModeInfo *mode = &resources->modes[index];
        double dots = (double)mode->hTotal * mode->vTotal;
        if (mode->id == id && dots > 0) {
            dots *= (mode->modeFlags & RR_DoubleScan) != 0 ? 2 : 1;
            dots /= (mode->modeFlags & RR_Interlace) != 0 ? 2 : 1;
            return (float)((double)mode->dotClock / dots);
        }
    }
    return 0;
}

static int suitability(const XRRCrtcInfo *crtc, int x, int y, RROutput primary) {
    if (crtc->mode == None) {
        return 0;
    }
    bool holds =
        x >= crtc->x && y >= crtc->y && x < crtc->x + (int)crtc->width && y < crtc->y + (int)crtc->height;
    return 1 + (crtc->noutput > 0 && crtc->outputs[0] == primary) + (holds ? 2 : 0);
}

tw_x11_monitor tw_x11_find_monitor(tw_x11 *x11) {
    Display *display = x11->display;
    tw_x11_monitor monitor = {0, 0, DisplayWidth(display, x11->screen), DisplayHeight(display, x11->screen)};
    XRRScreenResources *resources =
        x11->has_randr && !x11->lost ? x11->randr.XRRGetScreenResourcesCurrent(display, x11->root) : NULL;
    if (resources == NULL) {
        return monitor;
    }
    int x = -1;
    int y = -1;
    if (x11->window.id != None) {
        Window child = None;
        x11->lib.XTranslateCoordinates(display, x11->window.id, x11->root, x11->window.info.width / 2,
                                       x11->window.info.height / 2, &x, &y, &child);
    }
    RROutput primary = x11->randr.XRRGetOutputPrimary(display, x11->root);
    int best = 0;
    for (int index = 0; index < resources->ncrtc; index++) {
        XRRCrtcInfo *crtc = x11->randr.XRRGetCrtcInfo(display, resources, resources->crtcs[index]);
        if (crtc == NULL) {
            continue;
        }
        if (suitability(crtc, x, y, primary) > best) {
            best = suitability(crtc, x, y, primary);
            monitor = (tw_x11_monitor){crtc->x, crtc->y, (int)crtc->width, (int)crtc->height,
                                       refresh_rate_of(resources, crtc->mode)};
        }
        x11->randr.XRRFreeCrtcInfo(crtc);
    }
    x11->randr.XRRFreeScreenResources(resources);
    return monitor;
}

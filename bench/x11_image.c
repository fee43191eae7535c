/* The peer of the row `start`: the least that a program can do to show a picture of its own under X11. */
#include <stdint.h>
#include <stdlib.h>

#include <X11/Xlib.h>

int main(int argc, char **argv) {
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (display == NULL) {
        return 1;
    }
    const unsigned width = (unsigned)strtoul(argv[1], NULL, 10);
    const unsigned height = (unsigned)strtoul(argv[2], NULL, 10);
    const int screen = DefaultScreen(display);
    const Window window =
        XCreateSimpleWindow(display, RootWindow(display, screen), 0, 0, width, height, 0, 0, 0);
    XSelectInput(display, window, ExposureMask);
    XMapWindow(display, window);
    uint32_t *pixels = malloc(sizeof *pixels * width * height);
    if (pixels == NULL) {
        return 1;
    }
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[i] = i;
    }
    XImage *image = XCreateImage(display, DefaultVisual(display, screen), 24, ZPixmap, 0, (char *)pixels,
                                 width, height, 32, 0);
    XEvent exposure;
    XWindowEvent(display, window, ExposureMask, &exposure);
    XPutImage(display, window, DefaultGC(display, screen), image, 0, 0, 0, 0, width, height);
    XCloseDisplay(display);
    free(pixels);
    return 0;
}

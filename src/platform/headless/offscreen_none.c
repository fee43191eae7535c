#include "platform/headless/offscreen.h"

tw_offscreen *tw_offscreen_create(int width, int height, tw_error *error) {
    (void)width;
    (void)height;
    tw_fail(error, "OpenGL needs a window on this system");
    return NULL;
}

void tw_offscreen_destroy(tw_offscreen *offscreen) {
    (void)offscreen;
}

tw_gl_function tw_offscreen_function(tw_offscreen *offscreen, const char *name) {
    (void)offscreen;
    (void)name;
    return NULL;
}

/* OpenGL for a headless run. WGL starts only from a window, but a driver may leave a hidden window's pixels
 * undrawn, so the window's context is moved on to a pixel buffer (WGL_ARB_pbuffer). */
#include "platform/headless/offscreen.h"

#include <tickwell/memory.h>

#include "platform/windows/picture.h"

typedef HANDLE(WINAPI *create_buffer)(HDC like, int format, int width, int height, const int *attributes);
typedef HDC(WINAPI *get_buffer_target)(HANDLE buffer);
typedef int(WINAPI *release_buffer_target)(HANDLE buffer, HDC target);
typedef BOOL(WINAPI *destroy_buffer)(HANDLE buffer);

struct tw_offscreen {
    HWND window;
    HDC window_target;
    tw_wgl gl;
    HANDLE buffer;
    HDC buffer_target;
    release_buffer_target release;
    destroy_buffer destroy;
};

static bool draw_to_buffer(tw_offscreen *offscreen, int width, int height) {
    create_buffer create = (create_buffer)tw_wgl_function("wglCreatePbufferARB");
    get_buffer_target get_target = (get_buffer_target)tw_wgl_function("wglGetPbufferDCARB");
    offscreen->release = (release_buffer_target)tw_wgl_function("wglReleasePbufferDCARB");
    offscreen->destroy = (destroy_buffer)tw_wgl_function("wglDestroyPbufferARB");
    if (create == NULL || get_target == NULL || offscreen->release == NULL || offscreen->destroy == NULL) {
        return false;
    }
    HDC like = offscreen->window_target;
    offscreen->buffer = create(like, GetPixelFormat(like), width, height, (const int[]){0});
    offscreen->buffer_target = offscreen->buffer != NULL ? get_target(offscreen->buffer) : NULL;
    return offscreen->buffer_target != NULL &&
           wglMakeCurrent(offscreen->buffer_target, offscreen->gl.context);
}

static bool open_offscreen(tw_offscreen *offscreen, int width, int height, tw_error *error) {
    offscreen->window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    if (offscreen->window == NULL) {
        return tw_fail(error, "OpenGL needs a desktop, and there is none");
    }
    offscreen->window_target = GetDC(offscreen->window);
    return tw_wgl_open(&offscreen->gl, offscreen->window_target, false, error) &&
           (draw_to_buffer(offscreen, width, height) ||
            tw_fail(error, "the graphics driver can't draw %d by %d pixels off the screen", width, height));
}

tw_offscreen *tw_offscreen_create(int width, int height, tw_error *error) {
    tw_offscreen *offscreen = tw_alloc(sizeof *offscreen);
    if (offscreen == NULL) {
        tw_fail(error, "there is no memory for OpenGL");
    } else if (!open_offscreen(offscreen, width, height, error)) {
        tw_offscreen_destroy(offscreen);
        return NULL;
    }
    return offscreen;
}

void tw_offscreen_destroy(tw_offscreen *offscreen) {
    if (offscreen == NULL) {
        return;
    }
    if (offscreen->buffer != NULL) {
        /* These functions belong to the context, so it stays current, on the window, while they run. */
        wglMakeCurrent(offscreen->window_target, offscreen->gl.context);
        offscreen->release(offscreen->buffer, offscreen->buffer_target);
        offscreen->destroy(offscreen->buffer);
    }
    tw_wgl_close(&offscreen->gl);
    if (offscreen->window != NULL) {
        ReleaseDC(offscreen->window, offscreen->window_target);
        DestroyWindow(offscreen->window);
    }
    tw_free(offscreen, sizeof *offscreen);
}

tw_gl_function tw_offscreen_function(tw_offscreen *offscreen, const char *name) {
    (void)offscreen;
    return tw_wgl_function(name);
}

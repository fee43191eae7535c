#include "platform/headless/offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <tickwell/memory.h>

#include "platform/posix/library.h"

/* clang-format off */
#define EGL_FUNCTIONS(F)                                                                                 \
    F(eglBindAPI) F(eglChooseConfig) F(eglCreateContext) F(eglCreatePbufferSurface) F(eglDestroyContext) \
    F(eglDestroySurface) F(eglGetConfigAttrib) F(eglGetCurrentContext) F(eglGetError)                    \
    F(eglGetPlatformDisplay) F(eglGetProcAddress) F(eglInitialize) F(eglMakeCurrent)
/* clang-format on */

typedef struct egl_api {
    EGL_FUNCTIONS(TW_LIBRARY_FIELD)
} egl_api;

struct tw_offscreen {
    egl_api egl;
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
};

static bool fail(const tw_offscreen *offscreen, const char *what, tw_error *error) {
    return tw_fail(error, "there is no offscreen OpenGL: EGL can't %s (error 0x%x)", what,
                   (unsigned)offscreen->egl.eglGetError());
}

static bool create_context(tw_offscreen *offscreen, int width, int height, tw_error *error) {
    /* clang-format off */
    const EGLint format[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
        EGL_NONE};
    const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    /* clang-format on */
    const EGLint size[] = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
    const egl_api *egl = &offscreen->egl;
    EGLDisplay display = egl->eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (display == EGL_NO_DISPLAY || !egl->eglInitialize(display, NULL, NULL)) {
        return fail(offscreen, "start without a display", error);
    }
    offscreen->display = display;

    EGLConfig configs[64];
    EGLint count = 0;
    if (!egl->eglBindAPI(EGL_OPENGL_API) ||
        !egl->eglChooseConfig(display, format, configs, TW_COUNT(configs), &count) || count == 0) {
        return fail(offscreen, "draw in true colour", error);
    }
    /* Deeper formats sort first, and they round differently from a window's. */
    EGLConfig config = configs[0];
    for (EGLint index = count - 1; index >= 0; index--) {
        EGLint red = 0;
        egl->eglGetConfigAttrib(display, configs[index], EGL_RED_SIZE, &red);
        config = red == 8 ? configs[index] : config;
    }
    offscreen->surface = egl->eglCreatePbufferSurface(display, config, size);
    if (offscreen->surface == EGL_NO_SURFACE) {
        return fail(offscreen, "make a picture of that size", error);
    }
    offscreen->context = egl->eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    if (offscreen->context == EGL_NO_CONTEXT ||
        !egl->eglMakeCurrent(display, offscreen->surface, offscreen->surface, offscreen->context)) {
        return fail(offscreen, "make a 3.3 core context", error);
    }
    return true;
}

tw_offscreen *tw_offscreen_create(int width, int height, tw_error *error) {
    tw_offscreen *offscreen = tw_alloc(sizeof *offscreen);
    if (offscreen == NULL) {
        tw_fail(error, "not enough memory for an OpenGL context");
        return NULL;
    }
    if (!TW_LIBRARY_LOAD("libEGL.so.1", EGL_FUNCTIONS, &offscreen->egl, error) ||
        !create_context(offscreen, width, height, error)) {
        tw_offscreen_destroy(offscreen);
        return NULL;
    }
    return offscreen;
}

/* The display is not terminated, because every context in the process shares it. */
void tw_offscreen_destroy(tw_offscreen *offscreen) {
    if (offscreen == NULL) {
        return;
    }
    const egl_api *egl = &offscreen->egl;
    if (offscreen->context != EGL_NO_CONTEXT) {
        if (egl->eglGetCurrentContext() == offscreen->context) {
            egl->eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        egl->eglDestroyContext(offscreen->display, offscreen->context);
    }
    if (offscreen->surface != EGL_NO_SURFACE) {
        egl->eglDestroySurface(offscreen->display, offscreen->surface);
    }
    tw_free(offscreen, sizeof *offscreen);
}

tw_gl_function tw_offscreen_function(tw_offscreen *offscreen, const char *name) {
    return offscreen->egl.eglGetProcAddress(name);
}

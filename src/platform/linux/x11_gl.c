#define _GNU_SOURCE
#include <GL/glx.h>
#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include <tickwell/memory.h>

#include "platform/linux/x11.h"

/* clang-format off */
#define GLX_FUNCTIONS(F)                                                                             \
    F(glXChooseFBConfig) F(glXDestroyContext) F(glXGetProcAddressARB) F(glXGetVisualFromFBConfig)    \
    F(glXMakeCurrent) F(glXQueryExtension) F(glXQueryExtensionsString) F(glXSwapBuffers)
/* clang-format on */

typedef struct glx_api {
    GLX_FUNCTIONS(TW_LIBRARY_FIELD)
} glx_api;

struct tw_x11_gl {
    glx_api glx;
    GLXFBConfig config;
    GLXContext context;
};

tw_gl_function tw_x11_gl_function(tw_x11 *x11, const char *name) {
    return x11->window.gl != NULL ? x11->window.gl->glx.glXGetProcAddressARB((const GLubyte *)name) : NULL;
}

/* GLX gives an address for any name at all, so only the list of extensions tells whether it may be called. */
static tw_gl_function extension_function(tw_x11 *x11, const char *extension, const char *name) {
    const char *list = x11->window.gl->glx.glXQueryExtensionsString(x11->display, x11->screen);
    size_t length = strlen(extension);
    for (const char *at = list; at != NULL && (at = strstr(at, extension)) != NULL; at += length) {
        if (at[length] == ' ' || at[length] == '\0') {
            return tw_x11_gl_function(x11, name);
        }
    }
    return NULL;
}

static int find_mesa_driver(struct dl_phdr_info *library, size_t size, void *path) {
    (void)size;
    *(const char **)path = library->dlpi_name;
    return strstr(library->dlpi_name, "_dri.so") != NULL || strstr(library->dlpi_name, "libgallium") != NULL;
}

/* Mesa unloads its driver with the display, and a leak checker then blames the game for the driver's globals.
 */
static void keep_driver_loaded(void) {
    const char *path = NULL;
    if (dl_iterate_phdr(find_mesa_driver, &path) != 0) {
        dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

bool tw_x11_gl_choose_visual(tw_x11 *x11, bool depth, tw_error *error) {
    /* clang-format off */
    const int format[] = {
        GLX_X_RENDERABLE, True, GLX_X_VISUAL_TYPE, GLX_TRUE_COLOR, GLX_DOUBLEBUFFER, True,
        GLX_RED_SIZE, 8, GLX_GREEN_SIZE, 8, GLX_BLUE_SIZE, 8,
        GLX_DEPTH_SIZE, depth ? 24 : 0, GLX_STENCIL_SIZE, depth ? 8 : 0, None};
    /* clang-format on */
    tw_x11_gl *gl = x11->window.gl = tw_alloc(sizeof *gl);
    if (gl == NULL) {
        return tw_fail(error, "not enough memory for an OpenGL context");
    }
    if (!TW_LIBRARY_LOAD("libGL.so.1", GLX_FUNCTIONS, &gl->glx, error)) {
        return false;
    }
    if (!gl->glx.glXQueryExtension(x11->display, NULL, NULL)) {
        return tw_fail(error, "this display has no OpenGL");
    }
    int count = 0;
    GLXFBConfig *configs = gl->glx.glXChooseFBConfig(x11->display, x11->screen, format, &count);
    keep_driver_loaded();
    /* A compositor would show the desktop through a visual of 32 bits. */
    for (int index = 0; configs != NULL && index < count && gl->config == NULL; index++) {
        XVisualInfo *visual = gl->glx.glXGetVisualFromFBConfig(x11->display, configs[index]);
        if (visual == NULL) {
            continue;
        }
        if (visual->depth == 24) {
            gl->config = configs[index];
            x11->window.visual = *visual;
        }
        x11->lib.XFree(visual);
    }
    if (configs != NULL) {
        x11->lib.XFree(configs);
    }
    return gl->config != NULL || tw_fail(error, "this display has no OpenGL in 24-bit colour");
}

/* Returns whether the driver can be told. */
static bool set_swap_interval(tw_x11 *x11, int interval) {
    tw_gl_function set = extension_function(x11, "GLX_EXT_swap_control", "glXSwapIntervalEXT");
    if (set != NULL) {
        ((PFNGLXSWAPINTERVALEXTPROC)set)(x11->display, x11->window.id, interval);
        return !tw_x11_refused(x11);
    }
    set = extension_function(x11, "GLX_MESA_swap_control", "glXSwapIntervalMESA");
    return set != NULL && ((PFNGLXSWAPINTERVALMESAPROC)set)((unsigned)interval) == 0;
}

bool tw_x11_gl_create_context(tw_x11 *x11, bool vsync, tw_error *error) {
    /* clang-format off */
    static const int version[] = {
        GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3,
        GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB, None};
    /* clang-format on */
    tw_x11_gl *gl = x11->window.gl;
    tw_gl_function create =
        extension_function(x11, "GLX_ARB_create_context_profile", "glXCreateContextAttribsARB");
    if (create != NULL) {
        gl->context =
            ((PFNGLXCREATECONTEXTATTRIBSARBPROC)create)(x11->display, gl->config, NULL, True, version);
    }
    if (tw_x11_refused(x11) || gl->context == NULL ||
        !gl->glx.glXMakeCurrent(x11->display, x11->window.id, gl->context)) {
        return tw_fail(error, "the graphics driver has no OpenGL 3.3");
    }
    x11->window.info.paced = set_swap_interval(x11, vsync) && vsync;
    return true;
}

void tw_x11_gl_present(tw_x11 *x11) {
    if (x11->window.gl != NULL && !x11->lost && !x11->window.destroyed) {
        x11->window.gl->glx.glXSwapBuffers(x11->display, x11->window.id);
    }
}

void tw_x11_gl_close(tw_x11 *x11) {
    tw_x11_gl *gl = x11->window.gl;
    if (gl != NULL && gl->context != NULL) {
        gl->glx.glXMakeCurrent(x11->display, None, NULL);
        gl->glx.glXDestroyContext(x11->display, gl->context);
    }
    tw_free(gl, sizeof *gl);
    x11->window.gl = NULL;
}

/* The window's OpenGL context. */
#include "platform/windows/picture.h"

/* From WGL_ARB_create_context and WGL_EXT_swap_control; Windows has no header for them. */
enum {
    CONTEXT_MAJOR_VERSION = 0x2091,
    CONTEXT_MINOR_VERSION = 0x2092,
    CONTEXT_PROFILE = 0x9126,
    CORE_PROFILE = 1
};
typedef HGLRC(WINAPI *create_context)(HDC target, HGLRC shared, const int *attributes);
typedef BOOL(WINAPI *set_swap_interval)(int interval);

tw_gl_function tw_wgl_function(const char *name) {
    PROC function = wglGetProcAddress(name);
    /* What was in OpenGL 1.1 is in the DLL itself, and some drivers say so with a small number, not NULL. */
    if ((intptr_t)function >= -1 && (intptr_t)function <= 3) {
        return tw_win32_find(GetModuleHandleW(L"opengl32"), name);
    }
    return (tw_gl_function)function;
}

static bool choose_pixel_format(HDC target) {
    PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .iPixelType = PFD_TYPE_RGBA,
                                    .cColorBits = 24,
                                    .cDepthBits = 24,
                                    .cStencilBits = 8};
    int format = ChoosePixelFormat(target, &wanted);
    return format != 0 && SetPixelFormat(target, format, &wanted);
}

/* The function that makes a modern context can be found only while an old one is current. */
static HGLRC create_core_context(HDC target) {
    const int attributes[] = {CONTEXT_MAJOR_VERSION, 3, CONTEXT_MINOR_VERSION, 3, CONTEXT_PROFILE,
                              CORE_PROFILE,          0};
    HGLRC old = wglCreateContext(target);
    if (old == NULL) {
        return NULL;
    }
    create_context create =
        wglMakeCurrent(target, old) ? (create_context)tw_wgl_function("wglCreateContextAttribsARB") : NULL;
    HGLRC context = create != NULL ? create(target, NULL, attributes) : NULL;
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(old);
    return context;
}

bool tw_wgl_open(tw_wgl *gl, HDC target, bool vsync, tw_error *error) {
    gl->context = choose_pixel_format(target) ? create_core_context(target) : NULL;
    if (gl->context == NULL || !wglMakeCurrent(target, gl->context)) {
        tw_wgl_close(gl);
        return tw_fail(error, "the graphics driver does not offer OpenGL 3.3");
    }
    set_swap_interval set_interval = (set_swap_interval)tw_wgl_function("wglSwapIntervalEXT");
    gl->paced = set_interval != NULL && set_interval(vsync) && vsync;
    return true;
}

void tw_wgl_close(tw_wgl *gl) {
    if (gl->context != NULL) {
        wglMakeCurrent(NULL, NULL);
        wglDeleteContext(gl->context);
    }
    *gl = (tw_wgl){0};
}

/* Just enough GL to fill a rectangle and read it back, without any system's GL header. */
#ifndef TEST_SMALL_GL_H
#define TEST_SMALL_GL_H

#include "platform/platform.h"

enum {
    SMALL_GL_SCISSOR_TEST = 0x0C11,
    SMALL_GL_UNSIGNED_BYTE = 0x1401,
    SMALL_GL_RGBA = 0x1908,
    SMALL_GL_COLOR_BUFFER_BIT = 0x4000
};

typedef struct small_gl {
    void (*enable)(unsigned);
    void (*scissor)(int, int, int, int);
    void (*clear_color)(float, float, float, float);
    void (*clear)(unsigned);
    void (*read_pixels)(int, int, int, int, unsigned, unsigned, void *);
} small_gl;

static inline small_gl small_gl_load(tw_backend *backend) {
    small_gl gl;
    gl.enable = (__typeof__(gl.enable))backend->gl_function(backend, "glEnable");
    gl.scissor = (__typeof__(gl.scissor))backend->gl_function(backend, "glScissor");
    gl.clear_color = (__typeof__(gl.clear_color))backend->gl_function(backend, "glClearColor");
    gl.clear = (__typeof__(gl.clear))backend->gl_function(backend, "glClear");
    gl.read_pixels = (__typeof__(gl.read_pixels))backend->gl_function(backend, "glReadPixels");
    return gl;
}

/* `y` counts from the bottom. */
static inline void small_gl_fill(const small_gl *gl, int x, int y, int width, int height, uint32_t rgb) {
    gl->enable(SMALL_GL_SCISSOR_TEST);
    gl->scissor(x, y, width, height);
    gl->clear_color((float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1);
    gl->clear(SMALL_GL_COLOR_BUFFER_BIT);
}

#endif

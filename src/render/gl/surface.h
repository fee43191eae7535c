/* A picture in video memory that can be drawn on. Its first row is its bottom one. */
#ifndef TW_RENDER_GL_SURFACE_H
#define TW_RENDER_GL_SURFACE_H

#include "render/gl/api.h"

/* Zeroed, it has no pixels. */
typedef struct tw_gl_surface {
    unsigned framebuffer, texture;
    unsigned depth_texture; /* Zero until a module asks for depth. */
    int width, height;
} tw_gl_surface;

/* Binds its framebuffer, and unbinds the active texture. A change of size loses its pixels. */
bool tw_gl_surface_bind(tw_gl_surface *surface, const tw_gl *gl, int width, int height, tw_error *error);
void tw_gl_surface_free(tw_gl_surface *surface, const tw_gl *gl);

#endif

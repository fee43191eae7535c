#include "render/gl/surface.h"

bool tw_gl_surface_bind(tw_gl_surface *surface, const tw_gl *gl, int width, int height, tw_error *error) {
    if (surface->width != width || surface->height != height) {
        tw_gl_surface_free(surface, gl);
        if (!tw_gl_create_picture(gl, width, height, &surface->texture, error)) {
            return false;
        }
        gl->GenFramebuffers(1, &surface->framebuffer);
        gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture, 0);
        surface->width = width;
        surface->height = height;
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->BindTexture(GL_TEXTURE_2D, 0); /* WebGL refuses to draw on a texture that a shader might read. */
    return true;
}

void tw_gl_surface_free(tw_gl_surface *surface, const tw_gl *gl) {
    gl->DeleteFramebuffers(1, &surface->framebuffer);
    gl->DeleteTextures(1, &surface->texture);
    gl->DeleteTextures(1, &surface->depth_texture);
    *surface = (tw_gl_surface){0};
}

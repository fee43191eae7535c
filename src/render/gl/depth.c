/* The depth buffer that a pass gets when a 3D view first asks for one. */
#include "render/gl/gl_part.h"

bool tw_gl_pass_use_depth(tw_gl_pass *pass, tw_error *error) {
    const tw_gl *gl = pass->gl;
    tw_gl_surface *surface = pass->surface;
    if (surface->depth_texture == 0) {
        surface->depth_texture = tw_gl_create_texture(gl, GL_NEAREST);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, surface->width, surface->height, 0,
                       GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, surface->depth_texture,
                                 0);
        gl->BindTexture(GL_TEXTURE_2D, 0);
        if (!tw_gl_check(gl, error)) {
            return false;
        }
    }
    if (!pass->has_depth) {
        pass->has_depth = true;
        gl->Disable(GL_SCISSOR_TEST);
        gl->Clear(GL_DEPTH_BUFFER_BIT);
        gl->Enable(GL_SCISSOR_TEST);
    }
    return true;
}

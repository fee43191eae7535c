/* A shader's further textures. Each is a copy of one frame out of the atlas, so that all of GLSL's own
 * functions and the card's wrapping work on it. */
#ifndef TW_RENDER_SHADER_TEXTURES_H
#define TW_RENDER_SHADER_TEXTURES_H

#include <tickwell/shader.h>

#include "render/gl/gl_part.h"

/* Zeroed, it is empty. */
typedef struct tw_shader_textures {
    tw_array copies;
    size_t count;
    unsigned reader; /* A framebuffer, for the atlas's pages. */
    uint64_t frame;
} tw_shader_textures;

/* Frees the copies that have long been unused. */
void tw_shader_textures_begin_frame(tw_shader_textures *textures, const tw_gl *gl);
/* Binds it to the active unit. With no sheet, or no memory, that is clear. */
void tw_shader_textures_bind(tw_shader_textures *textures, const tw_gl_pass *pass, const tw_texture *texture);
void tw_shader_textures_free(tw_shader_textures *textures, const tw_gl *gl);

#endif

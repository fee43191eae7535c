/* Joins a game's shader to one of the renderer's own programs, whose fragment stage calls it. */
#ifndef TW_RENDER_SHADER_PROGRAM_H
#define TW_RENDER_SHADER_PROGRAM_H

#include "render/gl/shaders.h"
#include "render/shader/file.h"

/* The names that the renderer's uniforms have in such a program. `tw_inputs` is one vec4: the time, the
 * screen's pixels to a unit, and whether the screen is smoothed. */
#define TW_UNIFORM_VIEW "tw_own_view"
#define TW_UNIFORM_FRAMES "tw_own_frames"
#define TW_UNIFORM_INPUTS "tw_inputs"

/* Whether the driver compiles GLSL ES 3.00. Where it does, a shader is held to WebGL's stricter rules. */
bool tw_gl_takes_es(const tw_gl *gl);

/* Zero if it fails. The error is then for the author, or empty if the driver gave no cause. */
unsigned tw_shader_program_create(const tw_gl *gl, bool as_es, const tw_gl_source *source, const char *path,
                                  const tw_shader_file *file, tw_error *error);

#endif

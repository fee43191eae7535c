/* The part of OpenGL that 3.3 core and WebGL 2 share and the renderer uses. It is declared here, so that no
 * platform needs GL's headers, and found through the back end, so that none links GL. */
#ifndef TW_RENDER_GL_API_H
#define TW_RENDER_GL_API_H

#include "platform/platform.h"

enum {
    GL_NO_ERROR = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 0x0004,
    GL_TRIANGLE_STRIP = 0x0005,
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_DST_COLOR = 0x0306,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_DITHER = 0x0BD0,
    GL_BLEND = 0x0BE2,
    GL_SCISSOR_TEST = 0x0C11,
    GL_MAX_TEXTURE_SIZE = 0x0D33,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_INT = 0x1404,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_DEPTH_COMPONENT = 0x1902,
    GL_RGBA = 0x1908,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_LINEAR_MIPMAP_LINEAR = 0x2703,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_REPEAT = 0x2901,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_RGBA8 = 0x8058,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_DEPTH_COMPONENT24 = 0x81A6,
    GL_MIRRORED_REPEAT = 0x8370,
    GL_TEXTURE0 = 0x84C0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_STREAM_DRAW = 0x88E0,
    GL_STATIC_DRAW = 0x88E4,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_FLOAT_VEC2 = 0x8B50,
    GL_FLOAT_VEC3 = 0x8B51,
    GL_FLOAT_VEC4 = 0x8B52,
    GL_BOOL = 0x8B56,
    GL_FLOAT_MAT2 = 0x8B5A,
    GL_FLOAT_MAT3 = 0x8B5B,
    GL_FLOAT_MAT4 = 0x8B5C,
    GL_SAMPLER_2D = 0x8B5E,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_ACTIVE_UNIFORMS = 0x8B86,
    GL_READ_FRAMEBUFFER = 0x8CA8,
    GL_DRAW_FRAMEBUFFER = 0x8CA9,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_FRAMEBUFFER = 0x8D40,
    GL_RGBA32I = 0x8D82,
    GL_RGBA_INTEGER = 0x8D99,
    GL_FIRST_VERTEX_CONVENTION = 0x8E4D,
    GL_CONTEXT_LOST_WEBGL = 0x9242
};

/* clang-format off */
#define TW_GL_FUNCTIONS(F)                                                                        \
    F(void, ActiveTexture, (unsigned))                                                            \
    F(void, AttachShader, (unsigned, unsigned))                                                   \
    F(void, BindBuffer, (unsigned, unsigned))                                                     \
    F(void, BindFramebuffer, (unsigned, unsigned))                                                \
    F(void, BindTexture, (unsigned, unsigned))                                                    \
    F(void, BindVertexArray, (unsigned))                                                          \
    F(void, BlendFunc, (unsigned, unsigned))                                                      \
    F(void, BlitFramebuffer, (int, int, int, int, int, int, int, int, unsigned, unsigned))        \
    F(void, BufferData, (unsigned, ptrdiff_t, const void *, unsigned))                            \
    F(void, Clear, (unsigned))                                                                    \
    F(void, ClearColor, (float, float, float, float))                                             \
    F(void, CompileShader, (unsigned))                                                            \
    F(unsigned, CreateProgram, (void))                                                            \
    F(unsigned, CreateShader, (unsigned))                                                         \
    F(void, DeleteBuffers, (int, const unsigned *))                                               \
    F(void, DeleteFramebuffers, (int, const unsigned *))                                          \
    F(void, DeleteProgram, (unsigned))                                                            \
    F(void, DeleteShader, (unsigned))                                                             \
    F(void, DeleteTextures, (int, const unsigned *))                                              \
    F(void, DeleteVertexArrays, (int, const unsigned *))                                          \
    F(void, DepthMask, (unsigned char))                                                           \
    F(void, Disable, (unsigned))                                                                  \
    F(void, DisableVertexAttribArray, (unsigned))                                                 \
    F(void, DrawArraysInstanced, (unsigned, int, int, int))                                       \
    F(void, DrawElements, (unsigned, int, unsigned, const void *))                                \
    F(void, Enable, (unsigned))                                                                   \
    F(void, EnableVertexAttribArray, (unsigned))                                                  \
    F(void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int))                  \
    F(void, GenBuffers, (int, unsigned *))                                                        \
    F(void, GenFramebuffers, (int, unsigned *))                                                   \
    F(void, GenTextures, (int, unsigned *))                                                       \
    F(void, GenVertexArrays, (int, unsigned *))                                                   \
    F(void, GetActiveUniform, (unsigned, unsigned, int, int *, int *, unsigned *, char *))        \
    F(unsigned, GetError, (void))                                                                 \
    F(void, GetIntegerv, (unsigned, int *))                                                       \
    F(void, GetProgramInfoLog, (unsigned, int, int *, char *))                                    \
    F(void, GetProgramiv, (unsigned, unsigned, int *))                                            \
    F(void, GetShaderInfoLog, (unsigned, int, int *, char *))                                     \
    F(void, GetShaderiv, (unsigned, unsigned, int *))                                             \
    F(const unsigned char *, GetString, (unsigned))                                               \
    F(int, GetUniformLocation, (unsigned, const char *))                                          \
    F(void, LinkProgram, (unsigned))                                                              \
    F(void, ProvokingVertex, (unsigned))                                                          \
    F(void, ReadPixels, (int, int, int, int, unsigned, unsigned, void *))                         \
    F(void, Scissor, (int, int, int, int))                                                        \
    F(void, ShaderSource, (unsigned, int, const char *const *, const int *))                      \
    F(void, TexImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *))    \
    F(void, TexParameteri, (unsigned, unsigned, int))                                             \
    F(void, TexSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
    F(void, Uniform1fv, (int, int, const float *))                                                \
    F(void, Uniform1i, (int, int))                                                                \
    F(void, Uniform1iv, (int, int, const int *))                                                  \
    F(void, Uniform2fv, (int, int, const float *))                                                \
    F(void, Uniform3fv, (int, int, const float *))                                                \
    F(void, Uniform4fv, (int, int, const float *))                                                \
    F(void, UniformMatrix2fv, (int, int, unsigned char, const float *))                           \
    F(void, UniformMatrix3fv, (int, int, unsigned char, const float *))                           \
    F(void, UniformMatrix4fv, (int, int, unsigned char, const float *))                           \
    F(void, UseProgram, (unsigned))                                                               \
    F(void, VertexAttribDivisor, (unsigned, unsigned))                                            \
    F(void, VertexAttribIPointer, (unsigned, int, unsigned, int, const void *))                   \
    F(void, VertexAttribPointer, (unsigned, int, unsigned, unsigned char, int, const void *))     \
    F(void, Viewport, (int, int, int, int))

#define TW_GL_FIELD(result, name, parameters) result (*name) parameters;

typedef struct tw_gl {
    TW_GL_FUNCTIONS(TW_GL_FIELD)
    int max_texture_side;
    bool is_es; /* WebGL 2, or OpenGL ES 3. */
} tw_gl;
/* clang-format on */

static inline const void *tw_gl_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers. */
}

bool tw_gl_load(tw_gl *gl, tw_backend *backend, tw_error *error);
/* Fails if a call since the last check did. A lost context is no failure: the app is about to hear of it. */
bool tw_gl_check(const tw_gl *gl, tw_error *error);
/* Leaves it bound, with no storage yet. */
unsigned tw_gl_create_texture(const tw_gl *gl, int filter);
/* The same, with room for colours. Fails if the card can't take that size. */
bool tw_gl_create_picture(const tw_gl *gl, int width, int height, unsigned *texture, tw_error *error);
/* Makes a new, opaque bitmap of the framebuffer that is bound. */
bool tw_gl_read_window(const tw_gl *gl, tw_area window, tw_bitmap *capture, tw_error *error);

#endif

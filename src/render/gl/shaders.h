/* A program for each kind of item, and one that enlarges a pixel-perfect canvas. One source serves GL 3.3 and
 * WebGL 2. */
#ifndef TW_RENDER_GL_SHADERS_H
#define TW_RENDER_GL_SHADERS_H

#include "draw/list.h"
#include "render/gl/api.h"

enum { TW_PROGRAM_ENLARGE = TW_ITEM_KINDS, TW_PROGRAM_COUNT };
enum { TW_ATTRIBUTE_CORNER = 0, TW_ATTRIBUTE_ITEM_FRONT = 1, TW_ATTRIBUTE_ITEM_BACK = 2 };
enum { TW_UNIT_PICTURE = 0, TW_UNIT_FRAMES = 1 };

#define TW_FRAME_TABLE_WIDTH 1024

/* A macro's value as a string, for a shader's source. */
#define TW_GLSL_OF(name) TW_GLSL_QUOTED(name)
#define TW_GLSL_QUOTED(text) #text

/* The uniform `view`, three vec4s. */
typedef struct tw_gl_view {
    tw_transform transform;
    float pixel_perfect;
    float unused;
    tw_vec2 size;   /* Of the viewport. */
    tw_vec2 corner; /* Its top left, as gl_FragCoord counts. */
} tw_gl_view;

/* GLSL, without what shaders.c puts before it. `shared` goes into both stages. */
typedef struct tw_gl_source {
    const char *shared, *vertex, *fragment;
} tw_gl_source;

typedef struct tw_gl_program {
    const tw_gl_source *source;
    unsigned id;
    int view;
} tw_gl_program;

/* One for each tw_item_kind, and TW_PROGRAM_ENLARGE. */
extern const tw_gl_source tw_gl_sources[TW_PROGRAM_COUNT];

/* What goes before every source: in both stages, and then in one. */
extern const char tw_gl_common[], tw_gl_vertex_common[], tw_gl_fragment_common[];

/* Compiles one stage of a program. If either of these fails, `log` has the driver's words. */
bool tw_gl_attach(const tw_gl *gl, unsigned program, unsigned type, const char *const *parts, int count,
                  char *log, int log_size);
bool tw_gl_link(const tw_gl *gl, unsigned program, char *log, int log_size);

/* Delete the program even after a failure. */
bool tw_gl_program_create(const tw_gl *gl, const tw_gl_source *source, tw_gl_program *program,
                          tw_error *error);

#endif

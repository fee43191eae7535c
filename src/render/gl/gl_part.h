/* The OpenGL part of a module that draws: see draw/module_items.h. */
#ifndef TW_RENDER_GL_GL_PART_H
#define TW_RENDER_GL_GL_PART_H

#include "draw/module_items.h"
#include "render/gl/atlas.h"
#include "render/gl/shaders.h"
#include "render/gl/surface.h"
#include "render/stage.h"

/* One stage being drawn: the canvas, or a target. As in any GL framebuffer, +y in clip space is its top. */
typedef struct tw_gl_pass {
    tw_renderer *renderer; /* Count draw calls here. */
    const tw_gl *gl;
    const tw_gl_atlas *atlas;
    const tw_draw_list *list; /* For a target, its canvas is the target's size. */
    tw_stage stage;
    tw_area viewport;       /* In the framebuffer, with rows counted from the bottom. */
    tw_gl_surface *surface; /* NULL for the window. */
    tw_gl_view view;        /* With the transform of the run in hand. */
    bool has_depth;
} tw_gl_pass;

/* All are optional. A lost context ends the renderer, and the next one starts with zeroed state. A failure
 * is fatal, and worded for the player. */
typedef struct tw_gl_module {
    size_t state_size; /* Of what it keeps in each renderer. */
    bool needs_depth;  /* A stage with one of its runs is then never the window itself. */
    void (*release)(void *state, const tw_gl *gl);
    /* Once a frame, after the sheets are uploaded and before the canvas is drawn. */
    bool (*begin_frame)(void *state, const tw_gl_pass *canvas, tw_error *error);
    /* The framebuffer, viewport and scissor are set, and so is blending, for premultiplied colours. It may
     * change the program, vertex array, array buffer, blend function and the textures of every unit but
     * TW_UNIT_FRAMES. It must put back all else, such as the depth test and the active unit. */
    bool (*draw)(void *state, tw_gl_pass *pass, const tw_draw_run *run, tw_error *error);

    /* For the list's `shading_module`. Each returns false to have things drawn in the usual way. */
    bool (*use_shader)(void *state, const tw_gl_pass *pass, const tw_draw_run *run,
                       const tw_gl_source *source);
    bool (*use_screen_shader)(void *state, const tw_gl_pass *pass);
} tw_gl_module;

/* Gives the stage a depth buffer, which the first call for each stage clears to 1. */
bool tw_gl_pass_use_depth(tw_gl_pass *pass, tw_error *error);

/* Uses the program, or the run's shader in its place, and sets `view`. */
void tw_gl_pass_use_program(const tw_gl_pass *pass, const tw_draw_run *run, const tw_gl_program *program);
/* Draws the runs of the pass's list over what the bound framebuffer holds. */
bool tw_gl_pass_draw(tw_gl_pass *pass, tw_error *error);

#endif

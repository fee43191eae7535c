/* A renderer turns a draw list into pixels, with black bars round what shows. Both give the same
 * picture, within the tolerance in docs/drawing.md. */
#ifndef TW_RENDER_RENDER_H
#define TW_RENDER_RENDER_H

#include <tickwell/math.h>

#include "draw/gfx.h"
#include "platform/platform.h"

typedef struct tw_renderer tw_renderer;

/* A renderer's own struct starts with one of these. */
struct tw_renderer {
    void (*destroy)(tw_renderer *renderer);
    /* Draws a frame for the back end's window. If `capture` is not NULL it gets a new bitmap of that frame.
     * A failure, such as running out of video memory, is fatal, and worded for the player. */
    bool (*draw)(tw_renderer *renderer, const tw_draw_list *list, tw_bitmap *capture, tw_error *error);
    /* Shows what was drawn. */
    void (*present)(tw_renderer *renderer);
    /* How many the last frame gave to OpenGL. Zero in software. */
    uint32_t draw_calls;
};

/* The back end's window must be open, with `gl` for the one and without for the other. */
tw_renderer *tw_renderer_create_gl(tw_backend *backend, tw_error *error);
/* Zero threads is as many as help. */
tw_renderer *tw_renderer_create_soft(tw_backend *backend, int threads, tw_error *error);

#endif

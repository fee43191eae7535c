/* How a canvas is fitted to a window. docs/screen.md has the rules. */
#ifndef TW_DATA_FIT_H
#define TW_DATA_FIT_H

#include <tickwell/bitmap.h>
#include <tickwell/math.h>

typedef struct tw_edges {
    float left, top, right, bottom;
} tw_edges;

/* A window, as far as fitting goes. */
typedef struct tw_window_shape {
    int width, height; /* In pixels. */
    tw_edges unsafe;   /* The pixels at each edge that may be hidden. */
    float density;     /* As in tw_window_info. */
    bool imitates_phone;
} tw_window_shape;

typedef struct tw_canvas_rules {
    tw_vec2 size;
    bool pixel_perfect, widens;
} tw_canvas_rules;

typedef struct tw_fit {
    tw_vec2 canvas;
    /* Where the picture lies in the window. Whole pixels of a canvas that widens may hang over the edge. */
    tw_area box;
    tw_rect inner; /* Where the canvas itself does. */
    /* How many units of the picture lie beyond each edge of the canvas, and how many of those are safe. */
    tw_edges beyond, safely_beyond;
    tw_vec2 stage_size; /* The pixels that the picture is drawn with. */
    float scale;        /* How many of those go to a unit. */
} tw_fit;

tw_fit tw_fit_canvas(tw_canvas_rules rules, tw_window_shape window);

/* Between the window's pixels and screen coordinates. */
tw_vec2 tw_fit_to_canvas(const tw_fit *fit, tw_vec2 pixel);
tw_vec2 tw_fit_to_pixels(const tw_fit *fit, tw_vec2 point);
tw_area tw_fit_area_to_pixels(const tw_fit *fit, tw_rect area);

static inline tw_rect tw_canvas_and(tw_vec2 canvas, tw_edges beyond) {
    /* Subtracting from zero gives no negative zero. */
    return (tw_rect){0 - beyond.left, 0 - beyond.top, canvas.x + beyond.left + beyond.right,
                     canvas.y + beyond.top + beyond.bottom};
}

/* A viewport's edges, of which each that lies on the canvas's has moved out to that of the picture. */
tw_edges tw_widen_viewport(tw_rect viewport, tw_vec2 canvas, tw_edges beyond);

#endif

/* What the renderers share of triangles: the items, and the rule that puts a corner on the stage. */
#ifndef TW_RENDER_TRIANGLES_TRIANGLES_H
#define TW_RENDER_TRIANGLES_TRIANGLES_H

#include <tickwell/triangles.h>

#include "draw/module_items.h"
#include "render/stage.h"

/* Corners go to a grid that every GL holds exactly, so both renderers cover the same pixels. */
enum { TW_SUBPIXELS = 16 };

typedef struct tw_batch_vertex {
    tw_vec2 position, uv;
    tw_color color; /* Premultiplied; with no alpha, it adds. */
} tw_batch_vertex;

/* One call. Its indices follow its vertices. */
typedef struct tw_triangle_batch {
    uint32_t sheet;
    int frame;
    tw_wrap_mode wrap;
    bool is_linear;
    size_t vertex_count, index_count;
    tw_batch_vertex vertices[];
} tw_triangle_batch;

static inline const uint32_t *tw_batch_indices(const tw_triangle_batch *batch) {
    return (const uint32_t *)(const void *)(batch->vertices + batch->vertex_count);
}

/* In subpixels of the stage. */
typedef struct tw_corner {
    int32_t x, y;
} tw_corner;

/* False if it is too far away, or not a number. */
bool tw_place_corner(const tw_transform *to_stage, tw_vec2 position, tw_corner *corner);

extern const struct tw_gl_module tw_triangles_gl;
extern const struct tw_soft_module tw_triangles_soft;

#endif

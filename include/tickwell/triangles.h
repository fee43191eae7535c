/* Triangles with a colour and a place in a picture at each corner: for gradients, trails, water, cloth and
 * skeletal animation. They take the camera, layer and clip like everything else.
 *
 *     const tw_vertex_desc corners[] = {TW_VERTEX({0, -80}, .color = TW_RED),
 *                                       TW_VERTEX({90, 70}, .color = TW_GREEN),
 *                                       TW_VERTEX({-90, 70}, .color = TW_BLUE)};
 *     tw_draw_triangles(gfx, &(tw_triangles){.vertices = corners, .vertex_count = 3}); */
#ifndef TICKWELL_TRIANGLES_H
#define TICKWELL_TRIANGLES_H

#include <tickwell/sprite.h>

TW_BEGIN_DECLS

typedef struct tw_vertex_desc {
    TW_DESC_MARK;
    tw_vec2 position;
    tw_vec2 uv;                          /**< From {0, 0}, the frame's top left corner, to {1, 1}. */
    tw_color color TW_DEFAULT(TW_WHITE); /**< Multiplies the picture. */
} tw_vertex_desc;

#define TW_VERTEX(...) TW_VALUE(tw_vertex_desc, TW_VERTEX_INIT(__VA_ARGS__))
#define TW_VERTEX_INIT(...) TW_FIELDS((.color = TW_WHITE_INIT), __VA_ARGS__)

/** What lies beyond the edges of a frame. */
typedef enum tw_wrap_mode { TW_WRAP_CLAMP = 0, TW_WRAP_REPEAT = 1, TW_WRAP_MIRROR = 2 } tw_wrap_mode;

typedef struct tw_triangles {
    const tw_vertex_desc *vertices;
    int vertex_count;
    const uint32_t *indices; /**< Three for each triangle. NULL takes the vertices in threes. */
    int index_count;
    tw_sheet sheet; /**< None gives plain colours. */
    int frame;
    tw_wrap_mode wrap;
    tw_blend blend;
} tw_triangles;

/** Copies the arrays. Either winding shows. Edges are hard, and triangles that share one neither overlap nor
 * leave a gap. */
void tw_draw_triangles(tw_gfx *gfx, const tw_triangles *triangles);

TW_END_DECLS

#endif

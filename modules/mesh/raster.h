/* 3D views in software. Planning turns each triangle that can be seen into pixels' terms, and lists it under
 * the bands of rows that it touches. The bands can then be drawn in any order, on any thread. */
#ifndef TW_MESH_RASTER_H
#define TW_MESH_RASTER_H

#include "mesh/scenery.h"
#include "render/soft/band.h"

/* A value at the middle of pixel (x, y), counted from a face's origin, is `x * across + y * down + start`. */
typedef struct tw_plane {
    float across, down, start;
} tw_plane;

/* A triangle of a piece, or one of those that clipping cuts it into. */
typedef struct tw_face {
    tw_vec2 outline[3]; /* From top to bottom. */
    int16_t top, bottom;
    int16_t origin_x, origin_y;
    /* One over the distance ahead; and that times how much of the second and the third corner there is. */
    tw_plane nearness, second, third;
    uint32_t vertices[3];
    tw_color colors[3]; /* Lit. */
    const tw_placed_part *piece;
} tw_face;

typedef struct tw_planned_view {
    tw_area area;
    size_t first_end; /* Its bands' entries start at this one of `ends`, and end at those that follow. */
    bool is_last;     /* Of its run. */
} tw_planned_view;

/* Zeroed, it is empty. */
typedef struct tw_raster {
    tw_array views, faces, entries, ends, corners;
    size_t view_count, face_count, entry_count, end_count;
    /* For each pixel of the stage, the nearness of what is nearest, and one more than its face. */
    tw_array nearness, owners;
    ptrdiff_t stride;
} tw_raster;

/* Pixels are shaded this many at a time, so rows have as many to spare. */
enum { TW_RASTER_LANES = 8 };

/* Forgets all plans. */
void tw_raster_clear(tw_raster *raster);
/* Adds one to the raster's `views`. False if memory is short. */
bool tw_raster_plan(tw_raster *raster, const tw_scenery *scenery, const tw_mesh_view *view,
                    const tw_projection *projection, const tw_stage *stage);
/* Draws what of a view lies in `area`, which is within the band. */
void tw_raster_draw(const tw_raster *raster, const tw_planned_view *view, const tw_band *band, tw_area area);
void tw_raster_free(tw_raster *raster);

/* The first pixel whose middle is at or past an edge, within limits that are not negative. */
static inline int tw_raster_pixel(float edge, int low, int high) {
    edge = tw_clamp(edge - 0.5f, (float)low, (float)high);
    return (int)edge + ((float)(int)edge < edge);
}

#endif

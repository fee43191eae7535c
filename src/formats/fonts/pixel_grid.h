/* Tells a pixel font by its outlines: all their edges are upright or level, and lie on one grid. */
#ifndef TW_FORMATS_FONTS_PIXEL_GRID_H
#define TW_FORMATS_FONTS_PIXEL_GRID_H

#include <tickwell/math.h>

/* In pixels. A file has whole units, so a grid of 12 pixels to 1,000 units is a little uneven. */
#define TW_GRID_TOLERANCE 0.13f

/* Zeroed but for `em`, it has seen nothing. */
typedef struct tw_pixel_grid {
    float em;
    tw_vec2 first, last; /* Points of the present glyph. */
    int points;
    bool has_slope, has_detail;
    int count;
    float distances[128]; /* From a glyph's first point to its others, along each axis; in order. */
    float shortest_edge;
} tw_pixel_grid;

void tw_grid_start_glyph(tw_pixel_grid *grid);
void tw_grid_add_point(tw_pixel_grid *grid, tw_vec2 point, bool starts_contour);
/* In the file's units. Zero if it is no pixel font. */
float tw_grid_pixel(const tw_pixel_grid *grid);

#endif

#include "formats/fonts/pixel_grid.h"

#include <string.h>

/* To an em. A finer grid would fit any font that happens to have no curves. */
enum { MOST_PIXELS = 36, FEWEST_PIXELS = 3, POINTS_OF_A_BOX = 5, ENOUGH_DISTANCES = 30 };
/* In pixels. Some fonts make each a little too large, so that those which meet at a corner are joined. */
#define BLEED_TOLERANCE 0.22f

void tw_grid_start_glyph(tw_pixel_grid *grid) {
    grid->points = 0;
}

static void add_distance(tw_pixel_grid *grid, float distance) {
    int at = 0;
    while (at < grid->count && grid->distances[at] < distance) {
        at++;
    }
    if (grid->count < TW_COUNT(grid->distances) && (at == grid->count || grid->distances[at] != distance)) {
        memmove(&grid->distances[at + 1], &grid->distances[at],
                (size_t)(grid->count++ - at) * sizeof distance);
        grid->distances[at] = distance;
    }
}

void tw_grid_add_point(tw_pixel_grid *grid, tw_vec2 point, bool starts_contour) {
    /* Some editors make neighbouring pixels overlap by a unit or two. */
    const float slack = grid->em / 144;
    grid->first = grid->points++ == 0 ? point : grid->first;
    const tw_vec2 edge = {tw_abs(point.x - grid->last.x), tw_abs(point.y - grid->last.y)};
    const float length = tw_max(edge.x, edge.y);
    if (!starts_contour && length > 2 * slack) {
        grid->has_slope |= tw_min(edge.x, edge.y) > slack;
        grid->shortest_edge = grid->shortest_edge > 0 ? tw_min(grid->shortest_edge, length) : length;
    }
    grid->has_detail |= grid->points > POINTS_OF_A_BOX;
    grid->last = point;
    add_distance(grid, tw_abs(point.x - grid->first.x));
    add_distance(grid, tw_abs(point.y - grid->first.y));
}

/* How far the worst point is from the grid, in its pixels. */
static float misfit(const tw_pixel_grid *grid, float pixel) {
    float worst = 0;
    for (int i = 0; i < grid->count; i++) {
        const float pixels = grid->distances[i] / pixel;
        worst = tw_max(worst, tw_abs(pixels - tw_round(pixels)));
    }
    return worst;
}

/* By least squares, from the short distances to the long, whose count of pixels is by then certain. */
static float refine(const tw_pixel_grid *grid, float pixel) {
    float products = pixel;
    float squares = 1;
    for (int i = 0; i < grid->count; i++) {
        const float pixels = tw_round(grid->distances[i] / pixel);
        products += pixels * grid->distances[i];
        squares += pixels * pixels;
        pixel = products / squares;
    }
    const float whole = grid->em / tw_max(tw_round(grid->em / pixel), 1);
    return misfit(grid, whole) <= misfit(grid, pixel) ? whole : pixel;
}

static bool fits(const tw_pixel_grid *grid, float pixel, float tolerance) {
    return pixel * MOST_PIXELS >= grid->em && pixel * FEWEST_PIXELS <= grid->em &&
           misfit(grid, pixel) <= tolerance;
}

float tw_grid_pixel(const tw_pixel_grid *grid) {
    if (!grid->has_detail || grid->has_slope || grid->shortest_edge == 0) {
        return 0;
    }
    /* A bold font may have no edge of only one pixel. */
    for (int parts = 1; parts <= 2; parts++) {
        const float pixel = refine(grid, grid->shortest_edge / (float)parts);
        if (fits(grid, pixel, TW_GRID_TOLERANCE)) {
            return pixel;
        }
    }
    /* A few distances would fit some grid this loosely by chance. */
    float best = 0;
    for (int step = 0; step < 400 && grid->count >= ENOUGH_DISTANCES; step++) {
        const float pixel = grid->shortest_edge * (0.75f + (float)step / 500);
        best = fits(grid, pixel, best > 0 ? misfit(grid, best) : BLEED_TOLERANCE) ? pixel : best;
    }
    return best;
}

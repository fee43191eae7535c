/* The geometry of the four kinds of grid. Halves are rounded where Tiled rounds them. */
#include <math.h>

#include "data/map_data.h"

/* Far beyond any map, and small enough that sums of cells fit an int. */
#define FARTHEST_CELL 268435456.0

static int half(int length) {
    return length / 2;
}

tw_vec2 tw_grid_step(const tw_grid *grid) {
    tw_vec2 step = {(float)grid->width, (float)grid->height};
    if (grid->orientation != TW_MAP_ORTHOGONAL && grid->staggers_x) {
        step.x = (float)(half(grid->width - grid->side) + grid->side);
    } else if (grid->orientation != TW_MAP_ORTHOGONAL) {
        step.y = (float)(half(grid->height - grid->side) + grid->side);
    }
    return step;
}

tw_vec2 tw_grid_corner(const tw_grid *grid, int x, int y) {
    if (grid->orientation == TW_MAP_ISOMETRIC) {
        return tw_v2((float)(ceil(((double)x - y - 1) * grid->width / 2) + grid->isometric_origin),
                     (float)(floor(((double)x + y) * grid->height / 2) + grid->height % 2));
    }
    const tw_vec2 step = tw_grid_step(grid);
    tw_vec2 corner = {(float)x * step.x, (float)y * step.y};
    if (grid->orientation != TW_MAP_ORTHOGONAL && tw_grid_shifts(grid, grid->staggers_x ? x : y)) {
        corner.x += (float)(grid->staggers_x ? 0 : half(grid->width));
        corner.y += (float)(grid->staggers_x ? half(grid->height) : 0);
    }
    return corner;
}

tw_rect tw_grid_bounds(const tw_grid *grid, tw_area cells) {
    if (grid->orientation == TW_MAP_ISOMETRIC) {
        const double span = (double)cells.width + cells.height;
        const double left = trunc(((double)cells.x - cells.y - cells.height) * grid->width / 2);
        return (tw_rect){(float)(left + grid->isometric_origin),
                         (float)trunc(((double)cells.x + cells.y) * grid->height / 2),
                         (float)floor(span * grid->width / 2), (float)floor(span * grid->height / 2)};
    }
    const tw_vec2 step = tw_grid_step(grid);
    tw_rect bounds = {(float)cells.x * step.x, (float)cells.y * step.y, (float)cells.width * step.x,
                      (float)cells.height * step.y};
    if (grid->orientation == TW_MAP_ORTHOGONAL) {
        return bounds;
    }
    if (grid->staggers_x) {
        bounds.width += (float)half(grid->width - grid->side);
        bounds.height += (float)(cells.width > 1 ? half(grid->height) : 0);
    } else {
        bounds.height += (float)half(grid->height - grid->side);
        bounds.width += (float)(cells.height > 1 ? half(grid->width) : 0);
    }
    return bounds;
}

static int32_t whole_cells(double cells) {
    return (int32_t)(cells > -FARTHEST_CELL ? fmin(floor(cells), FARTHEST_CELL) : -FARTHEST_CELL);
}

/* Zero in the middle of a cell's hexagon or diamond, and one on its outline. */
static float remoteness(const tw_grid *grid, tw_cell cell, tw_vec2 point) {
    const tw_vec2 corner = tw_grid_corner(grid, cell.x, cell.y);
    const float x = tw_abs((point.x - corner.x) * 2 / (float)grid->width - 1);
    const float y = tw_abs((point.y - corner.y) * 2 / (float)grid->height - 1);
    return grid->staggers_x ? tw_max(y, x + y * (1 - (float)grid->side / (float)grid->width))
                            : tw_max(x, y + x * (1 - (float)grid->side / (float)grid->height));
}

static tw_cell cell_at(const tw_grid *grid, tw_vec2 point) {
    if (grid->orientation == TW_MAP_ISOMETRIC) {
        const double across = (point.x - grid->isometric_origin) / grid->width;
        const double down = (double)point.y / grid->height;
        return (tw_cell){whole_cells(down + across), whole_cells(down - across)};
    }
    const tw_vec2 step = tw_grid_step(grid);
    const tw_cell guess = {whole_cells((double)point.x / step.x), whole_cells((double)point.y / step.y)};
    tw_cell best = guess;
    for (int i = 1; i < 4 && grid->orientation != TW_MAP_ORTHOGONAL; i++) {
        const tw_cell other = {guess.x - i % 2, guess.y - i / 2};
        best = remoteness(grid, other, point) < remoteness(grid, best, point) ? other : best;
    }
    return best;
}

tw_cell tw_cell_at(const tw_map *map, tw_vec2 point) {
    return map->data != NULL ? cell_at(&map->data->grid, point) : (tw_cell){0, 0};
}

tw_rect tw_cell_bounds(const tw_map *map, int x, int y) {
    const tw_vec2 corner = map->data != NULL ? tw_grid_corner(&map->data->grid, x, y) : tw_v2(0, 0);
    return (tw_rect){corner.x, corner.y, map->tile_size.x, map->tile_size.y};
}

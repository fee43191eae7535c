/* A ray visits the cells on its way in order, and is clipped by the four sides of each block. */
#include "movement_blocks.h"

/* In fixed point, which a double holds exactly. */
typedef struct {
    double x, y, run, rise;
} Ray;

/* The part of a ray that is inside all the sides so far. */
typedef struct {
    double enter, leave;
    tw_vec2 normal;
} Stretch;

/* The side passes through `x`, `y`, and `out_x`, `out_y` points out of it. */
static void clip(Stretch *stretch, Ray ray, int64_t x, int64_t y, int64_t out_x, int64_t out_y) {
    const double outside = (ray.x - (double)x) * (double)out_x + (ray.y - (double)y) * (double)out_y;
    const double leaving = ray.run * (double)out_x + ray.rise * (double)out_y;
    if (leaving == 0) {
        stretch->leave = outside > 0 ? -1 : stretch->leave;
        return;
    }
    const double time = -outside / leaving;
    if (leaving > 0) {
        stretch->leave = time < stretch->leave ? time : stretch->leave;
    } else if (time >= stretch->enter) {
        stretch->enter = time;
        stretch->normal = tw_v2((float)out_x, (float)out_y);
    }
}

static bool meets(Ray ray, const tw_block *block, Stretch *stretch) {
    const int64_t width = block->right - block->left;
    *stretch = (Stretch){.leave = 2};
    clip(stretch, ray, block->left, 0, -1, 0);
    clip(stretch, ray, block->right, 0, 1, 0);
    clip(stretch, ray, block->left, block->bottom[0], block->bottom[0] - block->bottom[1], width);
    clip(stretch, ray, block->left, block->top[0], block->top[1] - block->top[0], -width);
    return stretch->enter < stretch->leave && stretch->enter <= 1 &&
           (!block->one_way || stretch->normal.y < 0);
}

/* When a ray that starts at `start` leaves `cell` along one axis; later than its end if it never does. */
static double time_to_leave(double start, double length, int cell, int64_t origin, int64_t cell_size) {
    return length == 0 ? 2 : ((double)(origin + (cell + (length > 0)) * cell_size) - start) / length;
}

static bool has_passed(int cell, double length, int first, int last) {
    return (cell < first && length <= 0) || (cell > last && length >= 0);
}

static bool cast_in_layer(const tw_block_layer *layer, Ray ray, tw_map_hit *hit) {
    tw_cell cell = {(int32_t)tw_divide_down((int64_t)ray.x - layer->x, layer->cell_width),
                    (int32_t)tw_divide_down((int64_t)ray.y - layer->y, layer->cell_height)};
    const tw_cell_range range = tw_cells_with_tiles(layer->map);
    while (!has_passed(cell.x, ray.run, range.first.x, range.last.x) &&
           !has_passed(cell.y, ray.rise, range.first.y, range.last.y)) {
        tw_block block;
        Stretch stretch;
        if (tw_block_in_cell(layer, cell.x, cell.y, &block) && meets(ray, &block, &stretch)) {
            *hit = (tw_map_hit){.normal = tw_vec2_normalize(stretch.normal),
                                .time = (float)stretch.enter,
                                .layer = layer->index,
                                .cell = cell,
                                .tile = tw_tile_at(layer->map, layer->index, cell.x, cell.y)};
            return true;
        }
        const double across = time_to_leave(ray.x, ray.run, cell.x, layer->x, layer->cell_width);
        const double down = time_to_leave(ray.y, ray.rise, cell.y, layer->y, layer->cell_height);
        if (across > 1 && down > 1) {
            return false;
        }
        if (across < down) {
            cell.x += ray.run > 0 ? 1 : -1;
        } else {
            cell.y += ray.rise > 0 ? 1 : -1;
        }
    }
    return false;
}

bool tw_map_raycast(const tw_map *map, tw_vec2 from, tw_vec2 to, tw_map_hit *hit) {
    const int64_t x = tw_to_fixed(from.x);
    const int64_t y = tw_to_fixed(from.y);
    const Ray ray = {(double)x, (double)y, (double)(tw_to_fixed(to.x) - x), (double)(tw_to_fixed(to.y) - y)};
    tw_map_hit first = {.time = 2};
    for (int index = 0; index < map->layer_count; index++) {
        tw_block_layer layer;
        tw_map_hit found;
        if (tw_block_layer_of(map, index, &layer) && cast_in_layer(&layer, ray, &found) &&
            found.time < first.time) {
            first = found;
        }
    }
    if (first.tile && hit) {
        first.point = tw_vec2_lerp(from, to, first.time);
        *hit = first;
    }
    return first.tile != 0;
}

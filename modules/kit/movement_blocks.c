#include "movement_blocks.h"

#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

int64_t tw_to_fixed(float units) {
    return tw_to_int(tw_round(units * TW_FIXED_ONE));
}

float tw_from_fixed(int64_t fixed) {
    return (float)fixed / TW_FIXED_ONE;
}

int64_t tw_divide_down(int64_t dividend, int64_t divisor) {
    TW_ASSERT(divisor > 0, "the rounding is right only for a positive divisor");
    return dividend / divisor - (dividend % divisor < 0);
}

tw_fixed_box tw_fixed_box_around(tw_vec2 middle, tw_vec2 size) {
    const float least = tw_from_fixed(1);
    const int64_t x = tw_to_fixed(middle.x);
    const int64_t y = tw_to_fixed(middle.y);
    const int64_t half_width = tw_to_fixed(tw_max(size.x / 2, least));
    const int64_t half_height = tw_to_fixed(tw_max(size.y / 2, least));
    return (tw_fixed_box){x - half_width, y - half_height, x + half_width, y + half_height};
}

bool tw_block_spans(const tw_block *block, tw_fixed_box box) {
    return box.left < block->right && block->left < box.right;
}

/* The least value, rounded down, that a line from `at_left` to `at_right` has within the box's width. */
static int64_t least_along(const tw_block *block, tw_fixed_box box, int64_t at_left, int64_t at_right) {
    if (at_left == at_right) {
        return at_left;
    }
    const int64_t x = at_left < at_right ? box.left : box.right;
    const int64_t inside = x < block->left ? block->left : x > block->right ? block->right : x;
    return at_left +
           tw_divide_down((at_right - at_left) * (inside - block->left), block->right - block->left);
}

int64_t tw_block_top(const tw_block *block, tw_fixed_box box) {
    return least_along(block, box, block->top[0], block->top[1]);
}

int64_t tw_block_bottom(const tw_block *block, tw_fixed_box box) {
    return -least_along(block, box, -block->bottom[0], -block->bottom[1]);
}

bool tw_block_overlaps(const tw_block *block, tw_fixed_box box) {
    return !block->one_way && tw_block_spans(block, box) && box.bottom > tw_block_top(block, box) &&
           box.top < tw_block_bottom(block, box);
}

bool tw_block_layer_of(const tw_map *map, int index, tw_block_layer *layer) {
    const tw_map_layer *source = &map->layers[index];
    if (source->kind != TW_LAYER_TILES || source->parallax.x != 1 || source->parallax.y != 1 ||
        !tw_property_bool(source->properties, "collides", true)) {
        return false;
    }
    if (map->orientation != TW_MAP_ORTHOGONAL) {
        TW_WARN_ONCE("only an orthogonal map stops movers and rays, so they pass through the layer \"%s\"",
                     source->name);
        return false;
    }
    const tw_id solid = tw_id_of("solid");
    *layer = (tw_block_layer){
        .map = map,
        .index = index,
        .all_solid = tw_property_bool(source->properties, "solid", tw_id_of(source->class_name) == solid),
        .solid = solid,
        .one_way = tw_id_of("one_way"),
        .x = tw_to_fixed(source->offset.x),
        .y = tw_to_fixed(source->offset.y),
        .cell_width = tw_to_fixed(map->tile_size.x),
        .cell_height = tw_to_fixed(map->tile_size.y)};
    return layer->cell_width > 0 && layer->cell_height > 0;
}

/* Cuts a whole cell down to a slope whose heights, as parts of the cell's, are `left` and `right`. */
static void cut_slope(tw_block *block, tw_tile tile, float left, float right) {
    bool mirrored = (tile & TW_TILE_FLIP_X) != 0;
    bool hangs = (tile & TW_TILE_FLIP_Y) != 0;
    if (tile & TW_TILE_FLIP_DIAGONAL) {
        /* Only half a square is still a block when it is turned; any other slope stays a whole cell. */
        if (tw_abs(left - right) != 1) {
            return;
        }
        mirrored = mirrored != (left > right);
        hangs = hangs != (left > right);
    }
    const int64_t top = block->top[0];
    const int64_t bottom = block->bottom[0];
    for (int side = 0; side < 2; side++) {
        const int64_t height =
            tw_to_fixed(((side == 1) != mirrored ? right : left) * tw_from_fixed(bottom - top));
        block->top[side] = hangs ? top : bottom - height;
        block->bottom[side] = hangs ? top + height : bottom;
    }
}

bool tw_block_in_cell(const tw_block_layer *layer, int x, int y, tw_block *block) {
    const tw_tile tile = tw_tile_at(layer->map, layer->index, x, y);
    if (!tile) {
        return false;
    }
    const tw_tile_info *info = tw_tile_info_of(layer->map, tile);
    const int64_t left = layer->x + x * layer->cell_width;
    const int64_t top = layer->y + y * layer->cell_height;
    const int64_t bottom = top + layer->cell_height;
    *block = (tw_block){left,
                        left + layer->cell_width,
                        {top, top},
                        {bottom, bottom},
                        tw_property_bool(info->properties, "one_way", info->class_id == layer->one_way)};
    const float slope_left = tw_property_float(info->properties, "slope_left", 0);
    const float slope_right = tw_property_float(info->properties, "slope_right", 0);
    if (slope_left > 0 || slope_right > 0) {
        const float whole = layer->map->tile_size.y;
        cut_slope(block, tile, tw_clamp(slope_left / whole, 0, 1), tw_clamp(slope_right / whole, 0, 1));
        return true;
    }
    return block->one_way ||
           tw_property_bool(info->properties, "solid", layer->all_solid || info->class_id == layer->solid);
}

tw_cell_range tw_cells_with_tiles(const tw_map *map) {
    const tw_area cells = map->cells;
    return (tw_cell_range){{map->wrap_x ? INT32_MIN : cells.x, map->wrap_y ? INT32_MIN : cells.y},
                           {map->wrap_x ? INT32_MAX : cells.x + cells.width - 1,
                            map->wrap_y ? INT32_MAX : cells.y + cells.height - 1}};
}

void tw_visit_tile_blocks(const tw_map *map, tw_fixed_box area, tw_block_visitor *visit, void *user) {
    const tw_cell_range range = tw_cells_with_tiles(map);
    for (int index = 0; index < map->layer_count; index++) {
        tw_block_layer layer;
        if (!tw_block_layer_of(map, index, &layer)) {
            continue;
        }
        const int left =
            tw_max_int((int)tw_divide_down(area.left - layer.x, layer.cell_width), range.first.x);
        const int right =
            tw_min_int((int)tw_divide_down(area.right - 1 - layer.x, layer.cell_width), range.last.x);
        const int top = tw_max_int((int)tw_divide_down(area.top - layer.y, layer.cell_height), range.first.y);
        const int bottom =
            tw_min_int((int)tw_divide_down(area.bottom - 1 - layer.y, layer.cell_height), range.last.y);
        for (int y = top; y <= bottom; y++) {
            for (int x = left; x <= right; x++) {
                tw_block block;
                if (tw_block_in_cell(&layer, x, y, &block)) {
                    visit(&block, user);
                }
            }
        }
    }
}

typedef struct {
    tw_fixed_box box;
    bool found;
} Search;

static void note_overlap(const tw_block *block, void *user) {
    Search *search = user;
    search->found = search->found || tw_block_overlaps(block, search->box);
}

bool tw_map_overlaps(const tw_map *map, tw_rect area) {
    Search search = {.box = {tw_to_fixed(area.x), tw_to_fixed(area.y), tw_to_fixed(area.x + area.width),
                             tw_to_fixed(area.y + area.height)}};
    tw_visit_tile_blocks(map, search.box, note_overlap, &search);
    return search.found;
}

/* The tile in a cell: the file's, or the one that play has put there. */
#include <string.h>

#include "base/map_data.h"

/* Brings a coordinate into the map if it wraps, and says whether it is then inside. */
static bool bring_inside(int *at, int start, int length, bool wraps) {
    int64_t offset = (int64_t)*at - start;
    if (offset >= 0 && offset < length) {
        return true;
    }
    if (wraps) {
        offset %= length;
        *at = start + (int)(offset < 0 ? offset + length : offset);
    }
    return wraps;
}

static bool locate(const tw_map *map, int layer, int *x, int *y) {
    return layer >= 0 && layer < map->layer_count && map->layers[layer].kind == TW_LAYER_TILES &&
           bring_inside(x, map->cells.x, map->cells.width, tw_map_wraps_x(map)) &&
           bring_inside(y, map->cells.y, map->cells.height, tw_map_wraps_y(map));
}

static tw_tile tile_in_file(const tw_layer_data *layer, int x, int y) {
    const unsigned column = (unsigned)(x - layer->area.x);
    const unsigned row = (unsigned)(y - layer->area.y);
    if (column >= (unsigned)layer->area.width || row >= (unsigned)layer->area.height) {
        return 0;
    }
    const unsigned across = (unsigned)layer->area.width / TW_CHUNK_SIDE;
    const tw_tile *chunk = layer->chunks[row / TW_CHUNK_SIDE * across + column / TW_CHUNK_SIDE];
    return chunk != NULL ? chunk[row % TW_CHUNK_SIDE * TW_CHUNK_SIDE + column % TW_CHUNK_SIDE] : 0;
}

/* Changes are sorted, so equal maps are equal state. Sets where the cell's is, or where it would go. */
static bool find_change(const tw_tile_changes *changes, int layer, int x, int y, int *index) {
    *index = 0;
    for (int high = changes->count; *index < high;) {
        const int middle = (*index + high) / 2;
        const int order = changes->cells[middle].layer != layer ? changes->cells[middle].layer - layer
                          : changes->cells[middle].y != y       ? changes->cells[middle].y - y
                                                                : changes->cells[middle].x - x;
        if (order == 0) {
            *index = middle;
            return true;
        }
        if (order < 0) {
            *index = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

tw_tile tw_tile_at(const tw_map *map, int layer, int x, int y) {
    if (!locate(map, layer, &x, &y)) {
        return 0;
    }
    int index;
    if (map->changes != NULL && find_change(map->changes, layer, x, y, &index)) {
        return map->changes->cells[index].tile;
    }
    return tile_in_file(&map->data->layers[layer], x, y);
}

bool tw_set_tile(const tw_map *map, tw_tile_changes *changes, int layer, int x, int y, tw_tile tile) {
    if (!locate(map, layer, &x, &y)) {
        return false;
    }
    int index;
    const bool is_listed = find_change(changes, layer, x, y, &index);
    const size_t size = sizeof changes->cells[0];
    if (tile == tile_in_file(&map->data->layers[layer], x, y)) {
        if (is_listed) {
            changes->count--;
            memmove(changes->cells + index, changes->cells + index + 1,
                    (size_t)(changes->count - index) * size);
            memset(changes->cells + changes->count, 0, size);
        }
        return true;
    }
    if (!is_listed) {
        if (changes->count == TW_MAX_TILE_CHANGES) {
            return false;
        }
        memmove(changes->cells + index + 1, changes->cells + index, (size_t)(changes->count - index) * size);
        changes->count++;
    }
    changes->cells[index].layer = layer;
    changes->cells[index].y = y;
    changes->cells[index].x = x;
    changes->cells[index].tile = tile;
    return true;
}

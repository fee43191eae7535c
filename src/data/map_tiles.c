/* The tile in a cell: the file's, or the one that play has put there. */
#include <tickwell/debug.h>

#include "data/map_changes.h"
#include "data/map_data.h"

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
    TW_ASSERT(layer->area.width % TW_CHUNK_SIDE == 0, "a layer is made of whole chunks");
    const unsigned across = (unsigned)layer->area.width / TW_CHUNK_SIDE;
    const tw_tile *chunk = layer->chunks[row / TW_CHUNK_SIDE * across + column / TW_CHUNK_SIDE];
    return chunk != NULL ? chunk[row % TW_CHUNK_SIDE * TW_CHUNK_SIDE + column % TW_CHUNK_SIDE] : 0;
}

tw_tile tw_tile_at(const tw_map *map, int layer, int x, int y) {
    if (!locate(map, layer, &x, &y)) {
        return 0;
    }
    tw_listed_tile cell = {layer, y, x};
    if (map->changes != NULL && map->changes->count > 0 &&
        tw_changes_find(map->internal.sim, map->changes, &cell)) {
        return cell.tile;
    }
    return tile_in_file(&map->data->layers[layer], x, y);
}

bool tw_set_tile(const tw_map *map, tw_tile_changes *changes, int layer, int x, int y, tw_tile tile) {
    /* Keeping bytes changes no state until `changes`, which is the caller's to change, names them. */
    return locate(map, layer, &x, &y) &&
           tw_changes_put((tw_sim *)map->internal.sim, changes, (tw_listed_tile){layer, y, x, tile},
                          tile == tile_in_file(&map->data->layers[layer], x, y));
}

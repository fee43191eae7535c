/* The tile in a cell: the file's, the one that play has put there, or a made map's. */
#include <tickwell/debug.h>
#include <tickwell/internal/warnings.h>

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
    const tw_tile *cell = tw_cell_in_file(layer, x, y);
    return cell != NULL ? *cell : 0;
}

tw_tile tw_tile_at(const tw_map *map, int layer, int x, int y) {
    if (!locate(map, layer, &x, &y)) {
        return 0;
    }
    if (map->internal.cells != NULL) {
        return map->data->cell_calls->read(map, layer, x, y);
    }
    tw_listed_tile cell = {layer, y, x};
    if (map->changes != NULL && map->changes->count > 0 &&
        tw_changes_find(map->internal.sim, map->changes, &cell)) {
        return cell.tile;
    }
    return tile_in_file(&map->data->layers[layer], x, y);
}

bool tw_set_tile(const tw_map *map, tw_tile_changes *changes, int layer, int x, int y, tw_tile tile) {
    if (!locate(map, layer, &x, &y)) {
        return false;
    }
    if (map->internal.cells != NULL) {
        TW_ASSERT(changes == NULL, "a made map has cells of its own, so `changes` must be NULL");
        return map->data->cell_calls->write(map, layer, x, y, tile);
    }
    changes = changes != NULL ? changes : (tw_tile_changes *)map->changes;
    if (changes == NULL) {
        TW_WARN_ONCE("a tile was not set: give tw_map_named a tw_tile_changes to keep it in");
        return false;
    }
    /* Keeping bytes changes no state until `changes`, which is the caller's to change, names them. */
    return tw_changes_put((tw_sim *)map->internal.sim, changes, (tw_listed_tile){layer, y, x, tile},
                          tile == tile_in_file(&map->data->layers[layer], x, y));
}

/* Cuts a run of cells down to those in the map, each once. */
static void clip(int *first, int *count, int start, int length, bool wraps) {
    if (wraps) {
        bring_inside(first, start, length, true);
        *count = tw_min_int(*count, length);
        return;
    }
    const int64_t end = (int64_t)*first + *count < start + length ? (int64_t)*first + *count : start + length;
    *first = tw_max_int(*first, start);
    *count = end > *first ? (int)(end - *first) : 0;
}

tw_area tw_map_clip(const tw_map *map, tw_area area) {
    clip(&area.x, &area.width, map->cells.x, map->cells.width, tw_map_wraps_x(map));
    clip(&area.y, &area.height, map->cells.y, map->cells.height, tw_map_wraps_y(map));
    return area;
}

bool tw_map_can_fill(tw_area area) {
    enum { MOST_CELLS = 1 << 28 }; /* As many tiles as all grids together hold. */
    if (area.width > 0 && (int64_t)area.width * area.height > MOST_CELLS) {
        TW_WARN_ONCE(
            "an area of %dx%d cells is left as it is, since one call may change 2^28 at most; to empty "
            "a map, zero its cells or its changes",
            area.width, area.height);
        return false;
    }
    return true;
}

bool tw_fill_tiles(const tw_map *map, int layer, tw_area area, tw_tile tile) {
    area = tw_map_clip(map, area);
    if (!tw_map_can_fill(area)) {
        return false;
    }
    for (int row = 0; row < area.height && area.width > 0; row++) {
        for (int column = 0; column < area.width; column++) {
            if (!tw_set_tile(map, NULL, layer, area.x + column, area.y + row, tile)) {
                return false;
            }
        }
    }
    return true;
}

static void visit_file_chunks(const tw_map *map, int layer, tw_area_visitor *visit, void *user) {
    const tw_layer_data *data = &map->data->layers[layer];
    const int across = data->area.width / TW_MAP_CHUNK_SIDE;
    for (int i = 0; i < across * (data->area.height / TW_MAP_CHUNK_SIDE); i++) {
        if (data->chunks[i] != NULL) {
            visit(layer,
                  (tw_area){data->area.x + i % across * TW_MAP_CHUNK_SIDE,
                            data->area.y + i / across * TW_MAP_CHUNK_SIDE, TW_MAP_CHUNK_SIDE,
                            TW_MAP_CHUNK_SIDE},
                  user);
        }
    }
}

void tw_visit_filled_areas(const tw_map *map, tw_area_visitor *visit, void *user) {
    for (int layer = 0; layer < map->layer_count; layer++) {
        (map->internal.cells != NULL ? map->data->cell_calls->visit_chunks : visit_file_chunks)(map, layer,
                                                                                                visit, user);
    }
    for (tw_tile_change change = {0}; tw_next_tile_change(map, &change);) {
        if (change.layer >= 0 && change.layer < map->layer_count) {
            visit(change.layer, (tw_area){change.x, change.y, 1, 1}, user);
        }
    }
}

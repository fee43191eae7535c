#include <string.h>

#include <tickwell/internal/tile_runs.h>

#include "data/map_data.h"

_Static_assert(TW_MAP_CHUNK_SIDE == TW_TILE_RUN, "a run is part of a chunk's row");

void tw_read_tile_run(const tw_map *map, int layer, tw_cell first, int count, tw_tile *tiles) {
    const tw_tile *run = tw_cell_in_file(&map->data->layers[layer], first.x, first.y);
    if (run != NULL) {
        memcpy(tiles, run, (size_t)count * sizeof *tiles);
    } else {
        memset(tiles, 0, (size_t)count * sizeof *tiles);
    }
    tw_tile_change change = {layer, first.x - 1, first.y, 0, {true}};
    while (map->changes != NULL && map->changes->count > 0 && tw_next_tile_change(map, &change) &&
           change.layer == layer && change.y == first.y && change.x < first.x + count) {
        tiles[change.x - first.x] = change.tile;
    }
}

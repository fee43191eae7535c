/* Finds a map's layers, objects and kinds of tile. */
#include <string.h>

#include "data/map_data.h"

int tw_find_layer(const tw_map *map, const char *name) {
    for (int i = 0; i < map->layer_count; i++) {
        if (strcmp(map->layers[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

const tw_map_object *tw_find_object(const tw_map *map, const char *name) {
    for (int i = 0; i < map->objects.count; i++) {
        if (strcmp(map->objects.items[i].name, name) == 0) {
            return &map->objects.items[i];
        }
    }
    return NULL;
}

const tw_map_object *tw_find_object_by_id(const tw_map *map, int32_t id) {
    const tw_map_object *found = NULL;
    for (int low = 0, high = id != 0 && map->data != NULL ? map->data->map.objects.count : 0; low < high;) {
        const int middle = (low + high) / 2;
        const tw_map_object *object = &map->data->map.objects.items[map->data->objects_by_id[middle]];
        found = object->id == id ? object : found;
        if (object->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

const tw_tileset *tw_tileset_of(const tw_map_data *data, tw_tile tile) {
    int low = 0;
    for (int high = data != NULL ? data->tileset_count : 0; low < high;) {
        const int middle = (low + high) / 2;
        if (data->tilesets[middle]->first <= (tile & TW_TILE_ID_MASK)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? data->tilesets[low - 1] : NULL;
}

const tw_tile_data *tw_tileset_tile(const tw_tileset *tileset, uint32_t id) {
    if (id < tileset->described && tileset->tiles[id] != NULL) {
        return tileset->tiles[id];
    }
    return tileset->picture != NULL && id < tileset->count ? &tileset->plain : NULL;
}

const tw_tile_info *tw_tile_info_of(const tw_map *map, tw_tile tile) {
    static const tw_tile_info none = {.class_name = ""};
    const tw_tileset *tileset = tw_tileset_of(map->data, tile);
    const tw_tile_data *data =
        tileset != NULL ? tw_tileset_tile(tileset, (tile & TW_TILE_ID_MASK) - tileset->first) : NULL;
    return data != NULL ? &data->info : &none;
}

tw_tile tw_find_tile(const tw_map *map, const char *class_name) {
    for (int i = 0; map->data != NULL && i < map->data->tileset_count; i++) {
        const tw_tileset *tileset = map->data->tilesets[i];
        for (uint32_t id = 0; id < tileset->described; id++) {
            if (tileset->tiles[id] != NULL && strcmp(tileset->tiles[id]->info.class_name, class_name) == 0) {
                return tileset->first + id;
            }
        }
    }
    return 0;
}

/* Questions about a map, and the tiles changed in play. */
#include <string.h>

#include "base/map_data.h"

const tw_property *tw_find_property(tw_properties properties, const char *name) {
    for (int i = 0; i < properties.count; i++) {
        if (strcmp(properties.items[i].name, name) == 0) {
            return &properties.items[i];
        }
    }
    return NULL;
}

static const tw_property *find_number(tw_properties properties, const char *name) {
    const tw_property *found = tw_find_property(properties, name);
    const tw_property_kind type = found != NULL ? found->kind : TW_PROPERTY_TEXT;
    const bool is_number = type == TW_PROPERTY_INT || type == TW_PROPERTY_FLOAT || type == TW_PROPERTY_BOOL ||
                           type == TW_PROPERTY_OBJECT;
    return is_number ? found : NULL;
}

bool tw_property_bool(tw_properties properties, const char *name, bool fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->number != 0 : fallback;
}

int32_t tw_property_int(tw_properties properties, const char *name, int32_t fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->integer : fallback;
}

float tw_property_float(tw_properties properties, const char *name, float fallback) {
    const tw_property *found = find_number(properties, name);
    return found != NULL ? found->number : fallback;
}

const char *tw_property_text(tw_properties properties, const char *name, const char *fallback) {
    const tw_property *found = tw_find_property(properties, name);
    return found != NULL ? found->text : fallback;
}

tw_color tw_property_color(tw_properties properties, const char *name, tw_color fallback) {
    const tw_property *found = tw_find_property(properties, name);
    return found != NULL && found->kind == TW_PROPERTY_COLOR && found->text[0] != '\0' ? found->color
                                                                                       : fallback;
}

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
    for (int i = 0; i < map->objects.count && id != 0; i++) {
        if (map->objects.items[i].id == id) {
            return &map->objects.items[i];
        }
    }
    return NULL;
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

/* A map as it lies in memory: what the reader makes, and what queries and drawing read. */
#ifndef TW_DATA_MAP_DATA_H
#define TW_DATA_MAP_DATA_H

#include <tickwell/debug.h>
#include <tickwell/internal/map_shapes.h>

#include "data/sheet.h"
#include "data/wang.h"

/* Cells are kept in square chunks at multiples of this, and an empty chunk takes no memory. */
#define TW_MAP_CHUNK_SIDE 16

typedef struct tw_map_picture {
    const char *path;
    tw_cut cut;
    const char *named_in; /* The file, for errors. */
    int line;
    uint32_t sheet; /* Set by whoever supplies the pixels. */
    struct tw_map_picture *next;
} tw_map_picture;

typedef struct tw_tile_frame {
    uint32_t tile; /* In the same tileset. */
    int64_t end;   /* In milliseconds. A frame that ends when it starts stops the animation. */
} tw_tile_frame;

typedef struct tw_tile_data {
    tw_tile_info info;
    const tw_map_picture *picture; /* In a collection; otherwise the tileset has it. */
    const tw_tile_frame *frames;
    int frame_count;
    float probability; /* Of being chosen as terrain. */
} tw_tile_data;

typedef struct tw_tileset {
    const char *path; /* "" if it is inside the map. */
    uint32_t first, count;
    const tw_map_picture *picture; /* NULL for a collection. */
    tw_tile_data plain;            /* Of a tile that it says nothing about. */
    const tw_tile_data **tiles;    /* By id, up to `described`; NULL for a plain one. */
    uint32_t described;
    tw_vec2 offset;
    tw_vec2 alignment; /* Where a tile object's position is in it, from 0 to 1. */
    bool fits_grid, keeps_aspect;
    const tw_wang_set *wang_sets;
    int wang_set_count;
} tw_tileset;

typedef struct tw_layer_data {
    tw_area area; /* Of cells, in whole chunks. */
    tw_tile **chunks;
    const tw_map_picture *picture;
    bool repeat_x, repeat_y, adds;
    const int *drawn; /* The indices of its visible tile objects, from the back. */
    int drawn_count;
} tw_layer_data;

/* The rest of its chunk's row follows it. NULL if it is in no chunk, and so empty. */
static inline const tw_tile *tw_cell_in_file(const tw_layer_data *layer, int x, int y) {
    const unsigned column = (unsigned)(x - layer->area.x);
    const unsigned row = (unsigned)(y - layer->area.y);
    if (column >= (unsigned)layer->area.width || row >= (unsigned)layer->area.height) {
        return NULL;
    }
    TW_ASSERT(layer->area.width % TW_MAP_CHUNK_SIDE == 0, "a layer is made of whole chunks");
    const unsigned across = (unsigned)layer->area.width / TW_MAP_CHUNK_SIDE;
    const tw_tile *chunk = layer->chunks[row / TW_MAP_CHUNK_SIDE * across + column / TW_MAP_CHUNK_SIDE];
    return chunk != NULL ? &chunk[row % TW_MAP_CHUNK_SIDE * TW_MAP_CHUNK_SIDE + column % TW_MAP_CHUNK_SIDE]
                         : NULL;
}

/* Where cells lie. */
typedef struct tw_grid {
    tw_map_orientation orientation;
    int width, height; /* Of a cell's box. */
    int side;          /* Of a hexagon, along the staggered axis. */
    bool staggers_x, staggers_even;
    bool draws_leftward, draws_upward;
    double isometric_origin; /* The x of the top corner. */
} tw_grid;

/* How the cells of a made map are reached. They must be inside it. */
typedef struct tw_cell_calls {
    tw_tile (*read)(const tw_map *map, int layer, int x, int y);
    bool (*write)(const tw_map *map, int layer, int x, int y, tw_tile tile);
    void (*visit_chunks)(const tw_map *map, int layer, tw_area_visitor *visit, void *user);
} tw_cell_calls;

typedef struct tw_map_data {
    tw_map map;
    tw_grid grid;
    const tw_layer_data *layers;
    const tw_cell_calls *cell_calls;   /* NULL unless it is made. */
    const int *objects_by_id;          /* Their indices. */
    const tw_tileset *const *tilesets; /* In order of `first`. */
    int tileset_count;
    tw_map_picture *pictures;
    tw_vec2 parallax_origin;
    float overhang; /* How far any tile may reach out of its cell. */
    bool infinite, is_tileset;
    struct tw_map_block *blocks; /* All of its memory. */
    size_t bytes;
} tw_map_data;

/* The tileset whose ids start last before the tile's, or NULL. */
const tw_tileset *tw_tileset_of(const tw_map_data *data, tw_tile tile);
/* NULL if the tileset has no such tile. */
const tw_tile_data *tw_tileset_tile(const tw_tileset *tileset, uint32_t id);

/* Allows for that tile in `shape_reach` and `has_shapes`. */
void tw_map_measure_shapes(tw_map *map, tw_tile tile);
/* Sets those and `overhang`, once the map has its grid and its tilesets. */
void tw_map_measure_tiles(tw_map_data *data);

/* The cells of `area` that are in the map, each once. Where it wraps, they may run on past its end. */
tw_area tw_map_clip(const tw_map *map, tw_area area);
/* False, with a warning, if a clipped area has too many cells to go through. */
bool tw_map_can_fill(tw_area area);

static inline bool tw_map_wraps_x(const tw_map *map) {
    return map->wrap_x && map->cells.width > 0;
}

static inline bool tw_map_wraps_y(const tw_map *map) {
    return map->wrap_y && map->cells.height > 0;
}

/* Whether that column or row, whichever is staggered, is the shifted one of its pair. */
static inline bool tw_grid_shifts(const tw_grid *grid, int index) {
    return (index % 2 != 0) != grid->staggers_even;
}

/* From one column to the next, and from one row to the next; not for an isometric grid. */
tw_vec2 tw_grid_step(const tw_grid *grid);
/* The top left of a cell's box. */
tw_vec2 tw_grid_corner(const tw_grid *grid, int x, int y);
tw_rect tw_grid_bounds(const tw_grid *grid, tw_area cells);

#endif

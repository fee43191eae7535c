/* Turns what the camera sees of a map into sprites. Neighbouring tiles share their corners exactly, and the
 * renderers never sample beyond a frame, so there are no seams. */
#include "draw/map.h"

#include <math.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "data/map_data.h"
#include "draw/context.h"
#include "draw/turn.h"

/* How often anything that repeats is drawn along one axis, however far out the camera is. */
#define MOST_REPEATS 2048
/* A map with more cells than this along an axis has as good as no end, and is drawn as if it repeated. */
#define LONGEST_WHOLE (1 << 22)
#define FARTHEST_REPEAT 1e8
/* Places are measured from a multiple of this near the camera, to keep far worlds precise. */
#define ANCHOR_STEP 256

typedef struct painter {
    tw_gfx *gfx;
    const tw_map *map;
    int64_t time; /* In milliseconds. Tiled shows a frame up to and including its end. */
    bool has_parallax;

    /* Of the layer in hand. */
    int layer;
    tw_edges seen;
    tw_color tint;
    uint8_t flags;
    bool is_scaled; /* A unit of the world is not one pixel. */

    const tw_map_picture *last_picture;
    const tw_sheet_data *last_sheet;
} painter;

typedef struct span {
    int first, last;
} span;

/* What to draw for a tile now. */
typedef struct tile_look {
    const tw_tileset *tileset;
    const tw_map_picture *picture;
    int32_t frame;
    tw_vec2 frame_size;
    tw_vec2 size; /* An animation's frames are stretched to their tile's. */
} tile_look;

static const tw_sheet_data *sheet_of(painter *p, const tw_map_picture *picture) {
    if (picture != p->last_picture) {
        p->last_picture = picture;
        p->last_sheet = tw_draw_list_find_sheet(p->gfx, (tw_sheet){picture->sheet});
    }
    return p->last_sheet;
}

static tw_vec2 size_of(painter *p, const tw_map_picture *picture) {
    if (picture->cut.width > 0) {
        return tw_v2((float)picture->cut.width, (float)picture->cut.height);
    }
    const tw_sheet_data *sheet = sheet_of(p, picture);
    return sheet != NULL ? tw_v2((float)sheet->frames->width, (float)sheet->frames->height) : tw_v2(0, 0);
}

/* A sprite's frames wrap round, which would show some other tile. */
static bool is_in_picture(painter *p, const tw_map_picture *picture, int32_t frame) {
    const tw_sheet_data *sheet = sheet_of(p, picture);
    if (sheet == NULL || sheet->is_placeholder || frame < sheet->frame_count) {
        return true;
    }
    TW_WARN_ONCE("%s: it holds %d tiles, but a map asks for more; those are not drawn", picture->path,
                 sheet->frame_count);
    return false;
}

static uint32_t animated_id(const tw_tile_data *tile, int64_t time) {
    const tw_tile_frame *last = &tile->frames[tile->frame_count - 1];
    const bool stops = last->end == (tile->frame_count > 1 ? last[-1].end : 0);
    const tw_tile_frame *frame = tile->frames;
    time = stops ? time : time % last->end;
    while (frame < last && frame->end <= time) {
        frame++;
    }
    return frame->tile;
}

static bool look_up(painter *p, tw_tile tile, tile_look *look) {
    const tw_tileset *tileset = tw_tileset_of(p->map->data, tile);
    uint32_t id = tileset != NULL ? (tile & TW_TILE_ID_MASK) - tileset->first : 0;
    const tw_tile_data *own = tileset != NULL ? tw_tileset_tile(tileset, id) : NULL;
    const tw_tile_data *shown = own;
    if (own != NULL && own->frame_count > 0) {
        id = animated_id(own, p->time);
        shown = tw_tileset_tile(tileset, id);
    }
    if (shown == NULL || (tileset->picture == NULL && shown->picture == NULL)) {
        return false;
    }
    look->tileset = tileset;
    look->picture = tileset->picture != NULL ? tileset->picture : shown->picture;
    look->frame = tileset->picture != NULL ? (int32_t)id : 0;
    look->frame_size = size_of(p, look->picture);
    look->size = own != shown && own->picture != NULL ? size_of(p, own->picture) : look->frame_size;
    return look->frame_size.x > 0 && is_in_picture(p, look->picture, look->frame);
}

static void emit(const painter *p, tw_queued_sprite sprite) {
    tw_sprite_queue *queue = &p->gfx->queue;
    if ((queue->next != queue->end && queue->ready[sprite.sheet % TW_QUEUE_SHEETS] == sprite.sheet) ||
        tw_sprite_queue_prepare(p->gfx, (tw_sheet){sprite.sheet})) {
        sprite.tint = p->tint;
        sprite.flags |= p->flags;
        *queue->next++ = sprite;
    }
}

/* The sprite of a tile that fills `box`, before its tileset's offset. */
static tw_queued_sprite place(const painter *p, const tile_look *look, tw_tile tile, tw_rect box) {
    tw_queued_sprite sprite = {.middle = tw_rect_center(box),
                               .scale = {box.width / look->frame_size.x, box.height / look->frame_size.y},
                               .frame = look->frame,
                               .sheet = (uint16_t)look->picture->sheet};
    if (look->tileset->keeps_aspect) {
        sprite.scale.x = sprite.scale.y = tw_min(sprite.scale.x, sprite.scale.y);
    }
    sprite.flags =
        (uint8_t)((tile & TW_TILE_FLIP_X ? TW_FLIP_X : 0) | (tile & TW_TILE_FLIP_Y ? TW_FLIP_Y : 0));
    if (p->map->orientation == TW_MAP_HEXAGONAL) {
        const int sixths = (tile & TW_TILE_FLIP_DIAGONAL ? 1 : 0) + (tile & TW_TILE_TURN_120 ? 2 : 0);
        sprite.angle = (float)sixths * (TW_PI / 3);
    } else if (tile & TW_TILE_FLIP_DIAGONAL) {
        /* It keeps its bottom left corner. */
        const float shift = (box.height - box.width) / 2;
        sprite.middle = tw_v2(sprite.middle.x + shift, sprite.middle.y + shift);
        sprite.scale = tw_v2(sprite.scale.y, sprite.scale.x);
        sprite.flags |= TW_QUEUED_TRANSPOSE;
    }
    return sprite;
}

static void add_offset(tw_queued_sprite *sprite, const tile_look *look) {
    const bool swapped = (sprite->flags & TW_QUEUED_TRANSPOSE) != 0;
    sprite->middle.x += look->tileset->offset.x * (swapped ? sprite->scale.y : sprite->scale.x);
    sprite->middle.y += look->tileset->offset.y * (swapped ? sprite->scale.x : sprite->scale.y);
}

static void draw_cell(painter *p, int x, int y) {
    const tw_tile tile = tw_tile_at(p->map, p->layer, x, y);
    tile_look look;
    if (tile == 0 || !look_up(p, tile, &look)) {
        return;
    }
    const tw_vec2 corner = tw_grid_corner(&p->map->data->grid, x, y);
    const tw_vec2 size = look.tileset->fits_grid ? p->map->tile_size : look.size;
    tw_queued_sprite sprite =
        place(p, &look, tile, (tw_rect){corner.x, corner.y + p->map->tile_size.y - size.y, size.x, size.y});
    add_offset(&sprite, &look);
    /* Tiles that interlock must agree on which texel each pixel shows. */
    sprite.flags |= p->is_scaled && p->map->orientation != TW_MAP_ORTHOGONAL ? TW_QUEUED_UNSNAPPED : 0;
    emit(p, sprite);
}

static span limited(span cells, int start, int length, bool wraps) {
    if (!wraps) {
        cells = (span){tw_max_int(cells.first, start), tw_min_int(cells.last, start + length - 1)};
    }
    const int excess = wraps || length > LONGEST_WHOLE ? (cells.last - cells.first - MOST_REPEATS) / 2 : 0;
    return excess > 0 ? (span){cells.first + excess, cells.last - excess} : cells;
}

/* The cells whose tiles may be seen. */
static void find_cells(const painter *p, span *columns, span *rows) {
    const tw_map *map = p->map;
    const float reach = map->data->overhang;
    const int slack = map->orientation >= TW_MAP_STAGGERED ? 1 : 0;
    *columns = *rows = (span){INT32_MAX, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        const tw_cell cell =
            tw_cell_at(map, tw_v2(i % 2 == 0 ? p->seen.left - reach : p->seen.right + reach,
                                  i / 2 == 0 ? p->seen.top - reach : p->seen.bottom + reach));
        columns->first = tw_min_int(cell.x - slack, columns->first);
        columns->last = tw_max_int(cell.x + slack, columns->last);
        rows->first = tw_min_int(cell.y - slack, rows->first);
        rows->last = tw_max_int(cell.y + slack, rows->last);
    }
    *columns = limited(*columns, map->cells.x, map->cells.width, tw_map_wraps_x(map));
    *rows = limited(*rows, map->cells.y, map->cells.height, tw_map_wraps_y(map));
}

static void draw_orthogonal(painter *p, span columns, span rows) {
    const tw_grid *grid = &p->map->data->grid;
    for (int row = 0; row <= rows.last - rows.first; row++) {
        for (int column = 0; column <= columns.last - columns.first; column++) {
            draw_cell(p, grid->draws_leftward ? columns.last - column : columns.first + column,
                      grid->draws_upward ? rows.last - row : rows.first + row);
        }
    }
}

/* Tiled draws the other grids from the top of the screen, whatever the render order. */
static void draw_isometric(painter *p, span columns, span rows) {
    const float reach = p->map->data->overhang;
    for (int sum = columns.first + rows.first; sum <= columns.last + rows.last; sum++) {
        const span line = limited((span){sum - rows.last, sum - rows.first}, columns.first,
                                  columns.last - columns.first + 1, false);
        for (int x = line.first; x <= line.last; x++) {
            const tw_rect box = tw_cell_bounds(p->map, x, sum - x);
            if (box.x - reach <= p->seen.right && box.x + box.width + reach >= p->seen.left &&
                box.y - reach <= p->seen.bottom && box.y + box.height + reach >= p->seen.top) {
                draw_cell(p, x, sum - x);
            }
        }
    }
}

static void draw_staggered(painter *p, span columns, span rows) {
    const tw_grid *grid = &p->map->data->grid;
    const int passes = grid->staggers_x ? 2 : 1;
    for (int y = rows.first; y <= rows.last; y++) {
        for (int pass = 0; pass < passes; pass++) {
            const bool skips_one = grid->staggers_x && tw_grid_shifts(grid, columns.first) != (pass == 1);
            for (int x = columns.first + skips_one; x <= columns.last; x += passes) {
                draw_cell(p, x, y);
            }
        }
    }
}

static void draw_cells(painter *p) {
    span columns;
    span rows;
    find_cells(p, &columns, &rows);
    if (columns.first > columns.last || rows.first > rows.last) {
        return;
    }
    if (p->map->orientation == TW_MAP_ORTHOGONAL) {
        draw_orthogonal(p, columns, rows);
    } else if (p->map->orientation == TW_MAP_ISOMETRIC) {
        draw_isometric(p, columns, rows);
    } else {
        draw_staggered(p, columns, rows);
    }
}

/* Which copies, `period` apart, of what reaches `reach` from `middle` lie between `low` and `high`. With no
 * period there is only copy zero. */
static span copies_seen(float middle, float reach, float period, float low, float high) {
    if (period <= 0) {
        return (span){0, middle + reach >= low && middle - reach <= high ? 0 : -1};
    }
    const double first = ceil(((double)low - reach - middle) / period);
    const double last = floor(((double)high + reach - middle) / period);
    if (!(fabs(first) < FARTHEST_REPEAT && fabs(last) < FARTHEST_REPEAT)) {
        return (span){0, -1};
    }
    return limited((span){(int)first, (int)last}, 0, 0, true);
}

static void emit_copies(const painter *p, tw_queued_sprite sprite, tw_vec2 reach, tw_vec2 period) {
    const tw_vec2 middle = sprite.middle;
    const span columns = copies_seen(middle.x, reach.x, period.x, p->seen.left, p->seen.right);
    const span rows = copies_seen(middle.y, reach.y, period.y, p->seen.top, p->seen.bottom);
    for (int y = rows.first; y <= rows.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            sprite.middle = tw_v2(middle.x + (float)x * period.x, middle.y + (float)y * period.y);
            emit(p, sprite);
        }
    }
}

/* Along the world's own axes, where an isometric map has none. */
static tw_vec2 period_of(const tw_map *map) {
    if (map->orientation == TW_MAP_ISOMETRIC) {
        return tw_v2(0, 0);
    }
    const tw_vec2 step = tw_grid_step(&map->data->grid);
    return tw_v2(tw_map_wraps_x(map) ? step.x * (float)map->cells.width : 0,
                 tw_map_wraps_y(map) ? step.y * (float)map->cells.height : 0);
}

/* An isometric map's copies lie along its rows and columns, so they are counted in cells. */
static void emit_slanting_copies(const painter *p, tw_queued_sprite sprite, tw_vec2 reach) {
    const tw_map *map = p->map;
    const tw_vec2 size = map->tile_size;
    const tw_vec2 middle = sprite.middle;
    const tw_edges near = {p->seen.left - reach.x - middle.x, p->seen.top - reach.y - middle.y,
                           p->seen.right + reach.x - middle.x, p->seen.bottom + reach.y - middle.y};
    const tw_edges cells = {near.left / size.x, near.top / size.y, near.right / size.x, near.bottom / size.y};
    const float width = tw_map_wraps_x(map) ? (float)map->cells.width : 0;
    const float height = tw_map_wraps_y(map) ? (float)map->cells.height : 0;
    const span columns = copies_seen(0, 0, width, cells.top + cells.left, cells.bottom + cells.right);
    const span rows = copies_seen(0, 0, height, cells.top - cells.right, cells.bottom - cells.left);
    for (int y = rows.first; y <= rows.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            const tw_vec2 shift = {((float)x * width - (float)y * height) * size.x / 2,
                                   ((float)x * width + (float)y * height) * size.y / 2};
            if (shift.x >= near.left && shift.x <= near.right && shift.y >= near.top &&
                shift.y <= near.bottom) {
                sprite.middle = tw_vec2_add(middle, shift);
                emit(p, sprite);
            }
        }
    }
}

static void emit_wrapped(const painter *p, tw_queued_sprite sprite, tw_vec2 reach) {
    if (p->map->orientation == TW_MAP_ISOMETRIC && (p->map->wrap_x || p->map->wrap_y)) {
        emit_slanting_copies(p, sprite, reach);
    } else {
        emit_copies(p, sprite, reach, period_of(p->map));
    }
}

static void draw_image(painter *p, const tw_layer_data *layer) {
    const tw_vec2 size = size_of(p, layer->picture);
    const tw_vec2 half = tw_vec2_scale(size, 0.5f);
    const tw_queued_sprite sprite = {
        .middle = half, .scale = {1, 1}, .sheet = (uint16_t)layer->picture->sheet};
    if (layer->repeat_x || layer->repeat_y) {
        const tw_vec2 period = period_of(p->map);
        emit_copies(p, sprite, half,
                    tw_v2(layer->repeat_x ? size.x : period.x, layer->repeat_y ? size.y : period.y));
    } else {
        emit_wrapped(p, sprite, half);
    }
}

static void draw_object(painter *p, const tw_map_object *object, tw_vec2 offset) {
    tile_look look;
    if (!look_up(p, object->tile, &look)) {
        return;
    }
    /* Neither the map nor the tileset may have given a size. */
    const tw_vec2 size = {object->bounds.width != 0 ? object->bounds.width : look.size.x,
                          object->bounds.height != 0 ? object->bounds.height : look.size.y};
    const tw_vec2 alignment = look.tileset->alignment;
    tw_queued_sprite sprite = place(p, &look, object->tile,
                                    (tw_rect){-alignment.x * size.x, -alignment.y * size.y, size.x, size.y});
    add_offset(&sprite, &look);
    sprite.middle =
        tw_vec2_add(tw_vec2_sub(object->position, offset), tw_turn(sprite.middle, tw_axis_at(object->angle)));
    sprite.angle += object->angle;
    sprite.flags |= sprite.scale.x != 1 || sprite.scale.y != 1 ? TW_QUEUED_UNSNAPPED : 0;
    const float reach = (tw_abs(size.x) + tw_abs(size.y)) / 2;
    emit_wrapped(p, sprite, tw_v2(reach, reach));
}

static tw_color faded(tw_color tint, float opacity) {
    tint.a = (uint8_t)((float)tint.a * opacity + 0.5f);
    return tint;
}

static void draw_objects(painter *p, const tw_map_layer *layer, const tw_layer_data *data) {
    for (int i = 0; i < data->drawn_count; i++) {
        const tw_map_object *object = &layer->objects.items[data->drawn[i]];
        p->tint = faded(layer->tint, layer->opacity * object->opacity);
        if (p->tint.a != 0) {
            draw_object(p, object, layer->offset);
        }
    }
}

static tw_vec2 to_world(const tw_transform *transform, tw_vec2 point) {
    const tw_vec2 axis = transform->axis;
    const tw_vec2 inverse = tw_vec2_scale(tw_v2(axis.x, -axis.y), 1 / tw_vec2_dot(axis, axis));
    return tw_vec2_add(tw_turn(tw_vec2_sub(point, transform->center), inverse), transform->position);
}

/* With a pixel to spare, for rounding. */
static tw_edges world_seen(const tw_gfx *gfx) {
    const tw_edges view = gfx->viewport;
    const float spare = tw_max(1, 1 / gfx->density);
    tw_edges seen = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const tw_vec2 corner =
            to_world(&gfx->transform, tw_v2(i % 2 == 0 ? view.left - spare : view.right + spare,
                                            i / 2 == 0 ? view.top - spare : view.bottom + spare));
        seen = (tw_edges){tw_min(seen.left, corner.x), tw_min(seen.top, corner.y),
                          tw_max(seen.right, corner.x), tw_max(seen.bottom, corner.y)};
    }
    return seen;
}

/* Puts a layer's origin on a whole pixel. Scrolling then only slides its picture, which can't shimmer.
 * The offset is rounded by itself, so that layers which scroll together take their steps together. */
static void snap_axis(float *position, float *center, double drift, double offset, double zoom,
                      double density) {
    const double tie = 1.0 / 128; /* As the renderers round a sprite. */
    const double camera = *position - drift;
    const double origin =
        floor((*center - camera * zoom) * density + 0.5 + tie) + floor(offset * zoom * density + 0.5 + tie);
    *position = (float)(floor((camera - offset) / ANCHOR_STEP) * ANCHOR_STEP);
    *center = (float)(origin / density + *position * zoom);
}

static tw_transform transform_of(const painter *p, tw_transform camera, const tw_map_layer *layer) {
    /* Of the part on the canvas, so that widening moves no layer. */
    const tw_edges view = p->gfx->viewport;
    const tw_vec2 canvas = p->gfx->list.canvas;
    const tw_vec2 middle =
        to_world(&camera, tw_v2((tw_max(view.left, 0) + tw_min(view.right, canvas.x)) / 2,
                                (tw_max(view.top, 0) + tw_min(view.bottom, canvas.y)) / 2));
    const tw_vec2 away = p->has_parallax ? tw_vec2_sub(middle, p->map->data->parallax_origin) : tw_v2(0, 0);
    const tw_vec2 drift = {away.x * (1 - layer->parallax.x), away.y * (1 - layer->parallax.y)};
    if (camera.axis.y != 0) {
        camera.position = tw_vec2_sub(camera.position, tw_vec2_add(layer->offset, drift));
    } else {
        snap_axis(&camera.position.x, &camera.center.x, drift.x, layer->offset.x, camera.axis.x,
                  p->gfx->density);
        snap_axis(&camera.position.y, &camera.center.y, drift.y, layer->offset.y, camera.axis.x,
                  p->gfx->density);
    }
    return camera;
}

static void draw_layer(painter *p, int index) {
    const tw_map_layer *layer = &p->map->layers[index];
    const tw_layer_data *data = &p->map->data->layers[index];
    tw_gfx *gfx = p->gfx;
    p->tint = faded(layer->tint, layer->opacity);
    if (!layer->visible || p->tint.a == 0 || layer->kind == TW_LAYER_GROUP) {
        return;
    }
    const tw_transform camera = gfx->transform;
    gfx->transform = transform_of(p, camera, layer);
    tw_draw_list_break(gfx);
    p->layer = index;
    p->seen = world_seen(gfx);
    p->flags = data->adds ? TW_QUEUED_ADD : 0;
    p->is_scaled = camera.axis.x * gfx->density != 1;
    if (layer->kind == TW_LAYER_TILES) {
        draw_cells(p);
    } else if (layer->kind == TW_LAYER_OBJECTS) {
        draw_objects(p, layer, data);
    } else if (data->picture != NULL) {
        draw_image(p, data);
    }
    gfx->transform = camera;
    tw_draw_list_break(gfx);
}

static bool is_within(const tw_map *map, int layer, const char *name) {
    while (layer >= 0 && strcmp(map->layers[layer].name, name) != 0) {
        layer = map->layers[layer].group;
    }
    return layer >= 0;
}

static painter painter_at(tw_gfx *gfx, const tw_map *map, double milliseconds) {
    return (painter){gfx, map, milliseconds > 0 ? (int64_t)ceil(milliseconds) - 1 : 0, .tint = TW_WHITE};
}

static painter painter_now(tw_gfx *gfx, const tw_map *map) {
    return painter_at(gfx, map, gfx->sim != NULL ? tw_scene_time(gfx) * 1000 : 0);
}

void tw_draw_map(tw_gfx *gfx, const tw_map *map, const char *layer) {
    painter p = painter_now(gfx, map);
    p.has_parallax = true;
    for (int i = 0; i < map->layer_count; i++) {
        if (layer == NULL || is_within(map, i, layer)) {
            draw_layer(&p, i);
        }
    }
}

void tw_draw_still_map(tw_gfx *gfx, const tw_map *map, double milliseconds) {
    painter p = painter_at(gfx, map, milliseconds);
    for (int i = 0; i < map->layer_count; i++) {
        draw_layer(&p, i);
    }
}

void tw_draw_tile(tw_gfx *gfx, const tw_map *map, tw_tile tile, tw_rect area) {
    painter p = painter_now(gfx, map);
    tile_look look;
    if ((area.width == 0 && area.height == 0) || !look_up(&p, tile, &look)) {
        return;
    }
    const bool swapped = (tile & TW_TILE_FLIP_DIAGONAL) != 0 && map->orientation != TW_MAP_HEXAGONAL;
    tw_queued_sprite sprite =
        place(&p, &look, tile, swapped ? (tw_rect){0, 0, area.height, area.width} : area);
    sprite.middle = tw_rect_center(area);
    emit(&p, sprite);
}

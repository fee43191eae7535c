/* Composes an Aseprite file's layers into frames, and the frames into a sheet. */
#include <stdlib.h>

#include "formats/aseprite_document.h"
#include "formats/decoder.h"
#include "formats/deflate.h"

#define MAX_UNPACKED_SIZE (1 << 30)

/* A cel or an isolated group, in its place among those that it is drawn with. */
typedef struct item {
    int parent, order, z, layer;
    const tw_ase_cel *cel;
} item;

typedef struct composer {
    tw_ase_document *document;
    int width, height;
    int frame;
    const tw_color *palette;
    tw_buffer items, unpacked;
    tw_error *error;
} composer;

typedef struct canvas {
    tw_color *pixels;
    int stride;
} canvas;

/* Stored pixels, and how they go onto a canvas. */
typedef struct stamp {
    const uint8_t *bytes;
    int width, height;
    bool x_flip, y_flip, diagonal_flip;
    const tw_ase_layer *layer;
    int opacity;
} stamp;

static const tw_ase_layer *layer_at(const composer *at, int index) {
    return &TW_ASE_ITEMS(tw_ase_layer, at->document->layers)[index];
}

static bool unpack(composer *at, tw_reader packed, uint64_t count, size_t item_size, tw_buffer *bytes) {
    uint64_t size = count * item_size;
    if (size > MAX_UNPACKED_SIZE) {
        return tw_fail(at->error, "an image of frame %d unpacks to more than the limit of %d bytes",
                       at->frame, MAX_UNPACKED_SIZE);
    }
    tw_buffer_clear(bytes);
    tw_inflate_result result = size == 0 ? TW_INFLATE_DONE : TW_INFLATE_DAMAGED;
    if (size > 0 && size / TW_MAX_DEFLATE_RATIO <= packed.size) {
        result = tw_buffer_reserve(bytes, (size_t)size)
                     ? tw_inflate(TW_DEFLATE_ZLIB, (tw_bytes){packed.bytes, packed.size}, bytes->bytes,
                                  (size_t)size, NULL)
                     : TW_INFLATE_NO_MEMORY;
    }
    if (result == TW_INFLATE_NO_MEMORY) {
        return tw_fail(at->error, "not enough memory for an image of frame %d", at->frame);
    }
    return result == TW_INFLATE_DONE ||
           tw_fail(at->error, "the compressed pixels of frame %d are damaged", at->frame);
}

static tw_color color_at(const composer *at, const stamp *source, int x, int y) {
    x = source->x_flip ? source->width - 1 - x : x;
    y = source->y_flip ? source->height - 1 - y : y;
    int column = source->diagonal_flip ? y : x;
    int row = source->diagonal_flip ? x : y;
    if (column >= source->width || row >= source->height) {
        return (tw_color){0};
    }
    size_t pixel_size = at->document->pixel_size;
    const uint8_t *bytes =
        source->bytes + ((size_t)row * (size_t)source->width + (size_t)column) * pixel_size;
    if (pixel_size == 4) {
        return (tw_color){bytes[0], bytes[1], bytes[2], bytes[3]};
    }
    if (pixel_size == 2) {
        return (tw_color){bytes[0], bytes[0], bytes[0], bytes[1]};
    }
    bool clear = bytes[0] == at->document->transparent_index && !source->layer->is_background;
    return clear ? (tw_color){0} : at->palette[bytes[0]];
}

static void draw_stamp(const composer *at, canvas target, const stamp *source, int left, int top) {
    int x_from = left < 0 ? -left : 0;
    int y_from = top < 0 ? -top : 0;
    int x_to = source->width < at->width - left ? source->width : at->width - left;
    int y_to = source->height < at->height - top ? source->height : at->height - top;
    for (int y = y_from; y < y_to && x_from < x_to; y++) {
        for (int x = x_from; x < x_to; x++) {
            tw_color *pixel = &target.pixels[(top + y) * target.stride + left + x];
            *pixel =
                tw_ase_blend_pixel(source->layer->blend, *pixel, color_at(at, source, x, y), source->opacity);
        }
    }
}

static const tw_ase_tileset *load_tileset(composer *at, int64_t id) {
    for (int i = 0; i < TW_ASE_COUNT(tw_ase_tileset, at->document->tilesets); i++) {
        tw_ase_tileset *tileset = &TW_ASE_ITEMS(tw_ase_tileset, at->document->tilesets)[i];
        if (tileset->id != id) {
            continue;
        }
        if (tileset->external) {
            tw_fail(at->error, "a tileset is kept in another file, which is not supported; embed it");
            return NULL;
        }
        uint64_t count = (uint64_t)tileset->count * (uint64_t)tileset->width * (uint64_t)tileset->height;
        bool ready = tileset->pixels.bytes != NULL ||
                     unpack(at, tileset->data, count, at->document->pixel_size, &tileset->pixels);
        return ready ? tileset : NULL;
    }
    tw_fail(at->error, "a tile map of frame %d has no tileset", at->frame);
    return NULL;
}

static bool draw_tiles(composer *at, canvas target, const tw_ase_cel *cel, stamp tile) {
    const tw_ase_tileset *tileset = load_tileset(at, tile.layer->tileset);
    if (tileset == NULL) {
        return false;
    }
    const tw_ase_image *map = &cel->image;
    const uint8_t *entries = tile.bytes;
    tile.width = tileset->width;
    tile.height = tileset->height;
    size_t tile_bytes = (size_t)tile.width * (size_t)tile.height * at->document->pixel_size;
    for (int i = 0; i < map->width * map->height; i++) {
        uint32_t entry = (uint32_t)tw_unpack(entries + (size_t)i * map->tile_size, map->tile_size, false);
        uint32_t id = entry & map->id_mask;
        if (id >= tileset->count || (id == 0 && tileset->zero_is_empty)) {
            continue;
        }
        tile.bytes = tileset->pixels.bytes + id * tile_bytes;
        tile.x_flip = (entry & map->x_flip) != 0;
        tile.y_flip = (entry & map->y_flip) != 0;
        tile.diagonal_flip = (entry & map->diagonal_flip) != 0;
        draw_stamp(at, target, &tile, cel->x + i % map->width * tile.width,
                   cel->y + i / map->width * tile.height);
    }
    return true;
}

static bool draw_cel(composer *at, canvas target, const tw_ase_cel *cel) {
    const tw_ase_image *image = &cel->image;
    stamp source = {image->data.bytes, image->width, image->height, .layer = layer_at(at, cel->layer)};
    source.opacity = tw_ase_scale(cel->opacity, source.layer->opacity);
    if (image->packed) {
        size_t item_size = image->tile_size > 0 ? image->tile_size : at->document->pixel_size;
        if (!unpack(at, image->data, (uint64_t)image->width * (uint64_t)image->height, item_size,
                    &at->unpacked)) {
            return false;
        }
        source.bytes = at->unpacked.bytes;
    }
    if (image->tile_size > 0) {
        return draw_tiles(at, target, cel, source);
    }
    draw_stamp(at, target, &source, cel->x, cel->y);
    return true;
}

static void draw_group(canvas target, const tw_bitmap *group, const tw_ase_layer *layer) {
    for (int y = 0; y < group->height; y++) {
        for (int x = 0; x < group->width; x++) {
            tw_color *pixel = &target.pixels[y * target.stride + x];
            *pixel =
                tw_ase_blend_pixel(layer->blend, *pixel, group->pixels[y * group->width + x], layer->opacity);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than TW_ASE_MAX_DEPTH.
static bool draw_children(composer *at, canvas target, int parent) {
    bool ok = true;
    for (int i = 0; ok && i < TW_ASE_COUNT(item, at->items); i++) {
        const item *child = &TW_ASE_ITEMS(item, at->items)[i];
        if (child->parent == parent && child->cel != NULL) {
            ok = draw_cel(at, target, child->cel);
        } else if (child->parent == parent) {
            tw_bitmap group = {0};
            ok = tw_bitmap_create(&group, at->width, at->height, at->error) &&
                 draw_children(at, (canvas){group.pixels, group.width}, child->layer);
            if (ok) {
                draw_group(target, &group, layer_at(at, child->layer));
            }
            tw_bitmap_destroy(&group);
        }
    }
    return ok;
}

/* No two items of one parent compare equal, so qsort's result is the same everywhere. */
static int compare_items(const void *first, const void *second) {
    const item *a = first;
    const item *b = second;
    return a->order != b->order ? a->order - b->order : a->z != b->z ? a->z - b->z : a->layer - b->layer;
}

/* A z-index moves a cel by that many layers, and on a tie the larger one is in front. */
static void add_item(composer *at, int index, const tw_ase_cel *cel) {
    const tw_ase_layer *layer = layer_at(at, index);
    bool isolated = at->document->isolates_groups;
    int z = cel != NULL ? cel->z : 0;
    item entry = {isolated ? layer->parent : TW_ASE_NO_PARENT, (isolated ? layer->rank : index) + z, z, index,
                  cel};
    if (layer->shown) {
        tw_buffer_append(&at->items, &entry, sizeof entry);
    }
}

static bool draw_frame(composer *at, canvas target) {
    const tw_ase_document *document = at->document;
    const tw_ase_frame *frame = &TW_ASE_ITEMS(tw_ase_frame, document->frames)[at->frame];
    at->palette = TW_ASE_ITEMS(tw_ase_palette, document->palettes)[frame->palette].colors;
    if (frame->cel_count == 0) {
        return true;
    }
    tw_buffer_clear(&at->items);
    for (int i = 0; i < frame->cel_count; i++) {
        const tw_ase_cel *cel = &TW_ASE_ITEMS(tw_ase_cel, document->cels)[frame->first_cel + i];
        add_item(at, cel->layer, cel);
    }
    for (int i = 0; document->isolates_groups && i < TW_ASE_COUNT(tw_ase_layer, document->layers); i++) {
        if (layer_at(at, i)->is_group) {
            add_item(at, i, NULL);
        }
    }
    if (at->items.failed) {
        return tw_fail(at->error, "not enough memory");
    }
    if (at->items.size > 0) {
        qsort(at->items.bytes, (size_t)TW_ASE_COUNT(item, at->items), sizeof(item), compare_items);
    }
    return draw_children(at, target, TW_ASE_NO_PARENT);
}

/* Makes the sheet a grid that is as near to square as it can be. */
static bool lay_out(tw_aseprite *sprite, int first, int count, tw_error *error) {
    int columns = 1;
    int rows = count;
    while (columns < count && columns < TW_MAX_BITMAP_SIDE / sprite->width &&
           columns * sprite->width < rows * sprite->height) {
        columns++;
        rows = (count + columns - 1) / columns;
    }
    if (rows * sprite->height > TW_MAX_BITMAP_SIDE) {
        return tw_fail(error, "its %d frames of %dx%d pixels do not fit a sheet of %d pixels a side", count,
                       sprite->width, sprite->height, TW_MAX_BITMAP_SIDE);
    }
    for (int i = 0; i < count; i++) {
        sprite->frames[first + i] = (tw_area){i % columns * sprite->width, i / columns * sprite->height,
                                              sprite->width, sprite->height};
    }
    return tw_bitmap_create(&sprite->sheet, columns * sprite->width, rows * sprite->height, error);
}

static bool compose(tw_ase_document *document, int only, tw_aseprite *sprite, tw_error *error) {
    if (only < TW_ALL_FRAMES || only >= sprite->frame_count) {
        return tw_fail(error, "there is no frame %d; its frames are 0 to %d", only, sprite->frame_count - 1);
    }
    int first = only == TW_ALL_FRAMES ? 0 : only;
    int count = only == TW_ALL_FRAMES ? sprite->frame_count : 1;
    composer at = {document, sprite->width, sprite->height, first, .error = error};
    bool ok =
        tw_ase_check_work(document, sprite, first, count, error) && lay_out(sprite, first, count, error);
    for (; ok && at.frame < first + count; at.frame++) {
        tw_area area = sprite->frames[at.frame];
        ok = draw_frame(
            &at, (canvas){&sprite->sheet.pixels[area.y * sprite->sheet.width + area.x], sprite->sheet.width});
    }
    tw_buffer_free(&at.items);
    tw_buffer_free(&at.unpacked);
    return ok;
}

static bool decode_frames(tw_reader file, int only, tw_aseprite *sprite, tw_error *error) {
    tw_ase_document document = {0};
    bool ok = tw_ase_parse(file, &document, sprite, error) &&
              (only == TW_NO_FRAMES || compose(&document, only, sprite, error));
    tw_ase_document_free(&document);
    return ok;
}

static bool decode(tw_reader file, tw_bitmap *bitmap, tw_error *error) {
    tw_aseprite sprite = {0};
    bool ok = decode_frames(file, 0, &sprite, error);
    *bitmap = sprite.sheet;
    sprite.sheet = (tw_bitmap){0};
    tw_aseprite_free(&sprite);
    return ok;
}

const tw_format tw_format_aseprite = {"aseprite", &(const tw_picture_calls){decode, decode_frames}};

/* Reads an Aseprite file's chunks, following the editor's ase-file-specs.md. */
#include "formats/aseprite_document.h"

#include "formats/decoder.h"

enum {
    OLD_PALETTE = 0x0004,
    OLD_DIM_PALETTE = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    SLICE = 0x2022,
    TILESET = 0x2023,
};
enum { TAG_STORAGE, SLICE_STORAGE, NAME_STORAGE };

typedef struct parser {
    tw_ase_document *document;
    tw_aseprite *sprite;
    int frame;
    int root_count;
    tw_ase_palette palette;
    bool palette_changed, has_new_palette;
    tw_buffer tag_names, slice_names; /* Offsets into the names, which move as they grow. */
    tw_error *error;
} parser;

static bool add(parser *at, tw_buffer *array, const void *item, size_t size) {
    return tw_buffer_append(array, item, size) || tw_fail(at->error, "not enough memory");
}

static tw_reader read_string(tw_reader *chunk) {
    return tw_read_part(chunk, tw_read_u16(chunk));
}

static bool read_name(parser *at, tw_reader *chunk, size_t *offset) {
    tw_reader name = read_string(chunk);
    tw_buffer *names = &at->sprite->storage[NAME_STORAGE];
    *offset = names->size;
    return add(at, names, name.bytes, name.size) && add(at, names, "", 1);
}

static bool place_layer(parser *at, tw_ase_layer *layer) {
    tw_ase_layer *layers = TW_ASE_ITEMS(tw_ase_layer, at->document->layers);
    int parent = TW_ASE_COUNT(tw_ase_layer, at->document->layers) - 1;
    if (parent + 1 >= TW_ASE_MAX_LAYERS || layer->depth > TW_ASE_MAX_DEPTH) {
        return tw_fail(at->error, "it has more than %d layers, or groups more than %d deep",
                       TW_ASE_MAX_LAYERS, TW_ASE_MAX_DEPTH);
    }
    while (parent != TW_ASE_NO_PARENT && (layers[parent].depth >= layer->depth || !layers[parent].is_group)) {
        parent = layers[parent].parent;
    }
    if (layer->depth != (parent == TW_ASE_NO_PARENT ? 0 : layers[parent].depth + 1)) {
        return tw_fail(at->error, "a layer is inside a group that does not exist");
    }
    layer->parent = parent;
    layer->rank = parent == TW_ASE_NO_PARENT ? at->root_count++ : layers[parent].child_count++;
    layer->shown = layer->shown && (parent == TW_ASE_NO_PARENT || layers[parent].shown);
    return add(at, &at->document->layers, layer, sizeof *layer);
}

static bool read_layer(parser *at, tw_reader *chunk) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    enum { GROUP = 1, TILE_MAP = 2 };
    unsigned flags = tw_read_u16(chunk);
    unsigned type = tw_read_u16(chunk);
    tw_ase_layer layer = {.is_group = type == GROUP,
                          .is_background = (flags & BACKGROUND) != 0,
                          .shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE,
                          .depth = tw_read_u16(chunk)};
    tw_read_bytes(chunk, 4);
    int blend = tw_read_u16(chunk);
    int opacity = tw_read_u8(chunk);
    tw_read_bytes(chunk, 3);
    read_string(chunk);
    layer.tileset = type == TILE_MAP ? (int64_t)tw_read_u32(chunk) : -1;
    if (blend > TW_ASE_DIVIDE) {
        return tw_fail(at->error, "a layer has blend mode %d, which is unknown", blend);
    }
    bool needs_color = blend >= TW_ASE_HUE && blend <= TW_ASE_LUMINOSITY;
    bool is_plain = layer.is_background || (needs_color && at->document->pixel_size == 2);
    layer.blend = is_plain ? TW_ASE_NORMAL : (tw_ase_blend)blend;
    layer.opacity = at->document->layers_have_opacity && !layer.is_background ? opacity : 255;
    return place_layer(at, &layer);
}

static bool follow_link(parser *at, int frame, tw_ase_cel *cel) {
    if (frame < at->frame) {
        const tw_ase_frame *source = &TW_ASE_ITEMS(tw_ase_frame, at->document->frames)[frame];
        const tw_ase_cel *cels = TW_ASE_ITEMS(tw_ase_cel, at->document->cels);
        for (int i = source->first_cel; i < source->first_cel + source->cel_count; i++) {
            if (cels[i].layer == cel->layer) {
                cel->image = cels[i].image;
                return true;
            }
        }
    }
    return tw_fail(at->error, "a cel of frame %d links to one in frame %d, which has none before it",
                   at->frame, frame);
}

static bool read_image(parser *at, tw_reader *chunk, int type, tw_ase_image *image) {
    enum { RAW = 0, PACKED = 2, TILES = 3 };
    if (type > TILES) {
        return tw_fail(at->error, "a cel of frame %d is of type %d, which is unknown", at->frame, type);
    }
    image->width = tw_read_u16(chunk);
    image->height = tw_read_u16(chunk);
    image->packed = type != RAW;
    if (type == TILES) {
        unsigned bits = tw_read_u16(chunk);
        if (bits != 8 && bits != 16 && bits != 32) {
            return tw_fail(at->error, "a tile map of frame %d has %u bits to a tile", at->frame, bits);
        }
        image->tile_size = bits / 8;
        image->id_mask = tw_read_u32(chunk);
        image->x_flip = tw_read_u32(chunk);
        image->y_flip = tw_read_u32(chunk);
        image->diagonal_flip = tw_read_u32(chunk);
        tw_read_bytes(chunk, 10);
    }
    uint64_t raw_size = (uint64_t)image->width * (uint64_t)image->height * at->document->pixel_size;
    image->data = tw_read_part(chunk, image->packed ? chunk->size : raw_size);
    return true;
}

static bool read_cel(parser *at, tw_reader *chunk) {
    enum { LINKED = 1 };
    tw_ase_cel cel = {.layer = tw_read_u16(chunk)};
    cel.x = tw_read_i16(chunk);
    cel.y = tw_read_i16(chunk);
    cel.opacity = tw_read_u8(chunk);
    int type = tw_read_u16(chunk);
    cel.z = tw_read_i16(chunk);
    tw_read_bytes(chunk, 5);
    if (cel.layer >= TW_ASE_COUNT(tw_ase_layer, at->document->layers)) {
        return tw_fail(at->error, "a cel of frame %d is on layer %d, which does not exist", at->frame,
                       cel.layer);
    }
    tw_ase_layer *layer = &TW_ASE_ITEMS(tw_ase_layer, at->document->layers)[cel.layer];
    if (layer->is_group || layer->last_frame > at->frame) {
        return tw_fail(at->error, "frame %d has a cel too many on layer %d", at->frame, cel.layer);
    }
    layer->last_frame = at->frame + 1;
    bool ok =
        type == LINKED ? follow_link(at, tw_read_u16(chunk), &cel) : read_image(at, chunk, type, &cel.image);
    return ok && add(at, &at->document->cels, &cel, sizeof cel);
}

static bool read_tileset(parser *at, tw_reader *chunk) {
    enum { LINKS_OUT = 1, HAS_TILES = 2, ZERO_IS_EMPTY = 4 };
    tw_ase_tileset tileset = {.id = tw_read_u32(chunk)};
    uint32_t flags = tw_read_u32(chunk);
    tileset.count = tw_read_u32(chunk);
    tileset.width = tw_read_u16(chunk);
    tileset.height = tw_read_u16(chunk);
    tileset.external = (flags & HAS_TILES) == 0;
    tileset.zero_is_empty = (flags & ZERO_IS_EMPTY) != 0;
    tw_read_bytes(chunk, 16);
    read_string(chunk);
    tw_read_bytes(chunk, (flags & LINKS_OUT) != 0 ? 8 : 0);
    if (!tileset.external) {
        tileset.data = tw_read_part(chunk, tw_read_u32(chunk));
    }
    if (tileset.width < 1 || tileset.height < 1 || tileset.width > TW_MAX_BITMAP_SIDE ||
        tileset.height > TW_MAX_BITMAP_SIDE) {
        return tw_fail(at->error, "a tileset has tiles of %dx%d pixels", tileset.width, tileset.height);
    }
    if (TW_ASE_COUNT(tw_ase_tileset, at->document->tilesets) >= TW_ASE_MAX_LAYERS) {
        return tw_fail(at->error, "it has more than %d tilesets", TW_ASE_MAX_LAYERS);
    }
    return add(at, &at->document->tilesets, &tileset, sizeof tileset);
}

static void set_color(parser *at, uint64_t index, tw_color color) {
    if (index < 256) {
        at->palette.colors[index] = color;
        at->palette_changed = true;
    }
}

static void read_palette(parser *at, tw_reader *chunk) {
    tw_read_bytes(chunk, 4);
    uint64_t first = tw_read_u32(chunk);
    uint64_t last = tw_read_u32(chunk);
    tw_read_bytes(chunk, 8);
    for (uint64_t i = first; i <= last && !chunk->overrun; i++) {
        bool named = (tw_read_u16(chunk) & 1) != 0;
        uint32_t color = tw_read_u32(chunk);
        set_color(at, i, TW_RGBA(color, color >> 8, color >> 16, color >> 24));
        if (named) {
            read_string(chunk);
        }
    }
    at->has_new_palette = true;
}

static void read_old_palette(parser *at, tw_reader *chunk, bool has_six_bits) {
    uint64_t index = 0;
    for (int packets = tw_read_u16(chunk); packets > 0 && !chunk->overrun; packets--) {
        index += tw_read_u8(chunk);
        for (int count = (tw_read_u8(chunk) + 255) % 256 + 1; count > 0; count--) {
            uint32_t color = (uint32_t)tw_read_number(chunk, 3);
            color = has_six_bits ? (color << 2 & 0xFCFCFC) | (color >> 4 & 0x030303) : color;
            set_color(at, index++, TW_RGBA(color, color >> 8, color >> 16, 255));
        }
    }
}

static bool read_tags(parser *at, tw_reader *chunk) {
    int count = tw_read_u16(chunk);
    tw_read_bytes(chunk, 8);
    for (; count > 0 && !chunk->overrun; count--) {
        tw_aseprite_tag tag = {.first = tw_read_u16(chunk)};
        tag.last = tw_read_u16(chunk);
        int direction = tw_read_u8(chunk);
        tag.direction = direction <= TW_ASEPRITE_PING_PONG_REVERSE ? (tw_aseprite_direction)direction
                                                                   : TW_ASEPRITE_FORWARD;
        tag.repeats = tw_read_u16(chunk);
        tw_read_bytes(chunk, 10);
        /* A tag can outlive frames that were deleted. */
        tag.last = tag.last < at->sprite->frame_count ? tag.last : at->sprite->frame_count - 1;
        tag.first = tag.first < tag.last ? tag.first : tag.last;
        size_t name = 0;
        if (!read_name(at, chunk, &name) || !add(at, &at->tag_names, &name, sizeof name) ||
            !add(at, &at->sprite->storage[TAG_STORAGE], &tag, sizeof tag)) {
            return false;
        }
    }
    return true;
}

/* Bounded, so that whoever adds two can't overflow. */
static int read_coordinate(tw_reader *chunk, int least) {
    int32_t value = tw_read_i32(chunk);
    return value < least ? least : value > 1 << 24 ? 1 << 24 : value;
}

static tw_area read_area(tw_reader *chunk) {
    tw_area area = {.x = read_coordinate(chunk, -(1 << 24))};
    area.y = read_coordinate(chunk, -(1 << 24));
    area.width = read_coordinate(chunk, 0);
    area.height = read_coordinate(chunk, 0);
    return area;
}

static bool read_slice(parser *at, tw_reader *chunk) {
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    uint32_t count = tw_read_u32(chunk);
    uint32_t flags = tw_read_u32(chunk);
    tw_read_bytes(chunk, 4);
    size_t name = 0;
    bool ok = read_name(at, chunk, &name);
    for (; ok && count > 0 && !chunk->overrun; count--) {
        tw_aseprite_slice key = {.frame = read_coordinate(chunk, 0), .has_pivot = (flags & HAS_PIVOT) != 0};
        key.bounds = read_area(chunk);
        if ((flags & HAS_CENTER) != 0) {
            key.center = read_area(chunk);
        }
        if (key.has_pivot) {
            key.pivot_x = read_coordinate(chunk, -(1 << 24));
            key.pivot_y = read_coordinate(chunk, -(1 << 24));
        }
        ok = add(at, &at->slice_names, &name, sizeof name) &&
             add(at, &at->sprite->storage[SLICE_STORAGE], &key, sizeof key);
    }
    return ok;
}

static bool read_chunk(parser *at, unsigned type, tw_reader *chunk) {
    switch (type) {
    case LAYER:
        return read_layer(at, chunk);
    case CEL:
        return read_cel(at, chunk);
    case TILESET:
        return read_tileset(at, chunk);
    case TAGS:
        return read_tags(at, chunk);
    case SLICE:
        return read_slice(at, chunk);
    case PALETTE:
        read_palette(at, chunk);
        return true;
    case OLD_PALETTE:
    case OLD_DIM_PALETTE:
        if (!at->has_new_palette) {
            read_old_palette(at, chunk, type == OLD_DIM_PALETTE);
        }
        return true;
    default:
        return true;
    }
}

static bool read_frame(parser *at, tw_reader *file, int default_duration) {
    tw_ase_document *document = at->document;
    uint32_t size = tw_read_u32(file);
    tw_reader bytes = tw_read_part(file, size < 4 ? 0 : size - 4);
    if (file->overrun) {
        return tw_fail(at->error, "the file is truncated: it ends in frame %d of %d", at->frame,
                       at->sprite->frame_count);
    }
    bool intact = tw_read_u16(&bytes) == 0xF1FA;
    uint32_t short_count = tw_read_u16(&bytes);
    int duration = tw_read_u16(&bytes);
    tw_read_bytes(&bytes, 2);
    uint32_t count = tw_read_u32(&bytes);
    at->sprite->durations[at->frame] = duration > 0 ? duration : default_duration;
    tw_ase_frame frame = {.first_cel = TW_ASE_COUNT(tw_ase_cel, document->cels)};
    at->has_new_palette = false;
    for (count = count > 0 ? count : short_count; count > 0 && intact; count--) {
        size = tw_read_u32(&bytes);
        tw_reader chunk = tw_read_part(&bytes, size < 4 ? 0 : size - 4);
        if (!read_chunk(at, tw_read_u16(&chunk), &chunk) && !chunk.overrun) {
            return false;
        }
        intact = !chunk.overrun;
    }
    if (!intact || bytes.overrun) {
        return tw_fail(at->error, "the file is damaged: the chunks of frame %d do not fit together",
                       at->frame);
    }
    if (at->palette_changed && !add(at, &document->palettes, &at->palette, sizeof at->palette)) {
        return false;
    }
    at->palette_changed = false;
    frame.palette = TW_ASE_COUNT(tw_ase_palette, document->palettes) - 1;
    frame.cel_count = TW_ASE_COUNT(tw_ase_cel, document->cels) - frame.first_cel;
    return add(at, &document->frames, &frame, sizeof frame);
}

static bool read_header(parser *at, tw_reader *file, int *default_duration) {
    enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16 };
    tw_aseprite *sprite = at->sprite;
    tw_reader header = tw_read_part(file, HEADER_SIZE);
    tw_read_bytes(&header, 6);
    size_t frames = tw_read_u16(&header);
    sprite->width = tw_read_u16(&header);
    sprite->height = tw_read_u16(&header);
    unsigned depth = tw_read_u16(&header);
    uint32_t flags = tw_read_u32(&header);
    int duration = tw_read_u16(&header);
    tw_read_bytes(&header, 8);
    *default_duration = duration > 0 ? duration : 100;
    *at->document = (tw_ase_document){depth / 8, tw_read_u8(&header), (flags & 1) != 0, (flags & 2) != 0};
    if (file->overrun || frames * FRAME_HEADER_SIZE > file->size) {
        return tw_fail(at->error, "the file is truncated: it ends before its frames");
    }
    if (frames == 0 || (depth != 8 && depth != 16 && depth != 32)) {
        return tw_fail(at->error, "its header is damaged: it claims %d frames of %u-bit pixels", (int)frames,
                       depth);
    }
    if (!tw_check_sides(sprite->width, sprite->height, at->error)) {
        return false;
    }
    sprite->frame_count = (int)frames;
    sprite->frames = tw_alloc(frames * sizeof *sprite->frames);
    sprite->durations = tw_alloc(frames * sizeof *sprite->durations);
    return (sprite->frames != NULL && sprite->durations != NULL) || tw_fail(at->error, "not enough memory");
}

static void publish_tables(const parser *at) {
    tw_aseprite *sprite = at->sprite;
    const char *names = (const char *)sprite->storage[NAME_STORAGE].bytes;
    sprite->layer_count = TW_ASE_COUNT(tw_ase_layer, at->document->layers);
    sprite->tags = TW_ASE_ITEMS(tw_aseprite_tag, sprite->storage[TAG_STORAGE]);
    sprite->tag_count = TW_ASE_COUNT(tw_aseprite_tag, sprite->storage[TAG_STORAGE]);
    for (int i = 0; i < TW_ASE_COUNT(size_t, at->tag_names); i++) {
        sprite->tags[i].name = names + TW_ASE_ITEMS(size_t, at->tag_names)[i];
    }
    sprite->slices = TW_ASE_ITEMS(tw_aseprite_slice, sprite->storage[SLICE_STORAGE]);
    sprite->slice_count = TW_ASE_COUNT(tw_aseprite_slice, sprite->storage[SLICE_STORAGE]);
    for (int i = 0; i < TW_ASE_COUNT(size_t, at->slice_names); i++) {
        sprite->slices[i].name = names + TW_ASE_ITEMS(size_t, at->slice_names)[i];
    }
}

bool tw_ase_parse(tw_reader file, tw_ase_document *document, tw_aseprite *sprite, tw_error *error) {
    parser at = {document, sprite, .palette_changed = true, .error = error};
    int default_duration = 0;
    bool ok = read_header(&at, &file, &default_duration);
    for (; ok && at.frame < sprite->frame_count; at.frame++) {
        ok = read_frame(&at, &file, default_duration);
    }
    if (ok) {
        publish_tables(&at);
    }
    tw_buffer_free(&at.tag_names);
    tw_buffer_free(&at.slice_names);
    return ok;
}

void tw_ase_document_free(tw_ase_document *document) {
    for (int i = 0; i < TW_ASE_COUNT(tw_ase_tileset, document->tilesets); i++) {
        tw_buffer_free(&TW_ASE_ITEMS(tw_ase_tileset, document->tilesets)[i].pixels);
    }
    tw_buffer_free(&document->layers);
    tw_buffer_free(&document->cels);
    tw_buffer_free(&document->tilesets);
    tw_buffer_free(&document->palettes);
    tw_buffer_free(&document->frames);
}

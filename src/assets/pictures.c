/* Pictures in the store, cut into frames. */
#include <stdio.h>
#include <string.h>

#include <tickwell/internal/nine_parts.h>
#include <tickwell/internal/warnings.h>
#include <tickwell/memory.h>

#include "assets/cache.h"
#include "formats/aseprite.h"
#include "formats/format.h"
#include "formats/picture.h"

#define PLACEHOLDER_SIDE 32
#define PLACEHOLDER_MAX_SIDE 512

typedef struct picture {
    tw_content content;
    tw_sheet_data sheet;
    uint32_t copied_revision; /* Of the sheet that it is a part of, if it is one. */
} picture;

static void count_bytes(picture *p) {
    const tw_sheet_data *sheet = &p->sheet;
    p->content.bytes = (size_t)sheet->bitmap.width * (size_t)sheet->bitmap.height * sizeof(tw_color) +
                       (size_t)sheet->frame_count * sizeof(tw_area);
}

/* `count` is zero for as many as fit. */
static bool cut_frames(picture *p, const tw_asset *asset, int count, tw_error *error) {
    const tw_bitmap *bitmap = &p->sheet.bitmap;
    int width = asset->frame_width != 0 ? asset->frame_width : bitmap->width;
    int height = asset->frame_height != 0 ? asset->frame_height : bitmap->height;
    if (width < 0 || height < 0 || width > bitmap->width || height > bitmap->height) {
        return tw_fail(error, "%s: frames of %dx%d don't fit in its %dx%d pixels", asset->path, width, height,
                       bitmap->width, bitmap->height);
    }
    int columns = bitmap->width / width;
    count = count > 0 ? count : columns * (bitmap->height / height);
    if (count > TW_MAX_FRAMES) {
        return tw_fail(error, "%s: its %d frames are more than the limit of %d", asset->path, count,
                       TW_MAX_FRAMES);
    }
    tw_area *frames = tw_alloc((size_t)count * sizeof *frames);
    if (frames == NULL) {
        return tw_fail(error, "%s: not enough memory for its frames", asset->path);
    }
    for (int i = 0; i < count; i++) {
        frames[i] = (tw_area){i % columns * width, i / columns * height, width, height};
    }
    p->sheet.frames = frames;
    p->sheet.frame_count = count;
    p->sheet.filter = asset->filter;
    count_bytes(p);
    return true;
}

static bool decode_animation(picture *p, const tw_asset *asset, const tw_buffer *file, tw_error *error) {
    tw_aseprite sprite;
    if (!tw_aseprite_decode(asset->path, file->bytes, file->size, TW_ALL_FRAMES, &sprite, error)) {
        return false;
    }
    p->sheet.bitmap = sprite.sheet;
    sprite.sheet = (tw_bitmap){0};
    /* A file of one frame may be a sheet of tiles, to be cut like any picture. */
    tw_asset grid = *asset;
    int count = sprite.frame_count;
    if (count > 1) {
        grid.frame_width = sprite.width;
        grid.frame_height = sprite.height;
    }
    tw_aseprite_free(&sprite);
    return cut_frames(p, &grid, count > 1 ? count : 0, error);
}

static bool decode_picture(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    picture *p = (picture *)content;
    if (tw_aseprite_matches(file->bytes, file->size)) {
        return decode_animation(p, &entry->asset, file, error);
    }
    return tw_picture_decode(entry->asset.path, file->bytes, file->size, &p->sheet.bitmap, error) &&
           cut_frames(p, &entry->asset, 0, error);
}

static void release_picture(tw_content *content) {
    tw_sheet_free(&((picture *)content)->sheet);
}

const tw_kind tw_picture_kind = {sizeof(picture), decode_picture, release_picture, "; drawing a placeholder"};

static bool decode_tiles(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    picture *p = (picture *)content;
    if (!tw_picture_decode(entry->asset.path, file->bytes, file->size, &p->sheet.bitmap, error)) {
        return false;
    }
    if (!tw_cut_sheet(&p->sheet, &entry->cut, error)) {
        return tw_fail_in(entry->asset.path, error);
    }
    count_bytes(p);
    return true;
}

const tw_kind tw_tiles_kind = {sizeof(picture), decode_tiles, release_picture, "; drawing a placeholder"};

static picture *create_blank(const tw_asset *asset, int width, int height, int frames, tw_error *error) {
    picture *p = (picture *)tw_content_create(&tw_picture_kind);
    tw_error cause = {"not enough memory"};
    if (p == NULL || !tw_bitmap_create(&p->sheet.bitmap, width, height, &cause)) {
        tw_fail(error, "%s: %s", asset->path, cause.message);
    } else if (cut_frames(p, asset, frames, error)) {
        return p;
    }
    tw_content_free((tw_content *)p);
    return NULL;
}

static int placeholder_side(int frame_side, int other_side) {
    int side = frame_side > 0 ? frame_side : other_side > 0 ? other_side : PLACEHOLDER_SIDE;
    return tw_min_int(side, PLACEHOLDER_MAX_SIDE);
}

/* A magenta chequer, as large as the frame that it stands for. */
static tw_content *create_placeholder(const tw_asset *asset) {
    int width = placeholder_side(asset->frame_width, asset->frame_height);
    int height = placeholder_side(asset->frame_height, asset->frame_width);
    picture *p = create_blank(&(tw_asset){asset->path, .filter = TW_FILTER_NEAREST}, width, height, 0, NULL);
    if (p == NULL) {
        return NULL;
    }
    p->sheet.is_placeholder = true;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool dark = (x * 4 / width + y * 4 / height) % 2 != 0;
            p->sheet.bitmap.pixels[y * width + x] = dark ? TW_BLACK : TW_RGB(0xff00ff);
        }
    }
    return &p->content;
}

uint32_t tw_sheet_index(tw_store *store, tw_entry *entry) {
    if (entry == NULL) {
        return 0;
    }
    size_t index = TW_FIRST_ASSET_SHEET + store->sheets.size / sizeof(tw_entry *);
    if (entry->sheet == 0 && index <= TW_MAX_SHEETS &&
        tw_buffer_append(&store->sheets, &entry, sizeof(tw_entry *))) {
        entry->sheet = (uint32_t)index;
    } else if (entry->sheet == 0 && index > TW_MAX_SHEETS) {
        TW_WARN_ONCE("%s: this run has named %d pictures, which is the most; it and later ones are not drawn",
                     entry->asset.path, TW_MAX_SHEETS - TW_FIRST_ASSET_SHEET + 1);
    }
    return entry->sheet;
}

static uint32_t find_sheet(void *user, const char *path) {
    return tw_sheet_index(user, tw_cache_entry(user, &tw_picture_kind, path));
}

static tw_entry *entry_of_sheet(const tw_store *store, uint32_t index) {
    bool known = index - TW_FIRST_ASSET_SHEET < store->sheets.size / sizeof(tw_entry *);
    return known ? ((tw_entry **)(void *)store->sheets.bytes)[index - TW_FIRST_ASSET_SHEET] : NULL;
}

void tw_revise_sheet(tw_store *store, tw_sheet_data *sheet) {
    store->revision += store->revision == UINT32_MAX ? 2 : 1;
    sheet->revision = store->revision;
}

/* First revisions are given out here, since pictures are decoded on any thread. */
static tw_sheet_data *revised_sheet(tw_store *store, const tw_entry *entry) {
    if (entry == NULL || entry->content == NULL) {
        return NULL;
    }
    tw_sheet_data *sheet = &((picture *)entry->content)->sheet;
    if (sheet->revision == 0) {
        tw_revise_sheet(store, sheet);
    }
    return sheet;
}

static const tw_sheet_data *get_sheet(void *user, uint32_t index) {
    tw_store *store = user;
    tw_entry *entry = entry_of_sheet(store, index);
    if (entry != NULL && tw_cache_use(store, entry) == NULL) {
        tw_cache_put(store, entry, create_placeholder(&entry->asset));
    }
    return revised_sheet(store, entry);
}

static uint32_t resident_revision(void *user, uint32_t index) {
    const tw_sheet_data *sheet = revised_sheet(user, entry_of_sheet(user, index));
    return sheet != NULL ? sheet->revision : 0;
}

tw_sheet_source tw_store_sheets(tw_store *store) {
    return (tw_sheet_source){store, find_sheet, get_sheet, resident_revision};
}

void tw_set_picture(const tw_sim *sim, const char *path, const tw_bitmap *bitmap) {
    TW_ASSERT(path != NULL && (bitmap == NULL || bitmap->pixels != NULL), "it needs a path and pixels");
    tw_store *store = tw_store_of(sim);
    tw_entry *entry = store != NULL ? tw_cache_entry(store, &tw_picture_kind, path) : NULL;
    if (entry == NULL) {
        return;
    }
    if (bitmap == NULL || bitmap->pixels == NULL) {
        tw_cache_make(store, entry, NULL);
        return;
    }
    picture *p = entry->made ? (picture *)entry->content : NULL;
    if (p == NULL || p->sheet.bitmap.width != bitmap->width || p->sheet.bitmap.height != bitmap->height) {
        tw_error error;
        p = create_blank(&entry->asset, bitmap->width, bitmap->height, 0, &error);
        if (p == NULL) {
            tw_cache_refuse(store, entry, &error);
            return;
        }
        tw_cache_make(store, entry, &p->content);
    }
    memmove(p->sheet.bitmap.pixels, bitmap->pixels,
            (size_t)bitmap->width * (size_t)bitmap->height * sizeof(tw_color));
    tw_revise_sheet(store, &p->sheet);
}

tw_sheet_data *tw_make_sheet(tw_store *store, const char *name, int side, int frames, uint32_t *index) {
    *index = find_sheet(store, name);
    tw_entry *entry = entry_of_sheet(store, *index);
    picture *p = entry != NULL
                     ? create_blank(&(tw_asset){name, 1, 1, TW_FILTER_LINEAR}, side, side, frames, NULL)
                     : NULL;
    if (p == NULL) {
        return NULL;
    }
    tw_cache_make(store, entry, &p->content);
    return revised_sheet(store, entry);
}

static picture *copy_nine_parts(const tw_sheet_data *whole, tw_area bounds, tw_area center,
                                const char *name) {
    picture *p = create_blank(&(tw_asset){name, 1, 1, whole->filter}, bounds.width, bounds.height, 9, NULL);
    if (p == NULL) {
        return NULL;
    }
    for (int y = 0; y < bounds.height; y++) {
        memcpy(&p->sheet.bitmap.pixels[(size_t)y * (size_t)bounds.width],
               &whole->bitmap.pixels[(size_t)(bounds.y + y) * (size_t)whole->bitmap.width + (size_t)bounds.x],
               (size_t)bounds.width * sizeof(tw_color));
    }
    const int xs[] = {0, center.x, center.x + center.width, bounds.width};
    const int ys[] = {0, center.y, center.y + center.height, bounds.height};
    for (int i = 0; i < 9; i++) {
        const tw_area part = {xs[i % 3], ys[i / 3], xs[i % 3 + 1] - xs[i % 3], ys[i / 3 + 1] - ys[i / 3]};
        ((tw_area *)p->sheet.frames)[i] = part.width > 0 && part.height > 0 ? part : (tw_area){0, 0, 1, 1};
    }
    p->copied_revision = whole->revision;
    return p;
}

tw_sheet tw_nine_parts(const tw_sim *sim, tw_sheet whole, int frame, tw_area bounds, tw_area center) {
    tw_store *store = tw_store_of(sim);
    const tw_sheet_data *data = store != NULL ? get_sheet(store, whole.index) : NULL;
    if (data == NULL) {
        return (tw_sheet){0};
    }
    const tw_area cell = data->frames[frame];
    center = (tw_area){center.x - bounds.x, center.y - bounds.y, center.width, center.height};
    bounds = (tw_area){cell.x + bounds.x, cell.y + bounds.y, bounds.width, bounds.height};
    char name[128];
    snprintf(name, sizeof name, "<nine parts %u %d %d %d %d %d %d %d %d>", (unsigned)whole.index, bounds.x,
             bounds.y, bounds.width, bounds.height, center.x, center.y, center.width, center.height);
    const tw_sheet parts = {find_sheet(store, name)};
    tw_entry *entry = entry_of_sheet(store, parts.index);
    if (entry == NULL ||
        (entry->content != NULL && ((picture *)entry->content)->copied_revision == data->revision)) {
        return parts;
    }
    picture *p = copy_nine_parts(data, bounds, center, name);
    if (p == NULL) {
        return (tw_sheet){0};
    }
    tw_cache_make(store, entry, &p->content);
    return parts;
}

/* Pictures in the store, cut into frames. */
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/cache.h"
#include "formats/picture.h"

#define MAX_FRAMES 65535
#define PLACEHOLDER_SIDE 32
#define PLACEHOLDER_MAX_SIDE 512

typedef struct picture {
    tw_content content;
    tw_sheet_data sheet;
} picture;

static void count_bytes(picture *p) {
    const tw_sheet_data *sheet = &p->sheet;
    p->content.bytes = (size_t)sheet->bitmap.width * (size_t)sheet->bitmap.height * sizeof(tw_color) +
                       (size_t)sheet->frame_count * sizeof(tw_area);
}

static bool cut_frames(picture *p, const tw_asset *asset, tw_error *error) {
    const tw_bitmap *bitmap = &p->sheet.bitmap;
    int width = asset->frame_width != 0 ? asset->frame_width : bitmap->width;
    int height = asset->frame_height != 0 ? asset->frame_height : bitmap->height;
    if (width < 0 || height < 0 || width > bitmap->width || height > bitmap->height) {
        return tw_fail(error, "%s: frames of %dx%d don't fit in its %dx%d pixels", asset->path, width, height,
                       bitmap->width, bitmap->height);
    }
    int columns = bitmap->width / width;
    int count = columns * (bitmap->height / height);
    if (count > MAX_FRAMES) {
        return tw_fail(error, "%s: its %d frames are more than the limit of %d", asset->path, count,
                       MAX_FRAMES);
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

static bool decode_picture(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    picture *p = (picture *)content;
    return tw_picture_decode(entry->asset.path, file->bytes, file->size, &p->sheet.bitmap, error) &&
           cut_frames(p, &entry->asset, error);
}

static void release_picture(tw_content *content) {
    tw_sheet_data *sheet = &((picture *)content)->sheet;
    tw_free((void *)sheet->frames, (size_t)sheet->frame_count * sizeof(tw_area));
    tw_bitmap_destroy(&sheet->bitmap);
}

const tw_kind tw_picture_kind = {sizeof(picture), decode_picture, release_picture, "; drawing a placeholder"};

static int placeholder_side(int frame_side, int other_side) {
    int side = frame_side > 0 ? frame_side : other_side > 0 ? other_side : PLACEHOLDER_SIDE;
    return side < PLACEHOLDER_MAX_SIDE ? side : PLACEHOLDER_MAX_SIDE;
}

/* A magenta chequer, as large as the frame that it stands for. */
static tw_content *create_placeholder(const tw_asset *asset) {
    int width = placeholder_side(asset->frame_width, asset->frame_height);
    int height = placeholder_side(asset->frame_height, asset->frame_width);
    picture *p = (picture *)tw_content_create(&tw_picture_kind);
    if (p == NULL || !tw_bitmap_create(&p->sheet.bitmap, width, height, NULL) ||
        !cut_frames(p, &(tw_asset){asset->path, .filter = TW_FILTER_NEAREST}, NULL)) {
        tw_content_free((tw_content *)p);
        return NULL;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool dark = (x * 4 / width + y * 4 / height) % 2 != 0;
            p->sheet.bitmap.pixels[y * width + x] = dark ? TW_BLACK : TW_RGB(0xff00ff);
        }
    }
    return &p->content;
}

static uint32_t find_sheet(void *user, const char *path) {
    tw_store *store = user;
    tw_entry *entry = tw_cache_entry(store, &tw_picture_kind, path);
    if (entry == NULL) {
        return 0;
    }
    size_t index = TW_FIRST_ASSET_SHEET + store->sheets.size / sizeof(tw_entry *);
    if (entry->sheet == 0 && index <= TW_MAX_SHEETS &&
        tw_buffer_append(&store->sheets, &entry, sizeof(tw_entry *))) {
        entry->sheet = (uint32_t)index;
    }
    return entry->sheet;
}

static tw_entry *entry_of_sheet(const tw_store *store, uint32_t index) {
    bool known = index - TW_FIRST_ASSET_SHEET < store->sheets.size / sizeof(tw_entry *);
    return known ? ((tw_entry **)(void *)store->sheets.bytes)[index - TW_FIRST_ASSET_SHEET] : NULL;
}

/* Revisions are given out here, since pictures are decoded on any thread. */
static tw_sheet_data *revised_sheet(tw_store *store, const tw_entry *entry) {
    if (entry == NULL || entry->content == NULL) {
        return NULL;
    }
    tw_sheet_data *sheet = &((picture *)entry->content)->sheet;
    while (sheet->revision == 0) {
        sheet->revision = ++store->revision;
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

/* Cuts a tileset's picture into the frames of a sheet. */
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "data/sheet.h"

static bool crop(tw_bitmap *bitmap, tw_area area, tw_error *error) {
    tw_bitmap part;
    if (!tw_bitmap_check(bitmap, area, error) || !tw_bitmap_create(&part, area.width, area.height, error)) {
        return false;
    }
    for (int y = 0; y < area.height; y++) {
        memcpy(part.pixels + (size_t)y * (size_t)area.width,
               bitmap->pixels + (size_t)(area.y + y) * (size_t)bitmap->width + area.x,
               (size_t)area.width * sizeof(tw_color));
    }
    tw_bitmap_destroy(bitmap);
    *bitmap = part;
    return true;
}

static void clear_key(tw_bitmap *bitmap, tw_color key) {
    for (size_t i = 0; i < (size_t)bitmap->width * (size_t)bitmap->height; i++) {
        if (memcmp(&bitmap->pixels[i], &key, sizeof key) == 0) {
            bitmap->pixels[i].a = 0;
        }
    }
}

int tw_cut_count(const tw_cut *cut, int length, int tile_length) {
    TW_ASSERT(tile_length + cut->spacing > 0, "a tile must have a size");
    return length > cut->margin ? (length - cut->margin + cut->spacing) / (tile_length + cut->spacing) : 0;
}

bool tw_cut_sheet(tw_sheet_data *sheet, const tw_cut *cut, tw_error *error) {
    tw_bitmap *bitmap = &sheet->bitmap;
    if (cut->part.width > 0 && !crop(bitmap, cut->part, error)) {
        return false;
    }
    if (cut->key.a != 0) {
        clear_key(bitmap, cut->key);
    }
    const int width = cut->width > 0 ? cut->width : bitmap->width;
    const int height = cut->height > 0 ? cut->height : bitmap->height;
    const int columns = tw_cut_count(cut, bitmap->width, width);
    const int count = columns * tw_cut_count(cut, bitmap->height, height);
    if (count < 1 || count > TW_MAX_FRAMES) {
        return tw_fail(error, "its %dx%d pixels hold %d tiles of %dx%d; there must be from 1 to %d",
                       bitmap->width, bitmap->height, count, width, height, TW_MAX_FRAMES);
    }
    tw_area *frames = tw_alloc((size_t)count * sizeof *frames);
    if (frames == NULL) {
        return tw_fail(error, "not enough memory for its tiles");
    }
    for (int i = 0; i < count; i++) {
        frames[i] = (tw_area){cut->margin + i % columns * (width + cut->spacing),
                              cut->margin + i / columns * (height + cut->spacing), width, height};
    }
    sheet->frames = frames;
    sheet->frame_count = count;
    sheet->filter = (tw_filter)cut->filter;
    return true;
}

void tw_sheet_free(tw_sheet_data *sheet) {
    tw_free((void *)sheet->frames, (size_t)sheet->frame_count * sizeof(tw_area));
    tw_bitmap_destroy(&sheet->bitmap);
}

#include "render/gl/atlas.h"

#include <tickwell/debug.h>

#include "draw/raw_pixels.h"
#include "render/gl/shaders.h"
#include "render/stage.h"

/* WebGL 2 promises a side of 2048. */
enum { SHARED_SIDE = 2048, LARGEST_SHARED_AREA = 1024 * 512, SHELF_STEP = 16 };

static size_t sheet_slots(const tw_gl_atlas *atlas) {
    return atlas->sheets.bytes / sizeof(tw_gl_sheet);
}

static tw_gl_sheet *sheet_at(const tw_gl_atlas *atlas, size_t index) {
    return (tw_gl_sheet *)atlas->sheets.items + index;
}

static tw_gl_page *page_at(const tw_gl_atlas *atlas, size_t index) {
    return (tw_gl_page *)atlas->pages.items + index;
}

static void release(tw_gl_atlas *atlas, const tw_gl *gl, tw_gl_sheet *sheet) {
    if (sheet->place.width == 0) {
        return;
    }
    tw_gl_page *page = page_at(atlas, sheet->page);
    TW_ASSERT(page->sheet_count > 0, "the sheet's page has been released");
    if (--page->sheet_count == 0) {
        gl->DeleteTextures(1, &page->texture);
    }
    tw_array_free(&sheet->frames);
    *sheet = (tw_gl_sheet){0};
}

/* Takes the lowest shelf that has room, unless a new one would waste much less. */
static bool take_room(tw_gl_page *page, tw_area *place) {
    tw_gl_shelf *best = NULL;
    int bottom = 0;
    for (tw_gl_shelf *shelf = page->shelves; shelf < page->shelves + page->shelf_count; shelf++) {
        if (place->height <= shelf->height && place->width <= page->width - shelf->filled &&
            (best == NULL || shelf->height < best->height)) {
            best = shelf;
        }
        bottom += shelf->height;
    }
    const int height = (place->height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    if ((best == NULL || best->height > 2 * height) && place->width <= page->width &&
        place->height <= page->height - bottom && page->shelf_count < TW_MAX_SHELVES) {
        best = &page->shelves[page->shelf_count++];
        *best = (tw_gl_shelf){bottom, tw_min_int(height, page->height - bottom)};
    }
    if (best == NULL) {
        return false;
    }
    place->x = best->filled;
    place->y = best->top;
    best->filled += place->width;
    TW_ASSERT(best->filled <= page->width && place->y + place->height <= page->height,
              "the place is off the page");
    page->sheet_count++;
    return true;
}

static bool find_room(tw_gl_atlas *atlas, const tw_gl *gl, tw_gl_sheet *sheet, bool may_share,
                      tw_error *error) {
    tw_area *place = &sheet->place;
    const int side = tw_min_int(gl->max_texture_side, SHARED_SIDE);
    const bool shares = may_share && place->width <= side && place->height <= side / 2 &&
                        place->width * place->height <= LARGEST_SHARED_AREA;
    const size_t page_slots = atlas->pages.bytes / sizeof(tw_gl_page);
    size_t unused = page_slots;
    for (sheet->page = 0; sheet->page < page_slots; sheet->page++) {
        tw_gl_page *page = page_at(atlas, sheet->page);
        if (page->sheet_count == 0) {
            unused = sheet->page < unused ? sheet->page : unused;
        } else if (shares && take_room(page, place)) {
            return true;
        }
    }
    if (!tw_array_reserve(&atlas->pages, unused + 1, sizeof(tw_gl_page))) {
        return tw_render_out_of_memory(error);
    }
    sheet->page = unused;
    tw_gl_page *page = page_at(atlas, unused);
    *page = (tw_gl_page){.width = shares ? side : place->width, .height = shares ? side : place->height};
    return tw_gl_create_picture(gl, page->width, page->height, &page->texture, error) &&
           take_room(page, place);
}

static void upload(tw_gl_atlas *atlas, const tw_gl *gl, const tw_bitmap *bitmap, tw_area place) {
    const int rows_at_once = TW_COUNT(atlas->staging) / bitmap->width;
    TW_ASSERT(rows_at_once > 0, "the staging buffer must hold a row of the widest sheet");
    const tw_color *from = bitmap->pixels;
    for (int y = 0; y < bitmap->height; y += rows_at_once) {
        const int rows = tw_min_int(bitmap->height - y, rows_at_once);
        for (int i = 0; i < rows * bitmap->width; i++) {
            atlas->staging[i] = tw_premultiply(*from++);
        }
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y + y, bitmap->width, rows, GL_RGBA,
                          GL_UNSIGNED_BYTE, atlas->staging);
    }
}

/* It has a page to itself, since a driver may copy a whole texture that changes while it is in use. */
static void upload_raw(const tw_gl_atlas *atlas, const tw_gl *gl, tw_gl_sheet *sheet,
                       const tw_sheet_data *data) {
    sheet->revision = data->revision;
    tw_raw_pixels_make_opaque(&data->bitmap);
    gl->BindTexture(GL_TEXTURE_2D, page_at(atlas, sheet->page)->texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, data->bitmap.width, data->bitmap.height, GL_RGBA,
                      GL_UNSIGNED_BYTE, data->bitmap.pixels);
}

/* A sheet that changes but keeps its size, as a page of glyphs does, also keeps its place. */
static bool load_sheet(tw_gl_atlas *atlas, const tw_gl *gl, const tw_draw_list *list, tw_used_sheet used,
                       tw_error *error) {
    const tw_sheet_data *data = used.data;
    tw_gl_sheet *sheet = sheet_at(atlas, used.index);
    if (sheet->place.width != data->bitmap.width || sheet->place.height != data->bitmap.height) {
        release(atlas, gl, sheet);
        tw_gl_sheet placed = {.place = {0, 0, data->bitmap.width, data->bitmap.height}};
        if (!find_room(atlas, gl, &placed, !data->is_raw, error)) {
            return false;
        }
        *sheet = placed;
    } else if (data->is_raw) {
        upload_raw(atlas, gl, sheet, data);
        return true;
    }
    if (!tw_array_reserve(&sheet->frames, (size_t)data->frame_count, sizeof(tw_area)) ||
        sheet->frames.items == NULL) {
        release(atlas, gl, sheet);
        return tw_render_out_of_memory(error);
    }
    for (int i = 0; i < data->frame_count; i++) {
        const tw_area area = data->frames[i];
        ((tw_area *)sheet->frames.items)[i] =
            (tw_area){sheet->place.x + area.x, sheet->place.y + area.y, area.width, area.height};
    }
    sheet->frame_count = data->frame_count;
    sheet->revision = data->revision;
    sheet->linear = tw_draw_list_smooths(list, data);
    atlas->table_is_stale = true;
    if (data->is_raw) {
        upload_raw(atlas, gl, sheet, data);
    } else if (data->bitmap.pixels != NULL) {
        gl->BindTexture(GL_TEXTURE_2D, page_at(atlas, sheet->page)->texture);
        upload(atlas, gl, &data->bitmap, sheet->place);
    }
    return true;
}

/* An entry for each sheet index (its first frame's entry, its frame count, its filter), then one for each
 * frame. */
static bool upload_table(tw_gl_atlas *atlas, const tw_gl *gl, tw_error *error) {
    size_t count = sheet_slots(atlas);
    for (size_t i = 0; i < sheet_slots(atlas); i++) {
        count += (size_t)sheet_at(atlas, i)->frame_count;
    }
    const size_t rows = count / TW_FRAME_TABLE_WIDTH + 1;
    if (!tw_array_reserve(&atlas->table, rows * TW_FRAME_TABLE_WIDTH, sizeof(tw_area))) {
        return tw_render_out_of_memory(error);
    }
    tw_area *entries = atlas->table.items;
    int next = (int)sheet_slots(atlas);
    for (size_t i = 0; i < sheet_slots(atlas); i++) {
        const tw_gl_sheet *sheet = sheet_at(atlas, i);
        entries[i] = (tw_area){next, sheet->frame_count, sheet->linear};
        for (int frame = 0; frame < sheet->frame_count; frame++) {
            entries[next++] = ((const tw_area *)sheet->frames.items)[frame];
        }
    }
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32I, TW_FRAME_TABLE_WIDTH, (int)rows, 0, GL_RGBA_INTEGER, GL_INT,
                   entries);
    atlas->table_is_stale = false;
    return tw_gl_check(gl, error);
}

bool tw_gl_atlas_update(tw_gl_atlas *atlas, const tw_gl *gl, const tw_draw_list *list, tw_error *error) {
    for (const tw_used_sheet *used = list->sheets; used < list->sheets + list->sheet_count; used++) {
        if (!tw_array_reserve(&atlas->sheets, (size_t)used->index + 1, sizeof(tw_gl_sheet))) {
            return tw_render_out_of_memory(error);
        }
        if (sheet_at(atlas, used->index)->revision != used->data->revision &&
            !load_sheet(atlas, gl, list, *used, error)) {
            return false;
        }
    }
    for (uint32_t index = 0; index < sheet_slots(atlas); index++) {
        if (sheet_at(atlas, index)->revision != 0 && !tw_draw_list_keeps(list, index)) {
            release(atlas, gl, sheet_at(atlas, index));
        }
    }
    gl->ActiveTexture(GL_TEXTURE0 + TW_UNIT_FRAMES);
    if (atlas->table_texture == 0) {
        atlas->table_texture = tw_gl_create_texture(gl, GL_NEAREST);
    }
    gl->BindTexture(GL_TEXTURE_2D, atlas->table_texture);
    const bool is_ready = !atlas->table_is_stale || upload_table(atlas, gl, error);
    gl->ActiveTexture(GL_TEXTURE0 + TW_UNIT_PICTURE);
    return is_ready;
}

void tw_gl_atlas_free(tw_gl_atlas *atlas, const tw_gl *gl) {
    for (size_t index = 0; index < sheet_slots(atlas); index++) {
        release(atlas, gl, sheet_at(atlas, index));
    }
    gl->DeleteTextures(1, &atlas->table_texture);
    tw_array_free(&atlas->table);
    tw_array_free(&atlas->sheets);
    tw_array_free(&atlas->pages);
}

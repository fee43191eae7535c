/* Drawing from pixels that the game holds itself. */
#include <tickwell/pixels.h>

#include "draw/context.h"

/* What shows, out to whole units. */
static tw_rect area_to_cover(const tw_draw_list *list) {
    const tw_edges beyond = list->beyond;
    return tw_canvas_and(list->canvas, (tw_edges){tw_ceil(beyond.left), tw_ceil(beyond.top),
                                                  tw_ceil(beyond.right), tw_ceil(beyond.bottom)});
}

/* Once the game has been given the bitmap, it stays for the frame. */
static bool fit_pixels(tw_gfx *gfx, tw_rect area) {
    tw_bitmap *bitmap = &gfx->pixels.bitmap;
    const tw_area frame = {0, 0, (int)area.width, (int)area.height};
    const bool fits = bitmap->width == frame.width && bitmap->height == frame.height;
    if (bitmap->pixels != NULL && (fits || tw_draw_list_uses(&gfx->list, TW_SHEET_PIXELS))) {
        return true;
    }
    tw_bitmap fitted;
    if (!tw_bitmap_create(&fitted, frame.width, frame.height, NULL)) {
        return false;
    }
    tw_bitmap_destroy(bitmap);
    gfx->pixels_frame = frame;
    gfx->pixels = (tw_sheet_data){.bitmap = fitted,
                                  .frames = &gfx->pixels_frame,
                                  .frame_count = 1,
                                  .revision = gfx->pixels.revision,
                                  .is_raw = true};
    return true;
}

tw_bitmap tw_draw_pixels(tw_gfx *gfx) {
    const tw_rect area = area_to_cover(&gfx->list);
    if (!fit_pixels(gfx, area)) {
        gfx->list.failed = true;
        return (tw_bitmap){0};
    }
    gfx->pixels.revision = gfx->pixels.revision % UINT32_MAX + 1;

    const tw_transform transform = gfx->transform;
    const tw_edges viewport = gfx->viewport;
    tw_set_screen(gfx);
    tw_draw_sprite(gfx, &TW_SPRITE({TW_SHEET_PIXELS}, .position = tw_rect_center(area)));
    gfx->transform = transform;
    gfx->viewport = viewport;
    tw_draw_list_break(gfx);
    return gfx->pixels.bitmap;
}

tw_blit_desc tw_frame_blit(tw_gfx *gfx, tw_sheet sheet, int frame) {
    const tw_sheet_data *data = tw_draw_list_find_sheet(gfx, sheet);
    if (data == NULL || data->bitmap.pixels == NULL) {
        return TW_BLIT();
    }
    return TW_BLIT(&data->bitmap, .area = data->frames[tw_wrap_frame(frame, data->frame_count)]);
}

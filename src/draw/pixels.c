/* Drawing from pixels that the game holds itself. */
#include <tickwell/pixels.h>

#include "draw/context.h"

static bool create_pixels(tw_gfx *gfx) {
    gfx->pixels_frame = (tw_area){0, 0, (int)gfx->list.canvas.x, (int)gfx->list.canvas.y};
    gfx->pixels = (tw_sheet_data){.frames = &gfx->pixels_frame, .frame_count = 1, .is_raw = true};
    return tw_bitmap_create(&gfx->pixels.bitmap, gfx->pixels_frame.width, gfx->pixels_frame.height, NULL);
}

tw_bitmap tw_draw_pixels(tw_gfx *gfx) {
    if (gfx->pixels.bitmap.pixels == NULL && !create_pixels(gfx)) {
        gfx->list.failed = true;
        return (tw_bitmap){0};
    }
    gfx->pixels.revision = gfx->pixels.revision % UINT32_MAX + 1;

    const tw_transform transform = gfx->transform;
    const tw_edges viewport = gfx->viewport;
    tw_set_screen(gfx);
    tw_draw_sprite(gfx, &TW_SPRITE({TW_SHEET_PIXELS}, .position = tw_vec2_scale(gfx->list.canvas, 0.5f)));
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

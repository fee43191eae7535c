#include "render/soft/sheets.h"

#include <math.h>
#include <string.h>

#include <tickwell/debug.h>

#include "draw/raw_pixels.h"
#include "render/soft/kernels.h"

static void release(tw_soft_sheet *sheet) {
    tw_free(sheet->frames, sheet->bytes);
    *sheet = (tw_soft_sheet){0};
}

static float square_to(const tw_soft_frame *frame, int x, int y) {
    const tw_vec2 out = {(float)x + 0.5f - (float)frame->width / 2,
                         (float)y + 0.5f - (float)frame->height / 2};
    return tw_vec2_dot(out, out);
}

/* The square of the distance from the frame's middle to a row's nearest texel that is not opaque. */
static float nearest_gap_in(const tw_soft_frame *frame, int y) {
    const uint32_t *row = frame->texels + (ptrdiff_t)y * frame->stride;
    for (int x = frame->width / 2; x < frame->width; x++) {
        if ((row[x] & row[frame->width - 1 - x]) >> 24 != 255) {
            return square_to(frame, x, y);
        }
    }
    return INFINITY;
}

static void measure(tw_soft_frame *frame) {
    /* A texel's whole square counts, and the texel beyond that the linear filter reaches. */
    const float reach = 1.5f;
    float farthest_ink = 0;
    float nearest_gap = INFINITY;
    tw_edges box = {(float)frame->width, (float)frame->height, 0, 0};
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *row = frame->texels + (ptrdiff_t)y * frame->stride;
        int first = 0;
        int end = frame->width;
        while (first < end && row[first] == 0) {
            first++;
        }
        while (first < end && row[end - 1] == 0) {
            end--;
        }
        if (first < end) {
            farthest_ink =
                tw_max(farthest_ink, tw_max(square_to(frame, first, y), square_to(frame, end - 1, y)));
            box = (tw_edges){tw_min(box.left, (float)first), tw_min(box.top, (float)y),
                             tw_max(box.right, (float)end), (float)y + 1};
        }
        nearest_gap = tw_min(nearest_gap, nearest_gap_in(frame, y));
    }
    frame->ink_box = box.right > 0 ? (tw_area){(int)box.left, (int)box.top, (int)(box.right - box.left),
                                               (int)(box.bottom - box.top)}
                                   : (tw_area){0};
    const float to_edge = tw_min((float)frame->width, (float)frame->height) / 2;
    frame->opaque = isinf(nearest_gap);
    frame->ink_radius = sqrtf(farthest_ink) + reach;
    frame->solid_radius = tw_min(sqrtf(nearest_gap) - reach, to_edge);
}

static void convert(const tw_bitmap *bitmap, uint32_t *texels, uint32_t *ink, uint32_t *solid) {
    const size_t width = (size_t)bitmap->width;
    for (size_t y = 0; y < (size_t)bitmap->height; y++) {
        const size_t words = (y / TW_BAND_ROWS + 1) * width;
        for (size_t x = 0; x < width; x++) {
            const tw_color color = bitmap->pixels[y * width + x];
            texels[y * width + x] = tw_pixel_of(tw_premultiply(color));
            ink[words + x] |= (uint32_t)(color.a != 0) << y % TW_BAND_ROWS;
            solid[words + x] |= (uint32_t)(color.a == 255) << y % TW_BAND_ROWS;
        }
    }
}

static bool copy_sheet(tw_soft_sheet *sheet, const tw_sheet_data *data) {
    const size_t width = (size_t)data->bitmap.width;
    const size_t height = (size_t)data->bitmap.height;
    const size_t stencil_words = (height / TW_BAND_ROWS + 3) * width;
    const size_t bytes = (size_t)data->frame_count * sizeof(tw_soft_frame) +
                         (width * height + 2 * stencil_words + TW_KERNEL_SLACK) * sizeof(uint32_t);
    /* A page of glyphs changes in mid-play, but keeps its size. */
    if (sheet->bytes != bytes) {
        release(sheet);
    }
    tw_soft_frame *frames = sheet->frames != NULL ? memset(sheet->frames, 0, bytes) : tw_alloc(bytes);
    if (frames == NULL) {
        return false;
    }
    uint32_t *texels = (uint32_t *)(frames + data->frame_count);
    uint32_t *ink = texels + width * height;
    uint32_t *solid = ink + stencil_words;
    const bool is_target = data->bitmap.pixels == NULL; /* Any of its texels may come to have any colour. */
    if (is_target) {
        memset(ink, 0xff, stencil_words * sizeof *ink);
    } else {
        convert(&data->bitmap, texels, ink, solid);
    }
    for (int i = 0; i < data->frame_count; i++) {
        const tw_area area = data->frames[i];
        TW_ASSERT(area.x >= 0 && area.y >= 0 && area.x + area.width <= data->bitmap.width &&
                      area.y + area.height <= data->bitmap.height,
                  "a frame lies outside its sheet");
        frames[i] = (tw_soft_frame){.texels = texels + (size_t)area.y * width + area.x,
                                    .ink = ink + area.x,
                                    .solid = solid + area.x,
                                    .stride = data->bitmap.width,
                                    .top = area.y,
                                    .width = area.width,
                                    .height = area.height};
        if (is_target) {
            frames[i].ink_radius = (float)(area.width + area.height);
            frames[i].ink_box = (tw_area){0, 0, area.width, area.height};
        } else {
            measure(&frames[i]);
        }
    }
    *sheet = (tw_soft_sheet){frames, bytes, data->frame_count, data->revision};
    return true;
}

/* Raw pixels are always opaque and of one size, so what was noted of the first frame's holds for all. */
static bool copy_raw_pixels(tw_soft_sheet *sheet, const tw_sheet_data *data) {
    if (sheet->frames == NULL || sheet->frames[0].width != data->bitmap.width ||
        sheet->frames[0].height != data->bitmap.height) {
        tw_raw_pixels_make_opaque(&data->bitmap);
        return copy_sheet(sheet, data);
    }
    tw_raw_pixels_to_words(&data->bitmap, (uint32_t *)sheet->frames[0].texels);
    sheet->revision = data->revision;
    return true;
}

bool tw_soft_sheets_update(tw_array *sheets, const tw_draw_list *list) {
    for (uint32_t index = 0; index < sheets->bytes / sizeof(tw_soft_sheet); index++) {
        tw_soft_sheet *sheet = (tw_soft_sheet *)sheets->items + index;
        if (sheet->frames != NULL && !tw_draw_list_keeps(list, index)) {
            release(sheet);
        }
    }
    for (size_t i = 0; i < list->sheet_count; i++) {
        const tw_used_sheet used = list->sheets[i];
        if (!tw_array_reserve(sheets, (size_t)used.index + 1, sizeof(tw_soft_sheet))) {
            return false;
        }
        tw_soft_sheet *sheet = (tw_soft_sheet *)sheets->items + used.index;
        if (sheet->revision != used.data->revision &&
            !(used.data->is_raw ? copy_raw_pixels : copy_sheet)(sheet, used.data)) {
            return false;
        }
        sheet->linear = tw_draw_list_smooths(list, used.data);
    }
    return true;
}

void tw_soft_sheets_free(tw_array *sheets) {
    for (size_t index = 0; index < sheets->bytes / sizeof(tw_soft_sheet); index++) {
        release((tw_soft_sheet *)sheets->items + index);
    }
    tw_array_free(sheets);
}

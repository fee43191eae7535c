/* Stretched sprites and tiles: finds where in the frame their pixels fall. */
#include "render/soft/quads.h"

static int64_t to_fixed(double texels, double limit) {
    texels = texels > -limit ? texels : -limit;
    return (int64_t)((texels < limit ? texels : limit) * 0x1p24);
}

/* The coordinate grows by (x, y) for each pixel from the frame's top left corner. */
static tw_plane plane_of(const tw_mark *mark, double x, double y) {
    const tw_vec2 corner = mark->quad.corners[0];
    /* The linear filter counts from texels' middles, and rounds its weights to 256ths. */
    const double bias = mark->smooth ? 0.5 / 256 - 0.5 : TW_TEXEL_TIE;
    const double start = (mark->left + 0.5 - corner.x) * x + (mark->top + 0.5 - corner.y) * y + bias;
    return (tw_plane){to_fixed(start, 0x1p36), to_fixed(x, 0x1p20), to_fixed(y, 0x1p20)};
}

/* Rows that fall where the frame is clear are left out. */
static void draw_upright(const tw_band *band, const tw_mark *mark, uint32_t rows, const tw_quad_map *map) {
    const tw_area ink = mark->frame->ink_box;
    tw_stretch places;
    for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
        const int row = tw_lowest_bit(rest);
        places.v[row] = tw_plane_at(map->v, 0, band->top + row - mark->top);
        const int y = tw_texel_within(tw_whole_texels(places.v[row]), map->sampler.height);
        rows ^= (uint32_t)(y < ink.y - 1 || y >= ink.y + ink.height) << row;
    }
    for (int x = mark->left; x < mark->right && rows != 0; x += TW_LONGEST_SPAN) {
        const int width = mark->right - x < TW_LONGEST_SPAN ? mark->right - x : TW_LONGEST_SPAN;
        places.u = tw_plane_at(map->u, x - mark->left, 0);
        band->kernels->stretch(&(tw_pixel_block){band->pixels + x, band->stride, width, rows}, &places,
                               &map->sampler, tw_paint_of(mark));
    }
}

void tw_band_draw_quad(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    const tw_soft_frame *frame = mark->frame;
    const tw_vec2 *corners = mark->quad.corners;
    const tw_vec2 across = tw_vec2_sub(corners[1], corners[0]);
    const tw_vec2 down = tw_vec2_sub(corners[3], corners[0]);
    const double area = (double)across.x * down.y - (double)across.y * down.x;
    if (area == 0) {
        return;
    }
    const double per_area = 1 / area;
    const tw_plane u = plane_of(mark, per_area * frame->width * down.y, per_area * frame->width * -down.x);
    const tw_plane v =
        plane_of(mark, per_area * frame->height * -across.y, per_area * frame->height * across.x);
    const tw_quad_map map = {u,
                             v,
                             {.texels = frame->texels,
                              .stride = frame->stride,
                              .width = frame->width,
                              .height = frame->height,
                              .u_step = tw_to_kernel_place(u.across),
                              .v_step = tw_to_kernel_place(v.across),
                              .linear = mark->smooth},
                             area > 0};
    if (mark->kind == TW_MARK_UPRIGHT && u.down == 0 && v.across == 0) {
        draw_upright(band, mark, rows, &map);
    } else {
        tw_band_draw_turned(band, mark, rows, &map);
    }
}

static uint32_t place_along(const tw_ruler *ruler, int pixel, bool flips, int texels) {
    const uint32_t place = (uint32_t)tw_ruler_at(ruler, pixel);
    return flips ? ((uint32_t)texels << 16) - 1 - place : place;
}

void tw_band_draw_ruled(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    const tw_soft_frame *frame = mark->frame;
    const tw_ruled_mark *ruled = &mark->ruled;
    const bool swaps = ruled->is_transposed;
    const int32_t step = ruled->flips_x ? -tw_ruler_step(&ruled->x) : tw_ruler_step(&ruled->x);
    const tw_sampler sampler = {.texels = frame->texels,
                                .stride = frame->stride,
                                .width = frame->width,
                                .height = frame->height,
                                .u_step = swaps ? 0 : (uint32_t)step,
                                .v_step = swaps ? (uint32_t)step : 0};
    const tw_paint paint = tw_paint_of(mark);
    tw_stretch places;
    for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
        const int row = tw_lowest_bit(rest);
        places.v[row] =
            place_along(&ruled->y, band->top + row, ruled->flips_y, swaps ? frame->width : frame->height);
    }
    for (int x = mark->left, width = 0; x < mark->right; x += width) {
        width = TW_RULER_STRETCH - tw_ruler_phase(&ruled->x, x);
        width = width < mark->right - x ? width : mark->right - x;
        places.u = place_along(&ruled->x, x, ruled->flips_x, swaps ? frame->height : frame->width);
        if (!swaps) {
            band->kernels->stretch(&(tw_pixel_block){band->pixels + x, band->stride, width, rows}, &places,
                                   &sampler, paint);
            continue;
        }
        tw_span spans[TW_BAND_ROWS];
        int count = 0;
        for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
            const int row = tw_lowest_bit(rest);
            spans[count++] = (tw_span){band->pixels + row * band->stride + x, width, places.v[row], places.u};
        }
        if (count > 0) {
            band->kernels->sample(spans, count, &sampler, paint);
        }
    }
}

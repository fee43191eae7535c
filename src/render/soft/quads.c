/* Stretched and turned sprites: finds each row's span, and where in the frame it starts. */
#include <math.h>

#include "render/soft/band.h"

/* The kernels' steps are coarse, so a long row is cut into spans that each start at an exact place. */
enum { LONGEST_SPAN = 256, SPANS_AT_ONCE = 64 };

/* One of a frame's coordinates over the stage, in 2^-24 texels, from the mark's top left pixel. */
typedef struct plane {
    int64_t start, across, down;
} plane;

typedef struct edge {
    tw_vec2 top;
    float slope;
} edge;

typedef struct outline {
    edge left[2], right[2];
} outline;

static int64_t to_fixed(double texels, double limit) {
    texels = texels > -limit ? texels : -limit;
    return (int64_t)((texels < limit ? texels : limit) * 0x1p24);
}

/* The coordinate grows by (x, y) for each pixel from the frame's top left corner. */
static plane plane_of(const tw_mark *mark, double x, double y) {
    const tw_vec2 corner = mark->quad.corners[0];
    /* The linear filter counts from texels' middles, and rounds its weights to 256ths. */
    const double bias = mark->smooth ? 0.5 / 256 - 0.5 : TW_TEXEL_TIE;
    const double start = (mark->left + 0.5 - corner.x) * x + (mark->top + 0.5 - corner.y) * y + bias;
    return (plane){to_fixed(start, 0x1p36), to_fixed(x, 0x1p20), to_fixed(y, 0x1p20)};
}

static uint32_t to_kernel(int64_t fixed) {
    return (uint32_t)((uint64_t)(fixed + 128) >> 8);
}

/* It starts from its upper end, so that two tiles get the very same line for the edge that they share. */
static edge edge_of(tw_vec2 upper, tw_vec2 lower, float if_level) {
    if (!(lower.y - upper.y > 1e-6f)) {
        return (edge){{if_level, 0}, 0};
    }
    return (edge){upper, (lower.x - upper.x) / (lower.y - upper.y)};
}

static outline outline_of(const tw_vec2 corners[4], bool is_clockwise) {
    const int upper_even = corners[2].y < corners[0].y ? 2 : 0;
    const int upper_odd = corners[3].y < corners[1].y ? 3 : 1;
    const int first = corners[upper_odd].y < corners[upper_even].y ? upper_odd : upper_even;
    const tw_vec2 top = corners[first];
    const tw_vec2 bottom = corners[first ^ 2];
    const tw_vec2 left = corners[(first + (is_clockwise ? 3 : 1)) & 3];
    const tw_vec2 right = corners[(first + (is_clockwise ? 1 : 3)) & 3];
    return (outline){{edge_of(top, left, -TW_FARTHEST), edge_of(left, bottom, -TW_FARTHEST)},
                     {edge_of(top, right, TW_FARTHEST), edge_of(right, bottom, TW_FARTHEST)}};
}

static float crossing(const edge *line, float y) {
    return line->top.x + (y - line->top.y) * line->slope;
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
    const plane u = plane_of(mark, per_area * frame->width * down.y, per_area * frame->width * -down.x);
    const plane v = plane_of(mark, per_area * frame->height * -across.y, per_area * frame->height * across.x);
    const tw_sampler sampler = {.texels = frame->texels,
                                .stride = frame->stride,
                                .width = frame->width,
                                .height = frame->height,
                                .u_step = to_kernel(u.across),
                                .v_step = to_kernel(v.across),
                                .linear = mark->smooth,
                                .creeps = mark->kind == TW_MARK_UPRIGHT && across.x >= (float)frame->width};
    const tw_paint paint = {mark->color, mark->flash};
    const outline sides = outline_of(corners, area > 0);

    tw_span spans[SPANS_AT_ONCE];
    int count = 0;
    for (; rows != 0; rows &= rows - 1) {
        const int row = tw_first_row(rows);
        int left = mark->left;
        int right = mark->right;
        if (mark->kind == TW_MARK_TURNED) {
            const float y = (float)(band->top + row) + 0.5f;
            left = tw_pixel_after(tw_max(crossing(&sides.left[0], y), crossing(&sides.left[1], y)),
                                  mark->left, mark->right);
            right = tw_pixel_after(tw_min(crossing(&sides.right[0], y), crossing(&sides.right[1], y)),
                                   mark->left, mark->right);
        }
        const int64_t dy = band->top + row - mark->top;
        for (int x = left; x < right; x += LONGEST_SPAN) {
            const int64_t dx = x - mark->left;
            spans[count++] = (tw_span){band->pixels + row * band->stride + x,
                                       right - x < LONGEST_SPAN ? right - x : LONGEST_SPAN,
                                       to_kernel(u.start + dx * u.across + dy * u.down),
                                       to_kernel(v.start + dx * v.across + dy * v.down)};
            if (count == SPANS_AT_ONCE) {
                band->kernels->sample(spans, count, &sampler, paint);
                count = 0;
            }
        }
    }
    if (count > 0) {
        band->kernels->sample(spans, count, &sampler, paint);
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
                                .v_step = swaps ? (uint32_t)step : 0,
                                .creeps = !swaps && step > 0 && step <= 0x10000};
    for (int x = mark->left, width = 0; x < mark->right; x += width) {
        width = TW_RULER_STRETCH - tw_ruler_phase(&ruled->x, x);
        width = width < mark->right - x ? width : mark->right - x;
        const uint32_t across =
            place_along(&ruled->x, x, ruled->flips_x, swaps ? frame->height : frame->width);
        tw_span spans[TW_BAND_ROWS];
        int count = 0;
        for (uint32_t rest = rows; rest != 0; rest &= rest - 1) {
            const int row = tw_first_row(rest);
            const uint32_t down =
                place_along(&ruled->y, band->top + row, ruled->flips_y, swaps ? frame->width : frame->height);
            spans[count++] = (tw_span){band->pixels + row * band->stride + x, width, swaps ? down : across,
                                       swaps ? across : down};
        }
        if (count > 0) {
            band->kernels->sample(spans, count, &sampler, (tw_paint){mark->color, mark->flash});
        }
    }
}

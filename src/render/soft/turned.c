/* Turned and transposed sprites: finds each row's span, and where in the frame it starts. */
#include <math.h>

#include "render/soft/quads.h"

enum { SPANS_AT_ONCE = 64, ROWS_AT_ONCE = 8 };

typedef struct edge {
    tw_vec2 top;
    float slope;
} edge;

/* The columns, counted from the mark's left, that one of the frame's axes allows ink in: `from` to `to` in
 * the mark's top row, and `drift` further in each row below. */
typedef struct slab {
    float from, to, drift;
} slab;

typedef struct outline {
    edge left[2], right[2];
    /* Most of a spark or a ring is clear. These have a little to spare, for rounding. */
    slab u_ink, v_ink;
    tw_vec2 middle;
    float ink_radius;
} outline;

typedef struct row_ends {
    int left[ROWS_AT_ONCE];
    int ink_left[ROWS_AT_ONCE], ink_right[ROWS_AT_ONCE];
} row_ends;

static const slab whole_row = {-TW_FARTHEST, TW_FARTHEST, 0};

/* It starts from its upper end, so that two tiles get the very same line for the edge that they share. */
static edge edge_of(tw_vec2 upper, tw_vec2 lower, float if_level) {
    if (!(lower.y - upper.y > 1e-6f)) {
        return (edge){{if_level, 0}, 0};
    }
    return (edge){upper, (lower.x - upper.x) / (lower.y - upper.y)};
}

/* The texels from `first` up to `end` have ink. The filter carries it one further, and an edge carries it on.
 */
static slab slab_of(tw_plane axis, int first, int end, int size) {
    const float across = (float)axis.across * 0x1p-24f;
    const float down = (float)axis.down * 0x1p-24f;
    if ((first == 0 && end == size) || fabsf(across) * 256 < tw_max(fabsf(down), 1)) {
        return whole_row;
    }
    const float start = (float)axis.start * 0x1p-24f;
    const float low = ((first > 0 ? (float)first - 1.125f : -TW_FARTHEST) - start) / across;
    const float high = ((end < size ? (float)end + 0.125f : TW_FARTHEST) - start) / across;
    return (slab){tw_min(low, high), tw_max(low, high) + 1, -down / across};
}

static outline outline_of(const tw_mark *mark, const tw_quad_map *map) {
    if (mark->kind != TW_MARK_TURNED) {
        const edge left = {{-TW_FARTHEST, 0}, 0};
        const edge right = {{TW_FARTHEST, 0}, 0};
        return (outline){{left, left}, {right, right}, whole_row, whole_row, .ink_radius = TW_FARTHEST};
    }
    const tw_vec2 *corners = mark->quad.corners;
    const int upper_even = corners[2].y < corners[0].y ? 2 : 0;
    const int upper_odd = corners[3].y < corners[1].y ? 3 : 1;
    const int first = corners[upper_odd].y < corners[upper_even].y ? upper_odd : upper_even;
    const tw_vec2 top = corners[first];
    const tw_vec2 bottom = corners[first ^ 2];
    const tw_vec2 left = corners[(first + (map->is_clockwise ? 3 : 1)) & 3];
    const tw_vec2 right = corners[(first + (map->is_clockwise ? 1 : 3)) & 3];
    const tw_soft_frame *frame = mark->frame;
    const tw_area ink = frame->ink_box;
    return (outline){{edge_of(top, left, -TW_FARTHEST), edge_of(left, bottom, -TW_FARTHEST)},
                     {edge_of(top, right, TW_FARTHEST), edge_of(right, bottom, TW_FARTHEST)},
                     slab_of(map->u, ink.x, ink.x + ink.width, frame->width),
                     slab_of(map->v, ink.y, ink.y + ink.height, frame->height),
                     tw_vec2_lerp(corners[0], corners[2], 0.5f),
                     mark->quad.ink_radius};
}

static inline float crossing(const edge *line, float y) {
    return line->top.x + (y - line->top.y) * line->slope;
}

/* Of a few rows from `top`. Compilers turn the loop into vectors. */
static void find_row_ends(row_ends *restrict ends, const tw_mark *mark, const outline *restrict of, int top) {
    const int low = mark->left;
    const int high = mark->right;
    const int first_down = top - mark->top;
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        const float y = (float)(top + i) + 0.5f;
        const float left = tw_max(crossing(&of->left[0], y), crossing(&of->left[1], y));
        const float right = tw_min(crossing(&of->right[0], y), crossing(&of->right[1], y));
        const float down = (float)(first_down + i);
        const float from =
            tw_max(of->u_ink.from + down * of->u_ink.drift, of->v_ink.from + down * of->v_ink.drift);
        const float to = tw_min(of->u_ink.to + down * of->u_ink.drift, of->v_ink.to + down * of->v_ink.drift);
        const float aside = y - of->middle.y;
        const float chord = sqrtf(fabsf(of->ink_radius * of->ink_radius - aside * aside));
        ends->left[i] = tw_pixel_after(left, low, high);
        ends->ink_left[i] =
            tw_pixel_after(tw_max(tw_max(from + (float)low, of->middle.x - chord), left), low, high);
        ends->ink_right[i] =
            tw_pixel_after(tw_min(tw_min(to + (float)low, of->middle.x + chord), right), low, high);
    }
}

void tw_band_draw_turned(const tw_band *band, const tw_mark *mark, uint32_t rows, const tw_quad_map *map) {
    const outline sides = outline_of(mark, map);
    const tw_paint paint = tw_paint_of(mark);
    tw_span spans[SPANS_AT_ONCE];
    int count = 0;
    row_ends ends;
    for (int first = -ROWS_AT_ONCE; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        if (row >= first + ROWS_AT_ONCE) {
            first = row;
            find_row_ends(&ends, mark, &sides, band->top + row);
        }
        const int from = ends.ink_left[row - first];
        const int to = ends.ink_right[row - first];
        const int dy = band->top + row - mark->top;
        /* Spans are laid out from the frame's edge, so that what is clear has no bearing on the rounding. */
        for (int x = ends.left[row - first]; x < to; x += TW_LONGEST_SPAN) {
            const int start = x > from ? x : from;
            const uint32_t skipped = (uint32_t)(start - x);
            spans[count] = (tw_span){band->pixels + row * band->stride + start,
                                     (to - x < TW_LONGEST_SPAN ? to : x + TW_LONGEST_SPAN) - start,
                                     tw_plane_at(map->u, x - mark->left, dy) + skipped * map->sampler.u_step,
                                     tw_plane_at(map->v, x - mark->left, dy) + skipped * map->sampler.v_step};
            count += spans[count].width > 0;
            if (count == SPANS_AT_ONCE) {
                band->kernels->sample(spans, count, &map->sampler, paint);
                count = 0;
            }
        }
    }
    if (count > 0) {
        band->kernels->sample(spans, count, &map->sampler, paint);
    }
}

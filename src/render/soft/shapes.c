/* Boxes and wedges, drawn from each pixel's distance to the edge. That distance also tells how many pixels
 * along the row are sure to be the same, so only those near an edge are worked out one by one. The fragment
 * shaders in gl/shaders.c find the same coverage. */
#include <math.h>

#include "draw/turn.h"
#include "render/soft/band.h"

typedef struct reading {
    float coverage;
    float steady; /* It stays the same for this many pixels more. */
} reading;

/* How much of a pixel is inside an edge, when its middle is `depth` inside. */
static float inside(float depth, bool smooth) {
    if (smooth) {
        return tw_clamp(depth + 0.5f, 0, 1);
    }
    return depth > 0 ? 1.0f : 0.0f;
}

static reading read_box(const tw_mark *mark, tw_vec2 point) {
    const tw_box_mark *box = &mark->box;
    const tw_vec2 local = tw_turn(tw_vec2_sub(point, box->middle), tw_v2(box->axis.x, -box->axis.y));
    const float x = fabsf(local.x) - box->half_size.x + box->radius;
    const float y = fabsf(local.y) - box->half_size.y + box->radius;
    const float depth = box->radius - (x > 0 && y > 0 ? sqrtf(x * x + y * y) : tw_max(x, y));
    return (reading){inside(depth, mark->smooth) - inside(depth - box->rim, mark->smooth),
                     tw_min(fabsf(depth), fabsf(depth - box->rim)) - 0.5f};
}

/* How far right a row goes before `value`, which grows by `rate` a pixel, comes within `margin` of zero. */
static float distance_to_zero(float value, float rate, float margin) {
    if (fabsf(value) < margin) {
        return 0;
    }
    return rate == 0 || (value >= 0) == (rate > 0) ? TW_FARTHEST : (fabsf(value) - margin) / fabsf(rate) - 1;
}

/* Neighbours work out the same number for the spoke that they share, so each pixel goes to just one. */
static reading read_wedge(const tw_mark *mark, tw_vec2 point, tw_vec2 along) {
    const tw_wedge_mark *wedge = &mark->wedge;
    const tw_vec2 first_spoke = tw_vec2_sub(wedge->from, wedge->hub);
    const tw_vec2 second_spoke = tw_vec2_sub(wedge->to, wedge->hub);
    const tw_vec2 from_hub = tw_vec2_sub(point, wedge->hub);
    const float first = tw_vec2_cross(first_spoke, from_hub);
    const float second = tw_vec2_cross(second_spoke, from_hub);
    const float depth = tw_vec2_cross(along, tw_vec2_sub(point, wedge->from));
    const float to_spoke =
        tw_min(distance_to_zero(first, -first_spoke.y, 0), distance_to_zero(second, -second_spoke.y, 0));
    if (first >= 0 && second < 0) {
        return (reading){inside(depth, mark->smooth),
                         tw_min(to_spoke, distance_to_zero(depth, -along.y, 0.5f))};
    }
    return (reading){0, to_spoke};
}

typedef struct stretch {
    float from, to;
} stretch;

/* Narrows a stretch of a row to where `value + rate * x` is within `reach` of zero. */
static stretch narrowed(stretch row, float value, float rate, float reach) {
    if (fabsf(rate) < 1e-4f) {
        return row;
    }
    const float middle = -value / rate;
    const float half = reach / fabsf(rate);
    return (stretch){tw_max(row.from, middle - half), tw_min(row.to, middle + half)};
}

/* A slanted line has large bounds, and only a few pixels in each row. */
static stretch box_stretch(const tw_box_mark *box, float y) {
    const float down = y - box->middle.y;
    stretch row = {-2 * TW_FARTHEST, 2 * TW_FARTHEST};
    row = narrowed(row, down * box->axis.y, box->axis.x, box->half_size.x + 0.75f);
    row = narrowed(row, down * box->axis.x, -box->axis.y, box->half_size.y + 0.75f);
    return (stretch){box->middle.x + row.from, box->middle.x + row.to};
}

void tw_band_draw_shape(const tw_band *band, const tw_mark *mark, uint32_t rows) {
    const bool is_box = mark->kind == TW_MARK_BOX;
    const tw_vec2 along =
        is_box ? tw_v2(0, 0) : tw_vec2_normalize(tw_vec2_sub(mark->wedge.to, mark->wedge.from));
    for (; rows != 0; rows &= rows - 1) {
        const int row = tw_lowest_bit(rows);
        uint32_t *pixels = band->pixels + row * band->stride;
        const float y = (float)(band->top + row) + 0.5f;
        const stretch reach = is_box ? box_stretch(&mark->box, y) : (stretch){0, TW_FARTHEST};
        const int right = tw_pixel_after(reach.to, mark->left, mark->right);
        for (int x = tw_pixel_after(reach.from, mark->left, mark->right); x < right;) {
            const tw_vec2 point = {(float)x + 0.5f, y};
            const reading found = is_box ? read_box(mark, point) : read_wedge(mark, point, along);
            const int width = 1 + (int)tw_clamp(found.steady, 0, (float)(right - 1 - x));
            const uint32_t color =
                tw_pixel_scale(mark->color, (uint32_t)(tw_max(found.coverage, 0) * 255 + 0.5f));
            if (color != 0 && width == 1) {
                pixels[x] = tw_pixel_over(color, pixels[x]);
            } else if (color != 0) {
                band->kernels->fill(&(tw_pixel_block){pixels + x, 0, width, 1}, color);
            }
            x += width;
        }
    }
}

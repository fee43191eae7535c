#include <tickwell/debug.h>

#include "draw/context.h"

static tw_color paint_of(tw_color color, tw_blend blend) {
    tw_color paint = tw_premultiply(color);
    paint.a = blend == TW_BLEND_ADD ? 0 : paint.a;
    return paint;
}

/* As a sprite it has hard edges, so that neighbours meet without a seam, and it shares the sprites' run. */
static void draw_plain_box(tw_gfx *gfx, tw_vec2 middle, tw_vec2 size, tw_color color, tw_blend blend) {
    if (size.x > 0 && size.y > 0) {
        tw_draw_sprite(gfx, &TW_SPRITE(.sheet = {TW_SHEET_WHITE}, .position = middle, .scale = size,
                                       .tint = color, .blend = blend));
    }
}

void tw_draw_shape(tw_gfx *gfx, const tw_shape_desc *shape) {
    TW_EXPECT_MADE_BY(shape, TW_SHAPE);
    const bool is_circle = shape->size.x == TW_AUTO && shape->size.y == TW_AUTO;
    const bool is_filled = shape->outline == TW_AUTO;
    const tw_vec2 half = is_circle ? tw_v2(shape->radius, shape->radius) : tw_vec2_scale(shape->size, 0.5f);
    if (!(half.x > 0 && half.y > 0 && (is_filled || shape->outline > 0))) {
        return;
    }
    const float inmost = tw_min(half.x, half.y);
    const float radius = tw_clamp(shape->radius, 0, inmost);
    const bool is_hollow = !is_filled && shape->outline < inmost;
    if (radius == 0 && shape->angle == 0 && !is_hollow) {
        draw_plain_box(gfx, shape->position, shape->size, shape->color, shape->blend);
        return;
    }
    tw_item *item = tw_draw_list_append(gfx, TW_ITEM_BOX, 1);
    if (item != NULL) {
        item->box = (tw_box_item){.middle = shape->position,
                                  .half_size = half,
                                  .angle = shape->angle,
                                  .color = paint_of(shape->color, shape->blend),
                                  .radius = radius,
                                  .rim = is_hollow ? shape->outline : 2 * inmost};
        if (shape->blend == TW_BLEND_MULTIPLY) {
            tw_sprite_queue_multiply(gfx, 1);
        }
    }
}

void tw_draw_circle(tw_gfx *gfx, tw_vec2 center, float radius, tw_color color) {
    tw_draw_shape(gfx, &TW_SHAPE(.position = center, .radius = radius, .color = color));
}

void tw_draw_rect(tw_gfx *gfx, tw_rect rect, tw_color color) {
    draw_plain_box(gfx, tw_rect_center(rect), tw_v2(rect.width, rect.height), color, TW_BLEND_ALPHA);
}

/* Always a box, even when level, so that a line keeps its look as it turns. */
void tw_draw_line(tw_gfx *gfx, tw_vec2 from, tw_vec2 to, float thickness, tw_color color) {
    const tw_vec2 along = tw_vec2_sub(to, from);
    const float length = tw_vec2_length(along);
    const bool is_one_to_one = gfx->transform.axis.x == 1 && gfx->transform.axis.y == 0;
    if (gfx->list.pixel_perfect && is_one_to_one && thickness == 1) {
        /* Exactly one pixel for each step along the longer axis, as a pixel artist would draw it. */
        thickness = tw_max(tw_abs(along.x), tw_abs(along.y)) / length;
    }
    tw_item *item = length > 0 && thickness > 0 ? tw_draw_list_append(gfx, TW_ITEM_BOX, 1) : NULL;
    if (item != NULL) {
        item->box = (tw_box_item){.middle = tw_vec2_lerp(from, to, 0.5f),
                                  .half_size = {length / 2, thickness / 2},
                                  .angle = tw_vec2_angle(along),
                                  .color = paint_of(color, TW_BLEND_ALPHA),
                                  .rim = tw_min(length, thickness)};
    }
}

void tw_draw_path(tw_gfx *gfx, const tw_path_desc *path) {
    TW_ASSERT(path->count >= 0 && (path->points != NULL || path->count == 0),
              "the points are NULL, or their count is negative");
    TW_EXPECT_MADE_BY(path, TW_PATH);
    if (path->points == NULL || path->count < 1) {
        return;
    }
    const float thickness = path->thickness;
    const bool returns = path->count == 1 || (path->closed && path->count > 2);
    for (int i = 0; i < (returns ? path->count : path->count - 1); i++) {
        const tw_vec2 from = path->points[i];
        const tw_vec2 to = path->points[(i + 1) % path->count];
        tw_draw_shape(gfx, &TW_SHAPE(.position = tw_vec2_lerp(from, to, 0.5f),
                                     .size = {tw_vec2_distance(from, to) + thickness, thickness},
                                     .radius = thickness / 2, .angle = tw_vec2_angle(tw_vec2_sub(to, from)),
                                     .color = path->color, .blend = path->blend));
    }
}

void tw_draw_polygon(tw_gfx *gfx, const tw_vec2 *points, int count, tw_color color) {
    TW_ASSERT(count >= 0 && (points != NULL || count == 0),
              "the points are NULL, or their count is negative");
    if (points == NULL || count < 3) {
        return;
    }
    tw_vec2 sum = {0, 0};
    for (int i = 1; i < count; i++) {
        sum = tw_vec2_add(sum, tw_vec2_sub(points[i], points[0]));
    }
    const tw_vec2 hub = tw_vec2_add(points[0], tw_vec2_scale(sum, 1 / (float)count));
    for (int i = 0; i < count; i++) {
        const tw_vec2 a = points[i];
        const tw_vec2 b = points[(i + 1) % count];
        const float winding = tw_vec2_cross(tw_vec2_sub(a, hub), tw_vec2_sub(b, hub));
        tw_item *item = tw_abs(winding) > 0 ? tw_draw_list_append(gfx, TW_ITEM_WEDGE, 1) : NULL;
        if (item != NULL) {
            item->wedge = (tw_wedge_item){hub, winding > 0 ? a : b, winding > 0 ? b : a,
                                          paint_of(color, TW_BLEND_ALPHA)};
        }
    }
}

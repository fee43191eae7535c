#include <tickwell/draw.h>
#include <tickwell/screen.h>

#include "kit/hull.h"

enum { ARC_POINTS = 6 };

static void draw_polygon(tw_gfx *gfx, const tw_hull *hull, tw_vec2 position, tw_color color) {
    tw_vec2 points[TW_MAX_CORNERS * ARC_POINTS];
    int count = 0;
    for (int i = 0; i < hull->count; i++) {
        const tw_vec2 corner = tw_vec2_add(position, hull->corners[i]);
        if (hull->radius == 0) {
            points[count++] = corner;
            continue;
        }
        const float from = tw_vec2_angle(hull->normals[i > 0 ? i - 1 : hull->count - 1]);
        const float turn = tw_abs(tw_angle_between(from, tw_vec2_angle(hull->normals[i])));
        for (int step = 0; step < ARC_POINTS; step++) {
            const float angle = from + turn * (float)step / (ARC_POINTS - 1);
            points[count++] = tw_vec2_add(corner, tw_vec2_polar(angle, hull->radius));
        }
    }
    tw_draw_polygon(gfx, points, count, color);
}

void tw_draw_collider(tw_gfx *gfx, tw_collider shape, tw_color color) {
    const tw_hull hull = tw_hull_of(&shape);
    const tw_vec2 from = tw_vec2_add(shape.position, hull.corners[0]);
    const tw_vec2 to = tw_vec2_add(shape.position, hull.corners[1]);
    if (hull.count == 1) {
        tw_draw_circle(gfx, from, hull.radius, color);
    } else if (hull.count == 2) {
        const float hair = tw_visible_area(gfx).width / tw_screen_area(gfx).width;
        const float thickness = hull.radius > 0 ? 2 * hull.radius : hair;
        tw_draw_shape(gfx, &TW_SHAPE(tw_vec2_lerp(from, to, 0.5f),
                                     {tw_vec2_distance(from, to) + thickness, thickness}, thickness / 2,
                                     tw_vec2_angle(tw_vec2_sub(to, from)), .color = color));
    } else if (shape.corner_count <= 0) {
        const tw_vec2 size = {tw_abs(shape.size.x), tw_abs(shape.size.y)};
        tw_draw_shape(gfx, &TW_SHAPE(shape.position, size, hull.radius, shape.angle, .color = color));
    } else {
        draw_polygon(gfx, &hull, shape.position, color);
    }
}

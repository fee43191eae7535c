/* A world as plain shapes: smoothed for `draw`, and as outlines for the timeline. */
#include <tickwell/debug_draw.h>
#include <tickwell/draw.h>
#include <tickwell/screen.h>

#include "physics/tree.h"

static tw_color color_of(const tw_rigid *rigid, const tw_part *part) {
    static const tw_color lively[] = {TW_RGB_INIT(0xf7902f), TW_RGB_INIT(0x43d4e0), TW_RGB_INIT(0xf582b8),
                                      TW_RGB_INIT(0x4cc860), TW_RGB_INIT(0xfbd93f), TW_RGB_INIT(0x9d5ce0),
                                      TW_RGB_INIT(0xe8434b)};
    if (!tw_is_auto_color(part->color)) {
        return part->color;
    }
    return part->is_sensor               ? TW_TRANSPARENT
           : rigid->kind == TW_DYNAMIC   ? lively[part->internal.rigid % TW_COUNT(lively)]
           : rigid->kind == TW_KINEMATIC ? TW_LIGHT_GRAY
                                         : TW_GRAY;
}

typedef struct pose {
    tw_vec2 position;
    float angle;
} pose;

static pose pose_of(const tw_gfx *gfx, const tw_rigid *rigid) {
    return (pose){tw_smooth(gfx, &rigid->position), tw_smooth_angle(gfx, &rigid->angle)};
}

/* Soft edges would let the background through where two pieces meet. */
static void cover_seams(tw_gfx *gfx, const tw_hull *hull, pose at, float thickness, tw_color color) {
    tw_hull placed;
    tw_hull_place(hull, at.position, tw_vec2_polar(at.angle, 1), &placed);
    tw_draw_path(gfx, &TW_PATH(placed.corners, placed.count, thickness, color, .closed = true));
}

static void draw_parts(tw_gfx *gfx, const tw_world *world, const tw_rigid *rigid, tw_rect seen,
                       tw_color color) {
    const pose at = pose_of(gfx, rigid);
    /* The boxes in the tree are where the last step left it. */
    const float behind = tw_vec2_distance(at.position, rigid->internal.position) +
                         tw_abs(tw_wrap_angle(at.angle - rigid->internal.angle)) *
                             (rigid->internal.reach + tw_length(rigid->internal.center));
    const tw_bounds view =
        tw_bounds_grow((tw_bounds){{seen.x, seen.y}, {seen.x + seen.width, seen.y + seen.height}}, behind);
    for (int32_t slot = rigid->internal.first_part; slot != 0; slot = world->parts[slot].internal.next) {
        const tw_part *part = &world->parts[slot];
        const tw_color fill = tw_is_auto_color(color) || part->is_sensor ? color_of(rigid, part) : color;
        if (fill.a == 0 || !tw_bounds_meet(tw_box_of_part(world, slot), &view)) {
            continue;
        }
        const tw_collider shape = tw_part_collider(world, part, at.position, at.angle);
        tw_draw_collider(gfx, shape, fill);
        if ((part->internal.flags & TW_PART_PIECE) != 0 && fill.a == UINT8_MAX) {
            cover_seams(gfx, &tw_hull_in(world, part)->hull, at, seen.width / tw_screen_area(gfx).width,
                        fill);
        }
        /* A spot shows a ball turning. */
        if (tw_hull_in(world, part)->hull.count == 1 && rigid->kind != TW_STATIC && !rigid->fixed_angle) {
            tw_draw_circle(gfx, tw_vec2_add(shape.position, tw_vec2_polar(at.angle, shape.radius * 0.55f)),
                           shape.radius * 0.22f, TW_RGBA(0, 0, 0, fill.a / 4));
        }
    }
}

void tw_draw_rigid(tw_gfx *gfx, const tw_physics *physics, const tw_rigid *rigid, tw_color color) {
    tw_world world;
    if (rigid != NULL && tw_world_open_at(&world, tw_sim_of(gfx), physics, rigid, "tw_draw_rigid") != 0) {
        draw_parts(gfx, &world, rigid, tw_visible_area(gfx), color);
    }
}

static void draw_joint(tw_gfx *gfx, const tw_world *world, const tw_joint *joint) {
    const tw_joint_workings *own = &joint->internal;
    const tw_rigid *body = tw_rigid_in(world, own->rigids[1]);
    const pose base_at = pose_of(gfx, tw_rigid_in(world, own->rigids[0])), body_at = pose_of(gfx, body);
    const tw_vec2 from =
        tw_vec2_add(base_at.position, tw_vec2_rotate(tw_smooth(gfx, &joint->target), base_at.angle));
    const tw_vec2 to = tw_vec2_add(body_at.position, tw_vec2_rotate(own->anchors[1], body_at.angle));
    const tw_rigid *base = tw_rigid_in(world, own->rigids[0]);
    const bool base_is_thinner =
        base->kind == TW_DYNAMIC && base->internal.thickness < body->internal.thickness;
    const float thickness =
        (base_is_thinner ? base : body)->internal.thickness / (own->kind == TW_HINGE ? 2.0f : 4.0f);
    if (own->kind != TW_HINGE && own->kind != TW_WELD) {
        tw_draw_line(gfx, from, to, thickness / 2, TW_LIGHT_GRAY);
        tw_draw_circle(gfx, from, thickness / 2, TW_LIGHT_GRAY);
    }
    if (own->kind != TW_WELD) {
        tw_draw_circle(gfx, to, thickness, TW_DARK_GRAY);
    }
}

void tw_draw_physics(tw_gfx *gfx, const tw_physics *physics) {
    const tw_sim *sim = tw_sim_of(gfx);
    tw_world world;
    if (!tw_world_open(&world, sim, physics)) {
        return;
    }
    const tw_rect seen = tw_visible_area(gfx);
    TW_VECTOR_EACH (const tw_rigid, rigid, sim, &physics->rigids) {
        if (tw_is_in_use(rigid->internal.generation)) {
            draw_parts(gfx, &world, rigid, seen, TW_AUTO_COLOR);
        }
    }
    TW_VECTOR_EACH (const tw_joint, joint, sim, &physics->joints) {
        if (tw_is_in_use(joint->internal.generation)) {
            draw_joint(gfx, &world, joint);
        }
    }
}

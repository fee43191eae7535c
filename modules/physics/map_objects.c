#include "physics/map_objects.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/internal/map_shapes.h>
#include <tickwell/sim.h>

#include "physics/map_edges.h"

#define FARTHEST 1e8f
#define SMALLEST 1e-2f

/* Takes a shape's own points to its body's. */
typedef struct Frame {
    tw_vec2 across, down, origin;
} Frame;

typedef struct Maker {
    tw_sim *sim;
    tw_physics *physics;
    const tw_map_object *object;
    tw_rigid *rigid;
    Frame frame;
} Maker;

static tw_vec2 framed(const Frame *frame, tw_vec2 point) {
    return tw_vec2_add(frame->origin, tw_vec2_add(tw_vec2_scale(frame->across, point.x),
                                                  tw_vec2_scale(frame->down, point.y)));
}

static bool is_in_range(tw_vec2 point) {
    return tw_abs(point.x) <= FARTHEST && tw_abs(point.y) <= FARTHEST;
}

/* A fault in a file is no reason to stop the game, so the rest of the map goes on. */
static bool leave_out(const tw_map_object *object, const char *cause) {
    tw_warn("a shape of the map's object %d \"%s\" is left out of physics: %s", (int)object->id, object->name,
            cause);
    return true;
}

static tw_part_desc part_with(tw_part_desc part, tw_properties properties, const char *class_name) {
    const tw_surface surface =
        tw_surface_with((tw_surface){part.friction, part.bounce, part.belt_speed}, properties);
    part.friction = surface.friction;
    part.bounce = surface.bounce;
    part.belt_speed = surface.belt_speed;
    part.density = tw_clamp(tw_property_float(properties, "density", part.density), 0, 1e6f);
    part.groups = (uint32_t)tw_property_int(properties, "groups", (int32_t)part.groups);
    part.is_sensor =
        tw_property_bool(properties, "sensor", part.is_sensor || strcmp(class_name, "sensor") == 0);
    part.one_way =
        tw_property_bool(properties, "one_way", part.one_way || strcmp(class_name, "one_way") == 0);
    return part;
}

/* A circle or a capsule that the frame does not distort. */
static bool find_round_shape(const Frame *frame, const tw_map_object *shape, tw_collider *round) {
    const tw_vec2 half = {shape->bounds.width / 2, shape->bounds.height / 2};
    const float radius = tw_min(half.x, half.y);
    const float scale = tw_vec2_length(frame->across);
    if (!(shape->shape == TW_OBJECT_CAPSULE || (shape->shape == TW_OBJECT_ELLIPSE && half.x == half.y)) ||
        radius * scale < SMALLEST || tw_vec2_length(frame->down) != scale ||
        tw_vec2_dot(frame->across, frame->down) != 0) {
        return false;
    }
    const tw_vec2 ends[] = {{radius, radius}, {2 * half.x - radius, 2 * half.y - radius}};
    const tw_vec2 from = framed(frame, tw_vec2_add(shape->position, tw_vec2_rotate(ends[0], shape->angle)));
    const tw_vec2 to = framed(frame, tw_vec2_add(shape->position, tw_vec2_rotate(ends[1], shape->angle)));
    *round = half.x == half.y ? tw_circle(from, radius * scale) : tw_capsule(from, to, radius * scale);
    return true;
}

static bool add_filled(const Maker *maker, tw_part_desc part, const tw_vec2 *points, int count) {
    tw_collider *pieces = tw_scratch(maker->sim, (size_t)tw_min_int(count, TW_MAX_OUTLINE) * sizeof *pieces);
    if (pieces == NULL) {
        return false;
    }
    const int piece_count = tw_split_outline(points, count, pieces, count);
    for (int i = 0; i < piece_count; i++) {
        part.shape = pieces[i];
        if (!tw_part_add(maker->sim, maker->physics, maker->rigid, &part)) {
            return false;
        }
    }
    return piece_count > 0 ||
           leave_out(maker->object, "its outline crosses itself, encloses nothing, or has over 4096 points");
}

static bool add_shape(const Maker *maker, const tw_map_object *shape, tw_part_desc part) {
    const int count = tw_outline_count(shape);
    tw_vec2 *points = count > 0 ? tw_scratch(maker->sim, (size_t)count * sizeof *points) : NULL;
    if (points == NULL) {
        return count == 0;
    }
    float size = 0;
    for (int i = 0; i < count; i++) {
        points[i] = framed(&maker->frame, tw_outline_point(shape, i));
        size = is_in_range(points[i]) ? tw_max(size, tw_vec2_distance(points[0], points[i])) : FARTHEST;
        if (size >= FARTHEST) {
            return leave_out(maker->object, "it is too large");
        }
    }
    if (size < SMALLEST) {
        return leave_out(maker->object, "it has no size");
    }
    if (find_round_shape(&maker->frame, shape, &part.shape)) {
        return tw_part_add(maker->sim, maker->physics, maker->rigid, &part);
    }
    /* Ground that is split into convex pieces would have seams. */
    const bool is_ground = maker->rigid->kind == TW_STATIC && !part.is_sensor && !part.one_way &&
                           shape->shape != TW_OBJECT_RECTANGLE;
    if (shape->shape != TW_OBJECT_POLYLINE && !is_ground) {
        return add_filled(maker, part, points, count);
    }
    part.points = points;
    part.count = count;
    part.outline = shape->shape == TW_OBJECT_POLYLINE ? TW_CHAIN : TW_LOOP;
    return tw_part_add(maker->sim, maker->physics, maker->rigid, &part);
}

static bool add_own_shape(Maker *maker, const tw_map *map, const tw_part_desc *part) {
    tw_map_object shape = *maker->object;
    const tw_vec2 corner = tw_vec2_sub(tw_v2(shape.bounds.x, shape.bounds.y), shape.position);
    shape.position = tw_v2(0, 0);
    shape.angle = 0;
    if (shape.shape == TW_OBJECT_TILE) {
        shape.shape = TW_OBJECT_RECTANGLE;
        shape.position = corner;
    } else if (map->orientation == TW_MAP_ISOMETRIC && shape.point_count == 0) {
        /* Its bounds are the box round a shape that lies along the map's slanting axes. */
        const float slant = map->tile_size.x / (2 * map->tile_size.y);
        shape.bounds.height = -corner.x / slant;
        shape.bounds.width = shape.bounds.width / slant - shape.bounds.height;
        maker->frame.across = tw_v2(slant, 0.5f);
        maker->frame.down = tw_v2(-slant, 0.5f);
    }
    return add_shape(maker, &shape, *part);
}

static bool add_tile_shapes(Maker *maker, const tw_map *map, tw_map_objects shapes,
                            const tw_part_desc *part) {
    const tw_tile_placing placing = tw_place_in_object(map, maker->object);
    const tw_vec2 across = {placing.scale.x, 0};
    const tw_vec2 down = {0, placing.scale.y};
    maker->frame = (Frame){placing.swaps ? down : across, placing.swaps ? across : down,
                           tw_vec2_add(maker->frame.origin, placing.shift)};
    for (const tw_map_object *shape = shapes.items; shape < shapes.items + shapes.count; shape++) {
        const tw_part_desc own = part_with(*part, shape->properties, shape->class_name);
        if ((tw_may_collide(shape->properties) || tw_object_is(shape, "sensor")) &&
            !add_shape(maker, shape, own)) {
            return false;
        }
    }
    return true;
}

/* By its own class or property, or else by its layer's. */
static bool is_called(const tw_map_layer *layer, const tw_map_object *object, const char *word) {
    const bool layer_is = tw_property_bool(layer->properties, word, strcmp(layer->class_name, word) == 0);
    return tw_property_bool(object->properties, word, layer_is || strcmp(object->class_name, word) == 0);
}

static bool has_outlines(tw_map_objects shapes) {
    for (int i = 0; i < shapes.count; i++) {
        if (tw_outline_count(&shapes.items[i]) > 0) {
            return true;
        }
    }
    return false;
}

bool tw_add_object_body(tw_sim *sim, tw_physics *physics, const tw_map *map, const tw_map_object *object,
                        const tw_part_desc *part, tw_handle *handle) {
    const tw_map_layer *layer = &map->layers[object->layer];
    tw_part_desc own = part_with(part_with(*part, layer->properties, layer->class_name), object->properties,
                                 object->class_name);
    own.id = object->id;
    const tw_rigid_kind kind = is_called(layer, object, "dynamic")     ? TW_DYNAMIC
                               : is_called(layer, object, "kinematic") ? TW_KINEMATIC
                                                                       : TW_STATIC;
    const tw_map_objects shapes = tw_tile_info_of(map, object->tile)->shapes;
    const bool is_picture = object->shape == TW_OBJECT_TILE && !has_outlines(shapes);
    const bool is_wanted =
        is_picture ? own.is_sensor || own.one_way || kind != TW_STATIC || is_called(layer, object, "solid")
                   : object->shape == TW_OBJECT_TILE || tw_outline_count(object) > 0;
    if (!is_wanted || layer->parallax.x != 1 || layer->parallax.y != 1 ||
        !tw_property_bool(layer->properties, "collides", true) ||
        !(own.is_sensor || tw_may_collide(object->properties))) {
        return true;
    }
    const tw_vec2 middle = tw_vec2_sub(tw_rect_center(object->bounds), object->position);
    const tw_vec2 position = tw_vec2_add(object->position, tw_vec2_rotate(middle, object->angle));
    if (!is_in_range(position)) {
        return leave_out(object, "it is too far away");
    }
    Maker maker = {sim,
                   physics,
                   object,
                   tw_rigid_add(sim, physics, kind, NULL),
                   {{1, 0}, {0, 1}, {-middle.x, -middle.y}}};
    if (maker.rigid == NULL) {
        return false;
    }
    tw_rigid_place(sim, physics, maker.rigid, position, object->angle);
    const bool had_room = object->shape == TW_OBJECT_TILE && !is_picture
                              ? add_tile_shapes(&maker, map, shapes, &own)
                              : add_own_shape(&maker, map, &own);
    if (tw_part_next(sim, physics, maker.rigid, NULL) == NULL) {
        tw_rigid_remove(sim, physics, maker.rigid);
    } else {
        *handle = maker.rigid->handle;
    }
    return had_room;
}

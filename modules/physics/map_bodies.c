/* The tiles' outline is cut into *patches*, each a square of cells with a static body of its own, so that a
 * change costs only the patches near it. An edge that is cut knows how it goes on in the next patch. */
#include <tickwell/internal/map_shapes.h>
#include <tickwell/internal/warnings.h>

#include "physics/map_edges.h"
#include "physics/map_objects.h"

/* Beyond the last, in units, a float no longer holds every whole number. */
enum { PATCH_SIDE = 16, FARTHEST = 1 << 24 };
#define FARTHEST_FIXED ((int64_t)FARTHEST * TW_FIXED_ONE)

typedef struct Builder {
    tw_physics *physics;
    tw_map_bodies *bodies;
    tw_map map;
    tw_tracer tracer;
    bool remakes;  /* Or else it leaves a patch that has been made. */
    tw_area cells; /* Where tiles are looked for. */
    bool has_room;
} Builder;

static void begin(Builder *builder, tw_sim *sim, tw_physics *physics, tw_map_bodies *bodies,
                  const tw_map *map) {
    *builder = (Builder){physics, bodies, *map, .cells = map->cells, .has_room = true};
    builder->map.wrap_x = builder->map.wrap_y = false;
    builder->tracer =
        (tw_tracer){sim,
                    &builder->map,
                    {bodies->internal.friction, bodies->internal.bounce, bodies->internal.belt_speed}};
}

static bool add_edges(Builder *builder, tw_fixed_box box, tw_handle *handle) {
    tw_sim *sim = builder->tracer.sim;
    const tw_map_bodies *bodies = builder->bodies;
    tw_rigid *rigid = NULL;
    for (tw_map_edge edge; tw_next_edge(&builder->tracer, &edge);) {
        if (rigid == NULL) {
            rigid = tw_rigid_add(sim, builder->physics, TW_STATIC, NULL);
            if (rigid == NULL) {
                return false;
            }
            tw_rigid_place(sim, builder->physics, rigid,
                           tw_v2(tw_from_fixed(box.left), tw_from_fixed(box.top)), 0);
            *handle = rigid->handle;
        }
        const tw_part_desc part =
            TW_PART(.points = edge.points, .count = TW_COUNT(edge.points), .outline = TW_CHAIN_SECTION,
                    .friction = edge.surface.friction, .bounce = edge.surface.bounce,
                    .belt_speed = edge.surface.belt_speed, .groups = bodies->internal.groups,
                    .collides_with = bodies->internal.collides_with, .family = bodies->internal.family,
                    .id = bodies->internal.id, .color = bodies->internal.color,
                    .one_way = edge.surface.one_way);
        if (!tw_part_add(sim, builder->physics, rigid, &part)) {
            return false;
        }
    }
    return true;
}

static tw_fixed_box box_of(const Builder *builder, tw_cell patch) {
    const int64_t width = PATCH_SIDE * tw_to_fixed(builder->map.tile_size.x);
    const int64_t height = PATCH_SIDE * tw_to_fixed(builder->map.tile_size.y);
    return (tw_fixed_box){patch.x * width, patch.y * height, (patch.x + 1) * width, (patch.y + 1) * height};
}

static bool make_patch(Builder *builder, tw_cell patch) {
    tw_sim *sim = builder->tracer.sim;
    const tw_fixed_box box = box_of(builder, patch);
    if (!builder->remakes && tw_dictionary_get(sim, &builder->bodies->patches, patch) != NULL) {
        return true;
    }
    tw_handle *handle = tw_dictionary_put(sim, &builder->bodies->patches, patch);
    if (handle == NULL) {
        return false;
    }
    tw_rigid_remove(sim, builder->physics, tw_rigid_get(sim, builder->physics, *handle));
    *handle = (tw_handle){0};
    return tw_trace(&builder->tracer, box) && add_edges(builder, box, handle);
}

static tw_area overlap_of(tw_area a, tw_area b) {
    const int left = tw_max_int(a.x, b.x);
    const int top = tw_max_int(a.y, b.y);
    const int64_t right = tw_least((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    const int64_t bottom = tw_least((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    return left < right && top < bottom ? (tw_area){left, top, (int)(right - left), (int)(bottom - top)}
                                        : (tw_area){0};
}

/* Widens `box`, which may be empty, to all whose edges or ghosts can depend on those cells of that layer.
 * They must be in the map. */
static void add_reach(const tw_map *map, int index, tw_area cells, tw_fixed_box *box) {
    const int64_t left = cells.x, right = left + cells.width;
    const int64_t top = cells.y, bottom = top + cells.height;
    tw_block_layer layer;
    if (cells.width == 0 || !tw_block_layer_of(map, index, &layer)) {
        return;
    }
    const tw_fixed_box own = tw_fixed_box_grown(
        (tw_fixed_box){layer.x + left * layer.cell_width, layer.y + top * layer.cell_height,
                       layer.x + right * layer.cell_width, layer.y + bottom * layer.cell_height},
        layer.reach + TW_TRACE_MARGIN);
    *box = box->left == box->right
               ? own
               : (tw_fixed_box){tw_least(box->left, own.left), tw_least(box->top, own.top),
                                tw_most(box->right, own.right), tw_most(box->bottom, own.bottom)};
}

static void make_patches(Builder *builder, tw_fixed_box box) {
    const tw_fixed_box first = box_of(builder, (tw_cell){0, 0});
    const int64_t width = first.right, height = first.bottom;
    if (box.left == box.right) {
        return;
    }
    if (tw_most(tw_most(-box.left, box.right), tw_most(-box.top, box.bottom)) > FARTHEST_FIXED) {
        TW_WARN_ONCE("tiles that are over %d units from the origin get no bodies", FARTHEST);
        box = (tw_fixed_box){tw_most(box.left, -FARTHEST_FIXED), tw_most(box.top, -FARTHEST_FIXED),
                             tw_least(box.right, FARTHEST_FIXED), tw_least(box.bottom, FARTHEST_FIXED)};
    }
    for (int64_t y = tw_divide_down(box.top, height); y * height < box.bottom; y++) {
        for (int64_t x = tw_divide_down(box.left, width); x * width < box.right && builder->has_room; x++) {
            builder->has_room = make_patch(builder, (tw_cell){(int32_t)x, (int32_t)y});
        }
    }
}

static void make_patches_of(int layer, tw_area cells, void *user) {
    Builder *builder = user;
    tw_fixed_box box = {0};
    add_reach(&builder->map, layer, overlap_of(cells, builder->cells), &box);
    make_patches(builder, box);
}

/* Visits only the patches and the tiles that exist, since `box` may be all of an unbounded map. */
static void remake_sparse_patches(Builder *builder, tw_fixed_box box) {
    tw_sim *sim = builder->tracer.sim;
    TW_DICTIONARY_EACH (const tw_handle, handle, sim, &builder->bodies->patches) {
        const tw_cell patch = tw_dictionary_key(sim, &builder->bodies->patches, handle);
        const tw_fixed_box own = box_of(builder, patch);
        if (own.left < box.right && box.left < own.right && own.top < box.bottom && box.top < own.bottom) {
            builder->has_room = builder->has_room && make_patch(builder, patch);
        }
    }
    builder->remakes = false;
    tw_visit_filled_areas(&builder->map, make_patches_of, builder);
}

static bool add_objects(tw_sim *sim, tw_physics *physics, tw_map_bodies *bodies, const tw_map *map,
                        tw_part_desc part) {
    part.shape = (tw_collider){0};
    part.points = NULL;
    part.count = 0;
    for (int i = 0; i < map->objects.count; i++) {
        tw_handle *handle = tw_vector_add(sim, &bodies->objects);
        if (handle == NULL || !tw_add_object_body(sim, physics, map, &map->objects.items[i], &part, handle)) {
            return false;
        }
    }
    return true;
}

bool tw_physics_add_map(tw_sim *sim, tw_physics *physics, tw_map_bodies *bodies, const tw_map *map,
                        const tw_part_desc *part) {
    const tw_part_desc own = part != NULL ? *part : TW_PART(.id = 0);
    TW_EXPECT_MADE_BY(&own, TW_PART);
    tw_map_bodies unkept;
    bodies = bodies != NULL ? bodies : &unkept;
    *bodies = (tw_map_bodies){.internal = {own.friction, own.bounce, own.belt_speed, own.groups,
                                           own.collides_with, own.family, own.id, own.color, true}};
    Builder builder;
    begin(&builder, sim, physics, bodies, map);
    tw_visit_filled_areas(&builder.map, make_patches_of, &builder);
    return builder.has_room && add_objects(sim, physics, bodies, map, own);
}

bool tw_physics_update_map(tw_sim *sim, tw_physics *physics, tw_map_bodies *bodies, const tw_map *map,
                           tw_area cells) {
    if (!bodies->internal.is_added) {
        TW_MISUSE("tw_physics_update_map", "these bodies have no map; call tw_physics_add_map first");
        return false;
    }
    Builder builder;
    begin(&builder, sim, physics, bodies, map);
    builder.remakes = true;
    builder.cells = overlap_of(cells, map->cells);
    tw_fixed_box box = {0};
    for (int layer = 0; layer < map->layer_count; layer++) {
        add_reach(&builder.map, layer, builder.cells, &box);
    }
    const int64_t patches = (int64_t)(builder.cells.width / PATCH_SIDE) * (builder.cells.height / PATCH_SIDE);
    if (patches > tw_dictionary_count(sim, &bodies->patches)) {
        remake_sparse_patches(&builder, box);
    } else {
        make_patches(&builder, box);
    }
    return builder.has_room;
}

void tw_physics_remove_map(tw_sim *sim, tw_physics *physics, tw_map_bodies *bodies) {
    TW_DICTIONARY_EACH (const tw_handle, handle, sim, &bodies->patches) {
        tw_rigid_remove(sim, physics, tw_rigid_get(sim, physics, *handle));
    }
    TW_VECTOR_EACH (const tw_handle, handle, sim, &bodies->objects) {
        tw_rigid_remove(sim, physics, tw_rigid_get(sim, physics, *handle));
    }
    *bodies = (tw_map_bodies){0};
}

tw_handle tw_body_of_object(const tw_sim *sim, const tw_map_bodies *bodies, const tw_map *map,
                            const tw_map_object *object) {
    const ptrdiff_t index = object != NULL ? object - map->objects.items : -1;
    return index >= 0 && index < tw_vector_count(sim, &bodies->objects)
               ? *tw_vector_at(sim, &bodies->objects, (int)index)
               : (tw_handle){0};
}

const tw_map_object *tw_object_in_hit(const tw_sim *sim, const tw_map_bodies *bodies, const tw_map *map,
                                      const tw_hit *hit) {
    for (int side = 0; side < 2; side++) {
        const tw_map_object *object = tw_find_object_by_id(map, side == 0 ? hit->b : hit->a);
        const tw_handle rigid = side == 0 ? hit->b_rigid : hit->a_rigid;
        const tw_handle own = tw_body_of_object(sim, bodies, map, object);
        if (own.generation != 0 && own.slot == rigid.slot && own.generation == rigid.generation) {
            return object;
        }
    }
    return NULL;
}

#include "mesh/scenery.h"

#include <tickwell/debug.h>

/* Depth is divided by it. */
#define LEAST_NEAREST 1e-12f

static tw_vec3 light_of(tw_color color) {
    return tw_vec3_scale(tw_v3(color.r, color.g, color.b), 1.0f / 255);
}

static tw_vec3 direction_or(tw_vec3 v, tw_vec3 otherwise) {
    v = tw_vec3_normalize(v);
    return tw_vec3_is_zero(v) ? tw_vec3_normalize(otherwise) : v;
}

bool tw_scenery_open(tw_scenery *scenery, const tw_view_3d_desc *desc) {
    TW_EXPECT_MADE_BY(desc, TW_VIEW_3D);
    tw_scenery_close(scenery);
    if (!tw_array_reserve(&scenery->views, scenery->view_count + 1, sizeof(tw_mesh_view)) ||
        !tw_array_reserve(&scenery->pieces, 64, sizeof(tw_placed_part))) {
        return false;
    }
    const tw_vec3 ahead = direction_or(tw_vec3_sub(desc->target, desc->eye), tw_v3(0, 0, -1));
    /* One who looks straight up or down still needs a right hand. */
    const tw_vec3 right =
        direction_or(tw_vec3_cross(ahead, direction_or(desc->up, tw_v3(0, 1, 0))),
                     tw_abs(ahead.z) < 0.9f ? tw_vec3_cross(ahead, tw_v3(0, 0, ahead.y < 0 ? -1.0f : 1.0f))
                                            : tw_vec3_cross(ahead, tw_v3(0, 1, 0)));
    const tw_vec3 up = tw_vec3_cross(right, ahead);
    const tw_affine to_world = {right, up, ahead};
    const float angle = tw_clamp(desc->field_of_view, 0.001f, 3.1f);
    ((tw_mesh_view *)scenery->views.items)[scenery->view_count++] = (tw_mesh_view){
        .from_world = {{right.x, up.x, ahead.x}, {right.y, up.y, ahead.y}, {right.z, up.z, ahead.z}},
        .eye = desc->eye,
        .zoom = 1 / tw_tan(angle / 2),
        .nearest = tw_max(desc->nearest, LEAST_NEAREST),
        .viewport = desc->viewport,
        .sun = direction_or(desc->sun, tw_affine_vector(&to_world, tw_v3(-0.45f, 0.6f, -0.65f))),
        .sunlight = light_of(desc->sunlight),
        .ambient = light_of(desc->ambient),
        .first_piece = scenery->piece_count};
    scenery->is_open = true;
    return true;
}

static tw_mesh_view *open_view(tw_scenery *scenery) {
    TW_ASSERT(scenery->is_open && scenery->view_count > 0, "no view is open");
    return (tw_mesh_view *)scenery->views.items + scenery->view_count - 1;
}

static void choose_material(tw_placed_part *piece, tw_color tint, bool unlit,
                            const tw_model_texture *texture) {
    const tw_model_data *model = piece->model;
    tw_material material = model->materials.rows[piece->part->material];
    if (texture != NULL) {
        material.color = TW_RGBA(255, 255, 255, material.color.a);
        if (texture->has_holes && material.finish == TW_FINISH_OPAQUE) {
            material.finish = TW_FINISH_CUTOUT;
            material.cutoff = 128;
        }
    } else if (material.texture != TW_NO_ROW) {
        texture = &model->textures.rows[material.texture];
    }
    const tw_color own = material.color;
    material.color = TW_RGBA(tw_byte_product(own.r, tint.r), tw_byte_product(own.g, tint.g),
                             tw_byte_product(own.b, tint.b), tw_byte_product(own.a, tint.a));
    material.finish = tint.a < 255 && material.finish != TW_FINISH_ADD ? TW_FINISH_BLEND : material.finish;
    material.unlit |= unlit;
    piece->material = material;
    piece->texture = texture;
    piece->lightmap = material.lightmapped ? &model->textures.rows[model->lightmap] : NULL;
}

bool tw_scenery_add(tw_scenery *scenery, const tw_affine *to_world, tw_color tint, bool unlit,
                    const tw_model_texture *texture) {
    const tw_model_data *model = scenery->pose.model;
    tw_mesh_view *view = open_view(scenery);
    if (!tw_array_reserve(&scenery->pieces, scenery->piece_count + model->parts.count,
                          sizeof(tw_placed_part))) {
        return false;
    }
    tw_affine from_eye = *to_world;
    from_eye.origin = tw_vec3_sub(from_eye.origin, view->eye);
    for (const tw_model_part *part = model->parts.rows; part < model->parts.rows + model->parts.count;
         part++) {
        if (part->indices.count == 0) {
            continue;
        }
        const tw_affine to_model = tw_pose_part(&scenery->pose, part);
        const tw_affine placed = tw_affine_join(&from_eye, &to_model);
        tw_placed_part piece = {model,
                                part,
                                TW_NO_ROW,
                                tw_affine_join(&view->from_world, &placed),
                                tw_affine_for_normals(&placed),
                                tw_affine_mirrors(&placed)};
        piece.distance = tw_vec3_length(tw_affine_point(&piece.to_eye, part->middle));
        choose_material(&piece, tint, unlit, texture);
        if (tw_part_bends(part)) {
            const size_t end = scenery->point_count + part->vertices.count;
            if (end > INT32_MAX / sizeof(tw_point) ||
                !tw_array_reserve(&scenery->points, end, sizeof(tw_point))) {
                return false;
            }
            piece.first_point = (uint32_t)scenery->point_count;
            tw_pose_points(&scenery->pose, part, (tw_point *)scenery->points.items + piece.first_point);
            scenery->point_count = end;
        }
        ((tw_placed_part *)scenery->pieces.items)[scenery->piece_count++] = piece;
        view->piece_count++;
    }
    return true;
}

static int in_drawing_order(const void *left, const void *right, void *user) {
    (void)user;
    const tw_placed_part *a = left;
    const tw_placed_part *b = right;
    if (a->material.finish < TW_FINISH_BLEND || b->material.finish < TW_FINISH_BLEND) {
        return (int)a->material.finish - (int)b->material.finish;
    }
    return (a->distance < b->distance) - (a->distance > b->distance);
}

void tw_scenery_close(tw_scenery *scenery) {
    if (scenery->is_open) {
        const tw_mesh_view *view = open_view(scenery);
        tw_sort((tw_placed_part *)scenery->pieces.items + view->first_piece, view->piece_count,
                sizeof(tw_placed_part), in_drawing_order, NULL);
        scenery->is_open = false;
    }
}

void tw_scenery_clear(tw_scenery *scenery) {
    scenery->view_count = scenery->piece_count = scenery->point_count = 0;
    scenery->is_open = false;
}

void tw_scenery_free(tw_scenery *scenery) {
    tw_pose_free(&scenery->pose);
    tw_array_free(&scenery->points);
    tw_array_free(&scenery->pieces);
    tw_array_free(&scenery->views);
}

static int edge_within(float edge, int low, int length) {
    return (int)tw_clamp(edge + (0.5f + TW_PIXEL_TIE), (float)low, (float)(low + length));
}

tw_projection tw_mesh_view_projection(const tw_mesh_view *view, tw_vec2 canvas, const tw_stage *stage,
                                      tw_area clip) {
    const bool has_viewport = view->viewport.width != TW_AUTO;
    const tw_rect box = has_viewport ? view->viewport : (tw_rect){0, 0, canvas.x, canvas.y};
    const tw_edges reach = tw_widen_viewport(box, canvas, stage->beyond);
    const tw_vec2 low = tw_stage_point(stage, tw_v2(reach.left, reach.top));
    const tw_vec2 high = tw_stage_point(stage, tw_v2(reach.right, reach.bottom));
    const int left = edge_within(low.x, clip.x, clip.width);
    const int top = edge_within(low.y, clip.y, clip.height);
    const int right = edge_within(high.x, clip.x, clip.width);
    const int bottom = edge_within(high.y, clip.y, clip.height);
    const bool shows = right > left && bottom > top && view->piece_count > 0;
    return (tw_projection){shows ? (tw_area){left, top, right - left, bottom - top} : (tw_area){0},
                           tw_stage_point(stage, tw_rect_center(box)),
                           view->zoom * box.height * stage->scale / 2};
}

#include "render/triangles/triangles.h"

#include <math.h>

#include <tickwell/debug.h>

#include "draw/context.h"
#include "draw/turn.h"

/* Farther out, a float can't tell one texel from the next. */
#define FARTHEST_UV 65536.0f

static const tw_draw_module MODULE = {.gl = &tw_triangles_gl, .soft = &tw_triangles_soft};

static float usable_uv(float value) {
    return tw_clamp(value, -FARTHEST_UV, FARTHEST_UV);
}

static void copy_vertices(tw_triangle_batch *batch, const tw_triangles *triangles) {
    for (size_t i = 0; i < batch->vertex_count; i++) {
        const tw_vertex_desc vertex = triangles->vertices[i];
        TW_EXPECT_MADE_BY(&vertex, TW_VERTEX);
        tw_color color = tw_premultiply(vertex.color);
        color.a = triangles->blend == TW_BLEND_ADD ? 0 : color.a;
        batch->vertices[i] =
            (tw_batch_vertex){vertex.position, {usable_uv(vertex.uv.x), usable_uv(vertex.uv.y)}, color};
    }
}

/* Leaves out each triangle that names a vertex which is not there. */
static void copy_indices(tw_triangle_batch *batch, const uint32_t *given, size_t count) {
    uint32_t *indices = (uint32_t *)(void *)(batch->vertices + batch->vertex_count);
    for (size_t first = 0; first + 3 <= count; first += 3) {
        bool is_whole = true;
        for (size_t i = 0; i < 3; i++) {
            const uint32_t index = given != NULL ? given[first + i] : (uint32_t)(first + i);
            indices[batch->index_count + i] = index;
            is_whole = is_whole && index < batch->vertex_count;
        }
        batch->index_count += is_whole ? 3 : 0;
    }
}

void tw_draw_triangles(tw_gfx *gfx, const tw_triangles *triangles) {
    const int vertex_count = triangles->vertex_count;
    const int index_count = triangles->indices != NULL ? triangles->index_count : vertex_count;
    TW_ASSERT(vertex_count >= 0 && (triangles->vertices != NULL || vertex_count == 0),
              "the vertices are NULL, or their count is negative");
    TW_ASSERT(index_count >= 0 && index_count % 3 == 0, "%d %s do not make whole triangles", index_count,
              triangles->indices != NULL ? "indices" : "vertices");
    if (triangles->vertices == NULL || vertex_count <= 0 || index_count < 3) {
        return;
    }
    const tw_sheet sheet = triangles->sheet.index != 0 ? triangles->sheet : (tw_sheet){TW_SHEET_WHITE};
    if (!tw_draw_list_use_sheet(gfx, sheet)) {
        TW_ASSERT(gfx->list.failed, "the sheet, %lu, did not come from tw_sheet_named",
                  (unsigned long)sheet.index);
        return;
    }
    const uint64_t bytes = sizeof(tw_triangle_batch) + (uint64_t)vertex_count * sizeof(tw_batch_vertex) +
                           (uint64_t)index_count * sizeof(uint32_t);
    tw_triangle_batch *batch =
        tw_module_append(gfx, &MODULE, bytes == (size_t)bytes ? (size_t)bytes : SIZE_MAX);
    if (batch == NULL) {
        return;
    }
    *batch = (tw_triangle_batch){.sheet = sheet.index,
                                 .frame = triangles->frame,
                                 .wrap = triangles->wrap,
                                 .is_linear =
                                     tw_draw_list_smooths(&gfx->list, tw_draw_list_find_sheet(gfx, sheet)),
                                 .vertex_count = (size_t)vertex_count};
    copy_vertices(batch, triangles);
    copy_indices(batch, triangles->indices, (size_t)index_count);
    TW_ASSERT(batch->index_count / 3 == (size_t)index_count / 3,
              "an index is past the last of the %d vertices", vertex_count);
    if (triangles->blend == TW_BLEND_MULTIPLY) {
        tw_sprite_queue_multiply(gfx, 1);
    }
}

/* A level or upright edge through the middles of pixels would leave them to a rule that differs between
 * drivers. It moves down or right instead, as a sprite's does. */
static int32_t to_subpixels(float pixels) {
    const int32_t place = (int32_t)floorf(pixels * TW_SUBPIXELS + 0.5f);
    return place + ((uint32_t)place % TW_SUBPIXELS == TW_SUBPIXELS / 2);
}

bool tw_place_corner(const tw_transform *to_stage, tw_vec2 position, tw_corner *corner) {
    const tw_vec2 point =
        tw_vec2_add(tw_turn(tw_vec2_sub(position, to_stage->position), to_stage->axis), to_stage->center);
    if (!(fabsf(point.x) < TW_FARTHEST && fabsf(point.y) < TW_FARTHEST)) {
        return false;
    }
    *corner = (tw_corner){to_subpixels(point.x), to_subpixels(point.y)};
    return true;
}

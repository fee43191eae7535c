#include "mesh/stored.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "draw/list.h"
#include "formats/format.h"
#include "mesh/import.h"
#include "mesh/open.h"

typedef struct stored_model {
    tw_content content;
    tw_model_data data;
    bool is_mesh; /* From tw_set_mesh. */
} stored_model;

/* Of what `update` may read, and not of the file: a new texture then leaves a recording good, and another
 * version of Assimp that reads the file otherwise is named as the cause of a divergence. */
static uint64_t hash_of(const tw_model_info *info) {
    const tw_vec3 numbers[] = {info->low, info->high, info->start, {info->start_yaw, info->is_level}};
    uint64_t hash = tw_hash(numbers, sizeof numbers, (uint64_t)info->triangles);
    for (int i = 0; i < info->animation_count; i++) {
        const tw_model_animation *animation = &info->animations[i];
        const float times[] = {animation->seconds, animation->frame_rate, (float)animation->frames};
        hash = tw_hash(times, sizeof times, tw_hash(animation->name, strlen(animation->name), hash));
    }
    return hash;
}

static void take_stock(stored_model *stored) {
    stored->content.bytes = tw_model_bytes(&stored->data);
    stored->content.hash = hash_of(&stored->data.info);
}

static bool decode_model(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    stored_model *stored = (stored_model *)content;
    const bool ok =
        tw_model_import(entry->mounts, entry->asset.path, file, &stored->data, &content->sources, error);
    take_stock(stored);
    return ok;
}

static void release_model(tw_content *content) {
    tw_model_free(&((stored_model *)content)->data);
}

const tw_kind tw_model_kind = {sizeof(stored_model), decode_model, release_model, "; drawing nothing",
                               "model "};

/* It lets the store load the models in a table of assets without naming this module. */
const tw_format tw_format_model = {"model", &tw_model_kind};

const tw_model_data *tw_store_model(tw_store *store, const char *path) {
    const tw_content *content =
        store != NULL ? tw_cache_use(store, tw_cache_entry(store, &tw_model_kind, path)) : NULL;
    return content != NULL ? &((const stored_model *)content)->data : NULL;
}

tw_model_info tw_model_named(const tw_sim *sim, const char *path) {
    const tw_content *content = tw_cache_read(tw_store_of(sim), &tw_model_kind, path);
    return content != NULL ? ((const stored_model *)content)->data.info : (tw_model_info){0};
}

static tw_entry *entry_for(const tw_sim *sim, const char *path) {
    return tw_store_of(sim) != NULL ? tw_cache_entry(tw_store_of(sim), &tw_model_kind, path) : NULL;
}

bool tw_open_model(const tw_sim *sim, const char *path, const char *file, tw_error *error) {
    TW_ASSERT(path != NULL && file != NULL, "it needs a path and a file");
    tw_entry *entry = file != NULL ? entry_for(sim, path) : NULL;
    stored_model *stored = entry != NULL ? (stored_model *)tw_content_create(&tw_model_kind) : NULL;
    if (stored == NULL) {
        return tw_fail(error, "%s: there is nowhere to keep it", file != NULL ? file : "");
    }
    if (!tw_model_open(file, &stored->data, error)) {
        tw_content_free(&stored->content);
        return false;
    }
    take_stock(stored);
    tw_cache_make(tw_store_of(sim), entry, &stored->content);
    return true;
}

static int corner_count(const tw_mesh *mesh) {
    return mesh->indices != NULL ? mesh->index_count : mesh->vertex_count;
}

static bool make_room(tw_model_data *model, const tw_mesh *mesh, tw_error *error) {
    if (mesh->vertices == NULL || mesh->vertex_count < 0 || corner_count(mesh) < 0) {
        return tw_fail(error, "it has no vertices, or a count below zero");
    }
    tw_part *part = TW_MODEL_ADD(model->parts, 1, error);
    if (part == NULL) {
        return false;
    }
    part->indices.count = (uint32_t)corner_count(mesh);
    return TW_MODEL_ADD(model->materials, 1, error) != NULL &&
           TW_MODEL_ADD(model->indices, part->indices.count, error) != NULL &&
           tw_model_add_node(model, "", 0, TW_NO_ROW, error) != NULL &&
           tw_model_add_vertices(model, (uint64_t)mesh->vertex_count, &part->vertices, error);
}

/* What has been drawn this frame still points into the old one, so that must never hold a bad index. */
static bool may_overwrite(const stored_model *old, const tw_mesh *mesh) {
    bool fits = old != NULL && old->is_mesh && mesh->vertices != NULL &&
                (int)old->data.points.count == mesh->vertex_count &&
                (int)old->data.indices.count == corner_count(mesh);
    for (int i = 0; fits && mesh->indices != NULL && i < mesh->index_count; i++) {
        fits = mesh->indices[i] < old->data.points.count;
    }
    return fits;
}

static bool copy_mesh(tw_model_data *model, const tw_mesh *mesh, tw_error *error) {
    tw_material material = {TW_NO_ROW, TW_WHITE, .one_sided = mesh->one_sided};
    for (uint32_t i = 0; i < model->points.count; i++) {
        const tw_mesh_vertex *vertex = &mesh->vertices[i];
        model->points.rows[i] = (tw_point){vertex->position, vertex->normal};
        model->coats.rows[i] = (tw_coat){.uv = vertex->uv, .color = tw_color_or_white(vertex->color)};
        material.finish = model->coats.rows[i].color.a < 255 ? TW_FINISH_BLEND : material.finish;
    }
    for (uint32_t i = 0; i < model->indices.count; i++) {
        model->indices.rows[i] = mesh->indices != NULL ? mesh->indices[i] : i;
    }
    model->materials.rows[0] = material;
    return tw_model_check(model, error);
}

void tw_set_mesh(const tw_sim *sim, const char *path, const tw_mesh *mesh) {
    TW_ASSERT(path != NULL, "it needs a path");
    tw_store *store = tw_store_of(sim);
    tw_entry *entry = entry_for(sim, path);
    if (entry == NULL) {
        return;
    }
    if (mesh == NULL) {
        tw_cache_make(store, entry, NULL);
        return;
    }
    const bool is_new = !may_overwrite((const stored_model *)entry->content, mesh);
    stored_model *stored = (stored_model *)(is_new ? tw_content_create(&tw_model_kind) : entry->content);
    tw_error error = {"not enough memory"};
    if (stored == NULL || (is_new && !make_room(&stored->data, mesh, &error)) ||
        !copy_mesh(&stored->data, mesh, &error)) {
        tw_content_free(is_new ? (tw_content *)stored : NULL);
        tw_fail_in(path, &error);
        tw_cache_refuse(store, entry, &error);
        return;
    }
    take_stock(stored);
    stored->is_mesh = true;
    if (is_new) {
        tw_cache_make(store, entry, &stored->content);
    }
}

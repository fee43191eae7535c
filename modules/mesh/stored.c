#include "mesh/stored.h"

#include <string.h>

#include <tickwell/debug.h>

#include "base/hash.h"
#include "formats/format.h"
#include "mesh/import.h"
#include "mesh/open.h"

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

void tw_stored_model_measure(tw_stored_model *stored) {
    stored->content.bytes = tw_model_bytes(&stored->data);
    stored->content.hash = hash_of(&stored->data.info);
}

static bool decode_model(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    tw_stored_model *stored = (tw_stored_model *)content;
    const bool ok =
        tw_model_import(entry->mounts, entry->asset.path, file, &stored->data, &content->sources, error);
    tw_stored_model_measure(stored);
    return ok;
}

static void release_model(tw_content *content) {
    tw_model_free(&((tw_stored_model *)content)->data);
}

const tw_kind tw_model_kind = {sizeof(tw_stored_model), decode_model, release_model, "; drawing nothing",
                               "model "};

/* It lets the store load the models in a table of assets without naming this module. */
const tw_format tw_format_model = {"model", &tw_model_kind};

const tw_model_data *tw_store_model(tw_store *store, const char *path) {
    const tw_content *content =
        store != NULL ? tw_cache_use(store, tw_cache_entry(store, &tw_model_kind, path)) : NULL;
    return content != NULL ? &((const tw_stored_model *)content)->data : NULL;
}

tw_model_info tw_model_named(const tw_sim *sim, const char *path) {
    const tw_content *content = tw_cache_read(tw_store_of(sim), &tw_model_kind, path);
    return content != NULL ? ((const tw_stored_model *)content)->data.info : (tw_model_info){0};
}

bool tw_open_model(const tw_sim *sim, const char *path, const char *file, tw_error *error) {
    TW_ASSERT(path != NULL && file != NULL, "it needs a path and a file");
    tw_store *store = tw_store_of(sim);
    tw_entry *entry = file != NULL && store != NULL ? tw_cache_entry(store, &tw_model_kind, path) : NULL;
    tw_stored_model *stored = entry != NULL ? (tw_stored_model *)tw_content_create(&tw_model_kind) : NULL;
    if (stored == NULL) {
        return tw_fail(error, "%s: there is nowhere to keep it", file != NULL ? file : "");
    }
    if (!tw_model_open(file, &stored->data, error)) {
        tw_content_free(&stored->content);
        return false;
    }
    tw_stored_model_measure(stored);
    tw_cache_make(store, entry, &stored->content);
    return true;
}

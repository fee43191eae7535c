/* Maps in the store. Their pictures are entries of their own, so they come and go by themselves. */
#include "assets/cache.h"
#include "base/hash.h"
#include "formats/format.h"
#include "formats/tmx.h"

typedef struct stored_map {
    tw_content content;
    const tw_mounts *mounts;
    const tw_map_format *format;
    tw_map_data *data;
    bool has_sheets;
} stored_map;

/* Tilesets and templates count in the map's hash, since `update` reads what they say. */
static bool read_other(void *user, const char *path, tw_buffer *contents, tw_error *error) {
    stored_map *stored = user;
    if (!tw_mounts_read(stored->mounts, path, contents, error)) {
        return false;
    }
    stored->content.hash = tw_hash(contents->bytes, contents->size, stored->content.hash);
    return true;
}

static bool decode_map(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    stored_map *stored = (stored_map *)content;
    stored->mounts = entry->mounts;
    stored->format = tw_format_require("tmx", entry->asset.path, error);
    if (stored->format != NULL) {
        stored->data = stored->format->decode(entry->asset.path, (tw_bytes){file->bytes, file->size},
                                              (tw_map_files){stored, read_other}, error);
    }
    content->bytes = stored->data != NULL ? stored->data->bytes : 0;
    return stored->data != NULL;
}

static void release_map(tw_content *content) {
    stored_map *stored = (stored_map *)content;
    if (stored->data != NULL) {
        stored->format->destroy(stored->data);
    }
}

const tw_kind tw_map_kind = {sizeof(stored_map), decode_map, release_map, "; the map is empty", "map "};

/* Not in decode_map, which may run on another thread. */
static void find_sheets(tw_store *store, const char *path, stored_map *stored) {
    if (stored->has_sheets) {
        return;
    }
    stored->has_sheets = true;
    tw_filter filter = tw_cache_entry(store, &tw_map_kind, path)->asset.filter;
    /* The linear filter would soften the slanting edges where tiles meet, and let the ground show. */
    if (filter == TW_FILTER_DEFAULT && stored->data->map.orientation != TW_MAP_ORTHOGONAL) {
        filter = TW_FILTER_NEAREST;
    }
    for (tw_map_picture *picture = stored->data->pictures; picture != NULL; picture = picture->next) {
        picture->cut.filter = (int32_t)filter;
        picture->sheet = tw_sheet_index(store, tw_cache_cut_entry(store, picture->path, &picture->cut));
    }
}

void tw_load_map_pictures(tw_store *store, const tw_entry *entry) {
    stored_map *stored = (stored_map *)entry->content;
    if (entry->kind != &tw_map_kind || stored == NULL) {
        return;
    }
    find_sheets(store, entry->name, stored);
    for (const tw_map_picture *picture = stored->data->pictures; picture != NULL; picture = picture->next) {
        tw_cache_use(store, tw_cache_cut_entry(store, picture->path, &picture->cut));
    }
}

tw_map tw_map_named(const tw_sim *sim, const char *path, const tw_tile_changes *changes) {
    tw_store *store = tw_store_of(sim);
    stored_map *stored = (stored_map *)tw_cache_read(store, &tw_map_kind, path);
    if (stored == NULL) {
        /* A size of one lets a caller divide by it. */
        return (tw_map){.tile_size = {1, 1}, .class_name = ""};
    }
    find_sheets(store, path, stored);
    tw_map map = stored->data->map;
    map.changes = changes;
    map.internal.sim = sim;
    return map;
}

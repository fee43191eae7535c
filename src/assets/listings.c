/* What a game can learn about files without reading them. A recording vouches for that too. */
#include <string.h>

#include <tickwell/files.h>

#include "assets/cache.h"
#include "base/hash.h"

/* These have entries only to remember that the recording has been told. */
static const tw_kind exists_kind = {.key = "the size or presence of "};
static const tw_kind list_kind = {.key = "the listing of "};

static const tw_mounted_file *find(const tw_mounts *mounts, const char *path) {
    static const tw_mounted_file root = {.folder = true};
    char name[TW_MAX_NAME];
    if (!tw_name_clean(path, name, NULL)) {
        return NULL;
    }
    return name[0] == '\0' ? &root : tw_mounts_find(mounts, name);
}

static int list(const tw_mounts *mounts, const char *folder, const tw_mounted_file **first) {
    char name[TW_MAX_NAME];
    return tw_name_clean(folder, name, NULL) ? tw_mounts_list(mounts, name, first) : 0;
}

static uint64_t exists_hash(const tw_mounts *mounts, const char *path) {
    const tw_mounted_file *file = find(mounts, path);
    return file == NULL ? 0 : file->folder ? 1 : file->size + 2;
}

static uint64_t list_hash(const tw_mounts *mounts, const char *folder) {
    const tw_mounted_file *first = NULL;
    uint64_t hash = 0;
    for (int i = 0, count = list(mounts, folder, &first); i < count; i++) {
        const char *name = tw_mounts_text(mounts, first[i].name);
        hash = tw_hash(name, strlen(name), hash);
    }
    return hash;
}

static uint64_t hash_of(const tw_store *store, const tw_entry *entry) {
    return (entry->kind == &list_kind ? list_hash : exists_hash)(&store->mounts, entry->asset.path);
}

bool tw_listings_outdate(tw_store *store) {
    bool any = false;
    for (tw_entry *entry = tw_cache_next(store, NULL); entry != NULL; entry = tw_cache_next(store, entry)) {
        if ((entry->kind == &list_kind || entry->kind == &exists_kind) && entry->noted &&
            entry->noted_hash != hash_of(store, entry)) {
            entry->noted = false;
            any = true;
        }
    }
    return any;
}

static void note_once(tw_store *store, const tw_kind *kind, const char *path) {
    tw_entry *entry = tw_cache_entry(store, kind, path);
    if (entry != NULL && !entry->noted) {
        tw_cache_note(store, entry, hash_of(store, entry));
    }
}

bool tw_asset_exists(const tw_sim *sim, const char *path, tw_asset_info *info) {
    tw_store *store = tw_store_of(sim);
    if (store == NULL || path == NULL) {
        return false;
    }
    note_once(store, &exists_kind, path);
    const tw_mounted_file *file = find(&store->mounts, path);
    if (file != NULL && info != NULL) {
        *info = (tw_asset_info){file->folder ? 0 : file->size, file->folder};
    }
    return file != NULL;
}

const char *tw_asset_list(const tw_sim *sim, const char *folder, int index) {
    tw_store *store = tw_store_of(sim);
    if (store == NULL || folder == NULL) {
        return NULL;
    }
    note_once(store, &list_kind, folder);
    const tw_mounted_file *first = NULL;
    int count = list(&store->mounts, folder, &first);
    return index >= 0 && index < count ? tw_mounts_text(&store->mounts, first[index].shown) : NULL;
}

const char *tw_asset_path(const tw_sim *sim, tw_id id) {
    tw_store *store = tw_store_of(sim);
    const tw_mounted_file *file = store != NULL ? tw_mounts_find_id(&store->mounts, id) : NULL;
    if (file == NULL) {
        return NULL;
    }
    note_once(store, &exists_kind, tw_mounts_text(&store->mounts, file->shown));
    return tw_mounts_text(&store->mounts, file->shown);
}

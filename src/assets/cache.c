#include "assets/cache.h"

#include <stdio.h>
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "base/hash.h"

#define FIRST_BUCKET_COUNT 256

/* `cut` is NULL unless it is a map's picture. */
static tw_entry *look_up(const tw_store *store, const tw_kind *kind, const char *name, const tw_cut *cut) {
    tw_id id = tw_id_of(name);
    tw_entry *entry = store->bucket_count > 0 ? store->buckets[id & (store->bucket_count - 1)] : NULL;
    while (entry != NULL && (entry->id != id || entry->kind != kind || strcmp(entry->name, name) != 0 ||
                             (cut != NULL && memcmp(&entry->cut, cut, sizeof *cut) != 0))) {
        entry = entry->next;
    }
    return entry;
}

static void link_into(tw_entry **buckets, size_t count, tw_entry *entry) {
    entry->next = buckets[entry->id & (count - 1)];
    buckets[entry->id & (count - 1)] = entry;
}

static bool grow_buckets(tw_store *store) {
    size_t count = store->bucket_count > 0 ? store->bucket_count * 2 : FIRST_BUCKET_COUNT;
    tw_entry **buckets = tw_alloc(count * sizeof(tw_entry *));
    if (buckets == NULL) {
        return false;
    }
    for (tw_entry *entry = tw_cache_next(store, NULL), *next; entry != NULL; entry = next) {
        next = tw_cache_next(store, entry);
        link_into(buckets, count, entry);
    }
    tw_free(store->buckets, store->bucket_count * sizeof(tw_entry *));
    store->buckets = buckets;
    store->bucket_count = count;
    return true;
}

const tw_loader *tw_loader_for(const tw_store *store, const char *name) {
    for (int i = 0; i < store->loaders.count; i++) {
        if (tw_name_ends(name, store->loaders.rows[i].extension)) {
            return &store->loaders.rows[i];
        }
    }
    return NULL;
}

static tw_entry *add_entry(tw_store *store, const tw_kind *kind, const char *name, const char *path) {
    size_t name_size = strlen(name) + 1;
    size_t path_size = strlen(path) + 1;
    size_t size = sizeof(tw_entry) + name_size + path_size;
    tw_entry *entry = store->entry_count < store->bucket_count || grow_buckets(store) ? tw_alloc(size) : NULL;
    if (entry == NULL) {
        return NULL;
    }
    memcpy(entry->name, name, name_size);
    entry->asset.path = memcpy(entry->name + name_size, path, path_size);
    entry->kind = kind;
    entry->loader = tw_loader_for(store, name);
    entry->mounts = &store->mounts;
    entry->size = size;
    entry->id = tw_id_of(name);
    link_into(store->buckets, store->bucket_count, entry);
    store->entry_count++;
    return entry;
}

static tw_entry *find_or_add(tw_store *store, const tw_kind *kind, const char *path, const tw_cut *cut) {
    if (path == NULL) {
        return NULL;
    }
    /* Most paths are clean already. */
    tw_entry *entry = look_up(store, kind, path, cut);
    if (entry != NULL) {
        return entry;
    }
    /* A bad path gets an entry too, so that it gets its one warning when it is loaded. */
    char clean[TW_MAX_NAME];
    const char *name = tw_name_clean(path, clean, NULL) ? clean : path;
    entry = look_up(store, kind, name, cut);
    return entry != NULL ? entry : add_entry(store, kind, name, path);
}

tw_entry *tw_cache_entry(tw_store *store, const tw_kind *kind, const char *path) {
    return find_or_add(store, kind, path, NULL);
}

tw_entry *tw_cache_cut_entry(tw_store *store, const char *path, const tw_cut *cut) {
    tw_entry *entry = find_or_add(store, &tw_tiles_kind, path, cut);
    if (entry != NULL && memcmp(&entry->cut, cut, sizeof *cut) != 0) {
        entry->cut = *cut;
        /* For its placeholder. */
        entry->asset.frame_width = cut->width;
        entry->asset.frame_height = cut->height;
    }
    return entry;
}

tw_entry *tw_cache_next(const tw_store *store, const tw_entry *entry) {
    tw_entry *next = entry != NULL ? entry->next : NULL;
    size_t bucket = entry != NULL ? (entry->id & (store->bucket_count - 1)) + 1 : 0;
    while (next == NULL && bucket < store->bucket_count) {
        next = store->buckets[bucket++];
    }
    return next;
}

tw_content *tw_content_create(const tw_kind *kind) {
    tw_content *content = tw_alloc(kind->size);
    if (content != NULL) {
        content->kind = kind;
    }
    return content;
}

void tw_content_free(tw_content *content) {
    if (content != NULL) {
        content->kind->release(content);
        tw_buffer_free(&content->sources);
        tw_free(content, content->kind->size);
    }
}

tw_content *tw_cache_load(const tw_mounts *mounts, const tw_entry *entry, tw_error *error) {
    tw_buffer file = {0};
    if (!tw_mounts_read(mounts, entry->asset.path, &file, error)) {
        return NULL;
    }
    tw_content *content = tw_content_create(entry->kind);
    if (content == NULL) {
        tw_fail(error, "%s: not enough memory to load it", entry->asset.path);
    } else {
        content->hash = entry->kind->key != NULL ? tw_hash(file.bytes, file.size, 0) : 0;
        if (!entry->kind->decode(entry, &file, content, error)) {
            tw_content_free(content);
            content = NULL;
        }
    }
    tw_buffer_free(&file);
    return content;
}

/* Zero if it can't be read. */
static uint64_t file_hash(const tw_mounts *mounts, const char *path) {
    tw_buffer file = {0};
    uint64_t hash = tw_mounts_read(mounts, path, &file, NULL) ? tw_hash(file.bytes, file.size, 0) : 0;
    tw_buffer_free(&file);
    return hash;
}

void tw_cache_fail(tw_store *store, tw_entry *entry, const tw_error *error) {
    /* A file that is loaded as two kinds still gets one warning. */
    tw_id failure = tw_id_of(error->message);
    const tw_entry *same = store->buckets[entry->id & (store->bucket_count - 1)];
    while (same != NULL && same->failed != failure) {
        same = same->next;
    }
    if (same == NULL && !entry->failed) {
        tw_warn("%s%s", error->message, entry->kind->otherwise);
    }
    entry->failed = failure;
}

static void unlink_entry(tw_store *store, tw_entry *entry) {
    *(entry->newer != NULL ? &entry->newer->older : &store->newest) = entry->older;
    *(entry->older != NULL ? &entry->older->newer : &store->oldest) = entry->newer;
}

static void link_as_newest(tw_store *store, tw_entry *entry) {
    entry->newer = NULL;
    entry->older = store->newest;
    *(store->newest != NULL ? &store->newest->newer : &store->oldest) = entry;
    store->newest = entry;
    entry->used = store->frame;
}

void tw_cache_put(tw_store *store, tw_entry *entry, tw_content *content) {
    if (entry->content != NULL) {
        unlink_entry(store, entry);
        store->bytes -= entry->content->bytes;
        entry->content->next_retired = store->retired;
        store->retired = entry->content;
    }
    entry->content = content;
    if (content != NULL) {
        link_as_newest(store, entry);
        store->bytes += content->bytes;
    }
}

void tw_cache_note(tw_store *store, tw_entry *entry, uint64_t hash) {
    if (entry->noted && entry->noted_hash == hash) {
        return;
    }
    entry->noted = true;
    entry->noted_hash = hash;
    if (store->note != NULL) {
        char key[TW_MAX_NAME + 32];
        snprintf(key, sizeof key, "%s%s", entry->kind->key, entry->asset.path);
        store->note(store->note_user, key, hash);
    }
}

void tw_store_watch_data(tw_store *store, tw_data_note *note, void *user) {
    store->note = note;
    store->note_user = user;
    for (tw_entry *entry = tw_cache_next(store, NULL); entry != NULL; entry = tw_cache_next(store, entry)) {
        if (entry->noted) {
            entry->noted = false;
            tw_cache_note(store, entry, entry->noted_hash);
        }
    }
}

tw_content *tw_cache_use(tw_store *store, tw_entry *entry) {
    if (entry == NULL) {
        return NULL;
    }
    if (entry->content == NULL && !entry->failed) {
        tw_error error;
        TW_LOG_BEGIN("load %s", entry->asset.path);
        tw_cache_put(store, entry, tw_cache_load(&store->mounts, entry, &error));
        TW_LOG_END();
        if (entry->content == NULL) {
            tw_cache_fail(store, entry, &error);
        }
    } else if (entry->content != NULL && entry != store->newest) {
        unlink_entry(store, entry);
        link_as_newest(store, entry);
    }
    entry->used = store->frame;
    return entry->content;
}

tw_content *tw_cache_read(tw_store *store, const tw_kind *kind, const char *path) {
    tw_entry *entry = store != NULL ? tw_cache_entry(store, kind, path) : NULL;
    tw_content *content = tw_cache_use(store, entry);
    if (entry != NULL && (content != NULL || !entry->noted)) {
        tw_cache_note(store, entry, content != NULL ? content->hash : file_hash(&store->mounts, path));
    }
    return content;
}

void tw_cache_make(tw_store *store, tw_entry *entry, tw_content *content) {
    if (content != NULL || entry->made) {
        tw_cache_put(store, entry, content);
        entry->made = content != NULL;
        entry->failed = 0;
    }
}

void tw_cache_refuse(tw_store *store, tw_entry *entry, const tw_error *error) {
    tw_cache_make(store, entry, NULL);
    tw_cache_fail(store, entry, error);
}

static void free_retired(tw_store *store, bool even_if_taken) {
    for (tw_content **link = &store->retired; *link != NULL;) {
        tw_content *content = *link;
        if (content->takes > 0 && !even_if_taken) {
            link = &content->next_retired;
        } else {
            *link = content->next_retired;
            tw_content_free(content);
        }
    }
}

void tw_cache_trim(tw_store *store) {
    /* What this frame used, the next will most likely want again. */
    tw_entry *entry = store->oldest;
    while (entry != NULL && entry->used != store->frame && store->bytes > store->budget) {
        tw_entry *newer = entry->newer;
        if (entry->holds == 0 && entry->content->takes == 0 && !entry->made) {
            TW_LOG("evict %s", entry->asset.path);
            tw_cache_put(store, entry, NULL);
        }
        entry = newer;
    }
    free_retired(store, false);
}

void tw_cache_free(tw_store *store) {
    free_retired(store, true);
    for (tw_entry *entry = tw_cache_next(store, NULL), *next; entry != NULL; entry = next) {
        next = tw_cache_next(store, entry);
        tw_content_free(entry->content);
        tw_free(entry, entry->size);
    }
    tw_free(store->buckets, store->bucket_count * sizeof(tw_entry *));
}

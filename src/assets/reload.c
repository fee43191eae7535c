#include "assets/reload.h"

#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/memory.h>

#include "assets/cache.h"

/* One that has not been used will be read afresh anyway. */
static void outdate(tw_entry *entry) {
    entry->outdated |= !entry->made && entry->kind->decode != NULL &&
                       (entry->content != NULL || entry->failed || entry->noted);
}

static bool is_made_from(const tw_content *content, tw_id file) {
    for (size_t at = 0; content != NULL && at < content->sources.size; at += sizeof file) {
        if (memcmp(content->sources.bytes + at, &file, sizeof file) == 0) {
            return true;
        }
    }
    return false;
}

void tw_store_outdate(tw_store *store, const char *path) {
    char name[TW_MAX_NAME];
    if (!tw_name_clean(path, name, NULL)) {
        return;
    }
    /* A loader on another thread may have read the old file already. */
    tw_store_finish_preload(store);
    const bool is_part_of_maps =
        tw_name_ends(name, ".tsx") || tw_name_ends(name, ".tx") || tw_name_ends(name, ".xml");
    for (tw_entry *entry = tw_cache_next(store, NULL); entry != NULL; entry = tw_cache_next(store, entry)) {
        if (strcmp(entry->name, name) == 0 || (is_part_of_maps && entry->kind == &tw_map_kind) ||
            is_made_from(entry->content, tw_id_of(name))) {
            outdate(entry);
        }
    }
}

static void add_fault(tw_buffer *faults, const tw_error *error) {
    /* A file that is loaded as two kinds fails twice. */
    if (faults->size == 0 || strstr((const char *)faults->bytes, error->message) == NULL) {
        tw_buffer_print(faults, "%s\n", error->message);
    }
}

static void reload_entry(tw_store *store, tw_entry *entry, tw_reloaded *reloaded, tw_buffer *faults) {
    if (tw_mounts_find(&store->mounts, entry->name) == NULL) {
        if (!entry->failed) {
            tw_warn("%s: it is gone; the game keeps its old copy", entry->asset.path);
        }
        entry->outdated = false;
        return;
    }
    tw_error error;
    tw_content *content = tw_cache_load(&store->mounts, entry, &error);
    if (content == NULL) {
        add_fault(faults, &error);
        return;
    }
    reloaded->count++;
    reloaded->data |= entry->noted && entry->noted_hash != content->hash;
    reloaded->sounds |= entry->kind == &tw_sound_kind;
    tw_cache_put(store, entry, content);
    entry->failed = 0;
    entry->outdated = false;
}

tw_reloaded tw_store_reload(tw_store *store, tw_buffer *faults) {
    tw_reloaded reloaded = {0};
    tw_error error;
    /* Other threads read the mounts until the preload ends. */
    tw_store_finish_preload(store);
    if (!tw_mounts_refresh(&store->mounts, &error)) {
        add_fault(faults, &error);
        return reloaded;
    }
    reloaded.data = tw_listings_outdate(store);
    for (tw_entry *entry = tw_cache_next(store, NULL); entry != NULL; entry = tw_cache_next(store, entry)) {
        if (entry->outdated && !entry->made) {
            reload_entry(store, entry, &reloaded, faults);
        }
    }
    reloaded.data |= tw_languages_outdate(store);
    return reloaded;
}

typedef struct Listed {
    tw_entry *entry;
    tw_asset asset;
} Listed;

static bool listed_alike(const tw_asset *a, const tw_asset *b) {
    return a->frame_width == b->frame_width && a->frame_height == b->frame_height && a->filter == b->filter;
}

static void change_loader(tw_store *store, tw_entry *entry) {
    const tw_loader *loader = tw_loader_for(store, entry->name);
    tw_entry *now[TW_MAX_ROW_ENTRIES];
    /* Gaining or losing a loader changes which entry a row stands for, and so which one it will drop. */
    if ((loader == NULL) != (entry->loader == NULL) && entry->holds > 0 &&
        tw_row_entries(store, &entry->asset, now) > 0 && now[0] != entry) {
        now[0]->holds += entry->holds;
        entry->holds = 0;
    }
    entry->loader = loader;
    /* The new code may lay its data out differently, so it must never see the old. */
    if (entry->kind == &tw_custom_kind) {
        tw_cache_put(store, entry, NULL);
        entry->failed = 0;
    }
}

bool tw_store_redescribe(tw_store *store, const tw_game *game, bool *outdated, tw_error *error) {
    if (!tw_loaders_check(game->loaders, error)) {
        return false;
    }
    tw_store_finish_preload(store);
    /* Apart, since adding entries reorders them. */
    const size_t count = store->entry_count;
    Listed *before = tw_alloc(count * sizeof *before);
    if (before == NULL) {
        return tw_fail(error, "not enough memory for the assets");
    }
    tw_entry *entry = NULL;
    for (size_t i = 0; i < count; i++) {
        entry = tw_cache_next(store, entry);
        before[i] = (Listed){entry, entry->asset};
        /* A map's picture is cut by its map, and no table. */
        if (entry->kind != &tw_tiles_kind) {
            entry->asset = (tw_asset){entry->asset.path};
        }
    }
    tw_store_learn(store, game);
    for (size_t i = 0; i < count; i++) {
        change_loader(store, before[i].entry);
        if (!listed_alike(&before[i].asset, &before[i].entry->asset)) {
            outdate(before[i].entry);
            *outdated = true;
        }
    }
    tw_languages_outdate(store);
    tw_free(before, count * sizeof *before);
    return true;
}

bool tw_store_mount(tw_store *store, const char *folder, tw_error *error) {
    tw_store_finish_preload(store);
    return tw_mounts_add(&store->mounts, folder, error);
}

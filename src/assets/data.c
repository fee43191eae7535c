/* Files as plain bytes, and as a game's own types. */
#include <tickwell/files.h>
#include <tickwell/memory.h>

#include "assets/cache.h"

typedef struct raw_file {
    tw_content content;
    tw_buffer file;
} raw_file;

static bool keep_bytes(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    (void)entry;
    (void)error;
    ((raw_file *)content)->file = *file;
    content->bytes = file->size;
    *file = (tw_buffer){0};
    return true;
}

static void release_bytes(tw_content *content) {
    tw_buffer_free(&((raw_file *)content)->file);
}

const tw_kind tw_bytes_kind = {sizeof(raw_file), keep_bytes, release_bytes, "", TW_FILE_KEY};

tw_bytes tw_asset_bytes(const tw_sim *sim, const char *path) {
    const raw_file *raw = (const raw_file *)tw_cache_read(tw_store_of(sim), &tw_bytes_kind, path);
    return raw != NULL ? (tw_bytes){raw->file.bytes, raw->file.size} : (tw_bytes){0};
}

typedef struct custom {
    tw_content content;
    void *data;
    void (*unload)(void *data, size_t size);
} custom;

static bool run_loader(const tw_entry *entry, tw_buffer *file, tw_content *content, tw_error *error) {
    if (entry->loader == NULL) {
        return tw_fail(error, "%s: no row of the game's loaders has its extension", entry->asset.path);
    }
    custom *c = (custom *)content;
    tw_error cause = {"its loader refused it"};
    c->unload = entry->loader->unload;
    c->data = entry->loader->load((tw_bytes){file->bytes, file->size}, &content->bytes, &cause);
    return c->data != NULL || tw_fail(error, "%s: %s", entry->asset.path, cause.message);
}

static void release_custom(tw_content *content) {
    custom *c = (custom *)content;
    if (c->data != NULL && c->unload != NULL) {
        c->unload(c->data, content->bytes);
    } else {
        tw_free(c->data, content->bytes);
    }
}

const tw_kind tw_custom_kind = {sizeof(custom), run_loader, release_custom, "", TW_FILE_KEY};

const void *tw_asset_data(const tw_sim *sim, const char *path) {
    const custom *c = (const custom *)tw_cache_read(tw_store_of(sim), &tw_custom_kind, path);
    return c != NULL ? c->data : NULL;
}

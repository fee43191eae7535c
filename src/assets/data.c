/* Files as plain bytes, and as a game's own types. */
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

const tw_kind tw_bytes_kind = {sizeof(raw_file), keep_bytes, release_bytes, "", "file "};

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

const tw_kind tw_custom_kind = {sizeof(custom), run_loader, release_custom, "", "file "};

/* Named blocks that belong to the engine, which a reload leaves in place. They are never freed, since a
 * thread or old code may still use one, and so they come from calloc, where debug mode does not call them
 * leaks. */
#include <tickwell/library.h>

#include <stdlib.h>
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "base/spin_lock.h"
#include "sim/library/private.h"

typedef struct Entry {
    struct Entry *older;
    void *memory;
    size_t size;
    unsigned last_asked; /* The count of reloads then. */
    char name[];
} Entry;

static Entry *newest;
static atomic_flag lock = ATOMIC_FLAG_INIT;

static Entry *find(const char *name) {
    Entry *entry = newest;
    while (entry != NULL && strcmp(entry->name, name) != 0) {
        entry = entry->older;
    }
    return entry;
}

static Entry *add(const char *name, size_t size) {
    Entry *entry = calloc(1, sizeof *entry + strlen(name) + 1);
    void *memory = size <= PTRDIFF_MAX ? calloc(1, size > 0 ? size : 1) : NULL;
    if (entry == NULL || memory == NULL) {
        free(entry);
        free(memory);
        return NULL;
    }
    *entry = (Entry){newest, memory, size};
    memcpy(entry->name, name, strlen(name) + 1);
    newest = entry;
    return entry;
}

void *tw_local_memory(const char *name, size_t size) {
    if (name == NULL) {
        TW_MISUSE(__func__, "local memory needs a name");
        return NULL;
    }
    tw_spin_lock(&lock);
    Entry *entry = find(name);
    const size_t old_size = entry != NULL ? entry->size : size;
    const bool clashes = old_size != size && entry->last_asked == tw_reload_count();
    if (entry == NULL || old_size != size) {
        entry = clashes ? NULL : add(name, size);
    }
    if (entry != NULL) {
        entry->last_asked = tw_reload_count();
    }
    tw_spin_unlock(&lock);

    if (clashes) {
        TW_MISUSE(__func__, "\"%s\" is asked for with both %zu and %zu bytes", name, old_size, size);
    } else if (entry == NULL) {
        TW_WARN_ONCE("the system refused %zu bytes of local memory for \"%s\"", size, name);
    } else if (old_size != size) {
        tw_warn("the local memory \"%s\" starts afresh, since its size has changed from %zu to %zu bytes",
                name, old_size, size);
    }
    return entry != NULL ? entry->memory : NULL;
}

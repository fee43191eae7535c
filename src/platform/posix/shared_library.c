#define _GNU_SOURCE
#include "platform/shared_library.h"

#include <dlfcn.h>
#include <string.h>

void tw_shared_library_look_in(const char *folder) {
    (void)folder;
}

bool tw_shared_library_load(tw_shared_library *library, const char *path, tw_error *error) {
    *library = (tw_shared_library){0};
    /* A name with no slash would be searched for among the system's libraries. */
    snprintf(library->path, sizeof library->path, "%s%s", strchr(path, '/') != NULL ? "" : "./", path);
    library->handle = dlopen(library->path, RTLD_NOW | RTLD_LOCAL);
    return library->handle != NULL || tw_fail(error, "can't load the game: %s", dlerror());
}

const void *tw_shared_library_find(const tw_shared_library *library, const char *name) {
    return dlsym(library->handle, name);
}

bool tw_shared_library_locate(const tw_shared_library *library, const void *address, uint64_t *in_file) {
    Dl_info info;
    if (dladdr(address, &info) == 0 || info.dli_fname == NULL || strcmp(info.dli_fname, library->path) != 0) {
        return false;
    }
    *in_file = (uintptr_t)address - (uintptr_t)info.dli_fbase;
    return true;
}

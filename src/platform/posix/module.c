#define _GNU_SOURCE
#include "platform/module.h"

#include <dlfcn.h>
#include <string.h>

bool tw_module_load(tw_module *module, const char *path, tw_error *error) {
    *module = (tw_module){0};
    /* A name with no slash would be searched for among the system's libraries. */
    snprintf(module->path, sizeof module->path, "%s%s", strchr(path, '/') != NULL ? "" : "./", path);
    module->handle = dlopen(module->path, RTLD_NOW | RTLD_LOCAL);
    return module->handle != NULL || tw_fail(error, "can't load the game: %s", dlerror());
}

const void *tw_module_find(const tw_module *module, const char *name) {
    return dlsym(module->handle, name);
}

bool tw_module_locate(const tw_module *module, const void *address, uint64_t *in_file) {
    Dl_info info;
    if (dladdr(address, &info) == 0 || info.dli_fname == NULL || strcmp(info.dli_fname, module->path) != 0) {
        return false;
    }
    *in_file = (uintptr_t)address - (uintptr_t)info.dli_fbase;
    return true;
}

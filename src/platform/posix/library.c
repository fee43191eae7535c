#include "platform/posix/library.h"

#include <dlfcn.h>
#include <string.h>

bool tw_library_load(const char *file, const char *const *names, void *table, tw_error *error) {
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        return tw_fail(error, "can't load a system library: %s", dlerror());
    }
    for (size_t index = 0; names[index] != NULL; index++) {
        void *address = dlsym(library, names[index]);
        if (address == NULL) {
            return tw_fail(error, "%s is too old: it has no %s", file, names[index]);
        }
        memcpy((char *)table + index * sizeof address, &address, sizeof address);
    }
    return true;
}

void tw_library_try(const char *file, const char *name, void *function) {
    memset(function, 0, sizeof(void *));
    tw_library_load(file, (const char *const[]){name, NULL}, function, NULL);
}

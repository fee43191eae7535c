/* A shared library of a game's code. It stays loaded for good, so that no string, table, callback or thread
 * can outlive what it points to. A path can be loaded only once: give each build a name of its own. */
#ifndef TW_PLATFORM_SHARED_LIBRARY_H
#define TW_PLATFORM_SHARED_LIBRARY_H

#include "platform/os.h"

typedef struct tw_shared_library {
    void *handle;
    char path[TW_MAX_PATH];
} tw_shared_library;

/* Where else to find the libraries that one links, on a system whose libraries can't say that themselves. */
void tw_shared_library_look_in(const char *folder);
bool tw_shared_library_load(tw_shared_library *library, const char *path, tw_error *error);
/* An exported object, or NULL. */
const void *tw_shared_library_find(const tw_shared_library *library, const char *name);
/* False if `address` is not inside it. Otherwise gives the address that its debug information uses. */
bool tw_shared_library_locate(const tw_shared_library *library, const void *address, uint64_t *in_file);

#endif

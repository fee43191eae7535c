/* In the place of objects_libdw.c, where the build found no libdw. */
#include "objects.h"

bool tw_object_read(tw_heap *heap, const char *path, tw_symbols *symbols, tw_error *error) {
    (void)heap;
    (void)path;
    (void)symbols;
    return tw_fail(error, "this tickwell was built without libdw, which reads Linux's debug information");
}

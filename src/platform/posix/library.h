/* System libraries loaded at run time, so that a game starts on a machine that lacks one. List a library's
 * functions once, in a macro that takes a macro:
 *
 *     #define FUNCTIONS(F) F(eglInitialize) F(eglTerminate)
 *     typedef struct { FUNCTIONS(TW_LIBRARY_FIELD) } egl_api;
 *     if (!TW_LIBRARY_LOAD("libEGL.so.1", FUNCTIONS, &egl, error)) ...
 *
 * A library stays loaded: drivers leave threads and exit handlers behind that would outlive their code. */
#ifndef TW_PLATFORM_POSIX_LIBRARY_H
#define TW_PLATFORM_POSIX_LIBRARY_H

#include <tickwell/core.h>

#define TW_LIBRARY_FIELD(name) __typeof__(name) *name;
#define TW_LIBRARY_NAME(name) #name,
#define TW_LIBRARY_LOAD(file, LIST, table, error) \
    tw_library_load((file), (const char *const[]){LIST(TW_LIBRARY_NAME) NULL}, (table), (error))

/* Fills `table`, a struct of function pointers, in the order of `names`, which ends with NULL. */
bool tw_library_load(const char *file, const char *const *names, void *table, tw_error *error);
/* Fills one function pointer that an older version may lack, or else makes it NULL. */
void tw_library_try(const char *file, const char *name, void *function);

#endif

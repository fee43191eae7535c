/* For a program that owns its loop, and so never calls a back end's `run`. These are functions, and not
 * members of tw_backend, because on the web they cost much, which a game must not pay. */
#ifndef TW_PLATFORM_OWN_LOOP_H
#define TW_PLATFORM_OWN_LOOP_H

#include "platform/platform.h"

/* Fails if the program was not built for it. */
bool tw_own_loop_check(const tw_backend *backend, tw_error *error);
/* Before each frame; in a browser it waits for one. False if that frame must be the last. */
bool tw_own_loop_begin_frame(tw_backend *backend);
/* Any function of the context, and not only those that the renderer uses. */
tw_gl_function tw_own_loop_gl_function(tw_backend *backend, const char *name);

#endif

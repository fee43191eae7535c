/* Memory for other people's libraries, which keep pointers where state may hold none. Point a library's
 * allocator at the library heap, and keep what it returns under a name:
 *
 *     tw_library_set_root(sim, "lua", lua_newstate(tw_library_resize, NULL));   // in `start`
 *     lua_State *lua = tw_library_root(sim, "lua");                             // in `update`
 *
 * The heap never moves. It rewinds with state and survives a reload, but it is not hashed and can't be saved
 * to a slot. Only what a tick or a reload hook does to it lasts: `draw` may call the library too, and all
 * that it changes there is undone. docs/libraries.md has the rest. */
#ifndef TICKWELL_LIBRARY_H
#define TICKWELL_LIBRARY_H

#include <tickwell/core.h>

TW_BEGIN_DECLS

/* These work on the heap of the simulation that is ticking or being drawn, on one thread only. Memory
 * comes zeroed, at a multiple of 16. Past 1 GiB in all, or 256 MiB on the web, they warn and return NULL. */

void *tw_library_malloc(size_t size);
void *tw_library_calloc(size_t count, size_t size);
/** On failure the block stays as it was. A size of zero frees it, and returns NULL. */
void *tw_library_realloc(void *block, size_t size);
void tw_library_free(void *block);
/** All four in one, as Lua takes its allocator. `user` and `old_size` are ignored. */
void *tw_library_resize(void *user, void *block, size_t old_size, size_t size);

/** Keeps a pointer in the heap, under a name that is copied. False if the heap is full. */
bool tw_library_set_root(tw_sim *sim, const char *name, void *pointer);
/** That pointer, or NULL. Ask again in each callback, since simulations take turns at the heap's address. In
 * `draw`, the first call of a frame copies the heap. */
void *tw_library_root(const tw_sim *sim, const char *name);
/** The bytes that the heap adds to a snapshot: all up to the end of its last block. */
size_t tw_library_used(const tw_sim *sim);

/** Memory that survives a reload as a static does not, and is no part of state: for an editor's panels or a
 * connection. It starts zeroed, and each call with that name returns it, on any thread, until the program
 * ends. If a reload has changed `size`, it is a new zeroed block, with a warning. NULL if memory is short. */
void *tw_local_memory(const char *name, size_t size);

TW_END_DECLS

#endif

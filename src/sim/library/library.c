/* The library heap as a game sees it. */
#include <tickwell/library.h>

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/library/private.h"
#include "sim/library/window.h"

typedef struct tw_library_named_root {
    struct tw_library_named_root *next;
    void *pointer;
    char name[];
} Root;

static tw_library_header *callers_heap(const char *call) {
    const tw_library_callers *caller = &tw_library_caller;
    tw_sim *sim = caller->writer != NULL ? caller->writer : caller->reader;
    if (sim == NULL) {
        TW_MISUSE(call,
                  "no simulation is ticking or being drawn on this thread, so there is no library heap; "
                  "call the library from `start`, `update` or `draw`");
        return NULL;
    }
    return tw_window_open_for(sim, call);
}

/* Takes, resizes or releases. */
static void *change(const char *call, void *block, size_t size) {
    tw_library_header *heap = callers_heap(call);
    if (heap == NULL) {
        return NULL;
    }
    void *result = NULL;
    if (block == NULL) {
        result = tw_allocator_take(&heap->allocator, size, tw_window_may_grow);
    } else if (!tw_allocator_holds(&heap->allocator, block)) {
        TW_MISUSE(
            call,
            "%p is not a block of the library heap: it was freed already, is from another allocator, was "
            "kept in a static across a rewind, or was written past its end",
            block);
    } else if (size > 0) {
        result = tw_allocator_resize(&heap->allocator, block, size, tw_window_may_grow);
    } else {
        tw_allocator_release(&heap->allocator, block);
    }
    tw_window_note_size();
    return result;
}

void *tw_library_malloc(size_t size) {
    return change(__func__, NULL, size);
}

void *tw_library_calloc(size_t count, size_t size) {
    return change(__func__, NULL, size == 0 || count <= SIZE_MAX / size ? count * size : SIZE_MAX);
}

void *tw_library_realloc(void *block, size_t size) {
    return change(__func__, block, size);
}

void tw_library_free(void *block) {
    if (block != NULL) {
        change(__func__, block, 0);
    }
}

void *tw_library_resize(void *user, void *block, size_t old_size, size_t size) {
    (void)user;
    (void)old_size;
    return block != NULL || size > 0 ? change(__func__, block, size) : NULL;
}

static Root *find_root(const tw_library_header *heap, const char *name) {
    Root *root = heap != NULL ? heap->roots : NULL;
    while (root != NULL && strcmp(root->name, name) != 0) {
        root = root->next;
    }
    return root;
}

bool tw_library_set_root(tw_sim *sim, const char *name, void *pointer) {
    if (name == NULL || sim != tw_library_caller.writer) {
        TW_MISUSE(__func__, "%s",
                  name == NULL ? "a root needs a name" : "only a tick or a reload hook can set a root");
        return false;
    }
    tw_library_header *heap = tw_window_open_for(sim, __func__);
    Root *root = find_root(heap, name);
    if (root == NULL && heap != NULL) {
        root = tw_library_malloc(sizeof *root + strlen(name) + 1);
        if (root != NULL) {
            memcpy(root->name, name, strlen(name) + 1);
            root->next = heap->roots;
            heap->roots = root;
        }
    }
    if (root != NULL) {
        root->pointer = pointer;
    }
    return root != NULL;
}

void *tw_library_root(const tw_sim *sim, const char *name) {
    tw_library_callers *caller = &tw_library_caller;
    if (name == NULL || (caller->writer != NULL && caller->writer != sim)) {
        TW_MISUSE(__func__, "%s",
                  name == NULL
                      ? "a root needs a name"
                      : "another simulation is ticking, and its heap is at the address of this one's");
        return NULL;
    }
    if (sim == NULL || !tw_library_is_used(sim)) {
        return NULL;
    }
    /* Where its bytes lie changes nothing that they mean. */
    tw_sim *asked = (tw_sim *)sim;
    caller->reader = caller->writer == NULL ? asked : caller->reader;
    const Root *root = find_root(tw_window_open_for(asked, __func__), name);
    return root != NULL ? root->pointer : NULL;
}

size_t tw_library_used(const tw_sim *sim) {
    return sim->library.parked.size;
}

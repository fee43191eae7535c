/* All that the rest of a simulation knows of the containers, so that a game with none does not link them. */
#ifndef TW_SIM_CONTAINERS_HOOKS_H
#define TW_SIM_CONTAINERS_HOOKS_H

#include <tickwell/asset.h>

#include "base/buffer.h"

typedef struct tw_heap_hooks {
    void (*begin_tick)(tw_sim *sim); /* Before state is copied for smoothing. */
    void (*end_tick)(tw_sim *sim);
    bool (*is_named_in)(const tw_sim *sim, tw_bytes bytes); /* Whether they hold any container. */
} tw_heap_hooks;

/* NULL in a program that has no containers. */
extern const tw_heap_hooks *tw_linked_heap;

/* No part of state: how rows have moved under the EACH loops that are running. */
typedef struct tw_heap_loops {
    tw_buffer shifts;
    int open; /* One that was left by `return` or `goto` counts until the tick ends. */
} tw_heap_loops;

#endif

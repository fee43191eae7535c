/* States as the probe wrote them, and how two differ. */
#ifndef TW_TOOLS_CHECK_STATES_H
#define TW_TOOLS_CHECK_STATES_H

#include "layout.h"
#include "sim/state.h"

typedef struct tw_saved_state {
    tw_probe_state header;
    tw_engine_state engine;
    tw_table_directory tables;
    const uint8_t *bytes; /* As from tw_sim_save. */
    size_t size;
} tw_saved_state;

bool tw_saved_state_read(tw_saved_state *state, tw_heap *heap, const char *path, tw_error *error);

typedef struct tw_difference {
    const char *path;
    tw_place place;
    const char *values[2];
} tw_difference;

enum { TW_SHOWN_DIFFERENCES = 4 };

/* The game's own fields come first, since the engine's mostly differ because they do. */
typedef struct tw_differences {
    tw_difference first[TW_SHOWN_DIFFERENCES];
    int count; /* Of all. */
} tw_differences;

tw_differences tw_compare_states(const tw_layout *layout, tw_heap *heap, const tw_saved_state *a,
                                 const tw_saved_state *b);

#endif

/* What `draw` may see of a simulation. A tw_sim starts with one, so that drawing reads state without
 * depending on how it is simulated. */
#ifndef TW_DATA_VIEW_H
#define TW_DATA_VIEW_H

#include <tickwell/internal/grid_tree.h>
#include <tickwell/math.h>

#include "data/text_slot.h"

/* The block is no larger than this. */
#define TW_ANNEX (UINT32_C(1) << 30)

/* What a region held a tick before, as far as that is kept. */
typedef struct tw_previous_bytes {
    const uint8_t *bytes;
    size_t size;
} tw_previous_bytes;

/* A bit for each player whose input a local interface has used in this tick. */
typedef struct tw_withholding {
    uint32_t all, clicks;
} tw_withholding;

typedef struct tw_sim_view {
    tw_grid_table grids; /* First, where the accessors of grid.h look for it. */
    /* These three are NULL until the first grid is made. The last is false unless the field is in a cell. */
    struct tw_grid_store *grid_store;
    const struct tw_grid_hooks *grid_hooks;
    bool (*read_previous_cell)(const tw_sim *sim, const void *field, void *before, size_t size);

    const uint8_t *block;    /* All state, as of the last tick. */
    const uint8_t *previous; /* A tick before, but for what was snapped. It is `block` if none is kept. */
    size_t size;
    size_t game_offset; /* Where the game's struct starts. Arena offsets count from the block's start. */
    const struct tw_region *annex; /* What the arena holds beyond the block, from the offset TW_ANNEX on. */
    const struct tw_region *heap;  /* What the containers hold. */
    tw_previous_bytes previous_annex, previous_heap;
    struct tw_keeper *keeper;
    /* NULL unless rollbacks are being hidden: how far from its value a field is shown. */
    float (*gap_of)(const tw_sim *sim, const float *field, bool is_angle);
    uint32_t remote_players; /* A bit for each who does not sit at this machine. */
    tw_vec2 canvas;
    double tick_seconds;
    uint32_t ticks_elsewhere; /* How many of all the ticks were not those of the scene that is acting. */
    bool scene_is_covered;
    struct tw_store *store;             /* Its assets, or NULL. */
    const struct tw_font_source *fonts; /* The same, for text. */
    const char *font;                   /* The game's, for text that names none. */
    tw_text_slot *text, own_text;       /* It shares the store's, if it has one. */
    struct tw_phrases *phrases;         /* See phrases.h. */
    struct tw_debug_marks *marks;       /* NULL unless someone is looking at them. */
    /* For the simulation of a game's local_ui, and NULL in any other. */
    struct tw_local *machine;
    tw_withholding withheld;
} tw_sim_view;

static inline const tw_sim_view *tw_sim_view_of(const tw_sim *sim) {
    return (const tw_sim_view *)(const void *)sim;
}

#endif

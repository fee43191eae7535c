/* What the renderers read of the targets. Each tw_begin_target is a visit, whose number marks its runs in the
 * draw list. A renderer draws a visit on a picture of its own, and then copies that into the target's sheet,
 * so a target may be drawn on itself. */
#ifndef TW_RENDER_TARGET_TARGETS_H
#define TW_RENDER_TARGET_TARGETS_H

#include <tickwell/target.h>

#include "base/array.h"
#include "draw/module_items.h"
#include "render/stage.h"

_Static_assert(TW_FIRST_TARGET_SHEET + TW_MAX_TARGETS == TW_FIRST_ASSET_SHEET, "each target has a sheet");

typedef struct tw_target_slot {
    tw_area frame;
    tw_id name;       /* Zero for none. */
    uint64_t used;    /* The last frame that visited it or asked for it. */
    uint64_t visited; /* The last that visited it. */
    bool is_open;
    bool has_picture; /* The renderer sets it, since a frame may be listed and never drawn. */
} tw_target_slot;

/* The fields of these names in a draw list. */
typedef struct tw_visit_area {
    tw_vec2 canvas;
    tw_edges beyond, safely_beyond;
} tw_visit_area;

/* What a visit sets aside, and puts back when it ends. */
typedef struct tw_drawing_place {
    tw_visit_area area;
    float density;
    uint32_t visit;
    int32_t layer;
    tw_transform transform;
    tw_edges viewport, clip;
    size_t shader;
} tw_drawing_place;

typedef struct tw_visit {
    int slot; /* Negative if it was refused. */
    tw_visit_area area;
    tw_color background; /* Premultiplied. */
    bool clears;
    uint32_t next; /* The visit that ended after it, or zero. */
    tw_drawing_place outer;
} tw_visit;

typedef struct tw_targets {
    tw_target_slot slots[TW_MAX_TARGETS];
    tw_sheet_data sheets[TW_MAX_TARGETS];
    int count;
    tw_array visits; /* Of tw_visit. */
    uint32_t visit_count;
    uint32_t first_ended, last_ended;
    uint64_t frame;
    uint32_t tick, losses; /* As the last frame had them. */
    bool has_warned;
} tw_targets;

extern const tw_draw_module tw_target_module;
extern const struct tw_gl_module tw_target_gl;
extern const struct tw_soft_module tw_target_soft;

/* Visits count from 1. */
static inline tw_visit *tw_visit_at(const tw_targets *targets, uint32_t number) {
    return (tw_visit *)targets->visits.items + number - 1;
}

/* The slot behind a sheet's index, or a negative number if it is no target's. */
static inline int tw_target_slot_of(const tw_targets *targets, uint32_t sheet) {
    return sheet - TW_FIRST_TARGET_SHEET < (uint32_t)targets->count ? (int)(sheet - TW_FIRST_TARGET_SHEET)
                                                                    : -1;
}

/* A visit that only adds to a picture can't bring back one that was lost. */
static inline void tw_visit_done(tw_targets *targets, uint32_t number) {
    const tw_visit *visit = tw_visit_at(targets, number);
    targets->slots[visit->slot].has_picture |= visit->clears;
}

/* Turns a copy of the frame's list into the list of one visit, and gives its stage. */
tw_stage tw_visit_narrow(const tw_targets *targets, uint32_t number, tw_draw_list *list);

#endif

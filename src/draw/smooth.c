/* How `draw` reads state: as it is, or blended between the last two ticks. */
#include <string.h>

#include <tickwell/debug.h>
#include <tickwell/input.h>
#include <tickwell/online.h>
#include <tickwell/scene.h>

#include "base/region.h"
#include "data/view.h"
#include "draw/context.h"

#define NOT_IN_STATE "the address is not inside the state; pass the field itself, not a copy of it"

const tw_sim *tw_sim_of(const tw_gfx *gfx) {
    return gfx->sim;
}

bool tw_is_local(const tw_gfx *gfx, int player) {
    return player >= 0 && player < TW_MAX_PLAYERS &&
           (tw_sim_view_of(gfx->sim)->remote_players >> player & 1) == 0;
}

const void *tw_view(const tw_gfx *gfx) {
    const tw_sim_view *view = tw_sim_view_of(gfx->sim);
    return view->block + view->game_offset;
}

const void *tw_view_at(const tw_gfx *gfx, tw_offset offset) {
    const tw_sim_view *view = tw_sim_view_of(gfx->sim);
    if (offset >= TW_ANNEX && view->annex != NULL && offset - TW_ANNEX <= view->annex->size) {
        return tw_region_at(view->annex, offset - TW_ANNEX);
    }
    TW_ASSERT(offset < view->size, "offset %lu is past the end of the state", (unsigned long)offset);
    return offset != 0 && offset < view->size ? view->block + offset : NULL;
}

const void *tw_scene_view(const tw_gfx *gfx) {
    return tw_scene_state((tw_sim *)gfx->sim);
}

static bool read_from_region(const tw_region *region, tw_previous_bytes previous, const void *field,
                             void *before, size_t size) {
    uint32_t offset;
    if (region == NULL || !tw_region_find(region, field, size, &offset)) {
        return false;
    }
    if (offset + size <= previous.size) {
        memcpy(before, previous.bytes + offset, size);
    }
    return true;
}

/* Leaves `before` alone unless the field is part of the state. */
static bool read_previous(const tw_gfx *gfx, const void *field, void *before, size_t size) {
    const tw_sim_view *view = tw_sim_view_of(gfx->sim);
    const uintptr_t offset = (uintptr_t)field - (uintptr_t)view->block;
    if (offset <= view->size && size <= view->size - offset) {
        memcpy(before, view->previous + offset, size);
        return true;
    }
    return read_from_region(view->annex, view->previous_annex, field, before, size) ||
           read_from_region(view->heap, view->previous_heap, field, before, size) ||
           (view->read_previous_cell != NULL && view->read_previous_cell(gfx->sim, field, before, size));
}

/* Counting back from the present makes a whole blend, and a field at rest, exact. */
static float back_by(const tw_gfx *gfx, const float *field, float change, bool is_angle) {
    const tw_sim_view *view = tw_sim_view_of(gfx->sim);
    const float blended = *field - change * (1 - gfx->blend);
    return view->gap_of != NULL ? blended + view->gap_of(gfx->sim, field, is_angle) : blended;
}

tw_vec2 tw_smooth(const tw_gfx *gfx, const tw_vec2 *field) {
    tw_vec2 before = *field;
    const bool in_state = read_previous(gfx, field, &before, sizeof before);
    TW_ASSERT(in_state, NOT_IN_STATE);
    return tw_v2(back_by(gfx, &field->x, field->x - before.x, false),
                 back_by(gfx, &field->y, field->y - before.y, false));
}

float tw_smooth_float(const tw_gfx *gfx, const float *field) {
    float before = *field;
    const bool in_state = read_previous(gfx, field, &before, sizeof before);
    TW_ASSERT(in_state, NOT_IN_STATE);
    return back_by(gfx, field, *field - before, false);
}

float tw_smooth_angle(const tw_gfx *gfx, const float *field) {
    float before = *field;
    const bool in_state = read_previous(gfx, field, &before, sizeof before);
    TW_ASSERT(in_state, NOT_IN_STATE);
    return back_by(gfx, field, tw_angle_between(before, *field), true);
}

double tw_time(const tw_gfx *gfx) {
    return gfx->tick == 0 ? 0 : (gfx->tick - 1 + (double)gfx->blend) * tw_sim_view_of(gfx->sim)->tick_seconds;
}

double tw_scene_time(const tw_gfx *gfx) {
    const tw_sim_view *view = tw_sim_view_of(gfx->sim);
    const uint32_t ticks = gfx->tick > view->ticks_elsewhere ? gfx->tick - view->ticks_elsewhere : 0;
    return ticks == 0 ? 0
                      : (ticks - 1 + (view->scene_is_covered ? 1 : (double)gfx->blend)) * view->tick_seconds;
}

/* A simulation whose next tick runs whatever function a test gives it. */
#ifndef TEST_WORLDS_RIG_H
#define TEST_WORLDS_RIG_H

#include "support/support.h"

#include <string.h>

#include "draw/gfx.h"
#include "sim/snapshot.h"

static void (*next_update)(tw_sim *sim);

static inline void run_next_update(tw_sim *sim) {
    if (next_update != NULL) {
        next_update(sim);
    }
}

static inline void tick(tw_sim *sim, void (*update)(tw_sim *sim)) {
    next_update = update;
    tw_sim_step(sim);
    next_update = NULL;
}

static inline void idle(tw_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        tw_sim_step(sim);
    }
}

/* As `draw` sees it half way between the last two ticks. */
static inline float half_way(const tw_sim *sim, const float *field) {
    tw_gfx *gfx = tw_gfx_create(tw_game_of(sim), (tw_sheet_source){0}, NULL);
    tw_gfx_begin(gfx, sim, tw_tick(sim), 0.5f);
    const float shown = tw_smooth_float(gfx, field);
    tw_gfx_destroy(gfx);
    return shown;
}

#endif

/* What a simulation has asked for since its last tick began. */
#ifndef TEST_SUPPORT_EFFECTS_H
#define TEST_SUPPORT_EFFECTS_H

#include "support/support.h"

#include "app/sound_batch.h"
#include "sim/sim.h"

static inline int effect_count(const tw_sim *sim) {
    int count = 0;
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(tw_sim_effects(sim), &at, &effect);) {
        count++;
    }
    return count;
}

static inline tw_effect effect_at(const tw_sim *sim, int index) {
    tw_effect effect = {0};
    size_t at = 0;
    for (int i = 0; i <= index; i++) {
        assert_true(tw_effects_next(tw_sim_effects(sim), &at, &effect));
    }
    return effect;
}

/* It lasts until the next call. */
static inline const tw_sound_batch *sounds_of(const tw_sim *sim) {
    static tw_sound_batch batch;
    batch.count = 0;
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(tw_sim_effects(sim), &at, &effect);) {
        if (effect.kind == TW_EFFECT_SOUND) {
            tw_sound_batch_add(&batch, &effect);
        }
    }
    return &batch;
}

#endif

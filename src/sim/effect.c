#include <tickwell/internal/warnings.h>

#include "sim/sim.h"

static bool grow(tw_sim *sim) {
    const size_t size = (size_t)sim->effect_capacity * sizeof(tw_effect);
    tw_effect *effects = tw_resize(sim->effects, size, 2 * size);
    if (effects != NULL) {
        sim->effects = effects;
        sim->effect_capacity *= 2;
    }
    return effects != NULL;
}

tw_effect *tw_sim_add_effect(tw_sim *sim, tw_effect_kind kind) {
    /* Sounds are the ones that come in floods, and they must not crowd out the rest. */
    const int limit = kind == TW_EFFECT_SOUND ? TW_MAX_EFFECTS / 2 : TW_MAX_EFFECTS;
    if (sim->effect_count >= limit) {
        TW_WARN_ONCE("one tick has asked for %d sounds, rumbles and other effects; more are dropped", limit);
        return NULL;
    }
    if (sim->effect_count == sim->effect_capacity && !grow(sim)) {
        return NULL;
    }
    tw_effect *effect = &sim->effects[sim->effect_count++];
    *effect = (tw_effect){.kind = kind};
    return effect;
}

void tw_quit(tw_sim *sim) {
    sim->quit = true;
}

void tw_rumble(tw_sim *sim, int player, float heavy, float light, float seconds) {
    if (player < TW_ANY_PLAYER || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(__func__, "there is no player %d", player);
        return;
    }
    tw_effect *effect = tw_is_bot(sim, player) ? NULL : tw_sim_add_effect(sim, TW_EFFECT_RUMBLE);
    if (effect != NULL) {
        effect->rumble.player = player;
        effect->rumble.heavy = tw_clamp(heavy, 0, 1);
        effect->rumble.light = tw_clamp(light, 0, 1);
        effect->rumble.seconds = tw_clamp(seconds, 0, 60);
    }
}

void tw_assign_device(tw_sim *sim, int device, int player) {
    bool valid = device >= TW_KEYBOARD && device < TW_MAX_PADS && player >= 0 && player < TW_MAX_PLAYERS;
    if (!valid) {
        TW_MISUSE(__func__, "there is no device %d, or no player %d", device, player);
    }
    tw_effect *effect = valid ? tw_sim_add_effect(sim, TW_EFFECT_ASSIGN_DEVICE) : NULL;
    if (effect != NULL) {
        effect->assign.device = device;
        effect->assign.player = player;
    }
}

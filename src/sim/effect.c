#include <tickwell/debug.h>

#include "sim/sim.h"

tw_effect *tw_sim_add_effect(tw_sim *sim, tw_effect_kind kind) {
    /* Sounds are the only ones that come in floods, and they must not crowd out the rest. */
    if (sim->effect_count >= (kind == TW_EFFECT_SOUND ? TW_MAX_EFFECTS / 2 : TW_MAX_EFFECTS)) {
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
    TW_ASSERT(player >= TW_ANY_PLAYER && player < TW_MAX_PLAYERS, "there is no player %d", player);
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
    TW_ASSERT(valid, "there is no device %d, or no player %d", device, player);
    tw_effect *effect = valid ? tw_sim_add_effect(sim, TW_EFFECT_ASSIGN_DEVICE) : NULL;
    if (effect != NULL) {
        effect->assign.device = device;
        effect->assign.player = player;
    }
}

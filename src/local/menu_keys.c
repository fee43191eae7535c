/* Finds which of the menus' usual controls are held; tickwell/internal/menu_workings.h says why. */
#include <string.h>

#include <tickwell/internal/menu_workings.h>

#include "local/mapper.h"

static const char *const names[TW_MENU_KEY_COUNT] = {TW_MENU_ACTIONS};

static int action_named(const tw_mapper *mapper, const char *name) {
    return tw_actions_find(tw_sim_actions(mapper->sim), tw_id_of(name));
}

bool tw_menu_keys_are_needed(const tw_mapper *mapper) {
    bool rebound = false;
    for (int key = 0; key < TW_MENU_KEY_COUNT; key++) {
        const int action = action_named(mapper, names[key]);
        for (int player = 0; player < tw_sim_actions(mapper->sim)->players; player++) {
            rebound = rebound || memcmp(mapper->bindings[player][action],
                                        tw_usual_controls(tw_sim_actions(mapper->sim), player, action),
                                        sizeof mapper->bindings[player][action]) != 0;
        }
    }
    return rebound;
}

static bool is_held(const tw_mapper *mapper, int key, const tw_device_state *device, int player) {
    const char *name = names[key];
    /* Whoever swaps "a" and "b" means it for the menus too, which then still have both. */
    const char *twin = strcmp(name, "a") == 0 ? "b" : strcmp(name, "b") == 0 ? "a" : NULL;
    const tw_control *usual =
        tw_usual_controls(tw_sim_actions(mapper->sim), player, action_named(mapper, name));
    bool held = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        held =
            held || (device->held[usual[i]] &&
                     (twin == NULL ||
                      !tw_controls_include(mapper->bindings[player][action_named(mapper, twin)], usual[i])));
    }
    return held;
}

uint64_t tw_menu_keys_held(const tw_mapper *mapper) {
    uint64_t keys = 0;
    for (int key = 0; key < TW_MENU_KEY_COUNT && mapper->needs_menu_keys; key++) {
        bool held = false;
        for (int player = 0; player < TW_MAX_PLAYERS; player++) {
            held = held || (player < tw_sim_actions(mapper->sim)->players &&
                            is_held(mapper, key, &mapper->keyboard, player));
            for (int pad = 0; pad < TW_MAX_PADS; pad++) {
                held = held || (tw_pad_counts(mapper, pad, player) &&
                                is_held(mapper, key, &mapper->pads[pad], player));
            }
        }
        keys |= (uint64_t)held << key;
    }
    return keys;
}

/* Finds which of the menus' usual controls are held; tickwell/internal/menu_workings.h says why. */
#include <string.h>

#include <tickwell/internal/menu_workings.h>

#include "host/mapper.h"

static const char *const names[TW_MENU_KEY_COUNT] = {TW_MENU_ACTIONS};

static int action_named(const tw_mapper *mapper, const char *name) {
    return tw_actions_find(&mapper->sim->actions, tw_id_of(name));
}

/* One beyond the game's players has player 0's. */
static const tw_control *usual_controls(const tw_mapper *mapper, int player, int action) {
    const tw_actions *actions = &mapper->sim->actions;
    return actions->controls[player < actions->players ? player : 0][action];
}

static bool is_among(const tw_control controls[TW_MAX_BINDINGS], tw_control control) {
    bool found = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        found = found || controls[i] == control;
    }
    return found;
}

bool tw_menu_keys_are_needed(const tw_mapper *mapper) {
    bool rebound = false;
    for (int key = 0; key < TW_MENU_KEY_COUNT; key++) {
        const int action = action_named(mapper, names[key]);
        for (int player = 0; player < mapper->sim->actions.players; player++) {
            rebound =
                rebound || memcmp(mapper->bindings[player][action], usual_controls(mapper, player, action),
                                  sizeof mapper->bindings[player][action]) != 0;
        }
    }
    return rebound;
}

static bool is_held(const tw_mapper *mapper, int key, const tw_device_state *device, int player) {
    const char *name = names[key];
    /* Whoever swaps "a" and "b" means it for the menus too, which then still have both. */
    const char *twin = strcmp(name, "a") == 0 ? "b" : strcmp(name, "b") == 0 ? "a" : NULL;
    const tw_control *usual = usual_controls(mapper, player, action_named(mapper, name));
    bool held = false;
    for (int i = 0; i < TW_MAX_BINDINGS; i++) {
        held = held ||
               (device->held[usual[i]] &&
                (twin == NULL || !is_among(mapper->bindings[player][action_named(mapper, twin)], usual[i])));
    }
    return held;
}

uint64_t tw_menu_keys_held(const tw_mapper *mapper) {
    uint64_t keys = 0;
    for (int key = 0; key < TW_MENU_KEY_COUNT && mapper->needs_menu_keys; key++) {
        bool held = false;
        for (int player = 0; player < TW_MAX_PLAYERS; player++) {
            held = held ||
                   (player < mapper->sim->actions.players && is_held(mapper, key, &mapper->keyboard, player));
            for (int pad = 0; pad < TW_MAX_PADS; pad++) {
                held = held || (tw_pad_counts(mapper, pad, player) &&
                                is_held(mapper, key, &mapper->pads[pad], player));
            }
        }
        keys |= (uint64_t)held << key;
    }
    return keys;
}

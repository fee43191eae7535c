/* What a game asks of its machine and its devices. Each request is an effect. Those that outlast their tick
 * are also noted in state, so that they can be made again after a jump in time. */
#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

const tw_slot_hooks *tw_linked_slot_hooks;

bool tw_sim_add_effect(tw_sim *sim, tw_effect effect) {
    /* Each has its own limit, so that a flood of sounds can't crowd out a rumble. */
    if (tw_effect_is_fleeting(&effect) && sim->fleeting_counts[effect.kind]++ >= TW_MAX_FLEETING_EFFECTS) {
        TW_WARN_ONCE("one tick has asked for %d %s; more are dropped", TW_MAX_FLEETING_EFFECTS,
                     effect.kind == TW_EFFECT_SOUND ? "sounds" : "rumbles");
        return false;
    }
    effect.tick = sim->steps;
    if (!tw_effects_add(&sim->effects, effect)) {
        TW_WARN_ONCE("there is not enough memory for all that the game asks for in one tick");
        return false;
    }
    return true;
}

const tw_effects *tw_sim_effects(const tw_sim *sim) {
    return &sim->effects;
}

void tw_effects_begin_tick(tw_sim *sim) {
    sim->effects.bytes.size = 0;
    memset(sim->fleeting_counts, 0, sizeof sim->fleeting_counts);
}

void tw_quit(tw_sim *sim) {
    tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_QUIT, TW_ALL_ROLES});
}

void tw_rumble(tw_sim *sim, int player, float heavy, float light, float seconds) {
    if (player < TW_ANY_PLAYER || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(__func__, "there is no player %d", player);
    } else if (!tw_is_bot(sim, player)) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_RUMBLE, tw_role_of_player(player),
                                           .rumble = {tw_clamp(heavy, 0, 1), tw_clamp(light, 0, 1),
                                                      tw_clamp(seconds, 0, 60)}});
    }
}

/* In a match, each machine's devices belong to the players who sit at it. */
static tw_effect assignment(const tw_sim *sim, int device) {
    const int player = sim->engine->requests.device_players[device - TW_KEYBOARD] - 1;
    return (tw_effect){TW_EFFECT_ASSIGN_DEVICE, TW_ROLE_ALONE, .assign = {device, player}};
}

void tw_assign_device(tw_sim *sim, int device, int player) {
    if (device < TW_KEYBOARD || device >= TW_MAX_PADS || player < 0 || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(__func__, "there is no device %d, or no player %d", device, player);
        return;
    }
    sim->engine->requests.device_players[device - TW_KEYBOARD] = (uint8_t)(player + 1);
    tw_sim_add_effect(sim, assignment(sim, device));
}

static tw_effect capture(const tw_sim *sim) {
    return (tw_effect){TW_EFFECT_CAPTURE, tw_role_of_player(0),
                       .capture = sim->engine->requests.capturing != 0};
}

void tw_capture_control(tw_sim *sim, bool on) {
    sim->engine->requests.capturing = on;
    tw_sim_add_effect(sim, capture(sim));
}

tw_control tw_captured_control(const tw_sim *sim) {
    const tw_message *message;
    for (int i = 0; (message = tw_message_at(sim, i)) != NULL; i++) {
        if (message->name == tw_id_of(TW_CAPTURE_MESSAGE) && message->size == sizeof(uint32_t)) {
            return (tw_control)(*(const uint32_t *)message->data & 0xFFFF);
        }
    }
    return TW_CONTROL_NONE;
}

static void repeat(tw_outlet outlet, tw_effect effect) {
    effect.name = effect.name != NULL ? effect.name : "";
    outlet.carry_out(outlet.user, &effect);
}

void tw_sim_repeat_requests(const tw_sim *sim, tw_outlet outlet) {
    for (int device = TW_KEYBOARD; device < TW_MAX_PADS; device++) {
        repeat(outlet, assignment(sim, device));
    }
    repeat(outlet, capture(sim));
    const char *paths = tw_buffer_text(&sim->awaited_files);
    for (size_t at = 0; at < sim->awaited_files.size; at += strlen(paths + at) + 1) {
        repeat(outlet, (tw_effect){TW_EFFECT_READ_FILE, TW_ROLE_HOST, paths + at});
    }
    TW_SLOT_HOOK(repeat_requests, sim, outlet);
    for (int i = 0; i < tw_process_count(sim); i++) {
        const tw_process_state *process = tw_process_at(sim, i);
        if (process->family == TW_PROCESS_JOB && process->phase == TW_PHASE_STARTED &&
            process->job_status == TW_RUNNING) {
            repeat(outlet, (tw_effect){TW_EFFECT_START_JOB, TW_ROLE_HOST, .job = process->id});
        }
    }
}

/* Each pattern is a whole name, or the start of one followed by an asterisk. */
bool tw_is_room_key(const tw_game *game, const char *name) {
    for (const char *pattern = game->room_keys; pattern != NULL && *pattern != '\0';) {
        const size_t length = strcspn(pattern, "|");
        const bool is_start = length > 0 && pattern[length - 1] == '*';
        if (strncmp(name, pattern, length - is_start) == 0 && (is_start || name[length] == '\0')) {
            return true;
        }
        pattern += length + (pattern[length] == '|');
    }
    return false;
}

tw_roles tw_owner_of(const tw_sim *sim, const char *name) {
    return tw_is_room_key(&sim->game, name) ? TW_ROLE_MAKER : TW_ROLE_ALONE;
}

/* A game's local interface: a second simulation, which gets the game's input first. */
#include "local/local_ui.h"

#include <tickwell/internal/warnings.h>

#include "local/beside.h"
#include "sim/messages.h"

static tw_local *local_of(const tw_sim *sim, const char *caller) {
    tw_local *local = tw_sim_view_of(sim)->machine;
    if (local == NULL) {
        TW_MISUSE(caller, "it takes the simulation of a game's local_ui, and not the game's own");
    }
    return local;
}

const tw_sim *tw_shared_sim(const tw_sim *local) {
    const tw_local *machine = local_of(local, __func__);
    return machine != NULL ? machine->sim : local;
}

const void *tw_shared_state(const tw_sim *local) {
    const tw_sim_view *view = tw_sim_view_of(tw_shared_sim(local));
    return view->block + view->game_offset;
}

int tw_shared_player(const tw_sim *local, int player) {
    const tw_local *machine = local_of(local, __func__);
    if (machine == NULL || player < 0 ||
        player >= (machine->seats.in_match ? machine->seats.count : TW_MAX_PLAYERS)) {
        return TW_ANY_PLAYER;
    }
    return machine->seats.in_match ? machine->seats.players[player] : player;
}

void tw_tell_game(tw_sim *local, int player, const char *name, const void *data, uint32_t size) {
    if (tw_shared_player(local, player) != TW_ANY_PLAYER &&
        !tw_frame_add_message(tw_sim_inbox(local_of(local, __func__)->sim),
                              (tw_message){tw_id_of(name), size, data, player})) {
        TW_WARN_ONCE("there is not enough memory for the message \"%s\"", name);
    }
}

static bool open_side(tw_local *local) {
    tw_local_ui_side *side = &local->ui;
    const tw_game *game = tw_game_of(local->sim);
    tw_game own = tw_game_beside(game);
    own.update = game->local_ui.update;
    own.draw = game->local_ui.draw;
    own.state_size = game->local_ui.internal.state_size;
    tw_error why;
    side->sim = tw_local_open_beside(local, &own, &why);
    if (side->sim == NULL) {
        TW_WARN_ONCE("the game goes without its local_ui: %s", why.message);
        return false;
    }
    side->hooks = tw_internal_local_ui_hooks();
    tw_sim_edit_view(side->sim)->machine = local;
    tw_sim_follow_input(side->sim,
                        local->seats.in_match ? &local->seats.filter.actual : tw_sim_input(local->sim));
    return true;
}

static void close_side(tw_local_ui_side *side) {
    tw_sim_destroy(side->sim);
    *side = (tw_local_ui_side){.gate = side->gate, .outlet = side->outlet};
}

static void carry_out(tw_local *local, tw_effect *effect) {
    effect->roles = TW_ALL_ROLES;
    effect->tick = tw_effect_is_fleeting(effect) ? effect->tick : TW_EVER_SINCE;
    switch (effect->kind) {
    case TW_EFFECT_OPTION:
        tw_local_set_option(local, effect->name, (const char *)effect->data.bytes);
        break;
    case TW_EFFECT_SOUND:
    case TW_EFFECT_RUMBLE:
    case TW_EFFECT_OPEN_LINK:
    case TW_EFFECT_COPY_TEXT:
    case TW_EFFECT_CAPTURE:
    case TW_EFFECT_OPEN_LOBBY:
        local->ui.outlet.carry_out(local->ui.outlet.user, effect);
        break;
    default:
        TW_WARN_ONCE("a local_ui can't save, use files or jobs, or quit; ask the game to, with tw_tell_game");
    }
}

static void step(tw_local *local) {
    tw_local_ui_side *side = &local->ui;
    if (side->sim == NULL && !open_side(local)) {
        return;
    }
    tw_frame *input = tw_sim_inbox(local->sim);
    tw_frame *own = tw_sim_inbox(side->sim);
    const tw_input_state before = *tw_sim_input(side->sim);
    const tw_scene *top = tw_sim_scene(local->sim, tw_sim_scene_depth(local->sim) - 1);
    tw_sim_edit_view(side->sim)->withheld = (tw_withholding){0};
    side->is_covered = top != NULL && top->modal;
    if (side->is_covered) {
        tw_sim_follow_input(side->sim, &local->mapper.queued);
        tw_input_gate_pass(&side->gate, &local->mapper, (tw_withholding){0}, &before);
        return;
    }
    /* Closing is for the game to answer. */
    for (size_t i = local->seats.held_back; tw_frame_change(input, i) != NULL; i++) {
        if (tw_frame_change(input, i)->kind != TW_CHANGE_CLOSE) {
            tw_frame_add_change(own, *tw_frame_change(input, i));
        }
    }
    for (size_t i = 0; tw_frame_message(input, i) != NULL; i++) {
        if (tw_frame_message(input, i)->name == tw_id_of(TW_CAPTURE_MESSAGE)) {
            tw_frame_add_message(own, *tw_frame_message(input, i));
        }
    }
    tw_profile_send_changed_options(&local->profile, side->sim, own);
    tw_sim_step(side->sim);
    /* After a rewind the mapper tells only how the devices differ from the game's state. */
    tw_sim_follow_input(side->sim, &local->mapper.queued);
    tw_input_gate_pass(&side->gate, &local->mapper, tw_sim_view_of(side->sim)->withheld, &before);
    tw_effect effect;
    for (size_t at = 0; tw_effects_next(tw_sim_effects(side->sim), &at, &effect);) {
        carry_out(local, &effect);
    }
}

const tw_local_ui_hooks *tw_internal_local_ui_hooks(void) {
    static const tw_local_ui_hooks hooks = {step, close_side};
    return &hooks;
}

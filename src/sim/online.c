/* What a simulation knows of the room that it is played in. All of it arrives in frames. */
#include <tickwell/online.h>

#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

bool tw_is_online(const tw_sim *sim) {
    return sim->engine->received.is_online != 0;
}

static bool is_present(const tw_sim *sim, int player) {
    return sim->engine->received.input.players[player].controller.connected != 0;
}

static bool has_come_to(const tw_sim *sim, int player, bool present) {
    return sim->is_ticking && !sim->is_starting && is_present(sim, player) == present &&
           tw_bit_at(&sim->engine->received.were_present, player) != present;
}

bool tw_player_joined(const tw_sim *sim, int player) {
    return tw_is_player(player, __func__) && has_come_to(sim, player, true);
}

bool tw_player_left(const tw_sim *sim, int player) {
    return tw_is_player(player, __func__) && has_come_to(sim, player, false);
}

const char *tw_player_name(const tw_sim *sim, int player) {
    static const char numbered[TW_MAX_PLAYERS][9] = {"Player 1", "Player 2", "Player 3", "Player 4",
                                                     "Player 5", "Player 6", "Player 7", "Player 8"};
    if (!tw_is_player(player, __func__)) {
        return "";
    }
    const char *name = sim->engine->received.names[player];
    return name[0] != '\0' ? name : numbered[player];
}

static tw_roles pressers(const tw_sim *sim) {
    tw_roles roles = 0;
    const tw_change *change;
    for (size_t i = 0; (change = tw_frame_change(sim->frame, i)) != NULL; i++) {
        if (change->kind <= TW_CHANGE_KEY && change->x != 0 && !change->earlier) {
            roles |= tw_role_of_player(change->player);
        }
    }
    return roles;
}

tw_roles tw_machine_of(const tw_sim *sim, int player) {
    return (player == TW_ANY_PLAYER ? pressers(sim) : tw_role_of_player(player)) | TW_ROLE_ALONE;
}

void tw_open_lobby(tw_sim *sim, int player) {
    if (sim->game.online.internal == NULL) {
        TW_MISUSE(__func__, "the game has no lobby; give it .online = TW_ONLINE()");
    } else if (player == TW_ANY_PLAYER || tw_is_player(player, __func__)) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_OPEN_LOBBY, tw_machine_of(sim, player)});
    }
}

void tw_online_receive(tw_sim *sim, const tw_message *message) {
    tw_received_state *received = &sim->engine->received;
    if (message->player == TW_ANY_PLAYER) {
        received->is_online = true;
    } else if (message->size < TW_MAX_PLAYER_NAME) {
        memcpy(memset(received->names[message->player], 0, TW_MAX_PLAYER_NAME), message->data, message->size);
    }
}

void tw_online_end_update(tw_sim *sim) {
    for (int player = 0; player < TW_MAX_PLAYERS; player++) {
        tw_bit_set(&sim->engine->received.were_present, player, is_present(sim, player));
    }
}

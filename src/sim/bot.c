#include <string.h>

#include <tickwell/internal/warnings.h>

#include "sim/private.h"

void tw_set_bot(tw_sim *sim, int player, const char *bot) {
    if (tw_is_player(player, __func__) &&
        (bot == NULL || tw_names_require(&sim->bot_names, bot, __func__) >= 0)) {
        sim->engine->bots[player] = tw_id_of(bot);
    }
}

bool tw_is_bot(const tw_sim *sim, int player) {
    return player >= 0 && player < TW_MAX_PLAYERS && sim->engine->bot_controllers[player].connected != 0;
}

static void set_stick(tw_controller *controller, int first_axis, tw_vec2 stick) {
    stick = tw_vec2_limit(stick, 1);
    controller->axes[first_axis] = (int8_t)tw_quantise(stick.x, TW_AXIS_MAX);
    controller->axes[first_axis + 1] = (int8_t)tw_quantise(stick.y, TW_AXIS_MAX);
}

static tw_controller think(const tw_sim *sim, int player, const tw_bot *bot) {
    tw_commands commands = {0};
    if (bot->think != NULL) {
        bot->think(sim, sim->block + sim->view.game_offset, player, &commands);
    }
    tw_controller controller = {.connected = 1};
    set_stick(&controller, TW_AXIS_LEFT_X, commands.stick);
    set_stick(&controller, TW_AXIS_RIGHT_X, commands.aim);
    tw_bit_set(controller.actions, TW_ACTION_UP, commands.stick.y <= -0.5f);
    tw_bit_set(controller.actions, TW_ACTION_DOWN, commands.stick.y >= 0.5f);
    tw_bit_set(controller.actions, TW_ACTION_LEFT, commands.stick.x <= -0.5f);
    tw_bit_set(controller.actions, TW_ACTION_RIGHT, commands.stick.x >= 0.5f);
    for (int i = 0; i < TW_COUNT(commands.held); i++) {
        int action =
            commands.held[i] != NULL ? tw_sim_find_action(sim, player, commands.held[i], bot->name) : -1;
        if (action >= 0) {
            tw_bit_set(controller.actions, action, true);
        }
    }
    return controller;
}

bool tw_bots_prepare(tw_sim *sim, tw_error *error) {
    const tw_online *online = &sim->game.online;
    const int row = online->bot != NULL ? tw_names_find(&sim->bot_names, tw_id_of(online->bot)) : 0;
    sim->seat_bot = online->without_bots ? -1 : row;
    return row >= 0 || tw_fail(error, "TW_ONLINE names the bot \"%s\", which the game's .bots does not have",
                               online->bot);
}

static int row_for(const tw_sim *sim, int player) {
    const bool is_empty_seat = tw_is_online(sim) && player < sim->game.players &&
                               !sim->engine->received.input.players[player].controller.connected;
    const int row = tw_names_find(&sim->bot_names, sim->engine->bots[player]);
    return row < 0 && is_empty_seat ? sim->seat_bot : row;
}

void tw_bots_think(tw_sim *sim) {
    for (int player = 0; player < TW_MAX_PLAYERS && sim->game.bots.count > 0; player++) {
        const int row = row_for(sim, player);
        tw_controller now = row >= 0 ? think(sim, player, &sim->game.bots.rows[row]) : (tw_controller){0};
        tw_controller *controller = &sim->engine->bot_controllers[player];
        for (size_t i = 0; i < sizeof now.actions; i++) {
            sim->bot_changes[player][i] = controller->actions[i] ^ now.actions[i];
        }
        *controller = now;
    }
}

void tw_bots_end_tick(tw_sim *sim) {
    memset(sim->bot_changes, 0, sizeof sim->bot_changes);
}

/* Reading a player's keyboard, pointer and window, whatever is bound to them. */
#include <tickwell/internal/warnings.h>
#include <tickwell/screen.h>

#include "sim/private.h"

bool tw_is_player(int player, const char *caller) {
    if (player < 0 || player >= TW_MAX_PLAYERS) {
        TW_MISUSE(caller, "there is no player %d", player);
        return false;
    }
    return true;
}

static const tw_player_input *input_of(const tw_sim *sim, int player) {
    return &sim->engine->received.input.players[player];
}

static tw_key_state key_of(const tw_sim *sim, int player, tw_control key, const char *caller) {
    if ((unsigned)key >= TW_KEY_COUNT) {
        TW_MISUSE(caller, "%d is no key or mouse button; read a pad through an action", (int)key);
        return (tw_key_state){0};
    }
    tw_sim_note_read(sim, tw_channel_of(&(tw_change){TW_CHANGE_KEY, .code = (int)key}));
    const tw_button button = {tw_bit_at(input_of(sim, player)->keys, (int)key),
                              sim->inputs[player].key_transitions[key]};
    return (tw_key_state){button.down, tw_was_pressed(button), tw_was_released(button)};
}

tw_key_state tw_player_key(const tw_sim *sim, int player, tw_control key) {
    return tw_is_player(player, __func__) ? key_of(sim, player, key, __func__) : (tw_key_state){0};
}

bool tw_key_down(const tw_sim *sim, tw_control key) {
    return key_of(sim, 0, key, __func__).down;
}

bool tw_key_pressed(const tw_sim *sim, tw_control key) {
    return key_of(sim, 0, key, __func__).pressed;
}

bool tw_key_released(const tw_sim *sim, tw_control key) {
    return key_of(sim, 0, key, __func__).released;
}

tw_pointer_state tw_player_pointer(const tw_sim *sim, int player) {
    if (!tw_is_player(player, __func__)) {
        return (tw_pointer_state){0};
    }
    tw_sim_note_read(sim, TW_CHANNEL_MOUSE);
    const tw_player_input *input = input_of(sim, player);
    const tw_vec2 at = tw_pointer_place(input->pointer_x, input->pointer_y);
    const tw_rect canvas = sim->game.widens ? tw_player_safe_area(sim, player)
                                            : (tw_rect){0, 0, sim->view.canvas.x, sim->view.canvas.y};
    return (tw_pointer_state){at, sim->inputs[player].pointer_motion,
                              tw_rect_contains(canvas, at) && tw_pointer_in_window(input)};
}

tw_vec2 tw_pointer(const tw_sim *sim) {
    return tw_player_pointer(sim, 0).at;
}

tw_vec2 tw_pointer_motion(const tw_sim *sim) {
    return tw_player_pointer(sim, 0).motion;
}

bool tw_pointer_inside(const tw_sim *sim) {
    return tw_player_pointer(sim, 0).inside;
}

static bool clicked(const tw_sim *sim, int player, tw_control button, tw_rect area, const char *caller) {
    if (!key_of(sim, player, button, caller).pressed) {
        return false;
    }
    tw_sim_note_read(sim, TW_CHANNEL_MOUSE);
    tw_vec2 pointer = sim->inputs[player].pointer_before;
    const tw_change *change;
    for (size_t i = 0; (change = tw_frame_change(sim->frame, i)) != NULL; i++) {
        if (change->player != player || change->earlier) {
            continue;
        }
        if (change->kind == TW_CHANGE_POINTER) {
            pointer = tw_pointer_place(change->x, change->y);
        } else if (change->kind == TW_CHANGE_KEY && (tw_control)change->code == button && change->x != 0 &&
                   tw_rect_contains(area, pointer)) {
            return true;
        }
    }
    return false;
}

bool tw_player_clicked(const tw_sim *sim, int player, tw_control button, tw_rect area) {
    return tw_is_player(player, __func__) && clicked(sim, player, button, area, __func__);
}

bool tw_clicked(const tw_sim *sim, tw_control button, tw_rect area) {
    return clicked(sim, 0, button, area, __func__);
}

tw_vec2 tw_player_wheel(const tw_sim *sim, int player) {
    tw_sim_note_read(sim, TW_CHANNEL_WHEEL);
    return tw_is_player(player, __func__) ? sim->inputs[player].wheel : (tw_vec2){0};
}

tw_vec2 tw_wheel(const tw_sim *sim) {
    return tw_player_wheel(sim, 0);
}

const char *tw_player_typed(const tw_sim *sim, int player) {
    tw_sim_note_read(sim, TW_CHANNEL_TEXT);
    return tw_is_player(player, __func__) ? tw_buffer_text(&sim->typed[player]) : "";
}

const char *tw_typed(const tw_sim *sim) {
    return tw_player_typed(sim, 0);
}

bool tw_focused(const tw_sim *sim) {
    return input_of(sim, 0)->unfocused == 0;
}

bool tw_focus_lost(const tw_sim *sim) {
    return sim->inputs[0].focus_lost;
}

bool tw_close_requested(const tw_sim *sim) {
    return sim->inputs[0].close;
}

/* Reading what a player's machine has said of itself, and what they did to a text. */
#include <tickwell/internal/warnings.h>
#include <tickwell/screen.h>
#include <tickwell/typing.h>

#include <string.h>

#include "sim/private.h"

/* At rest if there is no such player. */
static const tw_player_input *read_input(const tw_sim *sim, int player, int channel, const char *caller) {
    static const tw_player_input at_rest = {0};
    tw_sim_note_read(sim, channel);
    return tw_is_player(player, caller) ? &tw_sim_input(sim)->players[player] : &at_rest;
}

bool tw_pointer_is_finger(const tw_sim *sim, int player) {
    return tw_bit_at(&read_input(sim, player, TW_CHANNEL_POINTER_KIND, __func__)->pointer_kinds,
                     TW_POINTER_IS_FINGER);
}

bool tw_sim_mouse_is_captured(const tw_sim *sim, int player) {
    return tw_bit_at(&read_input(sim, player, TW_CHANNEL_POINTER_KIND, __func__)->pointer_kinds,
                     TW_POINTER_IS_CAPTURED);
}

uint32_t tw_sim_player_language(const tw_sim *sim, int player) {
    return read_input(sim, player, TW_CHANNEL_LANGUAGE, __func__)->language;
}

tw_rect tw_player_safe_area(const tw_sim *sim, int player) {
    const tw_player_input *input = read_input(sim, player, TW_CHANNEL_AREA, __func__);
    const tw_vec2 canvas = sim->view.canvas;
    const tw_vec2 low = tw_pointer_place(input->area[0][0], input->area[0][1]);
    const tw_vec2 high = tw_vec2_add(canvas, tw_pointer_place(input->area[1][0], input->area[1][1]));
    /* A stranger can send one that is inside out. */
    return high.x > low.x && high.y > low.y ? (tw_rect){low.x, low.y, high.x - low.x, high.y - low.y}
                                            : (tw_rect){0, 0, canvas.x, canvas.y};
}

bool tw_edit_step_at(const tw_sim *sim, int player, int index, tw_edit_step *step) {
    tw_sim_note_read(sim, TW_CHANNEL_TEXT);
    tw_sim_note_read(sim, TW_CHANNEL_EDITS);
    if (!tw_is_player(player, __func__) || index < 0 ||
        (size_t)index >= sim->edit_steps[player].size / sizeof *step) {
        return false;
    }
    memcpy(step, sim->edit_steps[player].bytes + (size_t)index * sizeof *step, sizeof *step);
    return true;
}

void tw_copy_text(tw_sim *sim, int player, const char *text) {
    if (tw_is_player(player, __func__) && text != NULL) {
        tw_sim_add_effect(sim, (tw_effect){TW_EFFECT_COPY_TEXT, tw_role_of_player(player),
                                           .data = {(const uint8_t *)text, strlen(text)}});
    }
}

void tw_withhold_input(tw_sim *local, int player, tw_withheld what) {
    if (local->view.machine != NULL && (player == TW_ANY_PLAYER || tw_is_player(player, __func__))) {
        *(what == TW_WITHHOLD_ALL ? &local->view.withheld.all : &local->view.withheld.clicks) |=
            tw_role_of_player(player);
    }
}

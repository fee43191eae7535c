/* An interface may come from a save or a slot, and so hold any bytes. */
#include "tree.h"

static bool is_within(int64_t number, int32_t end) {
    return number >= 0 && number < end;
}

static bool is_near(float number) {
    return tw_abs(number) <= 1e7f;
}

bool tw_ui_is_sound(const tw_ui_workings *state) {
    const tw_ui_pointing *pointer = &state->pointer;
    const int32_t counts[] = {
        state->focus_ticks,   state->held_ticks, pointer->held_ticks, pointer->ticks_since_click,
        state->editing.ticks, state->count,      state->too_deep,     state->layers};
    const float numbers[] = {pointer->at.x, pointer->at.y,     pointer->pressed_at.x, pointer->pressed_at.y,
                             pointer->grab, pointer->speed,    pointer->end,          state->area.x,
                             state->area.y, state->area.width, state->area.height,    state->editing.shift};
    bool sound = state->mark == TW_UI_VERSION && is_within(state->depth, TW_UI_DEPTH) &&
                 is_within((int64_t)state->only_player - TW_ANY_PLAYER, TW_MAX_PLAYERS + 1) &&
                 is_within(state->layer, TW_UI_LAYERS) && is_within(state->player, TW_MAX_PLAYERS) &&
                 is_within(pointer->player, TW_MAX_PLAYERS) &&
                 is_within(state->editing.player, TW_MAX_PLAYERS) &&
                 is_within(state->edited.player, TW_MAX_PLAYERS);
    for (int i = 0; i < TW_COUNT(counts); i++) {
        sound = sound && is_within(counts[i], TW_UI_MANY + 1);
    }
    for (int i = 0; i < TW_COUNT(numbers); i++) {
        sound = sound && is_near(numbers[i]);
    }
    return sound;
}

void tw_ui_make_sound(tw_ui_workings *state) {
    if (!tw_ui_is_sound(state)) {
        *state =
            (tw_ui_workings){TW_UI_VERSION, .reveals_focus = true, .pointer.ticks_since_click = TW_UI_MANY};
    }
}

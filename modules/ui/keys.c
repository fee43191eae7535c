/* Works an interface by actions, whichever keys and pads they come from. */
#include <tickwell/bot.h>
#include <tickwell/internal/menu_workings.h>

#include "listing.h"
#include "turn.h"

static const float repeat_delay = 0.35f;
static const float repeat_interval = 0.08f;

enum { UP, DOWN, LEFT, RIGHT, A, B, START, BACK };
enum { DIRECTIONS = 1 << UP | 1 << DOWN | 1 << LEFT | 1 << RIGHT };

/* A bit for each of TW_MENU_ACTIONS. */
typedef struct Controls {
    unsigned pressed, held;
    int player;
} Controls;

static bool has(unsigned bits, int action) {
    return (bits >> action & 1) != 0;
}

/* Who `uses` it, or -1. A bot counts only in an interface that is its seat's own. */
static int who_uses(const tw_ui_turn *turn, const char *action,
                    bool (*uses)(const tw_sim *, int, const char *)) {
    if (!uses(turn->sim, turn->state->only_player, action)) {
        return -1;
    }
    int player = turn->last_player;
    while (player > turn->first_player &&
           (tw_is_bot(turn->sim, player) || !uses(turn->sim, player, action))) {
        player--;
    }
    return player;
}

static void note(Controls *controls, int action, int presser, int holder) {
    const bool is_first_hold = holder >= 0 && (controls->pressed | controls->held) == 0;
    controls->player = presser >= 0 && controls->pressed == 0 ? presser
                       : is_first_hold                        ? holder
                                                              : controls->player;
    controls->pressed |= (unsigned)(presser >= 0) << action;
    controls->held |= ((unsigned)(holder >= 0) << action) & DIRECTIONS;
}

/* A usual control means what it always did, and not also what it has been bound to. Nor does a click act as
 * what it is bound to. The usual controls of a whole machine come as one player's, so an interface for one
 * player goes without them. */
static Controls read_controls(const tw_ui_turn *turn) {
    static const char *const actions[TW_MENU_KEY_COUNT] = {TW_MENU_ACTIONS};
    const tw_sim *sim = turn->sim;
    Controls bound = {0};
    Controls usual = {0};
    for (int i = 0; i < TW_MENU_KEY_COUNT; i++) {
        const int presser = who_uses(turn, actions[i], tw_pressed);
        const bool is_click = presser >= 0 && tw_player_key(sim, presser, TW_MOUSE_LEFT).pressed;
        note(&bound, i, is_click ? -1 : presser, who_uses(turn, actions[i], tw_down));
        for (int player = 0; turn->state->only_player == TW_ANY_PLAYER && player < TW_MAX_PLAYERS; player++) {
            const tw_key_state key = tw_player_key(sim, player, (tw_control)(TW_FIRST_MENU_KEY + i));
            note(&usual, i, key.pressed ? player : -1, key.down ? player : -1);
        }
    }
    return (Controls){usual.pressed != 0 ? usual.pressed : bound.pressed,
                      usual.held != 0 ? usual.held : bound.held,
                      (bound.pressed | bound.held) != 0 ? bound.player : usual.player};
}

/* Adds repeats to the presses. What was held when the interface opened, as when pausing in flight, does not
 * repeat. A direction may share its control with a button, and must still only move. */
static unsigned pushes_of(const tw_ui_turn *turn, Controls controls) {
    int32_t *held_ticks = &turn->state->held_ticks;
    const bool is_fresh = (controls.pressed & DIRECTIONS) != 0;
    *held_ticks = is_fresh ? 1 : controls.held != 0 && *held_ticks > 1 ? *held_ticks : 0;
    const int32_t repeating = *held_ticks - tw_ticks_in(turn->sim, repeat_delay);
    const bool repeats = repeating > 0 && repeating % (tw_ticks_in(turn->sim, repeat_interval) + 1) == 0;
    return (controls.pressed & (is_fresh ? ~(1U << A | 1U << B) : ~0U)) | (repeats ? controls.held : 0);
}

bool tw_ui_keyboard_is_in_use(const tw_sim *sim, int player) {
    bool is_used = false;
    for (int key = TW_KEY_A; key <= TW_KEY_MENU; key++) {
        const tw_key_state state = tw_player_key(sim, player, (tw_control)key);
        is_used = is_used || state.down || state.pressed;
    }
    return is_used;
}

static void turn_tabs(tw_ui_turn *turn) {
    const tw_ui_tree *tree = &turn->tree;
    const tw_ui_node *tabs = tree->nodes;
    while (tabs < tree->end && (tabs->is.kind != TW_UI_TABS || tabs->layer != tree->layer)) {
        tabs++;
    }
    for (int step = -1; tabs < tree->end && step <= 1; step += 2) {
        const int player = who_uses(turn, step < 0 ? "left_shoulder" : "right_shoulder", tw_pressed);
        if (player >= 0) {
            tw_ui_look_as(turn, player);
            turn->state->asked.stepped = tabs->is.id;
            turn->state->asked.step = tabs->mirrored ? -step : step;
        }
    }
}

static void follow_tab_key(tw_ui_turn *turn, tw_ui_node *focus, int player) {
    const tw_sim *sim = turn->sim;
    const bool goes_back = tw_player_key(sim, player, TW_KEY_LEFT_SHIFT).down ||
                           tw_player_key(sim, player, TW_KEY_RIGHT_SHIFT).down;
    if (tw_player_key(sim, player, TW_KEY_TAB).pressed) {
        turn->state->player = player;
        turn->state->pointer.led_last = false;
        tw_ui_set_focus(turn, tw_ui_next_in_order(&turn->tree, focus, goes_back ? -1 : 1), true);
    }
}

static void use_other_buttons(tw_ui_turn *turn, tw_ui_node *focus) {
    tw_ui_workings *state = turn->state;
    const bool can_drag =
        state->carried != 0 || (focus->is.drags_as != 0 && !tw_ui_has(focus, TW_UI_DISABLED));
    const int dragger = can_drag ? who_uses(turn, "x", tw_pressed) : -1;
    if (dragger >= 0) {
        state->player = dragger;
        state->pointer.led_last = false;
        state->carried != 0 ? tw_ui_put_down(turn, focus) : tw_ui_pick_up(turn, focus);
        return;
    }
    /* A menu leaves Tab to its game. */
    for (int player = turn->first_player; focus->is.id >= TW_UI_FIRST_ID && player <= turn->last_player;
         player++) {
        follow_tab_key(turn, focus, player);
    }
    turn_tabs(turn);
}

static void browse(tw_ui_turn *turn, tw_ui_node *focus, unsigned pushed) {
    tw_ui_workings *state = turn->state;
    const int across = has(pushed, RIGHT) - has(pushed, LEFT);
    const int down = has(pushed, DOWN) - has(pushed, UP);
    if (has(pushed, B) || has(pushed, BACK)) {
        state->asked.back = state->carried == 0 ? turn->tree.layer + 1 : 0;
        if (state->carried != 0) {
            tw_ui_put_down(turn, NULL);
        }
    } else if (focus != NULL && (across != 0 || down != 0)) {
        tw_ui_look_as(turn, state->player);
        tw_ui_move(turn, focus, down != 0 ? TW_Y : TW_X, down != 0 ? down : across);
    } else if (focus != NULL && (has(pushed, A) || has(pushed, START))) {
        tw_ui_set_focus(turn, focus, true);
        tw_ui_choose(turn, focus);
    }
}

/* The keyboard writes, and must not also act as what it is bound to. A pad works the keys on screen. */
static void type(tw_ui_turn *turn, tw_ui_node *focus, unsigned pushed) {
    tw_ui_workings *state = turn->state;
    const int typist = tw_ui_typist(turn->sim, state, &state->editing);
    const int across = has(pushed, RIGHT) - has(pushed, LEFT);
    const bool has_keys = tw_ui_top(&turn->tree)->is.kind == TW_UI_KEYBOARD;
    if (tw_ui_keyboard_is_in_use(turn->sim, typist)) {
        const bool tabs = tw_player_key(turn->sim, typist, TW_KEY_TAB).pressed;
        if (tabs || tw_player_key(turn->sim, typist, TW_KEY_ESCAPE).pressed) {
            tw_ui_close_field(state);
        }
        if (tabs && focus != NULL && !has_keys) {
            follow_tab_key(turn, focus, typist);
        }
    } else if (has(pushed, START) || has(pushed, BACK)) {
        state->asked.submitted = has(pushed, START) ? state->editing.field : 0;
        tw_ui_close_field(state);
    } else if (has(pushed, B)) {
        state->asked.edit = TW_EDIT_BACKSPACE;
    } else if (has_keys) {
        browse(turn, focus, pushed);
    } else {
        state->editing.shows_keys = state->editing.shows_keys || has(pushed, A);
        state->asked.edit = across < 0 ? TW_EDIT_LEFT : across > 0 ? TW_EDIT_RIGHT : TW_EDIT_NONE;
    }
}

void tw_ui_read_keys(tw_ui_turn *turn) {
    tw_ui_workings *state = turn->state;
    const Controls controls = read_controls(turn);
    const unsigned pushed = pushes_of(turn, controls);
    tw_ui_node *focus = tw_ui_find(&turn->tree, state->focus);
    const int32_t grip = state->pointer.grip;
    const bool is_held = grip != TW_GRIP_NONE && grip != TW_GRIP_SPENT &&
                         (grip != TW_GRIP_PRESS || state->pointer.pressed != 0);
    if ((is_held && !has(pushed, BACK)) || state->editing.is_opening) {
        return;
    }
    if (pushed != 0) {
        state->player = controls.player;
        state->pointer.led_last = false;
        state->pointer.grip = state->pointer.grip != TW_GRIP_NONE ? TW_GRIP_SPENT : TW_GRIP_NONE;
    }
    if (state->editing.field != 0) {
        type(turn, focus, pushed);
    } else if (pushed != 0) {
        browse(turn, focus, pushed);
    } else if (focus != NULL) {
        use_other_buttons(turn, focus);
    }
}

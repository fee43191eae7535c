/* The row of a menu that rebinds an action, and tells what else that changed. */
#include <stdio.h>
#include <string.h>

#include <tickwell/game.h>
#include <tickwell/options.h>
#include <tickwell/touch.h>

#include "menu_parts.h"

static const float seconds_to_press = 5;
static const float double_click_seconds = 0.5f;
static const float notice_seconds = 5;

static bool on_pad(tw_control control) {
    return control >= TW_PAD_A;
}

/* The place of its first control on that kind of device, or else of its first gap. */
static int first_place(const tw_bindings *bindings, bool pad) {
    int gap = TW_MAX_BINDINGS - 1;
    for (int place = TW_MAX_BINDINGS - 1; place >= 0; place--) {
        gap = bindings->controls[place] == TW_CONTROL_NONE ? place : gap;
    }
    for (int place = 0; place < gap; place++) {
        if (on_pad(bindings->controls[place]) == pad) {
            return place;
        }
    }
    return gap;
}

static bool is_bound(const tw_sim *sim, int player, const char *action, tw_control control) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    bool bound = false;
    for (int place = 0; place < TW_MAX_BINDINGS; place++) {
        bound = bound || bindings.controls[place] == control;
    }
    return bound;
}

/* `action` of `player` takes `control`, and gives up `freed`. */
typedef struct Swap {
    tw_sim *sim;
    int player;
    const char *action;
    tw_control control, freed;
    const char *told;
} Swap;

static void take_from(Swap *swap, int player, const char *action) {
    if ((player == swap->player && strcmp(action, swap->action) == 0) || swap->control == swap->freed ||
        !is_bound(swap->sim, player, action, swap->control)) {
        return;
    }
    tw_bindings bindings = tw_action_bindings(swap->sim, player, action);
    for (int place = 0; place < TW_MAX_BINDINGS; place++) {
        bindings.controls[place] =
            bindings.controls[place] == swap->control ? swap->freed : bindings.controls[place];
    }
    tw_set_action_bindings(swap->sim, player, action, &bindings);

    const tw_sim *sim = swap->sim;
    const char *name = tw_action_phrase(sim, action);
    const char *whose = player == swap->player
                            ? TW_PHRASE(sim, "\"{action}\"", TW_PHRASE_ARG("action", name))
                            : TW_PHRASE(sim, "Player {number}'s \"{action}\"",
                                        TW_NUMBER_ARG("number", player + 1), TW_PHRASE_ARG("action", name));
    const char *line =
        swap->freed != TW_CONTROL_NONE
            ? TW_PHRASE(sim, "Swapped: {action} is now on {control}", TW_PHRASE_ARG("action", whose),
                        TW_PHRASE_ARG("control", tw_control_phrase(sim, swap->freed)))
            : TW_PHRASE(sim, "{action} no longer has {control}", TW_PHRASE_ARG("action", whose),
                        TW_PHRASE_ARG("control", tw_control_phrase(sim, swap->control)));
    swap->told = swap->told == NULL
                     ? line
                     : TW_PHRASE(sim, "{a}\n{b}", TW_PHRASE_ARG("a", swap->told), TW_PHRASE_ARG("b", line));
}

/* Each player has a pad of their own, but all share the keyboard. */
static bool shares(int player, int other, tw_control control) {
    return other == player || !on_pad(control);
}

/* What opens the pause menu would open it at every press of the action. */
static bool is_for_pausing(const tw_sim *sim, int player, const char *action, tw_control control) {
    bool pauses = control == TW_KEY_ESCAPE || control == TW_PAD_BACK;
    for (int other = 0; other < tw_game_of(sim)->players; other++) {
        pauses = pauses || (shares(player, other, control) &&
                            ((strcmp(action, "start") != 0 && is_bound(sim, other, "start", control)) ||
                             (strcmp(action, "back") != 0 && is_bound(sim, other, "back", control))));
    }
    return pauses;
}

enum { DIRECTIONS = 4 };
static const char *const standard[] = {"up", "down", "left", "right",         "a",
                                       "b",  "x",    "y",    "left_shoulder", "right_shoulder"};

static void take_from_others(Swap *swap) {
    const tw_sim *sim = swap->sim;
    tw_action_table declared = tw_game_of(sim)->actions;
    for (int other = 0; other < tw_game_of(sim)->players; other++) {
        bool rival = other != swap->player && shares(swap->player, other, swap->control);
        for (int i = 0; rival && i < TW_COUNT(standard) + declared.count; i++) {
            const char *action =
                i < TW_COUNT(standard) ? standard[i] : declared.rows[i - TW_COUNT(standard)].name;
            take_from(swap, other, action);
        }
    }
}

/* Whoever had the control gets the freed one, so that no press does two things. The standard buttons swap
 * only with each other and the directions: a game's own actions share their controls on purpose. */
static tw_kept rebind(tw_sim *sim, int player, const char *action, tw_control control) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    int place = first_place(&bindings, on_pad(control));
    tw_control freed = bindings.controls[place];
    tw_action_table declared = tw_game_of(sim)->actions;
    Swap swap = {sim, player, action, control, freed};
    take_from_others(&swap);
    bool was_own = false;
    for (int i = 0; i < declared.count; i++) {
        was_own = was_own || is_bound(sim, player, declared.rows[i].name, control);
        take_from(&swap, player, declared.rows[i].name);
    }
    bool is_standard = false;
    for (int i = 0; i < TW_COUNT(standard); i++) {
        is_standard = is_standard || strcmp(action, standard[i]) == 0;
    }
    /* A direction that shares a control with one of the game's own actions is there for the menus. */
    int rivals = was_own ? 0 : DIRECTIONS;
    for (int i = 0; i < (is_standard ? TW_COUNT(standard) : rivals); i++) {
        take_from(&swap, player, standard[i]);
    }
    for (int other = 0; other < TW_MAX_BINDINGS; other++) {
        bindings.controls[other] = bindings.controls[other] == control ? freed : bindings.controls[other];
    }
    bindings.controls[place] = control;
    tw_set_action_bindings(sim, player, action, &bindings);
    return tw_keep_text(sim, swap.told);
}

const char *tw_bindings_phrase(const tw_sim *sim, int player, const char *action) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    const char *names[2];
    for (int pad = 0; pad < 2; pad++) {
        tw_control control = bindings.controls[first_place(&bindings, pad)];
        bool bound = control != TW_CONTROL_NONE && on_pad(control) == pad;
        names[pad] = bound ? tw_control_phrase(sim, control) : "-";
    }
    return TW_PHRASE(sim, "{key} / {pad}", TW_PHRASE_ARG("key", names[0]), TW_PHRASE_ARG("pad", names[1]));
}

void tw_describe_bindings(const tw_sim *sim, int player, const char *action, char *text, size_t capacity) {
    snprintf(text, capacity, "%s",
             tw_translate(sim, tw_language_at(sim, 0), tw_bindings_phrase(sim, player, action)));
}

static void wait_for_press(tw_sim *sim, tw_menu *menu) {
    menu->internal.binding_ticks = 1;
    tw_capture_control(sim, true);
}

/* Returns whether the action has the control now. With none, the player has given up. */
static bool take_press(tw_sim *sim, tw_menu *menu, int player, const char *action, tw_control control) {
    const bool taken = control != TW_CONTROL_NONE && !is_for_pausing(sim, player, action, control);
    const char *refusal = control == TW_CONTROL_NONE
                              ? TW_TRANSLATABLE("Not changed: nothing was pressed")
                              : TW_PHRASE(sim, "Not changed: {control} is kept for the menus",
                                          TW_PHRASE_ARG("control", tw_control_phrase(sim, control)));
    menu->internal.binding_ticks = 0;
    tw_capture_control(sim, false);
    menu->internal.notice = taken ? rebind(sim, player, action, control) : tw_keep_text(sim, refusal);
    menu->internal.notice_ticks = tw_ticks_in(sim, notice_seconds);
    return taken;
}

bool tw_menu_binding(tw_sim *sim, tw_menu *menu, const char *label, int player, const char *action) {
    tw_menu_workings *own = &menu->internal;
    const tw_ui_workings *state = &own->ui.internal;
    const bool focused = tw_menu_next_has_focus(menu);
    const bool waiting = focused && own->binding_ticks > 0;
    const tw_control control = tw_captured_control(sim);
    /* It is a finger's only way out, and bound to an action it would set that off at every touch. */
    const bool is_tap = control == TW_MOUSE_LEFT && tw_pointer_is_finger(sim, state->pointer.player);
    const bool is_second_click = waiting && control == TW_MOUSE_LEFT && state->pointer.led_last &&
                                 own->binding_ticks <= tw_ticks_in(sim, double_click_seconds);
    bool changed = false;
    if (is_second_click || state->asked.chosen == (tw_id)own->count + 1) {
        wait_for_press(sim, menu);
    } else if (waiting &&
               (control != TW_CONTROL_NONE || own->binding_ticks >= tw_ticks_in(sim, seconds_to_press))) {
        changed = take_press(sim, menu, player, action, is_tap ? TW_CONTROL_NONE : control);
    } else if (waiting) {
        own->binding_ticks++;
    }
    own->was_bound = own->was_bound || focused;
    tw_menu_item(menu, label,
                 focused && own->binding_ticks > 0 ? TW_TRANSLATABLE("Press a key or button")
                                                   : tw_bindings_phrase(sim, player, action));
    return changed;
}

/* The rows of a menu that change options and bindings. */
#include <stdio.h>
#include <string.h>

#include <tickwell/game.h>
#include <tickwell/options.h>

#include "kit/menu_parts.h"

static const float seconds_to_press = 5;

static bool list_option(tw_sim *sim, tw_menu *menu, const char *label, const tw_option *row) {
    char choice[TW_MAX_OPTION_TEXT];
    int32_t index = 0;
    while (tw_menu_choice(row->choices, index, choice, sizeof choice) &&
           strcmp(choice, tw_option_text(sim, row->name)) != 0) {
        index++;
    }
    return tw_menu_list(menu, label, &index, row->choices) &&
           tw_menu_choice(row->choices, index, choice, sizeof choice) &&
           tw_set_option_text(sim, row->name, choice);
}

/* An option drops the blanks at its end and refuses half a number, so those are taken from the row, which
 * shows the end of what is typed. */
static bool text_option(tw_sim *sim, tw_menu *menu, const char *label, const tw_option *row) {
    const char *kept = tw_option_text(sim, row->name);
    const char *pending = "";
    int place = menu->focus - menu->internal.first_shown;
    if (tw_menu_next_has_focus(menu) && menu->internal.mode == TW_MENU_TYPING && place >= 0 &&
        place < menu->internal.shown) {
        pending = menu->internal.rows[place].value;
        kept = row->kind == TW_OPTION_TEXT ? kept : "";
        while (row->kind == TW_OPTION_TEXT && pending[strspn(pending, " ")] != '\0') {
            pending++;
        }
    }
    char text[TW_MAX_OPTION_TEXT];
    snprintf(text, sizeof text, "%s%s", kept, pending);
    size_t capacity = row->kind == TW_OPTION_TEXT ? sizeof text : sizeof menu->internal.rows[0].value;
    return tw_menu_text(sim, menu, label, text, capacity) && tw_set_option_text(sim, row->name, text);
}

bool tw_menu_option(tw_sim *sim, tw_menu *menu, const char *label, const char *option) {
    const tw_option *row = tw_find_option(sim, option);
    if (row == NULL) {
        return false;
    }
    if (row->kind == TW_OPTION_BOOL) {
        bool flag = tw_option_bool(sim, option);
        return tw_menu_toggle(menu, label, &flag) && tw_set_option_bool(sim, option, flag);
    }
    if (row->choices != NULL) {
        return list_option(sim, menu, label, row);
    }
    if (row->kind != TW_OPTION_TEXT && row->low < row->high) {
        float number = tw_option_float(sim, option);
        float step = row->kind == TW_OPTION_INT ? 1 : 0;
        return tw_menu_slider(menu, label, &number, row->low, row->high, step) &&
               tw_set_option_float(sim, option, number);
    }
    return text_option(sim, menu, label, row);
}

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

static void replace(tw_sim *sim, int player, const char *action, tw_control old, tw_control fresh) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    for (int place = 0; place < TW_MAX_BINDINGS; place++) {
        bindings.controls[place] = bindings.controls[place] == old ? fresh : bindings.controls[place];
    }
    tw_set_action_bindings(sim, player, action, &bindings);
}

static bool is_bound(const tw_sim *sim, int player, const char *action, tw_control control) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    bool bound = false;
    for (int place = 0; place < TW_MAX_BINDINGS; place++) {
        bound = bound || bindings.controls[place] == control;
    }
    return bound;
}

/* Each player has a pad of their own, but all share the keyboard. */
static bool shares(int player, int other, tw_control control) {
    return other == player || !on_pad(control);
}

/* What opens the pause menu would open it at every press of the action. */
static bool cancels(const tw_sim *sim, int player, const char *action, tw_control control) {
    bool pauses = control == TW_CONTROL_NONE || control == TW_KEY_ESCAPE || control == TW_PAD_BACK;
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

static void take_from_others(tw_sim *sim, int player, tw_control control, tw_control freed) {
    tw_action_table declared = tw_game_of(sim)->actions;
    for (int other = 0; other < tw_game_of(sim)->players; other++) {
        bool rival = other != player && shares(player, other, control);
        for (int i = 0; rival && i < TW_COUNT(standard) + declared.count; i++) {
            const char *action =
                i < TW_COUNT(standard) ? standard[i] : declared.rows[i - TW_COUNT(standard)].name;
            replace(sim, other, action, control, freed);
        }
    }
}

/* Whoever had the control gets the freed one, so that no press does two things. The standard buttons swap
 * only with each other and the directions: a game's own actions share their controls on purpose. */
static void rebind(tw_sim *sim, int player, const char *action, tw_control control) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    int place = first_place(&bindings, on_pad(control));
    tw_control freed = bindings.controls[place];
    tw_action_table declared = tw_game_of(sim)->actions;
    take_from_others(sim, player, control, freed);
    bool was_own = false;
    for (int i = 0; i < declared.count; i++) {
        was_own = was_own || is_bound(sim, player, declared.rows[i].name, control);
        replace(sim, player, declared.rows[i].name, control, freed);
    }
    bool is_standard = false;
    for (int i = 0; i < TW_COUNT(standard); i++) {
        is_standard = is_standard || strcmp(action, standard[i]) == 0;
    }
    /* A direction that shares a control with one of the game's own actions is there for the menus. */
    int rivals = was_own ? 0 : DIRECTIONS;
    for (int i = 0; i < (is_standard ? TW_COUNT(standard) : rivals); i++) {
        replace(sim, player, standard[i], control, freed);
    }
    for (int other = 0; other < TW_MAX_BINDINGS; other++) {
        bindings.controls[other] = bindings.controls[other] == control ? freed : bindings.controls[other];
    }
    bindings.controls[place] = control;
    tw_set_action_bindings(sim, player, action, &bindings);
}

void tw_describe_bindings(const tw_sim *sim, int player, const char *action, char *text, size_t capacity) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    char names[2][24];
    for (int pad = 0; pad < 2; pad++) {
        tw_control control = bindings.controls[first_place(&bindings, pad)];
        bool bound = control != TW_CONTROL_NONE && on_pad(control) == pad;
        snprintf(names[pad], sizeof names[pad], "%s", bound ? tw_control_name(control) : "-");
        tw_menu_prettify(names[pad]);
    }
    snprintf(text, capacity, "%s / %s", names[0], names[1]);
}

bool tw_menu_binding(tw_sim *sim, tw_menu *menu, const char *label, int player, const char *action) {
    bool focused = tw_menu_next_has_focus(menu);
    tw_control control = tw_captured_control(sim);
    bool changed = false;
    if (focused && menu->internal.mode == TW_MENU_BROWSING && menu->internal.chosen) {
        tw_menu_set_mode(menu, TW_MENU_BINDING);
        tw_capture_control(sim, true);
    } else if (focused && menu->internal.mode == TW_MENU_BINDING &&
               (control != TW_CONTROL_NONE ||
                menu->internal.mode_ticks >= tw_ticks_in(sim, seconds_to_press))) {
        tw_menu_set_mode(menu, TW_MENU_BROWSING);
        tw_capture_control(sim, false);
        changed = !cancels(sim, player, action, control);
    }
    if (changed) {
        rebind(sim, player, action, control);
    }
    char text[64] = "Press a key or button";
    if (!focused || menu->internal.mode != TW_MENU_BINDING) {
        tw_describe_bindings(sim, player, action, text, sizeof text);
    }
    tw_menu_add(menu, TW_ROW_VALUE, label, text, 0);
    return changed;
}

/* The row of a menu that rebinds an action, and tells what else that changed. */
#include <stdio.h>
#include <string.h>

#include <tickwell/game.h>
#include <tickwell/options.h>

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

typedef struct Name {
    char text[64];
} Name;

static Name pretty(const char *text) {
    Name name;
    tw_menu_copy(name.text, sizeof name.text, text, strlen(text));
    tw_menu_prettify(name.text);
    return name;
}

/* `action` of `player` takes `control`, and gives up `freed`. */
typedef struct Swap {
    tw_sim *sim;
    int player;
    const char *action;
    tw_control control, freed;
    char told[512];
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

    char whose[32] = "";
    if (player != swap->player) {
        snprintf(whose, sizeof whose, "Player %d's ", player + 1);
    }
    const bool gets_one = swap->freed != TW_CONTROL_NONE;
    const size_t length = strlen(swap->told);
    snprintf(swap->told + length, sizeof swap->told - length, "%s%s%s\"%s\" %s %s", length > 0 ? "\n" : "",
             gets_one ? "Swapped: " : "", whose, pretty(action).text,
             gets_one ? "is now on" : "no longer has",
             pretty(tw_control_name(gets_one ? swap->freed : swap->control)).text);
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

void tw_describe_bindings(const tw_sim *sim, int player, const char *action, char *text, size_t capacity) {
    tw_bindings bindings = tw_action_bindings(sim, player, action);
    Name names[2];
    for (int pad = 0; pad < 2; pad++) {
        tw_control control = bindings.controls[first_place(&bindings, pad)];
        bool bound = control != TW_CONTROL_NONE && on_pad(control) == pad;
        names[pad] = pretty(bound ? tw_control_name(control) : "-");
    }
    snprintf(text, capacity, "%s / %s", names[0].text, names[1].text);
}

static void wait_for_press(tw_sim *sim, tw_menu *menu) {
    tw_menu_set_mode(menu, TW_MENU_BINDING);
    tw_capture_control(sim, true);
}

/* Returns whether the action has the control now. With none, the time has run out. */
static bool take_press(tw_sim *sim, tw_menu *menu, int player, const char *action, tw_control control) {
    const bool taken = control != TW_CONTROL_NONE && !is_for_pausing(sim, player, action, control);
    char refusal[128] = "Not changed: nothing was pressed";
    if (control != TW_CONTROL_NONE) {
        snprintf(refusal, sizeof refusal, "Not changed: %s is kept for the menus",
                 pretty(tw_control_name(control)).text);
    }
    tw_menu_set_mode(menu, TW_MENU_BROWSING);
    tw_capture_control(sim, false);
    menu->internal.notice = taken ? rebind(sim, player, action, control) : tw_keep_text(sim, refusal);
    menu->internal.notice_ticks = tw_ticks_in(sim, notice_seconds);
    return taken;
}

bool tw_menu_binding(tw_sim *sim, tw_menu *menu, const char *label, int player, const char *action) {
    const bool focused = tw_menu_next_has_focus(menu);
    const bool waiting = focused && menu->internal.mode == TW_MENU_BINDING;
    const tw_control control = tw_captured_control(sim);
    const bool is_second_click = waiting && control == TW_MOUSE_LEFT && menu->internal.was_clicked &&
                                 menu->internal.mode_ticks <= tw_ticks_in(sim, double_click_seconds);
    bool changed = false;
    if (is_second_click || (focused && menu->internal.mode == TW_MENU_BROWSING && menu->internal.chosen)) {
        wait_for_press(sim, menu);
    } else if (waiting && (control != TW_CONTROL_NONE ||
                           menu->internal.mode_ticks >= tw_ticks_in(sim, seconds_to_press))) {
        changed = take_press(sim, menu, player, action, control);
    }
    char text[2 * sizeof(Name) + 4] = "Press a key or button";
    if (!focused || menu->internal.mode != TW_MENU_BINDING) {
        tw_describe_bindings(sim, player, action, text, sizeof text);
    }
    tw_menu_add(menu, TW_ROW_VALUE, label, text, 0);
    return changed;
}

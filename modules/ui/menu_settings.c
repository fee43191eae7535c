/* The rows of a menu that change options. */
#include <stdio.h>
#include <string.h>

#include <tickwell/options.h>

#include "menu_parts.h"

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

/* An option drops the blanks at its end and refuses half a number, so what is being typed is kept apart. */
static bool text_option(tw_sim *sim, tw_menu *menu, const char *label, const tw_option *row) {
    const tw_ui_workings *state = &menu->internal.ui.internal;
    const tw_id id = (tw_id)menu->internal.count + 1;
    const bool was_open = state->edited.field == id && !state->edited.is_opening;
    const bool is_open = state->editing.field == id;
    char text[TW_MAX_OPTION_TEXT];
    snprintf(text, sizeof text, "%s",
             was_open ? tw_kept_text(sim, menu->internal.typed) : tw_option_text(sim, row->name));
    const bool changed = tw_menu_field(sim, menu, label, text, sizeof text,
                                       row->kind == TW_OPTION_TEXT ? TW_KEYBOARD_TEXT : TW_KEYBOARD_NUMBER);
    menu->internal.typed = is_open ? tw_keep_text(sim, text) : menu->internal.typed;
    return changed && tw_set_option_text(sim, row->name, text);
}

bool tw_menu_option(tw_sim *sim, tw_menu *menu, const char *label, const char *option) {
    const tw_option *row = tw_find_option(sim, option);
    if (row == NULL) {
        return false;
    }
    if (strcmp(option, "language") == 0 && row->choices == NULL) {
        return tw_menu_language(menu, label);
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

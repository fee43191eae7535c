#include <stdio.h>
#include <string.h>

#include <tickwell/input.h>
#include <tickwell/internal/warnings.h>

#include "menu_parts.h"

/* The calls that list rows take no simulation, and state can't hold its address. */
static _Thread_local tw_sim *listing;

void tw_menu_copy(char *target, size_t capacity, const char *text, size_t length) {
    if (length >= capacity) {
        for (length = capacity - 1; length > 0 && tw_continues_character(text[length]); length--) {
        }
    }
    memcpy(target, text, length);
    memset(target + length, 0, capacity - length);
}

/* Without the blanks around it, as an option holds it. `start` is NULL if there are not that many. */
typedef struct Choice {
    const char *start;
    size_t length;
} Choice;

static Choice find_choice(const char *choices, int index) {
    for (; index > 0 && choices != NULL; index--) {
        choices = strchr(choices, '|');
        choices = choices != NULL ? choices + 1 : NULL;
    }
    if (choices == NULL) {
        return (Choice){0};
    }
    Choice choice = {choices + strspn(choices, " ")};
    choice.length = strcspn(choice.start, "|");
    while (choice.length > 0 && choice.start[choice.length - 1] == ' ') {
        choice.length--;
    }
    return choice;
}

bool tw_menu_choice(const char *choices, int index, char *target, size_t capacity) {
    const Choice choice = find_choice(choices, index);
    tw_menu_copy(target, capacity, choice.start != NULL ? choice.start : "", choice.length);
    return choice.start != NULL;
}

void tw_menu_prettify(char *name) {
    for (char *letter = name; *letter != '\0'; letter++) {
        bool alone = letter > name && letter[-1] == ' ' && letter[1] == '\0';
        if (*letter == '_') {
            *letter = ' ';
        } else if ((letter == name || alone) && *letter >= 'a' && *letter <= 'z') {
            *letter = (char)(*letter - 'a' + 'A');
        }
    }
}

bool tw_menu_next_has_focus(const tw_menu *menu) {
    return menu->internal.count == menu->focus;
}

void tw_menu_start_rows(tw_sim *sim, tw_menu *menu) {
    listing = sim;
    menu->internal.count = 0;
}

tw_menu_row *tw_menu_add(tw_menu *menu, tw_row_kind kind, const char *label, const char *value, float fill) {
    if (menu->internal.count >= TW_MAX_MENU_ROWS) {
        TW_WARN_ONCE("a menu has %d rows, so \"%s\" and those after it are left out; is tw_menu_begin called "
                     "every tick?",
                     TW_MAX_MENU_ROWS, label);
        return NULL;
    }
    uint8_t *inert = &menu->internal.inert[menu->internal.count / 8];
    const int bit = menu->internal.count % 8;
    *inert = (uint8_t)((bit > 0 ? *inert : 0) | (kind == TW_ROW_LABEL) << bit);
    int place = menu->internal.count++ - menu->internal.first_shown;
    if (place < 0 || place >= menu->internal.shown) {
        return NULL;
    }
    tw_menu_row *row = &menu->internal.rows[place];
    row->label = tw_keep_text(listing, label);
    row->value = tw_keep_text(listing, value);
    row->fill = fill;
    row->kind = (int32_t)kind;
    return row;
}

static bool browsed(const tw_menu *menu) {
    return tw_menu_next_has_focus(menu) && menu->internal.mode == TW_MENU_BROWSING;
}

void tw_menu_label(tw_menu *menu, const char *label) {
    tw_menu_add(menu, TW_ROW_LABEL, label, "", 0);
}

bool tw_menu_button(tw_menu *menu, const char *label) {
    bool chosen = browsed(menu) && menu->internal.chosen;
    tw_menu_add(menu, TW_ROW_BUTTON, label, "", 0);
    return chosen;
}

bool tw_menu_item(tw_menu *menu, const char *label, const char *detail) {
    bool chosen = browsed(menu) && menu->internal.chosen;
    tw_menu_add(menu, TW_ROW_VALUE, label, detail, 0);
    return chosen;
}

bool tw_menu_toggle(tw_menu *menu, const char *label, bool *value) {
    bool changed = browsed(menu) && (menu->internal.chosen || menu->internal.step != 0);
    *value = *value != changed;
    tw_menu_add(menu, TW_ROW_TOGGLE, label, "", *value);
    return changed;
}

bool tw_menu_slider(tw_menu *menu, const char *label, float *value, float low, float high, float step) {
    TW_ASSERT(low < high, "low must be below high");
    float before = *value;
    float range = high > low ? high - low : 1;
    step = step > 0 ? step : range / 10;
    if (browsed(menu) && (menu->internal.dragging || menu->internal.step != 0)) {
        float steps = menu->internal.dragging ? menu->internal.drag * range / step
                                              : (before - low) / step + (float)menu->internal.step;
        *value = tw_clamp(low + tw_round(steps) * step, low, high);
    }
    float fill = tw_clamp((*value - low) / range, 0, 1);
    bool whole = step == tw_floor(step) && low == tw_floor(low);
    char text[16];
    snprintf(text, sizeof text, "%d%s", (int)tw_to_int(tw_round(whole ? *value : fill * 100)),
             whole ? "" : "%");
    tw_menu_add(menu, TW_ROW_SLIDER, label, text, fill);
    return *value != before;
}

bool tw_menu_list(tw_menu *menu, const char *label, int32_t *index, const char *choices) {
    int32_t count = 1;
    for (const char *at = choices; at != NULL && *at != '\0'; at++) {
        count += *at == '|';
    }
    int32_t before = *index;
    int32_t step =
        browsed(menu) ? menu->internal.step + (menu->internal.step == 0 && menu->internal.chosen) : 0;
    *index = ((before + step) % count + count) % count;
    tw_menu_row *row = tw_menu_add(menu, TW_ROW_LIST, label, "", 0);
    if (row != NULL) {
        const Choice choice = find_choice(choices, *index);
        row->value = tw_keep(listing, choice.start, choice.length);
    }
    return *index != before;
}

static bool edit(const tw_sim *sim, const tw_menu *menu, char *text, size_t capacity) {
    size_t length = strlen(text);
    bool erased = menu->internal.step < 0 && length > 0;
    for (bool erasing = erased; erasing; text[length] = '\0') {
        erasing = tw_continues_character(text[--length]) && length > 0;
    }
    char picked[2] = "";
    if (menu->internal.chosen &&
        (menu->internal.key < TW_OSK_LETTERS || menu->internal.key == TW_OSK_SPACE)) {
        picked[0] =
            (char)(menu->internal.key == TW_OSK_SPACE ? ' ' : tw_menu_key_letter(menu, menu->internal.key));
    }
    const char *added = picked[0] != '\0' ? picked : tw_typed(sim);
    tw_menu_copy(text + length, capacity - length, added, strlen(added));
    return erased || text[length] != '\0';
}

bool tw_menu_is_typing(const tw_menu *menu) {
    return menu->internal.mode == TW_MENU_TYPING;
}

void tw_menu_start_typing(tw_menu *menu) {
    tw_menu_set_mode(menu, TW_MENU_TYPING);
    menu->internal.key = TW_OSK_COLUMNS;
    menu->internal.capitals = true;
}

void tw_menu_note(tw_menu *menu, const char *text) {
    menu->internal.notice = tw_keep_text(listing, text);
    menu->internal.notice_ticks = 1;
}

bool tw_menu_text(tw_sim *sim, tw_menu *menu, const char *label, char *text, size_t capacity) {
    bool changed = false;
    if (browsed(menu) && menu->internal.chosen) {
        tw_menu_start_typing(menu);
    } else if (tw_menu_next_has_focus(menu) && menu->internal.mode == TW_MENU_TYPING) {
        changed = edit(sim, menu, text, capacity);
    }
    tw_menu_add(menu, TW_ROW_VALUE, label, text, 0);
    return changed;
}

/* A menu is a panel of the interface kit, with a scrolling column of flat rows whose ids are their numbers.
 */
#include <stdio.h>

#include <tickwell/internal/warnings.h>
#include <tickwell/screen.h>

#include "menu_parts.h"
#include "paint.h"

_Static_assert(sizeof(tw_menu) == 1164, "games have saved structs that hold one");

enum { MOST_SHOWN = 12 };

/* The calls that list rows take no simulation, and state can't hold its address. */
static _Thread_local tw_sim *listing;

static tw_menu_style_desc or_default(const tw_menu_style_desc *style) {
    return style != NULL ? *style : TW_MENU_STYLE();
}

static tw_theme_desc theme_of(const tw_sim *sim, tw_menu_style_desc style) {
    TW_EXPECT_MADE_BY(&style, TW_MENU_STYLE);
    return tw_ui_blank(sim, &TW_THEME(style.font, style.text_size, style.radius, .text = style.text,
                                      .accent = style.accent, .focused_text = style.focused_text,
                                      .panel = style.panel, .border = style.border, .skins.panel = style.skin,
                                      .move_sound = style.move_sound, .choose_sound = style.choose_sound))
        .theme;
}

/* A save or a slot may hold anything. */
static void make_sound(tw_menu_workings *own) {
    if (!tw_ui_is_sound(&own->ui.internal)) {
        *own = (tw_menu_workings){0};
        tw_ui_make_sound(&own->ui.internal);
    }
    own->count = tw_clamp_int(own->count, 0, TW_MAX_MENU_ROWS);
}

/* The game may have set `focus`. */
static void follow_game(tw_menu *menu) {
    tw_menu_workings *own = &menu->internal;
    tw_ui_workings *state = &own->ui.internal;
    make_sound(own);
    const tw_id focus =
        (tw_id)tw_clamp_int(menu->focus, 0, (own->count > 0 ? own->count : TW_MAX_MENU_ROWS) - 1) + 1;
    if (state->editing.field == 0 && state->focus != focus) {
        state->focus = focus;
        state->reveals_focus = true;
    }
}

static void list_frame(tw_ui ui, const tw_menu_style_desc *style, const tw_theme_desc *theme,
                       const char *title) {
    const float size = theme->text_size;
    const float title_height = title != NULL && title[0] != '\0' ? tw_round(1.8f * size) : 0;
    const float pitch = tw_max(tw_round(1.4f * size), 1);
    const float fitting = tw_floor((tw_canvas_size(ui.sim).y - title_height - 2 * theme->padding) / pitch);
    const float shown = tw_clamp(fitting, 1, (float)tw_clamp_int(style->rows, 1, MOST_SHOWN));
    tw_ui_panel(ui, &TW_WIDGET(.width = style->width != TW_AUTO ? style->width : 20 * size,
                               .offset = style->position, .gap = 0));
    if (title_height > 0) {
        tw_ui_widget heading =
            tw_ui_describe(ui, TW_UI_LABEL, title, &TW_WIDGET(.height = size, .justify = TW_PLACE_CENTER));
        heading.is.flags |= TW_UI_HEADING | TW_UI_ONE_LINE;
        tw_ui_add(ui, &heading);
        tw_ui_space(ui, &TW_WIDGET(.height = title_height - size));
    }
    tw_ui_scroll(ui, &TW_WIDGET(.max_height = shown * pitch, .gap = 0));
}

void tw_menu_begin(tw_sim *sim, tw_menu *menu, const tw_menu_style_desc *style, const char *title) {
    const tw_menu_style_desc look = or_default(style);
    const tw_theme_desc theme = theme_of(sim, look);
    tw_menu_workings *own = &menu->internal;
    const tw_ui_workings *state = &own->ui.internal;
    follow_game(menu);
    const tw_ui ui = tw_ui_begin(sim, &own->ui, &TW_UI(&theme, .frozen = own->binding_ticks > 0));
    const tw_id row = state->editing.field != 0 ? state->editing.field : own->count > 0 ? state->focus : 0;
    if (row > 0 && row <= TW_MAX_MENU_ROWS) {
        menu->focus = (int32_t)row - 1;
    }
    own->notice_ticks = state->asked.chosen != 0 ? 0 : tw_max_int(own->notice_ticks, 1) - 1;
    own->binding_ticks = own->binding_ticks > 0 && own->was_bound ? own->binding_ticks : 0;
    own->was_bound = false;
    own->count = 0;
    own->pitch = tw_max(tw_round(1.4f * theme.text_size), 1);
    listing = sim;
    list_frame(ui, &look, &theme, title);
}

bool tw_menu_back(const tw_menu *menu) {
    return tw_ui_is_sound(&menu->internal.ui.internal) && menu->internal.ui.internal.asked.back != 0;
}

bool tw_menu_next_has_focus(const tw_menu *menu) {
    return menu->internal.count == menu->focus;
}

typedef struct Row {
    tw_ui ui;
    tw_widget_desc desc;
} Row;

static Row next_row(tw_menu *menu) {
    make_sound(&menu->internal);
    Row row = {{listing, &menu->internal.ui},
               TW_WIDGET(.height = menu->internal.pitch, .justify = TW_PLACE_CENTER, .flat = true)};
    if (menu->internal.count < TW_MAX_MENU_ROWS) {
        tw_ui_number_next(row.ui, (tw_id)++menu->internal.count);
    } else {
        TW_WARN_ONCE("a menu has %d rows, so the rest are left out; is tw_menu_begin called every tick?",
                     TW_MAX_MENU_ROWS);
        row.desc.disabled = true;
        row.desc.height = 0;
    }
    return row;
}

void tw_menu_label(tw_menu *menu, const char *label) {
    Row row = next_row(menu);
    row.desc.disabled = true;
    tw_ui_label(row.ui, label, &row.desc);
}

bool tw_menu_button(tw_menu *menu, const char *label) {
    const Row row = next_row(menu);
    return tw_ui_button(row.ui, label, &row.desc);
}

bool tw_menu_item(tw_menu *menu, const char *label, const char *detail) {
    Row row = next_row(menu);
    row.desc.detail = detail;
    row.desc.justify = TW_PLACE_START;
    return tw_ui_button(row.ui, label, &row.desc);
}

bool tw_menu_toggle(tw_menu *menu, const char *label, bool *value) {
    const Row row = next_row(menu);
    return tw_ui_toggle(row.ui, label, value, &row.desc);
}

bool tw_menu_slider(tw_menu *menu, const char *label, float *value, float low, float high, float step) {
    const Row row = next_row(menu);
    return tw_ui_slider(row.ui, label, value, low, high, step, &row.desc);
}

bool tw_menu_list(tw_menu *menu, const char *label, int32_t *index, const char *choices) {
    const Row row = next_row(menu);
    return tw_ui_list(row.ui, label, index, choices, &row.desc);
}

bool tw_menu_language(tw_menu *menu, const char *label) {
    if (tw_language_at(listing, 1) == NULL) {
        return false;
    }
    const Row row = next_row(menu);
    return tw_ui_language(row.ui, label, &row.desc);
}

bool tw_menu_field(tw_sim *sim, tw_menu *menu, const char *label, char *text, size_t capacity,
                   tw_keyboard_kind keyboard) {
    Row row = next_row(menu);
    row.desc.keyboard = keyboard;
    return tw_ui_field((tw_ui){sim, row.ui.state}, label, text, capacity, &row.desc);
}

bool tw_menu_text(tw_sim *sim, tw_menu *menu, const char *label, char *text, size_t capacity) {
    return tw_menu_field(sim, menu, label, text, capacity, TW_KEYBOARD_TEXT);
}

bool tw_menu_is_typing(const tw_menu *menu) {
    return menu->internal.ui.internal.editing.field != 0;
}

void tw_menu_start_typing(tw_menu *menu) {
    make_sound(&menu->internal);
    tw_ui_open_field(&menu->internal.ui.internal,
                     (tw_id)tw_clamp_int(menu->focus, 0, TW_MAX_MENU_ROWS - 1) + 1);
}

void tw_menu_note(tw_menu *menu, const char *text) {
    menu->internal.notice = tw_keep_text(listing, text);
    menu->internal.notice_ticks = 1;
}

bool tw_menu_choice(const char *choices, int index, char *target, size_t capacity) {
    const tw_ui_span choice = tw_ui_split(choices, index);
    snprintf(target, capacity, "%.*s", (int)choice.length, choice.start != NULL ? choice.start : "");
    return choice.start != NULL;
}

void tw_draw_menu(tw_gfx *gfx, const tw_menu *menu, const tw_menu_style_desc *style) {
    const tw_menu_style_desc look = or_default(style);
    const tw_theme_desc theme = theme_of(tw_sim_of(gfx), look);
    tw_menu shown = *menu;
    tw_ui_painter painter;
    follow_game(&shown);
    tw_set_screen(gfx);
    if (look.veil.a > 0) {
        tw_draw_rect(gfx, tw_screen_area(gfx), look.veil);
    }
    if (shown.internal.count == 0 || (look.width <= 0 && look.width != TW_AUTO) || theme.text_size == 0 ||
        !tw_ui_paint(&painter, gfx, &shown.internal.ui.internal, &theme)) {
        return;
    }
    const tw_ui_node *panel = painter.node = painter.tree.nodes->child;
    if (shown.internal.notice_ticks > 0 && !tw_kept_is_empty(shown.internal.notice) &&
        painter.tree.layer == 0) {
        const bool has_title = panel->child != NULL && panel->child->is.kind == TW_UI_LABEL;
        tw_ui_bubble(&painter, panel->area, painter.tree.nodes->area, !has_title,
                     tw_kept_text(tw_sim_of(gfx), shown.internal.notice), theme.accent);
    }
}

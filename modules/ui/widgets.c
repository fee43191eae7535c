/* The calls that list groups and widgets, and ask about them. Fields are in field.c. */
#include <tickwell/debug.h>

#include "listing.h"

static bool add_plain(tw_ui ui, tw_ui_kind kind, const char *label, const tw_widget_desc *desc) {
    const tw_ui_widget widget = tw_ui_describe(ui, kind, label, desc);
    tw_ui_add(ui, &widget);
    return tw_ui_is_asked(&widget, ui.state->internal.asked.chosen);
}

void tw_ui_row(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_ROW, NULL, desc);
}

void tw_ui_column(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_COLUMN, NULL, desc);
}

void tw_ui_grid(tw_ui ui, int columns, const tw_widget_desc *desc) {
    TW_ASSERT(columns >= 1 && columns <= TW_MAX_COLUMNS, "a grid can't have %d columns", columns);
    tw_ui_widget grid = tw_ui_describe(ui, TW_UI_GRID, NULL, desc);
    grid.is.index = columns;
    tw_ui_add(ui, &grid);
}

void tw_ui_stack(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_STACK, NULL, desc);
}

void tw_ui_panel(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_PANEL, NULL, desc);
}

void tw_ui_scroll(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_SCROLL, NULL, desc);
}

void tw_ui_scroll_across(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_SCROLL_ACROSS, NULL, desc);
}

bool tw_ui_card(tw_ui ui, const tw_widget_desc *desc) {
    return add_plain(ui, TW_UI_CARD, NULL, desc);
}

void tw_ui_dialog(tw_ui ui, const char *title, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_DIALOG, NULL, desc);
    const tw_id dialog = ui.state->internal.last;
    if (title != NULL) {
        tw_ui_widget heading = tw_ui_describe(ui, TW_UI_LABEL, title, &TW_WIDGET(.justify = TW_PLACE_CENTER));
        heading.is.flags |= TW_UI_HEADING;
        tw_ui_add(ui, &heading);
    }
    ui.state->internal.last = dialog;
}

void tw_ui_label(tw_ui ui, const char *text, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_LABEL, text, desc);
}

void tw_ui_picture(tw_ui ui, const char *path, int frame, const tw_widget_desc *desc) {
    tw_ui_widget picture = tw_ui_describe(ui, TW_UI_PICTURE, NULL, desc);
    picture.texts.picture = path;
    picture.is.frame = frame;
    tw_ui_add(ui, &picture);
}

void tw_ui_progress(tw_ui ui, float fraction, const tw_widget_desc *desc) {
    tw_ui_widget bar = tw_ui_describe(ui, TW_UI_PROGRESS, NULL, desc);
    bar.is.value = fraction;
    tw_ui_add(ui, &bar);
}

void tw_ui_space(tw_ui ui, const tw_widget_desc *desc) {
    add_plain(ui, TW_UI_SPACE, NULL, desc != NULL ? desc : &TW_WIDGET(.grow = 1));
}

bool tw_ui_button(tw_ui ui, const char *label, const tw_widget_desc *desc) {
    return add_plain(ui, TW_UI_BUTTON, label, desc);
}

int32_t tw_ui_list_step(tw_ui ui, const tw_ui_widget *list) {
    const tw_ui_asked *asked = &ui.state->internal.asked;
    return tw_ui_is_asked(list, asked->stepped) ? asked->step : tw_ui_is_asked(list, asked->chosen);
}

bool tw_ui_toggle(tw_ui ui, const char *label, bool *value, const tw_widget_desc *desc) {
    tw_ui_widget toggle = tw_ui_describe(ui, TW_UI_TOGGLE, label, desc);
    const bool changed = tw_ui_list_step(ui, &toggle) != 0;
    *value = *value != changed;
    toggle.is.value = *value;
    tw_ui_add(ui, &toggle);
    return changed;
}

bool tw_ui_slider(tw_ui ui, const char *label, float *value, float low, float high, float step,
                  const tw_widget_desc *desc) {
    TW_ASSERT(low < high, "low must be below high");
    const tw_ui_asked *asked = &ui.state->internal.asked;
    tw_ui_widget slider = tw_ui_describe(ui, TW_UI_SLIDER, label, desc);
    const float before = *value;
    const float range = high > low ? high - low : 1;
    step = step > 0 ? step : range / 10;
    if (tw_ui_is_asked(&slider, asked->slid) || tw_ui_is_asked(&slider, asked->stepped)) {
        const float steps = tw_ui_is_asked(&slider, asked->slid) ? asked->fraction * range / step
                                                                 : (before - low) / step + (float)asked->step;
        *value = tw_clamp(low + tw_round(steps) * step, low, high);
    }
    slider.is.value = tw_clamp((*value - low) / range, 0, 1);
    const bool is_whole = step == tw_floor(step) && low == tw_floor(low);
    if (slider.texts.detail == NULL) {
        slider.texts.detail =
            tw_verbatim(ui.sim, "%d%s", (int)tw_to_int(tw_round(is_whole ? *value : slider.is.value * 100)),
                        is_whole ? "" : "%");
    }
    tw_ui_add(ui, &slider);
    return *value != before;
}

static bool add_choices(tw_ui ui, tw_ui_widget *widget, int32_t *index, const char *choices) {
    const tw_ui_asked *asked = &ui.state->internal.asked;
    const int32_t count = tw_ui_count_choices(choices);
    const int32_t before = *index;
    const int32_t wanted =
        tw_ui_is_asked(widget, asked->picked) ? asked->pick : before % count + tw_ui_list_step(ui, widget);
    widget->is.index = *index = (wanted % count + count) % count;
    widget->texts.choices = choices;
    tw_ui_add(ui, widget);
    return *index != before;
}

bool tw_ui_list(tw_ui ui, const char *label, int32_t *index, const char *choices,
                const tw_widget_desc *desc) {
    tw_ui_widget list = tw_ui_describe(ui, TW_UI_LIST, label, desc);
    return add_choices(ui, &list, index, choices);
}

bool tw_ui_tabs(tw_ui ui, int32_t *index, const char *choices, const tw_widget_desc *desc) {
    tw_ui_widget tabs = tw_ui_describe(ui, TW_UI_TABS, NULL, desc);
    const bool changed = add_choices(ui, &tabs, index, choices);
    /* Each page then has ids of its own, and so keeps its own scrolling. */
    ui.state->internal.scopes[ui.state->internal.depth].seed += (tw_id)*index;
    return changed;
}

static bool is_last(tw_ui ui, tw_id id) {
    return id != 0 && id == ui.state->internal.last;
}

bool tw_ui_focused(tw_ui ui) {
    return is_last(ui, ui.state->internal.focus);
}

void tw_ui_take_focus(tw_ui ui) {
    tw_ui_workings *state = &ui.state->internal;
    if (state->last != 0 && state->focus != state->last) {
        state->focus = state->last;
        state->focus_ticks = 0;
        state->reveals_focus = true;
    }
}

void tw_ui_start_typing(tw_ui ui) {
    tw_ui_workings *state = &ui.state->internal;
    if (state->last != 0 && state->editing.field != state->last && state->edited.field != state->last) {
        tw_ui_open_field(state, state->last);
    }
}

bool tw_ui_submitted(tw_ui ui) {
    return is_last(ui, ui.state->internal.asked.submitted);
}

bool tw_ui_dropped(tw_ui ui, tw_ui_drop *drop) {
    const tw_ui_asked *asked = &ui.state->internal.asked;
    *drop = is_last(ui, asked->dropped_on) ? (tw_ui_drop){asked->kind, asked->payload} : (tw_ui_drop){0};
    return is_last(ui, asked->dropped_on);
}

bool tw_ui_back(tw_ui ui) {
    const tw_ui_workings *state = &ui.state->internal;
    return tw_ui_is_sound(state) && state->asked.back > 0 &&
           state->asked.back - 1 == state->scopes[state->depth].layer;
}

int tw_ui_player(tw_ui ui) {
    return ui.state->internal.player;
}

bool tw_ui_has_pointer(tw_ui ui) {
    return ui.state->internal.pointer.is_over;
}

bool tw_ui_is_typing(tw_ui ui) {
    return ui.state->internal.editing.field != 0 || ui.state->internal.edited.field != 0;
}

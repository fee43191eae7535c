/* How each kind of widget looks. */
#include <string.h>

#include "focus.h"
#include "paint.h"
#include "turn.h"

static tw_color or_else(tw_color color, tw_color otherwise) {
    return tw_is_auto_color(color) ? otherwise : color;
}

static tw_place justified(const tw_ui_node *node, tw_place otherwise) {
    return node->is.justify >= TW_PLACE_START && node->is.justify <= TW_PLACE_END ? node->is.justify
                                                                                  : otherwise;
}

/* The colour of what shows a value. */
static tw_color highlight(const tw_ui_painter *painter) {
    return tw_ui_has(painter->node, TW_UI_FLAT) ? painter->ink : painter->tree.theme.accent;
}

static bool is_held(const tw_ui_painter *painter) {
    const tw_ui_pointing *pointer = &painter->tree.state->pointer;
    return pointer->grip == TW_GRIP_PRESS && pointer->pressed == painter->node->is.id && pointer->is_on_focus;
}

static void paint_background(tw_ui_painter *painter) {
    const tw_ui_node *node = painter->node;
    const tw_theme_desc *theme = &painter->tree.theme;
    const tw_ui_kind kind = node->is.kind;
    const bool is_focus = node == painter->focus;
    const bool is_flat = tw_ui_has(node, TW_UI_FLAT);
    const bool is_button = (kind == TW_UI_BUTTON || kind == TW_UI_CARD) && !is_flat;
    const bool is_panel = (kind == TW_UI_PANEL || tw_ui_is_layer(kind)) && !is_flat;
    tw_skin skin = is_panel ? theme->skins.panel : is_button ? theme->skins.button : (tw_skin){0};
    tw_color color = is_panel ? theme->panel : is_button ? theme->button : TW_TRANSPARENT;
    color.a = tw_ui_is_layer(kind) && !is_flat ? 255 : color.a;
    const bool has_focus_skin = is_button && is_focus && theme->skins.focused.path != NULL;
    skin = has_focus_skin                          ? theme->skins.focused
           : tw_is_auto_color(node->is.background) ? skin
                                                   : (tw_skin){0};
    if (node->texts.skin[0] != '\0') {
        skin = (tw_skin){node->texts.skin, node->texts.slice[0] != '\0' ? node->texts.slice : NULL,
                         node->is.skin_frame, node->is.skin_border};
    }
    color = or_else(node->is.background, color);
    painter->is_lit = is_focus && skin.path == NULL && !tw_ui_has(node, TW_UI_DISABLED) &&
                      (kind == TW_UI_BUTTON || (is_flat && kind > TW_UI_BUTTON)) &&
                      painter->tree.state->editing.field != node->is.id;
    color = painter->is_lit                  ? theme->accent
            : is_focus && kind == TW_UI_CARD ? tw_color_lerp(color, theme->accent, 0.12f)
                                             : color;
    tw_ui_surface(painter, node->area, skin,
                  is_focus && is_held(painter) ? tw_color_lerp(color, TW_RGBA(0, 0, 0, color.a), 0.2f)
                                               : color,
                  is_panel);
    if (is_focus && !painter->is_lit && !has_focus_skin && kind != TW_UI_TABS && kind != TW_UI_FIELD) {
        tw_ui_box(painter, node->area, tw_max(tw_round(theme->text_size / 10), 1), theme->accent);
    } else if (!is_focus && tw_ui_takes_drop(&painter->tree, node)) {
        tw_ui_box(painter, node->area, painter->tree.hairline, tw_color_fade(theme->accent, 0.35f));
    }
}

/* Draws its icon at the start of `area`, and returns the rest. */
static tw_rect after_icon(const tw_ui_painter *painter, tw_rect area) {
    const float room = tw_ui_icon_room(&painter->tree, painter->node);
    tw_ui_picture_in(
        painter, tw_ui_part(painter->node, area, 0, tw_round(tw_ui_text_size(&painter->tree, painter->node))),
        TW_WHITE);
    return tw_ui_part(painter->node, area, room, area.width - room);
}

/* An icon and a label stay together, wherever they are placed. */
static void paint_caption(tw_ui_painter *painter, tw_rect area, tw_place place) {
    const tw_ui_node *node = painter->node;
    const float icon = tw_ui_icon_room(&painter->tree, node);
    if (icon > 0) {
        const float spare =
            tw_max(area.width - icon - tw_ui_text_width(&painter->tree, node, node->texts.label), 0);
        const float from = place == TW_PLACE_START ? 0 : place == TW_PLACE_END ? spare : tw_floor(spare / 2);
        area = after_icon(painter, tw_ui_part(node, area, from, area.width - from));
    }
    tw_ui_write(painter, area, icon > 0 ? TW_PLACE_START : place, node->texts.label);
}

static void paint_label(tw_ui_painter *painter, tw_rect inner) {
    const tw_ui_node *node = painter->node;
    const tw_place place = justified(node, TW_PLACE_START);
    if (tw_ui_has(node, TW_UI_ONE_LINE) || node->texts.label[0] == '\0') {
        paint_caption(painter, inner, place);
        return;
    }
    inner = after_icon(painter, inner);
    tw_text_desc style = tw_ui_text_style(&painter->tree, node);
    style.wrap = inner.width;
    style.hidden = node->is.value;
    style.color = tw_color_fade(painter->ink, painter->opacity);
    style.align = place == TW_PLACE_CENTER                    ? TW_ALIGN_CENTER
                  : (place == TW_PLACE_END) == node->mirrored ? TW_ALIGN_LEFT
                                                              : TW_ALIGN_RIGHT;
    style.position =
        tw_vec2_add(painter->shift, tw_v2(inner.x + tw_floor(inner.width * (float)style.align / 2), inner.y));
    tw_draw_phrase(painter->gfx, &style, node->texts.label);
}

/* Each of these draws a value, and returns the width that it took from the end of `inner`. */

/* It may have what the label leaves, or else a control's usual share. */
static float paint_detail(tw_ui_painter *painter, tw_rect inner, const char *detail) {
    const tw_ui_tree *tree = &painter->tree;
    const tw_ui_node *node = painter->node;
    const float left = inner.width - tw_ui_icon_room(tree, node) -
                       tw_ui_text_width(tree, node, node->texts.label) - tree->theme.gap;
    const float room = tw_max(left, tw_round(inner.width * 0.45f));
    return tw_ui_write(painter, tw_ui_part(node, inner, inner.width - room, room), TW_PLACE_END, detail);
}

static tw_rect middle_band(tw_rect area, float height) {
    return (tw_rect){area.x, area.y + tw_floor((area.height - height) / 2), area.width, height};
}

static float paint_toggle(const tw_ui_painter *painter, tw_rect inner) {
    const tw_ui_node *node = painter->node;
    const float hairline = painter->tree.hairline;
    const bool is_on = node->is.value > 0;
    const float height =
        2 * tw_round(tw_ui_text_size(&painter->tree, node) * (tw_ui_has(node, TW_UI_FLAT) ? 0.4f : 0.5f));
    const tw_rect track = middle_band(tw_ui_part(node, inner, inner.width - 2 * height, 2 * height), height);
    const tw_color color = is_on ? highlight(painter) : tw_color_fade(painter->ink, 0.45f);
    const tw_rect inside = tw_rect_grow(track, -2 * hairline);
    tw_ui_box(painter, track, TW_UI_FILLED, tw_color_fade(color, is_on ? 0.3f : 0));
    tw_ui_box(painter, track, hairline, color);
    tw_ui_box(painter, tw_ui_part(node, inside, is_on ? inside.width - inside.height : 0, inside.height),
              TW_UI_FILLED, color);
    return track.width;
}

static float paint_slider(tw_ui_painter *painter, tw_rect inner) {
    const tw_ui_node *node = painter->node;
    const float size = tw_ui_text_size(&painter->tree, node);
    const tw_rect control = tw_ui_control_area(&painter->tree, node);
    const tw_rect track = middle_band(control, 2 * tw_ceil(size * 0.15f));
    const float knob = 2 * tw_round(size * 0.2f);
    const float from = tw_round((control.width - knob) * node->is.value);
    tw_ui_box(painter, track, TW_UI_FILLED, tw_color_fade(painter->ink, 0.25f));
    tw_ui_box(painter, tw_ui_part(node, track, 0, from + knob / 2), TW_UI_FILLED, highlight(painter));
    tw_ui_box(painter, middle_band(tw_ui_part(node, control, from, knob), 2 * knob), TW_UI_FILLED,
              highlight(painter));
    const float taken = control.width + painter->tree.theme.gap;
    return taken + tw_ui_write(painter, tw_ui_part(node, inner, 0, inner.width - taken), TW_PLACE_END,
                               node->texts.detail);
}

static void paint_arrow(const tw_ui_painter *painter, tw_vec2 tip, float reach) {
    tip = tw_vec2_add(tip, painter->shift);
    const tw_vec2 corners[] = {tip, {tip.x + reach, tip.y - reach}, {tip.x + reach, tip.y + reach}};
    tw_draw_polygon(painter->gfx, corners, 3, tw_color_fade(highlight(painter), painter->opacity));
}

static float paint_list(tw_ui_painter *painter) {
    const tw_ui_node *node = painter->node;
    const tw_rect control = tw_ui_control_area(&painter->tree, node);
    const float reach = tw_round(tw_ui_text_size(&painter->tree, node) * 0.3f);
    const float y = control.y + tw_floor(control.height / 2);
    const float margin = node->texts.label[0] == '\0' ? reach : 0;
    paint_arrow(painter, tw_v2(control.x + margin, y), reach);
    paint_arrow(painter, tw_v2(control.x + control.width - margin, y), -reach);
    tw_ui_write(painter, tw_ui_inset(control, margin + reach + 2 * painter->tree.hairline, 0),
                TW_PLACE_CENTER, tw_ui_choice(node, node->is.index));
    return control.width;
}

static void paint_tabs(tw_ui_painter *painter) {
    const tw_ui_node *node = painter->node;
    const tw_theme_desc *theme = &painter->tree.theme;
    const float hairline = painter->tree.hairline;
    const tw_color ink = painter->ink;
    const float bottom = node->area.y + node->area.height;
    const char *choice = node->texts.choices;
    tw_ui_box(painter, (tw_rect){node->area.x, bottom - hairline, node->area.width, hairline}, TW_UI_FILLED,
              theme->border);
    for (int i = 0; i < node->is.choices; i++, choice += strlen(choice) + 1) {
        const tw_rect tab = tw_ui_tab_area(node, i);
        const bool is_chosen = i == node->is.index;
        const bool is_lit = is_chosen && node == painter->focus;
        if (is_chosen) {
            tw_ui_box(painter,
                      is_lit ? tab : (tw_rect){tab.x, bottom - 2 * hairline, tab.width, 2 * hairline},
                      TW_UI_FILLED, theme->accent);
        }
        painter->ink = is_lit ? theme->focused_text : is_chosen ? theme->accent : tw_color_fade(ink, 0.7f);
        tw_ui_write(painter, tw_ui_inset(tab, 2 * hairline, 0), TW_PLACE_CENTER, choice);
    }
}

static void paint_progress(tw_ui_painter *painter) {
    const tw_ui_node *node = painter->node;
    const tw_theme_desc *theme = &painter->tree.theme;
    const tw_rect inside = tw_rect_grow(node->area, -painter->tree.hairline);
    const tw_rect filled = tw_ui_part(node, inside, 0, tw_round(inside.width * node->is.value));
    const tw_rect clip = painter->clip;
    if (!tw_ui_is_solid(node)) {
        tw_ui_surface(painter, node->area, theme->skins.well, theme->well, true);
    }
    tw_ui_box(painter, filled, TW_UI_FILLED, or_else(node->is.color, theme->accent));
    /* Its text changes colour where the bar ends. */
    for (int part = 0; part < 2 && node->texts.detail[0] != '\0'; part++) {
        const float edge = filled.width + painter->tree.hairline;
        tw_ui_clip(painter, tw_ui_overlap(clip, tw_ui_part(node, node->area, part == 0 ? 0 : edge,
                                                           part == 0 ? edge : node->area.width - edge)));
        painter->ink = part == 0 ? theme->focused_text : theme->text;
        tw_ui_write(painter, node->area, TW_PLACE_CENTER, node->texts.detail);
    }
    tw_ui_clip(painter, clip);
}

static float paint_value(tw_ui_painter *painter, tw_rect inner) {
    const tw_ui_node *node = painter->node;
    const bool is_open = painter->tree.state->editing.field == node->is.id;
    switch (node->is.kind) {
    case TW_UI_BUTTON:
        return paint_detail(painter, inner, node->texts.detail);
    case TW_UI_TOGGLE:
        return paint_toggle(painter, inner);
    case TW_UI_SLIDER:
        return paint_slider(painter, inner);
    case TW_UI_LIST:
        return paint_list(painter);
    default:
        if (tw_ui_has(node, TW_UI_FLAT) && !is_open) {
            return paint_detail(painter, inner, tw_verbatim(painter->tree.sim, "%s", node->texts.value));
        }
        tw_ui_paint_field(painter);
        return tw_ui_control_area(&painter->tree, node).width;
    }
}

void tw_ui_paint_widget(tw_ui_painter *painter) {
    const tw_ui_node *node = painter->node;
    const tw_theme_desc *theme = &painter->tree.theme;
    const tw_ui_kind kind = node->is.kind;
    const tw_rect inner = tw_ui_inner(&painter->tree, node);
    paint_background(painter);
    painter->ink = painter->is_lit ? theme->focused_text
                                   : or_else(node->is.color,
                                             tw_ui_has(node, TW_UI_HEADING) ? theme->accent : theme->text);
    if (kind == TW_UI_LABEL) {
        paint_label(painter, inner);
    } else if (kind == TW_UI_PICTURE) {
        tw_ui_picture_in(painter, inner, or_else(node->is.color, TW_WHITE));
    } else if (kind == TW_UI_PROGRESS) {
        paint_progress(painter);
    } else if (kind == TW_UI_TABS) {
        paint_tabs(painter);
    } else if (kind == TW_UI_BUTTON && node->texts.detail[0] == '\0') {
        paint_caption(painter, inner, justified(node, TW_PLACE_CENTER));
    } else if (kind >= TW_UI_BUTTON) {
        const float taken = paint_value(painter, inner);
        paint_caption(painter, tw_ui_part(node, inner, 0, inner.width - taken - theme->gap), TW_PLACE_START);
    }
}

/* The sizes of single widgets, and the places of their parts. */
#include <string.h>

#include <tickwell/caret.h>

#include "layout.h"

/* In lines' heights. */
static const float control_height = 1.8f;
static const float longest_line = 26;

float tw_ui_text_size(const tw_ui_tree *tree, const tw_ui_node *node) {
    return node->is.text_size != TW_AUTO ? node->is.text_size : tree->theme.text_size;
}

tw_text_desc tw_ui_text_style(const tw_ui_tree *tree, const tw_ui_node *node) {
    return TW_TEXT(.size = tw_ui_text_size(tree, node), .markup = tw_ui_has(node, TW_UI_MARKUP),
                   .font = node->texts.font[0] != '\0' ? node->texts.font : tree->theme.font);
}

float tw_ui_text_width(const tw_ui_tree *tree, const tw_ui_node *node, const char *phrase) {
    const tw_text_desc style = tw_ui_text_style(tree, node);
    return phrase[0] != '\0' ? tw_ceil(tw_measure_phrase(tree->sim, tree->language, &style, phrase).x) : 0;
}

float tw_ui_padding(const tw_ui_tree *tree, const tw_ui_node *node, int axis) {
    const tw_ui_kind kind = node->is.kind;
    if (node->is.padding != TW_AUTO) {
        return node->is.padding;
    }
    if (kind == TW_UI_PANEL || kind == TW_UI_DIALOG) {
        return tree->theme.padding;
    }
    if (kind == TW_UI_CARD || kind == TW_UI_KEYBOARD) {
        return tw_round(tree->theme.text_size * 0.3f);
    }
    const bool is_roomy = kind == TW_UI_BUTTON && !tw_ui_has(node, TW_UI_FLAT);
    const bool has_sides =
        kind >= TW_UI_BUTTON && kind != TW_UI_TABS && (kind <= TW_UI_TOGGLE || node->texts.label[0] != '\0');
    return axis == TW_X && has_sides ? tw_round(tw_ui_text_size(tree, node) * (is_roomy ? 0.6f : 0.4f)) : 0;
}

tw_rect tw_ui_inner(const tw_ui_tree *tree, const tw_ui_node *node) {
    const float across = tw_min(tw_ui_padding(tree, node, TW_X), node->area.width / 2);
    const float down = tw_min(tw_ui_padding(tree, node, TW_Y), node->area.height / 2);
    return (tw_rect){node->area.x + across, node->area.y + down, node->area.width - 2 * across,
                     node->area.height - 2 * down};
}

float tw_ui_icon_room(const tw_ui_tree *tree, const tw_ui_node *node) {
    const float size = tw_ui_text_size(tree, node);
    const float gap = node->texts.label[0] != '\0' ? tw_round(size * 0.3f) : 0;
    return node->texts.picture[0] != '\0' ? tw_round(size) + gap : 0;
}

/* The same in every row, so that the controls of a column line up, and nothing is measured to find them. */
static float control_share(const tw_ui_node *node) {
    return node->texts.label[0] == '\0' ? 1 : node->is.kind == TW_UI_FIELD ? 0.55f : 0.42f;
}

tw_rect tw_ui_part(const tw_ui_node *node, tw_rect area, float from, float width) {
    width = tw_max(width, 0);
    return (tw_rect){node->mirrored ? area.x + area.width - from - width : area.x + from, area.y, width,
                     area.height};
}

tw_rect tw_ui_control_area(const tw_ui_tree *tree, const tw_ui_node *node) {
    const tw_rect inner = tw_ui_inner(tree, node);
    const float width = tw_min(tw_round(node->area.width * control_share(node)), inner.width);
    return tw_ui_part(node, inner, inner.width - width, width);
}

tw_rect tw_ui_tab_area(const tw_ui_node *tabs, int index) {
    const float width = tabs->area.width / (float)tw_max_int(tabs->is.choices, 1);
    const float from = tw_round((float)index * width);
    return tw_ui_part(tabs, tabs->area, from, tw_round((float)(index + 1) * width) - from);
}

static float widest_choice(const tw_ui_tree *tree, const tw_ui_node *node) {
    float widest = 0;
    const char *choice = node->texts.choices;
    for (int i = 0; i < node->is.choices; i++, choice += strlen(choice) + 1) {
        widest = tw_max(widest, tw_ui_text_width(tree, node, choice));
    }
    return widest;
}

static float with_label(const tw_ui_node *node, float label, float control, float size) {
    const float share = control_share(node);
    return share < 1 ? tw_max((label + size) / (1 - share), control / share) : control;
}

static float content_width(const tw_ui_tree *tree, const tw_ui_node *node) {
    const float size = tw_ui_text_size(tree, node);
    const float label = tw_ui_text_width(tree, node, node->texts.label);
    switch (node->is.kind) {
    case TW_UI_LABEL:
        return tw_ui_icon_room(tree, node) + tw_min(label, longest_line * size);
    case TW_UI_BUTTON:
        return tw_ui_icon_room(tree, node) + label +
               (node->texts.detail[0] != '\0' ? size + tw_ui_text_width(tree, node, node->texts.detail) : 0);
    case TW_UI_TOGGLE:
        return label + (label > 0 ? 3 : 2.2f) * size;
    case TW_UI_SLIDER:
        return with_label(node, label + 2.5f * size, 6 * size, size);
    case TW_UI_LIST:
        return with_label(node, label, widest_choice(tree, node) + 2.4f * size, size);
    case TW_UI_FIELD:
        return with_label(node, label, 9 * size, size);
    case TW_UI_TABS:
        return (float)node->is.choices * (widest_choice(tree, node) + 1.2f * size);
    case TW_UI_PROGRESS:
        return 8 * size;
    default:
        return 0;
    }
}

static float content_height(const tw_ui_tree *tree, const tw_ui_node *node) {
    const float size = tw_ui_text_size(tree, node);
    if (node->is.kind == TW_UI_LABEL && !tw_ui_has(node, TW_UI_ONE_LINE)) {
        tw_text_desc style = tw_ui_text_style(tree, node);
        style.wrap =
            tw_max(node->size[TW_X] - 2 * tw_ui_padding(tree, node, TW_X) - tw_ui_icon_room(tree, node), 0);
        return tw_max(tw_measure_phrase(tree->sim, tree->language, &style, node->texts.label).y, size);
    }
    if (node->is.kind == TW_UI_PROGRESS) {
        return size * (node->texts.detail[0] != '\0' ? 1.2f : 0.6f);
    }
    return node->is.kind == TW_UI_SPACE ? 0 : node->is.padding != TW_AUTO ? size : size * control_height;
}

void tw_ui_measure(const tw_ui_tree *tree, tw_ui_node *node, int axis) {
    const float size = tw_ui_text_size(tree, node);
    const float padding = 2 * tw_ui_padding(tree, node, axis);
    if (node->is.kind == TW_UI_PICTURE) {
        const float other = node->is.size[1 - axis];
        node->least[axis] = node->wanted[axis] = other != TW_AUTO ? other : tw_round(1.6f * size) + padding;
        return;
    }
    /* The slack keeps a size that is whole from being rounded up. */
    node->wanted[axis] =
        tw_ceil((axis == TW_X ? content_width(tree, node) : content_height(tree, node)) - 0.01f) + padding;
    node->least[axis] =
        axis == TW_X ? tw_min(node->wanted[axis], tw_round(3 * size) + padding) : node->wanted[axis];
}

tw_ui_bar tw_ui_scroll_bar(const tw_ui_tree *tree, const tw_ui_node *scroller) {
    const float thickness = 2 * tree->hairline;
    const tw_rect area = tw_ui_inner(tree, scroller);
    const bool is_upright = tw_ui_scroll_axis(scroller) == TW_Y;
    const float length = is_upright ? area.height : area.width;
    const float shown = length / tw_max(length + scroller->most_scroll, 1);
    const float thumb = tw_min(tw_max(tw_round(length * shown), 3 * thickness), length);
    const float from = tw_round((length - thumb) * scroller->scroll / tw_max(scroller->most_scroll, 1));
    if (is_upright) {
        const tw_rect track = tw_ui_part(scroller, area, area.width + tree->hairline, thickness);
        return (tw_ui_bar){track, {track.x, area.y + from, thickness, thumb}};
    }
    const tw_rect track = {area.x, area.y + area.height + tree->hairline, area.width, thickness};
    return (tw_ui_bar){track, tw_ui_part(scroller, track, from, thumb)};
}

int32_t tw_ui_sound_offset(const char *text, int32_t offset) {
    const size_t length = strlen(text);
    offset = offset < 0 ? 0 : (size_t)offset > length ? (int32_t)length : offset;
    while (offset > 0 && ((uint8_t)text[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

tw_ui_field_view tw_ui_view_field(const tw_ui_tree *tree, const tw_ui_node *field, const char *text,
                                  int32_t caret) {
    const float size = tw_ui_text_size(tree, field);
    const float margin = tw_round(size * 0.3f);
    const float button = tw_round(size * 1.5f);
    const tw_rect control = tw_ui_control_area(tree, field);
    tw_ui_field_view view = {tw_ui_part(field, control, margin, control.width - margin - button),
                             tw_ui_part(field, control, control.width - button, button),
                             tw_ui_text_style(tree, field)};
    view.style.markup = false;
    view.style.language = tree->language;
    const float width = tw_ceil(tw_measure_text(tree->sim, &view.style, "%s", text).x) + tree->hairline;
    const float spare = view.box.width - width;
    const float start = field->mirrored ? spare : 0;
    const float at = start + tw_caret_area(tree->sim, &view.style, text, caret).x;
    const float shift = tw_clamp(tree->state->editing.shift, -at, view.box.width - tree->hairline - at);
    view.shift = spare >= 0 ? 0 : tw_round(tw_clamp(shift, spare - start, -start));
    view.style.position =
        tw_v2(view.box.x + start + view.shift, view.box.y + tw_floor((view.box.height - size) / 2));
    return view;
}

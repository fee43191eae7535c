/* A field's box, with its text, selection and caret, and what an input method has not committed yet. */
#include <stdio.h>
#include <string.h>

#include <tickwell/caret.h>

#include "paint.h"
#include "turn.h"

static void mark_between(const tw_ui_painter *painter, const tw_text_desc *style, const char *text,
                         int32_t from, int32_t to, bool underlines) {
    tw_rect areas[16];
    const int count = tw_selection_areas(painter->tree.sim, style, text, tw_min_int(from, to),
                                         tw_max_int(from, to), areas, TW_COUNT(areas));
    const float hairline = painter->tree.hairline;
    for (int i = 0; i < count; i++) {
        const tw_rect line = {areas[i].x, areas[i].y + areas[i].height, areas[i].width, hairline};
        tw_draw_rect(painter->gfx, underlines ? line : areas[i],
                     tw_color_fade(painter->tree.theme.accent, underlines ? 1 : 0.35f));
    }
}

/* A small keyboard, which shows and hides the keys on screen. */
static void paint_keys_button(const tw_ui_painter *painter, tw_rect area) {
    const float dot = tw_max(tw_round(area.width / 15), 1);
    const tw_vec2 corner = {area.x + tw_floor((area.width - 11 * dot) / 2),
                            area.y + tw_floor((area.height - 5 * dot) / 2)};
    const tw_color color = painter->tree.state->editing.shows_keys ? painter->tree.theme.accent
                                                                   : tw_color_fade(painter->ink, 0.6f);
    for (int key = 0; key < 10; key++) {
        const int row = key / 5;
        tw_draw_rect(
            painter->gfx,
            (tw_rect){corner.x + (float)(key % 5 * 2 + 1) * dot, corner.y + (float)(row * 2) * dot, dot, dot},
            color);
    }
    tw_draw_rect(painter->gfx, (tw_rect){corner.x + 2 * dot, corner.y + 4 * dot, 7 * dot, dot}, color);
}

static void paint_open(tw_ui_painter *painter, tw_rect control) {
    const tw_ui_tree *tree = &painter->tree;
    const tw_ui_editing *editing = &tree->state->editing;
    const char *text = painter->node->texts.value;
    int32_t caret = tw_ui_sound_offset(text, editing->caret);
    int32_t anchor = tw_ui_sound_offset(text, editing->anchor);
    const int32_t from = tw_min_int(caret, anchor);
    const int32_t to = tw_max_int(caret, anchor);
    const bool is_here = tw_is_local(painter->gfx, tw_ui_typist(tree->sim, tree->state, editing));
    const tw_composition composition = is_here ? tw_composition_of(painter->gfx) : (tw_composition){""};
    char selection[TW_MAX_FIELD];
    char composed[2 * TW_MAX_FIELD];
    snprintf(selection, sizeof selection, "%.*s", (int)(to - from), text + from);
    const bool is_composing =
        composition.text[0] != '\0' && snprintf(composed, sizeof composed, "%.*s%s%s", (int)from, text,
                                                composition.text, text + to) < (int)sizeof composed;
    if (is_composing) {
        text = composed;
        anchor = caret = tw_ui_sound_offset(text, from + composition.caret);
    }

    tw_ui_field_view view = tw_ui_view_field(tree, painter->node, text, caret);
    const tw_rect clip = painter->clip;
    tw_rect bar = tw_caret_area(tree->sim, &view.style, text, caret);
    bar.width = tree->hairline;
    paint_keys_button(painter, view.keys_button);
    tw_ui_clip(painter, tw_ui_overlap(clip, tw_ui_inset(view.box, -tree->hairline, 0)));
    mark_between(painter, &view.style, text, is_composing ? from : anchor,
                 is_composing ? from + (int32_t)strlen(composition.text) : caret, is_composing);
    view.style.color = painter->ink;
    tw_draw_text(painter->gfx, &view.style, "%s", text);
    if (tw_wrap((float)editing->ticks * tw_dt(tree->sim), 0, 1) < 0.6f) {
        tw_draw_rect(painter->gfx, bar, tree->theme.accent);
    }
    tw_ui_clip(painter, clip);
    if (is_here) {
        tw_show_text_entry(painter->gfx,
                           &(tw_text_entry){control, bar, selection, painter->node->is.keyboard});
    }
}

void tw_ui_paint_field(tw_ui_painter *painter) {
    const tw_ui_tree *tree = &painter->tree;
    const tw_ui_node *node = painter->node;
    const tw_rect control = tw_ui_control_area(tree, node);
    const bool is_open = tree->state->editing.field == node->is.id && !painter->is_ghost;
    const tw_color ink = painter->ink;
    tw_ui_surface(painter, control, tree->theme.skins.well, tree->theme.well, true);
    if (is_open || node == painter->focus) {
        tw_ui_box(painter, control, tree->hairline, tree->theme.accent);
    }
    if (is_open) {
        paint_open(painter, control);
        return;
    }
    const bool is_empty = node->texts.value[0] == '\0';
    painter->ink = tw_color_fade(ink, is_empty ? 0.45f : 1);
    tw_ui_write(painter, tw_ui_inset(control, tw_round(tw_ui_text_size(tree, node) * 0.3f), 0),
                TW_PLACE_START,
                is_empty ? node->texts.detail : tw_verbatim(tree->sim, "%s", node->texts.value));
    painter->ink = ink;
}

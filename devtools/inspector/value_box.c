/* Paints the box in which a value is typed, with an enum's constants or an error under it. */
#include "inspector/model.h"

enum { MOST_CHOICES = 10 };

/* Under the box, or over it if there is more room there, and inside the window. */
static tw_rect place_popup(const tw_inspector *inspector, tw_vec2 size) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_rect box = inspector->layout.value_box;
    float gap = tw_px(painter, 2);
    float below = box.y + box.height + gap;
    bool goes_above = below + size.y > painter->window.y && box.y > painter->window.y - below;
    return (tw_rect){tw_max(box.x + box.width - size.x, 0), goes_above ? box.y - gap - size.y : below, size.x,
                     size.y};
}

static void paint_error(const tw_inspector *inspector) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    const char *error = inspector->editor.error;
    float padding = tw_px(painter, TW_GAP);
    float width = tw_min(tw_text_width(painter, error), inspector->layout.rows.width - 3 * padding);
    tw_rect area = place_popup(
        inspector, tw_v2(width + 2 * padding, tw_wrapped_height(painter, width, error) + 2 * padding));
    tw_paint_box(painter, area, 5, TW_RGB(0x4a1f26));
    tw_paint_wrapped(painter, tw_rect_grow(area, -padding), TW_RGB(0xffc2c2), error);
}

static void paint_choices(tw_inspector *inspector, int count) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_editor *editor = &inspector->editor;
    tw_inspector_layout *layout = &inspector->layout;
    float padding = tw_px(painter, 4);
    int room = (int)((painter->window.y / 2 - 2 * layout->row_height) / layout->row_height);
    int shown = tw_min_int(count, tw_clamp_int(room, 1, MOST_CHOICES));
    int chosen = tw_clamp_int(editor->choice, 0, count - 1);
    editor->first_choice =
        tw_clamp_int(tw_clamp_int(editor->first_choice, chosen + 1 - shown, chosen), 0, count - shown);
    const tw_constant *choices[MOST_CHOICES];
    float width = layout->value_box.width;
    for (int i = 0; i < shown; i++) {
        tw_editor_choices(inspector, editor->first_choice + i, &choices[i]);
        width = tw_max(width, tw_text_width(painter, choices[i]->name) + 5 * padding);
    }
    tw_rect area = place_popup(
        inspector, tw_v2(tw_min(width, layout->rows.width), (float)shown * layout->row_height + 2 * padding));
    tw_paint_panel(painter, area);
    area = layout->choices = tw_rect_grow(area, -padding);
    for (int i = 0; i < shown; i++) {
        tw_rect line = tw_take_top(&area, layout->row_height);
        bool is_chosen = editor->first_choice + i == editor->choice;
        if (is_chosen || tw_inspector_points_at(inspector, line)) {
            tw_paint_box(painter, line, 4, is_chosen ? TW_CHOSEN : TW_WELL);
        }
        tw_paint_fitted(painter, tw_rect_grow(line, -padding), TW_ELIDE_START, TW_ENUM_INK, choices[i]->name);
    }
    tw_paint_scroll_bar(painter, layout->choices, editor->first_choice, shown, count);
}

void tw_paint_editor(tw_inspector *inspector) {
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_inspector_layout *layout = &inspector->layout;
    const tw_editor *editor = &inspector->editor;
    if (inspector->typing != TW_TYPING_VALUE || layout->rows.height == 0) {
        return;
    }
    float indent = tw_px(painter, 5);
    float rim = tw_px(painter, 1);
    float y = layout->rows.y + (float)(inspector->tree.cursor - inspector->scroll) * layout->row_height;
    layout->value_box = (tw_rect){layout->value_x - indent, y - rim,
                                  layout->rows.x + layout->rows.width - layout->value_x + indent,
                                  layout->row_height + 2 * rim};
    tw_paint_text_box(painter, layout->value_box, indent, &editor->box,
                      editor->error[0] != '\0' ? TW_BAD : TW_ACCENT);
    int count = tw_editor_choices(inspector, 0, NULL);
    if (editor->error[0] != '\0') {
        paint_error(inspector);
    } else if (count > 0) {
        paint_choices(inspector, count);
    }
}

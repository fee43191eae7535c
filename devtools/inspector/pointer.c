/* Clicks, drags and the wheel, on the inspector as it was last drawn. */
#include "inspector/model.h"

enum { ROWS_PER_NOTCH = 3, PIXELS_PER_STEP = 3, LEAST_DRAG = 4, SCROLL_BAR = 10 };

static tw_vec2 pointer_of(const tw_inspector *inspector) {
    return inspector->timeline->overlay.pointer;
}

static bool is_at(const tw_inspector *inspector, tw_rect area) {
    return tw_rect_contains(area, pointer_of(inspector));
}

bool tw_inspector_points_at(const tw_inspector *inspector, tw_rect area) {
    const tw_overlay *overlay = &inspector->timeline->overlay;
    return overlay->shown && overlay->drag == TW_DRAG_NOTHING && inspector->grip == TW_GRIP_NOTHING &&
           !tw_overlay_covers_pointer(overlay) && is_at(inspector, area);
}

static bool is_over_any_part(const tw_inspector *inspector) {
    const tw_inspector_layout *layout = &inspector->layout;
    return is_at(inspector, layout->panel) || is_at(inspector, layout->edge) ||
           is_at(inspector, layout->choices) || is_at(inspector, layout->watches) ||
           is_at(inspector, layout->card);
}

static int pointed_line(const tw_inspector *inspector, tw_rect area) {
    return (int)((pointer_of(inspector).y - area.y) / inspector->layout.row_height);
}

static void drag(tw_inspector *inspector) {
    const tw_inspector_layout *layout = &inspector->layout;
    const tw_painter *painter = tw_inspector_painter(inspector);
    tw_vec2 pointer = pointer_of(inspector);
    float moved = (pointer.x - inspector->gripped_at.x) / painter->scale;
    if (inspector->grip == TW_GRIP_VALUE && tw_abs(moved) >= LEAST_DRAG) {
        inspector->grip = tw_editor_begin_drag(inspector) ? TW_GRIP_NUMBER : TW_GRIP_NOTHING;
    }
    if (inspector->grip == TW_GRIP_NUMBER) {
        tw_editor_drag(inspector, moved / PIXELS_PER_STEP);
    } else if (inspector->grip == TW_GRIP_EDGE) {
        float width = inspector->is_on_left ? pointer.x : painter->window.x - pointer.x;
        inspector->width = tw_max(width / painter->scale - TW_MARGIN, 1);
    } else if (inspector->grip == TW_GRIP_SCROLL_BAR) {
        float part = tw_clamp((pointer.y - layout->rows.y) / tw_max(layout->rows.height, 1), 0, 1);
        inspector->scroll = (int)(part * (float)tw_tree_count(&inspector->tree)) - inspector->rows_shown / 2;
    }
}

static void press_row(tw_inspector *inspector) {
    const tw_inspector_layout *layout = &inspector->layout;
    int count = tw_tree_count(&inspector->tree);
    int index = inspector->scroll + pointed_line(inspector, layout->rows);
    float bar = layout->rows.x + layout->rows.width - tw_px(tw_inspector_painter(inspector), SCROLL_BAR);
    tw_node node;
    if (count > inspector->rows_shown && pointer_of(inspector).x >= bar) {
        inspector->grip = TW_GRIP_SCROLL_BAR;
        drag(inspector);
        return;
    }
    if (index >= count) {
        return;
    }
    tw_inspector_select_row(inspector, index);
    if (!tw_inspector_selected_node(inspector, &node) || tw_node_is_branch(&node)) {
        tw_inspector_activate(inspector);
    } else if (pointer_of(inspector).x >= layout->value_x && tw_node_is_editable(&node)) {
        inspector->grip = TW_GRIP_VALUE;
    }
}

static bool press_pins(tw_inspector *inspector, const tw_pin *pins, int room,
                       void (*toggle)(tw_inspector *, const char *)) {
    for (int i = 0; i < tw_count_pins(pins, room); i++) {
        const tw_pin pin = pins[i];
        if (is_at(inspector, pin.cross)) {
            toggle(inspector, pin.path);
            return true;
        }
        if (is_at(inspector, pin.area)) {
            tw_inspector_reveal(inspector, pin.path);
            return true;
        }
    }
    return false;
}

/* Later buttons lie over earlier ones, and the card over all but its own. */
static bool press_button(tw_inspector *inspector) {
    const tw_inspector_layout *layout = &inspector->layout;
    int first = is_at(inspector, layout->card) ? TW_ACT_CLOSE_CARD : 0;
    for (int action = TW_ACT_COUNT - 1; action >= first; action--) {
        if (is_at(inspector, layout->buttons[action])) {
            tw_inspector_act(inspector, (tw_inspector_action)action);
            return true;
        }
    }
    return first != 0;
}

static bool press_left(tw_inspector *inspector) {
    const tw_inspector_layout *layout = &inspector->layout;
    if (is_at(inspector, layout->choices)) {
        inspector->editor.choice = inspector->editor.first_choice + pointed_line(inspector, layout->choices);
        tw_editor_commit(inspector);
        return true;
    }
    if (is_at(inspector, layout->value_box)) {
        inspector->editor.box.is_selected = false;
        return true;
    }
    inspector->typing = TW_TYPING_NOTHING;
    inspector->message[0] = '\0';
    inspector->gripped_at = pointer_of(inspector);
    inspector->has_keys = inspector->has_keys || (inspector->is_open && is_over_any_part(inspector));
    if (press_button(inspector) || press_pins(inspector, inspector->watches, TW_MAX_PINS, tw_toggle_watch) ||
        press_pins(inspector, inspector->lanes, TW_MAX_LANES, tw_toggle_lane)) {
        return true;
    }
    if (is_at(inspector, layout->edge)) {
        inspector->grip = TW_GRIP_EDGE;
    } else if (is_at(inspector, layout->rows)) {
        press_row(inspector);
    }
    return is_over_any_part(inspector);
}

bool tw_inspector_take_click(tw_inspector *inspector, tw_control button, bool down) {
    if (!down) {
        if (button == TW_MOUSE_LEFT && inspector->grip == TW_GRIP_VALUE) {
            tw_editor_begin(inspector);
        }
        inspector->grip = button == TW_MOUSE_LEFT ? TW_GRIP_NOTHING : inspector->grip;
        return false;
    }
    if (button == TW_MOUSE_LEFT ? press_left(inspector) : is_over_any_part(inspector)) {
        return true;
    }
    if (!tw_overlay_points_at_bar(&inspector->timeline->overlay)) {
        tw_inspector_let_go(inspector);
    }
    return false;
}

bool tw_inspector_take_motion(tw_inspector *inspector) {
    drag(inspector);
    return inspector->grip != TW_GRIP_NOTHING || is_over_any_part(inspector);
}

bool tw_inspector_take_wheel(tw_inspector *inspector, float notches) {
    const tw_inspector_layout *layout = &inspector->layout;
    if (!is_over_any_part(inspector)) {
        return false;
    }
    /* A touchpad gives parts of a notch. */
    inspector->wheel += tw_clamp(notches, -100, 100) * ROWS_PER_NOTCH;
    int rows = tw_to_int(inspector->wheel);
    inspector->wheel -= (float)rows;
    if (is_at(inspector, layout->choices)) {
        int last = tw_max_int(tw_editor_choices(inspector, 0, NULL) - 1, 0);
        inspector->editor.choice = tw_clamp_int(inspector->editor.choice + rows, 0, last);
    } else if (is_at(inspector, layout->card)) {
        inspector->card.scroll += rows;
    } else if (is_at(inspector, layout->panel) && inspector->typing != TW_TYPING_VALUE) {
        inspector->scroll += rows;
    }
    return true;
}

/* What a direction does: it changes a value, scrolls, or moves the focus. */
#include "turn.h"

/* What is left of a panel that way is shown before the focus leaves it. */
static bool scroll_first(tw_ui_turn *turn, const tw_ui_node *focus, const tw_ui_node *next, int axis,
                         int step) {
    const tw_ui_node *scroller = tw_ui_scrolls(focus->is.kind) ? focus : focus->scroller;
    if (scroller == NULL || tw_ui_scroll_axis(scroller) != axis ||
        (next != NULL && tw_ui_is_inside(next, scroller))) {
        return false;
    }
    step = axis == TW_X && scroller->mirrored ? -step : step;
    if (step > 0 ? scroller->scroll >= scroller->most_scroll : scroller->scroll <= 0) {
        return false;
    }
    tw_ui_scroll_to(turn, scroller, scroller->scroll + (float)step * tw_ui_scroll_step(&turn->tree));
    return true;
}

static bool takes_sides(const tw_ui_node *node) {
    const tw_ui_kind kind = node->is.kind;
    return (kind == TW_UI_SLIDER || kind == TW_UI_LIST || kind == TW_UI_TABS) &&
           !tw_ui_has(node, TW_UI_DISABLED);
}

/* Where the focus goes that way, short of wrapping round. */
static const tw_ui_node *target_of(const tw_ui_tree *tree, tw_ui_node *focus, int axis, int step) {
    const tw_ui_node *next = tw_ui_neighbour(tree, focus, axis, step, false);
    const bool goes_on = axis == TW_X ? (step > 0) != focus->mirrored : step > 0;
    const tw_ui_node *listed = tw_ui_next_in_order(tree, focus, goes_on ? 1 : -1);
    if (listed == NULL || listed == focus) {
        return next;
    }
    /* What lies inside a card is beside nothing of it. */
    if (axis == TW_X) {
        return (goes_on ? tw_ui_is_inside(listed, focus) : tw_ui_is_inside(focus, listed)) ? listed : next;
    }
    /* It keeps left and right for its value, so up and down must reach what is beside it. */
    const tw_rect line = {-TW_UI_FAR, focus->area.y, 2 * TW_UI_FAR, focus->area.height};
    const bool is_penned =
        takes_sides(focus) && (tw_rect_overlaps(line, listed->area) || focus->parent->is.kind == TW_UI_GRID);
    return is_penned && (listed > focus) == goes_on ? listed : next;
}

void tw_ui_move(tw_ui_turn *turn, tw_ui_node *focus, int axis, int step) {
    tw_ui_workings *state = turn->state;
    const tw_ui_kind kind = focus->is.kind;
    const tw_ui_node *next = target_of(&turn->tree, focus, axis, step);
    const bool has_value =
        takes_sides(focus) || (kind == TW_UI_TOGGLE && next == NULL && !tw_ui_has(focus, TW_UI_DISABLED));
    if (axis == TW_X && has_value && state->carried == 0) {
        state->asked.stepped = focus->is.id;
        state->asked.step = focus->mirrored ? -step : step;
        tw_ui_set_focus(turn, focus, true);
    } else if (!scroll_first(turn, focus, next, axis, step)) {
        next = next != NULL ? next : tw_ui_neighbour(&turn->tree, focus, axis, step, true);
        tw_ui_set_focus(turn, next != NULL ? next : focus, !tw_ui_scrolls(kind) || next != NULL);
    }
}

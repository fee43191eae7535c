/* The last step of layout: how far each panel is scrolled, and so where its widgets show. */
#include "focus.h"
#include "layout.h"

/* Which way a panel's widgets move as it scrolls on. */
static float scroll_sign(const tw_ui_node *scroller) {
    return tw_ui_scroll_axis(scroller) == TW_X && scroller->mirrored ? 1 : -1;
}

static bool is_outermost(const tw_ui_tree *tree, const tw_ui_node *focus, const tw_ui_node *scroller,
                         int step) {
    for (const tw_ui_node *node = focus + step;
         node > scroller && node < tree->end && tw_ui_is_inside(node, scroller); node += step) {
        if (tw_ui_is_control(node->is.kind) && !tw_ui_has(node, TW_UI_DISABLED)) {
            return false;
        }
    }
    return true;
}

/* Done here, and not when the focus moves, so that it holds in each machine's language. */
static void reveal(const tw_ui_tree *tree, const tw_ui_node *focus) {
    float at[2] = {focus->at[TW_X], focus->at[TW_Y]};
    for (tw_ui_node *scroller = focus->scroller; scroller != NULL; scroller = scroller->scroller) {
        const int axis = tw_ui_scroll_axis(scroller);
        const float padding = tw_ui_padding(tree, scroller, axis);
        const float lack = focus->size[axis] - scroller->size[axis] + 2 * padding;
        const float start = at[axis] - scroller->at[axis] - padding;
        const float from = scroll_sign(scroller) < 0 ? start : -start - lack;
        /* A heading before the first control could not be reached otherwise. */
        const bool is_first = is_outermost(tree, focus, scroller, -1);
        const bool is_last = is_outermost(tree, focus, scroller, 1);
        const float wanted = is_first == is_last ? scroller->scroll : is_first ? 0 : scroller->most_scroll;
        scroller->scroll = tw_clamp(tw_min(tw_max(wanted, from + lack), from), 0, scroller->most_scroll);
        at[axis] += scroll_sign(scroller) * scroller->scroll;
    }
}

static void restore_scrolling(const tw_ui_tree *tree, tw_ui_node *scroller) {
    float stored = 0;
    for (int i = 0; i < TW_UI_SCROLLS; i++) {
        const tw_ui_scrolled *kept = &tree->state->scrolled[i];
        stored = kept->id == scroller->is.id && kept->offset > 0 ? kept->offset : stored;
    }
    scroller->scroll = tw_ui_as_stored(scroller, tw_min(tw_round(stored), scroller->most_scroll));
}

tw_rect tw_ui_overlap(tw_rect a, tw_rect b) {
    const tw_vec2 corner = {tw_max(a.x, b.x), tw_max(a.y, b.y)};
    return (tw_rect){corner.x, corner.y, tw_max(tw_min(a.x + a.width, b.x + b.width) - corner.x, 0),
                     tw_max(tw_min(a.y + a.height, b.y + b.height) - corner.y, 0)};
}

/* Moves each node with the panels that it is in. */
static void settle(const tw_ui_tree *tree, tw_ui_node *node) {
    const tw_ui_node *parent = node->parent;
    float shift[2] = {parent->area.x - parent->at[TW_X], parent->area.y - parent->at[TW_Y]};
    node->clip = parent->clip;
    if (node->scroller == parent && (parent->most_scroll > 0 || tw_ui_scrolls(parent->is.kind))) {
        shift[tw_ui_scroll_axis(parent)] += scroll_sign(parent) * parent->scroll;
        node->clip = tw_ui_overlap(parent->clip, tw_ui_inner(tree, parent));
    }
    node->area = (tw_rect){node->at[TW_X] + shift[TW_X], node->at[TW_Y] + shift[TW_Y], node->size[TW_X],
                           node->size[TW_Y]};
    const tw_ui_node *field =
        node->is.kind == TW_UI_KEYBOARD ? tw_ui_find(tree, tree->state->editing.field) : NULL;
    if (field != NULL && tw_rect_overlaps(field->area, node->area) &&
        tw_rect_center(field->area).y > tw_rect_center(parent->area).y) {
        node->area.y = parent->area.y;
    }
}

void tw_ui_settle(const tw_ui_tree *tree) {
    for (tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (node->most_scroll > 0) {
            restore_scrolling(tree, node);
        }
    }
    const tw_ui_node *focus = tree->state->reveals_focus ? tw_ui_focus_of(tree) : NULL;
    if (focus != NULL) {
        reveal(tree, focus);
    }
    /* The keys on screen are listed before their field, and must know where it is. */
    for (int pass = tw_ui_top(tree)->is.kind == TW_UI_KEYBOARD ? 2 : 1; pass > 0; pass--) {
        for (tw_ui_node *node = tree->nodes + 1; node < tree->end; node++) {
            settle(tree, node);
        }
    }
}

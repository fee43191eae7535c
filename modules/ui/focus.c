#include "focus.h"

#include <float.h>

#include "layout.h"

bool tw_ui_takes_drop(const tw_ui_tree *tree, const tw_ui_node *node) {
    const tw_ui_workings *state = tree->state;
    return state->carried != 0 && node->is.id != state->carried &&
           (node->is.accepts & state->carried_kind) != 0 && node->layer == tree->layer &&
           !tw_ui_has(node, TW_UI_DISABLED);
}

static bool wants_focus(const tw_ui_node *node) {
    return node->texts.tooltip[0] != '\0' ||
           ((tw_ui_is_control(node->is.kind) || node->is.drags_as != 0) && !tw_ui_has(node, TW_UI_DISABLED));
}

/* A panel of text is scrolled by the keys like any other, so it takes the focus itself. */
static bool is_only_read(const tw_ui_tree *tree, const tw_ui_node *scroller) {
    for (const tw_ui_node *node = scroller + 1; node < tree->end && tw_ui_is_inside(node, scroller); node++) {
        if (wants_focus(node)) {
            return false;
        }
    }
    return true;
}

bool tw_ui_can_focus(const tw_ui_tree *tree, const tw_ui_node *node) {
    if (node->layer != tree->layer || node->is.id == 0) {
        return false;
    }
    if (tree->state->carried != 0) {
        return node->is.id == tree->state->carried || tw_ui_takes_drop(tree, node);
    }
    return wants_focus(node) || (tw_ui_scrolls(node->is.kind) && is_only_read(tree, node));
}

tw_ui_node *tw_ui_next_in_order(const tw_ui_tree *tree, tw_ui_node *from, int step) {
    const ptrdiff_t count = tree->end - tree->nodes;
    for (ptrdiff_t i = 1; i <= count; i++) {
        tw_ui_node *node = &tree->nodes[(from - tree->nodes + i * step + count) % count];
        if (tw_ui_can_focus(tree, node)) {
            return node;
        }
    }
    return NULL;
}

tw_ui_node *tw_ui_preferred_focus(const tw_ui_tree *tree) {
    for (tw_ui_node *node = tree->nodes + 1; node < tree->end; node++) {
        if (tw_ui_has(node, TW_UI_STARTS_IN_FOCUS) && node->layer == tree->layer) {
            return node;
        }
    }
    return NULL;
}

tw_id tw_ui_title_of(const tw_ui_tree *tree) {
    const tw_ui_node *first = tree->layer > 0 ? tw_ui_top(tree)->child : NULL;
    return first != NULL && tw_ui_has(first, TW_UI_HEADING) ? tw_id_of(first->texts.label) : 0;
}

static tw_ui_node *first_focus(const tw_ui_tree *tree) {
    tw_ui_node *first = tw_ui_preferred_focus(tree);
    for (tw_ui_node *node = tree->nodes + 1;
         node < tree->end && (first == NULL || !tw_ui_can_focus(tree, first)); node++) {
        first = tw_ui_scrolls(node->is.kind) ? NULL : node;
    }
    return first != NULL && tw_ui_can_focus(tree, first) ? first : tw_ui_next_in_order(tree, tree->nodes, 1);
}

/* Whether another page or dialog has taken the place of the last. Its widgets may well have the same ids. */
static bool is_new_page(const tw_ui_tree *tree, const tw_ui_node *focus) {
    const tw_ui_workings *state = tree->state;
    const tw_ui_node *preferred = tw_ui_preferred_focus(tree);
    const bool was_just_chosen = state->focus_ticks <= 2;
    return tree->layer == state->layer && state->carried == 0 &&
           (focus == NULL || focus->is.kind != TW_UI_TABS) &&
           ((preferred != NULL && preferred->is.id != state->preferred) ||
            (was_just_chosen && tw_ui_title_of(tree) != state->title));
}

/* What took the place of a focus that is gone, in its group, or else the last before that. */
static tw_ui_node *heir_of_focus(const tw_ui_tree *tree) {
    int32_t place = tw_clamp_int(tree->state->focus_order, 0, (int32_t)(tree->end - tree->nodes) - 1);
    place -= place > 0 && tree->nodes[place].parent->is.id != tree->state->focus_group;
    while (place > 0 && !tw_ui_can_focus(tree, &tree->nodes[place])) {
        place--;
    }
    return place > 0 ? &tree->nodes[place] : first_focus(tree);
}

tw_ui_node *tw_ui_focus_of(const tw_ui_tree *tree) {
    const tw_ui_workings *state = tree->state;
    tw_ui_node *focus = tw_ui_find(tree, state->focus);
    if (is_new_page(tree, focus)) {
        return first_focus(tree);
    }
    if ((focus == NULL || focus->layer != tree->layer) && tree->layer != state->layer) {
        focus = tree->layer < state->layer ? tw_ui_find(tree, state->focus_below[tree->layer]) : NULL;
    } else if (focus == NULL && state->focus != 0) {
        return heir_of_focus(tree);
    }
    if (focus == NULL || focus->layer != tree->layer) {
        return first_focus(tree);
    }
    return tw_ui_can_focus(tree, focus) ? focus : tw_ui_next_in_order(tree, focus, 1);
}

typedef struct Span {
    float low, high;
} Span;

/* Turned round for a step back, so that further on is always higher. */
static Span span_of(tw_rect area, int axis, int step) {
    const float low = axis == TW_X ? area.x : area.y;
    const float high = low + (axis == TW_X ? area.width : area.height);
    return step > 0 ? (Span){low, high} : (Span){-high, -low};
}

static bool can_be_reached(const tw_ui_node *node, const tw_ui_node *from) {
    if (tw_ui_scrolls(node->is.kind) && node->most_scroll == 0) {
        return false;
    }
    return node->scroller == NULL || tw_ui_is_inside(from, node->scroller) ||
           tw_rect_overlaps(node->area, node->clip);
}

tw_ui_node *tw_ui_neighbour(const tw_ui_tree *tree, const tw_ui_node *from, int axis, int step, bool wraps) {
    static const float out_of_line = 1e4f;
    static const float out_of_panel = 1e6f;
    const Span along = span_of(from->area, axis, step);
    const Span across = span_of(from->area, 1 - axis, 1);
    tw_ui_node *best = NULL;
    double least = DBL_MAX;
    for (tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (node == from || !tw_ui_can_focus(tree, node) || !can_be_reached(node, from)) {
            continue;
        }
        const Span its_along = span_of(node->area, axis, step);
        const Span its_across = span_of(node->area, 1 - axis, 1);
        const float aside = tw_max(its_across.low - across.high, across.low - its_across.high);
        const bool is_in_reach =
            wraps ? its_along.high <= along.low && aside < 0 : its_along.low >= along.high;
        /* Of several in line, that at which reading starts. */
        const float skew =
            from->mirrored && axis == TW_Y ? its_across.high - across.high : its_across.low - across.low;
        const double cost =
            (double)(its_along.low - along.high) + (aside >= 0 ? out_of_line + 4 * aside : 0) +
            (node->scroller != from->scroller && !wraps && from->scroller != NULL &&
                     from->scroller->most_scroll > 0 && tw_ui_scroll_axis(from->scroller) == axis
                 ? out_of_panel
                 : 0) +
            tw_abs(skew) / 1024;
        if (is_in_reach && cost < least) {
            least = cost;
            best = node;
        }
    }
    return best;
}

/* Scrolls a panel by its bar, the wheel or a finger. */
#include "turn.h"

/* The part of its speed that a coasting panel loses in a second, as an exponent. */
static const float friction = 4;

static float along(tw_vec2 vector, int axis) {
    return axis == TW_X ? vector.x : vector.y;
}

/* The innermost that can move along `axis`. */
tw_ui_node *tw_ui_scroller_at(const tw_ui_tree *tree, tw_vec2 point, int axis) {
    tw_ui_node *found = NULL;
    for (tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (node->most_scroll > 0 && node->layer == tree->layer && tw_ui_scroll_axis(node) == axis &&
            tw_ui_is_under(node, point)) {
            found = node;
        }
    }
    return found;
}

/* How far a movement of the pointer is towards a panel's end. */
static float towards_end(const tw_ui_node *scroller, tw_vec2 motion) {
    const int axis = tw_ui_scroll_axis(scroller);
    return axis == TW_X && scroller->mirrored ? -motion.x : along(motion, axis);
}

void tw_ui_drag_bar(tw_ui_turn *turn, const tw_ui_node *scroller) {
    const tw_ui_pointing *pointer = &turn->state->pointer;
    const tw_ui_bar bar = tw_ui_scroll_bar(&turn->tree, scroller);
    const float travel =
        along(tw_vec2_sub(tw_rect_size(bar.track), tw_rect_size(bar.thumb)), tw_ui_scroll_axis(scroller));
    const float moved =
        towards_end(scroller, tw_vec2_sub(pointer->at, tw_rect_center(bar.track))) - pointer->grab;
    tw_ui_scroll_to(turn, scroller, scroller->most_scroll * (0.5f + moved / tw_max(travel, 1)));
}

void tw_ui_press_bar(tw_ui_turn *turn) {
    const tw_ui_tree *tree = &turn->tree;
    tw_ui_pointing *pointer = &turn->state->pointer;
    for (const tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        if (node->most_scroll <= 0 || node->layer != tree->layer ||
            !tw_rect_contains(node->clip, pointer->at)) {
            continue;
        }
        const tw_ui_bar bar = tw_ui_scroll_bar(tree, node);
        if (tw_rect_contains(tw_rect_grow(bar.track, 2 * tree->hairline), pointer->at)) {
            const bool is_on_thumb =
                tw_rect_contains(tw_rect_grow(bar.thumb, 2 * tree->hairline), pointer->at);
            pointer->grab =
                is_on_thumb ? towards_end(node, tw_vec2_sub(pointer->at, tw_rect_center(bar.thumb))) : 0;
            pointer->scroller = node->is.id;
            pointer->grip = TW_GRIP_BAR;
            return;
        }
    }
}

/* What is dragged to a panel's edge scrolls it. */
void tw_ui_scroll_at_edges(tw_ui_turn *turn) {
    const tw_vec2 at = turn->state->pointer.at;
    const float size = turn->tree.theme.text_size;
    for (int axis = TW_X; axis <= TW_Y; axis++) {
        const tw_ui_node *scroller = tw_ui_scroller_at(&turn->tree, at, axis);
        const float from_middle =
            scroller != NULL ? towards_end(scroller, tw_vec2_sub(at, tw_rect_center(scroller->area))) : 0;
        if (scroller != NULL && tw_abs(from_middle) > scroller->size[axis] / 2 - size) {
            tw_ui_scroll_to(turn, scroller,
                            scroller->scroll + tw_sign(from_middle) * tw_ceil(12 * size * tw_dt(turn->sim)));
        }
    }
}

void tw_ui_turn_wheel(tw_ui_turn *turn, tw_vec2 wheel) {
    const tw_ui_tree *tree = &turn->tree;
    const tw_vec2 at = turn->state->pointer.at;
    const int axis = tw_abs(wheel.x) > tw_abs(wheel.y) ? TW_X : TW_Y;
    const tw_ui_node *scroller = tw_ui_scroller_at(tree, at, axis);
    const tw_ui_node *focus = tw_ui_find(tree, turn->state->focus);
    scroller = scroller != NULL || axis == TW_X ? scroller : tw_ui_scroller_at(tree, at, TW_X);
    scroller = scroller != NULL || focus == NULL || turn->state->is_pointer_only ? scroller : focus->scroller;
    if (scroller != NULL) {
        const float notches = axis == TW_X ? towards_end(scroller, wheel) : wheel.y;
        tw_ui_scroll_to(turn, scroller, scroller->scroll + notches * tw_ui_scroll_step(tree));
    }
}

void tw_ui_coast(tw_ui_turn *turn) {
    tw_ui_workings *state = turn->state;
    tw_ui_pointing *pointer = &state->pointer;
    const float offset = state->scrolled[0].id == pointer->scroller ? state->scrolled[0].offset : 0;
    const float moved = offset + pointer->speed * tw_dt(turn->sim);
    const bool goes_on =
        moved > 0 && moved < pointer->end && tw_abs(pointer->speed) > turn->tree.theme.text_size;
    tw_ui_keep_scroll(state, pointer->scroller, moved > 0 ? tw_min(moved, pointer->end) : 0);
    pointer->speed = goes_on ? pointer->speed * tw_exp(-friction * tw_dt(turn->sim)) : 0;
}

void tw_ui_swipe(tw_ui_turn *turn, const tw_ui_node *scroller, tw_vec2 motion) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    const float onward =
        towards_end(scroller, motion) * (tw_ui_has(scroller, TW_UI_STARTS_AT_END) ? 1.0f : -1.0f);
    const float speed = tw_lerp(pointer->speed, onward / tw_dt(turn->sim), 0.4f);
    tw_ui_scroll_to(turn, scroller,
                    pointer->grab - towards_end(scroller, tw_vec2_sub(pointer->at, pointer->pressed_at)));
    pointer->speed = tw_clamp(speed, -1e5f, 1e5f);
    pointer->end = scroller->most_scroll;
}

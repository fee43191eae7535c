/* Works an interface by mouse or finger. A press is a click only once it is released where it began, since it
 * may yet turn into a scroll or a drag. */
#include <tickwell/caret.h>

#include "listing.h"
#include "turn.h"

static const float double_click_seconds = 0.4f;
/* A finger that rests this long before it moves drags what it is on, and does not scroll. */
static const float seconds_to_lift = 0.3f;

/* The field that is open stays within reach under its keys. */
static tw_ui_node *widget_at(const tw_ui_turn *turn, tw_vec2 point) {
    const tw_ui_tree *tree = &turn->tree;
    tw_ui_node *found = NULL;
    for (tw_ui_node *node = tree->nodes; node < tree->end; node++) {
        const bool is_open = node->is.id == turn->state->editing.field && node->is.id != 0;
        if (tw_ui_is_under(node, point) && !tw_ui_scrolls(node->is.kind) &&
            (is_open || tw_ui_can_focus(tree, node))) {
            found = node;
        } else if (tw_ui_is_under(node, point) && tw_ui_is_solid(node) && found != NULL &&
                   node->layer >= found->layer && !tw_ui_is_inside(node, found)) {
            found = NULL;
        }
    }
    return found;
}

bool tw_ui_is_over(const tw_ui_tree *tree, tw_vec2 point) {
    bool over = tree->layer > 0;
    for (const tw_ui_node *node = tree->nodes + 1; node < tree->end && !over; node++) {
        over = tw_ui_is_under(node, point) &&
               (tw_ui_is_solid(node) || tw_ui_can_focus(tree, node) || node->most_scroll > 0);
    }
    return over;
}

static bool is_on_control(const tw_ui_tree *tree, const tw_ui_node *node, tw_vec2 point) {
    return !tw_ui_has(node, TW_UI_DISABLED) &&
           tw_rect_contains(
               tw_rect_grow(tw_ui_control_area(tree, node), tw_round(tree->theme.text_size * 0.4f)), point);
}

static float fraction_of(const tw_ui_node *node, tw_rect area, tw_vec2 point) {
    const float fraction = tw_clamp((point.x - area.x) / tw_max(area.width, 1), 0, 1);
    return node->mirrored ? 1 - fraction : fraction;
}

static void slide(tw_ui_turn *turn, const tw_ui_node *slider) {
    turn->state->asked.slid = slider->is.id;
    turn->state->asked.fraction =
        fraction_of(slider, tw_ui_control_area(&turn->tree, slider), turn->state->pointer.at);
}

static tw_ui_field_view view_of(const tw_ui_turn *turn, const tw_ui_node *field) {
    const char *text = field->texts.value;
    return tw_ui_view_field(&turn->tree, field, text, tw_ui_sound_offset(text, turn->state->editing.caret));
}

static void place_caret(tw_ui_turn *turn, const tw_ui_node *field, bool selects) {
    tw_ui_editing *editing = &turn->state->editing;
    const tw_ui_field_view view = view_of(turn, field);
    const tw_vec2 point = {turn->state->pointer.at.x, tw_rect_center(view.box).y};
    editing->caret = tw_caret_at(turn->sim, &view.style, field->texts.value, point);
    editing->anchor = selects ? editing->anchor : editing->caret;
    editing->shift = view.shift;
    editing->has_moved = true;
    editing->ticks = 0;
}

static void press_field(tw_ui_turn *turn, const tw_ui_node *field) {
    tw_ui_editing *editing = &turn->state->editing;
    tw_ui_pointing *pointer = &turn->state->pointer;
    const int32_t caret = editing->caret;
    const char *text = field->texts.value;
    pointer->grip = TW_GRIP_SPENT;
    if (tw_rect_contains(view_of(turn, field).keys_button, pointer->at)) {
        editing->shows_keys = !editing->shows_keys;
        return;
    }
    place_caret(turn, field,
                tw_player_key(turn->sim, pointer->player, TW_KEY_LEFT_SHIFT).down ||
                    tw_player_key(turn->sim, pointer->player, TW_KEY_RIGHT_SHIFT).down);
    if (editing->caret == caret &&
        pointer->ticks_since_click <= tw_ticks_in(turn->sim, double_click_seconds)) {
        editing->anchor = tw_next_word(text, tw_next_character(text, caret, 1), -1);
        editing->caret = tw_next_word(text, editing->anchor, 1);
    } else {
        pointer->grip = TW_GRIP_SELECT;
    }
}

static void click(tw_ui_turn *turn, const tw_ui_node *node) {
    tw_ui_workings *state = turn->state;
    const tw_vec2 at = state->pointer.at;
    const tw_ui_kind kind =
        state->carried == 0 && !tw_ui_has(node, TW_UI_DISABLED) ? node->is.kind : TW_UI_END;
    const bool on_control = is_on_control(&turn->tree, node, at);
    if (kind == TW_UI_TABS) {
        state->asked.picked = node->is.id;
        state->asked.pick = tw_min_int(tw_to_int(fraction_of(node, node->area, at) * (float)node->is.choices),
                                       node->is.choices - 1);
    } else if (kind == TW_UI_SLIDER && on_control) {
        slide(turn, node);
    } else if (kind == TW_UI_LIST && on_control &&
               fraction_of(node, tw_ui_control_area(&turn->tree, node), at) < 0.5f) {
        state->asked.stepped = node->is.id;
        state->asked.step = -1;
    } else {
        tw_ui_choose(turn, node);
    }
    if (kind == TW_UI_FIELD && on_control && !tw_ui_has(node, TW_UI_FLAT)) {
        state->editing.caret = 0;
        place_caret(turn, node, false);
    }
}

void tw_ui_press(tw_ui_turn *turn) {
    tw_ui_workings *state = turn->state;
    tw_ui_pointing *pointer = &state->pointer;
    const tw_ui_node *node = widget_at(turn, pointer->at);
    const tw_ui_node *top = tw_ui_top(&turn->tree);
    /* A finger that stops a coasting panel chooses nothing in it. */
    const bool stops = tw_abs(pointer->speed) > 6 * turn->tree.theme.text_size;
    pointer->grip = TW_GRIP_PRESS;
    pointer->pressed = node != NULL && !stops ? node->is.id : 0;
    pointer->pressed_at = pointer->at;
    pointer->held_ticks = 0;
    pointer->speed = 0;
    if (node != NULL && node->is.id == state->editing.field) {
        press_field(turn, node);
        return;
    }
    if (top->is.kind != TW_UI_KEYBOARD || !tw_ui_is_under(top, pointer->at)) {
        tw_ui_close_field(state);
    }
    if (node == NULL) {
        tw_ui_press_bar(turn);
    } else if (node->is.kind == TW_UI_SLIDER && state->carried == 0 &&
               is_on_control(&turn->tree, node, pointer->at) &&
               (!pointer->is_finger || tw_ui_scroller_at(&turn->tree, pointer->at, TW_Y) == NULL)) {
        pointer->grip = TW_GRIP_SLIDE;
    } else if (node->is.kind == TW_UI_FIELD && pointer->is_finger &&
               tw_ui_scroller_at(&turn->tree, pointer->at, TW_Y) == NULL) {
        /* An iPhone shows its keyboard only as a finger lifts, so the field must be open by then. */
        click(turn, node);
        pointer->grip = TW_GRIP_SPENT;
    }
}

/* What a press becomes once it has moved. */
static void decide(tw_ui_turn *turn, const tw_ui_node *node) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    const tw_vec2 moved = tw_vec2_sub(pointer->at, pointer->pressed_at);
    if (tw_vec2_length(moved) < turn->tree.theme.text_size * (pointer->is_finger ? 0.5f : 0.25f)) {
        return;
    }
    const int axis = tw_abs(moved.x) > tw_abs(moved.y) ? TW_X : TW_Y;
    const tw_ui_node *scroller =
        pointer->is_finger ? tw_ui_scroller_at(&turn->tree, pointer->pressed_at, axis) : NULL;
    const bool drags = node != NULL && node->is.drags_as != 0 && !tw_ui_has(node, TW_UI_DISABLED) &&
                       turn->state->carried == 0;
    if (drags && (scroller == NULL || pointer->held_ticks >= tw_ticks_in(turn->sim, seconds_to_lift))) {
        tw_ui_pick_up(turn, node);
        pointer->grip = TW_GRIP_CARRY;
    } else if (scroller != NULL) {
        pointer->scroller = scroller->is.id;
        pointer->grab = scroller->scroll;
        pointer->grip = TW_GRIP_SCROLL;
    } else if (node != NULL && node->is.kind == TW_UI_SLIDER &&
               is_on_control(&turn->tree, node, pointer->pressed_at)) {
        pointer->grip = TW_GRIP_SLIDE;
    }
}

void tw_ui_hold(tw_ui_turn *turn, tw_vec2 motion) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    const tw_ui_node *node = tw_ui_find(&turn->tree, pointer->pressed);
    if (pointer->grip == TW_GRIP_PRESS) {
        decide(turn, node);
    }
    const tw_ui_node *scroller = tw_ui_find(&turn->tree, pointer->scroller);
    if (pointer->grip == TW_GRIP_SLIDE && node != NULL) {
        slide(turn, node);
    } else if (pointer->grip == TW_GRIP_SELECT && node != NULL && node->is.id == turn->state->editing.field) {
        place_caret(turn, node, true);
    } else if (pointer->grip == TW_GRIP_BAR && scroller != NULL) {
        tw_ui_drag_bar(turn, scroller);
    } else if (pointer->grip == TW_GRIP_SCROLL && scroller != NULL) {
        tw_ui_swipe(turn, scroller, motion);
    } else if (pointer->grip == TW_GRIP_CARRY) {
        tw_ui_scroll_at_edges(turn);
    }
}

void tw_ui_release(tw_ui_turn *turn) {
    tw_ui_pointing *pointer = &turn->state->pointer;
    const tw_ui_node *node = widget_at(turn, pointer->at);
    const bool was_read = pointer->is_finger && node != NULL && node->texts.tooltip[0] != '\0' &&
                          pointer->held_ticks >= tw_ticks_in(turn->sim, TW_UI_TOOLTIP_DELAY);
    if (turn->state->carried != 0 && (pointer->grip == TW_GRIP_CARRY || pointer->grip == TW_GRIP_PRESS)) {
        tw_ui_put_down(turn, node);
    } else if (pointer->grip == TW_GRIP_PRESS && node != NULL && node->is.id == pointer->pressed &&
               !was_read) {
        click(turn, node);
    }
    pointer->grip = TW_GRIP_NONE;
    pointer->ticks_since_click = 0;
}

void tw_ui_hover(tw_ui_turn *turn, bool is_there) {
    tw_ui_workings *state = turn->state;
    tw_ui_pointing *pointer = &state->pointer;
    const bool is_free =
        pointer->grip == TW_GRIP_NONE || pointer->grip == TW_GRIP_PRESS || pointer->grip == TW_GRIP_CARRY;
    const tw_ui_node *node = is_there && is_free ? widget_at(turn, pointer->at) : NULL;
    const bool keeps_focus = state->editing.field != 0 && (node == NULL || node->layer != turn->tree.layer ||
                                                           tw_ui_top(&turn->tree)->is.kind != TW_UI_KEYBOARD);
    if (node != NULL && !keeps_focus) {
        state->focus_ticks = pointer->is_on_focus ? state->focus_ticks : 0;
        tw_ui_set_focus(turn, node, false);
    }
    pointer->is_on_focus = node != NULL && node->is.id == state->focus;
    pointer->led_last = true;
}

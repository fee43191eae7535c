/* The panel's keys. While it has them the game gets none, and while text is typed nor does the timeline. */
#include <string.h>

#include "inspector/model.h"

enum { RESIZE_STEP = 32 };

static void step_out(tw_inspector *inspector) {
    const tw_tree *tree = &inspector->tree;
    const tw_row *row = tw_tree_selected_row(tree);
    if (row != NULL && row->is_open) {
        tw_inspector_set_open(inspector, tree->cursor, false);
        return;
    }
    for (int index = tree->cursor - 1; row != NULL && row->depth > 0 && index >= 0; index--) {
        if (tw_tree_row(tree, index)->depth < row->depth) {
            tw_inspector_select_row(inspector, index);
            return;
        }
    }
}

static void step_in(tw_inspector *inspector) {
    const tw_tree *tree = &inspector->tree;
    const tw_row *row = tw_tree_selected_row(tree);
    tw_node node;
    if (row == NULL) {
        return;
    }
    if (row->is_open) {
        tw_inspector_select_row(inspector, tree->cursor + 1);
    } else if (row->to > 0 || (tw_inspector_selected_node(inspector, &node) && tw_node_is_branch(&node))) {
        tw_inspector_set_open(inspector, tree->cursor, true);
    }
}

static void move_vertically(tw_inspector *inspector, int direction) {
    const tw_overlay *overlay = &inspector->timeline->overlay;
    int rows = tw_overlay_holds_ctrl(overlay)    ? tw_tree_count(&inspector->tree)
               : tw_overlay_holds_shift(overlay) ? tw_max_int(inspector->rows_shown - 1, 1)
                                                 : 1;
    if (tw_overlay_holds_shift(overlay) && inspector->card.lines.size > 0) {
        inspector->card.scroll += 3 * direction;
    } else {
        tw_inspector_select_row(inspector, inspector->tree.cursor + direction * rows);
    }
}

static void move_sideways(tw_inspector *inspector, int direction) {
    const tw_overlay *overlay = &inspector->timeline->overlay;
    if (tw_overlay_holds_ctrl(overlay)) {
        inspector->width = inspector->layout.panel.width / tw_max(overlay->painter.scale, 1) +
                           (float)((inspector->is_on_left ? direction : -direction) * RESIZE_STEP);
    } else if (tw_overlay_holds_shift(overlay)) {
        if (tw_editor_begin_drag(inspector)) {
            tw_editor_drag(inspector, (float)direction);
        }
    } else if (direction < 0) {
        step_out(inspector);
    } else {
        step_in(inspector);
    }
}

/* One thing at a time, the latest first. */
static void back_out(tw_inspector *inspector) {
    if (inspector->question.stage != TW_ASKING_NOTHING) {
        tw_inspector_act(inspector, TW_ACT_CANCEL);
    } else if (inspector->card.lines.size > 0) {
        tw_inspector_act(inspector, TW_ACT_CLOSE_CARD);
    } else if (inspector->condition_box.text[0] != '\0') {
        tw_inspector_act(inspector, TW_ACT_CLEAR_CONDITION);
    } else if (tw_inspector_is_filtered(inspector)) {
        tw_inspector_act(inspector, TW_ACT_CLEAR_SEARCH);
    } else {
        tw_inspector_let_go(inspector);
    }
}

static bool is_enter(tw_control key) {
    return key == TW_KEY_ENTER || key == TW_KEY_KP_ENTER;
}

static void press_in_tree(tw_inspector *inspector, tw_control key) {
    if (key == TW_KEY_UP || key == TW_KEY_DOWN) {
        move_vertically(inspector, key == TW_KEY_UP ? -1 : 1);
    } else if (key == TW_KEY_LEFT || key == TW_KEY_RIGHT) {
        move_sideways(inspector, key == TW_KEY_LEFT ? -1 : 1);
    } else if (is_enter(key)) {
        tw_inspector_activate(inspector);
    } else if (key == TW_KEY_ESCAPE) {
        back_out(inspector);
    } else if (key == TW_KEY_TAB) {
        tw_select_next_pin(inspector);
    }
    for (int action = 0; action < TW_ACT_COUNT; action++) {
        if (tw_inspector_actions[action].key == key) {
            tw_inspector_act(inspector, (tw_inspector_action)action);
        }
    }
}

static tw_text_box *typed_box(tw_inspector *inspector) {
    return inspector->typing == TW_TYPING_SEARCH  ? &inspector->search_box
           : inspector->typing == TW_TYPING_VALUE ? &inspector->editor.box
                                                  : &inspector->condition_box;
}

static void follow_text(tw_inspector *inspector) {
    inspector->editor.error[0] = '\0';
    inspector->editor.choice = 0;
    inspector->condition_error = (tw_query_error){0};
    if (inspector->typing == TW_TYPING_SEARCH) {
        tw_inspector_refilter(inspector);
    }
}

/* A condition is looked for ahead, unless there is nothing ahead. */
static void finish_typing(tw_inspector *inspector) {
    const tw_timeline *timeline = inspector->timeline;
    if (inspector->typing == TW_TYPING_VALUE) {
        tw_editor_commit(inspector);
        return;
    }
    bool jumps = inspector->typing == TW_TYPING_CONDITION && inspector->condition_box.text[0] != '\0';
    inspector->typing = TW_TYPING_NOTHING;
    if (jumps) {
        tw_question_jump(inspector,
                         tw_overlay_holds_shift(&timeline->overlay) ||
                             tw_timeline_place(timeline) == tw_rewinder_length(&timeline->rewinder));
    }
}

static void press_in_box(tw_inspector *inspector, tw_control key) {
    tw_text_box *box = typed_box(inspector);
    size_t length = strlen(box->text);
    bool by_word = tw_overlay_holds_ctrl(&inspector->timeline->overlay);
    int direction = (key == TW_KEY_DOWN) - (key == TW_KEY_UP);
    if (tw_text_box_press(box, key, by_word)) {
        if (strlen(box->text) != length) {
            follow_text(inspector);
        }
    } else if (key == TW_KEY_A && by_word) {
        tw_text_box_set(box, box->text);
    } else if (is_enter(key)) {
        finish_typing(inspector);
    } else if (key == TW_KEY_ESCAPE && inspector->typing == TW_TYPING_VALUE) {
        inspector->typing = TW_TYPING_NOTHING;
    } else if (key == TW_KEY_ESCAPE) {
        tw_inspector_act(inspector, inspector->typing == TW_TYPING_SEARCH ? TW_ACT_CLEAR_SEARCH
                                                                          : TW_ACT_CLEAR_CONDITION);
    } else if (direction != 0 && inspector->typing == TW_TYPING_SEARCH) {
        move_vertically(inspector, direction);
    } else if (direction != 0 && inspector->typing == TW_TYPING_VALUE) {
        int last = tw_max_int(tw_editor_choices(inspector, 0, NULL) - 1, 0);
        inspector->editor.choice = tw_clamp_int(inspector->editor.choice + direction, 0, last);
    }
}

static void press(tw_inspector *inspector, tw_control key) {
    if (inspector->typing != TW_TYPING_NOTHING) {
        press_in_box(inspector, key);
    } else {
        press_in_tree(inspector, key);
    }
}

static bool repeats(tw_control key) {
    return (key >= TW_KEY_RIGHT && key <= TW_KEY_UP) || key == TW_KEY_BACKSPACE || key == TW_KEY_DELETE;
}

bool tw_inspector_take_key(tw_inspector *inspector, tw_control key, bool down) {
    inspector->ignores_text = false;
    if (!down) {
        inspector->repeating = inspector->repeating == key ? TW_CONTROL_NONE : inspector->repeating;
        return false;
    }
    if (!inspector->has_keys) {
        return false;
    }
    inspector->message[0] = '\0';
    bool types = inspector->typing != TW_TYPING_NOTHING && (key < TW_KEY_F1 || key > TW_KEY_F12);
    if (!types && tw_overlay_has_key(key)) {
        return false;
    }
    inspector->repeating = repeats(key) ? key : TW_CONTROL_NONE;
    inspector->next_repeat = tw_os_now() + TW_FIRST_REPEAT;
    press(inspector, key);
    return true;
}

void tw_inspector_repeat_key(tw_inspector *inspector) {
    if (inspector->repeating != TW_CONTROL_NONE && tw_os_now() >= inspector->next_repeat) {
        inspector->next_repeat = tw_os_now() + TW_NEXT_REPEAT;
        press(inspector, inspector->repeating);
    }
}

bool tw_inspector_take_text(tw_inspector *inspector, uint32_t codepoint) {
    if (inspector->typing != TW_TYPING_NOTHING && !inspector->ignores_text) {
        tw_text_box_type(typed_box(inspector), codepoint);
        follow_text(inspector);
    }
    return inspector->has_keys;
}

/* What the panel's keys and buttons do. */
#include "inspector/model.h"

const tw_action_row tw_inspector_actions[TW_ACT_COUNT] = {
    [TW_ACT_WATCH] = {TW_KEY_W, "Pin it over the game  [W]", "Watch"},
    [TW_ACT_CHART] = {TW_KEY_C, "Plot it along the track  [C]", "Chart"},
    [TW_ACT_BACK] = {TW_KEY_B, "To its last change, or to when the condition last came true  [B]", "Back"},
    [TW_ACT_NEXT] = {TW_KEY_N, "To its next change, or to when the condition next comes true  [N]", "Next"},
    [TW_ACT_WHEN] = {TW_KEY_E, "Jump to when a condition comes true  [E]", "When"},
    [TW_ACT_WHY] = {TW_KEY_Y, "Which line of source wrote this?  [Y]", "Why"},
    [TW_ACT_SIDE] = {TW_KEY_S, "To the other side  [S]   Drag the edge to resize  [Ctrl+Left, Right]"},
    [TW_ACT_CLOSE] = {.hint = "Close  [F2]"},
    [TW_ACT_CLEAR_SEARCH] = {.hint = "Back to the tree  [Esc]"},
    [TW_ACT_CLEAR_CONDITION] = {.hint = "Jump by changes again  [Esc]"},
    [TW_ACT_CANCEL] = {.hint = "Stop looking  [Esc]"},
    [TW_ACT_CLOSE_CARD] = {.hint = "Close  [Esc]"},
};

void tw_inspector_begin_typing(tw_inspector *inspector, tw_typing typing) {
    inspector->typing = typing;
    inspector->has_keys = true;
    inspector->ignores_text = inspector->timeline->overlay.pressing != TW_CONTROL_NONE &&
                              inspector->timeline->overlay.pressing < TW_MOUSE_LEFT;
}

/* A new one starts with the selected path, so that only the comparison is left to type. */
static void begin_condition(tw_inspector *inspector) {
    tw_text_box *box = &inspector->condition_box;
    if (box->text[0] != '\0') {
        tw_text_box_set(box, box->text);
    } else if (tw_text_box_set(box, tw_selection(inspector)) && box->text[0] != '\0') {
        box->is_selected = false;
        tw_text_box_type(box, ' ');
    }
    tw_inspector_begin_typing(inspector, TW_TYPING_CONDITION);
}

void tw_inspector_act(tw_inspector *inspector, tw_inspector_action action) {
    switch (action) {
    case TW_ACT_WATCH:
        tw_toggle_watch(inspector, tw_selection(inspector));
        break;
    case TW_ACT_CHART:
        tw_toggle_lane(inspector, tw_selection(inspector));
        break;
    case TW_ACT_BACK:
    case TW_ACT_NEXT:
        tw_question_jump(inspector, action == TW_ACT_BACK);
        break;
    case TW_ACT_WHEN:
    case TW_ACT_EDIT_CONDITION:
        begin_condition(inspector);
        break;
    case TW_ACT_WHY:
        tw_question_why(inspector);
        break;
    case TW_ACT_SEARCH:
        tw_text_box_set(&inspector->search_box, inspector->search_box.text);
        tw_inspector_begin_typing(inspector, TW_TYPING_SEARCH);
        break;
    case TW_ACT_SIDE:
        inspector->is_on_left = !inspector->is_on_left;
        break;
    case TW_ACT_CLOSE:
        tw_inspector_toggle(inspector->timeline);
        break;
    case TW_ACT_CLEAR_SEARCH:
        inspector->search_box = (tw_text_box){0};
        inspector->typing = TW_TYPING_NOTHING;
        tw_inspector_refilter(inspector);
        break;
    case TW_ACT_CLEAR_CONDITION:
        inspector->condition_box = (tw_text_box){0};
        inspector->condition_error = (tw_query_error){0};
        inspector->typing = TW_TYPING_NOTHING;
        tw_question_cancel(inspector);
        break;
    case TW_ACT_CANCEL:
        tw_question_cancel(inspector);
        break;
    case TW_ACT_CLOSE_CARD:
        tw_buffer_clear(&inspector->card.lines);
        break;
    default:
        break;
    }
}

void tw_inspector_set_open(tw_inspector *inspector, int index, bool open) {
    tw_inspector_select_row(inspector, index);
    tw_tree_set_open(&inspector->tree, inspector->tree.selected, open);
    tw_inspector_relist(inspector);
}

void tw_inspector_activate(tw_inspector *inspector) {
    const tw_row *row = tw_tree_selected_row(&inspector->tree);
    tw_node node;
    if (row == NULL) {
        return;
    }
    if (row->to == 0 && !tw_inspector_selected_node(inspector, &node)) {
        return;
    }
    if (row->to > 0 || tw_node_is_branch(&node)) {
        tw_inspector_set_open(inspector, inspector->tree.cursor, !row->is_open);
    } else {
        tw_editor_begin(inspector);
    }
}

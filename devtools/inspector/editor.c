/* Changing the selected value: by typing, by choosing a constant, or by dragging. */
#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "inspector/model.h"
#include "queries/edits.h"

static bool begin(tw_inspector *inspector, tw_node *node) {
    tw_editor *editor = &inspector->editor;
    /* The last change must not be lost to one that follows it within a frame. */
    tw_editor_work(inspector);
    if (!tw_inspector_selected_node(inspector, node)) {
        return false;
    }
    if (!tw_node_is_editable(node)) {
        tw_inspector_say(inspector, TW_DIM_INK, "%s",
                         node->is_protected
                             ? "The engine relies on this value, so it can't be changed."
                             : "Only numbers, bools, enums and arrays of chars can be changed.");
        return false;
    }
    tw_path_set(&editor->path, tw_selection(inspector));
    editor->error[0] = '\0';
    editor->is_pending = false;
    return true;
}

void tw_editor_begin(tw_inspector *inspector) {
    tw_editor *editor = &inspector->editor;
    tw_node node;
    if (!begin(inspector, &node)) {
        return;
    }
    if (node.type->kind == TW_TYPE_BOOL) {
        tw_text_box_set(&editor->box, node.bytes[0] != 0 ? "false" : "true");
        editor->is_pending = true;
        return;
    }
    tw_text_box_set(&editor->box, tw_inspector_print(inspector, tw_inspected(inspector), &node));
    tw_inspector_begin_typing(inspector, TW_TYPING_VALUE);
    inspector->follows_cursor = true;
    /* With none chosen, Enter keeps a number that has no name. */
    editor->choice = -1;
    editor->first_choice = 0;
    const tw_type *names = tw_enum_of_node(&node);
    for (uint32_t i = 0; names != NULL && i < names->count && editor->choice < 0; i++) {
        editor->choice = names->constants[i].value == tw_read_whole(node.type, node.bytes) ? (int)i : -1;
    }
}

static bool has_part(const char *name, const char *part) {
    for (; *name != '\0'; name++) {
        size_t same = 0;
        while (part[same] != '\0' &&
               tolower((unsigned char)part[same]) == tolower((unsigned char)name[same])) {
            same++;
        }
        if (part[same] == '\0') {
            return true;
        }
    }
    return false;
}

int tw_editor_choices(const tw_inspector *inspector, int index, const tw_constant **choice) {
    const tw_text_box *box = &inspector->editor.box;
    tw_node node;
    double number = 0;
    if (!tw_node_find(tw_inspected(inspector), tw_buffer_text(&inspector->editor.path), &node, NULL) ||
        (!box->is_selected && tw_text_to_number(box->text, &number))) {
        return 0;
    }
    const tw_type *names = tw_enum_of_node(&node);
    int count = 0;
    /* A constant that is typed in full comes before those that only hold its name. */
    for (int pass = box->is_selected; names != NULL && pass < 2; pass++) {
        for (const tw_constant *each = names->constants; each < names->constants + names->count; each++) {
            bool is_whole = !box->is_selected && tw_text_same(each->name, box->text);
            bool suits =
                pass == 0 ? is_whole : !is_whole && (box->is_selected || has_part(each->name, box->text));
            if (suits && count++ == index && choice != NULL) {
                *choice = each;
            }
        }
    }
    return count;
}

void tw_editor_commit(tw_inspector *inspector) {
    const tw_constant *choice = NULL;
    tw_editor_choices(inspector, inspector->editor.choice, &choice);
    if (choice != NULL) {
        tw_text_box_set(&inspector->editor.box, choice->name);
    }
    inspector->editor.is_pending = true;
    tw_editor_work(inspector);
}

bool tw_editor_begin_drag(tw_inspector *inspector) {
    tw_editor *editor = &inspector->editor;
    tw_node node;
    if (!begin(inspector, &node) || node.type->kind == TW_TYPE_BOOL || tw_enum_of_node(&node) != NULL ||
        !tw_node_number(tw_inspected(inspector), &node, &editor->start)) {
        return false;
    }
    /* Beyond this a double would lose the low digits of a whole number. */
    if (!(fabs(editor->start) < 1e15)) {
        tw_inspector_say(inspector, TW_DIM_INK, "This value can only be typed.");
        return false;
    }
    /* About a hundredth of the value, so that both a speed and a fraction move usefully. */
    editor->step = node.type->kind == TW_TYPE_FLOAT ? editor->start == 0 ? 0.1 : 1e-6 : 1;
    while (editor->step * 200 <= fabs(editor->start)) {
        editor->step *= 10;
    }
    return true;
}

void tw_editor_drag(tw_inspector *inspector, float steps) {
    tw_editor *editor = &inspector->editor;
    tw_node node;
    if (!tw_node_find(tw_inspected(inspector), tw_buffer_text(&editor->path), &node, NULL) ||
        !tw_node_is_editable(&node)) {
        return;
    }
    char text[64];
    if (node.type->kind == TW_TYPE_FLOAT) {
        double count = floor(editor->start / editor->step + 0.5) + (double)tw_round(steps);
        snprintf(text, sizeof text, "%.12g", count * editor->step);
    } else {
        double values = ldexp(1, 8 * (int)node.type->size);
        double least = node.type->kind == TW_TYPE_SIGNED ? -values / 2 : 0;
        double value = editor->start + (double)tw_round(steps) * editor->step;
        snprintf(text, sizeof text, "%.0f", fmin(fmax(value, least), least + values - 1));
    }
    tw_text_box_set(&editor->box, text);
    editor->is_pending = true;
}

void tw_editor_work(tw_inspector *inspector) {
    tw_editor *editor = &inspector->editor;
    tw_timeline *timeline = inspector->timeline;
    tw_error error;
    if (!editor->is_pending || timeline->seeking) {
        return;
    }
    editor->is_pending = false;
    bool is_typed = inspector->typing == TW_TYPING_VALUE;
    if (tw_edit_field(&timeline->rewinder, tw_buffer_text(&editor->path), editor->box.text, &error)) {
        inspector->typing = is_typed ? TW_TYPING_NOTHING : inspector->typing;
        inspector->revision++;
    } else if (is_typed) {
        snprintf(editor->error, sizeof editor->error, "%s", error.message);
    } else {
        tw_inspector_say(inspector, TW_BAD, "%s", error.message);
    }
}

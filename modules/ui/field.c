/* A line of text that is being edited. */
#include <string.h>

#include <tickwell/caret.h>
#include <tickwell/debug.h>

#include "listing.h"
#include "turn.h"

typedef struct Line {
    char *text;
    size_t capacity;
    tw_ui_editing *editing;
    bool changed, is_full;
} Line;

void tw_ui_open_field(tw_ui_workings *state, tw_id field) {
    state->editing = (tw_ui_editing){field, INT32_MAX, INT32_MAX, state->player, .is_opening = true};
}

void tw_ui_close_field(tw_ui_workings *state) {
    state->editing = (tw_ui_editing){0};
}

/* Puts `added` in place of what is between the anchor and the caret. */
static void replace(Line *line, const char *added) {
    tw_ui_editing *editing = line->editing;
    const size_t from = (size_t)tw_min_int(editing->anchor, editing->caret);
    const size_t to = (size_t)tw_max_int(editing->anchor, editing->caret);
    const size_t length = strlen(line->text);
    const size_t size = strlen(added);
    /* After the first character that does not fit, a shorter one of the same paste must not either. */
    line->is_full = size > 0 && (line->is_full || length - (to - from) + size >= line->capacity);
    if (line->is_full) {
        return;
    }
    memmove(line->text + from + size, line->text + to, length - to + 1);
    memcpy(line->text + from, added, size);
    /* So that equal texts hash alike, and nothing deleted is saved. */
    const size_t end = length - (to - from) + size;
    memset(line->text + end, 0, length > end ? length - end : 0);
    editing->anchor = editing->caret = (int32_t)(from + size);
    line->changed = line->changed || size > 0 || to > from;
}

static void type(Line *line, const char *character, tw_keyboard_kind kind) {
    if (kind != TW_KEYBOARD_NUMBER || strspn(character, "0123456789+-.,") > 0) {
        replace(line, character);
    }
}

/* Where a key takes the caret. Left is onward in a text that runs from the right. */
static int32_t target_of(const Line *line, tw_edit_key key) {
    const char *text = line->text;
    const int32_t caret = line->editing->caret;
    const int right = tw_direction_of(text) == TW_RIGHT_TO_LEFT ? -1 : 1;
    switch (key) {
    case TW_EDIT_LEFT:
    case TW_EDIT_RIGHT:
        return tw_next_character(text, caret, key == TW_EDIT_RIGHT ? right : -right);
    case TW_EDIT_WORD_LEFT:
    case TW_EDIT_WORD_RIGHT:
        return tw_next_word(text, caret, key == TW_EDIT_WORD_RIGHT ? right : -right);
    case TW_EDIT_BACKSPACE:
    case TW_EDIT_DELETE:
        return tw_next_character(text, caret, key == TW_EDIT_DELETE ? 1 : -1);
    case TW_EDIT_WORD_BACKSPACE:
    case TW_EDIT_WORD_DELETE:
        return tw_next_word(text, caret, key == TW_EDIT_WORD_DELETE ? 1 : -1);
    case TW_EDIT_HOME:
    case TW_EDIT_UP:
        return 0;
    default:
        return (int32_t)strlen(text);
    }
}

static void edit(Line *line, tw_edit_step step, tw_keyboard_kind kind) {
    tw_ui_editing *editing = line->editing;
    const bool has_selection = editing->anchor != editing->caret;
    editing->has_moved = true;
    editing->ticks = 0;
    if (step.key == TW_EDIT_NONE || step.key == TW_EDIT_ENTER) {
        type(line, step.key == TW_EDIT_NONE ? step.text : " ", kind);
    } else if (step.key >= TW_EDIT_BACKSPACE && step.key <= TW_EDIT_WORD_DELETE) {
        editing->caret = has_selection ? editing->caret : target_of(line, step.key);
        replace(line, "");
    } else if (has_selection && !step.selects && step.key <= TW_EDIT_RIGHT) {
        const bool goes_on = (step.key == TW_EDIT_RIGHT) != (tw_direction_of(line->text) == TW_RIGHT_TO_LEFT);
        editing->anchor = editing->caret =
            (goes_on ? tw_max_int : tw_min_int)(editing->anchor, editing->caret);
    } else {
        editing->caret = target_of(line, step.key);
        editing->anchor = step.key == TW_EDIT_SELECT_ALL ? 0
                          : step.selects                 ? editing->anchor
                                                         : editing->caret;
    }
}

/* Returns whether Enter ended them. A line end within what is pasted is a space. The raw keys serve where the
 * system has not been told of the field, as in a headless run. */
static bool take_steps(const tw_sim *sim, int typist, Line *line, tw_keyboard_kind kind) {
    tw_edit_step step;
    tw_edit_step next;
    bool has_erased = false;
    for (int i = 0; tw_edit_step_at(sim, typist, i, &step); i++) {
        if (step.key == TW_EDIT_ENTER && !tw_edit_step_at(sim, typist, i + 1, &next)) {
            return true;
        }
        has_erased = has_erased || step.key == TW_EDIT_BACKSPACE || step.key == TW_EDIT_WORD_BACKSPACE;
        edit(line, step, kind);
    }
    if (tw_player_key(sim, typist, TW_KEY_BACKSPACE).pressed && !has_erased) {
        edit(line, (tw_edit_step){TW_EDIT_BACKSPACE}, kind);
    }
    return tw_player_key(sim, typist, TW_KEY_ENTER).pressed ||
           tw_player_key(sim, typist, TW_KEY_KP_ENTER).pressed;
}

static void fit_caret(const Line *line) {
    line->editing->caret = tw_ui_sound_offset(line->text, line->editing->caret);
    line->editing->anchor = tw_ui_sound_offset(line->text, line->editing->anchor);
}

/* An input method commits its text in the tick of the click that ends it, so the text goes where the caret
 * was before that click. Returns whether Enter ended it. */
static bool take_typing(tw_ui ui, Line *line, tw_keyboard_kind kind) {
    tw_ui_workings *state = &ui.state->internal;
    tw_ui_editing *now = &state->editing;
    tw_ui_editing *typing = line->editing = &state->edited;
    const tw_ui_editing before = *typing;
    const int32_t length = (int32_t)strlen(line->text);
    fit_caret(line);
    typing->has_moved = false;
    const bool is_entered = take_steps(ui.sim, tw_ui_typist(ui.sim, state, typing), line, kind);
    if (now->field == typing->field && typing->has_moved) {
        const bool was_clicked = now->caret != before.caret || now->anchor != before.anchor;
        const int32_t growth = now->caret >= before.caret ? (int32_t)strlen(line->text) - length : 0;
        now->caret = was_clicked ? tw_clamp_int(now->caret, 0, length) + growth : typing->caret;
        now->anchor = was_clicked ? now->caret : typing->anchor;
        now->has_moved = true;
        now->ticks = 0;
    }
    return is_entered && now->field == typing->field;
}

/* What a pad and the keys on screen do. Returns whether those ended it. */
static bool take_picking(tw_ui ui, Line *line, tw_keyboard_kind kind) {
    tw_ui_workings *state = &ui.state->internal;
    tw_ui_editing *editing = line->editing = &state->editing;
    const bool is_keyboard_used = tw_ui_keyboard_is_in_use(ui.sim, tw_ui_typist(ui.sim, state, editing));
    fit_caret(line);
    if (editing->is_opening) {
        editing->shows_keys =
            tw_has_pad(ui.sim, editing->player) && !is_keyboard_used && !state->pointer.led_last;
        editing->capitals = line->text[0] == '\0' || kind == TW_KEYBOARD_CODE;
        editing->is_opening = false;
        tw_ui_take_focus(ui);
    }
    if (state->asked.edit != TW_EDIT_NONE) {
        edit(line, (tw_edit_step){(tw_edit_key)state->asked.edit}, kind);
    }
    const tw_edit_step key = editing->shows_keys ? tw_ui_list_keyboard(ui, kind) : (tw_edit_step){0};
    if (key.key != TW_EDIT_ENTER && (key.key != TW_EDIT_NONE || key.text[0] != '\0')) {
        edit(line, key, kind);
    }
    return key.key == TW_EDIT_ENTER;
}

bool tw_ui_field(tw_ui ui, const char *label, char *text, size_t capacity, const tw_widget_desc *desc) {
    TW_ASSERT(text != NULL && capacity > 0, "it needs room for a text");
    tw_ui_workings *state = &ui.state->internal;
    tw_ui_widget field = tw_ui_describe(ui, TW_UI_FIELD, label, desc);
    Line line = {text, capacity < TW_MAX_FIELD ? capacity : TW_MAX_FIELD};
    text[capacity - 1] = '\0';
    const bool takes_typing =
        tw_ui_is_asked(&field, state->edited.field) && !state->edited.is_opening && state->takes_input;
    if ((takes_typing && take_typing(ui, &line, field.is.keyboard)) ||
        (tw_ui_is_asked(&field, state->editing.field) && take_picking(ui, &line, field.is.keyboard))) {
        state->asked.submitted = field.is.id;
        tw_ui_close_field(state);
    }
    field.texts.value = text;
    tw_ui_add(ui, &field);
    state->last = field.is.id;
    return line.changed;
}

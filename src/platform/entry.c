#include "platform/entry.h"

#include <tickwell/debug.h>

#include "base/text.h"

static bool replace_text(tw_buffer *buffer, const char *text) {
    tw_buffer_clear(buffer);
    return text[0] == '\0' || tw_buffer_append(buffer, text, strlen(text));
}

bool tw_entry_set(tw_entry *entry, const tw_window_entry *wanted) {
    const tw_entry before = *entry;
    if (wanted == NULL) {
        tw_buffer_free(&entry->selection);
        *entry = (tw_entry){0};
        return before.open;
    }
    *entry = (tw_entry){true, wanted->field, wanted->caret, wanted->keyboard, entry->selection};
    if (!replace_text(&entry->selection, wanted->selection != NULL ? wanted->selection : "")) {
        tw_warn("the selected text can't be copied: there is not enough memory");
    }
    return !before.open || before.keyboard != entry->keyboard ||
           memcmp(&before.field, &entry->field, sizeof before.field) != 0 ||
           memcmp(&before.caret, &entry->caret, sizeof before.caret) != 0;
}

tw_control tw_letter_key(uint32_t character, tw_control position) {
    const uint32_t small = character | 0x20;
    if (small >= 'a' && small <= 'z') {
        return (tw_control)(TW_KEY_A + (small - 'a'));
    }
    return character > 0xFF && position >= TW_KEY_A && position <= TW_KEY_Z ? position : TW_CONTROL_NONE;
}

static const struct {
    uint8_t key;
    uint8_t plain, by_word, by_command; /* The last is Apple's. */
    bool moves;
} edits[] = {
    {TW_KEY_LEFT, TW_EDIT_LEFT, TW_EDIT_WORD_LEFT, TW_EDIT_HOME, true},
    {TW_KEY_RIGHT, TW_EDIT_RIGHT, TW_EDIT_WORD_RIGHT, TW_EDIT_END, true},
    {TW_KEY_UP, TW_EDIT_UP, TW_EDIT_UP, TW_EDIT_HOME, true},
    {TW_KEY_DOWN, TW_EDIT_DOWN, TW_EDIT_DOWN, TW_EDIT_END, true},
    {TW_KEY_HOME, TW_EDIT_HOME, TW_EDIT_HOME, TW_EDIT_HOME, true},
    {TW_KEY_END, TW_EDIT_END, TW_EDIT_END, TW_EDIT_END, true},
    {TW_KEY_BACKSPACE, TW_EDIT_BACKSPACE, TW_EDIT_WORD_BACKSPACE, TW_EDIT_NONE, false},
    {TW_KEY_DELETE, TW_EDIT_DELETE, TW_EDIT_WORD_DELETE, TW_EDIT_NONE, false},
    {TW_KEY_ENTER, TW_EDIT_ENTER, TW_EDIT_ENTER, TW_EDIT_NONE, false},
    {TW_KEY_KP_ENTER, TW_EDIT_ENTER, TW_EDIT_ENTER, TW_EDIT_NONE, false},
};

static void push_edit(tw_event_queue *queue, tw_edit_key edit, bool selects) {
    if (edit != TW_EDIT_NONE) {
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_EDIT, .edit = edit, .selects = selects});
    }
}

static tw_clipboard_request request_of(tw_keystroke stroke, bool command) {
    const bool only_shift = stroke.shift && !stroke.ctrl && !stroke.alt && !stroke.super;
    if ((command && stroke.key == TW_KEY_V) || (only_shift && stroke.key == TW_KEY_INSERT)) {
        return TW_CLIPBOARD_PASTE;
    }
    if ((command && stroke.key == TW_KEY_X) || (only_shift && stroke.key == TW_KEY_DELETE)) {
        return TW_CLIPBOARD_CUT;
    }
    const bool copies = command && (stroke.key == TW_KEY_C || stroke.key == TW_KEY_INSERT);
    return copies ? TW_CLIPBOARD_COPY : TW_CLIPBOARD_NONE;
}

tw_clipboard_request tw_entry_press(const tw_entry *entry, tw_keystroke stroke, tw_event_queue *queue) {
    /* Ctrl with Alt is AltGr on Windows, and types. */
    const int modifiers = stroke.ctrl + stroke.alt + stroke.super;
    if (!entry->open || modifiers > 1) {
        return TW_CLIPBOARD_NONE;
    }
    const bool command = stroke.apple ? stroke.super : stroke.ctrl;
    const bool by_word = stroke.apple ? stroke.alt : stroke.ctrl;
    const tw_clipboard_request request = request_of(stroke, command);
    if (request == TW_CLIPBOARD_PASTE || (request != TW_CLIPBOARD_NONE && entry->selection.size > 0)) {
        return request;
    }
    if (command && stroke.key == TW_KEY_A) {
        push_edit(queue, TW_EDIT_SELECT_ALL, false);
    }
    for (int index = 0; index < TW_COUNT(edits); index++) {
        if (edits[index].key == stroke.key && (modifiers == 0 || by_word || command)) {
            const uint8_t edit = by_word   ? edits[index].by_word
                                 : command ? edits[index].by_command
                                           : edits[index].plain;
            push_edit(queue, (tw_edit_key)edit, stroke.shift && edits[index].moves);
        }
    }
    return TW_CLIPBOARD_NONE;
}

void tw_entry_erase_selection(tw_event_queue *queue) {
    push_edit(queue, TW_EDIT_BACKSPACE, false);
}

void tw_preedit_set(tw_preedit *preedit, const char *text, size_t caret, tw_event_queue *queue) {
    caret = caret < strlen(text) ? caret : strlen(text);
    const bool same_text = strcmp(text, tw_buffer_text(&preedit->text)) == 0;
    if (same_text && caret == preedit->caret) {
        return;
    }
    if (!same_text && (text[0] == '\0' || !replace_text(&preedit->text, text))) {
        tw_buffer_free(&preedit->text);
        caret = 0;
    }
    preedit->caret = caret;
    tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_COMPOSITION,
                                            .x = (float)caret,
                                            .text = tw_buffer_text(&preedit->text)});
}

void tw_preedit_commit(tw_preedit *preedit, tw_event_queue *queue) {
    if (preedit->text.size > 0) {
        tw_events_push(queue, (tw_device_event){.kind = TW_DEVICE_COMPOSITION, .text = ""});
        tw_events_type(queue, tw_buffer_text(&preedit->text));
    }
    tw_buffer_free(&preedit->text);
    preedit->caret = 0;
}

size_t tw_preedit_offset(const char *text, int characters) {
    const char *at = text;
    for (int index = 0; index < characters && *at != '\0'; index++) {
        tw_utf8_next(&at);
    }
    return (size_t)(at - text);
}

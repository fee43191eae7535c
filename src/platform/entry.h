/* What back ends have in common while a text field is open: a copy of its description, the meaning of the
 * editing keys, and an input method's unfinished text. */
#ifndef TW_PLATFORM_ENTRY_H
#define TW_PLATFORM_ENTRY_H

#include "platform/events.h"

/* Zeroed, it is closed. */
typedef struct tw_entry {
    bool open;
    tw_area field, caret;
    tw_keyboard_kind keyboard;
    tw_buffer selection;
} tw_entry;

/* NULL closes it and frees its memory. Returns whether more than the selection has changed. */
bool tw_entry_set(tw_entry *entry, const tw_window_entry *wanted);

static inline bool tw_entry_holds(const tw_entry *entry, int x, int y) {
    const tw_area *field = &entry->field;
    return x >= field->x && y >= field->y && x < field->x + field->width && y < field->y + field->height;
}

static inline bool tw_entry_uses_method(const tw_entry *entry) {
    return entry->open && entry->keyboard == TW_KEYBOARD_TEXT;
}

typedef struct tw_keystroke {
    tw_control key; /* What the player's layout calls it. */
    bool shift, ctrl, alt, super;
    bool apple; /* Command and Option do what Ctrl does elsewhere. */
} tw_keystroke;

/* The letter key that a key which types `character` stands for, or none. In a layout of another script, such
 * as Russian, that is the letter of its `position`. */
tw_control tw_letter_key(uint32_t character, tw_control position);

typedef enum tw_clipboard_request {
    TW_CLIPBOARD_NONE,
    TW_CLIPBOARD_COPY,
    TW_CLIPBOARD_CUT, /* Copy, and if that works, call tw_entry_erase_selection. */
    TW_CLIPBOARD_PASTE
} tw_clipboard_request;

/* For a press or a repeat: pushes the edit that it means, if the entry is open, or returns what it asks of
 * the clipboard. */
tw_clipboard_request tw_entry_press(const tw_entry *entry, tw_keystroke stroke, tw_event_queue *queue);
void tw_entry_erase_selection(tw_event_queue *queue);

/* An input method's unfinished text, as it was last reported. Zeroed, there is none. */
typedef struct tw_preedit {
    tw_buffer text;
    size_t caret;
} tw_preedit;

/* Reports it if it has changed. `caret` is in bytes. Empty text ends it, and frees its memory. */
void tw_preedit_set(tw_preedit *preedit, const char *text, size_t caret, tw_event_queue *queue);
/* Ends it, and types it as it stands. Input methods differ in whether a reset does that, so back ends do it
 * themselves. */
void tw_preedit_commit(tw_preedit *preedit, tw_event_queue *queue);
/* How many bytes the first `characters` of the text take; all of them if it has fewer. */
size_t tw_preedit_offset(const char *text, int characters);

#endif

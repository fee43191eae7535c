/* One line of text that is being typed. */
#ifndef TW_INSPECTOR_TEXT_BOX_H
#define TW_INSPECTOR_TEXT_BOX_H

#include <tickwell/controls.h>

enum { TW_TEXT_BOX_BYTES = 256 };

/* Zeroed, it is empty. */
typedef struct tw_text_box {
    char text[TW_TEXT_BOX_BYTES];
    size_t caret;     /* In bytes. */
    bool is_selected; /* All of it, so that typing replaces it. */
} tw_text_box;

/* It is then selected. False, and it is left empty, if the text does not fit. */
bool tw_text_box_set(tw_text_box *box, const char *text);
void tw_text_box_type(tw_text_box *box, uint32_t codepoint);
/* Moves the caret or erases, with `by_word` a word at a time. False for a key that does neither. */
bool tw_text_box_press(tw_text_box *box, tw_control key, bool by_word);

#endif

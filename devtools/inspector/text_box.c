#include "inspector/text_box.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

bool tw_text_box_set(tw_text_box *box, const char *text) {
    size_t length = strlen(text);
    bool fits = length < sizeof box->text;
    box->caret = fits ? length : 0;
    memmove(box->text, text, box->caret);
    box->text[box->caret] = '\0';
    box->is_selected = box->caret > 0;
    return fits;
}

static void erase(tw_text_box *box, size_t from, size_t to) {
    memmove(box->text + from, box->text + to, strlen(box->text + to) + 1);
    box->caret = from;
}

void tw_text_box_type(tw_text_box *box, uint32_t codepoint) {
    char bytes[4];
    size_t size = (size_t)tw_utf8_encode(codepoint, bytes);
    if (box->is_selected) {
        *box = (tw_text_box){0};
    }
    if (strlen(box->text) + size < sizeof box->text) {
        char *at = box->text + box->caret;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, bytes, size);
        box->caret += size;
    }
}

/* Whether the caret passes over the place before this byte, which is not the first or the terminator. */
static bool passes(const char *byte, bool by_word) {
    bool starts_word = isalnum((unsigned char)byte[0]) && !isalnum((unsigned char)byte[-1]);
    return ((unsigned char)byte[0] & 0xC0) == 0x80 || (by_word && !starts_word);
}

static size_t place_before(const tw_text_box *box, bool by_word) {
    size_t at = box->caret - (box->caret > 0);
    while (at > 0 && passes(box->text + at, by_word)) {
        at--;
    }
    return at;
}

static size_t place_after(const tw_text_box *box, bool by_word) {
    size_t at = box->caret + (box->text[box->caret] != '\0');
    while (box->text[at] != '\0' && passes(box->text + at, by_word)) {
        at++;
    }
    return at;
}

bool tw_text_box_press(tw_text_box *box, tw_control key, bool by_word) {
    size_t end = strlen(box->text);
    size_t before = box->is_selected ? 0 : place_before(box, by_word);
    size_t after = box->is_selected ? end : place_after(box, by_word);
    switch (key) {
    case TW_KEY_LEFT:
    case TW_KEY_HOME:
        box->caret = key == TW_KEY_LEFT ? before : 0;
        break;
    case TW_KEY_RIGHT:
    case TW_KEY_END:
        box->caret = key == TW_KEY_RIGHT ? after : end;
        break;
    case TW_KEY_BACKSPACE:
        erase(box, before, box->is_selected ? end : box->caret);
        break;
    case TW_KEY_DELETE:
        erase(box, box->is_selected ? 0 : box->caret, after);
        break;
    default:
        return false;
    }
    box->is_selected = false;
    return true;
}

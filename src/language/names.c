/* The phrases for what the source names by an identifier. */
#include "language/language.h"
#include "language/texts.h"

/* The rest are called what is printed on them. */
static const struct {
    uint16_t control;
    const char *phrase;
} controls[] = {
    {TW_KEY_ENTER, TW_IN_CONTEXT("control", "Enter")},
    {TW_KEY_ESCAPE, TW_IN_CONTEXT("control", "Escape")},
    {TW_KEY_BACKSPACE, TW_IN_CONTEXT("control", "Backspace")},
    {TW_KEY_TAB, TW_IN_CONTEXT("control", "Tab")},
    {TW_KEY_SPACE, TW_IN_CONTEXT("control", "Space")},
    {TW_KEY_MINUS, TW_IN_CONTEXT("control", "Minus")},
    {TW_KEY_EQUALS, TW_IN_CONTEXT("control", "Equals")},
    {TW_KEY_LEFT_BRACKET, TW_IN_CONTEXT("control", "Left bracket")},
    {TW_KEY_RIGHT_BRACKET, TW_IN_CONTEXT("control", "Right bracket")},
    {TW_KEY_BACKSLASH, TW_IN_CONTEXT("control", "Backslash")},
    {TW_KEY_SEMICOLON, TW_IN_CONTEXT("control", "Semicolon")},
    {TW_KEY_APOSTROPHE, TW_IN_CONTEXT("control", "Apostrophe")},
    {TW_KEY_GRAVE, TW_IN_CONTEXT("control", "Grave")},
    {TW_KEY_COMMA, TW_IN_CONTEXT("control", "Comma")},
    {TW_KEY_PERIOD, TW_IN_CONTEXT("control", "Period")},
    {TW_KEY_SLASH, TW_IN_CONTEXT("control", "Slash")},
    {TW_KEY_CAPS_LOCK, TW_IN_CONTEXT("control", "Caps lock")},
    {TW_KEY_PRINT_SCREEN, TW_IN_CONTEXT("control", "Print screen")},
    {TW_KEY_SCROLL_LOCK, TW_IN_CONTEXT("control", "Scroll lock")},
    {TW_KEY_PAUSE, TW_IN_CONTEXT("control", "Pause")},
    {TW_KEY_INSERT, TW_IN_CONTEXT("control", "Insert")},
    {TW_KEY_HOME, TW_IN_CONTEXT("control", "Home")},
    {TW_KEY_PAGE_UP, TW_IN_CONTEXT("control", "Page up")},
    {TW_KEY_DELETE, TW_IN_CONTEXT("control", "Delete")},
    {TW_KEY_END, TW_IN_CONTEXT("control", "End")},
    {TW_KEY_PAGE_DOWN, TW_IN_CONTEXT("control", "Page down")},
    {TW_KEY_RIGHT, TW_IN_CONTEXT("control", "Right")},
    {TW_KEY_LEFT, TW_IN_CONTEXT("control", "Left")},
    {TW_KEY_DOWN, TW_IN_CONTEXT("control", "Down")},
    {TW_KEY_UP, TW_IN_CONTEXT("control", "Up")},
    {TW_KEY_NUM_LOCK, TW_IN_CONTEXT("control", "Num lock")},
    {TW_KEY_KP_DIVIDE, TW_IN_CONTEXT("control", "Keypad divide")},
    {TW_KEY_KP_MULTIPLY, TW_IN_CONTEXT("control", "Keypad multiply")},
    {TW_KEY_KP_MINUS, TW_IN_CONTEXT("control", "Keypad minus")},
    {TW_KEY_KP_PLUS, TW_IN_CONTEXT("control", "Keypad plus")},
    {TW_KEY_KP_ENTER, TW_IN_CONTEXT("control", "Keypad enter")},
    {TW_KEY_KP_PERIOD, TW_IN_CONTEXT("control", "Keypad period")},
    {TW_KEY_ISO_BACKSLASH, TW_IN_CONTEXT("control", "ISO backslash")},
    {TW_KEY_MENU, TW_IN_CONTEXT("control", "Menu")},
    {TW_KEY_LEFT_CTRL, TW_IN_CONTEXT("control", "Left ctrl")},
    {TW_KEY_LEFT_SHIFT, TW_IN_CONTEXT("control", "Left shift")},
    {TW_KEY_LEFT_ALT, TW_IN_CONTEXT("control", "Left alt")},
    {TW_KEY_LEFT_SUPER, TW_IN_CONTEXT("control", "Left super")},
    {TW_KEY_RIGHT_CTRL, TW_IN_CONTEXT("control", "Right ctrl")},
    {TW_KEY_RIGHT_SHIFT, TW_IN_CONTEXT("control", "Right shift")},
    {TW_KEY_RIGHT_ALT, TW_IN_CONTEXT("control", "Right alt")},
    {TW_KEY_RIGHT_SUPER, TW_IN_CONTEXT("control", "Right super")},
    {TW_MOUSE_LEFT, TW_IN_CONTEXT("control", "Mouse left")},
    {TW_MOUSE_RIGHT, TW_IN_CONTEXT("control", "Mouse right")},
    {TW_MOUSE_MIDDLE, TW_IN_CONTEXT("control", "Mouse middle")},
    {TW_MOUSE_BACK, TW_IN_CONTEXT("control", "Mouse back")},
    {TW_MOUSE_FORWARD, TW_IN_CONTEXT("control", "Mouse forward")},
    {TW_PAD_A, TW_IN_CONTEXT("control", "Pad A")},
    {TW_PAD_B, TW_IN_CONTEXT("control", "Pad B")},
    {TW_PAD_X, TW_IN_CONTEXT("control", "Pad X")},
    {TW_PAD_Y, TW_IN_CONTEXT("control", "Pad Y")},
    {TW_PAD_LEFT_SHOULDER, TW_IN_CONTEXT("control", "Pad left shoulder")},
    {TW_PAD_RIGHT_SHOULDER, TW_IN_CONTEXT("control", "Pad right shoulder")},
    {TW_PAD_BACK, TW_IN_CONTEXT("control", "Pad back")},
    {TW_PAD_START, TW_IN_CONTEXT("control", "Pad start")},
    {TW_PAD_GUIDE, TW_IN_CONTEXT("control", "Pad guide")},
    {TW_PAD_LEFT_STICK, TW_IN_CONTEXT("control", "Pad left stick")},
    {TW_PAD_RIGHT_STICK, TW_IN_CONTEXT("control", "Pad right stick")},
    {TW_PAD_UP, TW_IN_CONTEXT("control", "Pad up")},
    {TW_PAD_DOWN, TW_IN_CONTEXT("control", "Pad down")},
    {TW_PAD_LEFT, TW_IN_CONTEXT("control", "Pad left")},
    {TW_PAD_RIGHT, TW_IN_CONTEXT("control", "Pad right")},
    {TW_PAD_LEFT_TRIGGER, TW_IN_CONTEXT("control", "Pad left trigger")},
    {TW_PAD_RIGHT_TRIGGER, TW_IN_CONTEXT("control", "Pad right trigger")},
    {TW_PAD_STICK_UP, TW_IN_CONTEXT("control", "Pad stick up")},
    {TW_PAD_STICK_DOWN, TW_IN_CONTEXT("control", "Pad stick down")},
    {TW_PAD_STICK_LEFT, TW_IN_CONTEXT("control", "Pad stick left")},
    {TW_PAD_STICK_RIGHT, TW_IN_CONTEXT("control", "Pad stick right")},
    {TW_PAD_AIM_UP, TW_IN_CONTEXT("control", "Pad aim up")},
    {TW_PAD_AIM_DOWN, TW_IN_CONTEXT("control", "Pad aim down")},
    {TW_PAD_AIM_LEFT, TW_IN_CONTEXT("control", "Pad aim left")},
    {TW_PAD_AIM_RIGHT, TW_IN_CONTEXT("control", "Pad aim right")},
};

const char *tw_control_phrase(const tw_sim *sim, tw_control control) {
    for (int i = 0; i < TW_COUNT(controls); i++) {
        if (controls[i].control == control) {
            return controls[i].phrase;
        }
    }
    const char *name = tw_control_name(control);
    if (name != NULL && strncmp(name, "kp_", 3) == 0) {
        return TW_PHRASE(sim, TW_IN_CONTEXT("control", "Keypad {digit}"), TW_TEXT_ARG("digit", name + 3));
    }
    return name != NULL ? tw_verbatim(sim, "%s", tw_action_phrase(sim, name)) : "";
}

void tw_name_to_key(char *name) {
    for (char *letter = name; *letter != '\0'; letter++) {
        const bool is_alone = letter > name && letter[-1] == ' ' && letter[1] == '\0';
        if (*letter == '_') {
            *letter = ' ';
        } else if ((letter == name || is_alone) && *letter >= 'a' && *letter <= 'z') {
            *letter = (char)(*letter - 'a' + 'A');
        }
    }
}

const char *tw_action_phrase(const tw_sim *sim, const char *action) {
    char *key = tw_lend_copy(sim, tw_chars_of(action != NULL ? action : ""));
    if (key == NULL) {
        return "";
    }
    tw_name_to_key(key);
    return key;
}

#include <tickwell/controls.h>

/* Where a control has two names, the first is the one that is written. */
static const struct {
    uint16_t control;
    char name[20];
} names[] = {
    {TW_KEY_A, "a"},
    {TW_KEY_B, "b"},
    {TW_KEY_C, "c"},
    {TW_KEY_D, "d"},
    {TW_KEY_E, "e"},
    {TW_KEY_F, "f"},
    {TW_KEY_G, "g"},
    {TW_KEY_H, "h"},
    {TW_KEY_I, "i"},
    {TW_KEY_J, "j"},
    {TW_KEY_K, "k"},
    {TW_KEY_L, "l"},
    {TW_KEY_M, "m"},
    {TW_KEY_N, "n"},
    {TW_KEY_O, "o"},
    {TW_KEY_P, "p"},
    {TW_KEY_Q, "q"},
    {TW_KEY_R, "r"},
    {TW_KEY_S, "s"},
    {TW_KEY_T, "t"},
    {TW_KEY_U, "u"},
    {TW_KEY_V, "v"},
    {TW_KEY_W, "w"},
    {TW_KEY_X, "x"},
    {TW_KEY_Y, "y"},
    {TW_KEY_Z, "z"},
    {TW_KEY_1, "1"},
    {TW_KEY_2, "2"},
    {TW_KEY_3, "3"},
    {TW_KEY_4, "4"},
    {TW_KEY_5, "5"},
    {TW_KEY_6, "6"},
    {TW_KEY_7, "7"},
    {TW_KEY_8, "8"},
    {TW_KEY_9, "9"},
    {TW_KEY_0, "0"},
    {TW_KEY_ENTER, "enter"},
    {TW_KEY_ESCAPE, "escape"},
    {TW_KEY_BACKSPACE, "backspace"},
    {TW_KEY_TAB, "tab"},
    {TW_KEY_SPACE, "space"},
    {TW_KEY_MINUS, "minus"},
    {TW_KEY_EQUALS, "equals"},
    {TW_KEY_LEFT_BRACKET, "left_bracket"},
    {TW_KEY_RIGHT_BRACKET, "right_bracket"},
    {TW_KEY_BACKSLASH, "backslash"},
    {TW_KEY_SEMICOLON, "semicolon"},
    {TW_KEY_APOSTROPHE, "apostrophe"},
    {TW_KEY_GRAVE, "grave"},
    {TW_KEY_COMMA, "comma"},
    {TW_KEY_PERIOD, "period"},
    {TW_KEY_SLASH, "slash"},
    {TW_KEY_CAPS_LOCK, "caps_lock"},
    {TW_KEY_F1, "f1"},
    {TW_KEY_F2, "f2"},
    {TW_KEY_F3, "f3"},
    {TW_KEY_F4, "f4"},
    {TW_KEY_F5, "f5"},
    {TW_KEY_F6, "f6"},
    {TW_KEY_F7, "f7"},
    {TW_KEY_F8, "f8"},
    {TW_KEY_F9, "f9"},
    {TW_KEY_F10, "f10"},
    {TW_KEY_F11, "f11"},
    {TW_KEY_F12, "f12"},
    {TW_KEY_PRINT_SCREEN, "print_screen"},
    {TW_KEY_SCROLL_LOCK, "scroll_lock"},
    {TW_KEY_PAUSE, "pause"},
    {TW_KEY_INSERT, "insert"},
    {TW_KEY_HOME, "home"},
    {TW_KEY_PAGE_UP, "page_up"},
    {TW_KEY_DELETE, "delete"},
    {TW_KEY_END, "end"},
    {TW_KEY_PAGE_DOWN, "page_down"},
    {TW_KEY_RIGHT, "right"},
    {TW_KEY_LEFT, "left"},
    {TW_KEY_DOWN, "down"},
    {TW_KEY_UP, "up"},
    {TW_KEY_NUM_LOCK, "num_lock"},
    {TW_KEY_KP_DIVIDE, "kp_divide"},
    {TW_KEY_KP_MULTIPLY, "kp_multiply"},
    {TW_KEY_KP_MINUS, "kp_minus"},
    {TW_KEY_KP_PLUS, "kp_plus"},
    {TW_KEY_KP_ENTER, "kp_enter"},
    {TW_KEY_KP_1, "kp_1"},
    {TW_KEY_KP_2, "kp_2"},
    {TW_KEY_KP_3, "kp_3"},
    {TW_KEY_KP_4, "kp_4"},
    {TW_KEY_KP_5, "kp_5"},
    {TW_KEY_KP_6, "kp_6"},
    {TW_KEY_KP_7, "kp_7"},
    {TW_KEY_KP_8, "kp_8"},
    {TW_KEY_KP_9, "kp_9"},
    {TW_KEY_KP_0, "kp_0"},
    {TW_KEY_KP_PERIOD, "kp_period"},
    {TW_KEY_ISO_BACKSLASH, "iso_backslash"},
    {TW_KEY_MENU, "menu"},
    {TW_KEY_LEFT_CTRL, "left_ctrl"},
    {TW_KEY_LEFT_SHIFT, "left_shift"},
    {TW_KEY_LEFT_ALT, "left_alt"},
    {TW_KEY_LEFT_SUPER, "left_super"},
    {TW_KEY_RIGHT_CTRL, "right_ctrl"},
    {TW_KEY_RIGHT_SHIFT, "right_shift"},
    {TW_KEY_RIGHT_ALT, "right_alt"},
    {TW_KEY_RIGHT_SUPER, "right_super"},
    {TW_MOUSE_LEFT, "mouse_left"},
    {TW_MOUSE_RIGHT, "mouse_right"},
    {TW_MOUSE_MIDDLE, "mouse_middle"},
    {TW_MOUSE_BACK, "mouse_back"},
    {TW_MOUSE_FORWARD, "mouse_forward"},
    {TW_PAD_A, "pad_a"},
    {TW_PAD_B, "pad_b"},
    {TW_PAD_X, "pad_x"},
    {TW_PAD_Y, "pad_y"},
    {TW_PAD_LEFT_SHOULDER, "pad_left_shoulder"},
    {TW_PAD_RIGHT_SHOULDER, "pad_right_shoulder"},
    {TW_PAD_BACK, "pad_back"},
    {TW_PAD_START, "pad_start"},
    {TW_PAD_GUIDE, "pad_guide"},
    {TW_PAD_LEFT_STICK, "pad_left_stick"},
    {TW_PAD_RIGHT_STICK, "pad_right_stick"},
    {TW_PAD_UP, "pad_up"},
    {TW_PAD_DOWN, "pad_down"},
    {TW_PAD_LEFT, "pad_left"},
    {TW_PAD_RIGHT, "pad_right"},
    {TW_PAD_LEFT_TRIGGER, "pad_left_trigger"},
    {TW_PAD_RIGHT_TRIGGER, "pad_right_trigger"},
    {TW_PAD_STICK_UP, "pad_stick_up"},
    {TW_PAD_STICK_DOWN, "pad_stick_down"},
    {TW_PAD_STICK_LEFT, "pad_stick_left"},
    {TW_PAD_STICK_RIGHT, "pad_stick_right"},
    {TW_PAD_AIM_UP, "pad_aim_up"},
    {TW_PAD_AIM_DOWN, "pad_aim_down"},
    {TW_PAD_AIM_LEFT, "pad_aim_left"},
    {TW_PAD_AIM_RIGHT, "pad_aim_right"},
    {TW_KEY_ENTER, "return"},
    {TW_KEY_ESCAPE, "esc"},
    {TW_KEY_SPACE, "spacebar"},
    {TW_KEY_LEFT_SHIFT, "shift"},
    {TW_KEY_LEFT_CTRL, "ctrl"},
    {TW_KEY_LEFT_ALT, "alt"},
};

const char *tw_control_name(tw_control control) {
    for (int i = 0; i < TW_COUNT(names); i++) {
        if (names[i].control == control) {
            return names[i].name;
        }
    }
    return NULL;
}

static const char *skip_separators(const char *text) {
    while (*text == '_' || *text == '-' || *text == ' ') {
        text++;
    }
    return text;
}

/* So that "Left Shift", "left-shift" and "LeftShift" all match "left_shift". */
static bool matches(const char *written, const char *name) {
    for (;; written++, name++) {
        written = skip_separators(written);
        name = skip_separators(name);
        if ((*written >= 'A' && *written <= 'Z' ? *written - 'A' + 'a' : *written) != *name) {
            return false;
        }
        if (*name == '\0') {
            return true;
        }
    }
}

tw_control tw_control_named(const char *name) {
    for (int i = 0; name != NULL && i < TW_COUNT(names); i++) {
        if (matches(name, names[i].name)) {
            return (tw_control)names[i].control;
        }
    }
    return TW_CONTROL_NONE;
}

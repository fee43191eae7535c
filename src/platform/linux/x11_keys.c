#include <string.h>

#include "platform/linux/x11.h"

/* XKB names a key by its place, whatever the layout and whatever number the server gives it. The main block
 * is in rows, "AD01" being the first key of the row of Q. */
static const struct {
    char prefix[3];
    uint8_t keys[12];
} rows[] = {
    /* clang-format off */
    {"FK", {TW_KEY_F1, TW_KEY_F2, TW_KEY_F3, TW_KEY_F4, TW_KEY_F5, TW_KEY_F6, TW_KEY_F7, TW_KEY_F8, TW_KEY_F9,
            TW_KEY_F10, TW_KEY_F11, TW_KEY_F12}},
    {"AE", {TW_KEY_1, TW_KEY_2, TW_KEY_3, TW_KEY_4, TW_KEY_5, TW_KEY_6, TW_KEY_7, TW_KEY_8, TW_KEY_9, TW_KEY_0,
            TW_KEY_MINUS, TW_KEY_EQUALS}},
    {"AD", {TW_KEY_Q, TW_KEY_W, TW_KEY_E, TW_KEY_R, TW_KEY_T, TW_KEY_Y, TW_KEY_U, TW_KEY_I, TW_KEY_O, TW_KEY_P,
            TW_KEY_LEFT_BRACKET, TW_KEY_RIGHT_BRACKET}},
    {"AC", {TW_KEY_A, TW_KEY_S, TW_KEY_D, TW_KEY_F, TW_KEY_G, TW_KEY_H, TW_KEY_J, TW_KEY_K, TW_KEY_L,
            TW_KEY_SEMICOLON, TW_KEY_APOSTROPHE, TW_KEY_BACKSLASH}},
    {"AB", {TW_KEY_Z, TW_KEY_X, TW_KEY_C, TW_KEY_V, TW_KEY_B, TW_KEY_N, TW_KEY_M, TW_KEY_COMMA, TW_KEY_PERIOD,
            TW_KEY_SLASH}},
    /* clang-format on */
};

static const struct {
    char name[XkbKeyNameLength + 1];
    uint8_t key;
} named_keys[] = {
    {"ESC", TW_KEY_ESCAPE},
    {"TLDE", TW_KEY_GRAVE},
    {"BKSP", TW_KEY_BACKSPACE},
    {"TAB", TW_KEY_TAB},
    {"BKSL", TW_KEY_BACKSLASH},
    {"CAPS", TW_KEY_CAPS_LOCK},
    {"RTRN", TW_KEY_ENTER},
    {"SPCE", TW_KEY_SPACE},
    {"LSGT", TW_KEY_ISO_BACKSLASH},
    {"LFSH", TW_KEY_LEFT_SHIFT},
    {"RTSH", TW_KEY_RIGHT_SHIFT},
    {"LCTL", TW_KEY_LEFT_CTRL},
    {"RCTL", TW_KEY_RIGHT_CTRL},
    {"LALT", TW_KEY_LEFT_ALT},
    {"RALT", TW_KEY_RIGHT_ALT},
    {"LWIN", TW_KEY_LEFT_SUPER},
    {"RWIN", TW_KEY_RIGHT_SUPER},
    {"COMP", TW_KEY_MENU},
    {"MENU", TW_KEY_MENU},
    {"PRSC", TW_KEY_PRINT_SCREEN},
    {"SCLK", TW_KEY_SCROLL_LOCK},
    {"PAUS", TW_KEY_PAUSE},
    {"INS", TW_KEY_INSERT},
    {"HOME", TW_KEY_HOME},
    {"PGUP", TW_KEY_PAGE_UP},
    {"DELE", TW_KEY_DELETE},
    {"END", TW_KEY_END},
    {"PGDN", TW_KEY_PAGE_DOWN},
    {"UP", TW_KEY_UP},
    {"DOWN", TW_KEY_DOWN},
    {"LEFT", TW_KEY_LEFT},
    {"RGHT", TW_KEY_RIGHT},
    {"NMLK", TW_KEY_NUM_LOCK},
    {"KPDV", TW_KEY_KP_DIVIDE},
    {"KPMU", TW_KEY_KP_MULTIPLY},
    {"KPSU", TW_KEY_KP_MINUS},
    {"KPAD", TW_KEY_KP_PLUS},
    {"KPEN", TW_KEY_KP_ENTER},
    {"KPDL", TW_KEY_KP_PERIOD},
    {"KP0", TW_KEY_KP_0},
    {"KP1", TW_KEY_KP_1},
    {"KP2", TW_KEY_KP_2},
    {"KP3", TW_KEY_KP_3},
    {"KP4", TW_KEY_KP_4},
    {"KP5", TW_KEY_KP_5},
    {"KP6", TW_KEY_KP_6},
    {"KP7", TW_KEY_KP_7},
    {"KP8", TW_KEY_KP_8},
    {"KP9", TW_KEY_KP_9},
};

static tw_control key_named(const char name[XkbKeyNameLength]) {
    int column = (name[2] - '0') * 10 + (name[3] - '0') - 1;
    for (int row = 0; row < TW_COUNT(rows); row++) {
        if (strncmp(name, rows[row].prefix, 2) == 0 && column >= 0 && column < TW_COUNT(rows[row].keys)) {
            return (tw_control)rows[row].keys[column];
        }
    }
    for (int index = 0; index < TW_COUNT(named_keys); index++) {
        if (strncmp(name, named_keys[index].name, XkbKeyNameLength) == 0) {
            return (tw_control)named_keys[index].key;
        }
    }
    return TW_CONTROL_NONE;
}

void tw_x11_read_key_positions(tw_x11 *x11) {
    /* With this a held key repeats only its press, so a release is always a real one. */
    x11->lib.XkbSetDetectableAutoRepeat(x11->display, True, NULL);
    XkbDescPtr keyboard = x11->lib.XkbGetMap(x11->display, 0, XkbUseCoreKbd);
    if (keyboard == NULL) {
        return;
    }
    if (x11->lib.XkbGetNames(x11->display, XkbKeyNamesMask, keyboard) == Success &&
        keyboard->names->keys != NULL) {
        for (int code = keyboard->min_key_code; code <= keyboard->max_key_code; code++) {
            x11->controls[code] = key_named(keyboard->names->keys[code].name);
        }
    }
    x11->lib.XkbFreeKeyboard(keyboard, 0, True);
}

static void push_key(tw_x11 *x11, unsigned code, bool down) {
    if (x11->controls[code] != TW_CONTROL_NONE) {
        tw_events_push(&x11->queue, (tw_device_event){TW_DEVICE_BUTTON, x11->controls[code], .down = down});
    }
}

static void press(tw_x11 *x11, unsigned code, bool alt) {
    tw_x11_key_state *state = &x11->window.keys[code];
    tw_control key = x11->controls[code];
    if (*state != TW_X11_KEY_UP) {
        return;
    }
    if (key == TW_KEY_F11 || (alt && (key == TW_KEY_ENTER || key == TW_KEY_KP_ENTER))) {
        *state = TW_X11_KEY_IGNORED;
        tw_x11_set_fullscreen(x11, !x11->window.info.fullscreen);
    } else {
        *state = TW_X11_KEY_DOWN;
        push_key(x11, code, true);
    }
}

static void release(tw_x11 *x11, unsigned code, tw_x11_key_state next) {
    if (x11->window.keys[code] == TW_X11_KEY_DOWN) {
        push_key(x11, code, false);
    }
    x11->window.keys[code] = next;
}

/* The desktop's method filters every key, and sends back those that it has no use for. A press may thus come
 * back after its release, which may not come back at all. Xlib's own method filters only dead keys, which are
 * positions too. What either composes comes as a press with no keycode. */
void tw_x11_handle_key(tw_x11 *x11, XKeyEvent *event, bool filtered) {
    tw_x11_window *window = &x11->window;
    const unsigned code = event->keycode % TW_X11_KEYCODES;
    const bool withheld = filtered && window->method.active;
    if (withheld) {
        window->method.last_key_at = (uint32_t)event->time;
        window->released_at[code] = event->type == KeyRelease ? (uint32_t)event->time : 0;
    }
    if (event->type == KeyRelease) {
        release(x11, code, TW_X11_KEY_UP);
        return;
    }
    if (code != 0 && !withheld) {
        press(x11, code, (event->state & Mod1Mask) != 0);
    }
    if (!filtered) {
        tw_x11_type(x11, event);
    }
    if (!filtered && tw_x11_is_no_later(event->time, window->released_at[code])) {
        release(x11, code, TW_X11_KEY_UP);
    }
}

void tw_x11_release_keys(tw_x11 *x11, const char still_down[32]) {
    /* X has no keycodes below 8, and leaves their byte unset. */
    for (unsigned code = 8; code < TW_X11_KEYCODES; code++) {
        if (still_down != NULL && ((uint8_t)still_down[code / 8] >> code % 8 & 1) == 0) {
            release(x11, code, TW_X11_KEY_UP);
        } else if (still_down == NULL && x11->window.keys[code] == TW_X11_KEY_DOWN) {
            release(x11, code, TW_X11_KEY_IGNORED);
        }
    }
}

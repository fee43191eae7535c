#include "platform/windows/window.h"

/* By scan code, which names a position whatever the layout. Windows reports Pause and Num Lock each under the
 * other's code. */
static const uint8_t plain_keys[256] = {
    [0x01] = TW_KEY_ESCAPE,
    [0x02] = TW_KEY_1,
    [0x03] = TW_KEY_2,
    [0x04] = TW_KEY_3,
    [0x05] = TW_KEY_4,
    [0x06] = TW_KEY_5,
    [0x07] = TW_KEY_6,
    [0x08] = TW_KEY_7,
    [0x09] = TW_KEY_8,
    [0x0A] = TW_KEY_9,
    [0x0B] = TW_KEY_0,
    [0x0C] = TW_KEY_MINUS,
    [0x0D] = TW_KEY_EQUALS,
    [0x0E] = TW_KEY_BACKSPACE,
    [0x0F] = TW_KEY_TAB,
    [0x10] = TW_KEY_Q,
    [0x11] = TW_KEY_W,
    [0x12] = TW_KEY_E,
    [0x13] = TW_KEY_R,
    [0x14] = TW_KEY_T,
    [0x15] = TW_KEY_Y,
    [0x16] = TW_KEY_U,
    [0x17] = TW_KEY_I,
    [0x18] = TW_KEY_O,
    [0x19] = TW_KEY_P,
    [0x1A] = TW_KEY_LEFT_BRACKET,
    [0x1B] = TW_KEY_RIGHT_BRACKET,
    [0x1C] = TW_KEY_ENTER,
    [0x1D] = TW_KEY_LEFT_CTRL,
    [0x1E] = TW_KEY_A,
    [0x1F] = TW_KEY_S,
    [0x20] = TW_KEY_D,
    [0x21] = TW_KEY_F,
    [0x22] = TW_KEY_G,
    [0x23] = TW_KEY_H,
    [0x24] = TW_KEY_J,
    [0x25] = TW_KEY_K,
    [0x26] = TW_KEY_L,
    [0x27] = TW_KEY_SEMICOLON,
    [0x28] = TW_KEY_APOSTROPHE,
    [0x29] = TW_KEY_GRAVE,
    [0x2A] = TW_KEY_LEFT_SHIFT,
    [0x2B] = TW_KEY_BACKSLASH,
    [0x2C] = TW_KEY_Z,
    [0x2D] = TW_KEY_X,
    [0x2E] = TW_KEY_C,
    [0x2F] = TW_KEY_V,
    [0x30] = TW_KEY_B,
    [0x31] = TW_KEY_N,
    [0x32] = TW_KEY_M,
    [0x33] = TW_KEY_COMMA,
    [0x34] = TW_KEY_PERIOD,
    [0x35] = TW_KEY_SLASH,
    [0x36] = TW_KEY_RIGHT_SHIFT,
    [0x37] = TW_KEY_KP_MULTIPLY,
    [0x38] = TW_KEY_LEFT_ALT,
    [0x39] = TW_KEY_SPACE,
    [0x3A] = TW_KEY_CAPS_LOCK,
    [0x3B] = TW_KEY_F1,
    [0x3C] = TW_KEY_F2,
    [0x3D] = TW_KEY_F3,
    [0x3E] = TW_KEY_F4,
    [0x3F] = TW_KEY_F5,
    [0x40] = TW_KEY_F6,
    [0x41] = TW_KEY_F7,
    [0x42] = TW_KEY_F8,
    [0x43] = TW_KEY_F9,
    [0x44] = TW_KEY_F10,
    [0x45] = TW_KEY_PAUSE,
    [0x46] = TW_KEY_SCROLL_LOCK,
    [0x47] = TW_KEY_KP_7,
    [0x48] = TW_KEY_KP_8,
    [0x49] = TW_KEY_KP_9,
    [0x4A] = TW_KEY_KP_MINUS,
    [0x4B] = TW_KEY_KP_4,
    [0x4C] = TW_KEY_KP_5,
    [0x4D] = TW_KEY_KP_6,
    [0x4E] = TW_KEY_KP_PLUS,
    [0x4F] = TW_KEY_KP_1,
    [0x50] = TW_KEY_KP_2,
    [0x51] = TW_KEY_KP_3,
    [0x52] = TW_KEY_KP_0,
    [0x53] = TW_KEY_KP_PERIOD,
    [0x54] = TW_KEY_PRINT_SCREEN,
    [0x56] = TW_KEY_ISO_BACKSLASH,
    [0x57] = TW_KEY_F11,
    [0x58] = TW_KEY_F12,
};

/* Those whose code comes after the prefix E0. */
static const uint8_t extended_keys[256] = {
    [0x1C] = TW_KEY_KP_ENTER,    [0x1D] = TW_KEY_RIGHT_CTRL,   [0x35] = TW_KEY_KP_DIVIDE,
    [0x36] = TW_KEY_RIGHT_SHIFT, [0x37] = TW_KEY_PRINT_SCREEN, [0x38] = TW_KEY_RIGHT_ALT,
    [0x45] = TW_KEY_NUM_LOCK,    [0x46] = TW_KEY_PAUSE,        [0x47] = TW_KEY_HOME,
    [0x48] = TW_KEY_UP,          [0x49] = TW_KEY_PAGE_UP,      [0x4B] = TW_KEY_LEFT,
    [0x4D] = TW_KEY_RIGHT,       [0x4F] = TW_KEY_END,          [0x50] = TW_KEY_DOWN,
    [0x51] = TW_KEY_PAGE_DOWN,   [0x52] = TW_KEY_INSERT,       [0x53] = TW_KEY_DELETE,
    [0x5B] = TW_KEY_LEFT_SUPER,  [0x5C] = TW_KEY_RIGHT_SUPER,  [0x5D] = TW_KEY_MENU,
};

tw_control tw_win32_key(WPARAM virtual_key, LPARAM details) {
    UINT code = LOBYTE(HIWORD(details));
    bool extended = (HIWORD(details) & KF_EXTENDED) != 0;
    if (code == 0) {
        /* Screen keyboards and remote desktops may send none. */
        UINT mapped = MapVirtualKeyW((UINT)virtual_key, MAPVK_VK_TO_VSC_EX);
        code = LOBYTE(mapped);
        extended = extended || HIBYTE(mapped) == 0xE0;
    }
    if (virtual_key == VK_PAUSE) {
        return TW_KEY_PAUSE;
    }
    return (tw_control)(extended ? extended_keys[code] : plain_keys[code]);
}

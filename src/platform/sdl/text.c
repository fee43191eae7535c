/* Typed text, text entry and the clipboard.
 *
 * SDL's text input composes dead keys, but also brings the input method, which would swallow the keys that
 * steer. So for a player who has a method it is on only while a field is open, and text is otherwise made
 * from keys. */
#include "platform/sdl/sdl.h"

#include <tickwell/debug.h>

#include "base/text.h"

static void start_text_input(const tw_sdl *sdl) {
    const tw_keyboard_kind keyboard = sdl->entry.open ? sdl->entry.keyboard : TW_KEYBOARD_CODE;
    /* For a password, systems offer letters, and some turn the input method off. */
    const SDL_TextInputType types[] = {[TW_KEYBOARD_TEXT] = SDL_TEXTINPUT_TYPE_TEXT,
                                       [TW_KEYBOARD_NUMBER] = SDL_TEXTINPUT_TYPE_NUMBER,
                                       [TW_KEYBOARD_CODE] = SDL_TEXTINPUT_TYPE_TEXT_PASSWORD_VISIBLE};
    const SDL_PropertiesID wishes = SDL_CreateProperties();
    SDL_SetNumberProperty(wishes, SDL_PROP_TEXTINPUT_TYPE_NUMBER, types[keyboard]);
    SDL_SetBooleanProperty(wishes, SDL_PROP_TEXTINPUT_AUTOCORRECT_BOOLEAN, keyboard == TW_KEYBOARD_TEXT);
    SDL_SetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD, sdl->entry.open ? "auto" : "0");
    SDL_StartTextInputWithProperties(sdl->window, wishes);
    SDL_DestroyProperties(wishes);
}

static bool needs_method(const char *tags) {
    const char *const languages[] = {"ja", "ko", "vi", "zh"};
    bool needs = false;
    for (const char *tag = tags; tag != NULL; tag = SDL_strchr(tag, ',')) {
        tag += *tag == ',';
        for (int index = 0; index < TW_COUNT(languages); index++) {
            needs |= tw_text_is_word(tag, strcspn(tag, "-,"), languages[index]);
        }
    }
    return needs;
}

void tw_sdl_restart_text_input(tw_sdl *sdl) {
    sdl->has_method = sdl->has_method || needs_method(sdl->backend.languages(&sdl->backend));
    tw_sdl_settle_composition(sdl, false);
    SDL_StopTextInput(sdl->window);
    if (!sdl->has_method || tw_entry_uses_method(&sdl->entry) ||
        (sdl->entry.open && SDL_HasScreenKeyboardSupport())) {
        start_text_input(sdl);
    }
}

static void place_candidates(const tw_sdl *sdl) {
    const float scale = tw_sdl_pixels_per_point(sdl);
    const tw_area *field = &sdl->entry.field;
    const tw_area *caret = &sdl->entry.caret;
    const SDL_Rect line = {(int)((float)field->x / scale), (int)((float)caret->y / scale),
                           (int)((float)field->width / scale), (int)((float)caret->height / scale)};
    SDL_SetTextInputArea(sdl->window, &line, (int)((float)(caret->x - field->x) / scale));
}

static void set_text_entry(tw_backend *backend, const tw_window_entry *entry) {
    tw_sdl *sdl = tw_sdl_of(backend);
    const tw_entry before = sdl->entry;
    if (sdl->window == NULL || !tw_entry_set(&sdl->entry, entry)) {
        return;
    }
    if (sdl->entry.open) {
        place_candidates(sdl);
    }
    if (sdl->entry.open != before.open || sdl->entry.keyboard != before.keyboard) {
        tw_sdl_restart_text_input(sdl);
    }
}

void tw_sdl_tap_entry(tw_sdl *sdl, int x, int y) {
    if (tw_entry_holds(&sdl->entry, x, y) && SDL_HasScreenKeyboardSupport() &&
        !SDL_ScreenKeyboardShown(sdl->window)) {
        start_text_input(sdl);
    }
}

void tw_sdl_settle_composition(tw_sdl *sdl, bool commit) {
    if (sdl->preedit.text.size == 0) {
        return;
    }
    sdl->settled = tw_id_of(tw_buffer_text(&sdl->preedit.text));
    if (commit) {
        tw_preedit_commit(&sdl->preedit, &sdl->queue);
    } else {
        tw_preedit_set(&sdl->preedit, "", 0, &sdl->queue);
    }
    SDL_ClearComposition(sdl->window);
    /* Under X11 that does nothing, and a new start resets the method. */
    if (commit && SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_StopTextInput(sdl->window);
        start_text_input(sdl);
    }
}

static bool copy(const char *text) {
    if (!tw_clipboard_takes(SDL_strlen(text))) {
        return false;
    }
    const bool copied = SDL_SetClipboardText(text);
    if (!copied) {
        tw_warn("text can't be copied: %s", SDL_GetError());
    }
    return copied;
}

static void copy_text(tw_backend *backend, const char *text) {
    (void)backend;
    copy(text);
}

/* A scancode is a USB HID usage, as the engine's keys are. */
static tw_control key_in_layout(const SDL_KeyboardEvent *key) {
    static const uint8_t keypad[] = {TW_KEY_END,      TW_KEY_DOWN,   TW_CONTROL_NONE, TW_KEY_LEFT,
                                     TW_CONTROL_NONE, TW_KEY_RIGHT,  TW_KEY_HOME,     TW_KEY_UP,
                                     TW_CONTROL_NONE, TW_KEY_INSERT, TW_KEY_DELETE};
    if (key->key >= SDLK_KP_1 && key->key <= SDLK_KP_PERIOD) {
        return (key->mod & SDL_KMOD_NUM) != 0 ? TW_CONTROL_NONE : (tw_control)keypad[key->key - SDLK_KP_1];
    }
    if ((key->key & SDLK_SCANCODE_MASK) != 0) {
        return (tw_control)(key->key & ~SDLK_SCANCODE_MASK);
    }
    return key->key == SDLK_RETURN      ? TW_KEY_ENTER
           : key->key == SDLK_BACKSPACE ? TW_KEY_BACKSPACE
           : key->key == SDLK_DELETE    ? TW_KEY_DELETE
                                        : tw_letter_key(key->key, (tw_control)key->scancode);
}

static void edit(tw_sdl *sdl, tw_keystroke stroke) {
    const tw_clipboard_request request = tw_entry_press(&sdl->entry, stroke, &sdl->queue);
    if (request == TW_CLIPBOARD_PASTE) {
        char *text = SDL_GetClipboardText();
        tw_events_paste(&sdl->queue, text != NULL ? text : "");
        SDL_free(text);
    } else if (request != TW_CLIPBOARD_NONE && copy(tw_buffer_text(&sdl->entry.selection)) &&
               request == TW_CLIPBOARD_CUT) {
        tw_entry_erase_selection(&sdl->queue);
    }
}

static uint32_t character_of(const SDL_KeyboardEvent *key) {
    const SDL_Keycode code = SDL_GetKeyFromScancode(key->scancode, key->mod, false);
    if (key->scancode >= SDL_SCANCODE_KP_DIVIDE && key->scancode <= SDL_SCANCODE_KP_PERIOD) {
        const bool types = key->scancode < SDL_SCANCODE_KP_1 || (key->mod & SDL_KMOD_NUM) != 0;
        return types ? (uint32_t) "/*-+\n1234567890."[key->scancode - SDL_SCANCODE_KP_DIVIDE] : 0;
    }
    return (code & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) == 0 ? code : 0;
}

static void handle_press(tw_sdl *sdl, const SDL_KeyboardEvent *key) {
    const bool apple = SDL_strcmp(SDL_GetPlatform(), "macOS") == 0;
    const tw_keystroke stroke = {key_in_layout(key),
                                 .shift = (key->mod & SDL_KMOD_SHIFT) != 0,
                                 .ctrl = (key->mod & SDL_KMOD_CTRL) != 0,
                                 .alt = (key->mod & SDL_KMOD_ALT) != 0,
                                 .super = (key->mod & SDL_KMOD_GUI) != 0,
                                 .apple = apple};
    sdl->settled = 0;
    if (sdl->preedit.text.size > 0 || sdl->window == NULL) {
        return;
    }
    edit(sdl, stroke);
    const bool is_shortcut = stroke.ctrl || (apple ? stroke.super : stroke.alt);
    if (!SDL_TextInputActive(sdl->window) && !is_shortcut && tw_events_is_text(character_of(key))) {
        tw_events_push(&sdl->queue, (tw_device_event){TW_DEVICE_TEXT, .codepoint = character_of(key)});
    }
}

/* A dead key shows an accent or a symbol while it waits, and an input method a letter. */
static bool is_from_method(const char *composition) {
    const uint32_t first = tw_utf8_next(&composition);
    const bool is_symbol = first >= 0x2000 && first < 0x3000;
    return first < 0x80 ? SDL_isalpha((int)first) != 0 : first >= 0x400 && !is_symbol;
}

static void handle_composition(tw_sdl *sdl, const char *text, int caret) {
    const bool is_first = !sdl->has_method && is_from_method(text);
    sdl->has_method |= is_first;
    if (tw_entry_uses_method(&sdl->entry)) {
        sdl->settled = text[0] != '\0' ? 0 : sdl->settled;
        tw_preedit_set(&sdl->preedit, text, caret >= 0 ? tw_preedit_offset(text, caret) : SIZE_MAX,
                       &sdl->queue);
    } else if (is_first && sdl->window != NULL) {
        tw_sdl_restart_text_input(sdl);
    }
}

void tw_sdl_handle_text(tw_sdl *sdl, const SDL_Event *event) {
    if (event->type == SDL_EVENT_KEY_DOWN) {
        handle_press(sdl, &event->key);
    } else if (event->type == SDL_EVENT_TEXT_INPUT && tw_id_of(event->text.text) != sdl->settled) {
        tw_preedit_set(&sdl->preedit, "", 0, &sdl->queue);
        tw_events_type(&sdl->queue, event->text.text);
    } else if (event->type == SDL_EVENT_TEXT_EDITING) {
        handle_composition(sdl, event->edit.text, event->edit.start);
    }
}

void tw_sdl_add_text(tw_backend *backend) {
    backend->set_text_entry = set_text_entry;
    backend->copy_text = copy_text;
}

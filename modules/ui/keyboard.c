/* The keys on screen, for a player with only a pad or a mouse. */
#include "listing.h"

tw_edit_step tw_ui_list_keyboard(tw_ui ui, tw_keyboard_kind kind) {
    const float text_size = ui.state->internal.text_size;
    const tw_widget_desc key = TW_WIDGET(.padding = tw_round(0.2f * text_size), .grow = 1);
    const tw_widget_desc keys = TW_WIDGET(.gap = tw_ceil(0.1f * text_size));
    tw_ui_editing *editing = &ui.state->internal.editing;
    const bool is_numeric = kind == TW_KEYBOARD_NUMBER;
    const char *letters = is_numeric          ? "1234567890+-.,"
                          : editing->capitals ? "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-_!?"
                                              : "1234567890abcdefghijklmnopqrstuvwxyz.,'@";
    tw_edit_step step = {0};
    const tw_ui_widget keyboard = tw_ui_describe(ui, TW_UI_KEYBOARD, NULL,
                                                 &TW_WIDGET(.width = 20 * text_size, .down = TW_PLACE_END,
                                                            .gap = keys.gap, .direction = TW_LEFT_TO_RIGHT));
    tw_ui_add(ui, &keyboard);
    tw_ui_grid(ui, is_numeric ? 7 : 10, &keys);
    for (const char *letter = letters; *letter != '\0'; letter++) {
        tw_widget_desc desc = key;
        desc.starts_in_focus = *letter == 'A' || *letter == 'a';
        if (tw_ui_button(ui, tw_verbatim(ui.sim, "%c", *letter), &desc)) {
            step.text[0] = *letter;
        }
    }
    tw_ui_end(ui);
    tw_ui_row(ui, &keys);
    if (!is_numeric) {
        editing->capitals = editing->capitals != tw_ui_button(ui, tw_verbatim(ui.sim, "Aa"), &key);
        if (tw_ui_button(ui, TW_IN_CONTEXT("on-screen key", "Space"), &key)) {
            step.text[0] = ' ';
        }
    }
    step.key =
        tw_ui_button(ui, TW_IN_CONTEXT("on-screen key", "Delete"), &key) ? TW_EDIT_BACKSPACE : step.key;
    step.key = tw_ui_button(ui, "Done", &key) ? TW_EDIT_ENTER : step.key;
    tw_ui_end(ui);
    tw_ui_end(ui);
    return step;
}

/* Menus work by keyboard, pad, mouse and touch. `update` lists the rows anew every tick, so a menu is just
 * code, and `draw` needs one call:
 *
 *     tw_menu_begin(sim, &state->menu, &style, "Main menu");
 *     if (tw_menu_button(&state->menu, "Play")) tw_scene_change(sim, "play");
 *     tw_menu_toggle(&state->menu, "Hard", &state->hard);
 *
 *     tw_draw_menu(gfx, &state->menu, &style);
 *
 * Any player works it, with the direction actions, "a" or "start" to choose, and "b" or "back" to go back.
 * Their usual controls go on working it however they are rebound. Its texts are phrases, so show a name
 * through tw_verbatim. pause.h has a whole pause menu, and ui.h the kit that menus are made of. */
#ifndef TICKWELL_MENU_H
#define TICKWELL_MENU_H

#include <tickwell/internal/menu_workings.h>
#include <tickwell/text.h>

TW_BEGIN_DECLS

#define TW_MAX_MENU_ROWS 5000

/** Where a call takes one, NULL is the default style. */
typedef struct tw_menu_style_desc {
    TW_DESC_MARK;
    tw_vec2 position;                    /**< Of the menu's middle, from the canvas's. */
    float width TW_DEFAULT(TW_AUTO);     /**< TW_AUTO is 20 times the text's size. */
    float text_size TW_DEFAULT(TW_AUTO); /**< TW_AUTO suits the canvas. */
    const char *font;
    int rows TW_DEFAULT(12); /**< The most to show at once, from 1 to 12; the rest scroll. */
    float radius;            /**< Of corners. */
    tw_color text TW_DEFAULT(TW_RGB(0xd5dbea));
    tw_color accent TW_DEFAULT(TW_RGB(0xfbd93f));
    tw_color focused_text TW_DEFAULT(TW_RGB(0x12141f));
    tw_color panel TW_DEFAULT({0x12, 0x14, 0x1f, 240});
    tw_color border TW_DEFAULT(TW_RGB(0x454c6b));
    /** Covers the whole canvas behind the menu. Left out, only the pause menu has one. */
    tw_color veil TW_DEFAULT(TW_AUTO_COLOR);
    const char *move_sound, *choose_sound;
    tw_skin skin; /**< A frame in place of `panel` and `border`. */
} tw_menu_style_desc;

#define TW_MENU_STYLE(...) TW_VALUE(tw_menu_style_desc, TW_MENU_STYLE_INIT(__VA_ARGS__))
#define TW_MENU_STYLE_INIT(...)                                                                   \
    TW_FIELDS((.width = TW_AUTO, .text_size = TW_AUTO, .rows = 12, .text = TW_RGB_INIT(0xd5dbea), \
               .accent = TW_RGB_INIT(0xfbd93f), .focused_text = TW_RGB_INIT(0x12141f),            \
               .panel = {0x12, 0x14, 0x1f, 240}, .border = TW_RGB_INIT(0x454c6b),                 \
               .veil = TW_AUTO_COLOR_INIT),                                                       \
              __VA_ARGS__)

/** Lives in state. Zeroed, it has its first row in focus. */
typedef struct tw_menu {
    int32_t focus; /**< The index of a row, which the game may read and set. */
    tw_menu_workings internal;
} tw_menu;

/** Reads input and starts the list of rows. `title` may be NULL. Texts of any length are copied. */
void tw_menu_begin(tw_sim *sim, tw_menu *menu, const tw_menu_style_desc *style, const char *title);
/** Whether the player asked to go back in this tick. */
bool tw_menu_back(const tw_menu *menu);

/** A row that can't be chosen, such as a heading or a locked level. */
void tw_menu_label(tw_menu *menu, const char *label);
/** Returns whether it was chosen. */
bool tw_menu_button(tw_menu *menu, const char *label);
/** The same, with a second text at its right, such as a price. */
bool tw_menu_item(tw_menu *menu, const char *label, const char *detail);
/** This and the rows below return whether their value changed. */
bool tw_menu_toggle(tw_menu *menu, const char *label, bool *value);
/** `step` is one press; zero is a tenth of the range. */
bool tw_menu_slider(tw_menu *menu, const char *label, float *value, float low, float high, float step);
/** `choices` has bars between them: "Easy|Normal|Hard". */
bool tw_menu_list(tw_menu *menu, const char *label, int32_t *index, const char *choices);
/** A field, as in ui.h, for UTF-8 in `capacity` bytes. */
bool tw_menu_text(tw_sim *sim, tw_menu *menu, const char *label, char *text, size_t capacity);

/** Whether a text row has the keyboard. The second gives it to the one in focus, as choosing it would. */
bool tw_menu_is_typing(const tw_menu *menu);
void tw_menu_start_typing(tw_menu *menu);
/** Shows a text for this tick, on as many lines as it needs: below the menu, or above one with no title. */
void tw_menu_note(tw_menu *menu, const char *text);

/** The row that suits one of the options in options.h. */
bool tw_menu_option(tw_sim *sim, tw_menu *menu, const char *label, const char *option);
/** Rebinds an action: what is pressed takes the place of its first key, or of its first pad control. The menu
 * shows a swap or a refusal. */
bool tw_menu_binding(tw_sim *sim, tw_menu *menu, const char *label, int player, const char *action);
/** Writes those two as that row shows them, such as "Space / Pad A", for a game's instructions. */
void tw_describe_bindings(const tw_sim *sim, int player, const char *action, char *text, size_t capacity);
/** The same as a phrase. */
const char *tw_bindings_phrase(const tw_sim *sim, int player, const char *action);

/** With the same style as tw_menu_begin. It leaves the screen's coordinates set, as tw_set_screen does. */
void tw_draw_menu(tw_gfx *gfx, const tw_menu *menu, const tw_menu_style_desc *style);

TW_END_DECLS

#endif

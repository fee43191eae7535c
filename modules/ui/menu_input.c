/* Turns this tick's input into a menu's focus, and into what is asked of the row in focus. */
#include <tickwell/input.h>
#include <tickwell/sound.h>

#include "menu_parts.h"

static const float repeat_delay = 0.35f;
static const float repeat_interval = 0.08f;

typedef struct Input {
    int across, down;
    bool accept, back, erase;
    bool pointed, clicked;
} Input;

enum { UP, DOWN, LEFT, RIGHT, A, B, START, BACK };

/* A bit for each of TW_MENU_ACTIONS. */
typedef struct Controls {
    unsigned pressed, held;
} Controls;

enum { DIRECTIONS = 1 << UP | 1 << DOWN | 1 << LEFT | 1 << RIGHT };

/* A usual control means what it always did, and not also what it has been bound to. Nor does a click steer.
 */
static Controls read_controls(const tw_sim *sim) {
    static const char *const actions[TW_MENU_KEY_COUNT] = {TW_MENU_ACTIONS};
    Controls bound = {0};
    Controls usual = {0};
    for (int i = 0; i < TW_MENU_KEY_COUNT; i++) {
        bound.pressed |= (unsigned)tw_pressed(sim, TW_ANY_PLAYER, actions[i]) << i;
        bound.held |= (unsigned)tw_down(sim, TW_ANY_PLAYER, actions[i]) << i;
        usual.pressed |= (unsigned)tw_key_pressed(sim, (tw_control)(TW_FIRST_MENU_KEY + i)) << i;
        usual.held |= (unsigned)tw_key_down(sim, (tw_control)(TW_FIRST_MENU_KEY + i)) << i;
    }
    bound.pressed &= tw_key_pressed(sim, TW_MOUSE_LEFT) ? 1U << A | 1U << START : ~0U;
    return (Controls){usual.pressed != 0 ? usual.pressed : bound.pressed,
                      (usual.held != 0 ? usual.held : bound.held) & DIRECTIONS};
}

static bool has(unsigned bits, int action) {
    return (bits >> action & 1) != 0;
}

/* While one types, letters and the space bar must not also act as what they are bound to. */
static bool writing_key_active(const tw_sim *sim) {
    bool active = false;
    for (int key = TW_KEY_A; key <= TW_KEY_SLASH; key++) {
        bool writes = key < TW_KEY_ENTER || key >= TW_KEY_SPACE;
        active =
            active || (writes && (tw_key_down(sim, (tw_control)key) || tw_key_pressed(sim, (tw_control)key)));
    }
    return active;
}

static Input read_input(const tw_sim *sim, tw_menu *menu) {
    bool typing = menu->internal.mode == TW_MENU_TYPING;
    const Controls controls = read_controls(sim);
    bool held =
        tw_key_down(sim, TW_KEY_BACKSPACE) || controls.held != 0 || (controls.pressed & DIRECTIONS) != 0;
    bool fresh = (controls.pressed & DIRECTIONS) != 0;
    /* What was held when the menu opened, as when pausing in flight, does not repeat. */
    menu->internal.held_ticks =
        fresh || tw_key_pressed(sim, TW_KEY_BACKSPACE)
            ? 1
            : (menu->internal.held_ticks + 1) * (held && menu->internal.held_ticks > 0);
    int32_t repeating = menu->internal.held_ticks - tw_ticks_in(sim, repeat_delay);
    bool repeats = repeating > 0 && repeating % (tw_ticks_in(sim, repeat_interval) + 1) == 0;

    Input input = {.clicked = tw_key_pressed(sim, TW_MOUSE_LEFT),
                   .erase = tw_key_pressed(sim, TW_KEY_BACKSPACE) ||
                            (repeats && tw_key_down(sim, TW_KEY_BACKSPACE))};
    tw_vec2 pointer = tw_pointer(sim);
    input.pointed = input.clicked || (menu->internal.count > 0 && (pointer.x != menu->internal.pointer.x ||
                                                                   pointer.y != menu->internal.pointer.y));
    menu->internal.pointer = pointer;
    if (typing && writing_key_active(sim)) {
        return input;
    }
    const unsigned pushed = controls.pressed | (repeats ? controls.held : 0);
    input.across = has(pushed, RIGHT) - has(pushed, LEFT);
    input.down = has(pushed, DOWN) - has(pushed, UP);
    /* A direction may share its control with a button; it must still only move. */
    bool a = !fresh && has(pushed, A);
    bool b = !fresh && has(pushed, B);
    input.accept = a || (!typing && has(pushed, START));
    input.erase = input.erase || b;
    input.back = has(pushed, BACK) || (typing ? has(pushed, START) : b);
    return input;
}

static bool is_inert(const tw_menu *menu, int row) {
    return ((menu->internal.inert[row / 8] >> (row % 8)) & 1) != 0;
}

static void move_focus(tw_menu *menu, int direction) {
    menu->focus = tw_clamp_int(menu->focus, 0, menu->internal.count - 1);
    for (int tried = 0;
         tried < menu->internal.count && ((tried == 0 && direction != 0) || is_inert(menu, menu->focus));
         tried++) {
        menu->focus = (menu->focus + (direction < 0 ? menu->internal.count - 1 : 1)) % menu->internal.count;
    }
}

static void point_at_rows(tw_menu *menu, const tw_menu_layout *layout, Input input) {
    for (int place = 0; place < layout->shown && menu->internal.first_shown + place < menu->internal.count;
         place++) {
        if (!tw_rect_contains(tw_menu_row_area(layout, place), menu->internal.pointer) ||
            is_inert(menu, menu->internal.first_shown + place)) {
            continue;
        }
        menu->focus = menu->internal.first_shown + place;
        tw_rect value = tw_menu_value_area(layout, place);
        bool on_value = input.clicked && menu->internal.pointer.x >= value.x - layout->margin / 2;
        menu->internal.dragging = on_value && menu->internal.rows[place].kind == TW_ROW_SLIDER;
        bool earlier = on_value && menu->internal.rows[place].kind == TW_ROW_LIST &&
                       menu->internal.pointer.x < tw_rect_center(value).x;
        menu->internal.step = earlier ? -1 : menu->internal.step;
        menu->internal.chosen = menu->internal.chosen || (input.clicked && !earlier);
    }
}

/* By the wheel, or by a click on the marks above and below the rows. */
static int scroll_asked(const tw_sim *sim, const tw_menu *menu, const tw_menu_layout *layout, Input input) {
    if (input.clicked && tw_rect_contains(layout->panel, menu->internal.pointer)) {
        return (menu->internal.pointer.y >= tw_menu_row_area(layout, layout->shown).y) -
               (menu->internal.pointer.y < layout->first_row.y);
    }
    return (tw_wheel(sim).y > 0) - (tw_wheel(sim).y < 0);
}

static void browse(const tw_sim *sim, tw_menu *menu, const tw_menu_layout *layout, Input input) {
    menu->internal.was_clicked = input.clicked;
    menu->internal.chosen = input.accept;
    menu->internal.back = input.back;
    menu->internal.step = input.across;
    menu->internal.dragging = menu->internal.dragging && !input.clicked &&
                              (tw_key_down(sim, TW_MOUSE_LEFT) || tw_key_released(sim, TW_MOUSE_LEFT));
    if (input.pointed && !menu->internal.dragging) {
        point_at_rows(menu, layout, input);
    }
    tw_rect track = tw_menu_value_area(layout, 0);
    menu->internal.drag =
        menu->internal.dragging ? tw_clamp((menu->internal.pointer.x - track.x) / track.width, 0, 1) : 0;

    int scroll = scroll_asked(sim, menu, layout, input);
    if (scroll != 0) {
        menu->internal.first_shown =
            tw_clamp_int(menu->internal.first_shown + scroll, 0, menu->internal.count - layout->shown);
        menu->focus = tw_clamp_int(menu->focus, menu->internal.first_shown,
                                   menu->internal.first_shown + layout->shown - 1);
    }
    move_focus(menu, menu->internal.dragging ? 0 : input.down);
    menu->internal.first_shown =
        tw_clamp_int(menu->internal.first_shown, menu->focus - layout->shown + 1, menu->focus);
    menu->internal.first_shown =
        tw_clamp_int(menu->internal.first_shown, 0, menu->internal.count - layout->shown);
}

static int move_on_keyboard(int key, Input input) {
    const int wide_keys = TW_OSK_KEYS - TW_OSK_LETTERS;
    int row = key / TW_OSK_COLUMNS;
    int columns = row == TW_OSK_ROWS - 1 ? wide_keys : TW_OSK_COLUMNS;
    int column = (key % TW_OSK_COLUMNS + input.across + columns) % columns;
    row = (row + input.down + TW_OSK_ROWS) % TW_OSK_ROWS;
    int new_columns = row == TW_OSK_ROWS - 1 ? wide_keys : TW_OSK_COLUMNS;
    return row * TW_OSK_COLUMNS + (2 * column + 1) * new_columns / (2 * columns);
}

/* `chosen` presses the key in focus, and a `step` back deletes. */
static void type(tw_menu *menu, const tw_menu_layout *layout, Input input) {
    menu->internal.key = move_on_keyboard(menu->internal.key, input);
    menu->internal.chosen = input.accept;
    for (int key = 0; key < TW_OSK_KEYS && input.pointed; key++) {
        if (tw_rect_contains(tw_menu_key_area(layout, key), menu->internal.pointer)) {
            menu->internal.key = key;
            menu->internal.chosen = menu->internal.chosen || input.clicked;
        }
    }
    menu->internal.capitals =
        menu->internal.capitals != (menu->internal.chosen && menu->internal.key == TW_OSK_CASE);
    menu->internal.step =
        input.erase || (menu->internal.chosen && menu->internal.key == TW_OSK_DELETE) ? -1 : 0;
    if (input.back || (menu->internal.chosen && menu->internal.key == TW_OSK_DONE)) {
        tw_menu_set_mode(menu, TW_MENU_BROWSING);
    }
}

static void play(tw_sim *sim, const char *sound) {
    if (sound != NULL) {
        tw_play(sim, sound);
    }
}

void tw_menu_begin(tw_sim *sim, tw_menu *menu, const tw_menu_style_desc *style, const char *title) {
    /* As it was last drawn, which is what the player is pointing at. */
    tw_menu_layout layout = tw_menu_lay_out(sim, menu, style);
    Input input = read_input(sim, menu);
    int32_t focus = menu->focus;
    int32_t key = menu->internal.key;
    menu->internal.chosen = menu->internal.back = false;
    menu->internal.step = 0;
    menu->internal.mode_ticks++;
    if (menu->internal.mode == TW_MENU_TYPING) {
        type(menu, &layout, input);
    } else if (menu->internal.mode == TW_MENU_BROWSING && menu->internal.count > 0) {
        browse(sim, menu, &layout, input);
    }
    if (menu->internal.chosen || menu->internal.back) {
        play(sim, layout.style.choose_sound);
    } else if (menu->focus != focus || menu->internal.key != key || menu->internal.step != 0) {
        play(sim, layout.style.move_sound);
    }
    const bool moved_on = menu->focus != focus || menu->internal.chosen;
    menu->internal.focus_ticks = moved_on ? 0 : menu->internal.focus_ticks + 1;
    menu->internal.notice_ticks = menu->internal.chosen ? 0 : tw_max_int(menu->internal.notice_ticks - 1, 0);
    menu->internal.title = tw_keep_text(sim, title != NULL ? title : "");
    menu->internal.shown = tw_menu_lay_out(sim, menu, style).shown;
    tw_menu_start_rows(sim, menu);
}

bool tw_menu_back(const tw_menu *menu) {
    return menu->internal.back;
}

void tw_menu_set_mode(tw_menu *menu, tw_menu_mode mode) {
    menu->internal.mode = (int32_t)mode;
    menu->internal.mode_ticks = 0;
    menu->internal.chosen = false;
}

/* What reading, listing and drawing a menu share. */
#ifndef TW_UI_MENU_PARTS_H
#define TW_UI_MENU_PARTS_H

#include <tickwell/menu.h>

_Static_assert(sizeof((tw_menu){0}).internal.inert * 8 >= TW_MAX_MENU_ROWS, "a bit for each row");
_Static_assert(sizeof(tw_menu) == 1164, "games have saved structs that hold one");

typedef enum tw_row_kind {
    TW_ROW_LABEL,
    TW_ROW_BUTTON,
    TW_ROW_TOGGLE,
    TW_ROW_SLIDER,
    TW_ROW_LIST,
    TW_ROW_VALUE
} tw_row_kind;

/* In all but the first, the row in focus has the input to itself. */
typedef enum tw_menu_mode { TW_MENU_BROWSING, TW_MENU_TYPING, TW_MENU_BINDING } tw_menu_mode;

/* The keyboard on screen has rows of letters, and then a row of four wide keys. */
enum {
    TW_OSK_COLUMNS = 10,
    TW_OSK_LETTERS = 40,
    TW_OSK_CASE = TW_OSK_LETTERS,
    TW_OSK_SPACE,
    TW_OSK_DELETE,
    TW_OSK_DONE,
    TW_OSK_KEYS
};
enum { TW_OSK_ROWS = TW_OSK_LETTERS / TW_OSK_COLUMNS + 1 };

/* In screen coordinates, all whole. */
typedef struct tw_menu_layout {
    tw_menu_style_desc style; /* With its sizes worked out. */
    tw_rect panel;
    tw_rect first_row;
    float margin;
    int shown;
} tw_menu_layout;

tw_menu_layout tw_menu_lay_out(const tw_sim *sim, const tw_menu *menu, const tw_menu_style_desc *style);
/* `place` counts from the first row that is shown. */
tw_rect tw_menu_row_area(const tw_menu_layout *layout, int place);
tw_rect tw_menu_value_area(const tw_menu_layout *layout, int place);
tw_rect tw_menu_key_area(const tw_menu_layout *layout, int key);
char tw_menu_key_letter(const tw_menu *menu, int key);

/* Whether the row that is listed next is in focus. */
bool tw_menu_next_has_focus(const tw_menu *menu);
/* The rows that follow keep their texts in this simulation. */
void tw_menu_start_rows(tw_sim *sim, tw_menu *menu);
/* Returns the row, or NULL if it is scrolled out of sight. */
tw_menu_row *tw_menu_add(tw_menu *menu, tw_row_kind kind, const char *label, const char *value, float fill);
void tw_menu_set_mode(tw_menu *menu, tw_menu_mode mode);

static inline bool tw_continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* Copies `length` bytes, or as many whole characters as fit. */
void tw_menu_copy(char *target, size_t capacity, const char *text, size_t length);
/* Copies one of some texts that have bars between them. False if there are not that many. */
bool tw_menu_choice(const char *choices, int index, char *target, size_t capacity);
/* Turns "left_shift" into "Left shift". */
void tw_menu_prettify(char *name);

#endif

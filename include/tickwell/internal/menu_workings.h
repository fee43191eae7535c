/* What a tw_menu remembers between ticks. No part of the interface. */
#ifndef TICKWELL_INTERNAL_MENU_WORKINGS_H
#define TICKWELL_INTERNAL_MENU_WORKINGS_H

#include <tickwell/ui.h>

TW_BEGIN_DECLS

/* Once a player has rebound these actions, what is held of their usual controls, on any device, arrives as
 * keys that no keyboard has. So no rebinding takes a control from the menus. */
#define TW_MENU_ACTIONS "up", "down", "left", "right", "a", "b", "start", "back"
enum { TW_FIRST_MENU_KEY = 240, TW_MENU_KEY_COUNT = 8 };

static inline bool tw_is_menu_key(int key) {
    return key >= TW_FIRST_MENU_KEY && key < TW_FIRST_MENU_KEY + TW_MENU_KEY_COUNT;
}

typedef struct tw_menu_workings {
    tw_ui_state ui;
    int32_t count, notice_ticks;
    int32_t binding_ticks; /* Since a row began to wait for a control; zero if none does. */
    float pitch;
    tw_kept notice; /* A note, or what rebinding did, or why it did nothing. */
    tw_kept typed;  /* Into an option's row. */
    bool was_bound; /* The row that waits was listed. */
    uint8_t unused[1119 - sizeof(tw_ui_state)];
} tw_menu_workings;

struct tw_menu;
/* tw_menu_text, with a choice of a phone's keyboards. */
bool tw_menu_field(tw_sim *sim, struct tw_menu *menu, const char *label, char *text, size_t capacity,
                   tw_keyboard_kind keyboard);

TW_END_DECLS

#endif

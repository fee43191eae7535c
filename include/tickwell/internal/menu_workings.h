/* What a tw_menu remembers between ticks. No part of the interface. */
#ifndef TICKWELL_INTERNAL_MENU_WORKINGS_H
#define TICKWELL_INTERNAL_MENU_WORKINGS_H

#include <tickwell/internal/kept.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

/* Once a player has rebound these actions, what is held of their usual controls, on any device, arrives as
 * keys that no keyboard has. So no rebinding takes a control from the menus. */
#define TW_MENU_ACTIONS "up", "down", "left", "right", "a", "b", "start", "back"
enum { TW_FIRST_MENU_KEY = 240, TW_MENU_KEY_COUNT = 8 };

static inline bool tw_is_menu_key(int key) {
    return key >= TW_FIRST_MENU_KEY && key < TW_FIRST_MENU_KEY + TW_MENU_KEY_COUNT;
}

typedef struct tw_menu_row {
    tw_kept label, value;
    float fill;
    int32_t kind;
} tw_menu_row;

typedef struct tw_menu_workings {
    int32_t count, first_shown, shown, held_ticks, mode, mode_ticks, key, step;
    int32_t focus_ticks, notice_ticks;
    tw_vec2 pointer;
    float drag;
    bool chosen, back, dragging, capitals;
    uint8_t was_clicked; /* The row that was last chosen. */
    uint8_t unused[3];
    tw_kept title;
    tw_kept notice; /* What rebinding did, or why it did nothing. */
    tw_menu_row rows[12];
    uint8_t inert[692]; /* A bit for each row. */
} tw_menu_workings;

TW_END_DECLS

#endif

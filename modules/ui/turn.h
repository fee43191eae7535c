/* One tick's input, applied to the widgets as they were last listed, which is what the player saw. */
#ifndef TW_UI_TURN_H
#define TW_UI_TURN_H

#include <tickwell/online.h>
#include <tickwell/screen.h>

#include "focus.h"
#include "layout.h"

typedef struct tw_ui_turn {
    tw_sim *sim;
    tw_ui_workings *state;
    tw_ui_tree tree;
    int first_player, last_player;
} tw_ui_turn;

/* Before acting on any area: lays it out as that player sees it, and makes them the one who last acted. */
void tw_ui_look_as(tw_ui_turn *turn, int player);
void tw_ui_set_focus(tw_ui_turn *turn, const tw_ui_node *node, bool reveals);
void tw_ui_scroll_to(tw_ui_turn *turn, const tw_ui_node *scroller, float offset);
void tw_ui_keep_scroll(tw_ui_workings *state, tw_id scroller, float offset);
void tw_ui_pick_up(tw_ui_turn *turn, const tw_ui_node *node);
/* Ends a drag. `target` may be NULL, or refuse it. */
void tw_ui_put_down(tw_ui_turn *turn, const tw_ui_node *target);
/* What a click and "a" both do. */
void tw_ui_choose(tw_ui_turn *turn, const tw_ui_node *node);

/* How far a notch of the wheel or a key scrolls. */
static inline float tw_ui_scroll_step(const tw_ui_tree *tree) {
    return 2 * tw_round(1.4f * tree->theme.text_size);
}

/* Whose keyboard types for a player. Alone, this machine's serves anybody who may work the interface. */
static inline int tw_ui_typist(const tw_sim *sim, const tw_ui_workings *state, const tw_ui_editing *editing) {
    return state->only_player == TW_ANY_PLAYER && !tw_is_online(sim) ? 0 : editing->player;
}

/* In moves.c. The tree must be laid out. */
void tw_ui_move(tw_ui_turn *turn, tw_ui_node *focus, int axis, int step);

/* In keys.c. */
void tw_ui_read_keys(tw_ui_turn *turn);
bool tw_ui_keyboard_is_in_use(const tw_sim *sim, int player);

/* In pointer.c. */
typedef enum tw_ui_grip {
    TW_GRIP_NONE,
    TW_GRIP_PRESS, /* It may yet become any of the others. */
    TW_GRIP_SLIDE,
    TW_GRIP_SELECT,
    TW_GRIP_SCROLL,
    TW_GRIP_BAR,
    TW_GRIP_CARRY,
    TW_GRIP_SPENT /* Its release does nothing. */
} tw_ui_grip;

bool tw_ui_is_over(const tw_ui_tree *tree, tw_vec2 point);
/* These act where the pointer is. */
void tw_ui_hover(tw_ui_turn *turn, bool is_there);
void tw_ui_press(tw_ui_turn *turn);
void tw_ui_hold(tw_ui_turn *turn, tw_vec2 motion);
void tw_ui_release(tw_ui_turn *turn);

/* In contacts.c. */
void tw_ui_read_pointers(tw_ui_turn *turn);

/* In scrolling.c. All but the first act where the pointer is. */
tw_ui_node *tw_ui_scroller_at(const tw_ui_tree *tree, tw_vec2 point, int axis);
/* Grips the bar that is there, if there is one. */
void tw_ui_press_bar(tw_ui_turn *turn);
void tw_ui_drag_bar(tw_ui_turn *turn, const tw_ui_node *scroller);
void tw_ui_swipe(tw_ui_turn *turn, const tw_ui_node *scroller, tw_vec2 motion);
void tw_ui_coast(tw_ui_turn *turn);
void tw_ui_turn_wheel(tw_ui_turn *turn, tw_vec2 wheel);
void tw_ui_scroll_at_edges(tw_ui_turn *turn);

/* Seconds for which the focus or a finger rests before a tooltip shows. */
#define TW_UI_TOOLTIP_DELAY 0.5f

#endif

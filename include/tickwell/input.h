/* Input is read by player and by the name of an action. The keyboard, the mouse and the first pad are
 * player 0, and further pads are the next players. Every game has these actions:
 *
 *     "up" "down" "left" "right"   WASD, the arrows, the d-pad, the left stick
 *     "a"  "b"  "x"  "y"           space or Z, X, C, V; the pad's four face buttons
 *     "left_shoulder"              Q; "right_shoulder" is E
 *     "start"  "back"              enter, escape
 *
 * Rows in the game's `actions` table add more, or give one of these other controls. A tap shorter than a
 * tick is both pressed and released in that tick. Losing focus releases everything. */
#ifndef TICKWELL_INPUT_H
#define TICKWELL_INPUT_H

#include <tickwell/controls.h>
#include <tickwell/math.h>

TW_BEGIN_DECLS

#define TW_MAX_PADS 5
#define TW_MAX_PLAYERS 8
#define TW_MAX_ACTIONS 48 /**< With the twelve standard ones. */
#define TW_MAX_BINDINGS 6

/** For `player`: whoever did it, as a title screen wants. */
#define TW_ANY_PLAYER (-1)

/** `{"fire", {TW_KEY_SPACE, TW_MOUSE_LEFT, TW_PAD_A}}` */
typedef struct tw_action {
    const char *name;
    tw_control controls[TW_MAX_BINDINGS];
    /** Zero gives keys to whoever has the keyboard, and pad controls to everybody. Any other row is this
     * player's own, so that two can share a keyboard: player 0's standard actions give up its keys, and its
     * pad controls, if it has any, take the place of the usual ones. */
    int player;
} tw_action;

typedef struct tw_action_table {
    const tw_action *rows;
    int count;
} tw_action_table;

bool tw_down(const tw_sim *sim, int player, const char *action);
/** Whether it went down since the last tick. */
bool tw_pressed(const tw_sim *sim, int player, const char *action);
bool tw_released(const tw_sim *sim, int player, const char *action);
/** Like tw_pressed, and then true again and again while it is held, as a key repeats. `held_ticks` is a field
 * of state for this action alone, which starts at zero; call this once a tick. */
bool tw_repeated(const tw_sim *sim, int player, const char *action, int32_t *held_ticks);
/** How often it went down or up since the last tick. */
int tw_transitions(const tw_sim *sim, int player, const char *action);
/** From 0 to 1: how far a trigger or a stick direction that is bound to the action is pushed, or else whether
 * it is down. Steer with that of "right" less that of "left". For TW_ANY_PLAYER it is the largest. */
float tw_amount(const tw_sim *sim, int player, const char *action);

/** The left stick beyond its dead zone, or else the four direction actions. No longer than 1. */
tw_vec2 tw_stick(const tw_sim *sim, int player);
/** The right stick. */
tw_vec2 tw_aim(const tw_sim *sim, int player);
/** One axis of the player's pad: -1 to 1 for a stick, 0 to 1 for a trigger. */
float tw_pad_axis(const tw_sim *sim, int player, tw_axis axis);
/** Whether tw_stick comes from a real stick just now. */
bool tw_analog(const tw_sim *sim, int player);
/** Whether the player has the keyboard or a pad, or online has taken their seat; or is a bot. */
bool tw_connected(const tw_sim *sim, int player);
/** Whether the player has a pad: one that has been pressed, and is still plugged in. A bot has none. */
bool tw_has_pad(const tw_sim *sim, int player);

/* Raw keys and mouse buttons, whatever they are bound to. The calls that name no player mean player 0. */
bool tw_key_down(const tw_sim *sim, tw_control key);
bool tw_key_pressed(const tw_sim *sim, tw_control key);
bool tw_key_released(const tw_sim *sim, tw_control key);

/** In canvas units from the top left, whatever the window's size. It can lie outside the canvas. `draw`
 * starts with its origin in the middle, so draw there after tw_set_screen, or convert it with
 * tw_screen_to_world. */
tw_vec2 tw_pointer(const tw_sim *sim);
/** Whether the pointer is over the canvas, or the safe area of one that widens. Once it has left the window,
 * tw_pointer stays where it last was. A finger leaves when it is lifted. */
bool tw_pointer_inside(const tw_sim *sim);
/** The system's cursor over the window, until it is set again. It is part of state, so a rewind restores it.
 * cursor.h has more. */
void tw_set_cursor(tw_sim *sim, tw_cursor_shape shape);
/** How far it moved since the last tick. */
tw_vec2 tw_pointer_motion(const tw_sim *sim);
/** Whether a mouse button went down since the last tick with the pointer then inside `area`, wherever it has
 * gone since. A touch is the left button. */
bool tw_clicked(const tw_sim *sim, tw_control button, tw_rect area);
/** Notches turned since the last tick; positive is right, and down the page. */
tw_vec2 tw_wheel(const tw_sim *sim);
/** The UTF-8 text typed since the last tick, by the player's own layout. It lasts until the tick ends. */
const char *tw_typed(const tw_sim *sim);
bool tw_focused(const tw_sim *sim);
/** Whether the window lost the focus since the last tick. */
bool tw_focus_lost(const tw_sim *sim);

/* The same for any one player. A machine's keyboard and pointer are its first player's, and also those of the
 * player that tw_assign_device has given the keyboard to. */

typedef struct tw_key_state {
    bool down, pressed, released;
} tw_key_state;

typedef struct tw_pointer_state {
    tw_vec2 at, motion;
    bool inside;
} tw_pointer_state;

tw_key_state tw_player_key(const tw_sim *sim, int player, tw_control key);
tw_pointer_state tw_player_pointer(const tw_sim *sim, int player);
bool tw_player_clicked(const tw_sim *sim, int player, tw_control button, tw_rect area);
tw_vec2 tw_player_wheel(const tw_sim *sim, int player);
const char *tw_player_typed(const tw_sim *sim, int player);

/** An effect: runs the heavy and the light motor of the player's pads, each from 0 to 1. A bot has none. */
void tw_rumble(tw_sim *sim, int player, float heavy, float light, float seconds);

/** For `device`; the pads are 0 to TW_MAX_PADS - 1. */
#define TW_KEYBOARD (-1)

/** An effect: gives the keyboard and mouse, or a pad, to another player. */
void tw_assign_device(tw_sim *sim, int device, int player);

/** Presses or releases an action for the next tick of a simulation of your own; see tw_sim_create. */
void tw_sim_send_action(tw_sim *sim, int player, const char *action, bool down);

TW_END_DECLS

#endif

/* Fingers on a touch screen. The first also works the pointer and its left button, and every game gets a
 * stick and buttons on screen for its actions when a finger first touches. A finger on one of those is not
 * the game's.
 *
 * Fingers are recorded input, and belong to the player who has the pointer. Places are in canvas units from
 * the top left, as the pointer's are, and a motion is since the last tick. */
#ifndef TICKWELL_TOUCH_H
#define TICKWELL_TOUCH_H

#include <tickwell/color.h>
#include <tickwell/input.h>

TW_BEGIN_DECLS

typedef struct tw_finger {
    int id; /**< From 0 to 9, and its own until it is lifted. */
    tw_vec2 at, start, motion;
    int32_t ticks; /**< In how many it has been down. */
    /** Since the last tick. A finger is `cancelled` too when it was not lifted, but taken by the system. */
    bool pressed, released, cancelled;
    /** It has been further from its start than a fiftieth of the canvas's longer side; and that is new. */
    bool dragging, began_drag;
    bool tapped;       /**< It was lifted within half a second, and was not dragging. */
    bool long_pressed; /**< It is alone, and has just stood for half a second. */
} tw_finger;

/** Gives the `index`th finger: first those lifted since the last tick, then those that are down. False after
 * the last. */
bool tw_finger_at(const tw_sim *sim, int player, int index, tw_finger *finger);

/** Whether a finger `tapped`. `at` may be NULL, and gets where it landed. */
bool tw_tapped(const tw_sim *sim, int player, tw_vec2 *at);
bool tw_long_pressed(const tw_sim *sim, int player, tw_vec2 *at);

typedef struct tw_finger_drag {
    bool active;
    bool ended; /**< This is its last tick. */
    tw_vec2 start, at, motion;
} tw_finger_drag;

/** That of a finger which is alone. Zeroed if there is none. */
tw_finger_drag tw_drag_of(const tw_sim *sim, int player);

typedef struct tw_pinch {
    bool active;
    tw_vec2 center, motion;
    float scale; /**< Multiply a zoom by it each tick; 1 with no pinch. */
    float turn;  /**< Add it to an angle each tick. */
} tw_pinch;

/** That of the first two fingers. */
tw_pinch tw_pinch_of(const tw_sim *sim, int player);

/** Whether the player's pointer was last worked by a finger. */
bool tw_pointer_is_finger(const tw_sim *sim, int player);
/** For prompts: whether this machine was last played by touch, and not by keys, a pad or a mouse. */
bool tw_uses_touch(const tw_gfx *gfx);

typedef enum tw_touch_kind {
    TW_TOUCH_BUTTON = 0,
    TW_TOUCH_STICK = 1, /**< Gives tw_stick, and holds the actions of its directions. */
    TW_TOUCH_AIM = 2    /**< Gives tw_aim. */
} tw_touch_kind;

/** A corner of the window's safe part, which may lie in a bar beside the canvas. */
typedef enum tw_touch_corner {
    TW_TOUCH_ANYWHERE = 0, /**< The engine places it. */
    TW_TOUCH_BOTTOM_LEFT = 1,
    TW_TOUCH_BOTTOM_RIGHT = 2,
    TW_TOUCH_TOP_LEFT = 3,
    TW_TOUCH_TOP_RIGHT = 4
} tw_touch_corner;

#define TW_MAX_TOUCH_CONTROLS 32

/** `{"fire"}`, or `{.kind = TW_TOUCH_STICK}`. Lengths are in a phone's CSS pixels, of which a thumb covers
 * about 64. What is zero has a default. */
typedef struct tw_touch_control {
    const char *action; /**< What a button holds, or a stick too while it is pushed all the way. */
    tw_touch_kind kind;
    const char *scenes; /**< Those in which it shows, with bars between them; NULL is all. */
    tw_touch_corner corner;
    tw_vec2 inset; /**< From that corner to its middle, inwards. */
    float size;    /**< Its width. */
    float reach;   /**< How far from its middle a finger may land on it. */
    bool fixed;    /**< A stick that does not move to where the thumb lands. */
    tw_color color;
    const char *label;   /**< A phrase, in place of the action's name. */
    const char *picture; /**< A sheet, in place of the button or of the stick's knob. */
    int frame;
} tw_touch_control;

typedef struct tw_touch_table {
    const tw_touch_control *rows;
    int count;
} tw_touch_table;

/** For a game's `touch`. Zeroed, the engine chooses the controls and places them. */
typedef struct tw_touch_controls {
    bool off;
    tw_touch_table controls; /**< If it has any rows, it is all the controls. */
    tw_color color;          /**< Of those that have none of their own. */
    const char *font;        /**< For labels. With NULL, any beyond ASCII are in the game's. */
} tw_touch_controls;

/** For this frame, a finger that lands in `area`, in screen coordinates, goes to the game, and the controls
 * on screen keep out of it. NULL is the whole screen, which hides them. */
void tw_reserve_for_touch(tw_gfx *gfx, const tw_rect *area);

TW_END_DECLS

#endif

/* A change of one player's input as the simulation sees it: mapped to actions, and quantised. */
#ifndef TW_SIM_CHANGE_H
#define TW_SIM_CHANGE_H

#include <tickwell/core.h>

/* Recordings have the numbers of those from TW_CHANGE_FINGER on, so add new ones at the end. */
typedef enum tw_change_kind {
    TW_CHANGE_ACTION,    /* Action `code` is down if `x`. */
    TW_CHANGE_KEY,       /* The key or mouse button `code` is down if `x`. */
    TW_CHANGE_AXES,      /* Axes 2 * `code` and the next are at `x` and `y`. */
    TW_CHANGE_CONNECTED, /* The player has a device if `x`. */
    TW_CHANGE_PAD,       /* The player has a pad if `x`. */
    TW_CHANGE_CROSSING,  /* The pointer is in the window if `x`. */
    TW_CHANGE_POINTER,   /* To `x`, `y`, in TW_POINTER_STEPS. */
    TW_CHANGE_WHEEL,     /* By `x`, `y`, in TW_WHEEL_STEPS. */
    TW_CHANGE_TEXT,      /* Character `x` was typed. */
    TW_CHANGE_FOCUS,     /* Gained if `x`. */
    TW_CHANGE_CLOSE,
    TW_CHANGE_FINGER,       /* Finger `code` lands at `x`, `y`, or moves there, in TW_POINTER_STEPS. */
    TW_CHANGE_LIFT,         /* Finger `code` is lifted, or cancelled if `x`. */
    TW_CHANGE_FINGER_PAST,  /* Finger `code` has been down for `x` ticks, and has had a reach of `y`. */
    TW_CHANGE_MOTION,       /* Adds `x`, `y` to the pointer's motion, in TW_POINTER_STEPS. */
    TW_CHANGE_POINTER_KIND, /* The tw_pointer_kind `code` holds if `x`. */
    TW_CHANGE_EDIT,         /* The tw_edit_key `code` was pressed, and selects if `x`. */
    TW_CHANGE_LANGUAGE,     /* To the one whose id is `x`. */
    /* The safe area's top left corner, or for a `code` of 1 its bottom right, is `x`, `y` from the canvas's,
     * in TW_POINTER_STEPS. */
    TW_CHANGE_AREA
} tw_change_kind;

typedef enum tw_pointer_kind { TW_POINTER_IS_FINGER, TW_POINTER_IS_CAPTURED } tw_pointer_kind;

typedef struct tw_change {
    tw_change_kind kind;
    int player;
    int code;
    int32_t x, y;
    /* It happened in an earlier tick, when the game did not read it, so it is no press, release or motion. */
    bool earlier;
} tw_change;

#endif
